//! Builds a tree from the top down.

use super::{BRANCHES, LEAF, MAX_DEPTH, Node, SAH_DEPTH, Tree};
use crate::geometry::{Bounds, ConvexCore};
use crate::math::{DVector, Vector};

/// The surface area heuristic tries a cut between each two of this many bins.
const BINS: usize = 16;

/// More facets than this are seldom flat enough for a slab to be worth its time.
const MAX_FACETS_IN_SLAB: usize = 1000;

/// An item's box and its number.
type Item<const N: usize> = (Bounds<N>, u32);

impl<const N: usize> Tree<N> {
    /// `facets` has the corners of each item by its number, or is empty if the items are only
    /// boxes.
    pub fn new(mut items: Vec<Item<N>>, facets: &[[Vector<N>; N]]) -> Self {
        let mut tree = Self {
            nodes: Vec::with_capacity(items.len() / 4 + 1),
        };
        if !items.is_empty() {
            tree.add_node(&mut items, facets, 0);
        }
        tree
    }

    /// Adds the subtree of `items`, and returns the index of its root.
    fn add_node(&mut self, items: &mut [Item<N>], facets: &[[Vector<N>; N]], depth: usize) -> u32 {
        debug_assert!(depth < MAX_DEPTH, "a cast's stack would overflow");
        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        let groups = divide(items, depth < SAH_DEPTH);
        for (lane, group) in groups.into_iter().enumerate() {
            let child = if let [(_, number)] = *group.items {
                debug_assert!(number < LEAF);
                number | LEAF
            } else {
                self.add_node(group.items, facets, depth + 1)
            };
            let slab = Slab::around(group.items, facets);
            self.nodes[index].set_child(lane, child, group.bounds, slab);
        }
        index as u32
    }
}

impl<const N: usize> Node<N> {
    fn set_child(&mut self, lane: usize, child: u32, bounds: Bounds<N>, slab: Slab<N>) {
        self.children[lane] = child;
        self.slabs[0][lane] = slab.low;
        self.slabs[1][lane] = slab.high;
        for axis in 0..N {
            self.sides[axis][0][lane] = bounds.min[axis];
            self.sides[axis][1][lane] = bounds.max[axis];
            self.normals[axis][lane] = slab.normal[axis];
        }
    }
}

/// The items that will become one child.
struct Group<'a, const N: usize> {
    bounds: Bounds<N>,
    items: &'a mut [Item<N>],
}

impl<'a, const N: usize> Group<'a, N> {
    fn new(items: &'a mut [Item<N>]) -> Self {
        let mut bounds = Bounds::EMPTY;
        for &(item_bounds, _) in &*items {
            bounds = bounds.union(item_bounds);
        }
        Self { bounds, items }
    }
}

/// Divides items among the children of a node, by splitting the largest group again and again.
fn divide<const N: usize>(items: &mut [Item<N>], by_area: bool) -> Vec<Group<'_, N>> {
    if items.len() <= BRANCHES {
        return items.chunks_mut(1).map(Group::new).collect();
    }
    let size = |group: &Group<'_, N>| {
        if by_area {
            half_area(group.bounds)
        } else {
            group.items.len() as f32
        }
    };
    let mut groups = Vec::with_capacity(BRANCHES);
    groups.push(Group::new(items));
    while groups.len() < BRANCHES {
        // A group that fits one node is left whole, as full nodes make a small tree.
        let splittable = (0..groups.len()).filter(|&group| groups[group].items.len() > BRANCHES);
        let largest = splittable.max_by(|&a, &b| size(&groups[a]).total_cmp(&size(&groups[b])));
        let Some(largest) = largest else { break };
        let items = groups.swap_remove(largest).items;
        let cut = partition(items, by_area);
        let (low, high) = items.split_at_mut(cut);
        groups.extend([Group::new(low), Group::new(high)]);
    }
    groups
}

