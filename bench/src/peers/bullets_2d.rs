//! 2D peers. Each is a store of bullets, with a broad phase to find the body that each hits.

use enfilade::{Shape, Vector};
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vec2;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::query::Ray;

use crate::jobs::{HORDE_FIELD, Job, Launch, TICK};
use crate::side::Side;

#[derive(Clone, Copy)]
struct Bullet {
    position: Vec2,
    /// Its move in the next tick.
    step: Vec2,
    /// The cosine and sine of its turn in a tick.
    turn: Vec2,
    ticks_left: u32,
    id: u32,
}

/// A body during one tick.
#[derive(Clone, Copy)]
pub struct Target {
    from: Vec2,
    step: Vec2,
    /// The sum of its own radius and a bullet's.
    radius: f32,
    /// The square of the distance beyond which no bullet can hit it in this tick.
    reach_squared: f32,
}

impl Target {
    /// The fraction of the tick at which a bullet hits it.
    #[inline]
    fn sweep(&self, position: Vec2, step: Vec2) -> Option<f32> {
        let offset = position - self.from;
        if offset.length_squared() > self.reach_squared {
            return None;
        }
        // Solve |offset + step * t| = radius, as a * t² + 2 * b * t + c = 0.
        let step = step - self.step;
        let a = step.length_squared();
        let b = offset.dot(step);
        let c = offset.length_squared() - self.radius * self.radius;
        if c < 0.0 {
            return Some(0.0);
        }
        let discriminant = b * b - a * c;
        if b < 0.0 && discriminant >= 0.0 {
            let fraction = (-b - discriminant.sqrt()) / a;
            return (fraction <= 1.0).then_some(fraction);
        }
        None
    }
}

/// The index of a body, and the fraction of the tick at which it is hit, as parry returns them.
type Hit = (u32, f32);

pub trait BroadPhase: Default {
    fn update(&mut self, targets: &[Target]);
    fn first_hit(&self, targets: &[Target], position: Vec2, step: Vec2) -> Option<Hit>;
}

#[inline]
fn first_hit_among<'a>(
    candidates: impl Iterator<Item = (u32, &'a Target)>,
    position: Vec2,
    step: Vec2,
) -> Option<Hit> {
    let mut first = None;
    for (index, target) in candidates {
        if let Some(fraction) = target.sweep(position, step)
            && first.is_none_or(|(_, earliest)| fraction < earliest)
        {
            first = Some((index, fraction));
        }
    }
    first
}

/// Tries every body.
#[derive(Default)]
struct BruteForce;

impl BroadPhase for BruteForce {
    fn update(&mut self, _: &[Target]) {}

    #[inline]
    fn first_hit(&self, targets: &[Target], position: Vec2, step: Vec2) -> Option<Hit> {
        first_hit_among((0..).zip(targets), position, step)
    }
}

/// A grid that is built by counting sort. A body is entered in every cell from which a bullet could
/// reach it, so a bullet reads only one cell.
#[derive(Default)]
pub struct Grid {
    /// By cell, the index of its first entry.
    starts: Vec<u32>,
    /// Each is a body's index, and a copy of the body.
    entries: Vec<(u32, Target)>,
}

const CELL_SIZE: f32 = 128.0;
const COLUMNS: usize = (HORDE_FIELD / CELL_SIZE) as usize;
const CELLS: usize = COLUMNS * COLUMNS;

#[inline]
fn cell_of(point: Vec2) -> [usize; 2] {
    [point.x, point.y].map(|coordinate| ((coordinate / CELL_SIZE) as usize).min(COLUMNS - 1))
}

fn for_each_cell(target: &Target, mut visit: impl FnMut(usize)) {
    let reach = target.reach_squared.sqrt();
    let [left, bottom] = cell_of(target.from - reach);
    let [right, top] = cell_of(target.from + reach);
    // Half-open ranges compile to tighter loops than inclusive ones.
    for y in bottom..top + 1 {
        for x in left..right + 1 {
            visit(y * COLUMNS + x);
        }
    }
}

impl BroadPhase for Grid {
    fn update(&mut self, targets: &[Target]) {
        self.starts.clear();
        self.starts.resize(CELLS + 1, 0);
        for target in targets {
            for_each_cell(target, |cell| self.starts[cell] += 1);
        }
        // Each count becomes the end of its cell's entries, and then counts down to their start.
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        self.entries
            .resize(self.starts[CELLS] as usize, (0, targets[0]));
        for (index, target) in (0..).zip(targets) {
            for_each_cell(target, |cell| {
                self.starts[cell] -= 1;
                self.entries[self.starts[cell] as usize] = (index, *target);
            });
        }
    }

    #[inline]
    fn first_hit(&self, _: &[Target], position: Vec2, step: Vec2) -> Option<Hit> {
        let [x, y] = cell_of(position);
        let cell = y * COLUMNS + x;
        let entries = &self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        let candidates = entries.iter().map(|(index, target)| (*index, target));
        first_hit_among(candidates, position, step)
    }
}

/// Parry's tree, updated the way that rapier updates it.
#[derive(Default)]
pub struct Parry {
    pub tree: Bvh,
    workspace: BvhWorkspace,
}

impl Parry {
    pub fn refit(&mut self, boxes: impl Iterator<Item = Aabb>) {
        if self.tree.is_empty() {
            self.tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
            return;
        }
        for (aabb, index) in boxes.zip(0..) {
            self.tree.insert_or_update_partially(aabb, index, 0.0);
        }
        self.tree.refit(&mut self.workspace);
    }
}

