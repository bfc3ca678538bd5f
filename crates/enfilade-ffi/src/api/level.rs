//! Walls, forces and wind.

use bytemuck::{AnyBitPattern, CheckedBitPattern};
use enfilade::{Falloff, Force, WallShape};

use super::{
    ForceHandle, Maybe, Optional, Quat, Region, Result, Tag, Vec3, WallHandle, World, invalid,
    points,
};

/// A piece of static level geometry. Its shape is given by the call that adds it.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Wall {
    /// The wall's position.
    pub position: Vec3,
    /// The wall's rotation.
    pub rotation: Quat,
    /// The collision layers, which are matched against a projectile's mask; 1 by default.
    pub layers: Maybe<u32>,
    /// The surface tag. Hits report it, and a projectile's definition can respond to it.
    pub surface: Tag,
    /// A value of your own, which the wall's events report.
    pub user: u64,
}

/// A force that is the same throughout a box, or everywhere.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct UniformForce {
    /// The force.
    pub force: Vec3,
    /// The box in which it acts. If this is unset, it acts everywhere.
    pub bounds: Maybe<Region>,
}

/// A force that pushes away from a point, and swirls around it.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct RadialForce {
    /// The centre.
    pub position: Vec3,
    /// How far from the centre it acts.
    pub radius: f32,
    /// The force away from the centre. A negative one attracts.
    pub push: f32,
    /// The force around the centre: anticlockwise in 2D, and about +y in 3D.
    pub swirl: f32,
    /// Whether both forces fall off linearly, to zero at the radius.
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

    /// Adds a solid box. `size` is its full size along each axis.
    pub fn add_box_wall(&mut self, wall: &Wall, size: Vec3) -> Result<WallHandle> {
        self.add_wall(wall, WallShape::Box(size.get()))
    }

    /// Adds a solid circle in 2D, or a solid sphere in 3D.
    pub fn add_ball_wall(&mut self, wall: &Wall, radius: f32) -> Result<WallHandle> {
        let shape = if N == 2 {
            WallShape::Circle(radius)
        } else {
            WallShape::Sphere(radius)
        };
        self.add_wall(wall, shape)
    }

    /// Adds a 2D wall of lines from each vertex to the next. `vertices` has 2 numbers for each.
    /// Repeat the first vertex to close the outline.
    pub fn add_polyline_wall(&mut self, wall: &Wall, vertices: &[f32]) -> Result<WallHandle> {
        let vertices = points("vertices", vertices)?.to_vec();
        self.add_wall(wall, WallShape::Polyline(vertices))
    }

    /// Adds a 3D triangle mesh. `vertices` has 3 numbers for each vertex, and `indices` has 3 for
    /// each triangle. `surfaces` is empty, or has a tag for each triangle.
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
        let mesh = enfilade::Mesh {
            vertices: points("vertices", vertices)?.to_vec(),
            triangles: triangles.to_vec(),
            surfaces: surfaces.iter().copied().map(Tag::get).collect(),
        };
        self.add_wall(wall, WallShape::Mesh(mesh))
    }

    /// Removes a wall. Projectiles that rested on it or stuck to it fly again.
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

    /// Adds a force on physical projectiles that acts around a point.
    pub fn add_radial_force(&mut self, force: &RadialForce) -> Result<ForceHandle> {
        let force = Force::Radial {
            position: force.position.get(),
            radius: force.radius,
            push: force.push,
            swirl: force.swirl,
            falloff: if force.fades {
                Falloff::Linear
            } else {
                Falloff::None
            },
        };
        self.inner.add_force(force).map(Into::into)
    }

    /// Removes a force field.
    pub fn remove_force(&mut self, force: ForceHandle) -> Result {
        self.inner.remove_force(force.get())
    }

    /// Sets the velocity of the wind.
    pub fn set_wind(&mut self, wind: Vec3) -> Result {
        self.inner.set_wind(wind.get())
    }
}
