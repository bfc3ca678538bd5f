//! Collisions with walls and other vehicles.
//!
//! A vehicle's footprint is three discs as wide as itself: its nose, its middle and its tail.

use enfilade::{Vec3, check};

use super::heading::{heading_of, horizontal, wrap_degrees};
use super::{Collider, Overlap, Vehicle};

/// A vehicle running into something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crash {
    /// The point of contact, on the ground.
    pub point: Vec3,
    /// The speed at which the two closed, along the contact's normal.
    pub speed: f32,
}

impl Crash {
    pub(super) fn harder(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        match (first, second) {
            (Some(first), Some(second)) if first.speed > second.speed => Some(first),
            _ => second.or(first),
        }
    }
}

/// The discs, each named by its offset along the vehicle: 1 at the nose and -1 at the tail.
const DISCS: [f32; 3] = [1.0, -1.0, 0.0];
/// Each disc is pushed out of walls twice, for the two walls of a corner.
const WALL_PASSES: usize = 2;

/// Two vehicles are swept in substeps that close at most this fraction of their two radii.
const RADII_PER_SUBSTEP: f32 = 0.25;
/// Enough for two vehicles at the highest speeds, in the longest tick.
const MAX_SUBSTEPS: f32 = 32_768.0;

/// The response of one disc to a collision.
struct Push {
    disc: f32,
    /// The contact's normal, scaled by the fraction of the response that this vehicle takes.
    direction: Vec3,
    depth: f32,
    closing_speed: f32,
    /// The time for which the other end trails this disc. That lines a vehicle up with a wall that
    /// it scrapes.
    trail_seconds: f32,
}

impl Vehicle {
    /// Collides two vehicles. Call it for each pair after each tick.
    ///
    /// Their moves in that tick are swept, and if they met, both are put back where they did.
    ///
    /// Their speed along the line between them is shared by mass, and each takes damage from the
    /// speed at which they closed. Returns the crash, or `None` if they did not meet or were not
    /// closing.
    pub fn ram(&mut self, other: &mut Self) -> Option<Crash> {
        [*self, *other] = self.first_overlap(other)?;
        let [own_disc, other_disc] = self.nearest_discs(other);
        let offset = horizontal(self.disc_centre(own_disc) - other.disc_centre(other_disc));
        let depth = self.def.radius() + other.def.radius() - offset.length();
        let normal = offset.unit_or(Vec3::X);
        let point = self.disc_centre(own_disc) - normal * self.def.radius();
        let relative_velocity = other.state.velocity() - self.state.velocity();
        let speed = relative_velocity.dot(normal).max(0.0);
        let own_fraction = other.def.mass / (self.def.mass + other.def.mass);
        let push = |disc: f32, fraction: f32| Push {
            disc,
            direction: normal * fraction,
            depth,
            closing_speed: speed,
            trail_seconds: 0.0,
        };
        self.apply(push(own_disc, own_fraction));
        other.apply(push(other_disc, own_fraction - 1.0));
        (speed > 0.0).then_some(Crash { point, speed })
    }

    /// Pushes it out of walls after a substep, and returns the hardest crash. It keeps its velocity
    /// along a wall and loses the rest.
    pub(super) fn resolve_walls(
        &mut self,
        collider: &mut dyn Collider,
        seconds: f32,
    ) -> Option<Crash> {
        let radius = self.def.radius();
        let mut hardest = None;
        for _ in 0..WALL_PASSES {
            for disc in DISCS {
                let centre = self.disc_centre(disc);
                let Some(Overlap { normal, depth }) = wall_overlap(collider, centre, radius) else {
                    continue;
                };
                let speed = (-self.state.velocity().dot(normal)).max(0.0);
                let is_leading = disc * self.state.speed > 0.0 && hardest.is_none();
                self.apply(Push {
                    disc,
                    direction: normal,
                    depth,
                    closing_speed: speed,
                    trail_seconds: if is_leading { seconds } else { 0.0 },
                });
                if speed > 0.0 {
                    let point = centre - normal * (radius - depth);
                    hardest = Crash::harder(hardest, Some(Crash { point, speed }));
                }
            }
        }
        hardest
    }

