//! The history that a world shares with its snapshots, and stores in its saves.

use enfilade::{
    Body, BodyHandle, Event, EventKind, Rotation, Shape, Shot, Snapshot, Vec3, World3, Zone,
};
use fastrand::Rng;

use crate::support::{direction, each, stage, within};

const ZONES: usize = 15;

/// Players whose zones all move in every tick, among crates that stand still.
#[derive(Clone)]
struct Match {
    world: World3,
    players: Vec<BodyHandle>,
    crates: Vec<BodyHandle>,
}

impl Match {
    fn new(players: usize, crates: usize) -> Self {
        let (_, mut world) = stage::<3>("[world]\nhistory = 1\n[projectile.round]\npierce = 9");
        let random = &mut Rng::with_seed(1);
        let mut player = Body::default().health(1e6).spin(90.0);
        for zone in 0..ZONES {
            let name = format!("zone {zone}");
            player = player.zone(Zone::new(name.as_str(), Shape::Sphere(0.5), [0.0; 3]));
        }
        let mut add = |body: &Body<3>| world.add_body(body.clone().at(within(random, 8.0)));
        let players = (0..players).map(|_| add(&player).unwrap()).collect();
        let crates = (0..crates).map(|_| add(&Body::cuboid([1.0; 3])).unwrap());
        Self {
            players,
            crates: crates.collect(),
            world,
        }
    }

    fn animate(&mut self, random: &mut Rng) {
        let pose = |_| (within(random, 1.0), Rotation::facing(direction(random)));
        let poses: Vec<(Vec3, _)> = (0..self.players.len() * ZONES).map(pose).collect();
        self.world.pose_zones(&self.players, &poses).unwrap();
        for &player in &self.players {
            self.world
                .set_velocity(player, within(random, 5.0))
                .unwrap();
            self.world.set_health(player, 1e6 * random.f32()).unwrap();
        }
    }

    /// Each seed makes other changes to the bodies, and fires other shots into the past.
    fn play(&mut self, seeds: std::ops::Range<u64>) -> Vec<Event<3>> {
        let mut events = Vec::new();
        for seed in seeds {
            let random = &mut Rng::with_seed(seed);
            self.animate(random);
            let world = &mut self.world;
            let index = random.usize(..self.crates.len());
            let chosen = self.crates[index];
            match random.u8(..4) {
                0 => world.set_enabled(chosen, random.bool()).unwrap(),
                1 => world.set_team(chosen, Some("blue".into())).unwrap(),
                2 => world.move_body(chosen, within(random, 8.0)).unwrap(),
                _ => {
                    world.remove_body(chosen).unwrap();
                    let ball = Body::sphere(1.0).at(within(random, 8.0));
                    self.crates[index] = world.add_body(ball).unwrap();
                }
            }
            for _ in 0..16 {
                let velocity = direction::<3>(random) * 60.0;
                let shot = Shot::new("round".into(), within::<3>(random, 8.0), velocity);
                let shot = shot.team("blue").rewind(random.f32());
                world.launch(shot).unwrap();
            }
            world.step();
            events.extend(world.events());
        }
        events
    }
}

#[test]
fn a_snapshot_keeps_its_past_whatever_the_world_does_next() {
    for crates in [10, 100] {
        let mut steady = Match::new(3, crates);
        let mut rolled_back = Match::new(3, crates);
        let mut snapshot = Snapshot::new(&rolled_back.world);
        let mut hits = 0;
        for round in 0..12 {
            rolled_back.world.save(&mut snapshot);
            let crates = rolled_back.crates.clone();
            // Some of these futures outlast the history.
            rolled_back.play(1000..1000 + 7 * round);
            rolled_back.world.restore(&snapshot);
            rolled_back.crates = crates;

            let seeds = 10 * round..10 * (round + 1);
            let events = steady.play(seeds.clone());
            assert_eq!(rolled_back.play(seeds), events);
            assert!(rolled_back.world.to_bytes() == steady.world.to_bytes());
            hits += each!(events, _, EventKind::Hit { .. } => ()).len();
        }
        assert!(hits > 50, "{hits}");
    }
}

#[test]
fn a_loaded_world_has_the_same_past() {
    let mut original = Match::new(3, 100);
    original.play(0..90);
    let bytes = original.world.to_bytes();
    let mut loaded = Match {
        world: World3::from_bytes(&bytes).unwrap(),
        ..original.clone()
    };
    assert!(loaded.world.to_bytes() == bytes);
    assert_eq!(loaded.play(90..120), original.play(90..120));
    assert!(loaded.world.to_bytes() == original.world.to_bytes());
}

#[test]
fn a_second_of_history_stores_each_new_pose_once() {
    const POSE_BYTES: usize = 7 * 4;
    let mut game = Match::new(16, 0);
    let without_history = game.world.to_bytes().len();
    let random = &mut Rng::with_seed(2);
    for _ in 0..90 {
        game.animate(random);
        game.world.step();
    }
    // The oldest tick has the bodies whole.
    let poses = game.world.to_bytes().len() - 2 * without_history;
    assert!(poses < 60 * 16 * (ZONES + 1) * (POSE_BYTES + 3), "{poses}");
}
