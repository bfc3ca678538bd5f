//! Where a body's shapes are, and how far they are from a point.

use super::Bodies;
use crate::collision::BodyState;
use crate::geometry::MovingShape;
use crate::handle::BodyHandle;
use crate::math::{DVector, Vector};

impl<const N: usize> Bodies<N> {
    /// Each of a body's shapes on its way through the tick, with the number of its zone. The main
    /// shape has none, and comes last.
    #[inline]
    pub fn shapes<'a>(
        &self,
        handle: BodyHandle,
        body: &'a BodyState<N>,
    ) -> impl Iterator<Item = (Option<u32>, MovingShape<N>)> + use<'a, N> {
        let motion = self.motion(handle);
        let pivot = [motion.from.to_f64(), motion.to.to_f64()];
        let rotation = [body.rotation.start, body.rotation.end];
        let posed_zones = body.zones().iter().zip(&body.zone_poses);
        let zones = posed_zones.zip(0..).map(move |((zone, pose), number)| {
            let poses = [&pose.start, &pose.end];
            let mut mover = MovingShape {
                shape: zone.shape.rounded_box(),
                offset: Vector::ZERO,
                pivot,
                rotation: [0, 1].map(|end| rotation[end] * poses[end].rotation),
            };
            // A zone that keeps its pose swings round with the body. One that changes it goes
            // straight.
            if pose.start == pose.end {
                mover.offset = pose.start.rotation.inverse().apply(pose.start.position);
            } else {
                mover.pivot = [0, 1]
                    .map(|end| pivot[end] + rotation[end].apply_f64(poses[end].position.to_f64()));
            }
            (Some(number), mover)
        });
        let main = body.shape.map(|shape| MovingShape {
            shape,
            offset: Vector::ZERO,
            pivot,
            rotation,
        });
        zones.chain(main.map(|main| (None, main)))
    }

    /// One of those shapes. `None` if the body has gone.
    pub fn shape(&self, handle: BodyHandle, zone: Option<u32>) -> Option<MovingShape<N>> {
        let mut shapes = self.shapes(handle, self.find(handle)?);
        shapes.find_map(|(number, shape)| (number == zone).then_some(shape))
    }

    /// The point of a body that is aimed at: its position, or if it has only zones, the centre of
    /// the first.
    #[inline(always)]
    pub fn aim_point(&self, handle: BodyHandle, body: &BodyState<N>, fraction: f64) -> Vector<N> {
        if body.shape.is_some() {
            self.position(handle, fraction)
        } else {
            self.centre_of_first_zone(handle, body, fraction)
        }
    }

    #[inline(never)]
    fn centre_of_first_zone(
        &self,
        handle: BodyHandle,
        body: &BodyState<N>,
        fraction: f64,
    ) -> Vector<N> {
        match self.shapes(handle, body).next() {
            Some((_, zone)) => zone.centre_at(fraction).to_f32(),
            None => self.position(handle, fraction),
        }
    }

    /// The distance that [`closest_point`](Self::closest_point) gives, quickly for a ball.
    #[inline(always)]
    pub fn distance(
        &self,
        handle: BodyHandle,
        body: &BodyState<N>,
        point: DVector<N>,
        fraction: f64,
    ) -> Option<f64> {
        if let Some(shape) = body.shape
            && shape.is_ball()
            && body.zone_poses.is_empty()
        {
            let to_centre = (self.position(handle, fraction).to_f64() - point).length();
            return Some((to_centre - f64::from(shape.radius)).max(0.0));
        }
        let (distance, _) = self.closest_point(handle, body, point, fraction)?;
        Some(distance)
    }

    /// The distance from `point` to a body's surface, which is 0 inside it, and the body's closest
    /// point. `None` if the body has no shape.
    #[inline(never)]
    pub fn closest_point(
        &self,
        handle: BodyHandle,
        body: &BodyState<N>,
        point: DVector<N>,
        fraction: f64,
    ) -> Option<(f64, DVector<N>)> {
        let closest = self
            .shapes(handle, body)
            .map(|(_, shape)| shape.convex_at(fraction).nearest(point, DVector::default()))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        if closest.distance > 0.0 {
            Some((closest.distance, closest.point))
        } else {
            Some((0.0, point))
        }
    }
}
