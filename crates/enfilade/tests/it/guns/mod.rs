//! Guns, targeting, the aim solver and player control.

mod beams;
mod cycle;
mod fuses;
mod kills;
mod leading;
mod locks;
mod mounts;
mod players;
mod rewind;
mod search;
mod sight;
mod solver;
mod splash;
mod targeting;
mod tick_rates;
mod upgrades;

use enfilade::{Answer, Event, Gun, HostCollision, Query, Shape, Vector, World};

use crate::support::stage;

/// A world with the weapon `w`, which fires `p`.
fn armed<const N: usize>(weapon: &str) -> World<N> {
    stage(&format!("[projectile.p]\ndamage = 10\n[weapon.base]\nprojectile = 'p'\nspeed = 100\ncooldown = 1\n[weapon.w]\nextends = 'base'\n{weapon}")).1
}

fn held<const N: usize>(world: &mut World<N>, gun: Gun<N>) -> enfilade::GunHandle {
    let gun = world.add_gun(gun).unwrap();
    world.set_trigger(gun, true).unwrap();
    gun
}

const TICK_RATES: [u32; 3] = [20, 60, 240];

/// A scene's world, at a tick rate.
fn at_rate<const N: usize>(rate: u32, scene: &str) -> World<N> {
    stage(&format!("world.tick_rate = {rate}\n{scene}")).1
}

/// The health of each body, in the order of adding.
fn healths<const N: usize>(world: &World<N>) -> Vec<f32> {
    let bodies = world.bodies().map(|body| world.body(body).unwrap());
    bodies.filter_map(|body| body.health).collect()
}

#[track_caller]
fn assert_all_near<T: Copy + Into<f64> + std::fmt::Debug>(got: &[T], want: &[f64], within: f64) {
    let is_near = |(&got, want): (&T, &f64)| (got.into() - want).abs() <= within;
    assert!(
        got.len() == want.len() && got.iter().zip(want).all(is_near),
        "{got:?} is not within {within} of {want:?}"
    );
}

/// A host's world of boxes, each a lowest and a highest corner. It takes a ball for a cube.
struct Boxes<const N: usize>(Vec<[[f32; N]; 2]>);

impl<const N: usize> Boxes<N> {
    fn cast(query: &Query<N>, [low, high]: [[f32; N]; 2]) -> Option<Answer<N>> {
        let radius = match query.shape {
            Shape::Circle(radius) | Shape::Sphere(radius) => radius,
            _ => 0.0,
        };
        let delta = query.to - query.from;
        let (mut enter, mut exit, mut normal) = (0.0, 1.0f32, Vector::ZERO);
        for axis in 0..N {
            let sides = [low[axis] - radius, high[axis] + radius];
            let [a, b] = sides.map(|side| (side - query.from[axis]) / delta[axis]);
            if a.min(b) > enter {
                enter = a.min(b);
                normal = Vector::ZERO;
                normal[axis] = -delta[axis].signum();
            }
            exit = exit.min(a.max(b));
        }
        let point = query.from + delta * enter - normal * radius;
        (enter <= exit).then(|| Answer::new(enter, point, normal, 1))
    }

    fn run(&mut self, world: &mut World<N>, seconds: f64) -> Vec<Event<N>> {
        let mut events = Vec::new();
        for _ in 0..(seconds * world.settings().tick_rate).round() as u32 {
            world.step_with(self).unwrap();
            events.extend(world.events());
        }
        events
    }
}

impl<const N: usize> HostCollision<N> for Boxes<N> {
    fn answer(&mut self, queries: &[Query<N>], answers: &mut [Option<Answer<N>>]) {
        for (answer, query) in answers.iter_mut().zip(queries) {
            let hits = self.0.iter().filter_map(|&it| Self::cast(query, it));
            *answer = hits.min_by(|a, b| a.share.total_cmp(&b.share));
        }
    }
}

/// A point in 2D or 3D. In 2D, z is dropped.
fn point<const N: usize>(x: f32, y: f32, z: f32) -> Vector<N> {
    Vector([x, y, z]).resize()
}
