//! The window's bottom panel: the buttons, the time slider and the plots.

use eframe::egui::{Button, Color32, DragValue, Sense, Slider, Ui, vec2};
use egui_plot::{Line, Plot, VLine};

use super::controls::{Controls, MAX_SPEED, MIN_SPEED};
use super::panels::{ACCENT, WARNING};
use super::timeline::TickStats;
use crate::view::MAX_SECONDS;

const MAX_PLOT_POINTS: usize = 400;
/// The room for what stands to the right of the time slider.
const CLOCK_WIDTH: f32 = 235.0;

/// Shows the buttons and sliders, and says whether the time slider is being held.
pub fn show_transport(ui: &mut Ui, controls: &mut Controls, tick_rate: f64) -> bool {
    let row = ui.horizontal(|ui| {
        show_buttons(ui, controls, tick_rate);

        ui.spacing_mut().slider_width = 80.0;
        let speed = Slider::new(&mut controls.speed, MIN_SPEED..=MAX_SPEED)
            .logarithmic(true)
            .suffix("×")
            .trailing_fill(false)
            .custom_formatter(|speed, _| format!("{speed:.2}"));
        ui.add(speed).on_hover_text("Speed");

        ui.spacing_mut().slider_width = ui.available_width() - CLOCK_WIDTH;
        let time = Slider::new(&mut controls.time, 0.0..=controls.length)
            .show_value(false)
            .smart_aim(false);
        let is_held = ui.add(time).is_pointer_button_down_on();

        let tick = controls.tick(tick_rate);
        ui.monospace(format!("tick {tick:<5} {:6.2} s of", controls.time));
        let length = DragValue::new(&mut controls.length)
            .range(1.0..=MAX_SECONDS)
            .max_decimals(0)
            .suffix(" s");
        ui.add(length);
        is_held
    });
    row.inner
}

fn show_buttons(ui: &mut Ui, controls: &mut Controls, tick_rate: f64) {
    let mut button = |label: &str, help: &str| {
        let button = Button::new(label).min_size(vec2(52.0, 22.0));
        ui.add(button).on_hover_text(help).clicked()
    };
    if button("Start", "To the start (Home)") {
        controls.time = 0.0;
    }
    if button("-1", "A tick back (,)") {
        controls.step(-1, tick_rate);
    }
    let label = if controls.is_playing { "Pause" } else { "Play" };
    if button(label, "Play or pause (space)") {
        controls.is_playing = !controls.is_playing;
    }
    if button("+1", "A tick on (.)") {
        controls.step(1, tick_rate);
    }
}

/// Plots the count of projectiles and the step time. The plots scrub too, and this says whether one
/// is being held.
pub fn show_plots(
    ui: &mut Ui,
    controls: &mut Controls,
    stats: &[TickStats],
    tick_rate: f64,
) -> bool {
    let tick = controls.tick(tick_rate) as usize;
    let now = stats.get(tick).copied().unwrap_or_default();
    let tick_count = (controls.length * tick_rate) as usize + 1;
    let stats = &stats[..tick_count.min(stats.len())];
    let ticks_per_point = tick_count.div_ceil(MAX_PLOT_POINTS);
    let counts = Series::new(stats, |tick| tick.projectiles, ticks_per_point, tick_rate);
    let times = Series::new(stats, |tick| tick.milliseconds, ticks_per_point, tick_rate);

    ui.columns_const(|[left, right]| {
        let title = format!("{} in flight, {} at the peak", now.projectiles, counts.peak);
        left.colored_label(ACCENT, title);
        let holds_left = counts.show(left, controls, ACCENT);

        let title = format!(
            "{:.3} ms a step, {:.3} at worst",
            now.milliseconds, times.peak
        );
        right.colored_label(WARNING, title);
        let holds_right = times.show(right, controls, WARNING);
        holds_left || holds_right
    })
}

struct Series {
    /// Each is a time in seconds and a value.
    points: Vec<[f64; 2]>,
    peak: f32,
}

impl Series {
    /// Each point has the peak of its ticks, so that no spike is lost.
    fn new(
        stats: &[TickStats],
        value: fn(&TickStats) -> f32,
        ticks_per_point: usize,
        tick_rate: f64,
    ) -> Self {
        let peak_of = |ticks: &[TickStats]| ticks.iter().map(value).fold(0.0, f32::max);
        let mut points = Vec::new();
        for (index, ticks) in stats.chunks(ticks_per_point).enumerate() {
            let time = (index * ticks_per_point) as f64 / tick_rate;
            points.push([time, peak_of(ticks).into()]);
        }
        Self {
            points,
            peak: peak_of(stats),
        }
    }

    /// Says whether the plot is being held.
    fn show(self, ui: &mut Ui, controls: &mut Controls, colour: Color32) -> bool {
        let top = f64::from(self.peak).max(1e-3) * 1.1;
        let line = Line::new("", self.points)
            .color(colour)
            .fill(0.0)
            .fill_alpha(0.15);
        let plot = Plot::new(colour)
            .height(64.0)
            .show_axes(false)
            .show_grid(false)
            .show_x(false)
            .show_y(false)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .sense(Sense::click_and_drag());
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds_x(0.0..=controls.length);
            plot.set_plot_bounds_y(0.0..=top);
            plot.line(line);
            plot.vline(VLine::new("", controls.time).color(Color32::WHITE));
        });
        let Some(pointer) = shown.response.interact_pointer_pos() else {
            return false;
        };
        let time = shown.transform.value_from_position(pointer).x;
        controls.time = time.clamp(0.0, controls.length);
        true
    }
}
