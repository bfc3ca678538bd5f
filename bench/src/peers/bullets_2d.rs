//! 2D peers: a store of bullets, and a way to find the body that each meets.

use enfilade::{Shape, Vector};
use parry2d::bounding_volume::Aabb;
use parry2d::math::Vec2;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::query::Ray;

use crate::duel::Side;
use crate::jobs::{HORDE_FIELD, Job, Launch, TICK};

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

#[derive(Clone, Copy)]
pub struct Target {
    pub from: Vec2,
    pub step: Vec2,
    /// Its own and a bullet's.
    pub radius: f32,
    /// The square of the distance beyond which no bullet can meet it in a tick.
    beyond: f32,
}

impl Target {
    #[inline]
    fn sweep(&self, position: Vec2, step: Vec2) -> Option<f32> {
        let offset = position - self.from;
        if offset.length_squared() > self.beyond {
            return None;
        }
        let step = step - self.step;
        let (a, b, c) = (
            step.length_squared(),
            offset.dot(step),
            offset.length_squared() - self.radius * self.radius,
        );
        if c < 0.0 {
            return Some(0.0);
        }
        let discriminant = b * b - a * c;
        (b < 0.0 && discriminant >= 0.0)
            .then(|| (-b - discriminant.sqrt()) / a)
            .filter(|&share| share <= 1.0)
    }
}

pub trait Finder: Default {
    fn update(&mut self, targets: &[Target]);
    /// The first body that a bullet meets, and when.
    fn first(&self, targets: &[Target], position: Vec2, step: Vec2) -> Option<(u32, f32)>;
}

#[inline]
fn first_of<'a>(
    candidates: impl Iterator<Item = (u32, &'a Target)>,
    position: Vec2,
    step: Vec2,
) -> Option<(u32, f32)> {
    let mut first = None;
    for (index, target) in candidates {
        if let Some(share) = target
            .sweep(position, step)
            .filter(|&share| first.is_none_or(|(_, first)| share < first))
        {
            first = Some((index, share));
        }
    }
    first
}

/// Tries every body.
#[derive(Default)]
pub struct Every;

impl Finder for Every {
    fn update(&mut self, _: &[Target]) {}

    #[inline]
    fn first(&self, targets: &[Target], position: Vec2, step: Vec2) -> Option<(u32, f32)> {
        first_of((0..).zip(targets), position, step)
    }
}

/// A counting-sort grid. Bodies are filed in each cell from which a bullet could reach them, so a bullet reads one.
#[derive(Default)]
pub struct Grid {
    starts: Vec<u32>,
    filed: Vec<(u32, Target)>,
}

const CELL: f32 = 128.0;
const SIDE: usize = (HORDE_FIELD / CELL) as usize;

#[inline]
fn cell_of(point: Vec2) -> [usize; 2] {
    [point.x, point.y].map(|coordinate| ((coordinate / CELL) as usize).min(SIDE - 1))
}

fn for_each_cell(target: &Target, mut visit: impl FnMut(usize)) {
    let reach = target.beyond.sqrt();
    let ([left, bottom], [right, top]) =
        (cell_of(target.from - reach), cell_of(target.from + reach));
    (bottom..top + 1).for_each(|y| (left..right + 1).for_each(|x| visit(y * SIDE + x)));
}

impl Finder for Grid {
    fn update(&mut self, targets: &[Target]) {
        self.starts.clear();
        self.starts.resize(SIDE * SIDE + 1, 0);
        targets
            .iter()
            .for_each(|target| for_each_cell(target, |cell| self.starts[cell] += 1));
        (1..self.starts.len()).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        self.filed
            .resize(self.starts[SIDE * SIDE] as usize, (0, targets[0]));
        for (index, target) in (0..).zip(targets) {
            for_each_cell(target, |cell| {
                self.starts[cell] -= 1;
                self.filed[self.starts[cell] as usize] = (index, *target);
            });
        }
    }

    #[inline]
    fn first(&self, _: &[Target], position: Vec2, step: Vec2) -> Option<(u32, f32)> {
        let [x, y] = cell_of(position);
        let filed =
            &self.filed[self.starts[y * SIDE + x] as usize..self.starts[y * SIDE + x + 1] as usize];
        first_of(
            filed.iter().map(|(index, target)| (*index, target)),
            position,
            step,
        )
    }
}

/// Parry's tree, kept up as rapier keeps it.
#[derive(Default)]
pub struct Parry {
    pub tree: Bvh,
    workspace: BvhWorkspace,
}

impl Parry {
    pub fn refit(&mut self, bounds: impl Iterator<Item = Aabb>) {
        if self.tree.is_empty() {
            self.tree = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
        } else {
            bounds.zip(0..).for_each(|(bounds, index)| {
                _ = self.tree.insert_or_update_partially(bounds, index, 0.0)
            });
            self.tree.refit(&mut self.workspace);
        }
    }
}

