//! The picture of a pattern's danger.

use enfilade::{Colour, Vec2, Vector};
use enfilade_kits::dodge::{Danger, Route};

use super::Report;
use crate::picture::{
    Axis, Canvas, Chart, DIM_TEXT, TEXT, TextStyle, format_number, regular_polygon,
};

// The layout, in pixels.
const MAP_LONGER_SIDE: f32 = 720.0;
const MAP_TOP_LEFT: Vec2 = Vector([64.0, 92.0]);
const BOTTOM_MARGIN: f32 = 52.0;
const MIN_WIDTH: f32 = 760.0;
const LEGEND_SIZE: Vec2 = Vector([200.0, 440.0]);
const COLOUR_BAR_HEIGHT: u8 = 220;

const TITLE: TextStyle = TextStyle::left(18.0, TEXT);
const SUBTITLE: TextStyle = TextStyle::left(14.0, DIM_TEXT);
const LEGEND_TEXT: TextStyle = TextStyle::left(14.0, TEXT);
const LEGEND_VALUE: TextStyle = TextStyle::left(13.0, DIM_TEXT);

const NEVER_HIT: Colour = Colour([12, 62, 58, 255]);
const ROUTE: Colour = Colour([120, 230, 255, 255]);
const SAFE: Colour = Colour([110, 255, 150, 255]);
const SHADOW: Colour = Colour([0, 0, 0, 200]);

/// An entry of the legend.
struct Symbol {
    label: &'static str,
    /// Draws the symbol, centred on a pixel.
    draw: fn(&mut Canvas, Vec2),
}

/// The colour at a fraction of the scale. It grows lighter all the way.
fn heat_colour(fraction: f32) -> Colour {
    let colorous::Color { r, g, b } =
        colorous::INFERNO.eval_continuous(f64::from(0.1 + 0.9 * fraction));
    Colour([r, g, b, 255])
}

/// The scale leaves out the extremes, such as an emitter's own cell, which would wash out the rest.
fn heat_scale(cell_seconds: &[f32]) -> Axis {
    let mut sorted = cell_seconds.to_vec();
    sorted.retain(|&seconds| seconds > 0.0);
    sorted.sort_by(f32::total_cmp);
    let percentile = |percent: usize| {
        let index = sorted.len() * percent / 100;
        sorted.get(index).copied().unwrap_or(1.0)
    };
    let max = percentile(99);
    Axis::log(percentile(3).min(max / 5.0), max)
}

/// `path` has the player's position at the start, and after each tick of the route.
pub fn draw(file: &str, report: &Report, danger: &Danger, route: &Route, path: &[Vec2]) -> Canvas {
    let [columns, rows] = danger.size;
    let cell_side = (MAP_LONGER_SIDE / columns.max(rows) as f32).round();
    let chart = Chart {
        top_left: MAP_TOP_LEFT,
        size: Vector([columns as f32, rows as f32]) * cell_side,
        x: Axis::linear(danger.region.min[0], danger.region.max[0]),
        y: Axis::linear(danger.region.min[1], danger.region.max[1]),
    };
    let width = (MAP_TOP_LEFT[0] + chart.size[0] + LEGEND_SIZE[0]).max(MIN_WIDTH);
    let height = MAP_TOP_LEFT[1] + chart.size[1].max(LEGEND_SIZE[1]) + BOTTOM_MARGIN;
    let mut canvas = Canvas::new([width as u16, height as u16]);

    let scale = heat_scale(&danger.seconds);
    draw_cells(&mut canvas, danger, cell_side, scale);
    chart.draw_axes(&mut canvas, "x", "y");
    draw_titles(&mut canvas, file, report);
    let pixels: Vec<Vec2> = path.iter().map(|&point| chart.pixel(point)).collect();
    draw_outlined(&mut canvas, &pixels, ROUTE);

    let mut legend = vec![never_hit_symbol(danger), route_symbol(route)];
    legend.extend(draw_markers(&mut canvas, &chart, danger, route, path));
    let legend_top_left = MAP_TOP_LEFT + Vector([chart.size[0] + 28.0, 0.0]);
    draw_legend(&mut canvas, legend_top_left, scale, &legend);
    canvas
}

fn draw_cells(canvas: &mut Canvas, danger: &Danger, cell_side: f32, scale: Axis) {
    let [columns, rows] = danger.size;
    for (index, &seconds) in danger.seconds.iter().enumerate() {
        // The map's rows go up, and the picture's go down.
        let cell = Vector([
            (index % columns) as f32,
            (rows - 1 - index / columns) as f32,
        ]);
        let colour = if seconds > 0.0 {
            heat_colour(scale.fraction(seconds).min(1.0))
        } else {
            NEVER_HIT
        };
        let top_left = MAP_TOP_LEFT + cell * cell_side;
        canvas.rectangle(top_left, Vector([cell_side; 2]), colour);
    }
}

