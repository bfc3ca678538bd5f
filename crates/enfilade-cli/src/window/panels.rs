//! The window's style, its side panel and its error box.

use eframe::egui::{
    self, Align2, Button, Color32, Context, Frame, Label, RichText, ScrollArea, Slider,
    SliderClamping, Ui, Visuals, vec2,
};
use enfilade::Settings;

use super::controls::{Controls, OverlayToggles};
use super::moves::BodyMoves;

pub const ACCENT: Color32 = Color32::from_rgb(110, 190, 255);
pub const WARNING: Color32 = Color32::from_rgb(255, 200, 100);
pub const SIDE_WIDTH: f32 = 330.0;
const ERROR: Color32 = Color32::from_rgb(255, 96, 96);

pub fn set_style(context: &Context) {
    let mut visuals = Visuals::dark();
    visuals.panel_fill = Color32::from_rgb(21, 23, 36);
    visuals.extreme_bg_color = Color32::from_rgb(14, 15, 27);
    visuals.selection.bg_fill = Color32::from_rgb(48, 104, 170);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = Color32::from_rgb(214, 219, 234);
    widgets.noninteractive.bg_stroke.color = Color32::from_rgb(42, 46, 68);
    widgets.inactive.fg_stroke.color = Color32::from_rgb(222, 226, 240);
    widgets.inactive.bg_fill = Color32::from_rgb(44, 49, 74);
    widgets.inactive.weak_bg_fill = widgets.inactive.bg_fill;
    widgets.hovered.bg_fill = Color32::from_rgb(60, 67, 100);
    widgets.hovered.weak_bg_fill = widgets.hovered.bg_fill;
    context.set_theme(egui::Theme::Dark);
    context.set_visuals(visuals);
    context.global_style_mut(|style| style.spacing.item_spacing = vec2(8.0, 6.0));
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text.to_uppercase()).size(11.0).color(ACCENT));
}

/// Shows a file's errors in a box over the scene.
pub fn show_errors(context: &Context, errors: &str, has_scene: bool) {
    let headline = if has_scene {
        "The file has errors. This is the last good scene."
    } else {
        "The file has errors."
    };
    let max_size = context.content_rect().size() * vec2(1.0, 0.5) - vec2(SIDE_WIDTH + 60.0, 0.0);
    let frame = Frame::new()
        .fill(Color32::from_rgb(48, 14, 22))
        .stroke((2.0, ERROR))
        .corner_radius(6)
        .inner_margin(12);
    let area = egui::Area::new(egui::Id::unique("errors"))
        .fade_in(false)
        .anchor(Align2::LEFT_TOP, [12.0, 12.0]);
    area.show(context, |ui| {
        ui.set_max_size(max_size);
        frame.show(ui, |ui| {
            ui.label(RichText::new(headline).size(15.0).color(ERROR));
            let list = Label::new(RichText::new(errors).monospace()).extend();
            ScrollArea::both().show(ui, |ui| ui.add(list));
        });
    });
}

/// Shows what changes the run, and what is drawn over it.
pub fn show_settings<const N: usize>(ui: &mut Ui, controls: &mut Controls, settings: &Settings<N>) {
    let title = RichText::new(&controls.file_name).size(18.0).strong();
    ui.add(Label::new(title).truncate());
    ui.weak(format!("{N}D, {} ticks a second", settings.tick_rate));
    heading(ui, "Run");
    show_overrides(ui, controls, settings);
    heading(ui, "Overlays");
    show_overlay_toggles(ui, &mut controls.overlays);
}

fn show_overrides<const N: usize>(ui: &mut Ui, controls: &mut Controls, settings: &Settings<N>) {
    let has_overrides =
        controls.rank.is_some() || controls.seed.is_some() || !controls.moves.is_empty();
    ui.spacing_mut().slider_width = 200.0;

    let mut rank = controls.rank.unwrap_or(settings.rank);
    let slider = Slider::new(&mut rank, 0.0..=1.0).text("rank");
    if ui.add(slider).changed() && controls.rank != Some(rank) {
        controls.rank = Some(rank);
        controls.needs_restart = true;
    }

    let mut seed = controls.seed.unwrap_or(settings.seed);
    let slider = Slider::new(&mut seed, 0..=99)
        .clamping(SliderClamping::Never)
        .text("seed");
    if ui.add(slider).changed() && controls.seed != Some(seed) {
        controls.seed = Some(seed);
        controls.needs_restart = true;
    }

    let reset = ui
        .add_enabled(has_overrides, Button::new("Back to the file's"))
        .on_hover_text("Its rank, its seed, and where it puts its bodies");
    if reset.clicked() {
        controls.rank = None;
        controls.seed = None;
        controls.moves = BodyMoves::default();
        controls.needs_restart = true;
    }
}

fn show_overlay_toggles(ui: &mut Ui, overlays: &mut OverlayToggles) {
    ui.horizontal(|ui| {
        let mut toggle = |flag: &mut bool, label: &str, key: &str| {
            ui.checkbox(flag, label).on_hover_text(key);
        };
        toggle(&mut overlays.hitboxes, "Hitboxes", "H");
        toggle(&mut overlays.trails, "Paths", "P");
        toggle(&mut overlays.ranges, "Ranges", "R");
        toggle(&mut overlays.cones, "Cones", "C");
    });
}

pub fn show_help(ui: &mut Ui, dimensions: usize) {
    let by_dimensions = |in_2d, in_3d| if dimensions == 2 { in_2d } else { in_3d };
    let steer = by_dimensions("steer the target", "steer the target; Q and E climb");
    let rows = [
        ("click a bullet", "its state, and what fired it"),
        ("drag a body", "move it"),
        ("arrows, WASD", steer),
        ("drag", by_dimensions("pan", "orbit; with shift, pan")),
        ("wheel, F", "zoom, frame the action"),
        ("space", "play, pause"),
        (", and .", "step back, step on"),
        ("- and +", "slower, faster"),
    ];
    heading(ui, "Mouse and keys");
    let grid = egui::Grid::new("help")
        .spacing([16.0, 4.0])
        .min_row_height(0.0);
    grid.show(ui, |ui| {
        for (action, effect) in rows {
            ui.label(action);
            ui.weak(effect);
            ui.end_row();
        }
    });
}
