//! The index of things that stand still: a bounding-volume tree with eight children a node, tested together.
//!
//! Each child is bounded by a box and by a slab, the space between two parallel planes. The slab lies along the
//! child's surfaces, so a shot that skims sloping ground passes over it without looking inside.

use fearless_simd::{f32x8, prelude::*};

use super::{Bounds, ConvexCore};
use crate::math::DVector;
use crate::math::simd::{prefetch_all, set_bits};
use crate::{InstructionSet, Vector};

const WIDTH: usize = 8;
/// Marks a child that is an item rather than a node.
const ITEM: u32 = 1 << 31;
/// Below this depth groups are halved by count, which bounds the depth, and so the stack, for any input.
const FREE_DEPTH: u32 = 9;
const STACK: usize = (WIDTH - 1) * (FREE_DEPTH as usize + 9) + 1;
const BINS: usize = 16;

#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Node<const N: usize> {
    /// By axis, the children's low sides and then their high sides.
    sides: [[[f32; WIDTH]; 2]; N],
    /// By axis, their slabs' normals; and those slabs' low and high sides along them.
    normals: [[f32; WIDTH]; N],
    slabs: [[f32; WIDTH]; 2],
    children: [u32; WIDTH],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree<const N: usize> {
    nodes: Vec<Node<N>>,
}

type Item<const N: usize> = (Bounds<N>, u32);

impl<const N: usize> Tree<N> {
    /// `facets` has the corners of each item by its number, or is empty for items that are only boxes.
    pub fn new(mut items: Vec<Item<N>>, facets: &[[Vector<N>; N]]) -> Self {
        let mut tree = Self {
            nodes: Vec::with_capacity(items.len() / 4 + 1),
        };
        if !items.is_empty() {
            tree.add_node(&mut items, facets, 0);
        }
        tree
    }

    fn add_node(&mut self, items: &mut [Item<N>], facets: &[[Vector<N>; N]], depth: u32) -> u32 {
        let mut groups: Vec<(Bounds<N>, &mut [Item<N>])> = Vec::with_capacity(WIDTH);
        if items.len() <= WIDTH {
            groups.extend(items.chunks_mut(1).map(|item| (item[0].0, item)));
        } else {
            groups.push((enclose(items), items));
        }
        while groups.len() < WIDTH {
            // A group that fits one node is left whole, as full nodes make a small tree.
            let weight = |(bounds, items): &(Bounds<N>, &mut [Item<N>])| {
                if depth < FREE_DEPTH {
                    area(*bounds)
                } else {
                    items.len() as f32
                }
            };
            let splittable = (0..groups.len()).filter(|&group| groups[group].1.len() > WIDTH);
            let Some(largest) =
                splittable.max_by(|&a, &b| weight(&groups[a]).total_cmp(&weight(&groups[b])))
            else {
                break;
            };
            let (_, items) = groups.swap_remove(largest);
            let (left, right) = split(items, depth < FREE_DEPTH);
            groups.extend([(enclose(left), left), (enclose(right), right)]);
        }

        let index = self.nodes.len();
        let nowhere = [[f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]];
        self.nodes.push(Node {
            sides: [nowhere; N],
            normals: [[0.0; WIDTH]; N],
            slabs: [[0.0; WIDTH]; 2],
            children: [0; WIDTH],
        });
        for (lane, (bounds, items)) in groups.into_iter().enumerate() {
            let child = if let [(_, item)] = *items {
                item | ITEM
            } else {
                self.add_node(items, facets, depth + 1)
            };
            let node = &mut self.nodes[index];
            let (normal, sides) = slab(items, facets);
            (
                node.children[lane],
                [node.slabs[0][lane], node.slabs[1][lane]],
            ) = (child, sides);
            node.normals
                .iter_mut()
                .zip(normal.0)
                .for_each(|(lanes, part)| lanes[lane] = part);
            for (axis, [low, high]) in node.sides.iter_mut().enumerate() {
                (low[lane], high[lane]) = (bounds.min[axis], bounds.max[axis]);
            }
        }
        index as u32
    }

