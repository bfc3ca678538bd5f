//! A scene that uses every feature, in 2D and in 3D, and a host that meddles with it at random.

use enfilade::{
    Area, Body, BulletMl, Candidate, Change, Clock, Emitter, Firing, Force, ForceField, Gun,
    PatternDef, Pointing, Rotation, Sample, Scene, Shot, TargetStrategy, Vector, Wall, Wave, World,
};
use fastrand::Rng;

pub const TICKS: u64 = 240;

struct Ripple;

impl<const N: usize> ForceField<N> for Ripple {
    fn force(&self, sample: &Sample<N>, state: &[u8]) -> Vector<N> {
        Vector::from_angle(sample.position[0] * state.first().map_or(0.0, |&byte| byte.into()))
            * 5.0
    }
}

struct Furthest;

impl<const N: usize> TargetStrategy<N> for Furthest {
    fn weight(&self, candidate: &Candidate<N>, _: &[u8]) -> Option<f32> {
        Some(candidate.distance + candidate.random)
    }
}

fn sprinkler<const N: usize>(firing: &mut Firing<N>) -> Option<f64> {
    firing.state.resize(1, 0);
    firing.state[0] = firing.state[0].wrapping_add(37);
    let angle = f32::from(firing.state[0]) + 100.0 * firing.random();
    firing.curved("plain".into(), firing.position, angle, 20.0, 3.0, 40.0);
    Some(0.013)
}

pub fn text<const N: usize>() -> String {
    in_dimensions::<N>(include_str!("chaos.toml.in"))
}

/// Lines that start with a number are for that many dimensions, and in 2D each `; z` is left out.
pub fn in_dimensions<const N: usize>(template: &str) -> String {
    let lines = template
        .lines()
        .filter_map(|line| match line.split_once(": ") {
            Some((dimensions @ ("2" | "3"), rest)) => (dimensions == N.to_string()).then_some(rest),
            _ => Some(line),
        });
    let text = lines.collect::<Vec<_>>().join("\n");
    let mut parts = text.split(';');
    let head = parts.next().unwrap().to_owned();
    parts.fold(head, |text, part| {
        if N == 3 {
            text + "," + part
        } else {
            text + &part[part.find(']').unwrap()..]
        }
    })
}

pub fn blank<const N: usize>() -> (Scene<N>, World<N>) {
    equip(Scene::from_toml(&text::<N>()).unwrap_or_else(|error| panic!("{error}")))
}

/// An empty world for the scene, with what TOML cannot give it.
pub fn equip<const N: usize>(mut scene: Scene<N>) -> (Scene<N>, World<N>) {
    let bulletml = Some(BulletMl::parse("chaos.xml", include_bytes!("chaos.xml")).unwrap());
    let framed = PatternDef {
        bulletml,
        projectile: Some("ball".into()),
        ..PatternDef::default()
    };
    scene.arsenal = enfilade::Arsenal::new(
        scene
            .arsenal
            .definitions()
            .clone()
            .pattern("framed", framed),
    )
    .unwrap();
    let mut world = World::new(&scene.arsenal, scene.settings).unwrap();
    register(&mut world);
    (scene, world)
}

pub fn register<const N: usize>(world: &mut World<N>) {
    world.register_force("ripple", Ripple);
    world.register_strategy("furthest", Furthest);
    world.register_pattern("sprinkler", sprinkler::<N>);
}

pub fn world<const N: usize>() -> World<N> {
    world_of(12_000)
}

pub fn world_of<const N: usize>(capacity: u32) -> World<N> {
    let mut scene = Scene::from_toml(&text::<N>()).unwrap();
    scene.settings.capacity = capacity;
    let (scene, mut world) = equip(scene);
    scene.place_in(&mut world).unwrap();
    world
        .add_force(Force::Custom {
            name: "ripple".into(),
            state: vec![7],
        })
        .unwrap();
    for pattern in ["framed", "sprinkler"] {
        world
            .add_emitter(
                Emitter::new(pattern.into())
                    .at([3.0; N])
                    .target(scene.body("hero").unwrap()),
            )
            .unwrap();
    }
    world
}

