//! A clicked projectile: its state, and the chain of what fired it.

use std::io::Write;

use eframe::egui::{Grid, Label, RichText, Ui};
use enfilade::{
    DrawData, Location, Origin, ProjectileHandle, ProjectileInfo, ProjectileRef, Scene, Target,
    Vec2, Vector,
};

use super::panels::{ACCENT, heading};
use crate::picture::Camera;
use crate::words::plain;

/// One link of the chain.
pub struct Cause {
    what: String,
    location: Option<Location>,
}

/// The projectile whose sprite is under a pixel, or near it.
pub fn projectile_at<const N: usize>(
    data: &DrawData<N>,
    camera: &Camera,
    pixel: Vec2,
) -> Option<ProjectileHandle> {
    const GRAB_PIXELS: f32 = 10.0;
    let seen = data
        .instances
        .iter()
        .zip(&data.details)
        .filter(|(instance, _)| camera.sees(instance.position()));
    let gaps = seen.map(|(instance, detail)| {
        let quad = camera.place(instance);
        let (offset, half) = (
            pixel - quad.centre.pixel,
            (quad.size[0] - quad.size[1]).max(0.0) / 2.0,
        );
        let along = quad.along * offset.dot(quad.along).min(half).max(-half);
        (
            (offset - along).length() - quad.size[1] / 2.0,
            detail.handle,
        )
    });
    gaps.filter(|(gap, _)| *gap < GRAB_PIXELS)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, handle)| handle)
}

/// Words an ancestry, and adds the gun, emitter or shot at its root.
pub fn causes<const N: usize>(
    scene: &Scene<N>,
    ancestry: &[(ProjectileRef, Option<Origin>)],
) -> Vec<Cause> {
    let name =
        |projectile: &ProjectileRef| scene.text_of(projectile.definition.0).unwrap_or_default();
    let cause = |what: String, path: &str| Cause {
        what,
        location: scene.locate(path),
    };
    let steps = ancestry.iter().filter_map(|(projectile, origin)| {
        let Origin {
            path, parent, time, ..
        } = origin.as_ref()?;
        let by = parent.map_or(String::new(), |parent| {
            format!(" by {} #{}", name(&parent), parent.serial)
        });
        Some(cause(
            format!(
                "{} #{}, fired{by} at {time:.2} s",
                name(projectile),
                projectile.serial
            ),
            path,
        ))
    });
    let mut causes: Vec<Cause> = steps.collect();
    let Some((root, origin)) = ancestry.last() else {
        return causes;
    };
    if origin
        .as_ref()
        .is_some_and(|origin| origin.parent.is_some())
    {
        causes.push(Cause {
            what: "and more parents before these".into(),
            location: None,
        });
    }
    let gun = scene
        .guns()
        .enumerate()
        .find(|(_, (gun, _))| Some(*gun) == root.gun);
    let emitter = scene
        .emitters()
        .enumerate()
        .find(|(_, (emitter, _))| Some(*emitter) == root.emitter);
    if let Some((index, (handle, gun))) = gun {
        let weapon = scene.text_of(gun.weapon.0).unwrap_or_default();
        causes.push(cause(
            format!("from the weapon {weapon}"),
            &format!("weapon.{weapon}"),
        ));
        causes.push(cause(
            format!("of {}", scene.name_of_gun(handle).unwrap_or_default()),
            &format!("gun.{index}"),
        ));
    } else if let Some((index, (handle, _))) = emitter {
        let name = scene.name_of_emitter(handle).unwrap_or_default();
        causes.push(cause(format!("from {name}"), &format!("emitter.{index}")));
    } else if origin.is_none() {
        causes.push(cause(
            format!("{} #{}, placed", name(root), root.serial),
            &format!("shot.{}", root.serial - 1),
        ));
    }
    causes
}

/// In the form that an editor's terminal makes a link of.
pub fn print(causes: &[Cause]) {
    for Cause { what, location } in causes {
        let place = location
            .as_ref()
            .map(|at| format!("{}:{}:{}: ", at.file.display(), at.line, at.column));
        writeln!(
            std::io::stdout(),
            "{}{}",
            place.unwrap_or_default(),
            plain(what)
        )
        .ok();
    }
}

pub fn show_state<const N: usize>(ui: &mut Ui, scene: &Scene<N>, it: &ProjectileInfo<N>) {
    let vector = |vector: Vector<N>| vector.0.map(|number| format!("{number:.2}")).join(", ");
    let body = |body: Option<_>| scene.name_of(Target::Body(body?)).map(str::to_owned);
    let rate = |value: f32, unit: &str| (value != 0.0).then(|| format!("{value:.2}{unit}"));
    let rows = [
        ("position", Some(vector(it.position))),
        ("velocity", Some(vector(it.velocity))),
        (
            "speed",
            Some(format!(
                "{:.2}{}",
                it.speed,
                if it.at_rest { ", at rest" } else { "" }
            )),
        ),
        ("acceleration", rate(it.acceleration, "")),
        ("turn rate", rate(it.turn_rate, "°/s")),
        ("age", Some(format!("{:.3} s", it.age))),
        ("owner", body(it.identity.owner)),
        ("target", body(it.target)),
        (
            "team",
            it.team
                .and_then(|team| scene.text_of(team))
                .map(str::to_owned),
        ),
    ];
    let name = scene.text_of(it.identity.definition.0).unwrap_or_default();
    ui.label(
        RichText::new(format!("{name} #{}", it.identity.serial))
            .size(16.0)
            .strong(),
    );
    Grid::new("state")
        .spacing([16.0, 2.0])
        .min_row_height(0.0)
        .show(ui, |ui| {
            for (name, value) in rows
                .into_iter()
                .filter_map(|(name, value)| Some((name, value?)))
            {
                ui.weak(name);
                ui.monospace(value);
                ui.end_row();
            }
        });
}

pub fn show_causes(ui: &mut Ui, causes: &[Cause]) {
    heading(ui, "What fired it");
    ui.spacing_mut().item_spacing.y = 2.0;
    for Cause { what, location } in causes {
        ui.label(what);
        if let Some(Location {
            file, line, text, ..
        }) = location
        {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            ui.horizontal(|ui| {
                ui.label(RichText::new(format!("{name}:{line}")).color(ACCENT))
                    .on_hover_text(file.to_string_lossy());
                ui.add(Label::new(RichText::new(text).monospace().weak()).truncate());
            });
        }
        ui.add_space(5.0);
    }
}
