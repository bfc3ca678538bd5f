//! Guns that think again only when something changes, against guns that think in every tick.

use enfilade::{
    Body, BodyHandle, Clock, Error, EventKind, Gun, GunHandle, Rotation, Shape, Snapshot, Tower,
    Turret, Vector, Wall, WallHandle, World, Zone,
};
use fastrand::Rng;

use crate::support::{between, direction, each, stage, within};

const FIELD: f32 = 40.0;
const SLOWED: Clock = Clock(1);
const WEAPONS: [&str; 10] = [
    "plain", "thrifty", "burst", "charged", "loader", "blind", "flak", "short", "narrow", "far",
];

const ARSENAL: &str = "
    world.history = 0.1
    [projectile]
    round = { damage = 10, lifetime = 1 }
    ghost = { damage = 10, lifetime = 1, through_walls = true }
    dart = { damage = 10, lifetime = 0.2 }
    [weapon]
    plain = { projectile = 'round', speed = 80, cooldown = 0.73, range = 30 }
    thrifty = { extends = 'plain', avoid_overkill = true }
    burst = { extends = 'plain', burst = { count = 3, interval = 0.1 } }
    charged = { extends = 'thrifty', charge = 0.2 }
    loader = { extends = 'plain', magazine = { size = 2, reload = 0.9 } }
    blind = { extends = 'plain', projectile = 'ghost' }
    flak = { extends = 'plain', target_set = 'aircraft' }
    short = { extends = 'plain', projectile = 'dart' }
    narrow = { extends = 'plain', target_cone = 60 }
    far = { extends = 'plain', min_range = 15 }
";

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn rotation<const N: usize>(random: &mut Rng) -> Rotation<N> {
    Rotation::facing(direction::<N>(random))
}

fn enemy<const N: usize>(random: &mut Rng) -> Body<N> {
    let arm = Zone::new("arm", Shape::Sphere(0.5), [1.0; N]);
    let body = match random.u8(..6) {
        0 => Body::cuboid([1.5; N]).spin(90.0),
        1 => Body::default().zone(arm),
        _ => Body::new(Shape::Sphere(between(random, 0.3, 2.0))),
    };
    let speed = pick(random, &[0.0, 5.0, 5.0, 30.0]);
    let mut body = body
        .at(within::<N>(random, FIELD))
        .velocity(direction::<N>(random) * speed)
        .health(pick(random, &[20.0, 60.0, 1e6]))
        .team("red");
    body.sets = vec![pick(random, &["aircraft", "tanks"]).into()];
    body
}

fn wall<const N: usize>(random: &mut Rng) -> Wall<N> {
    let mut size = Vector::splat(15.0);
    size[random.usize(..N)] = 1.0;
    Wall::cuboid(size).at(within::<N>(random, FIELD))
}

#[derive(Clone)]
struct Siege<const N: usize> {
    world: World<N>,
    /// Enemies, and the carriers of guns.
    bodies: Vec<BodyHandle>,
    guns: Vec<GunHandle>,
    walls: Vec<WallHandle>,
    solid: Option<BodyHandle>,
}

impl<const N: usize> Siege<N> {
    fn new(random: &mut Rng) -> Self {
        let (_, mut world) = stage::<N>(ARSENAL);
        let walls = (0..random.usize(..4)).map(|_| world.add_wall(wall(random)).unwrap());
        let walls = walls.collect();
        let bodies = (0..30).map(|_| world.add_body(enemy(random)).unwrap());
        let mut siege = Self {
            bodies: bodies.collect(),
            guns: Vec::new(),
            walls,
            solid: None,
            world,
        };
        for _ in 0..40 {
            siege.add_gun(random);
        }
        siege
    }

    fn add_gun(&mut self, random: &mut Rng) {
        let position = within::<N>(random, FIELD);
        let mut gun = Gun::new(pick(random, &WEAPONS).into()).automatic();
        if random.bool() {
            let base = Body::new(Shape::Sphere(1.0)).at(position).health(100.0);
            let base = self.world.add_body(base.team("blue")).unwrap();
            self.bodies.push(base);
            gun = gun.carrier(base).at(within::<N>(random, 1.0));
        } else {
            gun = gun.at(position).team("blue");
        }
        gun.turret = (random.u8(..4) > 0).then(|| Turret {
            arc: (random.u8(..8) == 0).then_some([-90.0, 90.0]),
            pitch_rate: random.bool().then_some(40.0),
            ..Turret::new(pick(random, &[30.0, 720.0, 720.0]))
        });
        gun.tower = (random.u8(..4) == 0).then(|| Tower {
            deploy: 0.4,
            ..Tower::default()
        });
        gun.trigger = (random.u8(..8) == 0).then(|| vec![[0.5, 1.0], [2.0, 4.0]]);
        match random.u8(..6) {
            0 => gun.clock = SLOWED,
            1 => gun.direction = direction::<N>(random),
            _ => {}
        }
        self.guns.push(self.world.add_gun(gun).unwrap());
    }

