//! A clicked projectile: its state, and the chain of what fired it.

use std::io::{Write, stdout};

use eframe::egui::{Grid, Label, RichText, Ui};
use enfilade::{
    BodyHandle, DrawData, Instance, Location, ProjectileHandle, ProjectileInfo, ProjectileRef,
    Scene, Target, Vec2, Vector,
};

use super::panels::{ACCENT, heading};
use super::timeline::Ancestor;
use crate::picture::Camera;
use crate::terminal::escape_controls;

/// How far outside a sprite a click still selects it.
const CLICK_PIXELS: f32 = 10.0;

/// One link of the chain.
pub struct Cause {
    description: String,
    location: Option<Location>,
}

impl Cause {
    /// `path` is the dotted path of a key in the scene's files.
    fn at<const N: usize>(scene: &Scene<N>, path: &str, description: String) -> Self {
        Self {
            description,
            location: scene.locate(path),
        }
    }
}

/// The projectile whose sprite is under a pixel, or near it.
pub fn projectile_at<const N: usize>(
    data: &DrawData<N>,
    camera: &Camera,
    pixel: Vec2,
) -> Option<ProjectileHandle> {
    let mut nearest = None;
    let mut nearest_distance = CLICK_PIXELS;
    for (instance, detail) in data.instances.iter().zip(&data.details) {
        let distance = pixels_outside(instance, camera, pixel);
        if distance < nearest_distance && camera.sees(instance.position()) {
            nearest = Some(detail.handle);
            nearest_distance = distance;
        }
    }
    nearest
}

/// How far a pixel is from a sprite, which is taken to be a capsule.
fn pixels_outside<const N: usize>(instance: &Instance<N>, camera: &Camera, pixel: Vec2) -> f32 {
    let quad = camera.billboard(instance);
    let Vector([length, width]) = quad.size;
    let half_axis = (length - width).max(0.0) / 2.0;
    let offset = pixel - quad.centre.pixel;
    let nearest_on_axis = quad.along * offset.dot(quad.along).min(half_axis).max(-half_axis);
    (offset - nearest_on_axis).length() - width / 2.0
}

/// A projectile's definition and serial number, as in `ball #2`.
fn projectile_name<const N: usize>(scene: &Scene<N>, projectile: ProjectileRef) -> String {
    let definition = scene.text_of(projectile.definition.0).unwrap_or_default();
    format!("{definition} #{}", projectile.serial)
}

/// Describes what fired each ancestor, and then the gun, emitter or shot at the root.
pub fn causes<const N: usize>(scene: &Scene<N>, ancestry: &[Ancestor]) -> Vec<Cause> {
    let mut causes = Vec::new();
    for ancestor in ancestry {
        let Some(origin) = &ancestor.origin else {
            continue;
        };
        let name = projectile_name(scene, ancestor.projectile);
        let by_parent = match origin.parent {
            Some(parent) => format!(" by {}", projectile_name(scene, parent)),
            None => String::new(),
        };
        let description = format!("{name}, fired{by_parent} at {:.2} s", origin.time);
        causes.push(Cause::at(scene, &origin.path, description));
    }
    let Some(root) = ancestry.last() else {
        return causes;
    };
    if let Some(origin) = &root.origin
        && origin.parent.is_some()
    {
        causes.push(Cause {
            description: "and more parents before these".into(),
            location: None,
        });
    }
    causes.extend(root_causes(scene, root));
    causes
}

fn root_causes<const N: usize>(scene: &Scene<N>, root: &Ancestor) -> Vec<Cause> {
    let cause = |path: String, description: String| Cause::at(scene, &path, description);
    for (index, (handle, gun)) in scene.guns().enumerate() {
        if root.projectile.gun == Some(handle) {
            let weapon = scene.text_of(gun.weapon.0).unwrap_or_default();
            let name = scene.name_of_gun(handle).unwrap_or_default();
            return vec![
                cause(
                    format!("weapon.{weapon}"),
                    format!("from the weapon {weapon}"),
                ),
                cause(format!("gun.{index}"), format!("of {name}")),
            ];
        }
    }
    for (index, (handle, _)) in scene.emitters().enumerate() {
        if root.projectile.emitter == Some(handle) {
            let name = scene.name_of_emitter(handle).unwrap_or_default();
            return vec![cause(format!("emitter.{index}"), format!("from {name}"))];
        }
    }
    if root.origin.is_some() {
        return Vec::new();
    }
    // A scene's own shots are launched first, so their serial numbers follow the file.
    let index = root.projectile.serial - 1;
    let name = projectile_name(scene, root.projectile);
    vec![cause(format!("shot.{index}"), format!("{name}, placed"))]
}

/// Prints each cause in the form that an editor's terminal turns into a link.
pub fn print_causes(causes: &[Cause]) {
    for cause in causes {
        let prefix = match &cause.location {
            Some(at) => format!("{}:{}:{}: ", at.file.display(), at.line, at.column),
            None => String::new(),
        };
        // The window goes on even if nothing reads its output.
        writeln!(stdout(), "{prefix}{}", escape_controls(&cause.description)).ok();
    }
}

pub fn show_state<const N: usize>(ui: &mut Ui, scene: &Scene<N>, projectile: &ProjectileInfo<N>) {
    let vector = |vector: Vector<N>| vector.0.map(|number| format!("{number:.2}")).join(", ");
    let body_name = |body: Option<BodyHandle>| scene.name_of(Target::Body(body?));
    let name = projectile_name(scene, projectile.identity);
    ui.label(RichText::new(name).size(16.0).strong());

    let grid = Grid::new("state").spacing([16.0, 2.0]).min_row_height(0.0);
    grid.show(ui, |ui| {
        let mut row = |label: &str, value: &str| {
            ui.weak(label);
            ui.monospace(value);
            ui.end_row();
        };
        row("position", &vector(projectile.position));
        row("velocity", &vector(projectile.velocity));
        let at_rest = if projectile.at_rest { ", at rest" } else { "" };
        row("speed", &format!("{:.2}{at_rest}", projectile.speed));
        if projectile.acceleration != 0.0 {
            row("acceleration", &format!("{:.2}", projectile.acceleration));
        }
        if projectile.turn_rate != 0.0 {
            row("turn rate", &format!("{:.2}°/s", projectile.turn_rate));
        }
        row("age", &format!("{:.3} s", projectile.age));
        if let Some(owner) = body_name(projectile.identity.owner) {
            row("owner", owner);
        }
        if let Some(target) = body_name(projectile.target) {
            row("target", target);
        }
        if let Some(team) = projectile.team.and_then(|team| scene.text_of(team)) {
            row("team", team);
        }
    });
}

pub fn show_causes(ui: &mut Ui, causes: &[Cause]) {
    heading(ui, "What fired it");
    ui.spacing_mut().item_spacing.y = 2.0;
    for cause in causes {
        ui.label(&cause.description);
        if let Some(location) = &cause.location {
            ui.horizontal(|ui| show_location(ui, location));
        }
        ui.add_space(5.0);
    }
}

fn show_location(ui: &mut Ui, location: &Location) {
    let file_name = location.file.file_name().unwrap_or_default();
    let file_and_line = format!("{}:{}", file_name.display(), location.line);
    ui.label(RichText::new(file_and_line).color(ACCENT))
        .on_hover_text(location.file.to_string_lossy());
    let source_line = RichText::new(&location.text).monospace().weak();
    ui.add(Label::new(source_line).truncate());
}
