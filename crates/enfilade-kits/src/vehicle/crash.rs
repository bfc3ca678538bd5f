//! Meeting walls and other vehicles. A vehicle's footprint is three discs: its nose, its middle and its tail.

use enfilade::{Vec3, check};

use super::motion::heading_of;
use super::{Collider, Overlap, Vehicle};

/// A vehicle running into something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crash {
    /// Where, on the ground.
    pub point: Vec3,
    /// How fast the two closed, along the normal.
    pub speed: f32,
}

impl Crash {
    pub(super) fn harder(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        one.into_iter()
            .chain(other)
            .max_by(|a, b| a.speed.total_cmp(&b.speed))
    }
}

/// The discs' places along a vehicle, from its tail at -1 to its nose at 1.
const DISCS: [f32; 3] = [1.0, -1.0, 0.0];

fn level([x, _, z]: [f32; 3]) -> Vec3 {
    [x, 0.0, z].into()
}

impl Vehicle {
    /// Parts two vehicles that overlap, and says how hard they met. They share their speed along the line between
    /// them by mass, and each is hurt by the speed at which they closed. Call it for each pair after each tick.
    pub fn ram(&mut self, other: &mut Self) -> Option<Crash> {
        let reach = self.def.radius() + other.def.radius();
        let gap = |(mine, theirs): (f32, f32)| level((self.disc(mine) - other.disc(theirs)).0);
        let pairs = DISCS
            .into_iter()
            .flat_map(|mine| DISCS.map(|theirs| (mine, theirs)));
        let (mine, theirs) = pairs.min_by(|&a, &b| gap(a).length().total_cmp(&gap(b).length()))?;
        let (normal, depth) = (
            gap((mine, theirs)).unit_or(Vec3::X),
            reach - gap((mine, theirs)).length(),
        );
        if depth <= 0.0 {
            return None;
        }
        let point = self.disc(mine) - normal * self.def.radius();
        let speed = (other.state.velocity() - self.state.velocity())
            .dot(normal)
            .max(0.0);
        let share = other.def.mass / (self.def.mass + other.def.mass);
        self.knock(mine, normal * share, depth, speed, 0.0);
        other.knock(theirs, normal * (share - 1.0), depth, speed, 0.0);
        (speed > 0.0).then_some(Crash { point, speed })
    }

    /// It keeps its speed along a wall and loses the rest.
    pub(super) fn leave_walls(
        &mut self,
        collider: &mut dyn Collider,
        seconds: f32,
    ) -> Option<Crash> {
        let mut hardest = None;
        // Twice round, for the two walls of a corner.
        for disc in DISCS.into_iter().chain(DISCS) {
            let (centre, radius) = (self.disc(disc), self.def.radius());
            let Some(Overlap { normal, depth }) = collider.overlap(centre, radius) else {
                continue;
            };
            let normal = level(normal.0).unit_or(Vec3::ZERO);
            if check::not_negative("depth", depth).is_ok() && normal.length() * depth > 0.0 {
                let speed = (-self.state.velocity().dot(normal)).max(0.0);
                let is_leading = disc * self.state.speed > 0.0 && hardest.is_none();
                self.knock(
                    disc,
                    normal,
                    depth,
                    speed,
                    if is_leading { seconds } else { 0.0 },
                );
                let crash = (speed > 0.0).then(|| Crash {
                    point: centre - normal * (radius - depth),
                    speed,
                });
                hardest = Crash::harder(hardest, crash);
            }
        }
        hardest
    }

    fn half_base(&self) -> f32 {
        self.def.size[0] / 2.0 - self.def.radius()
    }

    fn disc(&self, place: f32) -> Vec3 {
        self.state.position + self.state.forward() * (self.half_base() * place)
    }

    /// Pushes one disc `depth` along `way`. A push on an end swings the vehicle. The other end then trails this one
    /// for `seconds`, which lines it up with a wall that it scrapes.
    fn knock(&mut self, disc: f32, way: Vec3, depth: f32, speed: f32, seconds: f32) {
        let (velocity, pushed) = (
            self.state.velocity() + way * speed,
            self.disc(disc) + way * depth,
        );
        if disc * self.half_base() != 0.0 {
            self.state.heading =
                heading_of((pushed - self.disc(-disc) + velocity * seconds) * disc);
        }
        self.state.position += pushed - self.disc(disc);
        self.state.set_velocity(velocity);
        let damage = (speed - self.def.impact_resistance).max(0.0) * self.def.impact_damage;
        self.change_health(self.state.health - damage);
    }
}
