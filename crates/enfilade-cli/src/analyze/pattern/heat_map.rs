//! The picture of a pattern's danger.

use enfilade::{Colour, Vec2, Vector};
use enfilade_kits::dodge::{Danger, Route};

use super::Report;
use crate::picture::{Align, Axis, Canvas, Chart, FAINT, INK, figure};

/// The longer side of the map, and the room around it, in pixels.
const SIDE: f32 = 720.0;
const CORNER: Vec2 = Vector([64.0, 92.0]);
const LEGEND: f32 = 200.0;

const NEVER_HIT: Colour = Colour([12, 62, 58, 255]);
const ROUTE: Colour = Colour([120, 230, 255, 255]);
const SAFE: Colour = Colour([110, 255, 150, 255]);
const SHADOW: Colour = Colour([0, 0, 0, 200]);

type Mark = fn(&mut Canvas, Vec2);

/// The colour at a share of the scale, which grows lighter all the way.
fn heat(share: f32) -> Colour {
    let colorous::Color { r, g, b } =
        colorous::INFERNO.eval_continuous(f64::from(0.1 + 0.9 * share));
    Colour([r, g, b, 255])
}

/// It leaves out the extremes, such as an emitter's own cell, which would wash out the rest.
fn scale_for(seconds: &[f32]) -> Axis {
    let mut sorted: Vec<f32> = seconds
        .iter()
        .copied()
        .filter(|&seconds| seconds > 0.0)
        .collect();
    sorted.sort_by(f32::total_cmp);
    let at = |percent: usize| {
        sorted
            .get(sorted.len() * percent / 100)
            .copied()
            .unwrap_or(1.0)
    };
    Axis::log(at(3).min(at(99) / 5.0), at(99))
}

pub fn draw(file: &str, report: &Report, danger: &Danger, route: &Route, path: &[Vec2]) -> Canvas {
    let (region, [columns, rows]) = (danger.region, danger.size);
    let cell = (SIDE / columns.max(rows) as f32).round();
    let size = Vector([columns as f32, rows as f32]) * cell;
    let (x, y) = (
        Axis::linear(region.min[0], region.max[0]),
        Axis::linear(region.min[1], region.max[1]),
    );
    let chart = Chart {
        corner: CORNER,
        size,
        x,
        y,
    };
    let whole = [
        (CORNER[0] + size[0] + LEGEND).max(760.0),
        CORNER[1] + size[1].max(440.0) + 52.0,
    ];
    let mut canvas = Canvas::new(whole.map(|pixels| pixels as u16));

    let scale = scale_for(&danger.seconds);
    for (index, &seconds) in danger.seconds.iter().enumerate() {
        let corner = CORNER
            + Vector([index % columns, rows - 1 - index / columns].map(|cells| cells as f32))
                * cell;
        canvas.rectangle(
            corner,
            Vector([cell; 2]),
            if seconds > 0.0 {
                heat(scale.share(seconds).min(1.0))
            } else {
                NEVER_HIT
            },
        );
    }
    chart.draw_axes(&mut canvas, "x", "y");
    let title = format!(
        "{file}: {} s at rank {}",
        figure(report.seconds),
        report.rank
    );
    canvas.text(
        &title,
        Vector([CORNER[0] - 8.0, 24.0]),
        18.0,
        Align::Left,
        INK,
    );
    canvas.text(
        &format!("Route: {}", report.verdict()),
        Vector([CORNER[0] - 8.0, 48.0]),
        14.0,
        Align::Left,
        FAINT,
    );

    let pixels: Vec<Vec2> = path.iter().map(|&point| chart.pixel(point)).collect();
    draw_route(&mut canvas, &pixels);
    let mut legend: Vec<(&str, Mark)> = vec![
        (
            if danger.reacts {
                "not hit, on this route"
            } else {
                "never hit"
            },
            |canvas, at| canvas.rectangle(at - Vector([9.0; 2]), Vector([18.0; 2]), NEVER_HIT),
        ),
        (
            if route.hurt.is_none() {
                "route"
            } else {
                "best attempt"
            },
            |canvas, at| {
                draw_route(canvas, &[at - Vector::X * 9.0, at + Vector::X * 9.0]);
            },
        ),
    ];
    let narrowest = route
        .narrowest
        .filter(|_| route.hurt.is_none())
        .map(|squeeze| squeeze.position);
    let marks: [(&str, Mark, Vec<Vec2>); 4] = [
        (
            "safe spot",
            |canvas, at| draw_ring(canvas, at, 4, SAFE),
            danger.safe_spots.iter().map(|it| it.position).collect(),
        ),
        ("start", draw_start, vec![path[0]]),
        (
            "narrowest pass",
            |canvas, at| draw_ring(canvas, at, 24, Colour::WHITE),
            narrowest.into_iter().collect(),
        ),
        (
            "hit",
            draw_cross,
            path.last()
                .copied()
                .filter(|_| route.hurt.is_some())
                .into_iter()
                .collect(),
        ),
    ];
    for (name, mark, places) in marks.into_iter().filter(|(.., places)| !places.is_empty()) {
        places
            .into_iter()
            .for_each(|place| mark(&mut canvas, chart.pixel(place)));
        legend.push((name, mark));
    }
    draw_legend(
        &mut canvas,
        CORNER + Vector([size[0] + 28.0, 0.0]),
        scale,
        &legend,
    );
    canvas
}