    fn change_a_body(&mut self, random: &mut Rng) -> Result<(), Error> {
        let world = &mut self.world;
        let index = random.usize(..self.bodies.len());
        let body = self.bodies[index];
        let point = within::<N>(random, FIELD);
        match random.u8(..10) {
            0 => world.teleport_body(body, point, rotation(random)),
            1 => world.set_enabled(body, random.bool()),
            2 => world.set_health(body, pick(random, &[0.0, 10.0, 90.0])),
            3 => world.set_sets(body, &[pick(random, &["aircraft", "tanks"]).into()]),
            4 => world.set_team(body, Some(pick(random, &["red", "blue"]).into())),
            5 => world.turn_body(body, rotation(random)),
            6 => world.move_body(body, world.body(body)?.position + point * 0.01),
            7 => world.set_velocity(body, point * pick(random, &[0.0, 0.2])),
            8 => {
                world.set_enabled(body, false)?;
                world.move_body(body, point)?;
                world.set_enabled(body, true)
            }
            _ => {
                // Another body takes its slot, in the same place.
                let position = world.body(body)?.position;
                world.remove_body(body)?;
                self.bodies[index] = world.add_body(enemy(random).at(position))?;
                Ok(())
            }
        }
    }

    fn change_a_gun(&mut self, random: &mut Rng) -> Result<(), Error> {
        let world = &mut self.world;
        let index = random.usize(..self.guns.len());
        let gun = self.guns[index];
        match random.u8(..8) {
            0 => world.set_trigger(gun, random.bool()),
            1 => world.set_weapon(gun, pick(random, &WEAPONS).into()),
            2 => world.hold_gun(gun, 0.3),
            3 => world.reload(gun),
            4 => world.move_gun(gun, within::<N>(random, 5.0), direction::<N>(random)),
            5 => world.set_rewind(gun, pick(random, &[0.0, 0.05])),
            6 => {
                world.set_trigger(gun, true)?;
                world.set_trigger(gun, false)
            }
            _ => {
                let removal = world.remove_gun(self.guns.swap_remove(index));
                self.add_gun(random);
                removal
            }
        }
    }

    fn change_the_level(&mut self, random: &mut Rng) -> Result<(), Error> {
        let world = &mut self.world;
        if let Some(solid) = self.solid.take() {
            return world.remove_body(solid);
        }
        match random.u8(..4) {
            0 => self.walls.push(world.add_wall(wall(random))?),
            1 => {
                if let Some(wall) = self.walls.pop() {
                    world.remove_wall(wall)?;
                }
            }
            2 => world.set_clock_scale(SLOWED, pick(random, &[0.0, 0.5, 1.0, 1.0]))?,
            _ => self.solid = Some(world.add_body(Body::cuboid([20.0; N]).solid(true))?),
        }
        Ok(())
    }

    fn play(&mut self, seed: u64) {
        let random = &mut Rng::with_seed(seed);
        // These speed up, so guns lead them along curves.
        for &body in &self.bodies[..3] {
            let velocity = self.world.body(body).unwrap().velocity - Vector::Y * 0.05;
            self.world.set_velocity(body, velocity).unwrap();
        }
        let result = match random.u8(..30) {
            0 => self.change_the_level(random),
            1..10 => self.change_a_gun(random),
            _ => self.change_a_body(random),
        };
        // A gun goes with its carrier.
        assert!(
            matches!(result, Ok(()) | Err(Error::Stale(_))),
            "{result:?}"
        );
        self.world.step();
    }
}

fn check_against_thinking_in_every_tick<const N: usize>(seed: u64) -> usize {
    let mut locked = Siege::<N>::new(&mut Rng::with_seed(seed));
    let mut thinking = locked.clone();
    thinking.world.disable_caches();
    let mut volleys = 0;
    for tick in 0..300 {
        if tick % 25 == 24 {
            // A lock must not outlive the state that it was made in.
            let snapshot = Snapshot::new(&locked.world);
            let before = locked.clone();
            for future in 0..5 {
                locked.play(!tick - future);
            }
            locked.world.restore(&snapshot);
            locked = Siege {
                world: locked.world,
                ..before
            };
        }
        locked.play(1000 * seed + tick);
        thinking.play(1000 * seed + tick);
        let place = format!("{N}D, seed {seed}, tick {tick}");
        assert_eq!(
            locked.world.first_difference(&thinking.world),
            None,
            "{place}"
        );
        assert_eq!(locked.world.events(), thinking.world.events(), "{place}");
        volleys += each!(locked.world.events(), _, EventKind::Volley { .. } => ()).len();
    }
    volleys
}

#[test]
fn a_gun_that_is_locked_on_misses_no_change() {
    let seeds = std::env::var("ENFILADE_SEEDS").map_or(8, |count| count.parse().unwrap());
    let volleys: usize = (0..seeds)
        .map(|seed| {
            check_against_thinking_in_every_tick::<2>(seed)
                + check_against_thinking_in_every_tick::<3>(seed)
        })
        .sum();
    assert!(volleys > 100 * seeds as usize, "{volleys}");
}
