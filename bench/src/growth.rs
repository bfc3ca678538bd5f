//! Scenes in which time could grow with the square of their size. Ten times the scene and the calls
//! may cost at most 15 times the time.

use std::cell::LazyCell;
use std::hint::black_box;

use enfilade::{
    Area, Arsenal, Body, BodyHandle, Emitter, Falloff, Force, Gun, Rotation, Settings, Shot, Tag,
    Vec2, Wall, World2,
};
use fastrand::Rng;

use crate::table::Table;
use crate::timing::compare;

/// The number of bodies in the small scene and in the large one.
const SIZES: [usize; 2] = [200, 2000];
const TICKS_PER_TURN: usize = 4;
const WARM_UP_TICKS: usize = 40;
/// The field grows with the scene, so that bodies stay about this far apart.
const SPACING: f32 = 10.0;
const BODIES_PER_GUN: usize = 4;
const PROJECTILES_PER_BODY: usize = 10;

const ARSENAL: &str = "
    [projectile.round]
    damage = 10
    lifetime = 0.5
    [projectile.stray]
    lifetime = 1000
    [projectile.seeker]
    lifetime = 1000
    homing = { turn_rate = 90 }
    seek = { set = 'aircraft' }
    [projectile.leaf]
    lifetime = 1000
    physical = {}
    [weapon.rifle]
    projectile = 'round'
    speed = 10000
    cooldown = 1
    [weapon.pistol]
    projectile = 'round'
    speed = 40
    cooldown = 1
    [weapon.helper]
    projectile = 'round'
    speed = 10000
    cooldown = 1
    target_cone = 15
    [weapon.finisher]
    projectile = 'round'
    speed = 10000
    cooldown = 1
    strategy = 'weakest'
    [pattern.puff]
    steps = [{ fire = 'stray', ring = 10, speed = 1 }, { wait = 10 }]
";

/// One tick of a game, with all its calls.
type Tick = Box<dyn FnMut()>;
type Case = (&'static str, fn(Field) -> Tick);

const CASES: [Case; 14] = [
    ("hidden enemies", hidden_enemies),
    ("towers in a room", towers_in_a_room),
    ("enemies out of reach", enemies_out_of_reach),
    ("assisted guns", assisted_guns),
    ("weakest, no range", weakest_with_no_range),
    ("an empty set", seekers_with_an_empty_set),
    ("small force fields", small_force_fields),
    ("add_body, raycast", raycast_after_add_body),
    ("teleport_body, raycast", raycast_after_teleport_body),
    ("bodies_in", bodies_in),
    ("threats", threats),
    ("projectiles_in", projectiles_in),
    ("cancel", cancel),
    ("clear_emitter", clear_emitter),
];

/// Prints the time for each body at both sizes, and how many times longer the large scene takes.
pub fn run(table: &Table) {
    for (name, make) in CASES {
        let times = LazyCell::new(|| {
            let [mut small, mut large] = SIZES.map(|size| {
                let mut tick = make(Field::new(table, size));
                for _ in 0..WARM_UP_TICKS {
                    tick();
                }
                tick
            });
            compare(TICKS_PER_TURN, &mut small, &mut large)
        });
        table.figure(name, SIZES[0], "ns", || times.ours);
        table.figure(name, SIZES[1], "ns", || times.peer);
        table.figure(name, 1, "growth", || times.ratio);
    }
}

/// A square with a corner at the origin, in which enemies walk.
struct Field {
    world: World2,
    enemies: Vec<BodyHandle>,
    side: f32,
    random: Rng,
}

impl Field {
    fn new(table: &Table, size: usize) -> Self {
        let arsenal = Arsenal::from_toml(ARSENAL).expect("a valid arsenal");
        let settings = Settings {
            capacity: (2 * PROJECTILES_PER_BODY * size) as u32,
            ..Settings::default()
        };
        let mut world = World2::new(&arsenal, settings).expect("valid settings");
        world.set_instruction_set(table.set);
        let mut field = Self {
            world,
            enemies: Vec::new(),
            side: SPACING * (size as f32).sqrt(),
            random: Rng::with_seed(19),
        };
        for _ in 0..size {
            let enemy = field.add_enemy();
            field.enemies.push(enemy);
        }
        field
    }

    fn point(&mut self) -> Vec2 {
        Vec2::new(self.random.f32(), self.random.f32()) * self.side
    }

    fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(360.0 * self.random.f32())
    }

    fn add_enemy(&mut self) -> BodyHandle {
        let body = Body::circle(0.5)
            .at(self.point())
            .velocity(self.direction())
            .health(1e6 * (1.0 + self.random.f32()))
            .team("red");
        self.world.add_body(body).expect("a valid body")
    }

    /// The guns stand in a square like the field, which is moved by `offset`.
    fn add_guns(&mut self, gun: Gun<2>, offset: Vec2) {
        for _ in 0..self.enemies.len() / BODIES_PER_GUN {
            let position = self.point() + offset;
            let gun = gun.clone().at(position).direction(self.direction());
            self.world.add_gun(gun.team("blue")).expect("a valid gun");
        }
    }

    /// Launches slow projectiles all over the field, until it has its share of them.
    fn top_up(&mut self, projectile: &str) {
        for _ in self.world.projectile_count()..PROJECTILES_PER_BODY * self.enemies.len() {
            let shot = Shot::new(projectile.into(), self.point(), self.direction());
            self.world.launch(shot).expect("room in the pool");
        }
    }

    fn add_wall(&mut self, size: [f32; 2], centre: [f32; 2]) {
        let wall = Wall::cuboid(Vec2::from(size) * self.side).at(Vec2::from(centre) * self.side);
        self.world.add_wall(wall).expect("a valid wall");
    }

    fn raycast(&mut self) {
        let from = self.point();
        let to = from + self.direction() * SPACING;
        black_box(self.world.raycast(from, to, None).expect("a valid ray"));
    }

    /// Each tick makes `call` once for every tenth body, and then steps.
    fn with_calls(mut self, mut call: impl FnMut(&mut Self, usize) + 'static) -> Tick {
        Box::new(move || {
            for index in (0..self.enemies.len()).step_by(10) {
                call(&mut self, index);
            }
            self.world.step();
        })
    }

    fn stepping(mut self) -> Tick {
        Box::new(move || self.world.step())
    }
}

