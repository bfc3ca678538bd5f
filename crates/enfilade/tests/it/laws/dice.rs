//! Random values, with few digits so that a scene is easy to read.

use enfilade::{Rotation, Vector};
use fastrand::Rng;

use super::setup::turn;
use crate::support::{between, direction};

#[derive(Clone)]
pub struct Dice(pub Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.usize(..items.len())]
    }

    pub fn number(&mut self, least: f32, most: f32) -> f32 {
        (between(&mut self.0, least, most) * 100.0).round() / 100.0
    }

    /// Zero half of the time, and otherwise up to `most` either way.
    pub fn often_zero(&mut self, most: f32) -> f32 {
        let number = self.number(-most, most);
        self.pick(&[0.0, number])
    }

    pub fn vector<const N: usize>(&mut self, least: f32, most: f32) -> Vector<N> {
        Vector([0; N].map(|_| self.number(least, most)))
    }

    pub fn direction<const N: usize>(&mut self) -> Vector<N> {
        direction(&mut self.0)
    }

    /// A third of these are no rotation at all, as many things in a level are square to its axes.
    pub fn rotation<const N: usize>(&mut self) -> Rotation<N> {
        let Vector([yaw, pitch, roll]) = self.vector(-80.0, 80.0);
        if self.chance(1.0 / 3.0) {
            Rotation::IDENTITY
        } else if N == 2 {
            turn(yaw)
        } else {
            Rotation::yaw_pitch_roll(yaw, pitch, roll).resize()
        }
    }
}
