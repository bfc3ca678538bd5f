//! A tour of the Rust API, in the folder `bindings/tour`. The C, C# and JavaScript tours must print the same.

use enfilade::*;

struct Player(bool);

impl Controls for Player {
    fn active_weapon(&self) -> usize {
        0
    }

    fn wants_to_fire(&self) -> bool {
        self.0
    }
}

fn main() -> Result<(), Error> {
    tour::<2>().and_then(|()| tour::<3>())
}

fn tour<const N: usize>() -> Result<(), Error> {
    let at = |x: f32, y: f32, z: f32| Vector([x, y, z]).resize::<N>();
    let ball = |radius: f32| {
        if N == 2 {
            Shape::Circle(radius)
        } else {
            Shape::Sphere(radius)
        }
    };
    let scene = Scene::<N>::load(format!("{N}d.toml"))?;
    let (mut world, player, rifle) = (scene.world()?, scene.body("player")?, scene.gun("rifle")?);

    let mut drones = Vec::new();
    for index in 0..3u8 {
        let mut drone = Body::new(Shape::Box(at(2.0, 3.0, 4.0).0.into())).at(at(
            20.0,
            4.0 * f32::from(index),
            0.0,
        ));
        drone = drone
            .rotation(Rotation::from_quaternion([0.0, 0.0, 1.0, 3.0]).resize())
            .health(150.0)
            .team("red");
        drone = drone
            .in_set("drones")
            .zone(Zone::new("eye", ball(1.0), at(-1.0, 0.0, 0.0)).multiplier(2.0));
        drone.armour.insert("lead".into(), 0.25);
        drones.push(world.add_body(drone.user(u64::from(index) + 1))?);
    }
    world.add_wall(
        Wall::cuboid(at(1.0, 40.0, 40.0))
            .at(at(30.0, 0.0, 0.0))
            .surface("stone")
            .user(9),
    )?;
    let corners = vec![
        at(-10.0, -20.0, -20.0),
        at(-10.0, 20.0, 0.0),
        at(-10.0, -20.0, 20.0),
    ];
    world.add_wall(Wall::new(match N {
        2 => WallShape::Polyline(corners),
        _ => WallShape::Mesh(Mesh {
            vertices: corners,
            triangles: vec![[0, 1, 2]],
            surfaces: Vec::new(),
        }),
    }))?;
    let (position, falloff) = (at(10.0, 0.0, 0.0), Falloff::Linear);
    world.add_force(Force::Radial {
        position,
        radius: 8.0,
        push: 5.0,
        swirl: 2.0,
        falloff,
    })?;
    let shotgun = world.derive_weapon("shotgun", "rifle".into(), |weapon, projectile| {
        (weapon.pellets, projectile.damage, projectile.look.layer) = (3, 2.0, 2);
    })?;
    let turret = Turret {
        arc: Some([-80.0, 80.0]),
        ..Turret::new(180.0)
    };
    world.add_gun(
        Gun::new(shotgun)
            .automatic()
            .at(at(5.0, 9.0, 1.0))
            .team("blue")
            .turret(turret)
            .user(5),
    )?;
    world.add_emitter(
        Emitter::new("wheel".into())
            .at(at(10.0, 2.0, 0.0))
            .with("spokes", 5.0),
    )?;

    // Each hit's serial, target, damage and place, in one number.
    let (mut events, mut hits, mut snapshot) = (0, 0i64, Snapshot::new(&world));
    for tick in 0..120u8 {
        let places =
            [0.0, 4.0, 8.0].map(|y| at(20.0 - f32::from(tick) / 16.0, y, f32::from(tick) / 128.0));
        world.move_bodies(&drones, &places)?;
        let pointer = Pointer {
            origin: at(0.0, 0.5, 0.0),
            direction: at(1.0, 0.0, 0.0),
        };
        Loadout::new([rifle]).update(&mut world, &Player(tick < 90), &pointer)?;
        if tick % 10 == 0 {
            let shot =
                Shot::new("seeker".into(), at(0.0, 3.0, 0.0), at(20.0, 5.0, 1.0)).owner(player);
            world.launch_batch(&[shot.target(drones[2]).user(77), shot.turn_rate(-30.0)])?;
        }
        if tick % 2 == 0 {
            world.step();
        } else {
            world.step_with(&mut |query: &Query<N>| {
                (query.from[1] >= -2.0 && query.to[1] < -2.0)
                    .then(|| Answer::new(0.5, query.from, Vector::Y, 8))
            })?;
        }
        events += world.events().len();
        for event in world.events() {
            if let EventKind::Hit {
                projectile,
                contact,
                damage,
                ..
            } = event.kind
            {
                hits += (projectile.serial * (contact.target_user + 1) + projectile.user) as i64;
                hits += (damage * 16.0) as i64 + (contact.point[0] * 16.0) as i64;
            }
        }
        if tick == 60 {
            world.save(&mut snapshot);
        }
    }
    println!(
        "{N}D played {:016x} {events} {hits} {}",
        world.checksum(),
        world.gun(rifle)?.shots
    );

    world.restore(&snapshot);
    world.set_arsenal(&Arsenal::from_toml("[projectile.slug]\ndamage = 99")?)?;
    let (area, mut found) = (Area::ball(at(10.0, 2.0, 0.0), 4.0), Vec::new());
    world.projectiles_in(area, &mut found)?;
    world.change_projectile(
        found[0],
        Change::new().position(at(0.0, 30.0, 0.0)).speed(0.0),
    )?;
    let cancelled = world.cancel(area, Some("blue".into()))?;
    let seen = world
        .raycast(at(0.0, 18.0, 0.0), at(50.0, 18.0, 0.0), Some(player))?
        .map_or(0, |it| it.target_user);
    let mut world = World::<N>::from_bytes(&world.to_bytes())?;
    let ticks = world.advance(0.26)?;
    println!(
        "{N}D changed {:016x} {} {cancelled} {seen} {ticks}",
        world.checksum(),
        found.len()
    );

    let mut draw = DrawData::default();
    world.write_instances(&mut draw);
    let sum: i64 = draw
        .instances
        .iter()
        .map(|it| (it.position()[1] * 16.0) as i64)
        .sum();
    println!(
        "{N}D drawn {} {} {sum}",
        draw.instances.len(),
        draw.batches.len()
    );
    Ok(())
}