/// Makes a few calls that follow from the seed and the world. Some are refused, which is part of
/// the test.
pub fn meddle<const N: usize>(world: &mut World<N>, seed: u64) {
    let random = &mut Rng::with_seed(seed << 20 | world.tick());
    let arsenal = world.arsenal();
    let definitions = arsenal.definitions();
    // Not `usize`, whose draws differ in WebAssembly.
    fn pick<T>(random: &mut Rng, items: impl Iterator<Item = T>) -> Option<T> {
        let mut items: Vec<T> = items.collect();
        (!items.is_empty()).then(|| items.swap_remove(random.u32(..items.len() as u32) as usize))
    }
    for _ in 0..4 {
        let [place, way] =
            [70.0, 60.0].map(|size| Vector([0; N].map(|_| size * (random.f32() - 0.5))));
        let (body, gun, share) = (
            pick(random, world.bodies()).unwrap(),
            pick(random, world.guns()).unwrap(),
            random.f32(),
        );
        let kind = pick(random, definitions.projectiles.keys())
            .unwrap()
            .as_str()
            .into();
        let weapon = pick(random, definitions.weapons.keys())
            .unwrap()
            .as_str()
            .into();
        let (projectile, wall) = (
            pick(random, world.projectiles().take(200)),
            pick(random, world.walls().skip(2).map(|wall| wall.0)),
        );
        let projectile = projectile.map(|projectile| projectile.identity.handle);
        _ = match random.u32(..30) {
            0..=4 => world
                .launch(
                    Shot::new(kind, place, way)
                        .owner(body)
                        .clock(Clock(random.u8(..3)))
                        .rewind(share / 8.0),
                )
                .map(drop),
            5 => world
                .launch_batch(
                    &[0.3, 0.6, 0.9].map(|speed| Shot::new(kind, place, way * speed).target(body)),
                )
                .map(drop),
            6 | 7 => world
                .add_body(
                    Body::capsule(0.8, 3.0)
                        .at(place)
                        .velocity(way * 0.1)
                        .health(40.0)
                        .in_set("air"),
                )
                .map(drop),
            8 if body.to_bits() as u32 > 5 => world.remove_body(body),
            9 => world.move_body(body, world.body(body).unwrap().position + way * 0.05),
            10 => world.teleport_body(body, place, Rotation::facing(way)),
            11 => world
                .turn_body(body, Rotation::facing(way))
                .and(world.pose_zones(&[body], &[(way * 0.05, Rotation::facing(place))])),
            12 => world
                .set_health(body, 60.0 * share)
                .and(world.set_enabled(body, share > 0.1)),
            13 => world
                .add_wall(
                    Wall::cuboid([3.0; N])
                        .at(place)
                        .rotation(Rotation::facing(way))
                        .surface("wood"),
                )
                .map(drop),
            14 => wall.map_or(Ok(()), |wall| world.remove_wall(wall)),
            15 => world.set_clock_scale(Clock(1), (f64::from(share) * 2.0 - 0.4).max(0.0)),
            16 => world
                .set_trigger(gun, share > 0.2)
                .and(world.set_rewind(gun, (share / 10.0).into())),
            17 => world.point_gun(
                gun,
                if share > 0.5 {
                    Pointing::At(place)
                } else {
                    Pointing::Along(way)
                },
            ),
            18 => world
                .derive_weapon("upgrade", weapon, upgrade)
                .and_then(|it| world.set_weapon(gun, it)),
            19 => world
                .add_gun(Gun::new(weapon).automatic().carrier(body).barrel(share))
                .map(drop),
            20 | 21 => projectile.map_or(Ok(()), |it| {
                world.change_projectile(
                    it,
                    Change::new()
                        .heading(way)
                        .turn_rate(90.0 * share)
                        .target(body),
                )
            }),
            22 => projectile.map_or(Ok(()), |it| {
                world.change_projectile(it, Change::new().anchor(body))
            }),
            23 => world
                .cancel(Area::ball(place, 4.0), Some("blue".into()))
                .map(drop),
            24 => world.reflect(Area::ball(place, 6.0), body).map(drop),
            25 => world
                .set_variable(None, "phase", (share * 3.0).into())
                .and(world.set_rank(share.into())),
            26 => world.add_wave(Wave::new(place, 30.0, 5.0)),
            27 => world.set_wind(way * 0.1).and(world.reload(gun)),
            28 if share < 0.1 => {
                let mut changed = definitions.clone();
                changed
                    .projectiles
                    .values_mut()
                    .for_each(|projectile| projectile.damage += 1.0);
                enfilade::Arsenal::new(changed).and_then(|changed| world.set_arsenal(&changed))
            }
            _ => projectile.map_or(Ok(()), |it| world.remove_projectile(it)),
        };
    }
}

pub fn play<const N: usize>(world: &mut World<N>, seed: u64, until: u64) -> u64 {
    while world.tick() < until {
        meddle(world, seed);
        world.step();
    }
    world.checksum()
}

/// Changes any weapon, in a way that suits it.
pub fn upgrade(weapon: &mut enfilade::WeaponDef, projectile: &mut enfilade::ProjectileDef) {
    if weapon.beam.is_some() {
        // Less than the unit of time, so it only makes this another weapon.
        weapon.charge = 1e-12;
    } else {
        weapon.pellets = 2;
    }
    if !weapon.projectile.is_empty() {
        projectile.pierce = 1;
    }
}
