//! Lets serde drive the [`Reader`]. This is compiled for each stored type, so it does little.

use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::MAYBE_NON_FINITE;
use super::reader::{ReadError, Reader, Result};

impl de::Error for ReadError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(&message)
    }
}

/// Gives each of serde's methods the one kind of value that it asks for.
macro_rules! scalars {
    ($($($method:ident)* => $visit:ident($read:ident);)*) => {$($(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.$read()?)
        }
    )*)*};
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = ReadError;

    scalars! {
        deserialize_bool => visit_bool(bool);
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 => visit_u64(unsigned);
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => visit_i64(signed);
        deserialize_f32 => visit_f32(f32);
        deserialize_f64 => visit_f64(f64);
        deserialize_char deserialize_str deserialize_string => visit_str(text);
        deserialize_identifier => visit_str(name);
        deserialize_bytes deserialize_byte_buf => visit_bytes(bytes);
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn deserialize_any<V: Visitor<'a>>(self, _: V) -> Result<V::Value> {
        Err(self.error("is of a type that does not say what it holds"))
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.skip()?;
        visitor.visit_unit()
    }

    fn deserialize_unit<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_ignored_any(visitor)
    }

    fn deserialize_unit_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.deserialize_ignored_any(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.accept_nil() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value> {
        let allowed_before = self.allows_non_finite;
        self.allows_non_finite |= name == MAYBE_NON_FINITE;
        let value = visitor.visit_newtype_struct(&mut *self);
        self.allows_non_finite = allowed_before;
        value
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let mut entries = Entries {
            unread: self.enter_list()?,
            reader: self,
        };
        let value = visitor.visit_seq(&mut entries)?;
        entries.reader.leave(entries.unread)?;
        Ok(value)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        // Visitors read a map to its end, so `next_key_seed` can leave it.
        let unread = self.enter_map()?;
        visitor.visit_map(Entries {
            reader: self,
            unread,
        })
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        let has_value = self.enter_variant();
        visitor.visit_enum(Variant {
            reader: self,
            has_value,
        })
    }
}

/// What is left of a list or a map.
struct Entries<'r, 'a> {
    reader: &'r mut Reader<'a>,
    unread: u32,
}

impl<'a> SeqAccess<'a> for Entries<'_, 'a> {
    type Error = ReadError;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        if self.unread == 0 {
            return Ok(None);
        }
        self.unread -= 1;
        seed.deserialize(&mut *self.reader).map(Some)
    }
}

impl<'a> MapAccess<'a> for Entries<'_, 'a> {
    type Error = ReadError;

    fn next_key_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        if self.unread == 0 {
            self.reader.leave(0)?;
        }
        self.next_element_seed(seed)
    }

    // One copy for each type of field, rather than one for each field.
    #[inline(never)]
    fn next_value_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<T::Value> {
        seed.deserialize(&mut *self.reader)
    }
}

struct Variant<'r, 'a> {
    reader: &'r mut Reader<'a>,
    has_value: bool,
}

impl<'r, 'a> Variant<'r, 'a> {
    #[inline(never)]
    fn value(self) -> Result<&'r mut Reader<'a>> {
        if !self.has_value {
            return Err(self.reader.error("is a variant without its value"));
        }
        Ok(self.reader)
    }
}

impl<'a> EnumAccess<'a> for Variant<'_, 'a> {
    type Error = ReadError;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'a>>(self, seed: T) -> Result<(T::Value, Self)> {
        Ok((seed.deserialize(&mut *self.reader)?, self))
    }
}

impl<'a> VariantAccess<'a> for Variant<'_, 'a> {
    type Error = ReadError;

    /// Passes over any value, which lets `#[serde(other)]` stand for variants of every shape.
    fn unit_variant(self) -> Result<()> {
        if self.has_value {
            self.reader.skip()
        } else {
            Ok(())
        }
    }

    fn newtype_variant_seed<T: DeserializeSeed<'a>>(self, seed: T) -> Result<T::Value> {
        seed.deserialize(self.value()?)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.value()?.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        self.value()?.deserialize_map(visitor)
    }
}
