//! A tour of the Rust API, run in the folder `bindings/tour`. The C, C# and JavaScript tours make
//! the same calls, and must print the same.

use enfilade::*;

struct Input {
    fire: bool,
}

impl Controls for Input {
    fn active_weapon(&self) -> usize {
        0
    }

    fn wants_to_fire(&self) -> bool {
        self.fire
    }
}

struct Tour<const N: usize> {
    world: World<N>,
    player: BodyHandle,
    rifle: GunHandle,
    drones: Vec<BodyHandle>,
}

fn main() -> Result<(), Error> {
    tour::<2>()?;
    tour::<3>()
}

fn tour<const N: usize>() -> Result<(), Error> {
    let scene = Scene::<N>::load(format!("{N}d.toml"))?;
    let mut tour = Tour {
        world: scene.world()?,
        player: scene.body("player")?,
        rifle: scene.gun("rifle")?,
        drones: Vec::new(),
    };
    tour.add_drones()?;
    tour.add_level()?;
    tour.add_weapons()?;
    let halfway = tour.play()?;
    tour.world.restore(&halfway);
    tour.change()?;
    tour.draw();
    Ok(())
}

fn at<const N: usize>(x: f32, y: f32, z: f32) -> Vector<N> {
    Vector([x, y, z]).resize()
}

impl<const N: usize> Tour<N> {
    fn add_drones(&mut self) -> Result<(), Error> {
        let eye = if N == 2 {
            Shape::Circle(1.0)
        } else {
            Shape::Sphere(1.0)
        };
        for index in 0..3u8 {
            let mut drone = Body::new(Shape::Box(at::<N>(2.0, 3.0, 4.0).0.into()))
                .at(at(20.0, 4.0 * f32::from(index), 0.0))
                .rotation(Rotation::from_quaternion([0.0, 0.0, 1.0, 3.0]).resize())
                .health(150.0)
                .team("red")
                .in_set("drones")
                .zone(Zone::new("eye", eye, at(-1.0, 0.0, 0.0)).multiplier(2.0))
                .user(u64::from(index) + 1);
            drone.armour.insert("lead".into(), 0.25);
            self.drones.push(self.world.add_body(drone)?);
        }
        Ok(())
    }

    fn add_level(&mut self) -> Result<(), Error> {
        let slab = Wall::cuboid(at(1.0, 40.0, 40.0))
            .at(at(30.0, 0.0, 0.0))
            .surface("stone")
            .user(9);
        self.world.add_wall(slab)?;
        let corners = vec![
            at(-10.0, -20.0, -20.0),
            at(-10.0, 20.0, 0.0),
            at(-10.0, -20.0, 20.0),
        ];
        let triangle = match N {
            2 => WallShape::Polyline(corners),
            _ => WallShape::Mesh(Mesh {
                vertices: corners,
                triangles: vec![[0, 1, 2]],
                surfaces: Vec::new(),
            }),
        };
        self.world.add_wall(Wall::new(triangle))?;
        self.world.add_force(Force::Radial {
            position: at(10.0, 0.0, 0.0),
            radius: 8.0,
            push: 5.0,
            swirl: 2.0,
            falloff: Falloff::Linear,
        })?;
        Ok(())
    }

    fn add_weapons(&mut self) -> Result<(), Error> {
        let world = &mut self.world;
        let shotgun = world.derive_weapon("shotgun", "rifle".into(), |weapon, projectile| {
            weapon.pellets = 3;
            projectile.damage = 2.0;
            projectile.look.layer = 2;
        })?;
        let turret = Turret {
            arc: Some([-80.0, 80.0]),
            ..Turret::new(180.0)
        };
        let gun = Gun::new(shotgun)
            .automatic()
            .at(at(5.0, 9.0, 1.0))
            .team("blue")
            .turret(turret)
            .user(5);
        world.add_gun(gun)?;
        let wheel = Emitter::new("wheel".into())
            .at(at(10.0, 2.0, 0.0))
            .with("spokes", 5.0);
        world.add_emitter(wheel)?;
        Ok(())
    }

