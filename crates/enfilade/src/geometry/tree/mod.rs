//! The index of things that stand still: a bounding-volume hierarchy with eight children in each
//! node, which are tested together.
//!
//! Each child is bounded by a box and by a slab, the space between two parallel planes. The slab
//! lies along the child's surfaces, so a shot that skims sloping ground passes over it without
//! looking inside.

mod build;
mod cast;
#[cfg(test)]
mod tests;

pub(crate) use self::cast::BallCast;

/// The most children of a node.
const BRANCHES: usize = 8;

/// Set in a child that is an item rather than a node.
const LEAF: u32 = 1 << 31;

/// Nodes above this depth are split by the surface area heuristic. Deeper ones are halved by count,
/// which bounds the depth for any input.
const SAH_DEPTH: usize = 9;

/// The most nodes on a path from the root. The levels that are split by count hold 2²⁷ items.
const MAX_DEPTH: usize = SAH_DEPTH + 9;

/// A set of items, each known by a number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree<const N: usize> {
    /// The root is first.
    nodes: Vec<Node<N>>,
}

/// Each array has a lane for each child.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Node<const N: usize> {
    /// By axis, the low sides of the boxes and then their high sides.
    sides: [[[f32; BRANCHES]; 2]; N],
    /// By axis, the normals of the slabs.
    normals: [[f32; BRANCHES]; N],
    /// The low sides of the slabs and then their high sides, as distances along their normals.
    slabs: [[f32; BRANCHES]; 2],
    /// A node's index, or an item's number with [`LEAF`].
    children: [u32; BRANCHES],
}

impl<const N: usize> Node<N> {
    /// Its boxes are inside out, so no cast meets a lane that is not used.
    const EMPTY: Self = Self {
        sides: [[[f32::INFINITY; BRANCHES], [f32::NEG_INFINITY; BRANCHES]]; N],
        normals: [[0.0; BRANCHES]; N],
        slabs: [[0.0; BRANCHES]; 2],
        children: [0; BRANCHES],
    };
}
