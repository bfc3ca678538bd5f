//! Draws each gun's range, its cones and its turret's arc.

use std::iter::once;

use eframe::egui::Color32;
use enfilade::{AimMode, Gun, GunHandle, GunInfo, Rotation, Vec2, Vec3, Vector, WeaponDef};

use super::overlays::{MARKER, Overlay};

const RANGE: Color32 = Color32::from_rgb(70, 130, 190);
const TARGET_CONE: Color32 = Color32::from_rgb(200, 160, 70);
const SPREAD: Color32 = Color32::from_rgb(230, 100, 100);
const TURRET_ARC_PIXELS: f32 = 44.0;
const ARC_SEGMENTS: u8 = 64;
/// A weapon's reach is drawn no further than this many widths of the viewport.
const MAX_REACH_IN_VIEWPORTS: f32 = 3.0;

/// All that is drawn of one gun.
struct ShownGun<'a, const N: usize> {
    /// As the scene places it.
    gun: &'a Gun<N>,
    info: GunInfo<N>,
    weapon: &'a WeaponDef,
    pivot: Vector<N>,
    /// The direction of its mount, in the world.
    forward: Vector<N>,
    /// Its weapon's range, or else how far its shots get.
    reach: f32,
}

/// The points of a unit circle in the xy plane, from one angle in degrees to another.
fn arc(from: f32, to: f32) -> impl Iterator<Item = Vec3> {
    (0..=ARC_SEGMENTS).map(move |step| {
        let angle = from + (to - from) * f32::from(step) / f32::from(ARC_SEGMENTS);
        Vec2::from_angle(angle).resize()
    })
}

/// Takes a point from the xy plane to the one in which a turret turns.
fn to_yaw_plane<const N: usize>(Vector([x, y, _]): Vec3) -> Vector<N> {
    let point = if N == 2 { [x, y, 0.0] } else { [x, 0.0, -y] };
    Vector(point).resize()
}

impl<'a, const N: usize> Overlay<'a, N> {
    /// Draws how near and how far each gun looks for targets, or else how far its shots get.
    pub fn draw_ranges(&self) {
        for shown in self.guns() {
            for radius in [shown.weapon.min_range, shown.reach] {
                if radius > 0.0 {
                    let to_world = |point| shown.pivot + to_yaw_plane(point) * radius;
                    self.draw_line(arc(0.0, 360.0).map(to_world), RANGE);
                }
            }
        }
    }

    /// Draws where each gun looks for targets, where its next shot can stray, and where its turret
    /// can turn.
    pub fn draw_cones(&self) {
        for shown in self.guns() {
            let target_cone = shown.weapon.target_cone;
            if shown.gun.aim != AimMode::Manual && target_cone < 180.0 {
                self.draw_cone(&shown, shown.forward, target_cone, TARGET_CONE);
            }
            if shown.info.spread > 0.0 {
                self.draw_cone(&shown, shown.info.aim, shown.info.spread / 2.0, SPREAD);
            }
            if let Some([min_yaw, max_yaw]) = shown.gun.turret.and_then(|turret| turret.arc) {
                let mount = Rotation::facing(shown.forward);
                let radius = TURRET_ARC_PIXELS / self.camera.project(shown.pivot).scale;
                let to_world = |point| shown.pivot + mount.apply(to_yaw_plane(point)) * radius;
                self.draw_sector(shown.pivot, arc(min_yaw, max_yaw).map(to_world), MARKER);
            }
        }
    }

    fn draw_sector(&self, apex: Vector<N>, rim: impl Iterator<Item = Vector<N>>, colour: Color32) {
        self.draw_line(once(apex).chain(rim).chain(once(apex)), colour);
    }

    /// In 2D a cone is one sector. In 3D it is two at right angles, and the circle of its base.
    fn draw_cone(&self, gun: &ShownGun<'_, N>, axis: Vector<N>, half_angle: f32, colour: Color32) {
        let facing = Rotation::facing(axis);
        let to_world = |point: Vec3| gun.pivot + facing.apply(point.resize()) * gun.reach;
        let draw_rolled = |degrees: f32| {
            let roll = Rotation::yaw_pitch_roll(0.0, 0.0, degrees);
            let rim = arc(-half_angle, half_angle).map(|point| to_world(roll.apply(point)));
            self.draw_sector(gun.pivot, rim, colour);
        };
        draw_rolled(0.0);
        if N == 3 {
            draw_rolled(90.0);
            let Vector([cos, sin]) = Vec2::from_angle(half_angle);
            let base = arc(0.0, 360.0).map(|Vector([y, z, _])| Vector([cos, y * sin, z * sin]));
            self.draw_line(base.map(to_world), colour);
        }
    }

    fn guns(&self) -> impl Iterator<Item = ShownGun<'a, N>> {
        let guns = self.scene.guns();
        guns.filter_map(|(handle, gun)| self.shown_gun(handle, gun))
    }

    fn shown_gun(&self, handle: GunHandle, gun: &'a Gun<N>) -> Option<ShownGun<'a, N>> {
        let info = self.world.gun(handle).ok()?;
        let pivot = info.pivot?;
        let weapon_name = self.scene.text_of(info.weapon.0)?;
        let weapon = self.scene.arsenal.definitions().weapons.get(weapon_name)?;
        let reach = match weapon.range {
            Some(range) => range,
            None => {
                let max_pixels = MAX_REACH_IN_VIEWPORTS * self.painter.clip_rect().width();
                let max_reach = max_pixels / self.camera.project(pivot).scale;
                let stats = self.world.weapon_stats(info.weapon).ok()?;
                stats.reach.min(max_reach)
            }
        };
        let (_, carrier_rotation) = self.carrier_pose(gun.carrier);
        Some(ShownGun {
            gun,
            info,
            weapon,
            pivot,
            forward: carrier_rotation.apply(gun.direction),
            reach,
        })
    }
}
