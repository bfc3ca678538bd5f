//! A small world that is given numbers which are zero, tiny or subnormal, among ordinary ones.

use enfilade::{
    Arsenal, Body, Change, Emitter, Force, Gun, Pointing, Rotation, Settings, Shape, Shot, Vector,
    Wall, World, Zone,
};
use fastrand::Rng;

/// Each `?` is replaced by a number.
const DEFINITIONS: &str = "
    projectile.plain = { damage = ?, gravity_scale = ?, acceleration = ?, turn_rate = ? }
    projectile.ball = { shape.sphere = 0.1, physical.thrust = ?, drag = ?, bounce = { restitution = ?, friction = ? } }
    projectile.missile = { homing.turn_rate = 90, seek = {}, quadratic_drag = ?, splash = { radius = 9, damage = ?, impulse = ? } }
    projectile.blade = { attach.turns = true, children = [{ projectile = 'plain', on.every = 0.05, speed = ?, inherit_velocity = ? }] }
    weapon.gun = { projectile = 'plain', speed = ?, cooldown = 0.03, inherit_velocity = ?, spread = ? }
    pattern.drip.steps = [{ repeat = 9, every = 0.02, steps = [{ fire = 'ball', aim = true, speed = 9 }] }]";

/// It does no arithmetic on what it gives, so that it is the same on every thread.
struct Numbers(Rng);

impl Numbers {
    fn size(&mut self) -> f32 {
        const SIZES: [f32; 12] = [
            0.0, 0.0, 0.0, 1e-44, 1e-39, 1e-37, 1e-30, 1e-20, 1e-16, 0.5, 1.0, 2.0,
        ];
        SIZES[self.0.usize(..SIZES.len())]
    }

    fn signed(&mut self) -> f32 {
        if self.0.bool() {
            self.size()
        } else {
            -self.size()
        }
    }

    fn vector<const N: usize>(&mut self) -> Vector<N> {
        Vector([0; N].map(|_| self.signed()))
    }

    fn direction<const N: usize>(&mut self) -> Vector<N> {
        let mut direction = self.vector();
        direction[0] = 1.0;
        direction
    }

    fn rotation<const N: usize>(&mut self) -> Rotation<N> {
        Rotation::facing(self.direction())
    }
}

pub fn play<const N: usize>(seed: u64) -> World<N> {
    let any = &mut Numbers(Rng::with_seed(seed));
    let mut text = DEFINITIONS.to_owned();
    while text.contains('?') {
        const SIZES: [&str; 6] = ["0", "1e-37", "1e-30", "1e-20", "0.5", "1"];
        text = text.replacen('?', SIZES[any.0.usize(..SIZES.len())], 1);
    }
    let settings = Settings {
        capacity: 256,
        gravity: any.vector(),
        wind: any.vector(),
        ..Settings::default()
    };
    let mut world = World::new(&Arsenal::from_toml(&text).unwrap(), settings).unwrap();
    populate(&mut world, any).unwrap();
    for _ in 0..8 {
        make_a_call(&mut world, any).unwrap();
        world.step();
    }
    world
}

fn populate<const N: usize>(
    world: &mut World<N>,
    any: &mut Numbers,
) -> Result<(), enfilade::Error> {
    let mut body = || Body {
        position: any.vector(),
        rotation: any.rotation(),
        velocity: any.vector(),
        spin: any.signed(),
        zones: vec![Zone::new("arm", Shape::Sphere(0.1), any.vector::<N>())],
        health: Some(9.0),
        mass: Some(2.0),
        ..Body::new(Shape::Sphere(0.2))
    };
    let (owner, target) = (world.add_body(body())?, world.add_body(body())?);
    world.add_wall(Wall::cuboid([0.3; N]).at(any.vector::<N>()))?;
    world.add_force(Force::Uniform {
        force: any.vector(),
        bounds: None,
    })?;
    let gun = Gun::new("gun".into())
        .automatic()
        .carrier(owner)
        .at(any.vector::<N>());
    world.add_gun(gun.direction(any.direction::<N>()).barrel(any.size()))?;
    world.add_emitter(
        Emitter::new("drip".into())
            .at(any.vector::<N>())
            .target(target),
    )?;
    for name in ["plain", "ball", "missile", "blade"] {
        let shot = Shot::new(name.into(), any.vector::<N>(), any.vector::<N>());
        world.launch(Shot {
            acceleration: Some(any.signed()),
            ..shot.owner(owner)
        })?;
    }
    Ok(())
}

fn make_a_call<const N: usize>(
    world: &mut World<N>,
    any: &mut Numbers,
) -> Result<(), enfilade::Error> {
    let body = world.bodies().nth(any.0.usize(..2)).unwrap();
    let gun = world.guns().next().unwrap();
    let projectile = world.projectiles().next().map(|it| it.identity.handle);
    let vector = any.vector::<N>();
    match (any.0.u8(..10), projectile) {
        (0, _) => world.move_body(body, vector),
        (1, _) => world.set_velocity(body, vector),
        (2, _) => world.teleport_body(body, vector, any.rotation()),
        (3, _) => world.turn_body(body, any.rotation()),
        (4, _) => world.pose_zones(&[body], &[(vector, any.rotation())]),
        (5, _) => world.set_health(body, any.size()),
        (6, _) => world.point_gun(gun, Pointing::At(vector)),
        (7, _) => world.move_gun(gun, vector, any.direction::<N>()),
        (8, Some(projectile)) => {
            let change = Change::new().position(vector).speed(any.signed());
            world.change_projectile(projectile, change.turn_rate(any.signed()))
        }
        _ => world.set_wind(vector),
    }
}
