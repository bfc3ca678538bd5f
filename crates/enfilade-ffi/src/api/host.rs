//! Colliding with the host's own physics world.

use bytemuck::CheckedBitPattern;

use super::{List, Maybe, Quat, Result, Shape, Tag, Vec3, World, convert_all};

/// A shape cast for your own physics world: find the first thing that the shape hits as it moves in
/// a straight line.
#[repr(C)]
pub struct Query {
    /// Where the shape's centre starts.
    pub from: Vec3,
    /// Where the shape's centre ends.
    pub to: Vec3,
    /// The shape. A point asks for a ray cast.
    pub shape: Shape,
    /// The shape's rotation, which stays the same throughout.
    pub rotation: Quat,
    /// The projectile's collision mask.
    pub mask: u32,
    /// The id of a collider to ignore, because the projectile is passing through it.
    pub ignore: Maybe<u64>,
}

impl<const N: usize> From<&enfilade::Query<N>> for Query {
    fn from(query: &enfilade::Query<N>) -> Self {
        Self {
            from: query.from.into(),
            to: query.to.into(),
            shape: query.shape.into(),
            rotation: query.rotation.into(),
            mask: query.mask,
            ignore: query.ignore.into(),
        }
    }
}

/// The result of a query.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Answer {
    /// Whether the shape hit something. If not, the other fields are ignored.
    pub hit: bool,
    /// The fraction of the way at which it hit, from 0 to 1. Give 0 for a shape that starts inside
    /// the collider.
    pub share: f32,
    /// The point that was hit, on the collider's surface.
    pub point: Vec3,
    /// The surface's normal at that point.
    pub normal: Vec3,
    /// How far the line continues inside the collider. It is used only for surfaces that a
    /// projectile penetrates.
    pub thickness: f32,
    /// The surface's tag.
    pub surface: Tag,
    /// Your own id for the collider, which events report as their target.
    pub id: u64,
}

impl Answer {
    fn get<const N: usize>(self) -> Option<enfilade::Answer<N>> {
        if !self.hit {
            return None;
        }
        Some(enfilade::Answer {
            share: self.share,
            point: self.point.get(),
            normal: self.normal.get(),
            id: self.id,
            surface: self.surface.optional(),
            thickness: self.thickness,
        })
    }
}

impl<const N: usize> World<N> {
    /// Starts a tick against your own physics world, whose colliders act as walls. If it returns no
    /// queries, the tick is done. Otherwise the world is unchanged, and waits for `resume_step()`.
    pub fn begin_step(&mut self) -> Result<List<Query>> {
        Ok(List::store(
            &mut self.outputs.queries,
            self.inner.begin_step(),
        ))
    }

    /// Continues a tick, given an answer to each of the last queries. If it returns no more
    /// queries, the tick is done.
    pub fn resume_step(&mut self, answers: &[Answer]) -> Result<List<Query>> {
        let answers = convert_all(&mut self.inputs.answers, answers, Answer::get);
        let queries = self.inner.resume_step(answers)?;
        Ok(List::store(&mut self.outputs.queries, queries))
    }
}
