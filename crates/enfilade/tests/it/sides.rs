//! Projectiles are tested only against the bodies that their side can meet.

use enfilade::{Area, Body, BodyHandle, Change, Shape, Shot, Snapshot, World};
use fastrand::Rng;

use crate::support::{between, direction, stage, within};

const KINDS: &str = "
    projectile.rice = { lifetime = 6, shape = { circle = 0.5 } }
    projectile.petal = { extends = 'rice', turn_rate = 30 }
    projectile.heavy = { extends = 'rice', quadratic_drag = 0.01 }
    projectile.traitor = { extends = 'rice', friendly_fire = true }
    projectile.upstairs = { extends = 'rice', friendly_fire = true, mask = 2 }
    projectile.boomerang = { extends = 'rice', turn_rate = 200, self_hits = true }
    projectile.dart = { extends = 'rice' }
    projectile.seed = { extends = 'rice', timeline = [{ wait = 1 }, { kind = 'dart' }] }";
const FOES_FIRE: [&str; 6] = ["rice", "petal", "heavy", "traitor", "upstairs", "boomerang"];

/// Thirty foes and a hero.
struct Siege<const N: usize> {
    world: World<N>,
    foes: Vec<BodyHandle>,
    hero: BodyHandle,
    visitors: Vec<BodyHandle>,
    random: Rng,
}

impl<const N: usize> Siege<N> {
    const HALF_WIDTH: f32 = if N == 2 { 60.0 } else { 25.0 };

    fn new(seed: u64) -> Self {
        let mut world = stage::<N>(&format!("world.dimensions = {N}\n{KINDS}")).1;
        let mut random = Rng::with_seed(seed);
        let mut add = |team: &str| world.add_body(Self::body(&mut random).team(team)).unwrap();
        Self {
            foes: (0..30).map(|_| add("foes")).collect(),
            hero: add("heroes"),
            visitors: Vec::new(),
            world,
            random,
        }
    }

    fn body(random: &mut Rng) -> Body<N> {
        Body::new(Shape::Circle(between(random, 2.0, 5.0)))
            .at(within(random, Self::HALF_WIDTH))
            .velocity(within(random, 1.0))
            .layers(1)
    }

    fn fire(&mut self, name: &str, owner: BodyHandle) {
        let position = self.world.body(owner).unwrap().position;
        let velocity = direction(&mut self.random) * between(&mut self.random, 2.0, 15.0);
        let shot = Shot::new(name.into(), position, velocity).owner(owner);
        self.world.launch(shot).unwrap();
    }

    fn fire_for_a_foe(&mut self, name: &str) {
        let foe = self.foes[self.random.usize(..self.foes.len())];
        self.fire(name, foe);
    }

    fn tick(&mut self) {
        for name in FOES_FIRE {
            self.fire_for_a_foe(name);
        }
        self.fire("dart", self.hero);
        match self.random.u32(..400) {
            0 => self.fire_for_a_foe("seed"),
            1..8 => self.meddle_with_shots(),
            8..20 => self.meddle_with_bodies(),
            _ => {}
        }
        self.world.step();
    }

    fn meddle_with_shots(&mut self) {
        let Self { world, random, .. } = self;
        let shot = world
            .projectiles()
            .nth(random.usize(..world.projectile_count()));
        let shot = shot.unwrap();
        if random.bool() {
            let change = Change::new().team(random.bool().then(|| "heroes".into()));
            world
                .change_projectile(shot.identity.handle, change)
                .unwrap();
        } else {
            let area = Area::ball(shot.position, 0.1);
            world.reflect(area, self.hero).unwrap();
        }
    }

    fn meddle_with_bodies(&mut self) {
        let Self { world, random, .. } = self;
        let visitor = Self::body(random);
        let visitor = match random.u32(..8) {
            0 => visitor,
            1 => visitor.team("foes").sensor(true),
            2 => visitor.team("foes").layers(2),
            3 => {
                let team = if random.bool() { "foes" } else { "heroes" };
                let turncoat = self.foes[random.usize(..3)];
                return world.set_team(turncoat, Some(team.into())).unwrap();
            }
            _ => {
                let gone = self.visitors.pop();
                return gone
                    .into_iter()
                    .for_each(|it| world.remove_body(it).unwrap());
            }
        };
        self.visitors.push(world.add_body(visitor).unwrap());
    }
}

#[test]
fn a_side_misses_no_body_as_teams_and_bodies_change() {
    fn compare<const N: usize>(seed: u64) {
        let [mut quick, mut plain] = [0; 2].map(|_| Siege::<N>::new(seed));
        plain.world.disable_caches();
        let mut hits = 0;
        for tick in 0..1200 {
            if tick % 100 == 99 {
                let snapshot = Snapshot::new(&quick.world);
                (0..3).for_each(|_| quick.world.step());
                quick.world.restore(&snapshot);
            }
            quick.tick();
            plain.tick();
            let events = plain.world.events();
            assert_eq!(quick.world.events(), events, "seed {seed}, tick {tick}");
            hits += plain.world.counters().hits;
        }
        assert_eq!(quick.world.first_difference(&plain.world), None);
        assert!(hits > 300, "seed {seed}: {hits}");
    }
    (0..2).for_each(compare::<2>);
    (2..4).for_each(compare::<3>);
}

#[test]
fn bullets_are_not_swept_against_their_own_team() {
    let mut siege = Siege::<2>::new(1);
    siege.world.remove_body(siege.hero).unwrap();
    let sweeps_in = |siege: &mut Siege<2>, ticks: u32| -> u64 {
        let each = (0..ticks).map(|_| {
            siege.fire_for_a_foe("rice");
            siege.world.step();
            siege.world.counters().sweeps
        });
        each.sum()
    };
    // All of this is over before the first bullet expires, which takes a sweep.
    sweeps_in(&mut siege, 70);
    assert_eq!(sweeps_in(&mut siege, 60), 0);

    // While one is on another team, they all are.
    let stranger = Shot::new("rice".into(), [1000.0; 2], [0.0; 2]).team("heroes");
    let stranger = siege.world.launch(stranger).unwrap();
    assert!(sweeps_in(&mut siege, 60) > 600);
    siege.world.remove_projectile(stranger).unwrap();
    sweeps_in(&mut siege, 64);
    assert_eq!(sweeps_in(&mut siege, 60), 0);
}
