//! Where a player is pointing: with the mouse, a stick, or any entity's pose.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
#[cfg(feature = "view")]
use bevy::{camera::NormalizedRenderTarget, camera::RenderTarget, window::PrimaryWindow};
use enfilade::{Pointer, PointerSource, Vector};

use crate::hierarchy::Poses;
use crate::{EnfiladeSystems, VectorExt};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (update_rays::<2>, update_rays::<3>).in_set(EnfiladeSystems::Point),
    );
}

/// The ray along which a player is pointing. The plugin updates it from a device every frame.
///
/// Put a [`Pointer2d`] or a [`Pointer3d`] on the player's entity, and a [`Loadout`](crate::Loadout)
/// there aims along it. If you step a world yourself, use it as a [`PointerSource`].
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
pub struct PointerRay<const N: usize> {
    device: Device,
    /// The entity in whose space `ray` is given, or `None` for global space.
    space: Option<Entity>,
    ray: Option<Pointer<N>>,
    pub(crate) global: Option<GlobalRay>,
}

/// A pointer's ray in global space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GlobalRay {
    pub ray: Ray3d,
    /// The distance to a target that the arena cannot see, such as a 2D cursor or a collider.
    pub max_distance: f32,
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
            space: None,
            ray: None,
            global: None,
        }
    }

    /// Follows the mouse's cursor, as the entity `camera` sees it. In 2D the ray runs from this
    /// entity to the cursor. In 3D it runs from the camera through the cursor.
    #[cfg(feature = "view")]
    pub fn mouse(camera: Entity) -> Self {
        Self::new(Device::Mouse(camera))
    }

    /// Follows a gamepad's right stick, from this entity. In 3D the ray is horizontal, and up on
    /// the stick is toward -z.
    #[cfg(feature = "view")]
    pub fn stick(gamepad: Entity) -> Self {
        Self::new(Device::Stick(gamepad))
    }

    /// Follows the way that an entity faces, such as a camera, a hand or a headset. That is its +x
    /// in 2D, and its forward direction (-z) in 3D.
    pub fn pose(entity: Entity) -> Self {
        Self::new(Device::Pose(entity))
    }

    /// Gives the ray in the local space of the entity `frame`. Use it with a view of your own world
    /// that is not at the origin. An arena does not need it.
    #[must_use]
    pub fn in_frame_of(self, frame: Entity) -> Self {
        Self {
            space: Some(frame),
            ..self
        }
    }
}

impl Pointer2d {
    /// Returns the end of the ray, which for a mouse is the cursor's position. Returns `None` while
    /// the cursor is outside the window.
    pub fn cursor(&self) -> Option<Vec2> {
        let ray = self.ray?;
        Some(Vec2::from((ray.origin + ray.direction).0))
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

/// A ray as a device gives it. The direction is not normalised: it may end at a cursor.
#[derive(Clone, Copy)]
struct DeviceRay {
    origin: Vec3,
    direction: Vec3,
}

impl Devices<'_, '_> {
    #[cfg_attr(not(feature = "view"), expect(unused_variables))]
    fn read<const N: usize>(&self, owner: Entity, pointer: &PointerRay<N>) -> Option<DeviceRay> {
        match pointer.device {
            #[cfg(feature = "view")]
            Device::Mouse(camera) => self.read_mouse::<N>(owner, camera, pointer.space),
            #[cfg(feature = "view")]
            Device::Stick(gamepad) => self.read_stick::<N>(owner, gamepad, pointer.space),
            Device::Pose(entity) => self.read_pose::<N>(entity, pointer.space),
        }
    }

    #[cfg(feature = "view")]
    fn read_mouse<const N: usize>(
        &self,
        owner: Entity,
        camera: Entity,
        space: Option<Entity>,
    ) -> Option<DeviceRay> {
        let ray = self.cursor_ray(camera, space)?;
        if N == 3 {
            return Some(DeviceRay {
                origin: ray.origin,
                direction: *ray.direction,
            });
        }
        // A 2D camera's near plane can be on either side of z = 0, so the distance can be negative.
        let cursor = ray.get_point(-ray.origin.z / ray.direction.z);
        if !cursor.is_finite() {
            return None;
        }
        let origin = self.pose(owner, space).translation;
        let direction = (cursor - origin).with_z(0.0);
        Some(DeviceRay { origin, direction })
    }

    #[cfg(feature = "view")]
    fn read_stick<const N: usize>(
        &self,
        owner: Entity,
        gamepad: Entity,
        space: Option<Entity>,
    ) -> Option<DeviceRay> {
        /// A stick springs back past its centre, and must not swing the guns round as it does.
        const DEAD_ZONE: f32 = 0.25;

        let tilt = self.gamepads.get(gamepad).ok()?.right_stick();
        let is_tilted = tilt.length() > DEAD_ZONE;
        if !is_tilted {
            return None;
        }
        let origin = self.pose(owner, space).translation;
        let direction = if N == 2 {
            tilt.extend(0.0)
        } else {
            Vec3::new(tilt.x, 0.0, -tilt.y)
        };
        Some(DeviceRay { origin, direction })
    }

    fn read_pose<const N: usize>(
        &self,
        entity: Entity,
        space: Option<Entity>,
    ) -> Option<DeviceRay> {
        if !self.poses.exists(entity) {
            return None;
        }
        let pose = self.pose(entity, space);
        let forward = if N == 2 { Vec3::X } else { Vec3::NEG_Z };
        Some(DeviceRay {
            origin: pose.translation,
            direction: pose.rotation * forward,
        })
    }

    fn pose(&self, entity: Entity, space: Option<Entity>) -> Transform {
        match space {
            Some(space) => self.poses.relative_to(entity, space),
            None => self.poses.global(entity),
        }
    }

    #[cfg(feature = "view")]
    fn cursor_ray(&self, camera_entity: Entity, space: Option<Entity>) -> Option<Ray3d> {
        let (camera, target) = self.cameras.get(camera_entity).ok()?;
        let target = target.normalize(self.primary_window.single().ok())?;
        let NormalizedRenderTarget::Window(window) = target else {
            return None;
        };
        let cursor = self.windows.get(window.entity()).ok()?.cursor_position()?;
        let pose = self.pose(camera_entity, space);
        camera.viewport_to_world(&pose.into(), cursor).ok()
    }
}

fn update_rays<const N: usize>(
    mut pointers: Query<(Entity, &mut PointerRay<N>)>,
    devices: Devices,
) {
    for (entity, mut pointer) in &mut pointers {
        let Some(ray) = devices.read(entity, &pointer) else {
            pointer.ray = None;
            pointer.global = None;
            continue;
        };
        pointer.ray = Some(Pointer {
            origin: Vector::from_vec3(ray.origin),
            direction: Vector::from_vec3(ray.direction),
        });
        let to_global = match pointer.space {
            Some(space) => devices.poses.global(space),
            None => Transform::IDENTITY,
        };
        let ends_at_cursor = N == 2 && pointer.device.has_cursor();
        pointer.global = global_ray(ray, to_global, ends_at_cursor);
    }
}

fn global_ray(ray: DeviceRay, to_global: Transform, ends_at_cursor: bool) -> Option<GlobalRay> {
    let offset = to_global.rotation * (to_global.scale * ray.direction);
    let (direction, length) = Dir3::new_and_length(offset).ok()?;
    Some(GlobalRay {
        ray: Ray3d::new(to_global * ray.origin, direction),
        max_distance: if ends_at_cursor {
            length
        } else {
            f32::INFINITY
        },
    })
}
