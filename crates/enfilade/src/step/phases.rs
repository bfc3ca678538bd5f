//! The phases of one tick, and the loop that commits its queue.

use super::{Simulation, Systems};
use crate::collision::{CollisionWorld, Host};
use crate::flight::Motion;
use crate::impact::AfterTimers;
use crate::projectile::{Group, Outcome, Projectiles, SegmentEnd, SegmentStart};
use crate::tick::{Item, Rank};

impl<const N: usize> Simulation<N> {
    /// Runs one tick. Its events are added to those in `output`.
    pub fn step(&mut self, host: Option<&Host<'_, N>>) {
        self.timing.begin_tick(&self.settings);
        self.output.begin_tick(self.settings.capacity);
        let seconds = self.timing.tick.length().seconds() as f32;
        self.collision
            .bodies
            .advance(seconds, self.timing.fraction_to_poses());
        self.collision.update_wall_index();

        let mut systems = self.systems(host);
        systems.decide();
        systems.projectiles().fly_all();

        while let Some(item) = self.output.queue.pop() {
            // The segments of a rewound shot are in the past, but take effect now.
            self.timing.now = self.timing.now.max(item.time);
            self.projectiles
                .prefetch_proposals(&self.output.queue, &self.collision.bodies);
            self.systems(host).commit(item);
            if is_unsettled(&self.projectiles, &self.collision)
                && self.output.queue.is_done_with(self.timing.now)
            {
                self.systems(host).end_instant();
            }
        }

        self.timing.now = self.timing.tick.end;
        self.systems(host).projectiles().end_tick();
        self.patterns.end_tick(&self.timing);
        if self.settings.history > 0.0 {
            let collision = &mut self.collision;
            collision.history.record(
                self.timing.tick,
                &mut collision.bodies,
                self.settings.history,
            );
        }
        self.timing.end_tick(&self.settings);
    }
}

impl<const N: usize> Systems<'_, N> {
    /// All that is decided at the start of a tick, once the bodies have their moves.
    fn decide(&mut self) {
        self.projectiles().begin_tick();
        self.sync_scripts();
        self.projectiles().index_bodies();
        self.projectiles().seek_lost_targets();
        self.decide_for_guns();

        let system = &mut self.impacts.system;
        let bodies = &system.collision.bodies;
        self.patterns
            .schedule(system.cx.timing, bodies, &mut system.output.queue);
        system.schedule_effects();
        self.ring_alarms();
        self.projectiles().follow_parents();
        self.end_instant();
    }

    /// To be called once all that happens at this instant has happened.
    #[inline]
    pub(super) fn end_instant(&mut self) {
        let system = self.projectiles();
        if is_unsettled(system.projectiles, system.collision) {
            self.wake_guns_for_dying();
            self.projectiles().end_instant();
            self.sync_scripts();
        }
    }

    /// Everything that an item does takes effect before the next is taken.
    #[inline(always)]
    fn commit(&mut self, item: Item) {
        let first_event = self.impacts.system.output.events.len();
        match item.rank {
            Rank::Contact | Rank::Timer => self.commit_proposal(item.index),
            Rank::Launch => self.launch_pending(item.index),
            Rank::Gun => self.run_gun(item.index),
            Rank::Emitter => {
                let system = &mut self.impacts.system;
                self.patterns.run_emitter(item.index, system.cx, system);
            }
            Rank::StopEffect => self.projectiles().stop_effect(item.index),
        }
        self.wake_beams_for_hits(first_event);
        self.sync_scripts();
    }

    #[inline(always)]
    fn commit_proposal(&mut self, index: u32) {
        let system = self.projectiles();
        let Some(proposal) = system.projectiles.take_proposal(index) else {
            return;
        };
        let segment = &proposal.segment;
        let slot = segment.slot;
        let name = system.cx.catalog.kind(segment.group.kind).id.0;
        if !system.output.may_work(system.cx.timing, name, 1) {
            return system.expire(slot, segment.from.position);
        }
        match (&proposal.outcome, segment.end) {
            (Outcome::Contact(hit), _) => self.impacts.resolve_contact(segment, hit),
            (&Outcome::OutOfBounds(fraction), _) => {
                system.expire(slot, segment.position_at(fraction))
            }
            (Outcome::End, SegmentEnd::Muzzle | SegmentEnd::Placement) => {
                system.leave_muzzle(segment, segment.to.position)
            }
            (Outcome::End, SegmentEnd::Range) => {
                self.impacts
                    .run_out(slot, &segment.to, &segment.continuation(1.0));
            }
            (Outcome::End, SegmentEnd::Timer | SegmentEnd::Tick) => {
                let now = SegmentStart::at(segment.span.end, segment.local_span.end);
                self.run_timers(slot, segment.group, &segment.to, now);
            }
        }
    }

    /// Runs a projectile's timers and its script, as far as they are due, and sends it on.
    #[inline(always)]
    pub(super) fn run_timers(
        &mut self,
        slot: u32,
        group: Group,
        motion: &Motion<N>,
        now: SegmentStart<N>,
    ) {
        if self.impacts.run_timers(slot, group, motion, &now) == AfterTimers::Nothing {
            return;
        }
        let is_alive = self.run_timeline_if_due(slot, group.clock, motion, now.local_time);
        if is_alive {
            self.projectiles().fly_on(slot, now);
        }
    }
}

/// Whether anything is waiting for the end of this instant.
#[inline(always)]
fn is_unsettled<const N: usize>(
    projectiles: &Projectiles<N>,
    collision: &CollisionWorld<N>,
) -> bool {
    projectiles.has_stale_proxies() || collision.bodies.has_dying()
}
