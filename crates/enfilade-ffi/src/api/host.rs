//! Colliding with the host's own physics world.

use bytemuck::CheckedBitPattern;

use super::{List, Maybe, Quat, Result, Shape, Tag, Vec3, World, take};

/// Asks for the first thing in your collision world that a shape meets on a straight way.
#[repr(C)]
pub struct Query {
    /// Where its centre starts.
    pub from: Vec3,
    /// Where its centre ends.
    pub to: Vec3,
    /// A point asks for a ray cast.
    pub shape: Shape,
    /// How the shape is turned, all the way.
    pub rotation: Quat,
    /// The projectile's mask.
    pub mask: u32,
    /// The id of something to pass over, as the projectile is on its way through it.
    pub ignore: Maybe<u64>,
}

impl<const N: usize> From<&enfilade::Query<N>> for Query {
    fn from(it: &enfilade::Query<N>) -> Self {
        let (shape, rotation) = (it.shape.into(), it.rotation.into());
        Self {
            from: it.from.into(),
            to: it.to.into(),
            shape,
            rotation,
            mask: it.mask,
            ignore: it.ignore.into(),
        }
    }
}

/// What a query met.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Answer {
    /// It met something. Otherwise the rest is ignored.
    pub hit: bool,
    /// The share of the way that came before it, from 0 to 1. Give 0 for a shape that starts inside.
    pub share: f32,
    /// On its surface.
    pub point: Vec3,
    /// Its normal there.
    pub normal: Vec3,
    /// How far the way goes on inside it. Only for surfaces that a projectile passes through.
    pub thickness: f32,
    /// Its surface's tag.
    pub surface: Tag,
    /// Yours, reported as the target of events.
    pub id: u64,
}

impl Answer {
    fn get<const N: usize>(self) -> Option<enfilade::Answer<N>> {
        let Self {
            hit,
            share,
            point,
            normal,
            thickness,
            surface,
            id,
        } = self;
        let (point, normal, surface) = (point.get(), normal.get(), surface.optional());
        hit.then_some(enfilade::Answer {
            share,
            point,
            normal,
            id,
            surface,
            thickness,
        })
    }
}

impl<const N: usize> World<N> {
    /// Starts a tick against your own collision world, whose contents act as walls. If it gives no queries, the tick
    /// is done. Otherwise the world is as it was, and waits for `resume_step()`.
    pub fn begin_step(&mut self) -> Result<List<Query>> {
        Ok(List::keep(&mut self.lent.queries, self.inner.begin_step()))
    }

    /// Goes on with a tick, given an answer to each of the last queries. If it gives no more, the tick is done.
    pub fn resume_step(&mut self, answers: &[Answer]) -> Result<List<Query>> {
        let queries =
            self.inner
                .resume_step(take(&mut self.taken.answers, answers, Answer::get))?;
        Ok(List::keep(&mut self.lent.queries, queries))
    }
}
