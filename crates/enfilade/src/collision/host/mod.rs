//! The questions that a step asks of the host's own physics world, and the host's answers.

mod direct;
mod rounds;

use std::cell::Cell;

use serde::{Deserialize, Serialize};

pub(crate) use self::direct::DirectHost;
pub(crate) use self::rounds::HostRounds;
use super::{Collider, ColliderHit};
use crate::check::{self, Checked};
use crate::geometry::{CastHit, Shape};
use crate::math::{Rotation, Vector, flush_fields};
use crate::tag::Tag;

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
    ///
    /// It is called many times in a step: for a few hundred projectiles at once, and for single
    /// queries that follow from a hit.
    fn answer(&mut self, queries: &[Query<N>], answers: &mut [Option<Answer<N>>]);
}

impl<const N: usize, F: FnMut(&Query<N>) -> Option<Answer<N>>> HostCollision<N> for F {
    fn answer(&mut self, queries: &[Query<N>], answers: &mut [Option<Answer<N>>]) {
        for (answer, query) in answers.iter_mut().zip(queries) {
            *answer = self(query);
        }
    }
}

/// A query with its answer, which is `None` for a miss.
pub(crate) type Answered<const N: usize> = (Query<N>, Option<Answer<N>>);

/// The host has been asked as often as a step may ask it.
pub(crate) struct OutOfRounds;

/// A way of getting the host's answers.
pub(crate) trait AnswerSource<const N: usize> {
    fn answer(&self, query: &Query<N>) -> Result<Option<Answer<N>>, OutOfRounds>;

    /// Answers the first casts of many projectiles, whose answers start as `None`. False if they
    /// must be asked one by one instead.
    fn answer_first_casts(&self, queries: &[Query<N>], answers: &mut [Option<Answer<N>>]) -> bool;

    /// How many queries have counted as misses for now, as they have no answer yet.
    fn unanswered_count(&self) -> usize {
        0
    }

    /// How many more guesses a search may try once one has had no answer.
    fn spare_guesses(&self) -> usize {
        0
    }
}

/// The host's physics world, as a step sees it.
pub(crate) struct Host<'a, const N: usize> {
    pub source: &'a dyn AnswerSource<N>,
    /// The first cast of the projectile that is being swept, so that it is not asked again.
    pub first_cast: Cell<Option<Answered<N>>>,
}

impl<'a, const N: usize> Host<'a, N> {
    pub fn new(source: &'a dyn AnswerSource<N>) -> Self {
        Self {
            source,
            first_cast: Cell::new(None),
        }
    }

    /// See [`AnswerSource::unanswered_count`].
    pub fn unanswered_count(&self) -> usize {
        self.source.unanswered_count()
    }

    /// See [`AnswerSource::spare_guesses`].
    pub fn spare_guesses(&self) -> usize {
        self.source.spare_guesses()
    }

    /// What a query hits.
    pub fn cast(&self, query: Query<N>) -> Option<ColliderHit<N>> {
        let answer = match self.first_cast.get() {
            Some((asked, answer)) if asked == query => Ok(answer),
            _ => self.source.answer(&query),
        };
        let answer = answer.transpose()?;
        let backward = (query.from - query.to).unit_or(Vector::Y);
        let Ok(answer) = answer else {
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
