//! Projects the world to pixels.

use enfilade::{Bounds, Instance, Rotation, Vec2, Vec3, Vector};

use super::framing::{empty_bounds, grow_to_point};
use super::shapes::box_corners;

/// The angles from which a 3D scene is seen, in degrees.
pub const DEFAULT_YAW: f32 = -28.0;
pub const DEFAULT_TILT: f32 = 24.0;
/// No side of a sprite is drawn shorter than this.
const MIN_SPRITE_PIXELS: f32 = 2.5;

/// A point of the world, projected.
#[derive(Clone, Copy)]
pub struct ScreenPoint {
    pub pixel: Vec2,
    /// Pixels per unit of length there. It is greater nearer the camera, so it serves as a depth.
    pub scale: f32,
}

/// The rectangle of the picture that a sprite covers.
pub struct Quad {
    pub centre: ScreenPoint,
    /// The unit vector of its length.
    pub along: Vec2,
    /// Its length and width in pixels.
    pub size: Vec2,
}

impl Quad {
    /// The unit vector of its width.
    pub fn across(&self) -> Vec2 {
        Vector([-self.along[1], self.along[0]])
    }
}

#[derive(Clone)]
pub struct Camera {
    /// The size of the picture in pixels.
    pub size: [u16; 2],
    /// The point that it looks at.
    centre: Vec3,
    /// From the world to view space, in which it looks along -z.
    rotation: Rotation<3>,
    /// One over its distance from the centre; 0 in 2D, which has no perspective.
    inverse_distance: f32,
    /// Pixels per unit of length at the centre.
    scale: f32,
    centre_pixel: Vec2,
}

/// The rotation from the world to view space, for angles in degrees.
pub fn orbit_rotation(yaw: f32, tilt: f32) -> Rotation<3> {
    Rotation::yaw_pitch_roll(0.0, 0.0, tilt) * Rotation::yaw_pitch_roll(yaw, 0.0, 0.0)
}

impl Camera {
    /// A camera that shows all of `bounds`, in a picture with a longer side of so many pixels.
    pub fn fitting<const N: usize>(bounds: Bounds<N>, longer_side: u16) -> Self {
        let centre = (bounds.min + bounds.max) * 0.5;
        let half_size = (bounds.max - bounds.min) * 0.5;
        let mut camera = Self {
            size: [0, 0],
            centre: centre.resize(),
            rotation: Rotation::IDENTITY,
            inverse_distance: 0.0,
            scale: 1.0,
            centre_pixel: Vector::ZERO,
        };
        if N == 3 {
            camera.rotation = orbit_rotation(DEFAULT_YAW, DEFAULT_TILT);
            camera.inverse_distance = 0.25 / half_size.length();
        }

        let mut projected = empty_bounds();
        for corner in box_corners(half_size) {
            grow_to_point(&mut projected, camera.project(centre + corner).pixel);
        }
        let Vector([width, height]) = projected.max - projected.min;
        let longer_side = f32::from(longer_side);
        camera.scale = longer_side / width.max(height);
        let size = [width, height].map(|length| {
            let pixels = (length * camera.scale).round();
            pixels.min(longer_side).max(longer_side / 3.0)
        });
        camera.size = size.map(|pixels| pixels as u16);
        camera.centre_pixel = (Vector(size) - (projected.min + projected.max) * camera.scale) * 0.5;
        camera
    }

    /// A camera that puts `centre` at `centre_pixel`, with `scale` pixels to a unit there.
    #[cfg(feature = "view")]
    pub fn looking_at(
        centre: Vec3,
        rotation: Rotation<3>,
        inverse_distance: f32,
        scale: f32,
        centre_pixel: Vec2,
    ) -> Self {
        Self {
            size: [0, 0],
            centre,
            rotation,
            inverse_distance,
            scale,
            centre_pixel,
        }
    }

    /// Whether a point is far enough in front of the camera to draw.
    #[cfg(feature = "view")]
    pub fn sees<const N: usize>(&self, point: Vector<N>) -> bool {
        N == 2 || self.to_view_space(point)[2] < self.near_plane()
    }

    /// View space has its origin at the centre, and z toward the camera.
    pub fn to_view_space<const N: usize>(&self, point: Vector<N>) -> Vec3 {
        self.rotation.apply(point.resize() - self.centre)
    }

    /// The z in view space beyond which things are too near to draw.
    pub fn near_plane(&self) -> f32 {
        0.9 / self.inverse_distance
    }

    pub fn project_view_space(&self, Vector([x, y, z]): Vec3) -> ScreenPoint {
        let relative_depth = (1.0 - z * self.inverse_distance).max(0.05);
        let scale = self.scale / relative_depth;
        ScreenPoint {
            pixel: Vector([x, -y]) * scale + self.centre_pixel,
            scale,
        }
    }

    pub fn project<const N: usize>(&self, point: Vector<N>) -> ScreenPoint {
        self.project_view_space(self.to_view_space(point))
    }

    /// A quad that faces the camera, and is as long as the instance looks from there.
    pub fn billboard<const N: usize>(&self, instance: &Instance<N>) -> Quad {
        let centre = self.project(instance.position());
        let Vector([x, y, _]) = self.rotation.apply(instance.direction().resize());
        let foreshortening = x.hypot(y);
        let along = if foreshortening > 1e-3 {
            Vector([x, -y]) / foreshortening
        } else {
            Vector::X
        };
        let Vector([length, width, _]) = instance.size().resize();
        // Seen end on, it is still as long as it is wide.
        let seen_length = (length * foreshortening).max(length.min(width));
        let size = [seen_length, width].map(|side| (side * centre.scale).max(MIN_SPRITE_PIXELS));
        Quad {
            centre,
            along,
            size: Vector(size),
        }
    }
}
