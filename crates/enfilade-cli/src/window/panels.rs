//! The window's controls, plots and messages.

use eframe::egui::{
    self, Align2, Button, Color32, Context, DragValue, Frame, Label, RichText, ScrollArea, Sense,
    Slider, SliderClamping, Ui, Visuals, vec2,
};
use egui_plot::{Line, Plot, VLine};
use enfilade::Settings;

use super::controls::{Controls, SPEEDS};
use super::steering::Routes;
use super::timeline::Sample;

pub const ACCENT: Color32 = Color32::from_rgb(110, 190, 255);
pub const WARNING: Color32 = Color32::from_rgb(255, 200, 100);
pub const SIDE_WIDTH: f32 = 330.0;
const ERROR: Color32 = Color32::from_rgb(255, 96, 96);

pub fn set_style(context: &Context) {
    let mut visuals = Visuals::dark();
    (visuals.panel_fill, visuals.extreme_bg_color) =
        (Color32::from_rgb(21, 23, 36), Color32::from_rgb(14, 15, 27));
    (visuals.selection.bg_fill, visuals.slider_trailing_fill) =
        (Color32::from_rgb(48, 104, 170), true);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = Color32::from_rgb(214, 219, 234);
    widgets.noninteractive.bg_stroke.color = Color32::from_rgb(42, 46, 68);
    widgets.inactive.fg_stroke.color = Color32::from_rgb(222, 226, 240);
    for (state, fill) in [
        (&mut widgets.inactive, [44, 49, 74]),
        (&mut widgets.hovered, [60, 67, 100]),
    ] {
        state.bg_fill = Color32::from_rgb(fill[0], fill[1], fill[2]);
        state.weak_bg_fill = state.bg_fill;
    }
    context.set_theme(egui::Theme::Dark);
    context.set_visuals(visuals);
    context.global_style_mut(|style| style.spacing.item_spacing = vec2(8.0, 6.0));
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text.to_uppercase()).size(11.0).color(ACCENT));
}

pub fn errors(context: &Context, text: &str, has_scene: bool) {
    let room = context.content_rect().size() * vec2(1.0, 0.5) - vec2(SIDE_WIDTH + 60.0, 0.0);
    let frame = Frame::new()
        .fill(Color32::from_rgb(48, 14, 22))
        .stroke((2.0, ERROR))
        .corner_radius(6)
        .inner_margin(12);
    egui::Area::new(egui::Id::unique("errors"))
        .fade_in(false)
        .anchor(Align2::LEFT_TOP, [12.0, 12.0])
        .show(context, |ui| {
            ui.set_max_size(room);
            frame.show(ui, |ui| {
                let kept = if has_scene {
                    " This is the last good scene."
                } else {
                    ""
                };
                ui.label(
                    RichText::new(format!("The file has errors.{kept}"))
                        .size(15.0)
                        .color(ERROR),
                );
                ScrollArea::both().show(ui, |ui| {
                    ui.add(Label::new(RichText::new(text).monospace()).extend())
                });
            });
        });
}

/// What changes the run, and what is drawn over it.
pub fn choices<const N: usize>(ui: &mut Ui, controls: &mut Controls, settings: &Settings<N>) {
    ui.add(Label::new(RichText::new(&controls.name).size(18.0).strong()).truncate());
    ui.weak(format!("{N}D, {} ticks a second", settings.tick_rate));
    heading(ui, "Run");
    ui.spacing_mut().slider_width = 200.0;
    let before = (controls.rank, controls.seed);
    let (mut rank, mut seed) = (
        before.0.unwrap_or(settings.rank),
        before.1.unwrap_or(settings.seed),
    );
    if ui
        .add(Slider::new(&mut rank, 0.0..=1.0).text("rank"))
        .changed()
    {
        controls.rank = Some(rank);
    }
    if ui
        .add(
            Slider::new(&mut seed, 0..=99)
                .clamping(SliderClamping::Never)
                .text("seed"),
        )
        .changed()
    {
        controls.seed = Some(seed);
    }
    let is_changed = before != (None, None) || !controls.routes.is_empty();
    let reset = ui.add_enabled(is_changed, Button::new("Back to the file's"));
    if reset
        .on_hover_text("Its rank, its seed, and where it puts its bodies")
        .clicked()
    {
        (
            controls.rank,
            controls.seed,
            controls.routes,
            controls.is_stale,
        ) = (None, None, Routes::default(), true);
    }
    controls.is_stale |= before != (controls.rank, controls.seed);

    heading(ui, "Overlays");
    ui.horizontal(|ui| {
        ui.checkbox(&mut controls.overlays.hitboxes, "Hitboxes")
            .on_hover_text("H");
        ui.checkbox(&mut controls.overlays.paths, "Paths")
            .on_hover_text("P");
        ui.checkbox(&mut controls.overlays.ranges, "Ranges")
            .on_hover_text("R");
        ui.checkbox(&mut controls.overlays.cones, "Cones")
            .on_hover_text("C");
    });
}

