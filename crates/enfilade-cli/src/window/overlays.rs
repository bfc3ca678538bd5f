//! Draws what a game would not show: the field, names, hitboxes and trails.

use eframe::egui::{self, Align2, Color32, FontId, Mesh, Painter, Pos2, vec2};
use enfilade::{BodyHandle, Bounds, DrawData, Instance, Rotation, Scene, Target, Vector, World};

use super::paint::{to_color, to_pos};
use super::trails::{Segment, TRAIL_SECONDS, Trails};
use crate::picture::{self, Camera, HIT_MARK, RoundedBox};
use crate::source::play_area;

pub const MARKER: Color32 = Color32::from_rgb(150, 160, 190);
const FIELD: Color32 = Color32::from_rgb(58, 66, 98);
const HITBOX: Color32 = Color32::from_rgb(80, 255, 120);
/// With more projectiles than this in sight, their hitboxes are not drawn.
const MAX_HITBOXES: usize = 6000;
const MAX_LABELS: usize = 24;

pub struct Overlay<'a, const N: usize> {
    pub painter: &'a Painter,
    pub camera: &'a Camera,
    pub scene: &'a Scene<N>,
    pub world: &'a World<N>,
}

struct Label<'a, const N: usize> {
    position: Vector<N>,
    name: Option<&'a str>,
    health: Option<f32>,
}

