//! Colours.

use serde::{Deserialize, Serialize};

/// sRGB red, green, blue and alpha. In a file it is `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// The default.
    pub const WHITE: Self = Self([255; 4]);

    /// A bright colour at an angle round the colour wheel, in degrees: red at 0, green at 120 and blue at 240.
    pub(crate) fn from_hue(degrees: f32) -> Self {
        let channel = |peak: f32| {
            let strength =
                (2.0 - crate::math::wrap_degrees(degrees - peak).abs() / 60.0).clamp(0.0, 1.0);
            (60.0 + 195.0 * strength + 0.5) as u8
        };
        Self([channel(0.0), channel(120.0), channel(240.0), 255])
    }

    /// Tints a texel, in RGBA from 0 to 1: mid grey takes this colour, while black and white stay. With g the mean of
    /// its RGB, it blends from black to the tint by 2g below one half, and from the tint to white by 2g − 1 above.
    #[inline]
    pub fn tint(self, [red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
        let twice = (red + green + blue) / 1.5;
        let blend = |tint: f32| {
            if twice < 1.0 {
                tint * twice
            } else {
                tint + (1.0 - tint) * (twice - 1.0)
            }
        };
        let [red, green, blue, opacity] = self.0.map(|byte| f32::from(byte) / 255.0);
        [blend(red), blend(green), blend(blue), opacity * alpha]
    }
}

impl Default for Colour {
    fn default() -> Self {
        Self::WHITE
    }
}

impl std::str::FromStr for Colour {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self((rgb << 8 | 255).to_be_bytes())),
            Some((8, Ok(rgba))) => Ok(Self(rgba.to_be_bytes())),
            _ => Err(crate::Error::invalid(
                "colour",
                format!("must look like \"#ff8000\", not \"{text}\""),
            )),
        }
    }
}

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            let expected =
                |_| serde::de::Error::custom("must look like \"#ff8000\" or \"#ff8000c0\"");
            String::deserialize(deserializer)?.parse().map_err(expected)
        } else {
            Deserialize::deserialize(deserializer).map(Self)
        }
    }
}
