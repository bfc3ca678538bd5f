//! A beam search over moves. Each leg holds one move, and keeps the cheapest way into each cell of the field.

use enfilade::{Bounds, Vec2, Vector};

use super::frame::{Frame, Grid};
use super::{Avatar, Move};

/// The cost of a second of moving. It only settles ties, toward standing still.
const MOVING: f32 = 0.02;
/// The cost of a hit, which is more than that of any near miss.
const HIT: f32 = 1e4;

/// How finely to plan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grain {
    /// Of one frame.
    pub seconds: f32,
    /// In one leg.
    pub frames: usize,
    /// The side of a cell, as a share of a leg at full speed.
    pub cell: f32,
    /// The most ways that are kept.
    pub width: usize,
}

/// The end of a way.
#[derive(Clone, Copy, Debug)]
struct Node {
    position: Vec2,
    cost: f32,
    /// The narrowest on the way, or 0 or less after a hit.
    clearance: f32,
    parent: u32,
    input: Move,
}

#[derive(Clone, Debug)]
pub(super) struct Planner {
    avatar: Avatar,
    grain: Grain,
    goal: Option<Vec2>,
    /// Leg after leg, each from its cheapest.
    nodes: Vec<Node>,
    /// Where the last leg's nodes start.
    last: usize,
    frames: Vec<Frame>,
    /// By cell, the number of its node in the leg in hand.
    cells: Vec<u32>,
    /// The legs that have been tried, ever.
    pub work: u64,
}

impl Planner {
    pub fn new(avatar: Avatar) -> Self {
        let grain = Grain {
            seconds: 0.0,
            frames: 0,
            cell: 1.0,
            width: 0,
        };
        Self {
            avatar,
            grain,
            goal: None,
            nodes: Vec::new(),
            last: 0,
            frames: Vec::new(),
            cells: Vec::new(),
            work: 0,
        }
    }

    pub fn start(&mut self, position: Vec2, goal: Option<Vec2>, grain: Grain) {
        (self.goal, self.grain, self.last) = (goal, grain, 0);
        self.frames.resize_with(grain.frames, Frame::default);
        self.nodes.clear();
        self.nodes.push(Node {
            position,
            cost: 0.0,
            clearance: self.avatar.comfort(),
            parent: 0,
            input: Move::STILL,
        });
    }

    fn stride(&self) -> f32 {
        self.avatar.speed * self.grain.seconds * self.grain.frames as f32
    }

    /// Where the next leg can go.
    fn region(&self) -> Bounds<2> {
        let (mut min, mut max) = (
            self.nodes[self.last].position,
            self.nodes[self.last].position,
        );
        for node in &self.nodes[self.last..] {
            for side in 0..2 {
                (min[side], max[side]) = (
                    min[side].min(node.position[side]),
                    max[side].max(node.position[side]),
                );
            }
        }
        let stride = Vector([self.stride(); 2]);
        Bounds {
            min: self.avatar.confine(min - stride),
            max: self.avatar.confine(max + stride),
        }
    }

    /// The next leg's frames, empty, to be filled before [`extend`](Self::extend).
    pub fn frames(&mut self) -> &mut [Frame] {
        let region = self.region();
        let margin = self.avatar.radius
            + self.avatar.comfort()
            + self.avatar.speed * self.grain.seconds / 2.0;
        self.frames
            .iter_mut()
            .for_each(|frame| frame.reset(region, margin));
        &mut self.frames
    }

