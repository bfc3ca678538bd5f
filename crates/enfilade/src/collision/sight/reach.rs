//! What a splash reaches, and so what a proximity fuse senses.

use super::Sight;
use crate::collision::{Filter, Queries};
use crate::geometry::slop;
use crate::handle::BodyHandle;
use crate::math::DVector;

/// A ball that walls and solid bodies cast shadows in.
pub(crate) struct Reach<const N: usize> {
    /// Distance is measured from here.
    pub centre: DVector<N>,
    /// Lines of sight run from here.
    pub eye: DVector<N>,
    pub radius: f32,
    /// The layers that cast shadows.
    pub mask: u32,
}

impl<const N: usize> Reach<N> {
    /// Whether some part of a body is both within it and in the open.
    pub fn touches(&self, handle: BodyHandle, queries: &Queries<'_, N>) -> bool {
        let bodies = queries.bodies;
        let Some(body) = bodies.hittable(handle) else {
            return false;
        };
        let fraction = queries.cx.timing.fraction();
        let Some((distance, closest)) = bodies.closest_point(handle, body, self.centre, fraction)
        else {
            return false;
        };
        // A proximity fuse goes off at the very edge, give or take rounding.
        let reach = f64::from(self.radius) + slop(self.centre);
        if distance > reach {
            return false;
        }
        if !queries.has_obstacles() {
            return true;
        }

        // A body that only rests against the far side of a thin wall is behind it.
        let middle = bodies.aim_point(handle, body, fraction).to_f64();
        let inward = (middle - closest).unit_or(DVector::default());
        let path = [self.eye, closest + inward * (16.0 * slop(closest))];
        // Any solid body shields, whatever its team.
        let shields = Filter::default().mask(self.mask).ignore(handle);
        let sight = Sight {
            reach,
            sees_inside: true,
            ..Sight::new(queries, &path, shields)
        };
        sight.is_clear() || sight.find_exposed(handle, body).is_some()
    }
}
