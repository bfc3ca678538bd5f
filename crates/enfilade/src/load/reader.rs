//! Reads any `Deserialize` type from a [`Node`], and reports all its faults rather than the first.
//!
//! Serde stops at an error. So the entry at fault is noted and struck out, and the type is read again without it.

use std::cell::RefCell;
use std::fmt::Display;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use super::node::{Entry, Node, Value};
use super::sources::{Place, Sources};
use crate::check::Faults;
use crate::error::{did_you_mean, nearest};
use crate::{Error, limits};

impl Sources {
    /// `key` names the node in messages. `also` lists keys of its table that the caller reads itself.
    pub fn read<T: DeserializeOwned>(
        &mut self,
        node: &Node,
        key: &str,
        also: &[&str],
    ) -> Option<T> {
        let log = RefCell::new(Log {
            sources: self,
            struck: Vec::new(),
        });
        let mut values_read = 0;
        loop {
            let problem = match T::deserialize(Reader {
                node,
                key,
                also,
                log: &log,
            }) {
                Ok(value) => return Some(value),
                Err(problem) => problem.at(node, key),
            };
            let mut log = log.borrow_mut();
            if let Some(place) = problem.place.filter(|_| !problem.message.is_empty()) {
                log.sources.fault(place, problem.message);
            }
            // A large value is read again only a few times.
            values_read += node.count();
            let entry = problem
                .entry
                .filter(|_| !log.sources.is_full() && values_read < limits::MARKS)?;
            log.struck.push(entry);
        }
    }

    /// Reads a key of a table, if it is there.
    pub fn read_key<T: DeserializeOwned>(&mut self, table: &Node, key: &str) -> Option<T> {
        self.read(table.get(key)?, key, &[])
    }

    /// Reports faults that were found in what was read from `node`.
    pub fn report(&mut self, node: &Node, faults: Faults) {
        for error in faults.0.into_iter().take(limits::FAULTS) {
            let place = if let Error::Invalid { field, .. } = &error {
                node.locate(field)
            } else {
                node.place
            };
            self.fault(place, error.to_string());
        }
    }

    pub fn unknown_key<'a>(&mut self, entry: &Entry, known: impl IntoIterator<Item = &'a str>) {
        if !(self.is_full() || self.has_fault(entry.place)) {
            self.fault(
                entry.place,
                format!(
                    "unknown key `{}`{}",
                    entry.key,
                    did_you_mean(nearest(&entry.key, known))
                ),
            );
        }
    }
}

struct Log<'s> {
    sources: &'s mut Sources,
    /// The keys of the entries to read without.
    struck: Vec<Place>,
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Problem {
    /// Empty if it only follows from one that has been reported.
    message: String,
    place: Option<Place>,
    /// The key of the innermost entry that holds it.
    entry: Option<Place>,
    missing: Option<&'static str>,
}

impl Problem {
    fn at(mut self, node: &Node, key: &str) -> Self {
        if self.place.is_none() {
            let was_struck = self.missing.is_some_and(|field| node.get(field).is_some());
            self.message = if was_struck {
                String::new()
            } else {
                format!("`{key}` {}", self.message)
            };
            self.place = Some(node.place);
        }
        self
    }
}

impl de::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self {
            message: message.to_string(),
            place: None,
            entry: None,
            missing: None,
        }
    }

    fn missing_field(field: &'static str) -> Self {
        Self {
            missing: Some(field),
            ..Self::custom(format_args!("needs the key `{field}`"))
        }
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::custom(format_args!("must be {expected}, not {found}"))
    }

    fn invalid_length(count: usize, expected: &dyn de::Expected) -> Self {
        Self::custom(format_args!("must be {expected}, not a list of {count}"))
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        let hint = did_you_mean(nearest(found, known.iter().copied()));
        Self::custom(format_args!(
            "must be one of `{}`, not `{found}`{hint}",
            known.join("`, `")
        ))
    }
}

#[derive(Clone, Copy)]
struct Reader<'a, 's> {
    node: &'a Node,
    key: &'a str,
    also: &'a [&'a str],
    log: &'a RefCell<Log<'s>>,
}

impl<'a, 's> Reader<'a, 's> {
    fn must_be<T>(self, expected: impl Display) -> Result<T, Problem> {
        Err(de::Error::custom(format_args!(
            "must be {expected}, not {}",
            self.node.value.describe()
        )))
    }

    fn inner<T>(
        self,
        node: &'a Node,
        key: &'a str,
        read: impl FnOnce(Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        read(Self {
            node,
            key,
            also: &[],
            log: self.log,
        })
        .map_err(|problem| problem.at(node, key))
    }

    fn number(self) -> Result<f64, Problem> {
        match self.node.value {
            Value::Integer(integer) => Ok(integer as f64),
            Value::Float(float) if float.abs() <= f32::MAX.into() => Ok(float),
            Value::Float(_) => self.must_be("a finite number"),
            _ => self.must_be("a number"),
        }
    }

    fn whole(self, least: i64, most: i64) -> Result<i64, Problem> {
        let whole = match self.node.value {
            Value::Integer(integer) => Some(integer),
            Value::Float(float) => Some(float as i64).filter(|&whole| whole as f64 == float),
            _ => None,
        };
        let expected = || self.must_be(format_args!("a whole number from {least} to {most}"));
        whole
            .filter(|whole| (least..=most).contains(whole))
            .map_or_else(expected, Ok)
    }

    fn table<'de, V: Visitor<'de>>(
        self,
        fields: Option<&'static [&'static str]>,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        let Value::Table(entries) = &self.node.value else {
            return self.must_be("a table");
        };
        visitor.visit_map(Entries {
            table: self,
            fields,
            rest: entries.iter(),
            current: None,
        })
    }
}