    /// Visits, roughly nearest first, each item whose bounds a ball may touch within `limit` of its way along
    /// `delta`. `visit` is given a share before which it cannot, and returns the limit from then on.
    pub fn cast(
        &self,
        set: InstructionSet,
        cast: BallCast<N>,
        limit: f64,
        visit: &mut dyn FnMut(u32, f64) -> f64,
    ) {
        // Only a forged save holds such numbers, but they would match a node's empty places.
        let is_in_range =
            cast.from.length_squared() + cast.delta.length_squared() + cast.radius * cast.radius
                < 1e60;
        if is_in_range && !self.nodes.is_empty() {
            fearless_simd::dispatch!(set.0, simd => self.descend(simd, cast, limit, visit));
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(
        &self,
        simd: S,
        cast: BallCast<N>,
        limit: f64,
        visit: &mut dyn FnMut(u32, f64) -> f64,
    ) {
        // The padding outweighs every rounding below, so no true contact is passed over.
        let padding =
            cast.radius * 1.000_01 + 1e-6 * (cast.from.max_abs() + cast.delta.max_abs()) + 1e-9;
        let zero = f32x8::splat(simd, 0.0);
        let (mut near_origin, mut far_origin, mut per_length, mut near_side) =
            ([zero; N], [zero; N], [zero; N], [0; N]);
        for axis in 0..N {
            let (from, delta) = (cast.from[axis], cast.delta[axis]);
            near_side[axis] = usize::from(delta.is_sign_negative());
            near_origin[axis] = f32x8::splat(simd, (from + padding.copysign(delta)) as f32);
            far_origin[axis] = f32x8::splat(simd, (from - padding.copysign(delta)) as f32);
            per_length[axis] = f32x8::splat(
                simd,
                (1.0 / (delta.abs() as f32).max(1e-20)).copysign(delta as f32),
            );
        }

        let (origin, delta) = (cast.from.to_f32(), cast.delta.to_f32());
        let mut limit = limit as f32 + 1e-6;
        let mut stack = [(0u32, 0f32); STACK];
        let mut height = 1;
        while height > 0 {
            height -= 1;
            let (child, distance) = stack[height];
            if distance > limit {
                continue;
            }
            if child & ITEM != 0 {
                limit = visit(child & !ITEM, distance.into()) as f32 + 1e-6;
                continue;
            }
            let node = &self.nodes[child as usize];
            let (mut enter, mut leave) = (zero, f32x8::splat(simd, limit));
            for axis in 0..N {
                let near = f32x8::load_array_ref(simd, &node.sides[axis][near_side[axis] & 1]);
                let far = f32x8::load_array_ref(simd, &node.sides[axis][!near_side[axis] & 1]);
                enter = enter.max((near - near_origin[axis]) * per_length[axis]);
                leave = leave.min((far - far_origin[axis]) * per_length[axis]);
            }
            let (mut start, mut rate) = (zero, zero);
            for axis in 0..N {
                let normal = f32x8::load_array_ref(simd, &node.normals[axis]);
                (start, rate) = (start + normal * origin[axis], rate + normal * delta[axis]);
            }
            let per_rate = f32x8::splat(simd, 1.0) / rate.abs().max(1e-20).copysign(rate);
            let low =
                (f32x8::load_array_ref(simd, &node.slabs[0]) - start - padding as f32) * per_rate;
            let high =
                (f32x8::load_array_ref(simd, &node.slabs[1]) - start + padding as f32) * per_rate;
            (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));

            let (floor, distances) = (height, enter.to_array());
            for lane in set_bits(enter.simd_le(leave).to_bitmask()) {
                let (lane, mut place) = (lane % WIDTH, height);
                if node.children[lane] & ITEM == 0 {
                    prefetch_all(
                        self.nodes
                            .as_ptr()
                            .wrapping_add(node.children[lane] as usize),
                    );
                }
                while place > floor && stack[place - 1].1 < distances[lane] {
                    stack[place] = stack[place - 1];
                    place -= 1;
                }
                stack[place] = (node.children[lane], distances[lane]);
                height += 1;
            }
        }
    }
}

/// A ball on its way through a tree.
#[derive(Clone, Copy)]
pub(crate) struct BallCast<const N: usize> {
    pub from: DVector<N>,
    pub delta: DVector<N>,
    pub radius: f64,
}

/// The normal, and the two sides, of a slab that holds the items' facets.
fn slab<const N: usize>(items: &[Item<N>], facets: &[[Vector<N>; N]]) -> (Vector<N>, [f32; 2]) {
    // Facets in their thousands are seldom flat enough to be worth the time.
    if facets.is_empty() || items.len() > 1000 {
        return (Vector::ZERO, [-1.0, 1.0]);
    }
    let corners = || items.iter().map(|item| &facets[item.1 as usize]);
    let add = |sum: DVector<N>, facing: DVector<N>| sum + facing * sum.dot(facing).signum();
    let normal = corners()
        .map(|facet| ConvexCore::facet(facet).winding_normal())
        .fold(DVector::default(), add)
        .unit_or(DVector::default())
        .to_f32();
    let heights = corners()
        .flatten()
        .map(|corner| corner.to_f64().dot(normal.to_f64()) as f32);
    (
        normal,
        heights.fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], height| {
            [low.min(height), high.max(height)]
        }),
    )
}