fn draw_legend(canvas: &mut Canvas, corner: Vec2, scale: Axis, marks: &[(&str, Mark)]) {
    const BAR: u8 = 220;
    let at = |x: f32, y: f32| corner + Vector([x, y]);
    canvas.text("Seconds in which a", at(0.0, 8.0), 14.0, Align::Left, INK);
    canvas.text("player there is hit", at(0.0, 26.0), 14.0, Align::Left, INK);
    let bottom = 48.0 + f32::from(BAR);
    for step in (0..BAR).map(f32::from) {
        canvas.rectangle(
            at(0.0, bottom - step - 1.0),
            Vector([18.0, 1.0]),
            heat(step / f32::from(BAR)),
        );
    }
    for value in scale.ticks() {
        let y = bottom - scale.share(value) * f32::from(BAR);
        canvas.line(&[at(18.0, y), at(23.0, y)], 1.0, FAINT);
        canvas.text(&figure(value.into()), at(28.0, y), 13.0, Align::Left, FAINT);
    }
    for (&(name, mark), row) in marks.iter().zip(1u8..) {
        let y = bottom + 28.0 * f32::from(row);
        mark(canvas, at(9.0, y));
        canvas.text(name, at(28.0, y), 14.0, Align::Left, INK);
    }
}

/// A line that shows on any colour.
fn draw_edged(canvas: &mut Canvas, points: &[Vec2], colour: Colour) {
    canvas.line(points, 4.0, SHADOW);
    canvas.line(points, 1.8, colour);
}

fn draw_route(canvas: &mut Canvas, points: &[Vec2]) {
    draw_edged(canvas, points, ROUTE);
}

fn draw_ring(canvas: &mut Canvas, at: Vec2, sides: u8, colour: Colour) {
    let corner =
        |side: u8| at + Vector::from_angle(360.0 * f32::from(side) / f32::from(sides)) * 8.0;
    draw_edged(canvas, &(0..=sides).map(corner).collect::<Vec<_>>(), colour);
}

fn draw_start(canvas: &mut Canvas, at: Vec2) {
    canvas.line(&[at, at], 12.0, SHADOW);
    canvas.line(&[at, at], 9.0, ROUTE);
}

fn draw_cross(canvas: &mut Canvas, at: Vec2) {
    let (up, down) = (Vector([6.0, -6.0]), Vector([6.0, 6.0]));
    draw_edged(
        canvas,
        &[at - up, at + up, at, at - down, at + down],
        Colour::WHITE,
    );
}
