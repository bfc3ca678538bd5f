//! A beam search over moves.
//!
//! A path is a list of segments, each of which holds one move for a few time slices. Each round of
//! the search extends every path by every move, and keeps the cheapest path into each cell of a
//! grid.

use enfilade::{Bounds, Vec2, Vector};

use super::grid::Grid;
use super::slice::TimeSlice;
use super::walls::{Walls, is_blocked};
use super::{Avatar, Move};

/// The cost of a second of moving. It only breaks ties, in favour of standing still.
const MOVING_COST: f32 = 0.02;
/// The cost of a hit, which is more than that of any near miss.
const HIT_COST: f32 = 1e4;
/// At no clearance, a second costs this number squared.
const MAX_TIGHTNESS: f32 = 32.0;
const MAX_CELLS_ALONG_SIDE: usize = 256;
/// The index of the first node, where every path starts.
const ROOT: usize = 0;
/// Marks a cell that has no node. The root is never put in a cell, so its index is free.
const EMPTY: u32 = ROOT as u32;

/// How finely to plan.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Resolution {
    pub slice_seconds: f32,
    pub slices_per_segment: usize,
    /// The side of a cell, as a fraction of the length of a segment at full speed.
    pub cell_fraction: f32,
    /// The most paths that are kept.
    pub beam_width: usize,
}

/// The end of a path.
#[derive(Clone, Copy, Debug)]
struct Node {
    position: Vec2,
    cost: f32,
    /// The narrowest clearance along the path. It is 0 or negative after a hit.
    clearance: f32,
    parent: u32,
    /// The move that led here from the parent.
    input: Move,
}

#[derive(Clone, Debug)]
pub(super) struct Planner {
    avatar: Avatar,
    walls: Walls,
    /// Those of them that the next segment can reach.
    near_walls: TimeSlice,
    resolution: Resolution,
    goal: Option<Vec2>,
    /// The nodes of each round in turn. Each round's are sorted by cost.
    nodes: Vec<Node>,
    /// The index of the last round's first node, which ends the best path.
    frontier: usize,
    /// The hazards during the next segment.
    slices: Vec<TimeSlice>,
    /// Scratch: by cell, the index of its cheapest node.
    cells: Vec<u32>,
    /// How many times a move has been considered in a slice, over all plans.
    pub work: u64,
}

impl Planner {
    pub fn new(avatar: Avatar, walls: Walls) -> Self {
        Self {
            avatar,
            walls,
            near_walls: TimeSlice::default(),
            resolution: Resolution::default(),
            goal: None,
            nodes: Vec::new(),
            frontier: ROOT,
            slices: Vec::new(),
            cells: Vec::new(),
            work: 0,
        }
    }

    /// Starts a new plan from `position`.
    pub fn start(&mut self, position: Vec2, goal: Option<Vec2>, resolution: Resolution) {
        self.goal = goal;
        self.resolution = resolution;
        self.slices
            .resize_with(resolution.slices_per_segment, TimeSlice::default);
        self.frontier = ROOT;
        self.nodes.clear();
        self.nodes.push(Node {
            position,
            cost: 0.0,
            clearance: self.avatar.safe_clearance(),
            parent: ROOT as u32,
            input: Move::STILL,
        });
    }

    /// The next segment's time slices, empty. Fill them before calling [`extend`](Self::extend).
    pub fn next_slices(&mut self) -> &mut [TimeSlice] {
        let region = self.reachable_region();
        let half_slice_length = self.avatar.speed * self.resolution.slice_seconds / 2.0;
        let margin = self.avatar.radius + self.avatar.safe_clearance() + half_slice_length;
        for slice in &mut self.slices {
            slice.reset(region, margin);
        }
        if !self.walls.shapes().is_empty() {
            self.near_walls.reset(region, margin);
            for &wall in self.walls.shapes() {
                self.near_walls.add(wall);
            }
        }
        &mut self.slices
    }

    /// Adds a segment to the paths, and returns whether any path gets through it with no hit. Paths
    /// that are hit are kept only if none does.
    pub fn extend(&mut self) -> bool {
        let region = self.reachable_region();
        let first_child = self.nodes.len();
        self.add_children(region);
        self.frontier = first_child;

        let children = &mut self.nodes[first_child..];
        children.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let unhurt = children.partition_point(|node| node.cost < HIT_COST);
        if unhurt > 0 {
            self.nodes.truncate(first_child + unhurt);
        }
        self.prune(region);
        unhurt > 0
    }