impl Finder for Parry {
    fn update(&mut self, targets: &[Target]) {
        self.refit(targets.iter().map(|it| {
            Aabb::from_half_extents(it.from + it.step / 2.0, it.step.abs() / 2.0 + it.radius)
        }));
    }

    #[inline]
    fn first(&self, targets: &[Target], position: Vec2, step: Vec2) -> Option<(u32, f32)> {
        self.tree
            .cast_ray(&Ray::new(position, step), 1.0, |index, _| {
                targets[index as usize].sweep(position, step)
            })
    }
}

/// All but the bullets.
struct Field<F> {
    finder: F,
    targets: Vec<Target>,
    longest_step: f32,
    ticks: u32,
    bounds: [Vec2; 2],
}

impl<F: Finder> Field<F> {
    fn new(job: &Job<2>) -> Self {
        let target = |shape: &Shape| {
            let Shape::Circle(radius) = shape else {
                unreachable!("2D jobs have round bodies")
            };
            Target {
                from: Vec2::ZERO,
                step: Vec2::ZERO,
                radius: radius + job.radius,
                beyond: 0.0,
            }
        };
        Self {
            finder: F::default(),
            targets: job.shapes.iter().map(target).collect(),
            longest_step: job
                .launches
                .iter()
                .map(|launch| launch.velocity.length() * TICK)
                .fold(0.0, f32::max),
            ticks: (job.lifetime / TICK).round() as u32,
            bounds: job.bounds.map_or([Vec2::MIN, Vec2::MAX], |bounds| {
                [bounds.min.0.into(), bounds.max.0.into()]
            }),
        }
    }

    fn bullet(&self, id: u32, launch: &Launch<2>) -> Bullet {
        let half = Vec2::from_angle((launch.turn_rate * TICK / 2.0).to_radians());
        let step = half.rotate(Vec2::from(launch.velocity.0) * TICK);
        Bullet {
            position: launch.position.0.into(),
            step,
            turn: half.rotate(half),
            ticks_left: self.ticks,
            id,
        }
    }

    fn update(&mut self, from: &[Vector<2>], to: &[Vector<2>]) {
        for (target, (from, to)) in self.targets.iter_mut().zip(from.iter().zip(to)) {
            (target.from, target.step) = (from.0.into(), (*to - *from).0.into());
            target.beyond = (target.radius + self.longest_step + target.step.length()).powi(2);
        }
        self.finder.update(&self.targets);
    }

    /// Whether it lives on.
    #[inline(always)]
    fn fly(&self, bullet: &mut Bullet, hits: &mut Vec<u32>) -> bool {
        if self
            .finder
            .first(&self.targets, bullet.position, bullet.step)
            .is_some()
        {
            hits.push(bullet.id);
            return false;
        }
        bullet.position += bullet.step;
        bullet.step = bullet.turn.rotate(bullet.step);
        bullet.ticks_left -= 1;
        bullet.ticks_left > 0
            && bullet.position.cmpge(self.bounds[0]).all()
            && bullet.position.cmple(self.bounds[1]).all()
    }
}

/// A `Vec` of bullets.
pub struct List<F>(Field<F>, Vec<Bullet>);

impl<F: Finder> List<F> {
    pub fn new(job: &Job<2>) -> Self {
        Self(Field::new(job), Vec::with_capacity(job.n))
    }
}

impl<F: Finder> Side<2> for List<F> {
    fn launch(&mut self, first: u32, launches: &[Launch<2>]) {
        self.1.extend(
            (first..)
                .zip(launches)
                .map(|(id, launch)| self.0.bullet(id, launch)),
        );
    }

    fn step(&mut self, from: &[Vector<2>], to: &[Vector<2>], hits: &mut Vec<u32>) {
        self.0.update(from, to);
        let mut index = 0;
        while let Some(bullet) = self.1.get_mut(index) {
            if self.0.fly(bullet, hits) {
                index += 1
            } else {
                _ = self.1.swap_remove(index)
            }
        }
    }

    fn live(&self) -> usize {
        self.1.len()
    }
}

/// An entity for each bullet.
pub struct Entities(Field<Every>, hecs::World, Vec<hecs::Entity>);

impl Entities {
    pub fn new(job: &Job<2>) -> Self {
        Self(Field::new(job), hecs::World::new(), Vec::new())
    }
}

impl Side<2> for Entities {
    fn launch(&mut self, first: u32, launches: &[Launch<2>]) {
        self.1.spawn_batch(
            (first..)
                .zip(launches)
                .map(|(id, launch)| (self.0.bullet(id, launch),)),
        );
    }

    fn step(&mut self, from: &[Vector<2>], to: &[Vector<2>], hits: &mut Vec<u32>) {
        self.0.update(from, to);
        for (entity, bullet) in self.1.query_mut::<(hecs::Entity, &mut Bullet)>() {
            if !self.0.fly(bullet, hits) {
                self.2.push(entity);
            }
        }
        self.2
            .drain(..)
            .for_each(|entity| self.1.despawn(entity).expect("a live entity"));
    }

    fn live(&self) -> usize {
        self.1.len() as usize
    }
}
