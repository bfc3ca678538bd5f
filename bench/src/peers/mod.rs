//! What a game would do without Enfilade, each written as tightly as we know how.

#[cfg(feature = "bulletml")]
pub mod bulletml;
pub mod bullets_2d;
pub mod curtain;
#[cfg(feature = "embree")]
pub mod embree;
pub mod rapier;
pub mod rays_3d;
pub mod towers;