    /// Plays 120 ticks, and returns a snapshot from halfway.
    fn play(&mut self) -> Result<Snapshot<N>, Error> {
        let mut events = 0;
        let mut hits = 0;
        let mut halfway = Snapshot::new(&self.world);
        for tick in 0..120 {
            self.frame(tick)?;
            events += self.world.events().len();
            hits += self.world.events().iter().map(hit_digest).sum::<i64>();
            if tick == 60 {
                self.world.save(&mut halfway);
            }
        }
        let checksum = self.world.checksum();
        let shots = self.world.gun(self.rifle)?.shots;
        println!("{N}D played {checksum:016x} {events} {hits} {shots}");
        Ok(halfway)
    }

    fn frame(&mut self, tick: u8) -> Result<(), Error> {
        let world = &mut self.world;
        let x = 20.0 - f32::from(tick) / 16.0;
        let z = f32::from(tick) / 128.0;
        world.move_bodies(&self.drones, &[0.0, 4.0, 8.0].map(|y| at(x, y, z)))?;
        let pointer = Pointer {
            origin: at(0.0, 0.5, 0.0),
            direction: at(1.0, 0.0, 0.0),
        };
        Loadout::new([self.rifle]).update(world, &Input { fire: tick < 90 }, &pointer)?;
        if tick.is_multiple_of(10) {
            let shot = Shot::new("seeker".into(), at(0.0, 3.0, 0.0), at(20.0, 5.0, 1.0))
                .owner(self.player);
            world.launch_batch(&[shot.target(self.drones[2]).user(77), shot.turn_rate(-30.0)])?;
        }
        if tick.is_multiple_of(2) {
            world.step();
        } else {
            // The host's level is a floor at y = -2.
            world.step_with(&mut |query: &Query<N>| {
                let crosses = query.from[1] >= -2.0 && query.to[1] < -2.0;
                crosses.then(|| Answer::new(0.5, query.from, Vector::Y, 8))
            })?;
        }
        Ok(())
    }

    fn change(&mut self) -> Result<(), Error> {
        let world = &mut self.world;
        world.set_arsenal(&Arsenal::from_toml("[projectile.slug]\ndamage = 99")?)?;
        let area = Area::ball(at(10.0, 2.0, 0.0), 4.0);
        let mut found = Vec::new();
        world.projectiles_in(area, &mut found)?;
        let change = Change::new().position(at(0.0, 30.0, 0.0)).speed(0.0);
        world.change_projectile(found[0], change)?;
        let cancelled = world.cancel(area, Some("blue".into()))?;
        let hit = world.raycast(at(0.0, 18.0, 0.0), at(50.0, 18.0, 0.0), Some(self.player))?;
        let seen = hit.map_or(0, |contact| contact.target_user);

        *world = World::from_bytes(&world.to_bytes())?;
        let ticks = world.advance(0.26)?;
        let checksum = world.checksum();
        let found = found.len();
        println!("{N}D changed {checksum:016x} {found} {cancelled} {seen} {ticks}");
        Ok(())
    }

    fn draw(&self) {
        let mut draw = DrawData::default();
        self.world.write_instances(&mut draw);
        let heights = draw
            .instances
            .iter()
            .map(|instance| (instance.position()[1] * 16.0) as i64);
        let sum: i64 = heights.sum();
        let instances = draw.instances.len();
        let batches = draw.batches.len();
        println!("{N}D drawn {instances} {batches} {sum}");
    }
}

/// A hit's projectile, target, damage and position, as one number. Any other event gives 0.
fn hit_digest<const N: usize>(event: &Event<N>) -> i64 {
    let EventKind::Hit {
        projectile,
        contact,
        damage,
        ..
    } = event.kind
    else {
        return 0;
    };
    let subjects = projectile.serial * (contact.target_user + 1) + projectile.user;
    subjects as i64 + (damage * 16.0) as i64 + (contact.point[0] * 16.0) as i64
}
