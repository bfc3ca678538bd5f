//! A city of square blocks, generated from a seed.

use enfilade::{Error, Vec3, Vector, Wall, World3};
use serde::Deserialize;

use super::{Collider, Overlap};
use crate::random::shuffled;

/// A block is cut at a random fraction of its side, from this to this plus the range.
const MIN_CUT: f32 = 0.35;
const CUT_RANGE: f32 = 0.3;
/// The ground's side, in half sides of the city, so that shots that fly out still land.
const GROUND_SCALE: f32 = 8.0;
const GROUND_THICKNESS: f32 = 2.0;
/// The most points that are tested along a straight path.
const MAX_PATH_SAMPLES: f32 = 256.0;

/// The settings from which a city is generated.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct CityDef {
    /// The number of blocks along each side, from 1 to 32.
    pub blocks: u32,
    /// The length of a block's side.
    pub block: f32,
    /// The width of a street.
    pub street: f32,
    /// The least and the greatest height of a building.
    pub heights: [f32; 2],
    /// The number of blocks that are left open, besides those with a tower.
    #[serde(default)]
    pub squares: u32,
}

/// A box that stands on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Building {
    /// The point on the ground under its centre.
    pub position: Vec3,
    /// Its full size along x, y and z.
    pub size: Vec3,
}

/// A square grid of blocks, centred on the origin. Streets run between the blocks and around them
/// all, and a boundary wall keeps cars in.
#[derive(Clone, Debug)]
pub struct City {
    def: CityDef,
    /// By block, row by row, half the side of the square obstacle at its centre, if it has one.
    obstacles: Vec<Option<f32>>,
    buildings: Vec<Building>,
    squares: Vec<Vec3>,
}

/// One of the two parts that a block is cut into along an axis.
struct Lot {
    /// From the block's centre to the lot's.
    offset: f32,
    length: f32,
}

/// The centre of a box that stands on the ground.
pub(super) fn box_centre(ground: Vec3, size: Vec3) -> Vec3 {
    ground + Vec3::Y * (size[1] / 2.0)
}

impl City {
    /// The first `towers` of its squares each have an obstacle of side `tower_side` at the centre.
    pub(super) fn new(
        def: CityDef,
        towers: u32,
        tower_side: f32,
        random: &mut fastrand::Rng,
    ) -> Self {
        let count = def.blocks * def.blocks;
        let mut city = Self {
            def,
            obstacles: vec![None; count as usize],
            buildings: Vec::new(),
            squares: Vec::new(),
        };
        for (rank, block) in (0..).zip(shuffled(0..count, random)) {
            let centre = city.block_centre(block % def.blocks, block / def.blocks);
            if rank < towers {
                city.obstacles[block as usize] = Some(tower_side / 2.0);
                city.squares.push(centre);
            } else if rank < towers + def.squares {
                city.squares.push(centre);
            } else {
                city.obstacles[block as usize] = Some(def.block / 2.0);
                city.add_buildings(centre, random);
            }
        }
        city
    }

    /// Fills a block with four buildings: it is cut in two along x, and each part in two along z.
    fn add_buildings(&mut self, centre: Vec3, random: &mut fastrand::Rng) {
        let [min_height, max_height] = self.def.heights;
        for x in self.cut_block(random) {
            for z in self.cut_block(random) {
                let height = min_height + (max_height - min_height) * random.f32();
                self.buildings.push(Building {
                    position: centre + Vector([x.offset, 0.0, z.offset]),
                    size: Vector([x.length, height, z.length]),
                });
            }
        }
    }

    fn cut_block(&self, random: &mut fastrand::Rng) -> [Lot; 2] {
        let side = self.def.block;
        let cut = side * (MIN_CUT + CUT_RANGE * random.f32());
        [
            Lot {
                offset: (cut - side) / 2.0,
                length: cut,
            },
            Lot {
                offset: cut / 2.0,
                length: side - cut,
            },
        ]
    }

    /// Adds the ground and the buildings to a world, for shots to hit.
    pub(super) fn add_walls(&self, world: &mut World3) -> Result<(), Error> {
        let side = self.half_side() * GROUND_SCALE;
        let ground = Wall::cuboid([side, GROUND_THICKNESS, side]);
        world.add_wall(ground.at([0.0, -GROUND_THICKNESS / 2.0, 0.0]))?;
        for building in &self.buildings {
            let centre = box_centre(building.position, building.size);
            world.add_wall(Wall::cuboid(building.size).at(centre))?;
        }
        Ok(())
    }

    /// Returns the settings that the city was generated from.
    pub fn def(&self) -> &CityDef {
        &self.def
    }

    /// Returns the buildings. Each block that is not open has four.
    pub fn buildings(&self) -> &[Building] {
        &self.buildings
    }

