//! Looks through any state for a number that is not finite, so that no new field can be forgotten.

use std::fmt;

use serde::Serialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::archive::{damaged, encode};

/// Health is infinite for what is indestructible, and a script's values hold times as bits.
const EXEMPT: [&str; 2] = ["health", "values"];

pub(super) fn check_finite(state: &impl Serialize) -> Result<(), crate::Error> {
    let bytes = encode(state);
    let walked = Field("").deserialize(&mut rmp_serde::Deserializer::from_read_ref(&bytes));
    walked
        .map(drop)
        .map_err(|error| damaged(format!("is damaged: {error}")))
}

/// Walks the value of the field with this name, and gives it if it is text.
#[derive(Clone, Copy)]
struct Field<'a>(&'a str);

impl<'a> DeserializeSeed<'a> for Field<'a> {
    type Value = Option<&'a str>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! pass {
    ($($method:ident($($type:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $type)?) -> Result<Self::Value, E> {
            Ok(None)
        }
    )*};
}

impl<'a> Visitor<'a> for Field<'a> {
    type Value = Option<&'a str>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("plain data")
    }

    pass!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_bytes(&[u8])
    );

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Self::Value, E> {
        Ok(Some(text))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
        let is_allowed = number.is_finite() || EXEMPT.contains(&self.0);
        is_allowed
            .then_some(None)
            .ok_or_else(|| E::custom(format_args!("a `{}` in it is {number}", self.0)))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        Ok(None)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        while let Some(name) = entries.next_key_seed(self)? {
            entries.next_value_seed(name.map_or(self, Field))?;
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Body, Zone};

    #[test]
    fn names_the_field_however_deep() {
        let body = Body::circle(1.0).health(f32::INFINITY);
        assert_eq!(check_finite(&body), Ok(()));
        let body = body.zone(Zone::new("head", crate::Shape::Point, [0.0, f32::NAN]));
        assert_eq!(
            check_finite(&[body]),
            Err(damaged("is damaged: a `position` in it is NaN"))
        );
    }
}