    /// Adds a leg, and says whether any way through it is clear. Only if none is does it keep ways that are hit.
    pub fn extend(&mut self) -> bool {
        let region = self.region();
        let grid = Grid::new(region, self.stride() * self.grain.cell, 256);
        self.cells.clear();
        self.cells.resize(grid.len(), 0);
        let (seconds, first) = (
            self.grain.seconds * self.grain.frames as f32,
            self.nodes.len(),
        );
        let moves: Vec<(Move, Vec2)> = Move::all()
            .map(|input| (input, self.avatar.velocity(input)))
            .collect();
        let cheapest = self.nodes[self.last].cost;
        for parent in self.last..first {
            let from = self.nodes[parent];
            for &(input, velocity) in &moves {
                let position = self.avatar.confine(from.position + velocity * seconds);
                let straying = self
                    .goal
                    .map_or(0.0, |goal| (goal - position).length() / self.avatar.speed);
                let cost = from.cost - cheapest
                    + seconds * (straying + if input == Move::STILL { 0.0 } else { MOVING });
                let cell = grid.index(position);
                let rival = self.cells[cell] as usize;
                let to_beat = if rival == 0 {
                    f32::INFINITY
                } else {
                    self.nodes[rival].cost
                };
                let node = Node {
                    position,
                    cost,
                    clearance: from.clearance,
                    parent: parent as u32,
                    input,
                };
                match self.tried(node, from.position, velocity, to_beat) {
                    Some(node) if rival != 0 => self.nodes[rival] = node,
                    Some(node) => {
                        self.cells[cell] = self.nodes.len() as u32;
                        self.nodes.push(node);
                    }
                    None => {}
                }
            }
        }
        self.work += ((first - self.last) * moves.len() * self.grain.frames) as u64;

        self.nodes[first..].sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let clear = self.nodes[first..].partition_point(|node| node.cost < HIT);
        if clear > 0 {
            self.nodes.truncate(first + clear);
        }
        self.last = first;
        self.thin(region);
        clear > 0
    }

    /// Cuts the last leg down to its width. The cheapest ways huddle together, and would all meet the same wide
    /// hazard, so up to half the places go to the cheapest in each part of the region.
    fn thin(&mut self, region: Bounds<2>) {
        let Self {
            nodes,
            cells,
            last,
            grain: Grain { width, .. },
            ..
        } = self;
        if nodes.len() - *last <= *width {
            return;
        }
        let parts = Grid::new(region, 0.0, (*width / 2).isqrt());
        cells.clear();
        cells.resize(parts.len(), 0);
        for node in (*last..nodes.len()).rev() {
            cells[parts.index(nodes[node].position)] = node as u32;
        }
        let (mut spare, mut kept) = (
            *width - cells.iter().filter(|&&node| node != 0).count(),
            *last,
        );
        for node in *last..nodes.len() {
            let leads = cells[parts.index(nodes[node].position)] == node as u32;
            if leads || spare > 0 {
                nodes[kept] = nodes[node];
                (kept, spare) = (kept + 1, spare - usize::from(!leads));
            }
        }
        nodes.truncate(kept);
    }

    /// A node with the cost of its leg's near misses, unless that makes it no cheaper than another.
    #[inline]
    fn tried(&self, mut node: Node, start: Vec2, velocity: Vec2, to_beat: f32) -> Option<Node> {
        let (radius, comfort, mut from) = (self.avatar.radius, self.avatar.comfort(), start);
        for (frame, done) in self.frames.iter().zip(1u16..) {
            if node.cost >= to_beat {
                return None;
            }
            let to = self
                .avatar
                .confine(start + velocity * (self.grain.seconds * f32::from(done)));
            let clearance = frame.distance(from, to, radius + comfort) - radius;
            // So steep that one narrow pass costs more than many fair ones.
            let tightness = (comfort - clearance) / (clearance + comfort / 32.0);
            node.cost += if clearance > 0.0 {
                self.grain.seconds * tightness * tightness
            } else {
                HIT
            };
            (node.clearance, from) = (node.clearance.min(clearance), to);
        }
        (node.cost < to_beat).then_some(node)
    }

    /// The moves of the cheapest way, one for each leg.
    pub fn moves(&self) -> Vec<Move> {
        let way = std::iter::successors(Some(self.last), |&node| {
            Some(self.nodes[node].parent as usize)
        });
        let mut moves: Vec<Move> = way
            .take_while(|&node| node != 0)
            .map(|node| self.nodes[node].input)
            .collect();
        moves.reverse();
        moves
    }

    /// The narrowest clearance on that way, up to the avatar's comfort.
    pub fn clearance(&self) -> f32 {
        self.nodes[self.last].clearance
    }
}
