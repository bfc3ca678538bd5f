//! A projectile is kept as the start of its path. These test what follows from that.

use enfilade::{
    Body, BodyHandle, Change, Colour, EventKind, Rotation, Shape, Shot, Snapshot, Vector, World,
};
use fastrand::Rng;

use crate::support::{assert_near, between, direction, each, run, stage, within};

/// One of each kind of flight that has a closed form.
const CLOSED_FORMS: &str = "
    projectile.line = { lifetime = 400, gravity_scale = 0, shape = { circle = 0.5 } }
    projectile.arc = { extends = 'line', turn_rate = 25 }
    projectile.thrust = { extends = 'line', acceleration = 3, max_speed = 40 }
    projectile.spiral = { extends = 'line', acceleration = 1, turn_rate = -70 }
    projectile.lob = { extends = 'line', gravity_scale = 1 }
    projectile.feather = { extends = 'lob', drag = 0.4 }";
const NAMES: [&str; 6] = ["line", "arc", "thrust", "spiral", "lob", "feather"];

/// `settings` has more keys of `[world]`.
fn closed_form_world<const N: usize>(settings: &str) -> World<N> {
    let gravity = (Vector::<N>::Y * -3.0).0;
    let world = format!("world = {{ dimensions = {N}, gravity = {gravity:?}, {settings} }}");
    stage(&(world + CLOSED_FORMS)).1
}

fn places_after<const N: usize>(seconds: f64, tick_rate: u32) -> Vec<Vector<N>> {
    let mut world = closed_form_world(&format!("tick_rate = {tick_rate}"));
    let random = &mut Rng::with_seed(1);
    for name in NAMES {
        let shot = Shot::new(name.into(), within(random, 5000.0), within(random, 20.0));
        world.launch(shot).unwrap();
    }
    run(&mut world, seconds);
    world.projectiles().map(|it| it.position).collect()
}

#[test]
fn a_shot_is_in_the_very_same_place_at_every_tick_rate() {
    fn compare<const N: usize>() {
        // The second is long enough for a path to give way to another, twice.
        for seconds in [3.0, 40.0] {
            let places = places_after::<N>(seconds, 60);
            assert_eq!(places.len(), NAMES.len());
            for tick_rate in [7, 50, 144] {
                assert_eq!(places_after::<N>(seconds, tick_rate), places, "{tick_rate}");
            }
        }
    }
    compare::<2>();
    compare::<3>();
}

#[test]
fn a_ball_that_bounces_for_minutes_gains_no_height() {
    for tick_rate in [20, 60, 240] {
        let mut world = stage::<2>(&format!(
            "world = {{ tick_rate = {tick_rate}, gravity = [0, -10] }}
             projectile.ball = {{ bounce = {{}}, lifetime = 'forever' }}
             wall = [{{ position = [0, -1], shape = {{ box = [10, 2] }} }}]
             shot = [{{ projectile = 'ball', position = [0, 3.3], velocity = [0, 0] }}]"
        ))
        .1;
        let events = run(&mut world, 300.0);
        let bounces = each!(events, _, EventKind::Bounced { .. } => ()).len();
        assert!(bounces > 180);
        let ball = world.projectiles().next().unwrap();
        let peak = ball.position[1] + ball.speed * ball.speed / 20.0;
        // It meets the floor along a chord of its arc, which lies this far below that at most.
        let sag = 10.0 / 8.0 / (tick_rate * tick_rate) as f32;
        let least = 3.3 - bounces as f32 * sag;
        assert!((least..=3.3).contains(&peak), "{tick_rate} Hz: {peak}");
    }
}

#[test]
fn age_and_place_hold_through_a_long_life() {
    let mut world = closed_form_world::<2>("tick_rate = 4");
    let mut shots = Vec::new();
    for _ in 0..4 {
        let shot = Shot::new("line".into(), [0.0; 2], [2.0, -1.0]);
        shots.push(world.launch(shot).unwrap());
        run(&mut world, 90.0);
    }
    for (shot, age) in shots.into_iter().zip([360.0, 270.0, 180.0, 90.0]) {
        let shot = world.projectile(shot).unwrap();
        assert_eq!(shot.age, age);
        assert_near(shot.position, [2.0 * age as f32, -age as f32], 1e-3);
    }
}

