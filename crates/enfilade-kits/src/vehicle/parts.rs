//! What a host can lend a vehicle for a tick. A closure will do for each.

use enfilade::Vec3;

use super::VehicleState;

/// What a driver does. Each is from -1 to 1; more counts as that, and NaN as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drive {
    /// Forward, or below 0 backward.
    pub throttle: f32,
    /// The share of the largest angle that the wheel turns toward: left, or below 0 right.
    pub steering: f32,
}

/// Drives a vehicle: keys, a network or a computer.
pub trait Controller {
    /// Asked as each tick begins, until the vehicle is destroyed.
    fn drive(&mut self, state: &VehicleState) -> Drive;
}

/// Shows a vehicle.
pub trait Renderer {
    /// Told as each tick ends.
    fn show(&mut self, state: &VehicleState);
}

/// Keeps a vehicle out of a level's walls.
pub trait Collider {
    /// The deepest overlap of a disc on the ground with a wall.
    fn overlap(&mut self, centre: Vec3, radius: f32) -> Option<Overlap>;
}

/// The way out of a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    /// Away from the wall. Only its level part counts.
    pub normal: Vec3,
    /// How far. It counts as none unless it is above 0, and within the limit on any size.
    pub depth: f32,
}

/// The parts for one tick. They are lent rather than owned, so they can borrow from the host, and a vehicle stays a
/// plain value to copy and roll back.
#[derive(Default)]
pub struct Parts<'a> {
    /// With none it coasts.
    pub controller: Option<&'a mut dyn Controller>,
    /// With none it is not shown.
    pub renderer: Option<&'a mut dyn Renderer>,
    /// With none it meets no walls.
    pub collider: Option<&'a mut dyn Collider>,
}

/// Holds the controls where they are.
impl Controller for Drive {
    fn drive(&mut self, _: &VehicleState) -> Drive {
        *self
    }
}

impl<F: FnMut(&VehicleState) -> Drive> Controller for F {
    fn drive(&mut self, state: &VehicleState) -> Drive {
        self(state)
    }
}

impl<F: FnMut(&VehicleState)> Renderer for F {
    fn show(&mut self, state: &VehicleState) {
        self(state);
    }
}

impl<F: FnMut(Vec3, f32) -> Option<Overlap>> Collider for F {
    fn overlap(&mut self, centre: Vec3, radius: f32) -> Option<Overlap> {
        self(centre, radius)
    }
}