/// Orders items into two sides of a cut across their longest axis, and returns the size of the
/// first. The cut is the cheapest by area if `by_area`, and otherwise at the median.
fn partition<const N: usize>(items: &mut [Item<N>], by_area: bool) -> usize {
    // Twice the centre, which orders items just as well.
    let centre = |(bounds, _): &Item<N>| bounds.min + bounds.max;
    let centres = Bounds::from_points(items.iter().map(centre));
    let spread = centres.size();
    let longest = (0..N).max_by(|&a, &b| spread[a].total_cmp(&spread[b]));
    let axis = longest.unwrap_or(0);

    let bins_per_unit = BINS as f32 / spread[axis];
    if by_area && bins_per_unit.is_finite() {
        let bin_of = |item: &Item<N>| {
            let position = (centre(item)[axis] - centres.min[axis]) * bins_per_unit;
            (position as usize).min(BINS - 1)
        };
        let cut = cheapest_cut(items, bin_of);
        let mut low_count = 0;
        for index in 0..items.len() {
            if bin_of(&items[index]) < cut {
                items.swap(index, low_count);
                low_count += 1;
            }
        }
        if 0 < low_count && low_count < items.len() {
            return low_count;
        }
    }
    let median = items.len() / 2;
    items.select_nth_unstable_by(median, |a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
    median
}

/// The first bin on the high side of the cut that costs least.
fn cheapest_cut<const N: usize>(items: &[Item<N>], bin_of: impl Fn(&Item<N>) -> usize) -> usize {
    let mut bins = [Bin::EMPTY; BINS];
    for item in items {
        let (bounds, _) = *item;
        bins[bin_of(item)].add(Bin { bounds, count: 1 });
    }
    // Each of these holds its own bin, and all those below it or above it.
    let mut up_to = bins;
    for bin in 1..BINS {
        up_to[bin].add(up_to[bin - 1]);
    }
    let mut from = bins;
    for bin in (0..BINS - 1).rev() {
        from[bin].add(from[bin + 1]);
    }
    let cost = |cut: usize| up_to[cut - 1].cost() + from[cut].cost();
    let cheapest = (1..BINS).min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
    cheapest.unwrap_or(1)
}

#[derive(Clone, Copy)]
struct Bin<const N: usize> {
    bounds: Bounds<N>,
    count: usize,
}

impl<const N: usize> Bin<N> {
    const EMPTY: Self = Self {
        bounds: Bounds::EMPTY,
        count: 0,
    };

    fn add(&mut self, other: Self) {
        self.bounds = self.bounds.union(other.bounds);
        self.count += other.count;
    }

    /// The chance that a ray comes in, times the nodes that the items fill.
    fn cost(&self) -> f32 {
        half_area(self.bounds) * self.count.div_ceil(BRANCHES) as f32
    }
}

/// Half the surface area, or in 2D half the perimeter. The chance that a ray meets the box is in
/// proportion to it.
fn half_area<const N: usize>(bounds: Bounds<N>) -> f32 {
    let [x, y, z] = bounds.size().resize().0;
    if N == 2 { x + y } else { x * y + y * z + z * x }
}

/// The points whose dot product with `normal` is from `low` to `high`.
struct Slab<const N: usize> {
    normal: Vector<N>,
    low: f32,
    high: f32,
}

impl<const N: usize> Slab<N> {
    const EVERYWHERE: Self = Self {
        normal: Vector::ZERO,
        low: -1.0,
        high: 1.0,
    };

    /// A slab that holds the items' facets, and lies along them as far as it can.
    fn around(items: &[Item<N>], facets: &[[Vector<N>; N]]) -> Self {
        if facets.is_empty() || items.len() > MAX_FACETS_IN_SLAB {
            return Self::EVERYWHERE;
        }
        let facets = items.iter().map(|&(_, number)| &facets[number as usize]);
        let mut sum = DVector::default();
        for facet in facets.clone() {
            // Facets may be wound either way, and must not cancel.
            let normal = ConvexCore::facet(facet).winding_normal();
            sum += normal * sum.dot(normal).signum();
        }
        let mut slab = Self {
            normal: sum.unit_or(DVector::default()).to_f32(),
            low: f32::INFINITY,
            high: f32::NEG_INFINITY,
        };
        for corner in facets.flatten() {
            let height = corner.to_f64().dot(slab.normal.to_f64()) as f32;
            slab.low = slab.low.min(height);
            slab.high = slab.high.max(height);
        }
        slab
    }
}
