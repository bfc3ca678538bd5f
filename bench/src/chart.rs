//! Draws the ratios as an SVG.

use std::fmt::Write;

pub struct Bar {
    pub label: String,
    pub ratio: f64,
    pub target: f64,
}

const LEFT: f64 = 270.0;
const ROW: usize = 24;

/// The scale is logarithmic, from an eighth to 64 times.
fn x(ratio: f64) -> f64 {
    LEFT + 50.0 * (ratio.log2().clamp(-3.0, 6.0) + 3.0)
}

pub fn svg(bars: &[Bar], set: &str) -> Result<String, std::fmt::Error> {
    let (mut out, bottom) = (String::new(), 44 + ROW * bars.len());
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
        let (x, y) = (x(ratio), bottom + 18);
        writeln!(
            out,
            r##"<path d="M{x} 38V{bottom}" stroke="#ddd"/><text x="{x}" y="{y}" text-anchor="middle">{ratio}×</text>"##
        )?;
    }
    for (
        Bar {
            label,
            ratio,
            target,
        },
        top,
    ) in bars.iter().zip((44..).step_by(ROW))
    {
        let (colour, line) = (
            if ratio >= target {
                "#2a7ab9"
            } else {
                "#e0912f"
            },
            top + 13,
        );
        let (one, end, mark) = (x(1.0), x(*ratio), x(*target));
        writeln!(
            out,
            r#"<text x="12" y="{line}">{label}</text><path d="M{one} {top}H{end:.1}v17H{one}z" fill="{colour}"/>"#
        )?;
        let after = end.max(mark).max(one) + 8.0;
        writeln!(
            out,
            r#"<path d="M{mark:.1} {top}v17" stroke="black" stroke-width="2"/><text x="{after:.1}" y="{line}">{ratio:.2}</text>"#
        )?;
    }
    Ok(out + "</svg>\n")
}