impl<const N: usize> Overlay<'_, N> {
    fn project(&self, point: Vector<N>) -> Pos2 {
        to_pos(self.camera.project(point).pixel)
    }

    /// Draws a polyline, less what is behind the camera.
    pub fn draw_line(&self, points: impl IntoIterator<Item = Vector<N>>, colour: Color32) {
        let points: Vec<_> = points.into_iter().collect();
        for visible in points.split(|&point| !self.camera.sees(point)) {
            let pixels = visible.iter().map(|&point| self.project(point));
            self.painter.line(pixels.collect(), (1.0, colour));
        }
    }

    /// The position and rotation of what a gun or an emitter is mounted on.
    pub fn carrier_pose(&self, carrier: Option<BodyHandle>) -> (Vector<N>, Rotation<N>) {
        match carrier.and_then(|carrier| self.world.body(carrier).ok()) {
            Some(body) => (body.position, body.rotation),
            None => (Vector::ZERO, Rotation::IDENTITY),
        }
    }

    pub fn draw_field(&self) {
        let Some(Bounds { min, max }) = play_area(self.world.settings()) else {
            return;
        };
        let corners: Vec<_> = picture::box_corners((max - min) * 0.5)
            .map(|corner| (min + max) * 0.5 + corner)
            .collect();
        // An edge joins two corners whose indices differ in one bit.
        for (index, &corner) in corners.iter().enumerate() {
            for axis in 0..N {
                let neighbour = index | 1 << axis;
                if neighbour != index {
                    self.draw_line([corner, corners[neighbour]], FIELD);
                }
            }
        }
    }

    /// Marks and names the bodies and emitters, which may be too small to see.
    pub fn draw_labels(&self) {
        let bodies = self.world.bodies().filter_map(|handle| {
            let body = self.world.body(handle).ok()?;
            Some(Label {
                position: body.position,
                name: self.scene.name_of(Target::Body(handle)),
                health: body.health,
            })
        });
        let emitters = self.scene.emitters().map(|(handle, emitter)| {
            let (origin, rotation) = self.carrier_pose(emitter.carrier);
            Label {
                position: origin + rotation.apply(emitter.position),
                name: self.scene.name_of_emitter(handle),
                health: None,
            }
        });
        for label in bodies.chain(emitters).take(MAX_LABELS) {
            if self.camera.sees(label.position) {
                self.draw_label(&label);
            }
        }
    }

    fn draw_label(&self, label: &Label<'_, N>) {
        let painter = self.painter;
        let at = self.project(label.position);
        painter.circle_stroke(at, 8.0, (1.0, MARKER));

        let name = label.name.unwrap_or_default();
        let text = match label.health {
            Some(health) => format!("{name}  {health:.0}"),
            None => name.to_owned(),
        };
        let text = painter.layout_no_wrap(text, FontId::proportional(12.0), Color32::WHITE);
        let fits_below = at.y + 30.0 < painter.clip_rect().bottom();
        let offset = vec2(0.0, if fits_below { 20.0 } else { -20.0 });
        let text_rect = Align2::CENTER_CENTER.anchor_size(at + offset, text.size());
        let backing = text_rect.expand2(vec2(4.0, 1.0));
        painter.rect_filled(backing, 3.0, Color32::from_black_alpha(150));
        painter.galley(text_rect.min, text, Color32::WHITE);
    }

    /// Rings the selected projectile.
    pub fn draw_selection(&self, position: Vector<N>) {
        if self.camera.sees(position) {
            let at = self.project(position);
            self.painter.circle_stroke(at, 14.0, (4.0, Color32::BLACK));
            self.painter.circle_stroke(at, 14.0, (2.0, Color32::WHITE));
        }
    }

    pub fn draw_hitboxes(&self, data: &DrawData<N>) {
        for body in self.world.bodies() {
            let Ok(shapes) = self.world.body_shapes(body) else {
                continue;
            };
            for (shape, centre, rotation) in shapes {
                self.draw_hitbox(shape.into(), centre, rotation);
            }
        }

        let in_sight: Vec<usize> = (0..data.instances.len())
            .filter(|&index| self.is_in_sight(&data.instances[index]))
            .take(MAX_HITBOXES + 1)
            .collect();
        if in_sight.len() > MAX_HITBOXES {
            self.painter.text(
                self.painter.clip_rect().left_bottom() + vec2(10.0, -8.0),
                Align2::LEFT_BOTTOM,
                "Zoom in to see projectiles' hitboxes",
                FontId::proportional(14.0),
                HITBOX,
            );
            return;
        }
        for index in in_sight {
            self.draw_instance_hitbox(data, index);
        }
    }

    fn is_in_sight(&self, instance: &Instance<N>) -> bool {
        let quad = self.camera.billboard(instance);
        let viewport = self.painter.clip_rect().expand(quad.size[0]);
        self.camera.sees(instance.position()) && viewport.contains(to_pos(quad.centre.pixel))
    }

    fn draw_instance_hitbox(&self, data: &DrawData<N>, index: usize) {
        let handle = data.details[index].handle;
        let Ok((shape, centre, rotation)) = self.world.projectile_shape(handle) else {
            return;
        };
        let shape = RoundedBox::from(shape);
        // A curvy laser has an instance for its head, and then one for each segment of its tail.
        let is_tail_segment = index > 0 && data.details[index - 1].handle == handle;
        if is_tail_segment {
            let instance = &data.instances[index];
            let capsule = RoundedBox {
                half_size: Vector::X * (instance.size()[0] / 2.0),
                radius: shape.radius,
            };
            let rotation = Rotation::facing(instance.direction());
            self.draw_hitbox(capsule, instance.position(), rotation);
        } else {
            self.draw_hitbox(shape, centre, rotation);
        }
    }

    fn draw_hitbox(&self, shape: RoundedBox<N>, centre: Vector<N>, rotation: Rotation<N>) {
        let stroke = (1.0, HITBOX);
        let radius = shape.radius * self.camera.project(centre).scale;
        if shape.half_size == Vector::ZERO {
            let at = self.project(centre);
            self.painter.circle_stroke(at, radius.max(0.5), stroke);
            return;
        }
        let corners: Vec<_> = picture::box_corners(shape.half_size)
            .map(|corner| self.camera.project(centre + rotation.apply(corner)))
            .collect();
        let mut outline: Vec<_> = picture::hull_outline(&corners, radius, 24)
            .map(to_pos)
            .collect();
        outline.dedup();
        self.painter.add(egui::Shape::closed_line(outline, stroke));
    }

    pub fn draw_trails(&self, trails: &Trails<N>) {
        let mut mesh = Mesh::default();
        for segment in trails.segments(self.world) {
            if segment.ends.iter().all(|&end| self.camera.sees(end)) {
                self.draw_segment(&mut mesh, &segment);
            }
        }
        self.painter.add(mesh);
    }

    fn draw_segment(&self, mesh: &mut Mesh, segment: &Segment<N>) {
        const TRIANGLES: [u32; 12] = [0, 1, 3, 1, 3, 4, 1, 2, 4, 2, 4, 5];
        let age = self.world.time() - segment.time;
        let opacity = (1.0 - (age / TRAIL_SECONDS) as f32).max(0.0);
        let colour = to_color(segment.colour).gamma_multiply(0.6 * opacity);
        let [from, to] = segment.ends.map(|end| self.project(end));

        // It is bright along its middle and clear at its sides, which anti-aliases it.
        let sideways = (to - from).normalized().rot90() * 1.2;
        let first = mesh.vertices.len() as u32;
        for end in [from, to] {
            mesh.colored_vertex(end - sideways, Color32::TRANSPARENT);
            mesh.colored_vertex(end, colour);
            mesh.colored_vertex(end + sideways, Color32::TRANSPARENT);
        }
        mesh.indices.extend(TRIANGLES.map(|index| first + index));
        if segment.ends_in_hit {
            let colour = to_color(HIT_MARK).gamma_multiply(opacity);
            self.painter.circle_filled(to, 3.0, colour);
        }
    }
}