fn enclose<const N: usize>(items: &[Item<N>]) -> Bounds<N> {
    items
        .iter()
        .fold(Bounds::EMPTY, |all, item| all.union(item.0))
}

/// In proportion to the chance that a ray meets the box.
fn area<const N: usize>(bounds: Bounds<N>) -> f32 {
    let [x, y, z] = bounds.size().resize().0;
    if N == 2 { x + y } else { x * y + y * z + z * x }
}

/// Cuts across the longest axis: where that leaves the least area times count, or else in the middle.
fn split<const N: usize>(items: &mut [Item<N>], by_area: bool) -> (&mut [Item<N>], &mut [Item<N>]) {
    let centre = |item: &Item<N>| -> Vector<N> { item.0.min + item.0.max };
    let centres = Bounds::from_points(items.iter().map(centre));
    let axis = (0..N)
        .max_by(|&a, &b| centres.size()[a].total_cmp(&centres.size()[b]))
        .unwrap_or(0);
    let scale = BINS as f32 / centres.size()[axis];
    let bin = |item: &Item<N>| {
        (((centre(item)[axis] - centres.min[axis]) * scale) as usize).min(BINS - 1)
    };

    let mut below = 0;
    if by_area && scale.is_finite() {
        let merge = |a: (Bounds<N>, usize), b: (Bounds<N>, usize)| (a.0.union(b.0), a.1 + b.1);
        let mut upward = [(Bounds::EMPTY, 0); BINS];
        for item in &*items {
            upward[bin(item)] = merge(upward[bin(item)], (item.0, 1));
        }
        let mut downward = upward;
        for bin in 1..BINS {
            upward[bin] = merge(upward[bin - 1], upward[bin]);
            downward[BINS - 1 - bin] = merge(downward[BINS - bin], downward[BINS - 1 - bin]);
        }
        let cost =
            |(bounds, count): (Bounds<N>, usize)| area(bounds) * count.div_ceil(WIDTH) as f32;
        let total = |cut: usize| cost(upward[cut - 1]) + cost(downward[cut]);
        let cut = (1..BINS)
            .min_by(|&a, &b| total(a).total_cmp(&total(b)))
            .unwrap_or(1);
        for index in 0..items.len() {
            if bin(&items[index]) < cut {
                items.swap(index, below);
                below += 1;
            }
        }
    }
    if below == 0 || below == items.len() {
        below = items.len() / 2;
        items.select_nth_unstable_by(below, |a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
    }
    items.split_at_mut(below)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cast_that_is_not_finite_meets_nothing() {
        let tree = Tree::<2>::new(vec![(Bounds::new([0.0; 2], [1.0; 2]), 0)], &[]);
        for (radius, meetings) in [(1.0, 1), (f64::INFINITY, 0), (f64::NAN, 0)] {
            let (cast, mut met) = (
                BallCast {
                    from: DVector::default(),
                    delta: Vector([1.0; 2]),
                    radius,
                },
                0,
            );
            tree.cast(InstructionSet::default(), cast, 1.0, &mut |_, _| {
                met += 1;
                1.0
            });
            assert_eq!(met, meetings);
        }
    }
}