impl BroadPhase for Parry {
    fn update(&mut self, targets: &[Target]) {
        self.refit(targets.iter().map(|target| {
            let centre = target.from + target.step / 2.0;
            Aabb::from_half_extents(centre, target.step.abs() / 2.0 + target.radius)
        }));
    }

    #[inline]
    fn first_hit(&self, targets: &[Target], position: Vec2, step: Vec2) -> Option<Hit> {
        let sweep = |index: u32, _: f32| targets[index as usize].sweep(position, step);
        self.tree.cast_ray(&Ray::new(position, step), 1.0, sweep)
    }
}

/// Everything but the store of bullets.
struct Field<B> {
    broad_phase: B,
    targets: Vec<Target>,
    /// The furthest that any bullet moves in a tick.
    longest_step: f32,
    lifetime_ticks: u32,
    min: Vec2,
    max: Vec2,
}

impl<B: BroadPhase> Field<B> {
    fn new(job: &Job<2>) -> Self {
        let target = |shape: &Shape| {
            let Shape::Circle(radius) = shape else {
                unreachable!("2D jobs have round bodies")
            };
            Target {
                from: Vec2::ZERO,
                step: Vec2::ZERO,
                radius: radius + job.radius,
                reach_squared: 0.0,
            }
        };
        let steps = job
            .launches
            .iter()
            .map(|launch| launch.velocity.length() * TICK);
        Self {
            broad_phase: B::default(),
            targets: job.shapes.iter().map(target).collect(),
            longest_step: steps.fold(0.0, f32::max),
            lifetime_ticks: (job.lifetime / TICK).round() as u32,
            min: job.bounds.map_or(Vec2::MIN, |bounds| bounds.min.0.into()),
            max: job.bounds.map_or(Vec2::MAX, |bounds| bounds.max.0.into()),
        }
    }

    fn new_bullet(&self, id: u32, launch: &Launch<2>) -> Bullet {
        // A step is a chord of the arc, so the first is turned by half a tick's angle.
        let half_turn = Vec2::from_angle((launch.turn_rate * TICK / 2.0).to_radians());
        Bullet {
            position: launch.position.0.into(),
            step: half_turn.rotate(Vec2::from(launch.velocity.0) * TICK),
            turn: half_turn.rotate(half_turn),
            ticks_left: self.lifetime_ticks,
            id,
        }
    }

    fn move_bodies(&mut self, from: &[Vector<2>], to: &[Vector<2>]) {
        for (target, (from, to)) in self.targets.iter_mut().zip(from.iter().zip(to)) {
            target.from = from.0.into();
            target.step = (*to - *from).0.into();
            let reach = target.radius + self.longest_step + target.step.length();
            target.reach_squared = reach.powi(2);
        }
        self.broad_phase.update(&self.targets);
    }

    /// Runs one tick of a bullet, and returns whether it is still alive.
    #[inline(always)]
    fn fly(&self, bullet: &mut Bullet, hits: &mut Vec<u32>) -> bool {
        let hit = self
            .broad_phase
            .first_hit(&self.targets, bullet.position, bullet.step);
        if hit.is_some() {
            hits.push(bullet.id);
            return false;
        }
        bullet.position += bullet.step;
        bullet.step = bullet.turn.rotate(bullet.step);
        bullet.ticks_left -= 1;
        bullet.ticks_left > 0
            && bullet.position.cmpge(self.min).all()
            && bullet.position.cmple(self.max).all()
    }
}

/// Keeps the bullets in a `Vec`.
pub struct BulletVec<B> {
    field: Field<B>,
    bullets: Vec<Bullet>,
}

impl<B: BroadPhase> BulletVec<B> {
    pub fn new(job: &Job<2>) -> Self {
        Self {
            field: Field::new(job),
            bullets: Vec::with_capacity(job.n),
        }
    }
}

impl<B: BroadPhase> Side<2> for BulletVec<B> {
    fn launch(&mut self, first_id: u32, launches: &[Launch<2>]) {
        let bullet = |(id, launch)| self.field.new_bullet(id, launch);
        self.bullets.extend((first_id..).zip(launches).map(bullet));
    }

    fn step(&mut self, from: &[Vector<2>], to: &[Vector<2>], hits: &mut Vec<u32>) {
        self.field.move_bodies(from, to);
        let mut index = 0;
        while let Some(bullet) = self.bullets.get_mut(index) {
            if self.field.fly(bullet, hits) {
                index += 1;
            } else {
                self.bullets.swap_remove(index);
            }
        }
    }

    fn projectile_count(&self) -> usize {
        self.bullets.len()
    }
}

/// Keeps each bullet as an entity in hecs.
pub struct BulletEntities {
    field: Field<BruteForce>,
    world: hecs::World,
    ended: Vec<hecs::Entity>,
}

impl BulletEntities {
    pub fn new(job: &Job<2>) -> Self {
        Self {
            field: Field::new(job),
            world: hecs::World::new(),
            ended: Vec::new(),
        }
    }
}

impl Side<2> for BulletEntities {
    fn launch(&mut self, first_id: u32, launches: &[Launch<2>]) {
        let components = |(id, launch)| (self.field.new_bullet(id, launch),);
        self.world
            .spawn_batch((first_id..).zip(launches).map(components));
    }

    fn step(&mut self, from: &[Vector<2>], to: &[Vector<2>], hits: &mut Vec<u32>) {
        self.field.move_bodies(from, to);
        for (entity, bullet) in self.world.query_mut::<(hecs::Entity, &mut Bullet)>() {
            if !self.field.fly(bullet, hits) {
                self.ended.push(entity);
            }
        }
        for entity in self.ended.drain(..) {
            self.world.despawn(entity).expect("a live entity");
        }
    }

    fn projectile_count(&self) -> usize {
        self.world.len() as usize
    }
}
