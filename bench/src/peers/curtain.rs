//! The best plain loop for `curtain`. It knows that there are two bodies, and has no handles.

use enfilade::Vector;

use crate::jobs::{Job, Launch, TICK};
use crate::side::Side;

const BODIES: usize = 2;

type Point = [f32; 2];

#[derive(Clone, Copy)]
pub struct Bullet {
    position: Point,
    /// Its move in the next tick.
    step: Point,
    /// The cosine and sine of its turn in a tick.
    turn: Point,
    ticks_left: u32,
    /// Also its colour.
    id: u32,
}

pub struct Curtain {
    pub bullets: Vec<Bullet>,
    /// A body's radius and a bullet's together.
    radius: f32,
    /// The furthest that any bullet moves in a tick.
    longest_step: f32,
    lifetime_ticks: u32,
    size: Point,
}

/// A body during one tick.
#[derive(Clone, Copy)]
struct Target {
    from: Point,
    step: Point,
    radius_squared: f32,
    /// The square of the distance beyond which no bullet can hit it in this tick.
    reach_squared: f32,
}

impl Target {
    #[inline(always)]
    fn is_hit_by(&self, bullet: &Bullet) -> bool {
        let offset = subtract(bullet.position, self.from);
        let distance_squared = dot(offset, offset);
        if distance_squared > self.reach_squared {
            return false;
        }
        // Solve |offset + step * t| = radius, as a * t² + 2 * b * t + c = 0.
        let step = subtract(bullet.step, self.step);
        let a = dot(step, step);
        let b = dot(offset, step);
        let c = distance_squared - self.radius_squared;
        let discriminant = b * b - a * c;
        c < 0.0 || (b < 0.0 && discriminant >= 0.0 && -b - discriminant.sqrt() <= a)
    }
}

#[inline(always)]
fn subtract(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

#[inline(always)]
fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline(always)]
fn rotate([x, y]: Point, [cos, sin]: Point) -> Point {
    [x * cos - y * sin, y * cos + x * sin]
}

impl Curtain {
    pub fn new(job: &Job<2>) -> Self {
        let [enfilade::Shape::Circle(body_radius), _] = job.shapes[..] else {
            unreachable!("the curtain has two round bodies")
        };
        let speeds = job.launches.iter().map(|launch| launch.velocity.length());
        Self {
            bullets: Vec::with_capacity(job.n),
            radius: body_radius + job.radius,
            longest_step: speeds.fold(0.0, f32::max) * TICK,
            lifetime_ticks: (job.lifetime / TICK).round() as u32,
            size: job.bounds.expect("a screen").max.0,
        }
    }

    /// The instances of Enfilade's draw data, half a tick on. It spares itself making each
    /// direction a unit vector.
    pub fn draw(&self, instances: &mut Vec<[f32; 8]>) {
        let instance = |bullet: &Bullet| {
            let [x, y] = bullet.position;
            let [dx, dy] = bullet.step;
            let colour = f32::from_bits(bullet.id);
            [x + dx / 2.0, y + dy / 2.0, dx, dy, 6.0, 6.0, colour, 0.0]
        };
        instances.clear();
        instances.extend(self.bullets.iter().map(instance));
    }
}

impl Side<2> for Curtain {
    fn launch(&mut self, first_id: u32, launches: &[Launch<2>]) {
        for (id, launch) in (first_id..).zip(launches) {
            // A step is a chord of the arc, so the first is turned by half a tick's angle.
            let (sin, cos) = (launch.turn_rate * TICK / 2.0).to_radians().sin_cos();
            self.bullets.push(Bullet {
                position: launch.position.0,
                step: rotate((launch.velocity * TICK).0, [cos, sin]),
                turn: rotate([cos, sin], [cos, sin]),
                ticks_left: self.lifetime_ticks,
                id,
            });
        }
    }

    fn step(&mut self, from: &[Vector<2>], to: &[Vector<2>], hits: &mut Vec<u32>) {
        let [first, second]: [Target; BODIES] = std::array::from_fn(|body| {
            let step = to[body] - from[body];
            Target {
                from: from[body].0,
                step: step.0,
                radius_squared: self.radius.powi(2),
                reach_squared: (self.radius + self.longest_step + step.length()).powi(2),
            }
        });
        let [width, height] = self.size;
        let mut index = 0;
        while let Some(bullet) = self.bullets.get_mut(index) {
            let has_hit = first.is_hit_by(bullet) || second.is_hit_by(bullet);
            let x = bullet.position[0] + bullet.step[0];
            let y = bullet.position[1] + bullet.step[1];
            bullet.position = [x, y];
            bullet.step = rotate(bullet.step, bullet.turn);
            bullet.ticks_left -= 1;
            if has_hit || bullet.ticks_left == 0 || x < 0.0 || y < 0.0 || x > width || y > height {
                hits.extend(has_hit.then_some(bullet.id));
                self.bullets.swap_remove(index);
            } else {
                index += 1;
            }
        }
    }

    fn projectile_count(&self) -> usize {
        self.bullets.len()
    }
}
