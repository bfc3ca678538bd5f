//! Finds the items along a sweep.

use fearless_simd::{f32x8, prelude::*};

use super::{BRANCHES, LEAF, MAX_DEPTH, Node, Tree};
use crate::math::simd::{prefetch_all, set_bits};
use crate::math::{DVector, InstructionSet, Vector};

/// Each level of a descent leaves all of a node's children but one on the stack.
const STACK_SIZE: usize = (BRANCHES - 1) * MAX_DEPTH + 1;

/// Added to a limit on the fraction, to make up for rounding it to `f32`.
const FRACTION_PADDING: f32 = 1e-6;

/// A rate of zero is replaced by this, so that its inverse is finite.
const MIN_RATE: f32 = 1e-20;

/// A ball that moves from `from` by `delta`.
#[derive(Clone, Copy)]
pub(crate) struct BallCast<const N: usize> {
    pub from: DVector<N>,
    pub delta: DVector<N>,
    pub radius: f64,
}

/// A child that is waiting on the stack.
#[derive(Clone, Copy, Default)]
struct Pending {
    child: u32,
    /// Where the cast enters the child's bounds.
    fraction: f32,
}

impl<const N: usize> Tree<N> {
    /// Visits, roughly nearest first, each item whose bounds the ball may touch by `max_fraction`
    /// of its move. `visit` gets the item's number and a fraction before which the ball cannot
    /// touch it, and returns the new `max_fraction`.
    pub fn cast(
        &self,
        set: InstructionSet,
        cast: BallCast<N>,
        max_fraction: f64,
        visit: &mut dyn FnMut(u32, f64) -> f64,
    ) {
        // Only a forged save holds such large numbers, but they would meet a node's unused lanes.
        let magnitude_squared =
            cast.from.length_squared() + cast.delta.length_squared() + cast.radius * cast.radius;
        if magnitude_squared < 1e60 && !self.nodes.is_empty() {
            fearless_simd::dispatch!(set.0, simd => self.descend(simd, cast, max_fraction, visit));
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(
        &self,
        simd: S,
        cast: BallCast<N>,
        max_fraction: f64,
        visit: &mut dyn FnMut(u32, f64) -> f64,
    ) {
        let ray = WideRay::new(simd, cast);
        let mut max_fraction = max_fraction as f32 + FRACTION_PADDING;
        // The default entry is the root.
        let mut stack = [Pending::default(); STACK_SIZE];
        let mut height = 1;
        while height > 0 {
            height -= 1;
            let Pending { child, fraction } = stack[height];
            if fraction > max_fraction {
                continue;
            }
            if child & LEAF != 0 {
                max_fraction = visit(child & !LEAF, fraction.into()) as f32 + FRACTION_PADDING;
                continue;
            }
            let node = &self.nodes[child as usize];
            let (enter, exit) = ray.clip(simd, node, max_fraction);
            let fractions = enter.to_array();

            // An insertion sort of the children that are met leaves the nearest on top.
            let first_sibling = height;
            for lane in set_bits(enter.simd_le(exit).to_bitmask()) {
                // The `%` changes nothing, but spares a bounds check.
                let child = node.children[lane % BRANCHES];
                let fraction = fractions[lane % BRANCHES];
                if child & LEAF == 0 {
                    prefetch_all(self.nodes.as_ptr().wrapping_add(child as usize));
                }
                let mut slot = height;
                while slot > first_sibling && stack[slot - 1].fraction < fraction {
                    stack[slot] = stack[slot - 1];
                    slot -= 1;
                }
                stack[slot] = Pending { child, fraction };
                height += 1;
            }
        }
    }
}

/// A cast, made ready for testing all of a node's children at once.
struct WideRay<const N: usize, S: Simd> {
    origin: Vector<N>,
    delta: Vector<N>,
    /// The radius, and more than enough for every rounding, so that no true contact is passed over.
    padding: f32,
    /// By axis, which of a box's two sides the cast comes to first.
    near_side: [usize; N],
    /// By axis, the origin moved by the padding, which is cheaper than moving every near side.
    near_origin: [f32x8<S>; N],
    /// The same for far sides.
    far_origin: [f32x8<S>; N],
    inverse_delta: [f32x8<S>; N],
}

impl<const N: usize, S: Simd> WideRay<N, S> {
    #[inline(always)]
    fn new(simd: S, cast: BallCast<N>) -> Self {
        let magnitude = cast.from.max_abs() + cast.delta.max_abs();
        let padding = cast.radius * 1.000_01 + 1e-6 * magnitude + 1e-9;
        let zero = f32x8::splat(simd, 0.0);
        let mut ray = Self {
            origin: cast.from.to_f32(),
            delta: cast.delta.to_f32(),
            padding: padding as f32,
            near_side: [0; N],
            near_origin: [zero; N],
            far_origin: [zero; N],
            inverse_delta: [zero; N],
        };
        for axis in 0..N {
            let from = cast.from[axis];
            let delta = cast.delta[axis];
            let forward_padding = padding.copysign(delta);
            let inverse = 1.0 / (delta.abs() as f32).max(MIN_RATE);
            ray.near_side[axis] = usize::from(delta.is_sign_negative());
            ray.near_origin[axis] = f32x8::splat(simd, (from + forward_padding) as f32);
            ray.far_origin[axis] = f32x8::splat(simd, (from - forward_padding) as f32);
            ray.inverse_delta[axis] = f32x8::splat(simd, inverse.copysign(delta as f32));
        }
        ray
    }

    /// The fractions at which the cast enters and exits each child's box and slab. It misses those
    /// that it would exit first.
    #[inline(always)]
    fn clip(&self, simd: S, node: &Node<N>, max_fraction: f32) -> (f32x8<S>, f32x8<S>) {
        let zero = f32x8::splat(simd, 0.0);
        let mut enter = zero;
        let mut exit = f32x8::splat(simd, max_fraction);
        for axis in 0..N {
            let near = f32x8::load_array_ref(simd, &node.sides[axis][self.near_side[axis] & 1]);
            let far = f32x8::load_array_ref(simd, &node.sides[axis][!self.near_side[axis] & 1]);
            enter = enter.max((near - self.near_origin[axis]) * self.inverse_delta[axis]);
            exit = exit.min((far - self.far_origin[axis]) * self.inverse_delta[axis]);
        }

        // Where the cast starts along each slab's normal, and how far it moves along it.
        let mut start = zero;
        let mut rate = zero;
        for axis in 0..N {
            let normal = f32x8::load_array_ref(simd, &node.normals[axis]);
            start += normal * self.origin[axis];
            rate += normal * self.delta[axis];
        }
        let inverse_rate = f32x8::splat(simd, 1.0) / rate.abs().max(MIN_RATE).copysign(rate);
        let low_sides = f32x8::load_array_ref(simd, &node.slabs[0]);
        let high_sides = f32x8::load_array_ref(simd, &node.slabs[1]);
        let low = (low_sides - start - self.padding) * inverse_rate;
        let high = (high_sides - start + self.padding) * inverse_rate;
        (enter.max(low.min(high)), exit.min(low.max(high)))
    }
}
