//! A city of square blocks, made from a seed.

use enfilade::Vec3;
use enfilade::check::{self, Checked};
use serde::Deserialize;

use super::{Collider, Overlap};

/// What a city is made from.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct CityDef {
    /// The blocks along each side, from 1 to 32.
    pub blocks: u32,
    /// A block's side.
    pub block: f32,
    /// A street's width.
    pub street: f32,
    /// The least and greatest height of a building.
    pub heights: [f32; 2],
    /// The blocks that are left open, besides those with a tower.
    #[serde(default)]
    pub squares: u32,
}

/// A box that stands on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Building {
    /// The ground under its middle.
    pub position: Vec3,
    /// Its full sizes.
    pub size: Vec3,
}

/// Blocks about the origin, with a street between each two and round them all, and a wall round that.
#[derive(Clone, Debug)]
pub struct City {
    def: CityDef,
    /// Row by row, half the side of what is solid in the middle of each block.
    solids: Vec<Option<f32>>,
    buildings: Vec<Building>,
    squares: Vec<Vec3>,
}

impl CityDef {
    pub(super) fn checks(&self) -> [Checked; 5] {
        [
            check::range("blocks", self.blocks, 1.0, 32.0),
            check::range("block", self.block, 1e-3, 1e6),
            check::range("street", self.street, 1e-3, 1e6),
            self.heights
                .iter()
                .try_for_each(|&height| check::positive("heights", height)),
            check::that(
                "heights",
                self.heights[0] <= self.heights[1],
                "must give the lesser first",
            ),
        ]
    }
}

impl City {
    /// The first `towers` squares each have something solid of side `tower_side` in the middle.
    pub(super) fn new(
        def: CityDef,
        towers: u32,
        tower_side: f32,
        random: &mut fastrand::Rng,
    ) -> Self {
        let count = def.blocks * def.blocks;
        let mut city = Self {
            def,
            solids: vec![None; count as usize],
            buildings: Vec::new(),
            squares: Vec::new(),
        };
        let mut order: Vec<(u64, u32)> = (0..count).map(|block| (random.u64(..), block)).collect();
        order.sort_unstable();
        for (rank, (_, block)) in (0..).zip(order) {
            let middle = city
                .point([block % def.blocks, block / def.blocks].map(|index| index as f32 + 0.5));
            if rank < towers + def.squares {
                city.squares.push(middle);
                city.solids[block as usize] = (rank < towers).then_some(tower_side / 2.0);
            } else {
                city.solids[block as usize] = Some(def.block / 2.0);
                city.build_up(middle, random);
            }
        }
        city
    }

    /// Cuts a block in two, and each half in two the other way.
    fn build_up(&mut self, middle: Vec3, random: &mut fastrand::Rng) {
        let CityDef {
            block,
            heights: [least, most],
            ..
        } = self.def;
        let halves = |share: f32| {
            let first = block * (0.35 + 0.3 * share);
            [((first - block) / 2.0, first), (first / 2.0, block - first)]
        };
        for (x, length) in halves(random.f32()) {
            for (z, width) in halves(random.f32()) {
                let size = [length, least + (most - least) * random.f32(), width].into();
                self.buildings.push(Building {
                    position: middle + [x, 0.0, z].into(),
                    size,
                });
            }
        }
    }

    /// What it was made from.
    pub fn def(&self) -> &CityDef {
        &self.def
    }

    /// Its buildings, four to a block.
    pub fn buildings(&self) -> &[Building] {
        &self.buildings
    }

    /// The middles of its open blocks.
    pub fn squares(&self) -> &[Vec3] {
        &self.squares
    }

    /// How far its wall is from the origin.
    pub fn half_side(&self) -> f32 {
        (self.pitch() * self.def.blocks as f32 + self.def.street) / 2.0
    }

    /// The middles of its crossroads, row by row.
    pub fn crossings(&self) -> impl Iterator<Item = Vec3> {
        let lines = 0..=self.def.blocks;
        lines
            .clone()
            .flat_map(move |z| lines.clone().map(move |x| self.point([x as f32, z as f32])))
    }

    fn pitch(&self) -> f32 {
        self.def.block + self.def.street
    }

    /// From coordinates in which crossroads are at whole numbers.
    fn point(&self, grid: [f32; 2]) -> Vec3 {
        let [x, z] = grid.map(|index| (index - self.def.blocks as f32 / 2.0) * self.pitch());
        [x, 0.0, z].into()
    }

    fn grid(&self, point: Vec3) -> [f32; 2] {
        [point[0], point[2]]
            .map(|coordinate| coordinate / self.pitch() + self.def.blocks as f32 / 2.0)
    }

    /// The crossroads nearest to a point, and the eight about it.
    pub(super) fn crossings_near(&self, point: Vec3) -> impl Iterator<Item = Vec3> {
        let ([x, z], last) = (self.grid(point).map(f32::round), self.def.blocks as f32);
        let about = [-1.0, 0.0, 1.0]
            .into_iter()
            .flat_map(move |dx| [-1.0, 0.0, 1.0].map(|dz| [x + dx, z + dz]));
        about
            .filter(move |grid| grid.iter().all(|index| (0.0..=last).contains(index)))
            .map(|grid| self.point(grid))
    }

    /// A disc can go straight from one point to another.
    pub(super) fn is_clear(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let steps = ((to - from).length() / radius).clamp(1.0, 256.0) as u32;
        (1..=steps).all(|step| {
            self.touch(from.lerp(to, step as f32 / steps as f32), radius)
                .is_none()
        })
    }

    /// A disc is narrower than a street, so only the nearest block can touch it.
    fn touch(&self, centre: Vec3, radius: f32) -> Option<Overlap> {
        let [x, z] = self
            .grid(centre)
            .map(|index| (index as u32).min(self.def.blocks - 1));
        let offset = centre - self.point([x as f32 + 0.5, z as f32 + 0.5]);
        let block = self.solids[(z * self.def.blocks + x) as usize].map(|half| {
            let outside = |axis: usize| offset[axis] - offset[axis].clamp(-half, half);
            let gap = Vec3::from([outside(0), 0.0, outside(2)]);
            let (inward, extent) = furthest_side(offset);
            Overlap {
                normal: gap.unit_or(inward),
                depth: radius - gap.length() + (half - extent).max(0.0),
            }
        });
        let (outward, extent) = furthest_side(centre);
        let wall = Overlap {
            normal: -outward,
            depth: extent + radius - self.half_side(),
        };
        block
            .into_iter()
            .chain([wall])
            .filter(|overlap| overlap.depth > 0.0)
            .max_by(|a, b| a.depth.total_cmp(&b.depth))
    }
}

/// The level axis along which an offset goes furthest, and how far.
fn furthest_side(offset: Vec3) -> (Vec3, f32) {
    let axis = if offset[0].abs() >= offset[2].abs() {
        0
    } else {
        2
    };
    let mut side = Vec3::ZERO;
    side[axis] = offset[axis].signum();
    (side, offset[axis].abs())
}

impl Collider for &City {
    fn overlap(&mut self, centre: Vec3, radius: f32) -> Option<Overlap> {
        self.touch(centre, radius)
    }
}
