//! Pointer sources: the mouse, a stick, or any entity's pose.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
#[cfg(feature = "view")]
use bevy::{camera::NormalizedRenderTarget, camera::RenderTarget, window::PrimaryWindow};
use enfilade::{Pointer, PointerSource, Vector};

use crate::poses::Poses;
use crate::{EnfiladeSystems, VectorExt};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (point::<2>, point::<3>).in_set(EnfiladeSystems::Point),
    );
}

/// Where a player points, kept up to date from a device. Put it on the player's entity. A [`Loadout`](crate::Loadout)
/// there follows it, and for a world of your own it is a [`PointerSource`].
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
pub struct PointerRay<const N: usize> {
    device: Device,
    frame: Option<Entity>,
    ray: Option<Pointer<N>>,
    pub(crate) sight: Option<Sight>,
}

/// A pointer's ray in global coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    pub ray: Ray3d,
    /// How far along it there is something to aim at, which the arena cannot see: a 2D cursor, or a collider.
    pub reach: f32,
}

/// A 2D [`PointerRay`].
pub type Pointer2d = PointerRay<2>;
/// A 3D [`PointerRay`].
pub type Pointer3d = PointerRay<3>;

#[derive(Clone, Copy, Debug)]
enum Device {
    #[cfg(feature = "view")]
    Mouse(Entity),
    #[cfg(feature = "view")]
    Stick(Entity),
    Pose(Entity),
}

impl Device {
    fn has_cursor(self) -> bool {
        match self {
            #[cfg(feature = "view")]
            Self::Mouse(_) => true,
            #[cfg(feature = "view")]
            Self::Stick(_) => false,
            Self::Pose(_) => false,
        }
    }
}

impl<const N: usize> PointerRay<N> {
    fn new(device: Device) -> Self {
        Self {
            device,
            frame: None,
            ray: None,
            sight: None,
        }
    }

    /// The cursor, as a camera sees it. In 2D the ray runs from this entity to the cursor, and in 3D from the camera.
    #[cfg(feature = "view")]
    pub fn mouse(camera: Entity) -> Self {
        Self::new(Device::Mouse(camera))
    }

    /// A gamepad's right stick, from this entity. In 3D it points level, with up on the stick toward -z.
    #[cfg(feature = "view")]
    pub fn stick(gamepad: Entity) -> Self {
        Self::new(Device::Stick(gamepad))
    }

    /// The way that an entity faces: its +x in 2D, and in 3D its forward, as for a camera, a hand or a headset.
    pub fn pose(entity: Entity) -> Self {
        Self::new(Device::Pose(entity))
    }

    /// Gives the ray in the coordinates of an entity, such as a view that is not at the origin. An arena needs none.
    #[must_use]
    pub fn in_frame_of(self, frame: Entity) -> Self {
        Self {
            frame: Some(frame),
            ..self
        }
    }
}

impl Pointer2d {
    /// The end of the ray, which for a mouse is the cursor. `None` while that is outside the window.
    pub fn cursor(&self) -> Option<Vec2> {
        self.ray
            .map(|ray| Vec2::from((ray.origin + ray.direction).0))
    }
}

impl<const N: usize> PointerSource<N> for PointerRay<N> {
    fn pointer(&self) -> Option<Pointer<N>> {
        self.ray?.pointer()
    }
}

#[derive(SystemParam)]
struct Devices<'w, 's> {
    poses: Poses<'w, 's>,
    #[cfg(feature = "view")]
    cameras: Query<'w, 's, (&'static Camera, &'static RenderTarget)>,
    #[cfg(feature = "view")]
    windows: Query<'w, 's, &'static Window>,
    #[cfg(feature = "view")]
    primary_window: Query<'w, 's, Entity, With<PrimaryWindow>>,
    #[cfg(feature = "view")]
    gamepads: Query<'w, 's, &'static Gamepad>,
}

impl Devices<'_, '_> {
    fn pose(&self, entity: Entity, frame: Option<Entity>) -> Transform {
        frame.map_or_else(
            || self.poses.global(entity),
            |frame| self.poses.within(entity, frame),
        )
    }

    /// The origin and direction of an entity's pointer.
    #[cfg_attr(not(feature = "view"), expect(unused_variables))]
    fn read<const N: usize>(&self, owner: Entity, pointer: &PointerRay<N>) -> Option<[Vec3; 2]> {
        match pointer.device {
            #[cfg(feature = "view")]
            Device::Mouse(camera) => {
                let ray = self.cursor_ray(camera, pointer.frame)?;
                if N == 3 {
                    return Some([ray.origin, *ray.direction]);
                }
                // A 2D camera's near plane can be on either side of the field.
                let cursor = ray.get_point(-ray.origin.z / ray.direction.z);
                let origin = self.pose(owner, pointer.frame).translation;
                cursor
                    .is_finite()
                    .then_some([origin, (cursor - origin).with_z(0.0)])
            }
            #[cfg(feature = "view")]
            Device::Stick(gamepad) => {
                /// A stick springs back past its centre, and must not swing the guns round as it does.
                const DEAD_ZONE: f32 = 0.25;
                let tilt = self.gamepads.get(gamepad).ok()?.right_stick();
                let direction = if N == 2 {
                    tilt.extend(0.0)
                } else {
                    Vec3::new(tilt.x, 0.0, -tilt.y)
                };
                (tilt.length() > DEAD_ZONE)
                    .then(|| [self.pose(owner, pointer.frame).translation, direction])
            }
            Device::Pose(entity) => {
                let pose = self
                    .poses
                    .exists(entity)
                    .then(|| self.pose(entity, pointer.frame))?;
                Some([
                    pose.translation,
                    pose.rotation * if N == 2 { Vec3::X } else { Vec3::NEG_Z },
                ])
            }
        }
    }

    #[cfg(feature = "view")]
    fn cursor_ray(&self, entity: Entity, frame: Option<Entity>) -> Option<Ray3d> {
        let (camera, target) = self.cameras.get(entity).ok()?;
        let NormalizedRenderTarget::Window(window) =
            target.normalize(self.primary_window.single().ok())?
        else {
            return None;
        };
        let cursor = self.windows.get(window.entity()).ok()?.cursor_position()?;
        camera
            .viewport_to_world(&self.pose(entity, frame).into(), cursor)
            .ok()
    }
}

fn point<const N: usize>(mut pointers: Query<(Entity, &mut PointerRay<N>)>, devices: Devices) {
    for (entity, mut pointer) in &mut pointers {
        let ray = devices.read(entity, &pointer);
        let frame = pointer
            .frame
            .map(|frame| devices.poses.global(frame))
            .unwrap_or_default();
        pointer.ray = ray
            .map(|ray| ray.map(Vector::from_vec3))
            .map(|[origin, direction]| Pointer { origin, direction });
        pointer.sight = ray.and_then(|[origin, way]| {
            let (direction, length) =
                Dir3::new_and_length(frame.rotation * (frame.scale * way)).ok()?;
            let reach = if N == 2 && pointer.device.has_cursor() {
                length
            } else {
                f32::INFINITY
            };
            Some(Sight {
                ray: Ray3d::new(frame * origin, direction),
                reach,
            })
        });
    }
}
