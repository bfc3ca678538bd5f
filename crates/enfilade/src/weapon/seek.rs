//! Projectiles that pick their own targets.

use serde::{Deserialize, Serialize};

use super::tracker::Search;
use super::{Ballistics, Strategy};
use crate::check::{self, Checked};
use crate::math::mix;
use crate::projectile::Motion;
use crate::{BodyHandle, Tag, World};

/// When and how a projectile picks a new target. It passes over what it has hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Seek {
    /// As it is launched, if it has been given none; on by default.
    pub on_launch: bool,
    /// After each body that it pierces.
    pub on_hit: bool,
    /// In each tick that it begins without one; on by default.
    pub on_loss: bool,
    /// How far it looks; by default without limit.
    pub range: Option<f32>,
    /// The half angle that it looks in, about its heading; 180 by default.
    pub cone: f32,
    /// Only bodies in this set are candidates.
    pub set: Option<Tag>,
    /// How it chooses among them.
    pub strategy: Strategy,
    /// It turns to its new target at once, rather than by homing. A hitscan always does.
    pub snap: bool,
}

impl Default for Seek {
    fn default() -> Self {
        let strategy = Strategy::Nearest;
        Self {
            on_launch: true,
            on_hit: false,
            on_loss: true,
            range: None,
            cone: 180.0,
            set: None,
            strategy,
            snap: false,
        }
    }
}

impl Seek {
    pub(crate) fn checks(&self) -> [Checked; 2] {
        [
            check::some(self.range, |range| check::positive("range", range)),
            check::range("cone", self.cone, 0.0, 180.0),
        ]
    }
}

impl<const N: usize> World<N> {
    /// Gives a projectile the best target from where its row has it, or none, and turns it there if it snaps.
    pub(crate) fn seek(&mut self, slot: u32, seek: &Seek, is_hitscan: bool) -> Option<BodyHandle> {
        if !self.bodies.is_indexed {
            self.index_bodies();
        }
        let (motion, group, source) = (
            self.pool.motion(slot),
            self.pool.group(slot),
            self.pool.extra(slot).source,
        );
        let (def, now) = (
            &self.catalog.kind(group.kind).def,
            self.timing.now_on(group.clock),
        );
        let search = Search {
            origin: motion.position,
            line: motion.heading,
            cone: seek.cone,
            range: seek.range.unwrap_or(f32::INFINITY),
            min_range: 0.0,
            set: seek.set,
            mask: def.mask,
            owner: source.owner,
            team: source.team,
            needs_sight: !def.through_walls,
            strategy: seek.strategy,
            state: &[],
            sight: &Default::default(),
            key: mix(self.pool.slot(slot).serial) ^ u64::from(self.pool.extra(slot).pierced),
        };
        let is_fresh = |body: BodyHandle| {
            let is_spared = self
                .pool
                .story(slot)
                .spared_until(body)
                .is_some_and(|until| until > now);
            (!is_spared && self.pool.extra(slot).proxy != Some(body)).then_some(())
        };
        let mut found = std::mem::take(&mut self.scratch.candidates);
        let target = self
            .find_target(&search, &mut found, is_fresh)
            .map(|(body, ())| body);
        self.scratch.candidates = found;
        self.set_target(slot, target);

        if let Some(target) = target.filter(|_| seek.snap || is_hitscan) {
            let (centre, speed) = (self.centre_now(target), motion.speed.abs());
            let lead = Ballistics::new(speed)
                .solve(motion.position, centre, self.velocity_of(target))
                .filter(|_| !is_hitscan);
            let heading = lead.map_or((centre - motion.position).unit_or(motion.heading), |lead| {
                lead.direction
            });
            self.place(
                slot,
                &Motion {
                    heading,
                    speed,
                    ..motion
                },
                now,
            );
            self.redirected(slot);
        }
        target
    }

    pub(crate) fn seek_lost_targets(&mut self) {
        self.for_each_projectile(
            |kind, group| {
                kind.def.seek.is_some_and(|seek| seek.on_loss) && group.mode.is_in_flight()
            },
            |world, slot| {
                let has_target = world
                    .pool
                    .extra(slot)
                    .target
                    .is_some_and(|target| world.bodies.is_present(target));
                if let Some(seek) = world
                    .catalog
                    .kind(world.pool.group(slot).kind)
                    .def
                    .seek
                    .filter(|_| !has_target)
                {
                    world.seek(slot, &seek, false);
                }
            },
        );
    }
}