    /// The moves of the cheapest path, one for each segment.
    pub fn best_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut index = self.frontier;
        while index != ROOT {
            let node = &self.nodes[index];
            moves.push(node.input);
            index = node.parent as usize;
        }
        moves.reverse();
        moves
    }

    /// The narrowest clearance on the cheapest path, up to the avatar's safe clearance.
    pub fn best_clearance(&self) -> f32 {
        self.nodes[self.frontier].clearance
    }

    /// The length of a segment at full speed.
    fn segment_length(&self) -> f32 {
        let Resolution {
            slice_seconds,
            slices_per_segment,
            ..
        } = self.resolution;
        self.avatar.speed * slice_seconds * slices_per_segment as f32
    }

    /// Bounds on where the next segment can go.
    fn reachable_region(&self) -> Bounds<2> {
        let mut min = self.nodes[self.frontier].position;
        let mut max = min;
        for node in &self.nodes[self.frontier..] {
            for axis in 0..2 {
                min[axis] = min[axis].min(node.position[axis]);
                max[axis] = max[axis].max(node.position[axis]);
            }
        }
        let reach = Vector([self.segment_length(); 2]);
        Bounds {
            min: self.avatar.clamp_to_area(min - reach),
            max: self.avatar.clamp_to_area(max + reach),
        }
    }

    /// Tries every move from every node of the frontier, and appends the cheapest in each cell.
    fn add_children(&mut self, region: Bounds<2>) {
        let Resolution {
            slice_seconds,
            slices_per_segment,
            cell_fraction,
            ..
        } = self.resolution;
        let grid = Grid::new(
            region,
            self.segment_length() * cell_fraction,
            MAX_CELLS_ALONG_SIDE,
        );
        self.cells.clear();
        self.cells.resize(grid.len(), EMPTY);
        let seconds = slice_seconds * slices_per_segment as f32;
        let moves = Move::all();
        let velocities: Vec<Vec2> = moves
            .iter()
            .map(|&input| self.avatar.velocity(input))
            .collect();
        // Costs are relative to the best, so that only a new hit reaches `HIT_COST`.
        let best_cost = self.nodes[self.frontier].cost;
        let parents = self.frontier..self.nodes.len();
        self.work += (parents.len() * moves.len() * slices_per_segment) as u64;

        for parent_index in parents {
            let parent = self.nodes[parent_index];
            for (&input, &velocity) in moves.iter().zip(&velocities) {
                let position = self
                    .avatar
                    .clamp_to_area(parent.position + velocity * seconds);
                let child = Node {
                    position,
                    cost: parent.cost - best_cost + seconds * self.cost_rate(position, input),
                    clearance: parent.clearance,
                    parent: parent_index as u32,
                    input,
                };
                self.offer(child, parent.position, velocity, grid.index_at(position));
            }
        }
    }

    /// The cost per second of a segment that ends at `position`, leaving out hazards.
    #[inline]
    fn cost_rate(&self, position: Vec2, input: Move) -> f32 {
        let seconds_to_goal = match self.goal {
            Some(goal) => (goal - position).length() / self.avatar.speed,
            None => 0.0,
        };
        if input == Move::STILL {
            seconds_to_goal
        } else {
            seconds_to_goal + MOVING_COST
        }
    }

    /// Makes `child` the node of its cell if, with the cost of hazards, it is the cheapest there.
    #[inline]
    fn offer(&mut self, child: Node, start: Vec2, velocity: Vec2, cell: usize) {
        let rival = self.cells[cell];
        let max_cost = if rival == EMPTY {
            f32::INFINITY
        } else {
            self.nodes[rival as usize].cost
        };
        let Some(child) = self.with_hazard_cost(child, start, velocity, max_cost) else {
            return;
        };
        if rival == EMPTY {
            self.cells[cell] = self.nodes.len() as u32;
            self.nodes.push(child);
        } else {
            self.nodes[rival as usize] = child;
        }
    }

    /// Adds the cost of the hits and near misses in a node's segment. It gives up, with `None`, as
    /// soon as the cost reaches `max_cost` or a wall is in the way.
    #[inline]
    fn with_hazard_cost(
        &self,
        mut node: Node,
        start: Vec2,
        velocity: Vec2,
        max_cost: f32,
    ) -> Option<Node> {
        let radius = self.avatar.radius;
        let safe_clearance = self.avatar.safe_clearance();
        let slice_seconds = self.resolution.slice_seconds;
        let mut from = start;
        for (slice, number) in self.slices.iter().zip(1u16..) {
            if node.cost >= max_cost {
                return None;
            }
            let elapsed = slice_seconds * f32::from(number);
            let to = self.avatar.clamp_to_area(start + velocity * elapsed);
            if self.is_blocked(from, to) {
                return None;
            }
            let clearance = slice.distance(from, to, radius + safe_clearance) - radius;
            if clearance > 0.0 {
                // This is steep, so that one narrow pass costs more than many fair ones.
                let tightness =
                    (safe_clearance - clearance) / (clearance + safe_clearance / MAX_TIGHTNESS);
                node.cost += slice_seconds * tightness * tightness;
            } else {
                node.cost += HIT_COST;
            }
            node.clearance = node.clearance.min(clearance);
            from = to;
        }
        (node.cost < max_cost).then_some(node)
    }

    #[inline]
    fn is_blocked(&self, from: Vec2, to: Vec2) -> bool {
        let distance = |from: Vec2, to: Vec2| self.near_walls.distance(from, to, f32::INFINITY);
        !self.walls.shapes().is_empty() && is_blocked(distance, self.avatar.radius, from, to)
    }

    /// Cuts the frontier down to the beam width.
    ///
    /// The cheapest paths bunch together, and would all meet the same wide hazard. So up to half of
    /// the beam goes to the cheapest path in each cell of a coarse grid.
    fn prune(&mut self, region: Bounds<2>) {
        let beam_width = self.resolution.beam_width;
        let candidates = self.frontier..self.nodes.len();
        if candidates.len() <= beam_width {
            return;
        }
        let grid = Grid::new(region, 0.0, (beam_width / 2).isqrt());
        self.cells.clear();
        self.cells.resize(grid.len(), EMPTY);
        // Cheaper nodes come first, so going backward leaves the cheapest in each cell.
        for index in candidates.clone().rev() {
            self.cells[grid.index_at(self.nodes[index].position)] = index as u32;
        }
        let occupied_cells = self.cells.iter().filter(|&&node| node != EMPTY).count();
        let mut spare = beam_width - occupied_cells;
        let mut end = self.frontier;
        for index in candidates {
            let node = self.nodes[index];
            let is_best_in_cell = self.cells[grid.index_at(node.position)] == index as u32;
            if !is_best_in_cell {
                if spare == 0 {
                    continue;
                }
                spare -= 1;
            }
            self.nodes[end] = node;
            end += 1;
        }
        self.nodes.truncate(end);
    }
}
