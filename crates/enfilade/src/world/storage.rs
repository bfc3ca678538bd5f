// STUB
#![allow(missing_docs)]
use crate::{Error, World};
impl<const N: usize> World<N> {
    pub fn to_bytes(&self) -> Vec<u8> {
        todo!()
    }
    pub fn from_bytes(_: &[u8]) -> Result<Self, Error> {
        todo!()
    }
    pub fn load(&mut self, _: &[u8]) -> Result<(), Error> {
        todo!()
    }
}
