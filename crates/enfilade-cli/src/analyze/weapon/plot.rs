//! The picture of weapons' figures against distance.

use enfilade::{Colour, Vec2, Vector};

use super::report::{MEASURES, Report};
use crate::picture::{Align, Axis, Canvas, Chart, INK};

/// Of each chart, and from one to the next, in pixels.
const SIZE: Vec2 = Vector([300.0, 220.0]);
const PITCH: Vec2 = Vector([370.0, 305.0]);
const CORNER: Vec2 = Vector([64.0, 82.0]);
const WIDTH: f32 = 1130.0;

pub fn draw(file: &str, report: &Report) -> Canvas {
    let legend = legend(report);
    let height = legend.last().map_or(0.0, |place| place[1] + 26.0);
    let mut canvas = Canvas::new([WIDTH as u16, height.min(16_000.0) as u16]);
    canvas.text(
        &report.title(file),
        Vector([CORNER[0] - 8.0, 26.0]),
        18.0,
        Align::Left,
        INK,
    );

    let rows = || report.weapons.iter().flat_map(|weapon| &weapon.distances);
    let (nearest, furthest) = span(rows().map(|row| row.distance));
    for ((heading, measure), index) in MEASURES.into_iter().zip(0u8..) {
        let (least, most) = span(rows().filter_map(measure).map(|value| value as f32));
        // Weapons that differ many times over can be told apart only on a log scale, which has no 0.
        let y = if least > 0.0 && most > 30.0 * least {
            Axis::log(least / 1.3, most * 1.3)
        } else {
            Axis::linear(least.min(0.0), most.max(0.0) * 1.06)
        };
        let corner = CORNER
            + Vector([
                PITCH[0] * f32::from(index % 3),
                PITCH[1] * f32::from(index / 3),
            ]);
        let chart = Chart {
            corner,
            size: SIZE,
            x: Axis::log(nearest / 1.15, furthest * 1.15),
            y,
        };
        chart.draw_axes(&mut canvas, "distance", heading);
        for (number, weapon) in report.weapons.iter().enumerate() {
            let points = weapon
                .distances
                .iter()
                .map(|row| Some(chart.pixel(Vector([row.distance, measure(row)? as f32]))));
            for stretch in points.collect::<Vec<_>>().split(Option::is_none) {
                draw_series(
                    &mut canvas,
                    &stretch.iter().flatten().copied().collect::<Vec<_>>(),
                    number,
                );
            }
        }
    }
    for (number, (weapon, place)) in report.weapons.iter().zip(legend).enumerate() {
        canvas.line(&[place, place + Vector::X * 24.0], 1.8, colour(number));
        draw_series(&mut canvas, &[place + Vector::X * 12.0], number);
        canvas.text(
            &weapon.name,
            place + Vector::X * 31.0,
            15.0,
            Align::Left,
            INK,
        );
    }
    canvas
}

/// The least and the most.
fn span(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold(
        (f32::INFINITY, f32::NEG_INFINITY),
        |(least, most), value| (least.min(value), most.max(value)),
    )
}

/// Where each weapon's entry starts: in lines, under the charts.
fn legend(report: &Report) -> Vec<Vec2> {
    let mut next = CORNER + Vector([-8.0, 2.0 * PITCH[1] - 16.0]);
    let places = report.weapons.iter().map(|weapon| {
        let width = Canvas::width_of(&weapon.name, 15.0) + 55.0;
        if next[0] + width > WIDTH && next[0] > CORNER[0] {
            next = Vector([CORNER[0] - 8.0, next[1] + 24.0]);
        }
        let place = next;
        next[0] += width;
        place
    });
    places.collect()
}

fn colour(number: usize) -> Colour {
    let colorous::Color { r, g, b } = colorous::TABLEAU10[number % 10];
    Colour([r, g, b, 255])
}

/// Colours come round after ten weapons, and marks after three.
fn draw_series(canvas: &mut Canvas, points: &[Vec2], number: usize) {
    canvas.line(points, 1.8, colour(number));
    let sides = [12u8, 3, 4][number % 3];
    for &point in points {
        let corner = |side: u8| {
            point + Vector::from_angle(360.0 * f32::from(side) / f32::from(sides) - 90.0) * 3.0
        };
        canvas.line(
            &(0..=sides).map(corner).collect::<Vec<_>>(),
            1.8,
            colour(number),
        );
    }
}
