//! The charts of weapons' figures against distance.

use enfilade::{Colour, Vec2, Vector};

use super::report::{METRICS, Metric, Report, Weapon};
use crate::picture::{Axis, Canvas, Chart, TEXT, TextStyle, regular_polygon};

// The layout, in pixels.
const WIDTH: f32 = 1130.0;
const MAX_HEIGHT: f32 = 16_000.0;
const FIRST_CHART: Vec2 = Vector([64.0, 82.0]);
const CHART_SIZE: Vec2 = Vector([300.0, 220.0]);
const CHART_SPACING: Vec2 = Vector([370.0, 305.0]);
const TEXT_LEFT: f32 = FIRST_CHART.0[0] - 8.0;
const LINE_WIDTH: f32 = 1.8;

const CHARTS_PER_ROW: usize = 3;
const TITLE: TextStyle = TextStyle::left(18.0, TEXT);
const LEGEND_TEXT: TextStyle = TextStyle::left(15.0, TEXT);
/// Values that differ by more than this factor go on a log axis.
const LOG_AXIS_RATIO: f32 = 30.0;

pub fn draw(file: &str, report: &Report) -> Canvas {
    let legend = lay_out_legend(&report.weapons);
    let height = legend.last().map_or(0.0, |entry| entry[1] + 26.0);
    let mut canvas = Canvas::new([WIDTH as u16, height.min(MAX_HEIGHT) as u16]);
    canvas.text(&report.title(file), Vector([TEXT_LEFT, 26.0]), TITLE);

    for (index, metric) in METRICS.iter().enumerate() {
        let right = CHART_SPACING[0] * (index % CHARTS_PER_ROW) as f32;
        let down = CHART_SPACING[1] * (index / CHARTS_PER_ROW) as f32;
        let top_left = FIRST_CHART + Vector([right, down]);
        draw_chart(&mut canvas, top_left, metric, &report.weapons);
    }
    for (series, (weapon, start)) in report.weapons.iter().zip(legend).enumerate() {
        let along = |pixels: f32| start + Vector::X * pixels;
        canvas.line(&[start, along(24.0)], LINE_WIDTH, series_colour(series));
        draw_series(&mut canvas, &[along(12.0)], series);
        canvas.text(&weapon.name, along(31.0), LEGEND_TEXT);
    }
    canvas
}

fn draw_chart(canvas: &mut Canvas, top_left: Vec2, metric: &Metric, weapons: &[Weapon]) {
    let rows = weapons.iter().flat_map(|weapon| &weapon.rows);
    let (nearest, furthest) = min_max(rows.clone().map(|row| row.distance));
    let (min, max) = min_max(rows.filter_map(metric.value).map(|value| value as f32));
    // A log axis has no 0.
    let y = if min > 0.0 && max > LOG_AXIS_RATIO * min {
        Axis::log(min / 1.3, max * 1.3)
    } else {
        Axis::linear(min.min(0.0), max.max(0.0) * 1.06)
    };
    let chart = Chart {
        top_left,
        size: CHART_SIZE,
        x: Axis::log(nearest / 1.15, furthest * 1.15),
        y,
    };
    chart.draw_axes(canvas, "distance", metric.heading);
    for (series, weapon) in weapons.iter().enumerate() {
        // The line breaks at a distance that has no value.
        let mut points = Vec::new();
        for row in &weapon.rows {
            if let Some(value) = (metric.value)(row) {
                points.push(chart.pixel(Vector([row.distance, value as f32])));
            } else {
                draw_series(canvas, &points, series);
                points.clear();
            }
        }
        draw_series(canvas, &points, series);
    }
}

fn min_max(values: impl Iterator<Item = f32>) -> (f32, f32) {
    let mut min = f32::INFINITY;
    let mut max = f32::NEG_INFINITY;
    for value in values {
        min = min.min(value);
        max = max.max(value);
    }
    (min, max)
}

/// Gives the start of each weapon's entry. The entries fill lines under the charts.
fn lay_out_legend(weapons: &[Weapon]) -> Vec<Vec2> {
    let mut starts = Vec::new();
    let mut x = TEXT_LEFT;
    let mut y = FIRST_CHART[1] + 2.0 * CHART_SPACING[1] - 16.0;
    for weapon in weapons {
        let width = LEGEND_TEXT.width_of(&weapon.name) + 55.0;
        if x + width > WIDTH && x > TEXT_LEFT {
            x = TEXT_LEFT;
            y += 24.0;
        }
        starts.push(Vector([x, y]));
        x += width;
    }
    starts
}

fn series_colour(series: usize) -> Colour {
    let colorous::Color { r, g, b } = colorous::TABLEAU10[series % colorous::TABLEAU10.len()];
    Colour([r, g, b, 255])
}

/// Colours repeat after ten series, and markers after three.
fn draw_series(canvas: &mut Canvas, points: &[Vec2], series: usize) {
    const MARKER_SIDES: [u8; 3] = [12, 3, 4];
    let colour = series_colour(series);
    let sides = MARKER_SIDES[series % MARKER_SIDES.len()];
    canvas.line(points, LINE_WIDTH, colour);
    for &point in points {
        let marker = regular_polygon(point, 3.0, sides, -90.0);
        canvas.line(&marker, LINE_WIDTH, colour);
    }
}