pub fn help(ui: &mut Ui, dimensions: usize) {
    let look = if dimensions == 2 {
        "pan"
    } else {
        "orbit; with shift, pan"
    };
    let rows = [
        ("click a bullet", "its state, and what fired it"),
        ("drag a body", "move it"),
        (
            "arrows, WASD",
            if dimensions == 2 {
                "steer the target"
            } else {
                "steer the target; Q and E climb"
            },
        ),
        ("drag", look),
        ("wheel, F", "zoom, frame the action"),
        ("space", "play, pause"),
        (", and .", "step back, step on"),
        ("- and +", "slower, faster"),
    ];
    egui::Grid::new("help")
        .spacing([16.0, 4.0])
        .min_row_height(0.0)
        .show(ui, |ui| {
            for (action, effect) in rows {
                ui.label(action);
                ui.weak(effect);
                ui.end_row();
            }
        });
}

/// The buttons and the scrubber. Gives whether that is being held.
pub fn transport(ui: &mut Ui, controls: &mut Controls, tick_rate: f64) -> bool {
    let button = |ui: &mut Ui, text: &str, help: &str| {
        ui.add(Button::new(text).min_size(vec2(52.0, 22.0)))
            .on_hover_text(help)
            .clicked()
    };
    let row = ui.horizontal(|ui| {
        if button(ui, "Start", "To the start (Home)") {
            controls.time = 0.0;
        }
        if button(ui, "-1", "A tick back (,)") {
            controls.step(-1, tick_rate);
        }
        controls.is_playing ^= button(
            ui,
            if controls.is_playing { "Pause" } else { "Play" },
            "Play or pause (space)",
        );
        if button(ui, "+1", "A tick on (.)") {
            controls.step(1, tick_rate);
        }
        ui.spacing_mut().slider_width = 80.0;
        let speed = Slider::new(&mut controls.speed, SPEEDS[0]..=SPEEDS[1])
            .logarithmic(true)
            .suffix("×");
        ui.add(
            speed
                .trailing_fill(false)
                .custom_formatter(|speed, _| format!("{speed:.2}")),
        )
        .on_hover_text("Speed");
        ui.spacing_mut().slider_width = ui.available_width() - 235.0;
        let scrubber = ui.add(
            Slider::new(&mut controls.time, 0.0..=controls.length)
                .show_value(false)
                .smart_aim(false),
        );
        ui.monospace(format!(
            "tick {:<5} {:6.2} s of",
            controls.tick(tick_rate),
            controls.time
        ));
        ui.add(
            DragValue::new(&mut controls.length)
                .range(1.0..=crate::view::MAX_SECONDS)
                .max_decimals(0)
                .suffix(" s"),
        );
        scrubber.is_pointer_button_down_on()
    });
    row.inner
}

/// Live projectiles and step time along the timeline. They scrub too, and give whether they are being held.
pub fn plots(ui: &mut Ui, controls: &mut Controls, samples: &[Sample], tick_rate: f64) -> bool {
    const POINTS: usize = 400;
    let now = samples
        .get(controls.tick(tick_rate) as usize)
        .copied()
        .unwrap_or_default();
    let ticks = (controls.length * tick_rate) as usize + 1;
    let (samples, each) = (&samples[..ticks.min(samples.len())], ticks.div_ceil(POINTS));
    let mut plot = |ui: &mut Ui, title: String, colour: Color32, value: fn(&Sample) -> f32| {
        // The peak of each stretch, so that no spike is lost.
        let peaks = samples
            .chunks(each)
            .map(|chunk| chunk.iter().map(value).fold(0.0, f32::max));
        let points: Vec<_> = (0..)
            .step_by(each)
            .zip(peaks)
            .map(|(tick, peak)| [f64::from(tick) / tick_rate, peak.into()])
            .collect();
        let top = points.iter().map(|point| point[1]).fold(1e-3, f64::max);
        ui.colored_label(colour, title);
        let plot = Plot::new(colour)
            .height(64.0)
            .show_axes(false)
            .show_grid(false)
            .show_x(false)
            .show_y(false);
        let plot = plot
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false);
        let shown = plot.sense(Sense::click_and_drag()).show(ui, |plot| {
            plot.set_plot_bounds_x(0.0..=controls.length);
            plot.set_plot_bounds_y(0.0..=top * 1.1);
            plot.line(
                Line::new("", points)
                    .color(colour)
                    .fill(0.0)
                    .fill_alpha(0.15),
            );
            plot.vline(VLine::new("", controls.time).color(Color32::WHITE));
        });
        let pointer = shown
            .response
            .interact_pointer_pos()
            .map(|at| shown.transform.value_from_position(at).x);
        controls.time = pointer.map_or(controls.time, |time| time.clamp(0.0, controls.length));
        pointer.is_some()
    };
    let peak = |value: fn(&Sample) -> f32| samples.iter().map(value).fold(0.0, f32::max);
    let live = format!(
        "{} in flight, {} at the peak",
        now.projectiles,
        peak(|it| it.projectiles)
    );
    let time = format!(
        "{:.3} ms a step, {:.3} at worst",
        now.milliseconds,
        peak(|it| it.milliseconds)
    );
    ui.columns_const(|[left, right]| {
        plot(left, live, ACCENT, |it| it.projectiles)
            | plot(right, time, WARNING, |it| it.milliseconds)
    })
}
