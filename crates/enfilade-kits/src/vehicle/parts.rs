//! What the host lends a vehicle for one tick. A closure implements each trait.

use enfilade::Vec3;

use super::VehicleState;

/// A driver's input. Each value is clamped to the range from -1 to 1, and NaN counts as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drive {
    /// The throttle: positive drives forward, and negative brakes or reverses.
    pub throttle: f32,
    /// The fraction of full lock that the front wheels turn toward: positive is left.
    pub steering: f32,
}

/// The source of a vehicle's input, such as a keyboard, a network peer or an AI.
pub trait Controller {
    /// Returns the input for the tick that is starting. It is not called once the vehicle is
    /// destroyed.
    fn drive(&mut self, state: &VehicleState) -> Drive;
}

/// Draws a vehicle.
pub trait Renderer {
    /// Receives the vehicle's state at the end of each tick.
    fn show(&mut self, state: &VehicleState);
}

/// Keeps a vehicle out of a level's walls.
pub trait Collider {
    /// Returns the deepest overlap between a wall and a disc on the ground, if there is one.
    fn overlap(&mut self, centre: Vec3, radius: f32) -> Option<Overlap>;
}

/// How to push a disc out of a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    /// The direction away from the wall. Only its horizontal part is used.
    pub normal: Vec3,
    /// How far the disc is inside the wall. The overlap is ignored unless this is above 0 and at
    /// most [`limits::MAGNITUDE`](enfilade::limits::MAGNITUDE).
    pub depth: f32,
}

/// What the host lends a vehicle for one tick.
///
/// The vehicle does not own its parts, so they can borrow from the host, and the vehicle stays a
/// plain value that can be copied and rolled back.
#[derive(Default)]
pub struct Parts<'a> {
    /// Gives the vehicle its input. Without a controller, it coasts.
    pub controller: Option<&'a mut dyn Controller>,
    /// Receives the vehicle's state after the tick.
    pub renderer: Option<&'a mut dyn Renderer>,
    /// Reports the walls that the vehicle touches. Without a collider, there are no walls.
    pub collider: Option<&'a mut dyn Collider>,
}

/// A `Drive` is a controller that always gives the same input.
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
