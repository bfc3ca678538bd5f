//! The encoding of every format's body: MessagePack, with fields and variants by name.
//!
//! `rmp_serde` would do the same job in megabytes of code, as its reader offers every kind of value
//! to every type, and its writer can fail at every field. This reader asks each type for the one
//! kind that it wants. It also refuses numbers that are not finite, so that no stored field can
//! miss that check.

mod deserializer;
mod reader;
mod writer;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::reader::Reader;
use self::writer::Writer;
use crate::error::Error;

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut writer = Writer::default();
    let Ok(()) = value.serialize(&mut writer);
    writer.0.into_vec()
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    T::deserialize(&mut Reader::new(bytes)).map_err(super::damaged)
}

/// A value that may hold infinities and NaNs. It is encoded as the value alone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct MaybeNonFinite<T>(pub T);

/// How the reader knows that type.
const MAYBE_NON_FINITE: &str = "MaybeNonFinite";

/// A value that stays encoded until it is needed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Encoded(#[serde(with = "serde_bytes")] pub Vec<u8>);

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::defs::{Body, Zone};
    use crate::geometry::Shape;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Sample {
        Unit,
        Newtype(Option<i64>),
        Tuple(u64, f32, f64),
        Struct {
            text: String,
            map: BTreeMap<u8, bool>,
            inner: Vec<Sample>,
        },
    }

    fn samples() -> Vec<Sample> {
        let mut samples = vec![Sample::Unit, Sample::Newtype(None)];
        for bits in 0..64 {
            samples.push(Sample::Newtype(Some(-1 << bits)));
            samples.push(Sample::Newtype(Some(i64::MAX >> bits)));
            samples.push(Sample::Tuple(u64::MAX >> bits, 0.1, 1e-320));
        }
        for length in [0, 15, 16, 31, 32, 255, 256] {
            samples.push(Sample::Struct {
                text: "x".repeat(length),
                map: (0..length).map(|key| (key as u8, key % 2 == 0)).collect(),
                inner: (0..length).map(|_| Sample::Unit).collect(),
            });
        }
        samples
    }

    fn refusal<T: DeserializeOwned + std::fmt::Debug>(bytes: &[u8]) -> String {
        decode::<T>(bytes).unwrap_err().to_string()
    }

    #[test]
    fn every_width_of_value_is_read_as_it_was_written() {
        assert_eq!(decode(&encode(&samples())), Ok(samples()));
        let long = ("x".repeat(70_000), vec![7u8; 70_000]);
        assert_eq!(decode(&encode(&long)), Ok(long));
        for length in [3, 300, 70_000] {
            let bytes = encode(&Encoded(vec![7; length]));
            assert_eq!(decode::<Encoded>(&bytes).unwrap().0, vec![7; length]);
        }
    }

    #[test]
    fn it_writes_what_the_library_that_wrote_format_1_does() {
        let zone = Zone::new("head", Shape::Circle(1.0), [0.0, 1.0]);
        let value = (
            samples(),
            Body::circle(1.0).zone(zone),
            Encoded(vec![7; 300]),
        );
        assert_eq!(encode(&value), rmp_serde::to_vec_named(&value).unwrap());
    }

    #[test]
    fn a_value_that_is_cut_short_is_refused() {
        let bytes = encode(&samples());
        for length in 0..bytes.len() {
            assert!(refusal::<Vec<Sample>>(&bytes[..length]).contains("ends too soon"));
        }
    }

    #[test]
    fn unknown_fields_are_passed_over() {
        #[derive(Serialize)]
        struct Later {
            added: Vec<Sample>,
            kept: u8,
        }
        #[derive(Deserialize)]
        struct Earlier {
            kept: u8,
        }
        let bytes = encode(&Later {
            added: samples(),
            kept: 7,
        });
        assert_eq!(decode::<Earlier>(&bytes).unwrap().kept, 7);
    }

    #[test]
    fn wrong_kinds_and_lengths_are_refused() {
        assert!(refusal::<[u8; 2]>(&encode(&[1, 2, 3])).contains("too many"));
        assert!(refusal::<u64>(&encode(&-1)).contains("whole number"));
        assert!(refusal::<u8>(&encode(&256)).contains("256"));
        assert!(refusal::<Sample>(&encode(&"Newtype")).contains("variant"));
    }

    #[test]
    fn deep_nesting_is_refused() {
        #[derive(Debug, Deserialize)]
        struct Nest(#[allow(dead_code, reason = "it is only decoded")] Vec<Nest>);
        const LIST_OF_ONE: u8 = 0x91;
        assert!(refusal::<Nest>(&[LIST_OF_ONE; 100_000]).contains("nested too deeply"));
    }

    #[test]
    fn a_number_that_is_not_finite_is_named_however_deep() {
        let body = Body::circle(1.0).zone(Zone::new("head", Shape::Point, [0.0, f32::NAN]));
        let bytes = encode(&(&body, &body));
        assert!(refusal::<(Body<2>, Body<2>)>(&bytes).contains("a `position` in it is NaN"));
        assert!(decode::<MaybeNonFinite<(Body<2>, Body<2>)>>(&bytes).is_ok());
        assert!(decode::<(MaybeNonFinite<Body<2>>, Body<2>)>(&bytes).is_err());
    }
}
