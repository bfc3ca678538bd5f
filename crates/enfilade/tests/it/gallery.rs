//! A small scene with a few of everything, and a host that makes every call there is.
//!
//! The stored traces and the golden hashes follow from this file, so add tests beside it rather
//! than to it.

use enfilade::{
    Answer, Area, Arsenal, Body, BulletMl, Change, Clock, Colour, Emitter, EmitterHandle, Error,
    Force, ForceHandle, Gun, PatternDef, Pointing, Query, Rotation, Scene, Shot, Step, Tag, Tower,
    Vector, Wall, Wave, World, Zone,
};
use fastrand::Rng;

use crate::chaos;

/// The number of kinds of call that [`call`] makes.
pub const CALLS: u32 = 44;

/// The scene. The seed also picks one of three sets of settings.
pub fn world<const N: usize>(seed: u64) -> World<N> {
    let text = chaos::in_dimensions::<N>(include_str!("gallery.toml.in"));
    let mut scene = Scene::<N>::from_toml(&text).unwrap_or_else(|error| panic!("{error}"));
    scene.settings.seed = seed;
    match seed % 3 {
        0 => {}
        1 => {
            scene.settings.tick_rate = 60.0;
            scene.settings.field = None;
            scene.settings.report_launches = false;
        }
        _ => {
            scene.settings.tick_rate = 23.5;
            scene.settings.fixed_random = Some(0.3);
        }
    }
    let framed = PatternDef {
        bulletml: Some(BulletMl::parse("gallery.xml", include_bytes!("gallery.xml")).unwrap()),
        projectile: Some("shell".into()),
        ..PatternDef::default()
    };
    let definitions = scene.arsenal.definitions().clone();
    scene.arsenal = Arsenal::new(definitions.pattern("framed", framed)).unwrap();

    let mut world = World::new(&scene.arsenal, scene.settings).unwrap();
    register(&mut world);
    scene.place_in(&mut world).unwrap();
    let ripple = Force::Custom {
        name: "ripple".into(),
        state: vec![7],
    };
    world.add_force(ripple).unwrap();
    for pattern in ["framed", "dripper"] {
        let emitter = Emitter::new(pattern.into())
            .at([3.0; N])
            .team("red")
            .user(32);
        world
            .add_emitter(emitter.target(scene.body("hero").unwrap()))
            .unwrap();
    }
    let rifle = world.guns().next().unwrap();
    world.set_rewind(rifle, 0.07).unwrap();
    world
}

/// An empty world that can open what this scene and the chaos scene store.
pub fn blank<const N: usize>() -> World<N> {
    let mut world = World::new(&Arsenal::default(), Default::default()).unwrap();
    register(&mut world);
    world
}

fn register<const N: usize>(world: &mut World<N>) {
    chaos::register(world);
    world.register_pattern("dripper", |firing: &mut enfilade::Firing<N>| {
        firing.state.push(firing.count as u8);
        let lean = firing.variable("lean").unwrap_or(0.0) as f32;
        let angle = 9.0 * firing.state.len() as f32 + 30.0 * firing.random() + lean;
        firing.straight("plain".into(), firing.position, angle, 12.0, 2.0);
        (firing.age < 5.0).then_some(0.31)
    });
}

/// The host's own level: a wooden slab from x = 28 to 31, and a ceiling at y = 30.
pub fn host<const N: usize>(query: &Query<N>) -> Option<Answer<N>> {
    let plane = |axis: usize, at: f32, id: u64| {
        let (from, to) = (query.from[axis], query.to[axis]);
        if from >= at || to < at || query.ignore == Some(id) {
            return None;
        }
        let fraction = (at - from) / (to - from);
        let point = query.from + (query.to - query.from) * fraction;
        let mut normal = [0.0; N];
        normal[axis] = -1.0;
        Some(Answer::new(fraction, point, normal, id))
    };
    match plane(0, 28.0, 7) {
        Some(mut slab) => {
            slab.surface = Some("wood".into());
            slab.thickness = 3.0;
            Some(slab)
        }
        None => plane(1, 30.0, 8),
    }
}

/// Makes one call at random, and runs a tick. Two ticks of three are against the host's level.
pub fn tick<const N: usize>(world: &mut World<N>, seed: u64) {
    let random = &mut Rng::with_seed(seed << 20 | world.tick());
    // Some calls are refused, which is part of the test.
    call(world, random.u32(..CALLS), random).ok();
    if world.tick() % 30 < 20 {
        world.step_with(&mut host::<N>).unwrap();
    } else {
        world.step();
    }
}

