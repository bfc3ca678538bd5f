//! The indexes that guns and seekers search, against a plain scan of every body.

use enfilade::{
    Body, BodyHandle, EventKind, Gun, GunHandle, Rotation, Shape, Shot, Snapshot, Tag, Target,
    Vector, Wall, World, Zone,
};
use fastrand::Rng;

use crate::support::{between, direction, each, stage, within};

const FIELD: f32 = 100.0;
const STRATEGIES: [&str; 5] = ["nearest", "weakest", "strongest", "priority", "random"];
const SETS: [&str; 3] = ["many", "few", "missiles"];
const SHOTS: [&str; 6] = ["round", "round", "shell", "dart", "rocket", "ghost"];
const WEAPONS: usize = 16;

const PROJECTILES: &str = "
    world = { gravity = [0, -20], wind = [6, 0] }
    [projectile]
    round = { damage = 10, lifetime = 0.6, gravity_scale = 0, shape = { circle = 0.3 } }
    shell = { damage = 10, lifetime = 4 }
    dart = { damage = 10, lifetime = 0.8, physical = {}, drag = 1 }
    rocket = { damage = 10, lifetime = 0.8, acceleration = 60 }
    ghost = { damage = 10, lifetime = 0.5, gravity_scale = 0, through_walls = true }
    missile = { lifetime = 1, health = 5, shape = { circle = 0.5 }, sets = ['missiles'] }
";

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// Weapons `w0`, `w1` and so on, and seekers `s0`, `s1` and so on.
fn random_arsenal(random: &mut Rng) -> String {
    let mut text = PROJECTILES.to_owned();
    for index in 0..WEAPONS {
        let strategy = format!("strategy = '{}'", pick(random, &STRATEGIES));
        let cone = pick(random, &[0, 10, 60, 120, 180, 180]);
        let set = (random.u8(..3) == 0).then(|| pick(random, &SETS));
        let range = pick(random, &[25, 70, 10_000]);
        let key = |key: &str| set.map_or(String::new(), |set| format!(", {key} = '{set}'"));
        let fires = match random.u8(..5) {
            0 => "hitscan = true".to_owned(),
            _ => format!("speed = {}", pick(random, &[25, 60, 400])),
        };
        let shot = if fires.contains("hitscan") {
            "round"
        } else {
            pick(random, &SHOTS)
        };
        text += &format!(
            "[weapon.w{index}]\nprojectile = '{shot}'\n{fires}\ncooldown = 0.11\n{strategy}\n\
             range = {range}\ntarget_cone = {cone}\navoid_overkill = {}\n{}\n\
             [projectile.s{index}]\nlifetime = 0.3\ndamage = 10\nhoming = {{ turn_rate = 90 }}\n\
             seek = {{ {strategy}, range = {range}, cone = {}{} }}\n",
            random.bool(),
            key("target_set").trim_start_matches(", "),
            cone.max(5),
            key("set"),
        );
    }
    text
}

fn random_body<const N: usize>(random: &mut Rng) -> Body<N> {
    let radius = between(random, 0.3, 2.0);
    let body = match random.u8(..5) {
        0 => Body::cuboid([radius; N]).spin(90.0),
        1 => Body::default().zone(Zone::new("arm", Shape::Sphere(radius), [2.0; N])),
        _ => Body::new(Shape::Sphere(radius)),
    };
    let sets = match random.u8(..30) {
        0 => vec!["few".into(), "many".into()],
        1..15 => vec!["many".into()],
        _ => vec![],
    };
    let position = within::<N>(random, FIELD);
    let mut body = body
        .at(position)
        .velocity(within::<N>(random, 10.0))
        .health(pick(random, &[10.0, 30.0, 30.0, 500.0]))
        .priority(pick(random, &[-1.0, 0.0, 0.0, 3.0]))
        .team(if position[0] < -40.0 { "blue" } else { "red" });
    body.sets = sets;
    body
}

#[derive(Clone)]
struct Battle<const N: usize> {
    world: World<N>,
    bodies: Vec<BodyHandle>,
    guns: Vec<GunHandle>,
}

impl<const N: usize> Battle<N> {
    fn new(random: &mut Rng) -> Self {
        let mut text = random_arsenal(random);
        if N == 3 {
            text = text
                .replace("-20]", "-20, 0]")
                .replace("[6, 0]", "[6, 0, 0]");
        }
        let (_, mut world) = stage::<N>(&text);
        for _ in 0..random.usize(..12) {
            let mut size = Vector::splat(between(random, 10.0, 150.0));
            size[random.usize(..N)] = 2.0;
            let wall = Wall::cuboid(size).at(within::<N>(random, FIELD));
            world.add_wall(wall).unwrap();
        }
        let bodies = (0..150).map(|_| world.add_body(random_body(random)).unwrap());
        let bodies = bodies.collect();
        let mut add_gun = |index: usize| {
            let gun = Gun::new(format!("w{}", index % WEAPONS).as_str().into())
                .at(within::<N>(random, 1.3 * FIELD))
                .direction(direction::<N>(random))
                .barrel(random.f32())
                .team(pick(random, &["red", "blue"]));
            let gun = match random.bool() {
                true => gun.automatic(),
                false => gun.assisted(),
            };
            world.add_gun(gun).unwrap()
        };
        Self {
            guns: (0..2 * WEAPONS).map(&mut add_gun).collect(),
            bodies,
            world,
        }
    }

