//! Walls, forces and wind.

use bytemuck::{AnyBitPattern, CheckedBitPattern};
use enfilade::{Falloff, Force, WallShape};

use super::{
    ForceHandle, Maybe, Optional, Quat, Region, Result, Tag, Vec3, WallHandle, World, invalid,
    points,
};

/// Level geometry, which stands still: all but its shape.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Wall {
    /// Where it is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// Matched against a projectile's mask; 1 by default.
    pub layers: Maybe<u32>,
    /// Reported by hits on it, and looked up in a projectile's surfaces.
    pub surface: Tag,
    /// Yours, reported in its events.
    pub user: u64,
}

/// The same force throughout a box, or everywhere.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct UniformForce {
    /// The force.
    pub force: Vec3,
    /// Where it acts.
    pub bounds: Maybe<Region>,
}

/// A push from a point, and a swirl around it.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct RadialForce {
    /// Its centre.
    pub position: Vec3,
    /// How far it acts.
    pub radius: f32,
    /// Away from the centre; negative to attract.
    pub push: f32,
    /// Around the centre: anticlockwise in 2D, about +y in 3D.
    pub swirl: f32,
    /// Both weaken steadily, to nothing at the radius.
    pub fades: bool,
}

impl<const N: usize> World<N> {
    fn add_wall(&mut self, wall: &Wall, shape: WallShape<N>) -> Result<WallHandle> {
        let wall = enfilade::Wall {
            shape,
            position: wall.position.get(),
            rotation: wall.rotation.get(),
            surface: wall.surface.optional(),
            layers: wall.layers.get().unwrap_or(1),
            user: wall.user,
        };
        self.inner.add_wall(wall).map(Into::into)
    }

    /// Adds a solid box of these full sizes.
    pub fn add_box_wall(&mut self, wall: &Wall, size: Vec3) -> Result<WallHandle> {
        self.add_wall(wall, WallShape::Box(size.get()))
    }

    /// Adds a solid circle or sphere.
    pub fn add_ball_wall(&mut self, wall: &Wall, radius: f32) -> Result<WallHandle> {
        self.add_wall(
            wall,
            if N == 2 {
                WallShape::Circle(radius)
            } else {
                WallShape::Sphere(radius)
            },
        )
    }

    /// Adds lines from each point to the next, in 2D, from 2 numbers for each. Repeat the first to close it.
    pub fn add_polyline_wall(&mut self, wall: &Wall, vertices: &[f32]) -> Result<WallHandle> {
        self.add_wall(
            wall,
            WallShape::Polyline(points("vertices", vertices)?.to_vec()),
        )
    }

    /// Adds triangles, in 3D, from 3 numbers for each vertex and 3 indices for each triangle. `surfaces` is empty,
    /// or has a tag for each triangle.
    pub fn add_mesh_wall(
        &mut self,
        wall: &Wall,
        vertices: &[f32],
        indices: &[u32],
        surfaces: Optional<&[Tag]>,
    ) -> Result<WallHandle> {
        let (triangles, []) = indices.as_chunks() else {
            return Err(invalid("indices", "needs 3 for each triangle"));
        };
        let (vertices, surfaces) = (
            points("vertices", vertices)?.to_vec(),
            surfaces.iter().copied().map(Tag::get).collect(),
        );
        self.add_wall(
            wall,
            WallShape::Mesh(enfilade::Mesh {
                vertices,
                triangles: triangles.to_vec(),
                surfaces,
            }),
        )
    }

    /// Removes a wall. What rested on it or stuck to it flies again.
    pub fn remove_wall(&mut self, wall: WallHandle) -> Result {
        self.inner.remove_wall(wall.get())
    }

    /// Adds a force on physical projectiles that is the same throughout a box, or everywhere.
    pub fn add_uniform_force(&mut self, force: &UniformForce) -> Result<ForceHandle> {
        let force = Force::Uniform {
            force: force.force.get(),
            bounds: force.bounds.get().map(Region::get),
        };
        self.inner.add_force(force).map(Into::into)
    }

    /// Adds a force on physical projectiles around a point.
    pub fn add_radial_force(&mut self, force: &RadialForce) -> Result<ForceHandle> {
        let RadialForce {
            position,
            radius,
            push,
            swirl,
            fades,
        } = *force;
        let falloff = if fades {
            Falloff::Linear
        } else {
            Falloff::None
        };
        self.inner
            .add_force(Force::Radial {
                position: position.get(),
                radius,
                push,
                swirl,
                falloff,
            })
            .map(Into::into)
    }

    /// Removes a force field.
    pub fn remove_force(&mut self, force: ForceHandle) -> Result {
        self.inner.remove_force(force.get())
    }

    /// Changes the wind.
    pub fn set_wind(&mut self, wind: Vec3) -> Result {
        self.inner.set_wind(wind.get())
    }
}
