// STUB
#![allow(missing_docs)]
use crate::{Error, World};
#[derive(Clone, Debug)]
pub struct Replay<const N: usize>;
impl<const N: usize> Replay<N> {
    pub fn to_bytes(&self) -> Vec<u8> {
        todo!()
    }
    pub fn from_bytes(_: &[u8]) -> Result<Self, Error> {
        todo!()
    }
    pub fn ticks(&self) -> u64 {
        todo!()
    }
    pub fn simulation_version(&self) -> u32 {
        todo!()
    }
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    Matched,
    Differed,
    Approximate,
    Ended,
}
#[derive(Debug)]
pub struct Player<const N: usize>;
impl<const N: usize> Player<N> {
    pub fn new(_: Replay<N>) -> Result<Self, Error> {
        todo!()
    }
    pub fn in_world(_: Replay<N>, _: World<N>) -> Result<Self, Error> {
        todo!()
    }
    pub fn world(&self) -> &World<N> {
        todo!()
    }
    pub fn tick(&self) -> u64 {
        todo!()
    }
    pub fn step(&mut self) -> Result<Playback, Error> {
        todo!()
    }
    pub fn seek(&mut self, _: u64) -> Result<(), Error> {
        todo!()
    }
}