fn draw_titles(canvas: &mut Canvas, file: &str, report: &Report) {
    let left = MAP_TOP_LEFT[0] - 8.0;
    let seconds = format_number(report.seconds);
    let title = format!("{file}: {seconds} s at rank {}", report.rank);
    canvas.text(&title, Vector([left, 24.0]), TITLE);
    let subtitle = format!("Route: {}", report.verdict());
    canvas.text(&subtitle, Vector([left, 48.0]), SUBTITLE);
}

/// Marks the points of interest, and returns the symbols that it used.
fn draw_markers(
    canvas: &mut Canvas,
    chart: &Chart,
    danger: &Danger,
    route: &Route,
    path: &[Vec2],
) -> Vec<Symbol> {
    let mut used = Vec::new();
    let mut mark = |label, draw: fn(&mut Canvas, Vec2), points: &[Vec2]| {
        for &point in points {
            draw(canvas, chart.pixel(point));
        }
        if !points.is_empty() {
            used.push(Symbol { label, draw });
        }
    };
    let safe_spots: Vec<Vec2> = danger.safe_spots.iter().map(|spot| spot.position).collect();
    mark("safe spot", draw_diamond, &safe_spots);
    mark("start", draw_dot, &path[..1]);
    if route.hurt.is_some() {
        mark("hit", draw_cross, &path[path.len() - 1..]);
    } else if let Some(pass) = route.narrowest {
        mark("narrowest pass", draw_ring, &[pass.position]);
    }
    used
}

fn never_hit_symbol(danger: &Danger) -> Symbol {
    let label = if danger.reacts {
        "not hit, on this route"
    } else {
        "never hit"
    };
    Symbol {
        label,
        draw: |canvas, at| canvas.rectangle(at - Vector([9.0; 2]), Vector([18.0; 2]), NEVER_HIT),
    }
}

fn route_symbol(route: &Route) -> Symbol {
    let label = if route.hurt.is_none() {
        "route"
    } else {
        "best attempt"
    };
    Symbol {
        label,
        draw: |canvas, at| {
            let half = Vector::X * 9.0;
            draw_outlined(canvas, &[at - half, at + half], ROUTE);
        },
    }
}

fn draw_legend(canvas: &mut Canvas, top_left: Vec2, scale: Axis, symbols: &[Symbol]) {
    let at = |x: f32, y: f32| top_left + Vector([x, y]);
    canvas.text("Seconds in which a", at(0.0, 8.0), LEGEND_TEXT);
    canvas.text("player there is hit", at(0.0, 26.0), LEGEND_TEXT);

    let bar_height = f32::from(COLOUR_BAR_HEIGHT);
    let bar_bottom = 48.0 + bar_height;
    for row in (0..COLOUR_BAR_HEIGHT).map(f32::from) {
        let colour = heat_colour(row / bar_height);
        canvas.rectangle(at(0.0, bar_bottom - row - 1.0), Vector([18.0, 1.0]), colour);
    }
    for value in scale.marks() {
        let y = bar_bottom - scale.fraction(value) * bar_height;
        canvas.line(&[at(18.0, y), at(23.0, y)], 1.0, DIM_TEXT);
        canvas.text(&format_number(value), at(28.0, y), LEGEND_VALUE);
    }

    let mut y = bar_bottom;
    for symbol in symbols {
        y += 28.0;
        (symbol.draw)(canvas, at(9.0, y));
        canvas.text(symbol.label, at(28.0, y), LEGEND_TEXT);
    }
}

/// Draws a line with a dark edge, so that it shows on any colour.
fn draw_outlined(canvas: &mut Canvas, points: &[Vec2], colour: Colour) {
    canvas.line(points, 4.0, SHADOW);
    canvas.line(points, 1.8, colour);
}

fn draw_diamond(canvas: &mut Canvas, at: Vec2) {
    draw_outlined(canvas, &regular_polygon(at, 8.0, 4, 0.0), SAFE);
}

fn draw_ring(canvas: &mut Canvas, at: Vec2) {
    draw_outlined(canvas, &regular_polygon(at, 8.0, 24, 0.0), Colour::WHITE);
}

fn draw_dot(canvas: &mut Canvas, at: Vec2) {
    canvas.line(&[at, at], 12.0, SHADOW);
    canvas.line(&[at, at], 9.0, ROUTE);
}

fn draw_cross(canvas: &mut Canvas, at: Vec2) {
    let up = Vector([6.0, -6.0]);
    let down = Vector([6.0, 6.0]);
    let points = [at - up, at + up, at, at - down, at + down];
    draw_outlined(canvas, &points, Colour::WHITE);
}
