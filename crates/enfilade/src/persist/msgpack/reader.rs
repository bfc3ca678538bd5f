//! Reads MessagePack one value at a time. Nothing here is generic, so it is compiled once.

use std::fmt;

use rmp::Marker;

/// Deeper than any pattern may nest.
const MAX_DEPTH: u32 = 256;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct ReadError(Box<str>);

impl ReadError {
    #[cold]
    pub fn new(message: &dyn fmt::Display) -> Self {
        Self(message.to_string().into())
    }
}

pub(super) type Result<T> = std::result::Result<T, ReadError>;

/// A value, or the start of a list or map with the number of its entries.
enum Token<'a> {
    Nil,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    F32(f32),
    F64(f64),
    Text(&'a [u8]),
    Bytes(&'a [u8]),
    List(u32),
    Map(u32),
}

pub(super) struct Reader<'a> {
    rest: &'a [u8],
    depth: u32,
    /// The last field or variant that was read, for errors.
    field: &'a str,
    pub allows_non_finite: bool,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            rest: bytes,
            depth: 0,
            field: "value",
            allows_non_finite: false,
        }
    }

    #[cold]
    pub fn error(&self, problem: &str) -> ReadError {
        ReadError::new(&format_args!("a `{}` in it {problem}", self.field))
    }

    fn take(&mut self, length: u64) -> Result<&'a [u8]> {
        if length > self.rest.len() as u64 {
            return Err(ReadError::new(&"its body ends too soon"));
        }
        let (taken, rest) = self.rest.split_at(length as usize);
        self.rest = rest;
        Ok(taken)
    }

    fn big_endian(&mut self, width: u64) -> Result<u64> {
        let bytes = self.take(width)?;
        Ok(bytes
            .iter()
            .fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// Bytes that follow their length, which is `width` bytes wide.
    fn counted(&mut self, width: u64) -> Result<&'a [u8]> {
        let length = self.big_endian(width)?;
        self.take(length)
    }

    fn token(&mut self) -> Result<Token<'a>> {
        Ok(match Marker::from_u8(self.take(1)?[0]) {
            Marker::Null => Token::Nil,
            Marker::True => Token::Bool(true),
            Marker::False => Token::Bool(false),
            Marker::FixPos(number) => Token::Unsigned(number.into()),
            Marker::U8 => Token::Unsigned(self.big_endian(1)?),
            Marker::U16 => Token::Unsigned(self.big_endian(2)?),
            Marker::U32 => Token::Unsigned(self.big_endian(4)?),
            Marker::U64 => Token::Unsigned(self.big_endian(8)?),
            Marker::FixNeg(number) => Token::Signed(number.into()),
            Marker::I8 => Token::Signed((self.big_endian(1)? as i8).into()),
            Marker::I16 => Token::Signed((self.big_endian(2)? as i16).into()),
            Marker::I32 => Token::Signed((self.big_endian(4)? as i32).into()),
            Marker::I64 => Token::Signed(self.big_endian(8)? as i64),
            Marker::F32 => Token::F32(f32::from_bits(self.big_endian(4)? as u32)),
            Marker::F64 => Token::F64(f64::from_bits(self.big_endian(8)?)),
            Marker::FixStr(length) => Token::Text(self.take(length.into())?),
            Marker::Str8 => Token::Text(self.counted(1)?),
            Marker::Str16 => Token::Text(self.counted(2)?),
            Marker::Str32 => Token::Text(self.counted(4)?),
            Marker::Bin8 => Token::Bytes(self.counted(1)?),
            Marker::Bin16 => Token::Bytes(self.counted(2)?),
            Marker::Bin32 => Token::Bytes(self.counted(4)?),
            Marker::FixArray(length) => Token::List(length.into()),
            Marker::Array16 => Token::List(self.big_endian(2)? as u32),
            Marker::Array32 => Token::List(self.big_endian(4)? as u32),
            Marker::FixMap(length) => Token::Map(length.into()),
            Marker::Map16 => Token::Map(self.big_endian(2)? as u32),
            Marker::Map32 => Token::Map(self.big_endian(4)? as u32),
            _ => return Err(self.error("is of a type that no format uses")),
        })
    }

    /// Reads a marker only if it is this one.
    fn accept(&mut self, marker: Marker) -> bool {
        let is_next = self.rest.first() == Some(&marker.to_u8());
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    #[inline(never)]
    pub fn accept_nil(&mut self) -> bool {
        self.accept(Marker::Null)
    }

    #[inline(never)]
    pub fn bool(&mut self) -> Result<bool> {
        match self.token()? {
            Token::Bool(value) => Ok(value),
            _ => Err(self.error("is not true or false")),
        }
    }

    #[inline(never)]
    pub fn unsigned(&mut self) -> Result<u64> {
        match self.token()? {
            Token::Unsigned(number) => Ok(number),
            _ => Err(self.error("is not a whole number from 0")),
        }
    }

    #[inline(never)]
    pub fn signed(&mut self) -> Result<i64> {
        match self.token()? {
            Token::Signed(number) => Ok(number),
            Token::Unsigned(number) if number <= i64::MAX as u64 => Ok(number as i64),
            _ => Err(self.error("is not a whole number")),
        }
    }

    #[inline(never)]
    pub fn f32(&mut self) -> Result<f32> {
        match self.token()? {
            Token::F32(number) if number.is_finite() || self.allows_non_finite => Ok(number),
            Token::F32(number) => Err(self.error(&format!("is {number}"))),
            _ => Err(self.error("is not a 32-bit number")),
        }
    }

    #[inline(never)]
    pub fn f64(&mut self) -> Result<f64> {
        match self.token()? {
            Token::F64(number) if number.is_finite() || self.allows_non_finite => Ok(number),
            Token::F64(number) => Err(self.error(&format!("is {number}"))),
            _ => Err(self.error("is not a 64-bit number")),
        }
    }

    #[inline(never)]
    pub fn text(&mut self) -> Result<&'a str> {
        match self.token()? {
            Token::Text(bytes) => str::from_utf8(bytes).map_err(|_| self.error("is not UTF-8")),
            _ => Err(self.error("is not text")),
        }
    }

    /// The name of a field or a variant.
    #[inline(never)]
    pub fn name(&mut self) -> Result<&'a str> {
        self.field = self.text()?;
        Ok(self.field)
    }

    #[inline(never)]
    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        match self.token()? {
            Token::Bytes(bytes) => Ok(bytes),
            _ => Err(self.error("is not bytes")),
        }
    }

    /// Goes into a list, and gives its length. [`leave`](Self::leave) must follow.
    #[inline(never)]
    pub fn enter_list(&mut self) -> Result<u32> {
        match self.token()? {
            Token::List(length) => self.enter(length),
            _ => Err(self.error("is not a list")),
        }
    }

    /// Goes into a map, and gives the number of its keys. [`leave`](Self::leave) must follow.
    #[inline(never)]
    pub fn enter_map(&mut self) -> Result<u32> {
        match self.token()? {
            Token::Map(length) => self.enter(length),
            _ => Err(self.error("is not a map")),
        }
    }

    /// Goes up to a variant's name, and says whether a value follows that. A variant with a value
    /// is a map of one key, and one without is its name alone.
    #[inline(never)]
    pub fn enter_variant(&mut self) -> bool {
        self.accept(Marker::FixMap(1))
    }

    fn enter(&mut self, length: u32) -> Result<u32> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.error("is nested too deeply"));
        }
        Ok(length)
    }

    /// Comes out of a list or map, of which `unread` entries are left.
    #[inline(never)]
    pub fn leave(&mut self, unread: u32) -> Result<()> {
        self.depth -= 1;
        if unread > 0 {
            return Err(self.error("has too many entries"));
        }
        Ok(())
    }

    /// Passes over one value, with all that it holds.
    #[inline(never)]
    pub fn skip(&mut self) -> Result<()> {
        let mut unread = 1u64;
        while unread > 0 {
            let inner = match self.token()? {
                Token::List(length) => u64::from(length),
                Token::Map(length) => 2 * u64::from(length),
                _ => 0,
            };
            unread = (unread - 1).saturating_add(inner);
        }
        Ok(())
    }
}
