//! Projectiles that pick their own targets.

use super::{ProjectileSystem, Projectiles};
use crate::collision::Filter;
use crate::defs::Seek;
use crate::flight::{Ballistics, Motion};
use crate::handle::BodyHandle;
use crate::math::mix;
use crate::math::simd::ROWS;
use crate::targeting::{Search, SightCache, TargetQuery};
use crate::time::Time;

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Lets each seeker that has no target, or one that cannot be hit, look for another.
    pub fn seek_lost_targets(&mut self) {
        if !self.cx.catalog.has_active_kinds {
            return;
        }
        let Projectiles {
            pool, selection, ..
        } = &mut *self.projectiles;
        let bodies = &self.collision.bodies;
        for (header, chunk) in pool.rows.used() {
            let seek = self.cx.catalog.kind(header.group.kind).def.seek;
            if seek.is_some_and(|seek| seek.on_loss) && header.group.mode.is_in_flight() {
                let slots = chunk.slots(header);
                let mut targets = [None; ROWS];
                pool.slots
                    .read_each(slots, &mut targets, |data| data.target);
                for (&slot, target) in slots.iter().zip(&targets) {
                    if !target.is_some_and(|target| bodies.is_hittable(target)) {
                        selection.push(slot);
                    }
                }
            }
        }
        self.visit_selection(|system, slot| {
            if let Some(seek) = &system.kind_of(slot).def.seek {
                system.seek(slot, seek, system.now_for(slot), false);
            }
        });
    }

    /// Gives a projectile the best target from where it is at a moment on its clock, or none. If
    /// it snaps, or is a hitscan, it is turned to that target at once.
    pub fn seek(
        &mut self,
        slot: u32,
        seek: &Seek,
        time: Time,
        is_hitscan: bool,
    ) -> Option<BodyHandle> {
        if !self.collision.bodies.is_indexed() {
            self.index_bodies();
        }
        let target = self.find_target(slot, seek, time);
        self.set_target(slot, target);
        if let Some(target) = target
            && (seek.snap || is_hitscan)
        {
            self.snap_to(slot, target, time, is_hitscan);
        }
        target
    }

    fn find_target(&mut self, slot: u32, seek: &Seek, time: Time) -> Option<BodyHandle> {
        let def = &self.kind_of(slot).def;
        let motion = self.motion(slot, time);
        let Projectiles {
            pool, candidates, ..
        } = &mut *self.projectiles;
        let data = pool.slots.data(slot);
        let query = TargetQuery {
            origin: motion.position,
            axis: motion.heading,
            cone: seek.cone,
            range: seek.range.unwrap_or(f32::INFINITY),
            min_range: 0.0,
            set: seek.set,
            // It may be able to hurt its own side, but it does not aim at it.
            filter: Filter {
                friendly_fire: false,
                self_hits: false,
                ..data.filter(def)
            },
            needs_sight: !def.through_walls,
            strategy: seek.strategy,
            strategy_state: &[],
            random_key: mix(pool.slots.serial(slot)) ^ u64::from(data.pierced),
        };
        let queries = &self.collision.queries(self.cx, self.host);
        let search = Search {
            queries,
            strategies: self.strategies,
            query,
        };

        let now = self.cx.timing.now_on(pool.group(slot).clock);
        let cold = pool.slots.cold(slot);
        let may_hit = |body: BodyHandle| cold.ignores_until(body).is_none_or(|until| until <= now);
        let approve = |body: BodyHandle| may_hit(body).then_some(());
        let (target, ()) = search.find_best(candidates, &mut SightCache::default(), approve)?;
        Some(target)
    }

    fn snap_to(&mut self, slot: u32, target: BodyHandle, time: Time, is_hitscan: bool) {
        let motion = self.motion(slot, time);
        let speed = motion.speed.abs();
        let aim_point = self.queries().aim_point(target);
        let mut heading = (aim_point - motion.position).unit_or(motion.heading);
        if !is_hitscan {
            let velocity = self.queries().velocity_of(target);
            if let Some(lead) = Ballistics::new(speed).solve(motion.position, aim_point, velocity) {
                heading = lead.direction;
            }
        }
        self.set_motion(
            slot,
            &Motion {
                heading,
                speed,
                ..motion
            },
            time,
        );
        self.projectiles.note_redirection(slot);
    }
}
