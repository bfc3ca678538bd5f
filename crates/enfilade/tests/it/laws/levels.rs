//! Random scenes: walls, bodies and force fields, and shots among them.

use enfilade::{Rotation, Vector};

use super::dice::Dice;
use super::projectiles::{self, Feature, REACH, Without};
use super::setup::{Block, Body, Field, Form, Launcher, Setup, Shot, axis};

/// Half the width of a room. Everything starts within this of the origin, on each axis.
pub const HALF: f32 = 8.0;
pub const SURFACES: [&str; 5] = ["wood", "wood", "glass", "sand", "stone"];
pub const FORMS: [Form; 5] = [
    Form::Box,
    Form::Ball,
    Form::Mesh,
    Form::LevelMesh,
    Form::Sheet,
];

/// An automatic gun sees a new target only at the start of a tick, and moves on from one that a gun
/// before it has just destroyed. Which exposed part it aims at follows from how the cover is made.
pub const AIMED_BY_HAND: [Launcher; 6] = [
    Launcher::HostWithTarget,
    Launcher::Gun,
    Launcher::PatternGun,
    Launcher::Emitter,
    Launcher::Hitscan,
    Launcher::Beam,
];

/// The kinds of scene that a law speaks of.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub features: Without<'a>,
    pub launchers: &'a [Launcher],
    pub forms: &'a [Form],
    pub speeds: [f32; 2],
}

