//! Finds the force fields near a projectile's path.

use super::{Region, Shape};
use crate::defs::Force;
use crate::geometry::{Ball, Bounds, Grid, slop};
use crate::math::Vector;
use crate::store::reusing_clone;

/// A path that may meet more fields than this is tested against them all.
const MOST_NEARBY: usize = 32;

#[derive(Default)]
pub(super) struct FieldIndex<const N: usize> {
    /// By slot, a ball around each field that has an edge.
    grid: Grid<N>,
    /// The slots of the others.
    unbounded: Vec<u32>,
    slot_count: u32,
}
reusing_clone!([const N: usize] FieldIndex<N> { grid, unbounded, slot_count });

impl<const N: usize> FieldIndex<N> {
    pub fn insert(&mut self, slot: u32, force: &Force<N>) {
        self.slot_count = self.slot_count.max(slot + 1);
        let Some(region) = Region::of(force) else {
            return self.unbounded.push(slot);
        };
        let ball = match region.shape {
            Shape::Box(bounds) => Ball::padded(bounds.centre(), bounds.size().length() / 2.0),
            Shape::Ball { centre, radius } => Ball::padded(centre, radius),
        };
        self.grid.set(slot, ball);
    }

    pub fn remove(&mut self, slot: u32) {
        self.unbounded.retain(|&other| other != slot);
        self.grid.set(slot, Ball::ABSENT);
    }

    /// The slots of the fields that may act on a straight move. They come in order, as the order of
    /// a sum changes its rounding.
    #[inline]
    pub fn along(
        &self,
        from: Vector<N>,
        travel: Vector<N>,
        uses_caches: bool,
    ) -> impl Iterator<Item = u32> {
        let mut nearby = [0; MOST_NEARBY];
        let found = if uses_caches && self.grid.has_cells() {
            self.search(from, from + travel, &mut nearby)
        } else {
            None
        };
        let count = found.map_or(self.slot_count, |count| count as u32);
        (0..count).map(move |index| match found {
            Some(_) => nearby[index as usize],
            None => index,
        })
    }

    /// Lists the slots in `nearby`, and gives their number. `None` if they do not fit.
    #[inline(never)]
    fn search(
        &self,
        from: Vector<N>,
        to: Vector<N>,
        nearby: &mut [u32; MOST_NEARBY],
    ) -> Option<usize> {
        if !Bounds::ALL.contains(to) {
            return None;
        }
        let mut count = self.unbounded.len();
        nearby.get_mut(..count)?.copy_from_slice(&self.unbounded);
        let rounding = (slop(from.to_f64()) + slop(to.to_f64())) as f32;
        self.grid.query_sweep(from, to, rounding, &mut |slot| {
            if count <= MOST_NEARBY && !nearby[..count].contains(&slot) {
                nearby[count % MOST_NEARBY] = slot;
                count += 1;
            }
            1.0
        });
        nearby.get_mut(..count)?.sort_unstable();
        Some(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::defs::Falloff;
    use crate::math::Random;

    fn field<const N: usize>(random: &mut Random) -> Force<N> {
        let position = random.in_box(100.0);
        // A few are large enough to cover the rest.
        let radius = 0.3 / (random.next_f32() + 1e-3);
        let uniform = |bounds: Option<Bounds<N>>| Force::Uniform {
            force: Vector::X,
            bounds,
        };
        match random.next_u64() % 50 {
            0 => uniform(None),
            1..25 => uniform(Some(Bounds::new(position, position).expanded(radius))),
            _ => Force::Radial {
                position,
                radius,
                push: 1.0,
                swirl: 0.0,
                falloff: Falloff::default(),
            },
        }
    }

    fn check_against_a_scan<const N: usize>() {
        let random = &mut Random::new(1, N as u64, 0);
        let mut index = FieldIndex::<N>::default();
        let mut fields = vec![None; 300];
        let [mut crossed, mut offered, mut scanned] = [0; 3];
        for _ in 0..3000 {
            let slot = random.next_u64() as usize % fields.len();
            if fields[slot].take().is_some() {
                index.remove(slot as u32);
            }
            if random.next_f32() < 0.8 {
                index.insert(slot as u32, fields[slot].insert(field(random)));
            }

            let from = random.in_box(100.0);
            let length = [0.0, 2.0, 200.0][slot % 3];
            let travel = random.in_box(length);
            let found: Vec<u32> = index.along(from, travel, true).collect();
            assert!(found.is_sorted_by(|a, b| a < b));
            for (slot, force) in (0..).zip(&fields) {
                let Some(force) = force else { continue };
                let is_crossed = Region::of(force).is_none_or(|region| {
                    let crossing = region.crossing(from, travel);
                    crossing.is_some_and(|[enter, exit]| enter <= 1.0 && exit >= 0.0)
                });
                assert!(!is_crossed || found.contains(&slot));
                crossed += usize::from(is_crossed && Region::of(force).is_some());
                scanned += 1;
            }
            offered += found.len();
        }
        assert!(crossed > 500, "{crossed}");
        assert!(offered < scanned / 10, "{offered} of {scanned}");
    }

    #[test]
    fn it_gives_every_field_that_a_move_crosses_and_few_others() {
        check_against_a_scan::<2>();
        check_against_a_scan::<3>();
    }
}
