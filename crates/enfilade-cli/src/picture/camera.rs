//! Frames the action, and takes the world to pixels.

use enfilade::{Bounds, EventKind, Instance, Rotation, Vec2, Vec3, Vector, World};

use crate::source::area_of;

/// A place in the picture.
#[derive(Clone, Copy)]
pub struct Spot {
    pub pixel: Vec2,
    /// Pixels per unit of length, which is greater nearer the camera.
    pub scale: f32,
}

/// Where a sprite goes.
pub struct Quad {
    pub centre: Spot,
    /// The unit vector of its length.
    pub along: Vec2,
    /// In pixels.
    pub size: Vec2,
}

#[derive(Clone)]
pub struct Camera {
    pub size: [u16; 2],
    centre: Vec3,
    /// From the world to a frame that looks along -z.
    view: Rotation<3>,
    /// One over the distance to the centre; 0 in 2D, which has no perspective.
    closeness: f32,
    scale: f32,
    shift: Vec2,
}

pub fn corners<const N: usize>(half: Vector<N>) -> impl Iterator<Item = Vector<N>> {
    (0..1 << N).map(move |bits| {
        Vector(std::array::from_fn(|axis| {
            if bits >> axis & 1 == 1 {
                half[axis]
            } else {
                -half[axis]
            }
        }))
    })
}

fn include<const N: usize>(extent: &mut Bounds<N>, point: Vector<N>) {
    for axis in 0..N {
        (extent.min[axis], extent.max[axis]) = (
            extent.min[axis].min(point[axis]),
            extent.max[axis].max(point[axis]),
        );
    }
}

/// Runs a copy of the world, to find the space that the action takes and the most projectiles at once.
pub fn rehearse<const N: usize>(world: &World<N>, ticks: u64) -> (Bounds<N>, usize) {
    let (mut world, mut peak) = (world.clone(), 0);
    let bounds = area_of(world.settings()).filter(|_| N == 2);
    let mut extent = Bounds::new([f32::INFINITY; N], [f32::NEG_INFINITY; N]);
    for tick in 0..=ticks {
        peak = peak.max(world.projectile_count());
        if bounds.is_none() && (tick % (ticks / 32 + 1) == 0 || tick == ticks) {
            world
                .projectiles()
                .for_each(|projectile| include(&mut extent, projectile.position));
            for (shape, centre, _) in world
                .bodies()
                .filter_map(|body| world.body_shapes(body).ok())
                .flatten()
            {
                let (half, radius) = super::level::rounded_box::<N>(shape);
                corners(Vector([half.length() + radius; N]))
                    .for_each(|corner| include(&mut extent, centre + corner));
            }
        }
        for event in world.events() {
            match event.kind {
                EventKind::Launched { position, .. } => include(&mut extent, position),
                EventKind::Hit { contact, .. } | EventKind::Bounced { contact, .. } => {
                    include(&mut extent, contact.point)
                }
                _ => {}
            }
        }
        world.step();
    }
    if extent.min[0] > extent.max[0] {
        extent = Bounds::new([-1.0; N], [1.0; N]);
    }
    // Far from the origin, a small margin would be lost in rounding.
    let least = (extent.max.length() * 1e-5).max(0.5);
    let margin = Vector([((extent.max - extent.min).length() * 0.05).max(least); N]);
    (
        bounds.unwrap_or(Bounds::new(extent.min - margin, extent.max + margin)),
        peak,
    )
}

impl Camera {
    pub fn new<const N: usize>(extent: Bounds<N>, longer_side: u16) -> Self {
        let (centre, half) = (
            (extent.min + extent.max) * 0.5,
            (extent.max - extent.min) * 0.5,
        );
        let tilt =
            Rotation::yaw_pitch_roll(0.0, 0.0, 24.0) * Rotation::yaw_pitch_roll(-28.0, 0.0, 0.0);
        let (view, closeness) = if N == 2 {
            (Rotation::IDENTITY, 0.0)
        } else {
            (tilt, 0.25 / half.length())
        };
        let mut camera = Self {
            size: [0, 0],
            centre: centre.resize(),
            view,
            closeness,
            scale: 1.0,
            shift: Vector::ZERO,
        };

        let mut seen = Bounds::new([f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
        corners(half).for_each(|corner| include(&mut seen, camera.project(centre + corner).pixel));
        let (span, side) = (seen.max - seen.min, f32::from(longer_side));
        camera.scale = side / span[0].max(span[1]);
        let size = span
            .0
            .map(|length| (length * camera.scale).round().min(side).max(side / 3.0));
        camera.size = size.map(|pixels| pixels as u16);
        camera.shift = (Vector(size) - (seen.min + seen.max) * camera.scale) * 0.5;
        camera
    }

    /// A camera that puts a point at a pixel, with `scale` pixels to a unit there.
    #[cfg(feature = "view")]
    pub fn looking_at(
        centre: Vec3,
        view: Rotation<3>,
        closeness: f32,
        scale: f32,
        pixel: Vec2,
    ) -> Self {
        Self {
            size: [0, 0],
            centre,
            view,
            closeness,
            scale,
            shift: pixel,
        }
    }

    /// Whether a point is far enough in front of it to draw.
    #[cfg(feature = "view")]
    pub fn sees<const N: usize>(&self, point: Vector<N>) -> bool {
        N == 2 || self.view(point)[2] < self.near()
    }

    /// A point in the camera's frame, with z toward the camera.
    pub fn view<const N: usize>(&self, point: Vector<N>) -> Vec3 {
        self.view.apply(point.resize() - self.centre)
    }

    /// The z beyond which things are too near to draw.
    pub fn near(&self) -> f32 {
        0.9 / self.closeness
    }

    pub fn flatten(&self, Vector([x, y, z]): Vec3) -> Spot {
        let scale = self.scale / (1.0 - z * self.closeness).max(0.05);
        Spot {
            pixel: Vector([x, -y]) * scale + self.shift,
            scale,
        }
    }

    pub fn project<const N: usize>(&self, point: Vector<N>) -> Spot {
        self.flatten(self.view(point))
    }

    /// A sprite faces the camera, and is as long as its instance looks from there.
    pub fn place<const N: usize>(&self, instance: &Instance<N>) -> Quad {
        const LEAST_PIXELS: f32 = 2.5;
        let centre = self.project(instance.position());
        let [x, y, _] = self.view.apply(instance.direction().resize()).0;
        let (seen, [length, width, _]) = (x.hypot(y), instance.size().resize().0);
        let along = if seen > 1e-3 {
            Vector([x, -y]) / seen
        } else {
            Vector::X
        };
        let size = [(length * seen).max(length.min(width)), width]
            .map(|side| (side * centre.scale).max(LEAST_PIXELS));
        Quad {
            centre,
            along,
            size: Vector(size),
        }
    }
}
