//! Draws the ratios as an SVG.

use std::fmt::Write;

pub struct Bar {
    pub label: String,
    pub ratio: f64,
    pub target: f64,
}

const BARS_LEFT: f64 = 270.0;
const BARS_TOP: usize = 44;
const ROW_HEIGHT: usize = 24;
const WIDTH_OF_DOUBLING: f64 = 50.0;
const MET_TARGET_COLOUR: &str = "#2a7ab9";
const MISSED_TARGET_COLOUR: &str = "#e0912f";

/// The scale is logarithmic, from an eighth to 64 times.
fn x_of(ratio: f64) -> f64 {
    BARS_LEFT + WIDTH_OF_DOUBLING * (ratio.log2().clamp(-3.0, 6.0) + 3.0)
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
        r#"<text x="12" y="24" font-weight="bold">Times as fast as the peer, on {set}. A black mark is the target.</text>"#
    )?;
    for ratio in [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0] {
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
    let Bar {
        label,
        ratio,
        target,
    } = bar;
    let colour = if ratio >= target {
        MET_TARGET_COLOUR
    } else {
        MISSED_TARGET_COLOUR
    };
    let baseline = top + 13;
    let start = x_of(1.0);
    let end = x_of(*ratio);
    let mark = x_of(*target);
    let after = end.max(mark).max(start) + 8.0;
    write!(out, r#"<text x="12" y="{baseline}">{label}</text>"#)?;
    writeln!(
        out,
        r#"<path d="M{start} {top}H{end:.1}v17H{start}z" fill="{colour}"/>"#
    )?;
    write!(
        out,
        r#"<path d="M{mark:.1} {top}v17" stroke="black" stroke-width="2"/>"#
    )?;
    writeln!(
        out,
        r#"<text x="{after:.1}" y="{baseline}">{ratio:.2}</text>"#
    )
}
