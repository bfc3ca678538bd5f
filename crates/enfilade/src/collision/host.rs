//! The questions that a step asks of the host's own physics world, and the host's answers.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Collider, ColliderHit};
use crate::check::{self, Checked};
use crate::geometry::{CastHit, Shape};
use crate::math::{Rotation, Vector, flush_fields};
use crate::tag::Tag;
use crate::{digest, limits};

/// A ray cast or shape cast for the host to make in its own physics world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Query<const N: usize> {
    /// Where the centre of the shape starts.
    pub from: Vector<N>,
    /// Where the centre of the shape ends.
    pub to: Vector<N>,
    /// The shape to cast. A point asks for a ray cast.
    pub shape: Shape,
    /// How the shape is turned. It keeps this rotation all the way.
    pub rotation: Rotation<N>,
    /// The projectile's layer `mask`.
    pub mask: u32,
    /// The id of a collider to skip, because the projectile is on its way through it.
    pub ignore: Option<u64>,
}

impl<const N: usize> Query<N> {
    pub(crate) fn ray(from: Vector<N>, to: Vector<N>, mask: u32) -> Self {
        Self {
            from,
            to,
            shape: Shape::Point,
            rotation: Rotation::IDENTITY,
            mask,
            ignore: None,
        }
    }
}

/// The first thing that a [`Query`] hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer<const N: usize> {
    /// The time of impact, as a fraction of the cast from 0 to 1. Give 0 for a shape that starts
    /// inside the collider.
    pub share: f32,
    /// The point of contact, on the collider's surface.
    pub point: Vector<N>,
    /// The collider's outward normal at that point. For a shape that starts overlapping it, this
    /// leads out by the shortest way.
    pub normal: Vector<N>,
    /// Your id for the collider. Events report it as [`Target::Host`](crate::Target::Host).
    pub id: u64,
    /// The tag of the collider's surface.
    pub surface: Option<Tag>,
    /// How far the cast would go on inside the collider. It matters only for surfaces that a
    /// projectile can pass through.
    pub thickness: f32,
}

flush_fields!([const N: usize] Answer<N> { share, point, normal, thickness });

impl<const N: usize> Answer<N> {
    /// An answer with no surface tag and no thickness.
    pub fn new(
        share: f32,
        point: impl Into<Vector<N>>,
        normal: impl Into<Vector<N>>,
        id: u64,
    ) -> Self {
        Self {
            share,
            point: point.into(),
            normal: normal.into(),
            id,
            surface: None,
            thickness: 0.0,
        }
    }

    pub(crate) fn check(&self) -> Checked {
        check::share("share", self.share)?;
        check::vector("point", self.point)?;
        check::vector("normal", self.normal)?;
        check::not_negative("thickness", self.thickness)
    }
}

/// A physics world of the host's, whose colliders act as walls.
///
/// A closure that answers one [`Query`] implements it.
pub trait HostCollision<const N: usize> {
    /// Fills in the answer to each query. The answers start as `None`, which is a miss.
    fn answer(&mut self, queries: &[Query<N>], answers: &mut [Option<Answer<N>>]);
}

impl<const N: usize, F: FnMut(&Query<N>) -> Option<Answer<N>>> HostCollision<N> for F {
    fn answer(&mut self, queries: &[Query<N>], answers: &mut [Option<Answer<N>>]) {
        for (answer, query) in answers.iter_mut().zip(queries) {
            *answer = self(query);
        }
    }
}

/// What the host has answered so far in one tick, and what it has yet to be asked.
#[derive(Default)]
pub(crate) struct HostAnswers<const N: usize> {
    /// The batches that the host has answered.
    rounds: u32,
    /// By the query's digest. It is never iterated, so its order affects nothing.
    known: HashMap<u64, Option<Answer<N>>>,
    /// One thread fills it, through a shared borrow.
    unanswered: Mutex<Vec<Query<N>>>,
}

impl<const N: usize> HostAnswers<N> {
    pub fn begin_tick(&mut self) {
        self.rounds = 0;
        self.known.clear();
    }

    pub fn add_round(&mut self, queries: &[Query<N>], answers: &[Option<Answer<N>>]) {
        self.rounds += 1;
        self.known
            .extend(queries.iter().map(digest::of).zip(answers.iter().copied()));
    }

    /// How many queries have had no answer in this attempt at the tick.
    pub fn unanswered_count(&self) -> usize {
        self.unanswered
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .len()
    }

    /// How many more guesses a search may try once one has had no answer. It doubles with each
    /// round, so a search that ends early asks little, and a long one takes few rounds.
    pub fn spare_guesses(&self) -> usize {
        (1 << self.rounds) - 1
    }

    /// Moves the queries that had no answer to `batch`.
    pub fn take_unanswered(&mut self, batch: &mut Vec<Query<N>>) {
        batch.clear();
        batch.append(
            self.unanswered
                .get_mut()
                .unwrap_or_else(PoisonError::into_inner),
        );
    }

    /// What a query hits. One that has no answer yet is noted, and counts as a miss for now.
    pub fn cast(&self, query: Query<N>) -> Option<ColliderHit<N>> {
        let backward = (query.from - query.to).unit_or(Vector::Y);
        let Some(&answer) = self.known.get(&digest::of(&query)) else {
            if self.rounds < limits::HOST_ROUNDS {
                self.unanswered
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(query);
                return None;
            }
            let cast = CastHit {
                fraction: 0.0,
                point: query.from.to_f64(),
                normal: backward.to_f64(),
                initial_overlap: false,
            };
            return Some(ColliderHit {
                cast,
                collider: Collider::Unanswered,
                surface: None,
            });
        };
        let answer = answer?;
        let cast = CastHit {
            fraction: answer.share.into(),
            point: answer.point.to_f64(),
            normal: answer.normal.unit_or(backward).to_f64(),
            initial_overlap: answer.share == 0.0,
        };
        let collider = Collider::Host {
            id: answer.id,
            thickness: answer.thickness,
        };
        Some(ColliderHit {
            cast,
            collider,
            surface: answer.surface,
        })
    }
}
