//! Serde's `Deserializer` for a node.
//!
//! Its trait methods are compiled again for each type that is read, a game's own types included.
//! So they only call the visitor, and leave all other work to methods that are not generic.

use std::cell::RefCell;
use std::fmt::Display;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};

use super::{Attempts, ReadError};
use crate::load::node::{Entry, Node, Value};

type Result<T> = std::result::Result<T, ReadError>;
type Names = &'static [&'static str];

/// A node that is being read.
pub(in crate::load) struct Reader<'a, 's> {
    node: &'a Node,
    /// What messages call it.
    name: &'a str,
    /// The keys of its table to pass over.
    caller_keys: &'a [&'a str],
    attempts: &'a RefCell<Attempts<'s>>,
}

impl<'a, 's> Reader<'a, 's> {
    pub(super) fn new(
        node: &'a Node,
        name: &'a str,
        caller_keys: &'a [&'a str],
        attempts: &'a RefCell<Attempts<'s>>,
    ) -> Self {
        Self {
            node,
            name,
            caller_keys,
            attempts,
        }
    }

    fn child(&self, node: &'a Node, name: &'a str) -> Self {
        Self::new(node, name, &[], self.attempts)
    }

    fn blame(&self, error: ReadError) -> ReadError {
        error.at(self.node, self.name)
    }

    #[cold]
    fn must_be(&self, expected: &dyn Display) -> ReadError {
        let found = self.node.value.describe();
        ReadError::new(&format_args!("must be {expected}, not {found}"))
    }

    /// Any number that is finite as an `f32`.
    #[inline(never)]
    fn number(&self) -> Result<f64> {
        match self.node.value {
            Value::Integer(integer) => Ok(integer as f64),
            Value::Float(float) if float.abs() <= f64::from(f32::MAX) => Ok(float),
            Value::Float(_) => Err(self.must_be(&"a finite number")),
            _ => Err(self.must_be(&"a number")),
        }
    }

    /// A whole number, which may be written as `3.0`.
    #[inline(never)]
    fn integer(&self, least: i64, most: i64) -> Result<i64> {
        let integer = match self.node.value {
            Value::Integer(integer) => Some(integer),
            Value::Float(float) if float as i64 as f64 == float => Some(float as i64),
            _ => None,
        };
        match integer {
            Some(integer) if (least..=most).contains(&integer) => Ok(integer),
            _ => Err(self.must_be(&format_args!("a whole number from {least} to {most}"))),
        }
    }

    #[inline(never)]
    fn boolean(&self) -> Result<bool> {
        match self.node.value {
            Value::Boolean(boolean) => Ok(boolean),
            _ => Err(self.must_be(&"true or false")),
        }
    }

    #[inline(never)]
    fn text(&self) -> Result<&'a str> {
        let text = self.node.text();
        text.ok_or_else(|| self.must_be(&"text in quotes"))
    }

    #[inline(never)]
    fn items(&'a self, length: Option<usize>) -> Result<Items<'a, 's>> {
        let Value::List(items) = &self.node.value else {
            return Err(self.must_be(&"a list"));
        };
        let found = items.len();
        if let Some(length) = length
            && length != found
        {
            let message = format_args!("needs {length} values, not {found}");
            return Err(ReadError::new(&message));
        }
        Ok(Items {
            list: self,
            rest: items.iter(),
        })
    }

    #[inline(never)]
    fn entries(&'a self, fields: Option<Names>) -> Result<Entries<'a, 's>> {
        let Value::Table(entries) = &self.node.value else {
            return Err(self.must_be(&"a table"));
        };
        Ok(Entries {
            table: self,
            fields,
            rest: entries.iter(),
            current: None,
        })
    }

    /// An enum's choice: either its name as text, or a table with its name as the only key.
    #[inline(never)]
    fn variant(&'a self, variants: Names) -> Result<Variant<'a, 's>> {
        let (name, content) = match &self.node.value {
            Value::Text(name) => (name, None),
            Value::Table(entries) if entries.len() == 1 => {
                (&entries[0].key, Some(&entries[0].node))
            }
            _ => {
                let variants = variants.join("`, `");
                let message = format_args!("must be just one of `{variants}`");
                return Err(ReadError::new(&message));
            }
        };
        Ok(Variant {
            outer: self,
            name,
            content,
        })
    }
}

