//! Colours.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::Error;
use crate::math::wrap_degrees;

/// An sRGB colour: red, green, blue and alpha. As text it is `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Colour(pub [u8; 4]);

const OPAQUE: u8 = 255;

impl Colour {
    /// Opaque white, which is the default.
    pub const WHITE: Self = Self([255; 4]);

    /// A bright colour at an angle round the colour wheel, in degrees: red at 0, green at 120 and
    /// blue at 240.
    pub(crate) fn from_hue(degrees: f32) -> Self {
        const DARKEST: f32 = 60.0;
        let channel = |peak: f32| {
            let from_peak = wrap_degrees(degrees - peak).abs();
            let strength = (2.0 - from_peak / 60.0).clamp(0.0, 1.0);
            (DARKEST + (255.0 - DARKEST) * strength + 0.5) as u8
        };
        Self([channel(0.0), channel(120.0), channel(240.0), OPAQUE])
    }

    /// Tints a texel, given as RGBA from 0 to 1. Mid grey becomes this colour, while black and
    /// white stay as they are.
    ///
    /// Let g be the mean of the texel's red, green and blue. Below one half, the result blends from
    /// black to this colour by 2g. Above, it blends from this colour to white by 2g − 1. The two
    /// alphas are multiplied.
    #[inline]
    pub fn tint(self, [red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
        let twice_grey = (red + green + blue) / 1.5;
        let blend = |tint: f32| {
            if twice_grey < 1.0 {
                tint * twice_grey
            } else {
                tint + (1.0 - tint) * (twice_grey - 1.0)
            }
        };
        let tint = self.0.map(|byte| f32::from(byte) / 255.0);
        [
            blend(tint[0]),
            blend(tint[1]),
            blend(tint[2]),
            tint[3] * alpha,
        ]
    }
}

impl Default for Colour {
    fn default() -> Self {
        Self::WHITE
    }
}

/// Prints `#rrggbb`, or `#rrggbbaa` if the colour is not opaque.
impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue, alpha] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")?;
        if alpha != OPAQUE {
            write!(out, "{alpha:02x}")?;
        }
        Ok(())
    }
}

/// Parses `#rrggbb` or `#rrggbbaa`. Anything else gives [`Error::Invalid`].
impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // The digits are checked first, as `from_str_radix` would take a sign.
        if let Some(digits) = text.strip_prefix('#')
            && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
            && let Ok(number) = u32::from_str_radix(digits, 16)
        {
            match digits.len() {
                6 => return Ok(Self((number << 8 | u32::from(OPAQUE)).to_be_bytes())),
                8 => return Ok(Self(number.to_be_bytes())),
                _ => {}
            }
        }
        let problem = format!("must look like \"#ff8000\", not \"{text}\"");
        Err(Error::invalid("colour", problem))
    }
}

impl Serialize for Colour {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_newtype_struct("Colour", &self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Deserialize::deserialize(deserializer).map(Self);
        }
        let text = String::deserialize(deserializer)?;
        text.parse()
            .map_err(|_| de::Error::custom("must look like \"#ff8000\" or \"#ff8000c0\""))
    }
}
