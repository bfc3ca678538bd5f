//! Lets serde write MessagePack. It cannot fail, so no stored type needs code for errors.

use std::fmt;

use rmp::encode::{self, ByteBuf};
use serde::Serialize;
use serde::ser::{
    self, SerializeMap, SerializeSeq, SerializeStruct, SerializeStructVariant, SerializeTuple,
    SerializeTupleStruct, SerializeTupleVariant, Serializer,
};

#[derive(Debug, thiserror::Error)]
pub(super) enum Never {}

impl ser::Error for Never {
    fn custom<T: fmt::Display>(message: T) -> Self {
        unreachable!("a stored type refused to be written: {message}")
    }
}

type Result<T = ()> = std::result::Result<T, Never>;

#[derive(Default)]
pub(super) struct Writer(pub ByteBuf);

/// Declares methods that write one item. They are never inlined, to keep their callers small.
macro_rules! items {
    ($($name:ident($value:ident: $type:ty) => $write:ident($argument:expr);)*) => {$(
        #[inline(never)]
        fn $name(&mut self, $value: $type) {
            // Writing to memory cannot fail.
            encode::$write(&mut self.0, $argument).ok();
        }
    )*};
}

impl Writer {
    items! {
        bool(value: bool) => write_bool(value);
        unsigned(number: u64) => write_uint(number);
        signed(number: i64) => write_sint(number);
        f32(number: f32) => write_f32(number);
        f64(number: f64) => write_f64(number);
        text(text: &str) => write_str(text);
        bytes(bytes: &[u8]) => write_bin(bytes);
        begin_list(length: usize) => write_array_len(length as u32);
        begin_map(length: usize) => write_map_len(length as u32);
    }

    #[inline(never)]
    fn nil(&mut self) {
        encode::write_nil(&mut self.0).ok();
    }

    /// A variant with a value is a map of one key.
    #[inline(never)]
    fn begin_variant(&mut self, name: &str) {
        self.begin_map(1);
        self.text(name);
    }

    // One copy for each type of field, rather than one for each field.
    #[inline(never)]
    fn field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result {
        self.text(name);
        value.serialize(self)
    }
}

macro_rules! scalars {
    ($($write:ident: $($method:ident($type:ty))*;)*) => {$($(
        #[inline]
        fn $method(self, value: $type) -> Result {
            self.$write(value.into());
            Ok(())
        }
    )*)*};
}

impl Serializer for &mut Writer {
    type Ok = ();
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    scalars! {
        bool: serialize_bool(bool);
        unsigned: serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64);
        signed: serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64);
        f32: serialize_f32(f32);
        f64: serialize_f64(f64);
        text: serialize_str(&str);
        bytes: serialize_bytes(&[u8]);
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_char(self, character: char) -> Result {
        self.serialize_str(character.encode_utf8(&mut [0; 4]))
    }

    fn serialize_none(self) -> Result {
        self.nil();
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: &str) -> Result {
        self.serialize_none()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> Result {
        self.serialize_str(name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        name: &str,
        value: &T,
    ) -> Result {
        self.begin_map(1);
        self.field(name, value)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self> {
        self.serialize_tuple(length.expect("a stored list knows its length"))
    }

    fn serialize_tuple(self, length: usize) -> Result<Self> {
        self.begin_list(length);
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<Self> {
        self.serialize_tuple(length)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, name: &str, length: usize) -> Result<Self> {
        self.begin_variant(name);
        self.serialize_tuple(length)
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self> {
        self.serialize_struct("", length.expect("a stored map knows its length"))
    }

    fn serialize_struct(self, _: &str, length: usize) -> Result<Self> {
        self.begin_map(length);
        Ok(self)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, name: &str, length: usize) -> Result<Self> {
        self.begin_variant(name);
        self.serialize_struct("", length)
    }
}

/// Implements serde's traits for the entries of a list or map. Its length is already written, so
/// nothing marks its end.
macro_rules! entries {
    ($($trait:ident { $($method:ident)* $(; $named_method:ident)? })*) => {$(
        impl $trait for &mut Writer {
            type Ok = ();
            type Error = Never;

            $(fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result {
                value.serialize(&mut **self)
            })*

            $(fn $named_method<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result {
                self.field(name, value)
            })?

            fn end(self) -> Result {
                Ok(())
            }
        }
    )*};
}

entries! {
    SerializeSeq { serialize_element }
    SerializeTuple { serialize_element }
    SerializeTupleStruct { serialize_field }
    SerializeTupleVariant { serialize_field }
    SerializeMap { serialize_key serialize_value }
    SerializeStruct { ; serialize_field }
    SerializeStructVariant { ; serialize_field }
}