    /// The two vehicles at the first substep of their last tick in which they overlap.
    fn first_overlap(&self, other: &Self) -> Option<[Self; 2]> {
        let radii = self.def.radius() + other.def.radius();
        let before = horizontal(self.previous.position - other.previous.position);
        let after = horizontal(self.state.position - other.state.position);
        let closing = (after - before).length();
        let reach = radii + self.disc_spacing().abs() + other.disc_spacing().abs();
        if after.length() > reach + closing {
            return None;
        }

        let substeps = (closing / (RADII_PER_SUBSTEP * radii)).ceil();
        let substeps = substeps.clamp(1.0, MAX_SUBSTEPS);
        let pair_at = |substep: u16| [self, other].map(|it| it.at(f32::from(substep) / substeps));
        (1..=substeps as u16).map(pair_at).find(|[own, other]| {
            let [own_disc, other_disc] = own.nearest_discs(other);
            horizontal(own.disc_centre(own_disc) - other.disc_centre(other_disc)).length() < radii
        })
    }

    /// The vehicle with the pose that it had at a fraction of its last tick.
    fn at(&self, fraction: f32) -> Self {
        let mut earlier = *self;
        if fraction < 1.0 {
            let Self {
                previous, state, ..
            } = self;
            let turn = wrap_degrees(state.heading - previous.heading);
            earlier.state.position = previous.position.lerp(state.position, fraction);
            earlier.state.heading = wrap_degrees(previous.heading + turn * fraction);
        }
        earlier
    }

    /// The disc of this vehicle and the disc of the other that are nearest to each other.
    fn nearest_discs(&self, other: &Self) -> [f32; 2] {
        let mut nearest = [DISCS[0]; 2];
        let mut least_distance = f32::INFINITY;
        for own_disc in DISCS {
            for other_disc in DISCS {
                let offset = self.disc_centre(own_disc) - other.disc_centre(other_disc);
                let distance = horizontal(offset).length();
                if distance < least_distance {
                    least_distance = distance;
                    nearest = [own_disc, other_disc];
                }
            }
        }
        nearest
    }

    /// The distance from the middle disc to each of the others.
    fn disc_spacing(&self) -> f32 {
        self.def.size[0] / 2.0 - self.def.radius()
    }

    fn disc_centre(&self, disc: f32) -> Vec3 {
        self.state.position + self.state.forward() * (self.disc_spacing() * disc)
    }

    fn apply(&mut self, push: Push) {
        let Push {
            disc,
            direction,
            depth,
            closing_speed,
            trail_seconds,
        } = push;
        let velocity = self.state.velocity() + direction * closing_speed;
        let pushed_centre = self.disc_centre(disc) + direction * depth;
        // A push on one end swings the vehicle about the other.
        let is_off_centre = disc * self.disc_spacing() != 0.0;
        if is_off_centre {
            let from_other_end = pushed_centre - self.disc_centre(-disc) + velocity * trail_seconds;
            self.state.heading = heading_of(from_other_end * disc);
        }
        self.state.position += pushed_centre - self.disc_centre(disc);
        self.state.set_velocity(velocity);
        let damage = (closing_speed - self.def.impact_resistance).max(0.0) * self.def.impact_damage;
        self.set_health_clamped(self.state.health - damage);
    }
}

/// The host's answer, with its normal made horizontal and of unit length. An answer with no such
/// normal, or with a depth that is out of range, counts as no overlap.
fn wall_overlap(collider: &mut dyn Collider, centre: Vec3, radius: f32) -> Option<Overlap> {
    let Overlap { normal, depth } = collider.overlap(centre, radius)?;
    let normal = horizontal(normal).unit_or(Vec3::ZERO);
    let is_usable = check::not_negative("depth", depth).is_ok() && normal.length() * depth > 0.0;
    is_usable.then_some(Overlap { normal, depth })
}