impl Recipe<'_> {
    pub const ANYTHING: Self = Self {
        features: Without(&[]),
        launchers: &[
            Launcher::Host,
            Launcher::HostWithTarget,
            Launcher::Gun,
            Launcher::PatternGun,
            Launcher::Emitter,
            Launcher::Hitscan,
            Launcher::AutomaticGun,
            Launcher::Beam,
        ],
        forms: &FORMS,
        speeds: [8.0, 60.0],
    };

    pub fn scene<const N: usize>(self, dice: &mut Dice) -> Setup<N> {
        let mut setup = Setup {
            tick_rate: dice.pick(&[20, 60, 60]),
            ..Setup::default()
        };
        if self.features.uses(Feature::Curves, 0.8, dice) {
            let down = dice.direction();
            setup.gravity = dice.pick(&[-Vector::Y, -Vector::Y, down]) * 10.0;
            setup.wind = dice.vector(-5.0, 5.0);
            setup.fields = fields(dice);
        }
        for _ in 0..N + 1 {
            setup.walls.extend(self.walls(dice));
        }
        setup.bodies = (1..=2 * N as u64).map(|at| self.body(at, dice)).collect();
        for number in 1..=12 {
            let shot = self.shot(number, &setup, dice);
            setup.shots.extend(shot);
        }
        setup
    }

    /// As [`scene`](Self::scene), within stone walls, so that more shots hit something.
    pub fn scene_in_room<const N: usize>(self, dice: &mut Dice) -> Setup<N> {
        let mut setup = self.scene(dice);
        setup.walls.extend(slabs(HALF, 0.5, 1.0));
        setup
    }

    /// One wall, a row of tiles, or layers that are flush or overlap.
    fn walls<const N: usize>(self, dice: &mut Dice) -> Vec<Block<N>> {
        let mut block = Block {
            form: dice.pick(self.forms),
            position: dice.vector(-HALF, HALF),
            rotation: dice.rotation(),
            size: dice.vector(1.0, 2.0 * N as f32),
            surface: dice.pick(&SURFACES),
        };
        if dice.chance(0.6) && block.form != Form::Ball {
            block.size.0[0] = dice.number(0.02, 0.6);
        }
        let mut blocks = vec![block];
        let is_tiled = dice.chance(0.3);
        for _ in 0..dice.0.u8(..3) {
            let before = block;
            let step = if is_tiled {
                axis(1) * block.size[1]
            } else {
                block.form = dice.pick(self.forms);
                block.surface = dice.pick(&SURFACES);
                block.size = dice.vector(1.0, 2.0 * N as f32);
                block.size.0[0] = dice.number(0.02, 0.6);
                let flush = (before.size[0] + block.size[0]) / 2.0;
                axis(0) * flush * dice.pick(&[1.0, 1.0, 0.63])
            };
            block.position += block.rotation.apply(step);
            blocks.push(block);
        }
        blocks
    }

    fn body<const N: usize>(self, number: u64, dice: &mut Dice) -> Body<N> {
        let mut body = Body {
            number,
            position: dice.vector(2.0 - HALF, HALF - 2.0),
            rotation: dice.rotation(),
            keys: vec![projectiles::shape::<N>(dice, 2.0)],
            ..Body::default()
        };
        if self.features.uses(Feature::Motion, 0.7, dice) {
            body.velocity = dice.vector(-6.0, 6.0);
            body.spin = dice.often_zero(200.0);
        }
        if dice.chance(0.3) {
            body.zones.push(Block {
                form: dice.pick(&[Form::Box, Form::Ball]),
                position: dice.vector(-0.7, 0.7),
                rotation: dice.rotation(),
                size: dice.vector(0.2, 1.0),
                surface: dice.pick(&SURFACES),
            });
        }
        if dice.chance(0.35) {
            body.keys.push("solid = true".into());
            body.keys
                .push(format!("surface = '{}'", dice.pick(&SURFACES)));
        } else if dice.chance(0.1) {
            body.keys.push("sensor = true".into());
        } else if self.features.uses(Feature::Health, 0.5, dice) {
            body.keys.push("health = 14.3".into());
        }
        body
    }

    /// A shot that starts in the open, and is mostly aimed near something.
    fn shot<const N: usize>(
        self,
        number: u64,
        level: &Setup<N>,
        dice: &mut Dice,
    ) -> Option<Shot<N>> {
        let barrel = dice.pick(&[0.0, 0.3]);
        let room = REACH + barrel + 0.05;
        let is_open = |&point: &Vector<N>| {
            let is_near = |body: &Body<N>| body.position.distance(point) < 2.1 + room;
            level.walls.iter().all(|wall| wall.clearance(point) > room)
                && !level.bodies.iter().any(is_near)
        };
        let position = (0..20)
            .map(|_| dice.vector(room - HALF, HALF - room))
            .find(is_open)?;

        let walls = level.walls.iter().map(|wall| wall.position);
        let bodies = level.bodies.iter().map(|body| body.position);
        let shots = level.shots.iter().map(|shot| shot.position);
        let marks: Vec<_> = walls.chain(bodies).chain(shots).collect();
        let mark = dice.pick(&marks) + dice.direction() * dice.number(0.1, 1.5);

        let launcher = dice.pick(self.launchers);
        let speed = dice.number(self.speeds[0], self.speeds[1]);
        let mut projectile = projectiles::projectile(dice, self.features, speed);
        if self.features.uses(Feature::Children, 0.25, dice) {
            let child = format!("child{number}");
            projectiles::add_children(&mut projectile.keys, dice, self.features, &child);
        }
        Some(Shot {
            number,
            projectile,
            child: projectiles::projectile(dice, self.features, 20.0),
            launcher,
            position,
            direction: (mark - position).normalize(),
            speed,
            barrel,
        })
    }
}

fn fields<const N: usize>(dice: &mut Dice) -> Vec<Field<N>> {
    let corner = dice.vector(-HALF, 0.0);
    let uniform = Field::Uniform {
        force: dice.vector(-30.0, 30.0),
        corners: [corner, corner + dice.vector(0.5, 2.0 * HALF)],
    };
    let radial = Field::Radial {
        position: dice.vector(-HALF, HALF),
        push: dice.number(-30.0, 30.0),
        swirl: dice.often_zero(30.0),
    };
    let fields = [uniform, radial].into_iter();
    fields.filter(|_| dice.chance(0.5)).collect()
}

/// Stone boxes that close in a cube about the origin. Each reaches `overlap` of its thickness past
/// the cube's edges.
pub fn slabs<const N: usize>(half: f32, thickness: f32, overlap: f32) -> Vec<Block<N>> {
    let slab = |index: usize, side: f32| {
        let mut size = Vector::splat(2.0 * (half + overlap * thickness));
        size.0[index] = thickness;
        Block {
            form: Form::Box,
            position: axis(index) * (side * (half + thickness / 2.0)),
            rotation: Rotation::IDENTITY,
            size,
            surface: "stone",
        }
    };
    let pairs = (0..N).map(|index| [slab(index, -1.0), slab(index, 1.0)]);
    pairs.flatten().collect()
}