    /// Changes some bodies, launches some seekers, and steps.
    fn play(&mut self, seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let world = &mut self.world;
        // These fall, so guns lead them along curves.
        for &body in &self.bodies[..30] {
            let velocity = world.body(body).unwrap().velocity - Vector::Y;
            world.set_velocity(body, velocity).unwrap();
        }
        for _ in 0..6 {
            let index = random.usize(30..self.bodies.len());
            let body = self.bodies[index];
            let point = within::<N>(random, FIELD);
            match random.u8(..7) {
                0 => world.teleport_body(body, point, Rotation::IDENTITY),
                1 => world.set_enabled(body, random.bool()),
                2 => world.set_health(body, between(random, 1.0, 900.0)),
                3 => world.set_priorities(&[body], &[4.0]),
                4 => world.set_sets(body, &[pick(random, &SETS).into()]),
                5 => world.set_team(body, None),
                _ => {
                    self.bodies[index] = world.add_body(random_body(random)).unwrap();
                    world.remove_body(body)
                }
            }
            .unwrap();
            let seeker = format!("s{}", random.usize(..WEAPONS));
            let name = pick(random, &[&seeker, &seeker, "missile"]);
            let shot = Shot::new(name.into(), point, direction::<N>(random) * 40.0);
            world.launch(shot.team("blue")).unwrap();
        }
        world.step();
    }
}

fn check_against_a_scan<const N: usize>(seed: u64) -> usize {
    let mut indexed = Battle::<N>::new(&mut Rng::with_seed(seed));
    let mut scanned = indexed.clone();
    scanned.world.disable_caches();
    let mut volleys = 0;
    for tick in 0..50 {
        if tick % 10 == 9 {
            // An index must not outlive the state that it was made for.
            let (snapshot, bodies) = (Snapshot::new(&indexed.world), indexed.bodies.clone());
            indexed.play(!tick);
            indexed.world.restore(&snapshot);
            indexed.bodies = bodies;
        }
        indexed.play(1000 * seed + tick);
        scanned.play(1000 * seed + tick);
        let difference = indexed.world.first_difference(&scanned.world);
        assert_eq!(difference, None, "{N}D, seed {seed}, tick {tick}");
        volleys += each!(indexed.world.events(), _, EventKind::Volley { .. } => ()).len();
    }

    let world = &indexed.world;
    world.validate().unwrap();
    let has_target = |&&gun: &&GunHandle| world.gun(gun).unwrap().target.is_some();
    assert!(indexed.guns.iter().filter(has_target).count() < indexed.guns.len());
    volleys
}

#[test]
fn an_index_gives_the_targets_that_a_scan_does() {
    let seeds = std::env::var("ENFILADE_SEEDS").map_or(6, |count| count.parse().unwrap());
    let volleys: usize = (0..seeds)
        .map(|seed| check_against_a_scan::<2>(seed) + check_against_a_scan::<3>(seed))
        .sum();
    assert!(volleys > 50 * seeds as usize, "{volleys}");
}

#[test]
fn a_set_lists_its_bodies_in_order_as_they_come_and_go() {
    let (_, mut world) = stage::<2>("");
    let random = &mut Rng::with_seed(3);
    let names = SETS.map(Tag::from);
    let mut expected: Vec<(BodyHandle, Vec<Tag>)> = Vec::new();
    for _ in 0..1500 {
        let sets: Vec<Tag> = (0..random.u8(..3)).map(|_| pick(random, &names)).collect();
        let index = random.usize(..=expected.len());
        match (random.u8(..4), expected.get_mut(index)) {
            (0, Some(_)) => world.remove_body(expected.remove(index).0).unwrap(),
            (1, Some((body, old_sets))) => {
                world.set_sets(*body, &sets).unwrap();
                *old_sets = sets;
            }
            _ => {
                let mut body = Body::circle(1.0);
                body.sets = sets.clone();
                expected.push((world.add_body(body).unwrap(), sets));
            }
        }
        expected.sort();
        for set in names {
            let members = expected.iter().filter(|(_, sets)| sets.contains(&set));
            assert!(world.bodies_in(set).eq(members.map(|&(body, _)| body)));
        }
    }
    world.validate().unwrap();
}

#[test]
fn a_ray_finds_a_body_as_soon_as_it_is_added_moved_or_enabled() {
    let (_, mut world) = stage::<2>("");
    let random = &mut Rng::with_seed(4);
    let mut bodies = Vec::new();
    // Each place is used once, so that no body hides another.
    let mut places = (0..).map(|index| Vector([(index % 40) as f32, (index / 40) as f32]) * 5.0);
    for round in 0..1000 {
        let place = places.next().unwrap();
        if round % 3 == 0 {
            bodies.push(world.add_body(Body::circle(1.0).at(place)).unwrap());
        } else {
            let index = random.usize(..bodies.len());
            let body = bodies.swap_remove(index);
            world.set_enabled(body, round % 3 == 1).unwrap();
            world
                .teleport_body(body, place, Rotation::IDENTITY)
                .unwrap();
            world.set_enabled(body, true).unwrap();
            bodies.push(body);
        }
        let hit = world.raycast(place + Vector::X * 2.0, place, None).unwrap();
        assert_eq!(hit.unwrap().target, Target::Body(bodies[bodies.len() - 1]));
        if round % 100 == 99 {
            world.step();
        }
    }
}
