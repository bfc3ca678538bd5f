//! The API for asking what is where.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::geometry::{MovingShape, RoundedBox};
use crate::math::simd::{Lanes, ROWS, WIDTH, set_bits};
use crate::math::{DVector, Real};
use crate::{BodyHandle, Bounds, Contact, Error, ProjectileHandle, Rotation, Shape, Vector, World};

/// A region of the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area<const N: usize> {
    /// Its shape.
    pub shape: Shape,
    /// Its centre.
    pub position: Vector<N>,
    /// How it is turned.
    pub rotation: Rotation<N>,
}

impl<const N: usize> Area<N> {
    /// A circle or sphere.
    pub fn ball(centre: impl Into<Vector<N>>, radius: f32) -> Self {
        Self {
            shape: RoundedBox::<N>::ball(radius).to_shape(),
            position: centre.into(),
            rotation: Rotation::IDENTITY,
        }
    }

    pub(crate) fn check(&self) -> Checked {
        self.shape.check(Some(N))?;
        check::vector("position", self.position)?;
        check::rotation("rotation", self.rotation)
    }
}

impl<const N: usize> From<Bounds<N>> for Area<N> {
    fn from(bounds: Bounds<N>) -> Self {
        let position = bounds.min.lerp(bounds.max, 0.5);
        Self {
            shape: Shape::Box(bounds.size().0.into()),
            position,
            rotation: Rotation::IDENTITY,
        }
    }
}

impl<const N: usize> World<N> {
    /// Replaces `found` with the projectiles whose hitboxes overlap an area, in launch order.
    pub fn projectiles_in(
        &self,
        area: impl Into<Area<N>>,
        found: &mut Vec<ProjectileHandle>,
    ) -> Result<(), Error> {
        let area = area.into();
        area.check()?;
        found.clear();
        self.overlapping(&area, &mut |slot| found.push(self.pool.handle(slot)));
        found.sort_unstable_by_key(|&handle| {
            self.pool
                .find(handle)
                .map_or(0, |slot| self.pool.slot(slot).serial)
        });
        Ok(())
    }

    /// The first body or wall on a straight way, between steps. It passes over sensors, and over the body `from_body`
    /// and its team.
    pub fn raycast(
        &self,
        from: impl Into<Vector<N>>,
        to: impl Into<Vector<N>>,
        from_body: Option<BodyHandle>,
    ) -> Result<Option<Contact<N>>, Error> {
        let (from, to) = (from.into(), to.into());
        check::vector("from", from)?;
        check::vector("to", to)?;
        let team = from_body.and_then(|body| self.bodies.slots.find(body)?.team);
        Ok(self
            .cast_ray(from, to, from_body, team)
            .map(|(contact, _)| contact))
    }

    /// Visits the slots of those projectiles, in no set order.
    pub(crate) fn overlapping(&self, area: &Area<N>, visit: &mut dyn FnMut(u32)) {
        let (form, centre) = (area.shape.rounded_box::<N>(), area.position.to_f64());
        let region = form.to_convex(centre, area.rotation);
        for (head, chunk) in self
            .pool
            .heads
            .iter()
            .zip(&self.pool.chunks)
            .filter(|(head, _)| head.len > 0)
        {
            let kind = self.catalog.kind(head.group.kind);
            let within =
                (form.bounding_radius() + kind.reach) * 1.000_01 + area.position.max_abs() * 1e-6;
            let mut test = |row: usize| {
                let motion = chunk.motion(row);
                let hitbox: MovingShape<N> = kind.hitbox(&motion, &motion);
                if hitbox
                    .convex_at(0.0)
                    .sweep(DVector::default(), &region)
                    .is_some()
                {
                    visit(chunk.slot[row]);
                }
            };
            let rows = head.len as usize;
            fearless_simd::dispatch!(self.instruction_set().0, simd => {
                rows_near(simd, &chunk.position, rows, area.position, within, &mut test);
            });
        }
    }
}

#[inline(always)]
fn rows_near<S: fearless_simd::Simd, const N: usize>(
    simd: S,
    positions: &[[f32; ROWS]; N],
    rows: usize,
    centre: Vector<N>,
    within: f32,
    visit: &mut dyn FnMut(usize),
) {
    let within = Lanes::splat(simd, within);
    for first in (0..rows).step_by(WIDTH) {
        let offset = Lanes::load_vector(simd, positions, first) - Vector::broadcast(within, centre);
        let near = fearless_simd::SimdMask::to_bitmask(
            offset.length_squared().less_or_equal(within * within),
        );
        set_bits(near)
            .map(|lane| first + lane)
            .filter(|&row| row < rows)
            .for_each(&mut *visit);
    }
}
