//! The mathematics of flight: moving a projectile through time, and aiming one.

mod ballistics;
mod drag;
mod integrator;
mod motion;
mod path;
mod spread;

pub(crate) use ballistics::StraightShot;
pub use ballistics::{Ballistics, Solution};
use drag::DragIntegral;
pub(crate) use integrator::{Dynamics, Integrator};
pub(crate) use motion::{FlightMode, Motion, Steering};
pub(crate) use path::{Path, PathTime};
pub(crate) use spread::even_direction;
