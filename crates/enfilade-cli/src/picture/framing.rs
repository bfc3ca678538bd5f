//! Finds the part of the world that a picture must show.

use enfilade::{Bounds, EventKind, Vector, World};

use super::shapes::{RoundedBox, box_corners};
use crate::source::play_area;

/// Projectiles and bodies are looked at about this many times in a run.
const SAMPLES: u64 = 32;
/// The margin around the action, as a fraction of its diagonal, and the least that it can be.
const MARGIN_FRACTION: f32 = 0.05;
const MIN_MARGIN: f32 = 0.5;

pub struct RunExtent<const N: usize> {
    /// The play area of a 2D world that has one, or else the space that the action takes.
    pub bounds: Bounds<N>,
    pub peak_projectiles: usize,
}

/// Bounds that hold nothing until they are grown.
pub fn empty_bounds<const N: usize>() -> Bounds<N> {
    Bounds::new([f32::INFINITY; N], [f32::NEG_INFINITY; N])
}

pub fn grow_to_point<const N: usize>(bounds: &mut Bounds<N>, point: Vector<N>) {
    for axis in 0..N {
        bounds.min[axis] = bounds.min[axis].min(point[axis]);
        bounds.max[axis] = bounds.max[axis].max(point[axis]);
    }
}

/// Measures the next `ticks` of a world, by running a copy of it.
pub fn measure_run<const N: usize>(world: &World<N>, ticks: u64) -> RunExtent<N> {
    let mut world = world.clone();
    let fixed_bounds = play_area(world.settings()).filter(|_| N == 2);
    let mut action = empty_bounds();
    let mut peak_projectiles = 0;
    for tick in 0..=ticks {
        peak_projectiles = peak_projectiles.max(world.projectile_count());
        let is_sampled = tick % (ticks / SAMPLES + 1) == 0 || tick == ticks;
        if fixed_bounds.is_none() && is_sampled {
            grow_to_contents(&mut action, &world);
        }
        grow_to_events(&mut action, &world);
        world.step();
    }
    RunExtent {
        bounds: fixed_bounds.unwrap_or(with_margin(action)),
        peak_projectiles,
    }
}

fn grow_to_contents<const N: usize>(bounds: &mut Bounds<N>, world: &World<N>) {
    for projectile in world.projectiles() {
        grow_to_point(bounds, projectile.position);
    }
    for body in world.bodies() {
        let Ok(shapes) = world.body_shapes(body) else {
            continue;
        };
        for (shape, centre, _) in shapes {
            let radius = RoundedBox::<N>::from(shape).bounding_radius();
            for corner in box_corners(Vector([radius; N])) {
                grow_to_point(bounds, centre + corner);
            }
        }
    }
}

fn grow_to_events<const N: usize>(bounds: &mut Bounds<N>, world: &World<N>) {
    for event in world.events() {
        match event.kind {
            EventKind::Launched { position, .. } => grow_to_point(bounds, position),
            EventKind::Hit { contact, .. } | EventKind::Bounced { contact, .. } => {
                grow_to_point(bounds, contact.point);
            }
            _ => {}
        }
    }
}

fn with_margin<const N: usize>(mut bounds: Bounds<N>) -> Bounds<N> {
    let is_empty = bounds.min[0] > bounds.max[0];
    if is_empty {
        bounds = Bounds::new([-1.0; N], [1.0; N]);
    }
    // Far from the origin, a small margin would be lost in rounding.
    let min_margin = (bounds.max.length() * 1e-5).max(MIN_MARGIN);
    let diagonal = (bounds.max - bounds.min).length();
    let margin = Vector([(diagonal * MARGIN_FRACTION).max(min_margin); N]);
    Bounds::new(bounds.min - margin, bounds.max + margin)
}
