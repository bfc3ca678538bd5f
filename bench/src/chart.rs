//! Draws the ratios as an SVG.

use std::fmt::Write;

pub struct Bar {
    pub label: String,
    pub ratio: f64,
}

const BARS_LEFT: f64 = 290.0;
const BARS_TOP: usize = 44;
const ROW_HEIGHT: usize = 24;
const WIDTH_OF_DOUBLING: f64 = 75.0;
const COLOUR: &str = "#2a7ab9";

/// The scale is logarithmic, from a quarter to 16 times.
fn x_of(ratio: f64) -> f64 {
    BARS_LEFT + WIDTH_OF_DOUBLING * (ratio.log2().clamp(-2.0, 4.0) + 2.0)
}

pub fn svg(bars: &[Bar], set: &str) -> Result<String, std::fmt::Error> {
    let mut out = String::new();
    let bottom = BARS_TOP + ROW_HEIGHT * bars.len();
    let height = bottom + 30;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="760" height="{height}" font-family="sans-serif" font-size="13">"#
    )?;
    writeln!(out, r#"<rect width="760" height="{height}" fill="white"/>"#)?;
    writeln!(
        out,
        r#"<text x="12" y="24" font-weight="bold">Times as fast as the peer, on {set}.</text>"#
    )?;
    for ratio in [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0] {
        let x = x_of(ratio);
        let y = bottom + 18;
        writeln!(
            out,
            r##"<path d="M{x} 38V{bottom}" stroke="#ddd"/><text x="{x}" y="{y}" text-anchor="middle">{ratio}×</text>"##
        )?;
    }
    for (row, bar) in bars.iter().enumerate() {
        write_bar(&mut out, bar, BARS_TOP + ROW_HEIGHT * row)?;
    }
    Ok(out + "</svg>\n")
}

fn write_bar(out: &mut String, bar: &Bar, top: usize) -> std::fmt::Result {
    let Bar { label, ratio } = bar;
    let baseline = top + 13;
    let start = x_of(1.0);
    let end = x_of(*ratio);
    let after = end.max(start) + 8.0;
    write!(out, r#"<text x="12" y="{baseline}">{label}</text>"#)?;
    writeln!(
        out,
        r#"<path d="M{start} {top}H{end:.1}v17H{start}z" fill="{COLOUR}"/>"#
    )?;
    writeln!(
        out,
        r#"<text x="{after:.1}" y="{baseline}">{ratio:.2}</text>"#
    )
}