macro_rules! whole_numbers {
    ($($method:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
            visitor.visit_i64(self.whole(<$type>::MIN as i64, i64::try_from(<$type>::MAX).unwrap_or(i64::MAX))?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_, '_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match &self.node.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Integer(_) | Value::Float(_) => visitor.visit_f64(self.number()?),
            Value::Boolean(boolean) => visitor.visit_bool(*boolean),
            Value::Date => Err(de::Error::custom("cannot be a date")),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.table(None, visitor),
        }
    }

    whole_numbers!(deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32, deserialize_u64 u64, deserialize_i32 i32);

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        if let Value::Boolean(boolean) = self.node.value {
            visitor.visit_bool(boolean)
        } else {
            self.must_be("true or false")
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.node.text().map_or_else(
            || self.must_be("text in quotes"),
            |text| visitor.visit_str(text),
        )
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let Value::List(items) = &self.node.value else {
            return self.must_be("a list");
        };
        visitor.visit_seq(Items {
            list: self,
            rest: items.iter(),
        })
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match &self.node.value {
            Value::List(items) if items.len() != length => Err(de::Error::custom(format_args!(
                "needs {length} values, not {}",
                items.len()
            ))),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.table(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        self.table(Some(fields), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match &self.node.value {
            Value::Text(name) => visitor.visit_enum(Variant {
                outer: self,
                name,
                content: None,
            }),
            Value::Table(entries) if entries.len() == 1 => visitor.visit_enum(Variant {
                outer: self,
                name: &entries[0].key,
                content: Some(&entries[0].node),
            }),
            _ => Err(de::Error::custom(format_args!(
                "must be just one of `{}`",
                variants.join("`, `")
            ))),
        }
    }

    serde::forward_to_deserialize_any! { i8 i16 i64 char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any }
}

struct Items<'a, 's> {
    list: Reader<'a, 's>,
    rest: std::slice::Iter<'a, Node>,
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_> {
    type Error = Problem;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Problem> {
        self.rest
            .next()
            .map(|item| {
                self.list
                    .inner(item, self.list.key, |reader| seed.deserialize(reader))
            })
            .transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.rest.len())
    }
}

struct Entries<'a, 's> {
    table: Reader<'a, 's>,
    fields: Option<&'static [&'static str]>,
    rest: std::slice::Iter<'a, Entry>,
    current: Option<&'a Entry>,
}

impl<'de> de::MapAccess<'de> for Entries<'_, '_> {
    type Error = Problem;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Problem> {
        let mut log = self.table.log.borrow_mut();
        for entry in &mut self.rest {
            match self.fields {
                _ if log.struck.contains(&entry.place)
                    || self.table.also.contains(&entry.key.as_str()) => {}
                Some(fields) if !fields.contains(&entry.key.as_str()) => {
                    log.sources
                        .unknown_key(entry, fields.iter().chain(self.table.also).copied());
                }
                _ => {
                    self.current = Some(entry);
                    return seed
                        .deserialize(entry.key.as_str().into_deserializer())
                        .map(Some);
                }
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Problem> {
        let entry = self
            .current
            .take()
            .ok_or_else(|| de::Error::custom("has a value with no key"))?;
        let value = self
            .table
            .inner(&entry.node, &entry.key, |reader| seed.deserialize(reader));
        value.map_err(|problem| Problem {
            entry: problem.entry.or(Some(entry.place)),
            ..problem
        })
    }
}

struct Variant<'a, 's> {
    outer: Reader<'a, 's>,
    name: &'a str,
    content: Option<&'a Node>,
}

impl<'a, 's> Variant<'a, 's> {
    fn content<T>(
        self,
        read: impl FnOnce(Reader<'a, 's>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let needs_value = || {
            de::Error::custom(format_args!(
                "needs a value, as in {{ {} = ... }}",
                self.name
            ))
        };
        self.outer
            .inner(self.content.ok_or_else(needs_value)?, self.name, read)
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_, '_> {
    type Error = Problem;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Problem> {
        seed.deserialize(self.name.into_deserializer())
            .map(|variant| (variant, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, '_> {
    type Error = Problem;

    fn unit_variant(self) -> Result<(), Problem> {
        self.content.map_or(Ok(()), |_| {
            self.outer.must_be(format_args!("just \"{}\"", self.name))
        })
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Problem> {
        self.content(|reader| seed.deserialize(reader))
    }

    fn tuple_variant<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        self.content(|reader| de::Deserializer::deserialize_tuple(reader, length, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        self.content(|reader| reader.table(Some(fields), visitor))
    }
}