/// Not by `usize`, whose draws differ in WebAssembly.
fn pick<T>(random: &mut Rng, items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    let count = items.len() as u32;
    (count > 0).then(|| items.swap_remove(random.u32(..count) as usize))
}

/// Makes the call of this number, with arguments at random.
pub fn call<const N: usize>(
    world: &mut World<N>,
    number: u32,
    random: &mut Rng,
) -> Result<(), Error> {
    let arsenal = world.arsenal();
    let definitions = arsenal.definitions();
    let [place, way] = [50.0, 40.0].map(|size| Vector([0; N].map(|_| size * (random.f32() - 0.5))));
    let amount = random.f32();
    let seconds = f64::from(amount);
    let body = pick(random, world.bodies()).unwrap();
    let gun = pick(random, world.guns()).unwrap();
    let kind = pick(random, definitions.projectiles.keys())
        .unwrap()
        .as_str()
        .into();
    let weapon = pick(random, definitions.weapons.keys())
        .unwrap()
        .as_str()
        .into();
    let team = pick(
        random,
        [None, Some(Tag::new("red")), Some(Tag::new("blue"))],
    )
    .unwrap();
    let mut projectiles: Vec<_> = world.projectiles().map(|it| it.identity).collect();
    projectiles.sort_by_key(|projectile| projectile.serial);
    let projectile = pick(random, projectiles).map(|projectile| projectile.handle);
    // A world does not list its emitters or forces, so these are guesses at their first handles.
    let emitter = EmitterHandle::from_bits(1 << 32 | random.u64(..7)).unwrap();
    let late_emitter = EmitterHandle::from_bits(1 << 32 | random.u64(4..8)).unwrap();
    let force = ForceHandle::from_bits(1 << 32 | random.u64(2..5)).unwrap();
    let change = |world: &mut World<N>, change: Change<N>| match projectile {
        Some(projectile) => world.change_projectile(projectile, change),
        None => Ok(()),
    };

    match number {
        0 => {
            let shot = Shot::new(kind, place, way)
                .owner(body)
                .rewind(amount / 10.0);
            world
                .launch(shot.clock(Clock(random.u8(..3))).user(51))
                .map(drop)
        }
        1 => {
            let mut shot = Shot::new(kind, place, way).target(body).team("red");
            shot.heading = Some(place);
            let steered = shot
                .turn_rate(40.0)
                .acceleration(3.0)
                .colour(Colour([9, 99, 199, 255]));
            world
                .launch_batch(&[shot, steered, Shot::new("limpet".into(), way, place)])
                .map(drop)
        }
        2 => change(
            world,
            Change::new()
                .heading(way)
                .speed(9.0)
                .turn_rate(90.0)
                .target(body),
        ),
        3 => change(
            world,
            Change::new()
                .position(place)
                .acceleration(4.0)
                .team(team)
                .target(None),
        ),
        4 => change(
            world,
            Change::new().anchor(body).colour(Colour([1, 2, 3, 4])),
        ),
        5 => change(world, Change::new().impulse(way).anchor(None)),
        6 => projectile.map_or(Ok(()), |projectile| world.remove_projectile(projectile)),
        7 => world.cancel(Area::ball(place, 9.0), team).map(drop),
        8 => world.reflect(Area::ball(place, 12.0), body).map(drop),
        9 => world.add_wave(Wave::new(place, 10.0, 5.0)),
        10 => {
            let zone = Zone::new("head", enfilade::Shape::Sphere(0.5), Vector::Y * 2.0);
            let walker = Body::capsule(0.8, 3.0)
                .at(place)
                .velocity(way * 0.1)
                .zone(zone);
            world.add_body(walker.health(12.0).in_set("air")).map(drop)
        }
        11 => match pick(random, world.bodies().skip(5)) {
            Some(added) => world.remove_body(added),
            None => Ok(()),
        },
        12 => world.move_body(body, world.body(body)?.position + way * 0.05),
        13 => world.turn_body(body, Rotation::facing(way)),
        14 => world.teleport_body(body, place, Rotation::facing(way)),
        15 => {
            let boss = world.bodies().nth(1).unwrap();
            world.pose_zones(&[boss], &[(way * 0.2, Rotation::facing(place))])
        }
        16 => world.set_velocity(body, way * 0.2),
        17 => world.set_health(body, 200.0 * amount),
        18 => world.set_priorities(&[body], &[9.0 * amount]),
        19 => world.set_enabled(body, amount > 0.3),
        20 => {
            world.set_team(body, team)?;
            world.set_sets(body, &["air".into(), "big".into()])
        }
        21 => {
            let wall = Wall::cuboid([4.0; N])
                .at(place)
                .rotation(Rotation::facing(way));
            world.add_wall(wall.surface("wood")).map(drop)
        }
        22 => match pick(random, world.walls().skip(3).map(|(wall, _)| wall)) {
            Some(wall) => world.remove_wall(wall),
            None => Ok(()),
        },
        23 => world
            .add_force(Force::Uniform {
                force: way * 0.2,
                bounds: None,
            })
            .map(drop),
        24 => world.remove_force(force),
        25 => {
            world.set_wind(way * 0.1)?;
            world.set_rank(seconds)
        }
        26 => world.set_clock_scale(Clock(1), (2.0 * seconds - 0.4).max(0.0)),
        27 => {
            let tower = Tower {
                deploy: 0.3,
                stow: 0.6,
                ..Tower::default()
            };
            let added = Gun::new(weapon).automatic().carrier(body).barrel(amount);
            world.add_gun(added.tower(tower)).map(drop)
        }
        28 => match pick(random, world.guns().skip(11)) {
            Some(added) => world.remove_gun(added),
            None => Ok(()),
        },
        29 => {
            world.set_trigger(gun, false)?;
            world.set_trigger(gun, amount > 0.2)
        }
        30 => {
            world.cancel_fire(gun)?;
            world.set_trigger(gun, true)
        }
        31 => {
            let pointing = [Pointing::At(place), Pointing::Along(way), Pointing::Mount];
            world.point_gun(gun, pick(random, pointing).unwrap())
        }
        32 => world.move_gun(gun, way * 0.1, place),
        33 => {
            let upgrade = world.derive_weapon("upgrade", weapon, chaos::upgrade)?;
            world.set_weapon(gun, upgrade)
        }
        34 => {
            let rifle = world.guns().next().unwrap();
            world.reload(rifle)?;
            world.set_reserve(rifle, 7)
        }
        35 => {
            world.hold_gun(gun, seconds)?;
            world.set_rewind(gun, seconds / 10.0)
        }
        36 => {
            let other = pick(random, world.guns()).unwrap();
            world.restore_gun(gun, &world.save_gun(other)?)
        }
        37 => {
            let names = [
                "volley",
                "volley",
                "puff",
                "framed",
                "overflow",
                "bottomless",
                "flood",
            ];
            let added = Emitter::new(pick(random, names).unwrap().into()).direction(way);
            world
                .add_emitter(added.carrier(body).delay(seconds / 2.0))
                .map(drop)
        }
        38 => {
            world.move_emitter(emitter, way * 0.1, place)?;
            world.set_emitter_target(emitter, Some(body))
        }
        39 => world.stop_emitter(late_emitter),
        40 => world.clear_emitter(late_emitter),
        41 => {
            world.set_variable(None, "phase", 2.5 * seconds)?;
            let boss = EmitterHandle::from_bits(1 << 32);
            world.set_variable(boss, "lean", 90.0 * seconds)
        }
        42 if amount < 0.5 => {
            // New values alone, so emitters carry on.
            let mut changed = definitions.clone();
            for projectile in changed.projectiles.values_mut() {
                projectile.damage += 1.0;
            }
            let relay = changed.patterns.get_mut("relay").unwrap();
            relay.steps[1].wait = Some(seconds.into());
            world.set_arsenal(&Arsenal::new(changed)?)
        }
        43 if amount < 0.3 => {
            // New steps, so emitters start again. The rest of the arsenal keeps its meaning.
            let mut changed = definitions.clone();
            changed.weapons.clear();
            let pause = Step {
                wait: Some(0.05.into()),
                ..Step::default()
            };
            changed
                .patterns
                .get_mut("boss")
                .unwrap()
                .steps
                .insert(0, pause);
            world.set_arsenal(&Arsenal::new(changed)?)
        }
        _ => Ok(()),
    }
}
