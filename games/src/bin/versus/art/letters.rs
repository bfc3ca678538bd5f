//! The font for titles: slanted capitals, made of straight strokes.

use enfilade_games::{Pen, Point};

/// A capital's height, as a fraction of its picture's side.
pub const LETTER_HEIGHT: f32 = 0.66;
/// The distance from one capital to the next, as a fraction of their height.
pub const LETTER_PITCH: f32 = 0.86;

/// Returns a letter's strokes, separated by commas. Each point is two digits, its x and y on a grid
/// that is 4 wide and 6 high. An unknown letter is a question mark.
fn strokes(letter: char) -> &'static str {
    match letter {
        'A' => "00 04 26 44 40,02 42",
        'B' => "03 33 42 41 30 00 06 36 45 44 33",
        'C' => "46 16 05 01 10 40",
        'D' => "00 06 26 44 41 30 00",
        'E' => "46 06 00 40,03 33",
        'F' => "46 06 00,03 33",
        'G' => "46 16 05 01 10 40 43 23",
        'H' => "00 06,40 46,03 43",
        'I' => "16 36,26 20,10 30",
        'J' => "46 41 30 10 01",
        'K' => "00 06,46 13 40,03 13",
        'L' => "06 00 40",
        'M' => "00 06 23 46 40",
        'N' => "00 06 40 46",
        'O' | '0' => "10 01 05 16 36 45 41 30 10",
        'P' => "00 06 36 45 43 32 02",
        'Q' => "10 01 05 16 36 45 42 20 10,22 40",
        'R' => "00 06 36 45 44 33 03,23 40",
        'S' => "46 16 05 04 13 33 42 41 30 00",
        'T' => "06 46,26 20",
        'U' => "06 01 10 30 41 46",
        'V' => "06 20 46",
        'W' => "06 00 23 40 46",
        'X' => "00 46,06 40",
        'Y' => "06 23 46,23 20",
        'Z' => "06 46 00 40",
        '1' => "15 26 20,10 30",
        '2' => "05 16 36 45 44 01 00 40",
        '3' => "06 36 45 44 33 42 41 30 00,13 33",
        '4' => "26 02 42,34 30",
        '5' => "46 06 03 33 42 41 30 00",
        '6' => "36 16 05 01 10 30 41 42 33 03",
        '7' => "06 46 10",
        '8' => "13 04 05 16 36 45 44 33 13 02 01 10 30 41 42 33",
        '9' => "10 30 41 45 36 16 05 04 13 43",
        ':' => "21 21,25 25",
        '.' => "20 20",
        '!' => "26 22,20 20",
        '-' => "13 33",
        '<' => "36 03 30",
        '>' => "16 43 10",
        _ => "05 16 36 45 44 23 22,20 20",
    }
}

fn parse_point(digits: &str) -> Point {
    const SLANT: f32 = 0.035;

    let digit = |index: usize| f32::from(digits.as_bytes()[index] - b'0');
    let x = digit(0) - 2.0;
    let y = digit(1) - 3.0;
    (x * 0.185 + y * SLANT, y * LETTER_HEIGHT / 3.0 * 0.9)
}

pub fn draw(letter: char, pen: &mut Pen) {
    let mut draw_strokes = |width: f32, shades: [f32; 2]| {
        for stroke in strokes(letter).split(',') {
            let points: Vec<Point> = stroke.split(' ').map(parse_point).collect();
            pen.shaded_line(&points, width, shades);
        }
    };
    // A wide dark line under a narrow bright one makes an outline.
    draw_strokes(0.36, [0.06; 2]);
    draw_strokes(0.2, [1.1, 0.3]);
}
