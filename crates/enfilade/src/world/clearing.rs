//! The API for doing something to every bullet in an area: cancelling, reflecting, and sending to another field.

use serde::{Deserialize, Serialize};

use crate::projectile::Motion;
use crate::record::Call;
use crate::time::Time;
use crate::{Area, BodyHandle, Error, EventKind, Shot, Tag, Vector, World, check};

/// A circle that grows, and cancels what it has reached at the start of each tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Wave<const N: usize> {
    /// Its centre.
    pub position: Vector<N>,
    /// How fast its radius grows.
    pub speed: f32,
    /// The radius at which it ends.
    pub radius: f32,
    /// The team whose projectiles it leaves alone.
    pub sparing: Option<Tag>,
    /// The seconds before it starts.
    #[serde(default)]
    pub delay: f64,
}

impl<const N: usize> Wave<N> {
    /// A wave that starts now and spares no team.
    pub fn new(position: impl Into<Vector<N>>, speed: f32, radius: f32) -> Self {
        Self {
            position: position.into(),
            speed,
            radius,
            sparing: None,
            delay: 0.0,
        }
    }

    pub(crate) fn faults(&self) -> check::Faults {
        let sizes = [
            check::positive("speed", self.speed),
            check::positive("radius", self.radius),
        ];
        check::Faults::of(sizes.into_iter().chain([
            check::vector("position", self.position),
            check::seconds("delay", self.delay),
        ]))
    }
}

impl<const N: usize> World<N> {
    /// Cancels the projectiles in an area, but for those of the team `sparing` and those that are immune, and says
    /// how many. The next step reports each as [`Cancelled`](EventKind::Cancelled).
    pub fn cancel(
        &mut self,
        area: impl Into<Area<N>>,
        sparing: Option<Tag>,
    ) -> Result<usize, Error> {
        let area = area.into();
        self.record(|| Call::cancel(area, sparing));
        area.check()?;
        Ok(self.for_each_in(&area, sparing, Self::cancel_one))
    }

    /// Starts a wave of cancelling.
    pub fn add_wave(&mut self, wave: Wave<N>) -> Result<(), Error> {
        self.record(|| Call::add_wave(wave));
        wave.faults().first()?;
        self.waves
            .push((self.timing.now + Time::from_seconds(wave.delay), wave));
        Ok(())
    }

    /// Makes the projectiles in an area a body's own, and says how many. Each is sent at its former owner, or with
    /// none, back the way it came; its timeline ends. The body's team's, and those that are immune, are left alone.
    pub fn reflect(&mut self, area: impl Into<Area<N>>, by: BodyHandle) -> Result<usize, Error> {
        let area = area.into();
        self.record(|| Call::reflect(area, by));
        let team = self.own_body(by)?.team;
        area.check()?;
        let mut count = 0;
        self.for_each_in(&area, team, |world, slot| {
            let (motion, former) = (world.pool.motion(slot), world.pool.extra(slot).source.owner);
            if former == Some(by) {
                return;
            }
            let (former, back) = (
                former.filter(|&former| world.bodies.is_alive(former)),
                -motion.velocity().unit_or(motion.heading),
            );
            let heading = former.map_or(back, |former| {
                (world.centre_now(former) - motion.position).unit_or(back)
            });
            world.take_over(
                slot,
                &Motion {
                    heading,
                    speed: motion.speed.abs(),
                    ..motion
                },
                by,
                former,
            );
            world.set_projectile_team(slot, team);
            count += 1;
        });
        Ok(count)
    }

    /// Moves the projectiles in an area to the same normalised places in another world's playfield, and says how
    /// many arrived. They keep their velocity, rates, colour and user value, and take the given team. They start a
    /// new life there, with no owner and no timeline but their definition's.
    pub fn transfer(
        &mut self,
        area: impl Into<Area<N>>,
        sparing: Option<Tag>,
        other: &mut Self,
        team: Option<Tag>,
    ) -> Result<usize, Error> {
        let area = area.into();
        area.check()?;
        let missing = || Error::invalid("field", "must be set in both worlds");
        let (from, to) = self
            .settings
            .field
            .zip(other.settings.field)
            .ok_or_else(missing)?;
        let (mut shots, mut handles) = (Vec::new(), Vec::new());
        self.for_each_in(&area, sparing, |world, slot| {
            let it = world.describe(slot);
            let shot = Shot::new(
                it.identity.definition,
                to.point(from.normalise(it.position)),
                it.velocity,
            );
            let shot = shot
                .turn_rate(it.turn_rate)
                .acceleration(it.acceleration)
                .colour(it.colour)
                .user(it.identity.user);
            shots.push(Shot {
                heading: Some(it.heading),
                team,
                clock: it.clock,
                ..shot
            });
            handles.push(it.identity.handle);
        });
        let arrived = other.launch_batch(&shots)?.iter().flatten().count();
        handles
            .into_iter()
            .try_for_each(|handle| self.remove_projectile(handle))?;
        Ok(arrived)
    }

    /// Visits, in launch order, the projectiles in an area that are neither immune nor spared, and says how many.
    fn for_each_in(
        &mut self,
        area: &Area<N>,
        sparing: Option<Tag>,
        mut visit: impl FnMut(&mut Self, u32),
    ) -> usize {
        self.with_list(|world, slots| {
            world.overlapping(area, &mut |slot| slots.push(slot));
            let is_spared =
                |slot: u32| sparing.is_some() && world.pool.extra(slot).source.team == sparing;
            slots.retain(|&slot| {
                !world.catalog.kind(world.pool.group(slot).kind).def.immune && !is_spared(slot)
            });
            slots.sort_unstable_by_key(|&slot| world.pool.slot(slot).serial);
            slots.iter().for_each(|&slot| visit(world, slot));
            slots.len()
        })
    }

    pub(super) fn cancel_one(&mut self, slot: u32) {
        self.emit(EventKind::Cancelled {
            projectile: self.identify(slot),
            position: self.pool.motion(slot).position,
        });
        self.end(slot);
    }

    pub(crate) fn spread_waves(&mut self) {
        let mut waves = std::mem::take(&mut self.waves);
        waves.retain(|&(start, wave)| {
            let radius = ((self.timing.now - start).seconds() * f64::from(wave.speed)) as f32;
            if radius >= 0.0 {
                self.for_each_in(
                    &Area::ball(wave.position, radius.min(wave.radius)),
                    wave.sparing,
                    Self::cancel_one,
                );
            }
            radius < wave.radius
        });
        self.waves = waves;
    }
}
