//! What a game would not show: the field, emitters, hitboxes, paths, ranges and cones.

use eframe::egui::{Align2, Color32, FontId, Mesh, Painter, Shape as Figure, vec2};
use enfilade::{
    AimMode, Bounds, DrawData, Rotation, Scene, Shape, Target, Vec2, Vec3, Vector, World,
};

use super::paint::{colour, pos};
use super::paths::{self, Paths};
use crate::picture::{self, Camera};
use crate::source::area_of;

const FIELD: Color32 = Color32::from_rgb(58, 66, 98);
const LABEL: Color32 = Color32::from_rgb(150, 160, 190);
const HITBOX: Color32 = Color32::from_rgb(80, 255, 120);
const RANGE: Color32 = Color32::from_rgb(70, 130, 190);
const CONE: Color32 = Color32::from_rgb(200, 160, 70);
const SPREAD: Color32 = Color32::from_rgb(230, 100, 100);
const STRIKE: Color32 = Color32::from_rgb(255, 214, 120);
/// With more than this in sight, hitboxes wait for a closer look.
const MOST_HITBOXES: usize = 6000;
const MOST_LABELS: usize = 24;

pub struct Overlay<'a, const N: usize> {
    pub painter: &'a Painter,
    pub camera: &'a Camera,
    pub scene: &'a Scene<N>,
    pub world: &'a World<N>,
}

/// The points of a unit circle in the xy plane, from one angle to another.
fn arc(from: f32, to: f32) -> impl Iterator<Item = Vec3> + Clone {
    const STEPS: u8 = 64;
    (0..=STEPS).map(move |step| {
        Vec2::from_angle(from + (to - from) * f32::from(step) / f32::from(STEPS)).resize()
    })
}

/// From the xy plane to the one that a turret turns in.
fn level<const N: usize>(Vector([x, y, _]): Vec3) -> Vector<N> {
    Vector(if N == 2 { [x, y, 0.0] } else { [x, 0.0, -y] }).resize()
}