/// A few bodies that creep, dash, jump, come and go, among shots that are mostly far from them.
struct Skirmish<const N: usize> {
    world: World<N>,
    bodies: Vec<BodyHandle>,
    random: Rng,
}

impl<const N: usize> Skirmish<N> {
    fn new(seed: u64) -> Self {
        let bounds = format!("{{ min = {:?}, max = {:?} }}", [-150; N], [150; N]);
        Self {
            world: closed_form_world(&format!("bounds = {bounds}")),
            bodies: Vec::new(),
            random: Rng::with_seed(seed),
        }
    }

    fn tick(&mut self) {
        let Self {
            world,
            bodies,
            random,
        } = self;
        for _ in 0..random.u32(..4) {
            let name = NAMES[random.usize(..NAMES.len())];
            let velocity = direction(random) * between(random, 0.0, 15.0);
            let shot = Shot::new(name.into(), within(random, 100.0), velocity);
            world.launch(shot).unwrap();
        }
        let chosen = random.usize(..bodies.len().max(1));
        match (random.u32(..300), bodies.get(chosen)) {
            (_, None) | (0, _) => {
                let body =
                    Body::new(Shape::Circle(between(random, 5.0, 25.0))).at(within(random, 80.0));
                bodies.push(world.add_body(body).unwrap());
            }
            (1, _) => world.remove_body(bodies.swap_remove(chosen)).unwrap(),
            (2, Some(&body)) => {
                let position = within(random, 80.0);
                let rotation = Rotation::IDENTITY;
                world.teleport_body(body, position, rotation).unwrap();
            }
            (3, Some(&body)) => world.move_body(body, within(random, 80.0)).unwrap(),
            (4..10, Some(&body)) => {
                let speed = 40.0 * random.f32().powi(4);
                let velocity = direction(random) * speed;
                world.set_velocity(body, velocity).unwrap();
            }
            (10..40, _) => self.change_a_shot(),
            _ => {}
        }
        self.world.step();
    }

    fn change_a_shot(&mut self) {
        let Self { world, random, .. } = self;
        let index = random.usize(..=world.projectile_count());
        let Some(shot) = world.projectiles().nth(index) else {
            return;
        };
        let change = match random.u32(..4) {
            0 => Change::new().speed(60.0),
            1 => Change::new().position(within::<N>(random, 100.0)),
            2 => Change::new().colour(Colour([random.u8(..); 4])),
            _ => Change::new().team(Some("other".into())),
        };
        let handle = shot.identity.handle;
        world.change_projectile(handle, change).unwrap();
    }
}

#[test]
fn rows_that_sleep_miss_nothing() {
    fn compare<const N: usize>(seed: u64) {
        let [mut sleeping, mut awake] = [0; 2].map(|_| Skirmish::<N>::new(seed));
        awake.world.disable_caches();
        let mut hits = 0;
        for tick in 0..1500 {
            sleeping.tick();
            awake.tick();
            let events = awake.world.events();
            assert_eq!(sleeping.world.events(), events, "seed {seed}, tick {tick}");
            hits += awake.world.counters().hits;
        }
        assert_eq!(sleeping.world.first_difference(&awake.world), None);
        assert!(hits > 10, "seed {seed}: {hits}");
    }
    (0..3).for_each(compare::<2>);
    (3..6).for_each(compare::<3>);
}

/// A snapshot copies, and a checksum reads, only what has changed since it was last used.
#[test]
fn snapshots_and_checksums_miss_no_change() {
    let mut games = [0, 1].map(Skirmish::<2>::new);
    let mut snapshots = vec![Snapshot::new(&games[0].world); 3];
    let random = &mut Rng::with_seed(2);
    for turn in 0..400 {
        let game = &mut games[usize::from(random.u32(..8) == 0)];
        for _ in 0..random.u32(..4) {
            game.tick();
        }
        let snapshot = &mut snapshots[random.usize(..3)];
        if random.u32(..6) == 0 {
            game.world.restore(snapshot);
            game.bodies = game.world.bodies().collect();
        } else {
            game.world.save(snapshot);
        }
        let bytes = game.world.to_bytes();
        assert!(snapshot.world().to_bytes() == bytes, "turn {turn}");
        let afresh = World::<2>::from_bytes(&bytes).unwrap().checksum();
        let checksums = [game.world.checksum(), snapshot.world().checksum()];
        assert_eq!(checksums, [afresh; 2], "turn {turn}");
    }
}