    /// Returns the centres of the open blocks. Those with a tower come first.
    pub fn squares(&self) -> &[Vec3] {
        &self.squares
    }

    /// Returns the distance from the origin to the boundary wall.
    pub fn half_side(&self) -> f32 {
        (self.spacing() * self.def.blocks as f32 + self.def.street) / 2.0
    }

    /// Returns the centres of the crossroads, row by row.
    pub fn crossings(&self) -> impl Iterator<Item = Vec3> {
        let last = self.def.blocks;
        (0..=last)
            .flat_map(move |z| (0..=last).map(move |x| self.grid_to_world([x as f32, z as f32])))
    }

    /// The distance from one street to the next.
    fn spacing(&self) -> f32 {
        self.def.block + self.def.street
    }

    /// In grid coordinates, crossroads are at whole numbers, counted from one corner.
    fn grid_to_world(&self, grid: [f32; 2]) -> Vec3 {
        let middle = self.def.blocks as f32 / 2.0;
        let [x, z] = grid.map(|coordinate| (coordinate - middle) * self.spacing());
        Vector([x, 0.0, z])
    }

    fn world_to_grid(&self, point: Vec3) -> [f32; 2] {
        let middle = self.def.blocks as f32 / 2.0;
        [point[0], point[2]].map(|coordinate| coordinate / self.spacing() + middle)
    }

    fn block_centre(&self, column: u32, row: u32) -> Vec3 {
        self.grid_to_world([column as f32 + 0.5, row as f32 + 0.5])
    }

    /// The crossroads nearest to a point, and up to eight around that.
    pub(super) fn crossings_near(&self, point: Vec3) -> Vec<Vec3> {
        let [nearest_x, nearest_z] = self.world_to_grid(point).map(f32::round);
        let streets = 0.0..=self.def.blocks as f32;
        let mut crossings = Vec::new();
        for x in [nearest_x - 1.0, nearest_x, nearest_x + 1.0] {
            for z in [nearest_z - 1.0, nearest_z, nearest_z + 1.0] {
                if streets.contains(&x) && streets.contains(&z) {
                    crossings.push(self.grid_to_world([x, z]));
                }
            }
        }
        crossings
    }

    /// Whether a disc can go straight from one point to another.
    pub(super) fn is_path_clear(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let samples = ((to - from).length() / radius).clamp(1.0, MAX_PATH_SAMPLES) as u32;
        (1..=samples).all(|sample| {
            let centre = from.lerp(to, sample as f32 / samples as f32);
            self.deepest_overlap(centre, radius).is_none()
        })
    }

    fn deepest_overlap(&self, centre: Vec3, radius: f32) -> Option<Overlap> {
        let mut deepest = self.boundary_overlap(centre, radius);
        if let Some(block) = self.block_overlap(centre, radius)
            && block.depth > deepest.depth
        {
            deepest = block;
        }
        (deepest.depth > 0.0).then_some(deepest)
    }

    /// The depth is negative if the disc is clear of the boundary wall.
    fn boundary_overlap(&self, centre: Vec3, radius: f32) -> Overlap {
        let (outward, extent) = dominant_axis(centre);
        Overlap {
            normal: -outward,
            depth: extent + radius - self.half_side(),
        }
    }

    /// The depth is negative if the disc is clear of the block's obstacle. A disc is narrower than
    /// a street, so only the nearest block can touch it.
    fn block_overlap(&self, centre: Vec3, radius: f32) -> Option<Overlap> {
        let last = self.def.blocks - 1;
        let [column, row] = self
            .world_to_grid(centre)
            .map(|coordinate| (coordinate as u32).min(last));
        let half_side = self.obstacles[(row * self.def.blocks + column) as usize]?;
        let offset = centre - self.block_centre(column, row);
        let outside = |axis: usize| offset[axis] - offset[axis].clamp(-half_side, half_side);
        let from_surface = Vector([outside(0), 0.0, outside(2)]);
        // A centre that is inside the obstacle leaves by the nearest face.
        let (face_normal, extent) = dominant_axis(offset);
        let depth_of_centre = (half_side - extent).max(0.0);
        Some(Overlap {
            normal: from_surface.unit_or(face_normal),
            depth: radius - from_surface.length() + depth_of_centre,
        })
    }
}

/// Of ±x and ±z, the direction in which an offset goes furthest, and how far it goes.
fn dominant_axis(offset: Vec3) -> (Vec3, f32) {
    let axis = if offset[0].abs() >= offset[2].abs() {
        0
    } else {
        2
    };
    let mut direction = Vec3::ZERO;
    direction[axis] = offset[axis].signum();
    (direction, offset[axis].abs())
}

impl Collider for &City {
    fn overlap(&mut self, centre: Vec3, radius: f32) -> Option<Overlap> {
        self.deepest_overlap(centre, radius)
    }
}