macro_rules! deserialize_integers {
    ($($method:ident: $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let most = i64::try_from(<$type>::MAX).unwrap_or(i64::MAX);
            visitor.visit_i64(self.integer(<$type>::MIN as i64, most)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for &Reader<'_, '_> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match &self.node.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Integer(_) | Value::Float(_) => visitor.visit_f64(self.number()?),
            Value::Boolean(boolean) => visitor.visit_bool(*boolean),
            Value::Date => Err(ReadError::new(&"cannot be a date")),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    deserialize_integers! {
        deserialize_u8: u8,
        deserialize_u16: u16,
        deserialize_u32: u32,
        deserialize_u64: u64,
        deserialize_i32: i32,
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.boolean()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.items(None)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.items(Some(length))?)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.entries(None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(self.entries(Some(fields))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(self.variant(variants)?)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

/// The items of a list.
struct Items<'a, 's> {
    list: &'a Reader<'a, 's>,
    rest: std::slice::Iter<'a, Node>,
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_> {
    type Error = ReadError;

    #[inline(never)]
    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let Some(item) = self.rest.next() else {
            return Ok(None);
        };
        let reader = self.list.child(item, self.list.name);
        match seed.deserialize(&reader) {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err(reader.blame(error)),
        }
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

/// The entries of a table.
struct Entries<'a, 's> {
    table: &'a Reader<'a, 's>,
    /// A struct's fields. A map has none, and takes any key.
    fields: Option<Names>,
    rest: std::slice::Iter<'a, Entry>,
    /// The entry whose key has been read, and whose value is next.
    current: Option<&'a Entry>,
}

impl<'a> Entries<'a, '_> {
    /// Moves to the next entry that should be read, and logs the unknown keys on the way.
    #[inline(never)]
    fn advance(&mut self) -> Option<&'a str> {
        let mut attempts = self.table.attempts.borrow_mut();
        let caller_keys = self.table.caller_keys;
        for entry in &mut self.rest {
            let key = entry.key.as_str();
            if attempts.skipped.contains(&entry.key_span) || caller_keys.contains(&key) {
                continue;
            }
            if let Some(fields) = self.fields
                && !fields.contains(&key)
            {
                let known = fields.iter().chain(caller_keys).copied();
                attempts.sources.report_unknown_key(entry, known);
                continue;
            }
            self.current = Some(entry);
            return Some(key);
        }
        None
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_, '_> {
    type Error = ReadError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        match self.advance() {
            Some(key) => seed.deserialize(StrDeserializer::new(key)).map(Some),
            None => Ok(None),
        }
    }

    // One copy for each type of value, where inlining would make one for each field.
    #[inline(never)]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let Some(entry) = self.current.take() else {
            return Err(ReadError::new(&"has a value with no key"));
        };
        let reader = self.table.child(&entry.node, &entry.key);
        let value = seed.deserialize(&reader);
        value.map_err(|error| reader.blame(error).in_entry(entry.key_span))
    }
}

/// The chosen variant of an enum.
struct Variant<'a, 's> {
    outer: &'a Reader<'a, 's>,
    name: &'a str,
    content: Option<&'a Node>,
}

impl<'a, 's> Variant<'a, 's> {
    #[inline(never)]
    fn content(&self) -> Result<Reader<'a, 's>> {
        let name = self.name;
        let Some(content) = self.content else {
            let message = format_args!("needs a value, as in {{ {name} = ... }}");
            return Err(ReadError::new(&message));
        };
        Ok(self.outer.child(content, name))
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_, '_> {
    type Error = ReadError;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self)> {
        let variant = seed.deserialize(StrDeserializer::new(self.name))?;
        Ok((variant, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, '_> {
    type Error = ReadError;

    #[inline(never)]
    fn unit_variant(self) -> Result<()> {
        if self.content.is_some() {
            return Err(self.outer.must_be(&format_args!("just \"{}\"", self.name)));
        }
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value> {
        let reader = self.content()?;
        let value = seed.deserialize(&reader);
        value.map_err(|error| reader.blame(error))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let reader = self.content()?;
        let value = reader.deserialize_tuple(length, visitor);
        value.map_err(|error| reader.blame(error))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value> {
        let reader = self.content()?;
        let value = reader.deserialize_struct("", fields, visitor);
        value.map_err(|error| reader.blame(error))
    }
}