fn tower(weapon: &str) -> Gun<2> {
    Gun::new(weapon.into()).automatic()
}

fn hidden_enemies(mut field: Field) -> Tick {
    field.add_wall([0.02, 10.0], [-0.1, 0.5]);
    field.add_guns(tower("rifle"), Vec2::X * (-1.2 * field.side));
    field.stepping()
}

/// No one wall hides all the enemies.
fn towers_in_a_room(mut field: Field) -> Tick {
    for along in [-0.3, 0.3] {
        field.add_wall([0.05, 0.65], [-0.15, 0.5 + along]);
    }
    for y in [-0.1, 1.1] {
        field.add_wall([1.25, 0.05], [-0.75, y]);
    }
    field.add_wall([0.05, 1.25], [-1.35, 0.5]);
    field.add_guns(tower("rifle"), Vec2::X * (-1.25 * field.side));
    field.stepping()
}

fn enemies_out_of_reach(mut field: Field) -> Tick {
    field.add_guns(tower("pistol"), Vec2::X * -(field.side + 50.0));
    field.stepping()
}

fn assisted_guns(mut field: Field) -> Tick {
    field.add_guns(Gun::new("helper".into()).assisted(), Vec2::ZERO);
    field.stepping()
}

/// The weakest enemy is replaced in each tick, so every tower has to choose again.
fn weakest_with_no_range(mut field: Field) -> Tick {
    field.add_guns(tower("finisher"), Vec2::ZERO);
    let guns: Vec<_> = field.world.guns().collect();
    for gun in guns {
        field.world.set_trigger(gun, false).expect("a live gun");
    }
    let mut weakest = field.add_enemy();
    Box::new(move || {
        field.world.remove_body(weakest).expect("a live body");
        weakest = field.add_enemy();
        field.world.set_health(weakest, 1.0).expect("a live body");
        field.world.step();
    })
}

fn seekers_with_an_empty_set(mut field: Field) -> Tick {
    field.top_up("seeker");
    field.stepping()
}

fn small_force_fields(mut field: Field) -> Tick {
    for _ in 0..field.enemies.len() / BODIES_PER_GUN {
        let fan = Force::Radial {
            position: field.point(),
            radius: 3.0,
            push: 1.0,
            swirl: 0.0,
            falloff: Falloff::default(),
        };
        field.world.add_force(fan).expect("a valid force");
    }
    field.top_up("leaf");
    field.stepping()
}

fn raycast_after_add_body(field: Field) -> Tick {
    field.with_calls(|field, index| {
        let old = field.enemies[index];
        field.world.remove_body(old).expect("a live body");
        field.enemies[index] = field.add_enemy();
        field.raycast();
    })
}

fn raycast_after_teleport_body(field: Field) -> Tick {
    field.with_calls(|field, index| {
        let position = field.point();
        field
            .world
            .teleport_body(field.enemies[index], position, Rotation::IDENTITY)
            .expect("a live body");
        field.raycast();
    })
}

/// Each squad of ten is a set.
fn bodies_in(mut field: Field) -> Tick {
    let squads: Vec<Tag> = (0..field.enemies.len() / 10)
        .map(|squad| Tag::new(&format!("squad {squad}")))
        .collect();
    for (index, &enemy) in field.enemies.iter().enumerate() {
        let sets = [squads[index % squads.len()]];
        field.world.set_sets(enemy, &sets).expect("a live body");
    }
    field.with_calls(move |field, index| {
        assert_eq!(field.world.bodies_in(squads[index / 10]).count(), 10);
    })
}

fn threats(field: Field) -> Tick {
    let mut found = Vec::new();
    field.with_calls(move |field, index| {
        field.top_up("stray");
        field
            .world
            .threats(field.enemies[index], SPACING, &mut found)
            .expect("a live body");
    })
}

fn projectiles_in(field: Field) -> Tick {
    let mut found = Vec::new();
    field.with_calls(move |field, _| {
        field.top_up("stray");
        let area = Area::ball(field.point(), SPACING);
        let result = field.world.projectiles_in(area, &mut found);
        result.expect("a valid area");
    })
}

fn cancel(field: Field) -> Tick {
    field.with_calls(|field, _| {
        field.top_up("stray");
        let area = Area::ball(field.point(), SPACING / 2.0);
        field.world.cancel(area, None).expect("a valid area");
    })
}

/// Each emitter has fired a ring in the tick before it is cleared.
fn clear_emitter(mut field: Field) -> Tick {
    field.top_up("stray");
    let mut emitters = vec![None; field.enemies.len()];
    field.with_calls(move |field, index| {
        let emitter = Emitter::new("puff".into()).at(field.point());
        let new = field.world.add_emitter(emitter).expect("a valid emitter");
        if let Some(old) = emitters[index].replace(new) {
            field.world.clear_emitter(old).expect("a live emitter");
        }
    })
}
