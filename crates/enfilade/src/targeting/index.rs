//! The index of targets: a tree of [`Cluster`]s, for searches that look far.
//!
//! It is brought up to date only when a search wants it. Bodies keep their places in it as they
//! move, until its boxes have grown so large that it is worth sorting them again.

use super::{Cluster, Tracks};
use crate::collision::{Mark, Queries};
use crate::geometry::Bounds;
use crate::math::Vector;

const BRANCHES: usize = 4;
/// The bodies are sorted again once the lowest boxes are this many times as wide as they were.
const MOST_SPREAD: f32 = 2.0;
/// A crowd that gathers can get mixed up while no box grows, so they are also sorted this often.
const MOST_REFITS: u32 = 120;

#[derive(Default)]
pub(super) struct TargetIndex<const N: usize> {
    /// The first has a cluster for each of `slots`. Each of the others has one for every
    /// [`BRANCHES`] of the level before, and the last has only one.
    levels: Vec<Vec<Cluster<N>>>,
    /// Neighbours in space are together. There are some spare, for bodies that are yet to come.
    slots: Vec<u32>,
    /// By slot, its place in `slots`.
    places: Vec<u32>,
    /// How much of the bodies' journal it has taken in.
    mark: Option<Mark>,
    /// The bodies that have been updated one by one since the last refit.
    updates: usize,
    /// Since the bodies were sorted.
    refits: u32,
    sorted_spread: f32,
    /// Scratch for sorting.
    centres: Vec<(Vector<N>, u32)>,
}

/// A place in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node {
    level: u32,
    index: u32,
}

impl<const N: usize> TargetIndex<N> {
    /// Whether [`update`](Self::update) would cost little.
    #[inline]
    pub fn is_fresh(&self, queries: &Queries<'_, N>) -> bool {
        self.few_changes(queries).is_some()
    }

    #[inline]
    fn few_changes<'a>(&self, queries: &Queries<'a, N>) -> Option<&'a [u32]> {
        let changed = queries.bodies.journal().since(self.mark?)?;
        let has_room = queries.bodies.motions().len() <= self.slots.len();
        (has_room && self.updates + changed.len() <= self.slots.len() / 4).then_some(changed)
    }

    /// Every call must give the same `tracks`.
    pub fn update(&mut self, queries: &Queries<'_, N>, tracks: Option<&Tracks<N>>) {
        let cluster_of = |slot: u32| Cluster::of(slot, queries, tracks);
        if let Some(changed) = self.few_changes(queries) {
            for &slot in changed {
                self.replace(slot, cluster_of(slot));
            }
        } else {
            self.refit_or_sort(queries.bodies.motions().len(), &cluster_of);
        }
        self.mark = Some(queries.bodies.journal().mark());
    }

    pub fn root(&self) -> Node {
        Node {
            level: self.levels.len() as u32 - 1,
            index: 0,
        }
    }

    #[inline]
    pub fn cluster(&self, node: Node) -> &Cluster<N> {
        &self.levels[node.level as usize][node.index as usize]
    }

    /// The slot of a node that is one body.
    #[inline]
    pub fn slot(&self, node: Node) -> Option<u32> {
        (node.level == 0).then(|| self.slots[node.index as usize])
    }

    /// For a node that is not one body.
    #[inline]
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        let level = node.level - 1;
        let first = node.index * BRANCHES as u32;
        let end = (first + BRANCHES as u32).min(self.levels[level as usize].len() as u32);
        (first..end).map(move |index| Node { level, index })
    }

    fn replace(&mut self, slot: u32, cluster: Cluster<N>) {
        self.updates += 1;
        let mut index = self.places[slot as usize] as usize;
        self.levels[0][index] = cluster;
        for level in 1..self.levels.len() {
            index /= BRANCHES;
            let below = &self.levels[level - 1][index * BRANCHES..];
            self.levels[level][index] = union_of(&below[..BRANCHES.min(below.len())]);
        }
    }

    fn refit_or_sort(&mut self, slot_count: usize, cluster_of: &impl Fn(u32) -> Cluster<N>) {
        self.updates = 0;
        self.refits += 1;
        let has_room = (slot_count..=2 * slot_count + BRANCHES).contains(&self.slots.len());
        if has_room && self.refits <= MOST_REFITS {
            self.refit(cluster_of);
            if self.spread() <= MOST_SPREAD * self.sorted_spread {
                return;
            }
        }
        self.sort(slot_count + slot_count / 8 + BRANCHES, cluster_of);
        self.refit(cluster_of);
        self.refits = 0;
        self.sorted_spread = self.spread();
    }

    #[inline(never)]
    fn refit(&mut self, cluster_of: &impl Fn(u32) -> Cluster<N>) {
        let height = (self.slots.len() - 1).ilog(BRANCHES) as usize + 2;
        self.levels.resize_with(height, Vec::new);
        self.levels[0].clear();
        self.levels[0].extend(self.slots.iter().map(|&slot| cluster_of(slot)));
        for level in 1..height {
            let (lower, upper) = self.levels.split_at_mut(level);
            upper[0].clear();
            upper[0].extend(lower[level - 1].chunks(BRANCHES).map(union_of));
        }
    }

    /// The sum of the widths of the lowest boxes that hold several bodies.
    fn spread(&self) -> f32 {
        let filled = self.levels[1].iter().filter(|it| !it.is_empty());
        filled.map(|it| it.bounds.size().max_abs()).sum()
    }

    #[inline(never)]
    fn sort(&mut self, slot_count: usize, cluster_of: &impl Fn(u32) -> Cluster<N>) {
        self.centres.clear();
        self.centres.reserve(slot_count);
        self.slots.clear();
        for slot in 0..slot_count as u32 {
            let cluster = cluster_of(slot);
            if cluster.is_empty() {
                self.slots.push(slot);
            } else {
                self.centres.push((cluster.bounds.centre(), slot));
            }
        }
        sort_in_space(&mut self.centres);
        self.slots
            .extend(self.centres.iter().map(|&(_, slot)| slot));
        self.slots.rotate_right(self.centres.len());
        self.places.resize(slot_count, 0);
        for (place, &slot) in (0..).zip(&self.slots) {
            self.places[slot as usize] = place;
        }
    }
}

#[inline]
fn union_of<const N: usize>(clusters: &[Cluster<N>]) -> Cluster<N> {
    clusters.iter().fold(Cluster::EMPTY, Cluster::union)
}

/// Orders points as the leaves of a k-d tree, in which each node starts at a multiple of its size.
fn sort_in_space<const N: usize>(points: &mut [(Vector<N>, u32)]) {
    if points.len() <= BRANCHES {
        return;
    }
    let size = Bounds::from_points(points.iter().map(|&(point, _)| point)).size();
    let longest = (0..N).max_by(|&a, &b| size[a].total_cmp(&size[b]));
    let axis = longest.unwrap_or(0);
    let cut = points.len().next_power_of_two() / 2;
    points.select_nth_unstable_by(cut, |(a, _), (b, _)| a[axis].total_cmp(&b[axis]));
    let (low, high) = points.split_at_mut(cut);
    sort_in_space(low);
    sort_in_space(high);
}