impl<const N: usize> Overlay<'_, N> {
    /// What is behind the camera is left out.
    fn line(&self, points: impl IntoIterator<Item = Vector<N>>, colour: Color32) {
        let points: Vec<_> = points.into_iter().collect();
        for seen in points.split(|&point| !self.camera.sees(point)) {
            self.painter.line(
                seen.iter()
                    .map(|&point| pos(self.camera.project(point).pixel))
                    .collect(),
                (1.0, colour),
            );
        }
    }

    /// From a carrier's frame to the world's.
    fn mounted(
        &self,
        carrier: Option<enfilade::BodyHandle>,
        [position, direction]: [Vector<N>; 2],
    ) -> [Vector<N>; 2] {
        let Some(body) = carrier.and_then(|carrier| self.world.body(carrier).ok()) else {
            return [position, direction];
        };
        [
            body.position + body.rotation.apply(position),
            body.rotation.apply(direction),
        ]
    }

    pub fn field(&self) {
        let Some(Bounds { min, max }) = area_of(self.world.settings()) else {
            return;
        };
        let corners: Vec<_> = picture::corners((max - min) * 0.5)
            .map(|corner| (min + max) * 0.5 + corner)
            .collect();
        for (index, axis) in
            (0..corners.len()).flat_map(|index| (0..N).map(move |axis| (index, axis)))
        {
            if index >> axis & 1 == 0 {
                self.line([corners[index], corners[index | 1 << axis]], FIELD);
            }
        }
    }

    /// Marks and names the emitters and bodies, which may be too small to see.
    pub fn labels(&self) {
        let emitters = self.scene.emitters().map(|(handle, emitter)| {
            (
                self.mounted(emitter.carrier, [emitter.position, emitter.direction])[0],
                self.scene.name_of_emitter(handle),
                None,
            )
        });
        let bodies = self.world.bodies().filter_map(|handle| {
            let body = self.world.body(handle).ok()?;
            Some((
                body.position,
                self.scene.name_of(Target::Body(handle)),
                body.health,
            ))
        });
        for (position, name, health) in bodies
            .chain(emitters)
            .take(MOST_LABELS)
            .filter(|it| self.camera.sees(it.0))
        {
            let (at, name) = (
                pos(self.camera.project(position).pixel),
                name.unwrap_or_default(),
            );
            let text = health.map_or(name.to_owned(), |health| format!("{name}  {health:.0}"));
            self.painter.circle_stroke(at, 8.0, (1.0, LABEL));
            let text =
                self.painter
                    .layout_no_wrap(text, FontId::proportional(12.0), Color32::WHITE);
            let drop = if at.y + 30.0 < self.painter.clip_rect().bottom() {
                20.0
            } else {
                -20.0
            };
            let plate = Align2::CENTER_CENTER.anchor_size(at + vec2(0.0, drop), text.size());
            self.painter.rect_filled(
                plate.expand2(vec2(4.0, 1.0)),
                3.0,
                Color32::from_black_alpha(150),
            );
            self.painter.galley(plate.min, text, Color32::WHITE);
        }
    }

    fn outline(&self, (half, radius): (Vector<N>, f32), centre: Vector<N>, rotation: Rotation<N>) {
        let spot = self.camera.project(centre);
        if half == Vector::ZERO {
            self.painter.circle_stroke(
                pos(spot.pixel),
                (radius * spot.scale).max(0.5),
                (1.0, HITBOX),
            );
        } else {
            let spots: Vec<_> = picture::corners(half)
                .map(|it| self.camera.project(centre + rotation.apply(it)))
                .collect();
            let mut outline: Vec<_> = picture::outline(&spots, radius * spot.scale, 24)
                .map(pos)
                .collect();
            outline.dedup();
            self.painter
                .add(Figure::closed_line(outline, (1.0, HITBOX)));
        }
    }

    pub fn hitboxes(&self, data: &DrawData<N>) {
        let draw = |(shape, centre, rotation): (Shape, Vector<N>, Rotation<N>)| {
            self.outline(picture::rounded_box(shape), centre, rotation);
        };
        self.world
            .bodies()
            .filter_map(|body| self.world.body_shapes(body).ok())
            .flatten()
            .for_each(draw);
        let window = self.painter.clip_rect();
        let is_in_sight = |&index: &usize| {
            let (instance, quad) = (
                &data.instances[index],
                self.camera.place(&data.instances[index]),
            );
            self.camera.sees(instance.position())
                && window.expand(quad.size[0]).contains(pos(quad.centre.pixel))
        };
        let in_sight: Vec<usize> = (0..data.instances.len())
            .filter(is_in_sight)
            .take(MOST_HITBOXES + 1)
            .collect();
        if in_sight.len() > MOST_HITBOXES {
            let (corner, font) = (
                window.left_bottom() + vec2(10.0, -8.0),
                FontId::proportional(14.0),
            );
            self.painter.text(
                corner,
                Align2::LEFT_BOTTOM,
                "Zoom in to see projectiles' hitboxes",
                font,
                HITBOX,
            );
            return;
        }
        for index in in_sight {
            let (handle, instance) = (data.details[index].handle, &data.instances[index]);
            let Ok(hitbox) = self.world.projectile_shape(handle) else {
                continue;
            };
            // A curvy laser has an instance for each stretch of its tail.
            if index > 0 && data.details[index - 1].handle == handle {
                let stretch = (
                    Vector::X * (instance.size()[0] / 2.0),
                    picture::rounded_box::<N>(hitbox.0).1,
                );
                self.outline(
                    stretch,
                    instance.position(),
                    Rotation::facing(instance.direction()),
                );
            } else {
                draw(hitbox);
            }
        }
    }

    pub fn paths(&self, paths: &Paths<N>) {
        let (mut mesh, tips) = (Mesh::default(), paths.tips(self.world).collect::<Vec<_>>());
        for stretch in paths
            .stretches
            .iter()
            .chain(&tips)
            .filter(|it| it.ends.iter().all(|&end| self.camera.sees(end)))
        {
            let left = 1.0 - ((self.world.time() - stretch.time) / paths::SECONDS) as f32;
            let [from, to] = stretch.ends.map(|end| pos(self.camera.project(end).pixel));
            // Bright along its middle and clear at its sides, which smooths it.
            let (side, first) = (
                (to - from).normalized().rot90() * 1.2,
                mesh.vertices.len() as u32,
            );
            for end in [from, to] {
                mesh.colored_vertex(end - side, Color32::TRANSPARENT);
                mesh.colored_vertex(
                    end,
                    colour(stretch.colour).gamma_multiply(0.6 * left.max(0.0)),
                );
                mesh.colored_vertex(end + side, Color32::TRANSPARENT);
            }
            mesh.indices
                .extend([0, 1, 3, 1, 3, 4, 1, 2, 4, 2, 4, 5].map(|corner| first + corner));
            if stretch.strikes {
                self.painter
                    .circle_filled(to, 3.0, STRIKE.gamma_multiply(left.max(0.0)));
            }
        }
        self.painter.add(mesh);
    }

    /// How near and how far each gun looks for targets, or else how far its shots get.
    pub fn ranges(&self) {
        for gun in self.guns() {
            for radius in [gun.weapon.min_range, gun.reach]
                .into_iter()
                .filter(|&radius| radius > 0.0)
            {
                self.line(
                    arc(0.0, 360.0).map(|point| gun.pivot + level(point) * radius),
                    RANGE,
                );
            }
        }
    }

    /// Where each gun looks for targets, where its turret can turn, and where its next shot can stray.
    pub fn cones(&self) {
        for gun in self.guns() {
            if gun.placed.aim != AimMode::Manual && gun.weapon.target_cone < 180.0 {
                self.cone(
                    gun.pivot,
                    gun.mount,
                    gun.weapon.target_cone,
                    gun.reach,
                    CONE,
                );
            }
            if gun.state.spread > 0.0 {
                self.cone(
                    gun.pivot,
                    gun.state.aim,
                    gun.state.spread / 2.0,
                    gun.reach,
                    SPREAD,
                );
            }
            if let Some([least, most]) = gun.placed.turret.and_then(|turret| turret.arc) {
                let (mount, radius) = (
                    Rotation::facing(gun.mount),
                    44.0 / self.camera.project(gun.pivot).scale,
                );
                let rim =
                    arc(least, most).map(|point| gun.pivot + mount.apply(level(point)) * radius);
                self.line([gun.pivot].into_iter().chain(rim).chain([gun.pivot]), LABEL);
            }
        }
    }

    fn cone(
        &self,
        apex: Vector<N>,
        axis: Vector<N>,
        half_angle: f32,
        length: f32,
        colour: Color32,
    ) {
        let facing = Rotation::facing(axis);
        let place = |point: Vec3| apex + facing.apply(point.resize()) * length;
        for roll in [0.0, 90.0]
            .into_iter()
            .take(N - 1)
            .map(|roll| Rotation::yaw_pitch_roll(0.0, 0.0, roll))
        {
            let rim = arc(-half_angle, half_angle).map(|point| place(roll.apply(point)));
            self.line([apex].into_iter().chain(rim).chain([apex]), colour);
        }
        let Vector([ahead, aside]) = Vec2::from_angle(half_angle);
        let mouth =
            arc(0.0, 360.0).map(|Vector([y, z, _])| place(Vector([ahead, y * aside, z * aside])));
        self.line(mouth.filter(|_| N == 3), colour);
    }

    fn guns(&self) -> impl Iterator<Item = Mounted<'_, N>> {
        self.scene.guns().filter_map(|(handle, placed)| {
            let state = self.world.gun(handle).ok()?;
            let weapon = self
                .scene
                .arsenal
                .definitions()
                .weapons
                .get(self.scene.text_of(state.weapon.0)?)?;
            let (pivot, mount) = (
                state.pivot?,
                self.mounted(placed.carrier, [placed.position, placed.direction])[1],
            );
            // Nothing is drawn further than a few windows away.
            let furthest =
                3.0 * self.painter.clip_rect().width() / self.camera.project(pivot).scale;
            let reach = weapon.range.or_else(|| {
                Some(
                    self.world
                        .weapon_stats(state.weapon)
                        .ok()?
                        .reach
                        .min(furthest),
                )
            })?;
            Some(Mounted {
                placed,
                state,
                weapon,
                pivot,
                mount,
                reach,
            })
        })
    }
}

struct Mounted<'a, const N: usize> {
    placed: &'a enfilade::Gun<N>,
    state: enfilade::GunInfo<N>,
    weapon: &'a enfilade::WeaponDef,
    pivot: Vector<N>,
    /// Where its mount points.
    mount: Vector<N>,
    reach: f32,
}
