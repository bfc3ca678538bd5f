//! Saved games, replays and hot swapping.

use enfilade::{
    Arsenal, Change, Error, EventKind, Playback, Player, Replay, Shot, Snapshot, World, World2,
    World3,
};

use crate::support::{each, launch_times, run, stage};
use crate::{chaos, gallery};

#[test]
fn damaged_bytes_are_refused_with_the_cause_and_change_nothing() {
    let mut world = stage::<2>("[projectile.a]\n[[shot]]\nprojectile = 'a'\nvelocity = [3, 0]").1;
    let bytes = world.to_bytes();
    world.step();
    let before = world.checksum();
    let mut refusal = |bytes: &[u8]| world.load(bytes).unwrap_err().to_string();
    (0..bytes.len()).for_each(|length| assert!(refusal(&bytes[..length]).contains("cut short")));
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 0x10;
        let cause = [
            (8, "not an Enfilade"),
            (10, "later release"),
            (16, "damaged"),
            (24, ""),
            (usize::MAX, "damaged"),
        ];
        assert!(refusal(&damaged).contains(cause.iter().find(|(end, _)| index < *end).unwrap().1));
    }
    assert!(refusal(&chaos::world::<2>().to_bytes()).contains("needs a custom force, `ripple`"));
    assert_eq!(world.checksum(), before);
    assert_eq!(
        World3::from_bytes(&bytes).unwrap_err(),
        Error::Stored("is of a 2D world, not a 3D one".into())
    );
    assert!(
        Replay::<2>::from_bytes(&bytes)
            .unwrap_err()
            .to_string()
            .contains("saved game, not a replay")
    );
}

#[test]
fn a_replay_matches_and_seeks_both_ways() {
    let mut world = chaos::world::<3>();
    chaos::play(&mut world, 3, 5);
    world.start_recording(25);
    let checksums: Vec<u64> = (6..=95)
        .map(|tick| chaos::play(&mut world, 3, tick))
        .collect();
    let replay = Replay::<3>::from_bytes(&world.stop_recording().unwrap().to_bytes()).unwrap();
    assert_eq!(replay.ticks(), 90);
    let mut player = Player::in_world(replay, chaos::blank().1).unwrap();
    (0..90).for_each(|_| assert_eq!(player.step(), Ok(Playback::Matched)));
    assert_eq!(player.step(), Ok(Playback::Ended));
    for tick in [30, 1, 75, 76, 50, 90] {
        player.seek(tick).unwrap();
        assert_eq!(player.world().checksum(), checksums[tick as usize - 1]);
    }
}

#[test]
fn a_recording_follows_rollbacks_and_loads() {
    let mut world = chaos::world::<2>();
    let start = world.to_bytes();
    world.start_recording(8);
    chaos::play(&mut world, 1, 6);
    let snapshot = Snapshot::new(&world);
    chaos::play(&mut world, 2, 12);
    world.restore(&snapshot);
    chaos::play(&mut world, 3, 10);
    world.load(&start).unwrap();
    let last = chaos::play(&mut world, 4, 3);

    let mut player = Player::in_world(world.stop_recording().unwrap(), chaos::blank().1).unwrap();
    (0..13).for_each(|_| assert_eq!(player.step(), Ok(Playback::Matched)));
    assert_eq!(
        (player.step(), player.world().checksum()),
        (Ok(Playback::Ended), last)
    );
}

/// A script can wait in many places, and each must have its path.
fn reopens_at_every_tick<const N: usize>(seed: u64) {
    let mut world = gallery::world::<N>(seed);
    let mut opened = gallery::blank::<N>();
    for tick in 0..100 {
        let bytes = world.to_bytes();
        opened.load(&bytes).unwrap();
        assert_eq!(world.first_difference(&opened), None, "tick {tick}");
        assert!(opened.to_bytes() == bytes, "tick {tick}");
        gallery::tick(&mut world, seed);
        gallery::tick(&mut opened, seed);
        assert_eq!(world.events(), opened.events(), "tick {tick}");
        assert_eq!(world.first_difference(&opened), None, "after tick {tick}");
    }
}

#[test]
fn a_save_holds_the_whole_state() {
    reopens_at_every_tick::<2>(0);
    reopens_at_every_tick::<3>(2);
}

#[test]
fn a_body_taken_out_of_every_set_is_saved_as_it_is() {
    let (scene, mut world) = stage::<2>("[[body]]\nname = 'b'\nsets = ['air']");
    world.set_sets(scene.body("b").unwrap(), &[]).unwrap();
    let opened = World2::from_bytes(&world.to_bytes()).unwrap();
    assert_eq!(world.first_difference(&opened), None);
}

#[test]
fn a_bullet_takes_at_most_48_bytes_of_a_save_in_2d_and_64_in_3d() {
    fn bytes_each<const N: usize>(shooter: &str) -> usize {
        let mut world = stage::<N>(&format!(
            "world.dimensions = {N}
             projectile.rice = {{ lifetime = 2 }}
             weapon.hose = {{ projectile = 'rice', speed = 9, cooldown = 0.001, spread = 9 }}
             pattern.rings.steps = [{{ repeat = 'forever', every = 0.01, steps = [
                 {{ fire = 'rice', ring = 10, speed = 9, hue = 'k' }},
             ] }}]
             body = [{{ name = 'boss', team = 'red' }}]
             {shooter}"
        ))
        .1;
        let empty = world.to_bytes().len();
        crate::support::run(&mut world, 9.0);
        assert!(world.projectile_count() > 1900);
        (world.to_bytes().len() - empty).div_ceil(world.projectile_count())
    }
    for shooter in [
        "emitter = [{ pattern = 'rings', carrier = 'boss' }]",
        "gun = [{ weapon = 'hose', carrier = 'boss' }]",
    ] {
        let sizes = [bytes_each::<2>(shooter), bytes_each::<3>(shooter)];
        assert!(sizes[0] <= 48 && sizes[1] <= 64, "{sizes:?}");
    }
}

#[test]
fn a_replay_holds_every_kind_of_call() {
    let mut world = gallery::world::<2>(0);
    world.start_recording(1000);
    let random = &mut fastrand::Rng::with_seed(1);
    let ticks = 3 * gallery::CALLS;
    for tick in 0..ticks {
        gallery::call(&mut world, tick % gallery::CALLS, random).ok();
        world.step_with(&mut gallery::host::<2>).unwrap();
    }
    let bytes = world.stop_recording().unwrap().to_bytes();
    let replay = Replay::<2>::from_bytes(&bytes).unwrap();
    let mut player = Player::in_world(replay, gallery::blank()).unwrap();
    for tick in 0..ticks {
        assert_eq!(player.step(), Ok(Playback::Matched), "tick {tick}");
    }
}

#[test]
fn a_replay_holds_a_change_to_none_and_a_call_that_was_refused() {
    let (scene, mut world) = stage::<2>("[projectile.a]\n[[body]]\nname = 'b'\nvelocity = [0, 5]");
    let body = scene.body("b").unwrap();
    let shot = Shot::new("a".into(), [1.0, 0.0], [3.0, 0.0]);
    let shot = world.launch(shot.team("red").target(body)).unwrap();
    world
        .change_projectile(shot, Change::new().anchor(body))
        .unwrap();
    world.start_recording(1000);
    let clear = Change::new().team(None).target(None).anchor(None);
    world.change_projectile(shot, clear).unwrap();
    world.set_wind([f32::NAN, 0.0]).unwrap_err();
    world.step();

    // A game may put a replay inside data of its own.
    let json = serde_json::to_string(&world.stop_recording().unwrap()).unwrap();
    let replay: Replay<2> = serde_json::from_str(&json).unwrap();
    let packed = postcard::to_stdvec(&replay).unwrap();
    let mut player = Player::<2>::new(postcard::from_bytes(&packed).unwrap()).unwrap();
    assert_eq!(player.step(), Ok(Playback::Matched));
    let played = player.world().projectile(shot).unwrap();
    assert_eq!((played.team, played.target), (None, None));
}

fn balance(damage: u32, cooldown: f64, steps: &str) -> String {
    format!(
        "[projectile.slug]\ndamage = {damage}\n[projectile.rice]\n[weapon.rifle]\nprojectile = 'slug'\nspeed = 10\ncooldown = {cooldown}
         [pattern.spiral]\nsteps = [{{ repeat = 99, every = 0.4, steps = [{steps}] }}]\n"
    )
}

#[test]
fn a_save_opens_after_a_rebalance_and_guns_carry_on_by_name() {
    let placements =
        "[[gun]]\nweapon = 'rifle'\n[[body]]\nposition = [11, 0]\nshape = { circle = 1 }";
    let mut old = stage::<2>(&(balance(5, 0.7, "") + placements)).1;
    run(&mut old, 0.5);
    let mut world = World2::from_bytes(&old.to_bytes()).unwrap();

    let before = world.checksum();
    let for_3d = Arsenal::from_toml("[projectile.slug]\nshape = { box = [1, 1, 1] }").unwrap();
    assert!(
        world
            .set_arsenal(&for_3d)
            .unwrap_err()
            .to_string()
            .contains("projectile.slug.shape.box")
    );
    assert_eq!(world.checksum(), before);

    world
        .set_arsenal(&Arsenal::from_toml(&balance(8, 0.5, "")).unwrap())
        .unwrap();
    let events = run(&mut world, 1.25);
    assert_eq!(launch_times(&events), [0.7, 1.2, 1.7]);
    assert_eq!(
        each!(events, _, EventKind::Hit { damage, .. } => damage),
        [5.0, 8.0]
    );
}

#[test]
fn an_emitter_keeps_its_place_unless_its_steps_have_changed() {
    let speeds = |world: &mut World<2>| each!(run(world, 0.5), _, EventKind::Launched { velocity, .. } => velocity[0]);
    let mut world = stage::<2>(
        &(balance(0, 1.0, "{ fire = 'rice', speed = 'i' }") + "[[emitter]]\npattern = 'spiral'"),
    )
    .1;
    assert_eq!(speeds(&mut world), [0.0, 1.0]);
    world
        .set_arsenal(
            &Arsenal::from_toml(&balance(0, 1.0, "{ fire = 'rice', speed = '10 * i' }")).unwrap(),
        )
        .unwrap();
    assert_eq!(speeds(&mut world), [20.0]);
    world
        .set_arsenal(
            &Arsenal::from_toml(&balance(
                0,
                1.0,
                "{ fire = 'rice', stack = 1, speed_step = 0, speed = '5 + i' }",
            ))
            .unwrap(),
        )
        .unwrap();
    assert_eq!(speeds(&mut world), [5.0, 6.0]);
}

#[test]
fn deriving_the_same_weapon_again_adds_nothing() {
    let mut world = stage::<2>(&balance(5, 0.7, "")).1;
    let mut derive = |damage| {
        let id = world
            .derive_weapon("hasty", "rifle".into(), |_, shot| shot.damage = damage)
            .unwrap();
        (
            world.weapon_stats(id).unwrap().burst_damage_per_second,
            world.to_bytes().len(),
        )
    };
    let [first, again, other] = [7.0, 7.0, 14.0].map(&mut derive);
    assert_eq!((again, other.0), (first, 2.0 * first.0));
    assert_eq!(derive(7.0).0, first.0);
}

#[test]
fn a_world_refuses_definitions_past_its_limit_and_still_saves() {
    let mut world = stage::<2>(&balance(5, 0.7, "")).1;
    let sprite = "x".repeat(enfilade::limits::DEFINITION_BYTES / 3);
    let mut derive = |name| {
        world.derive_weapon(name, "rifle".into(), |_, shot| {
            shot.look.sprite = Some(sprite.clone())
        })
    };
    assert!(derive("a").and(derive("b")).is_ok());
    assert!(
        derive("c")
            .unwrap_err()
            .to_string()
            .contains("limit of 48 MiB")
    );
    assert_eq!(
        World2::from_bytes(&world.to_bytes()).unwrap().checksum(),
        world.checksum()
    );
}

#[test]
fn a_recording_follows_a_world_that_is_rolled_back_by_clone() {
    let mut world = stage::<2>("projectile.a = {}").1;
    let fire = |world: &mut World2, speed: f32| {
        let shot = Shot::new("a".into(), [0.0; 2], [speed, 0.0]);
        world.launch(shot).unwrap();
        world.step();
    };
    let before_recording = world.clone();
    world.start_recording(100);
    fire(&mut world, 1.0);
    let earlier = world.clone();
    fire(&mut world, 2.0);

    // While the world lives, a clone that looks ahead records nothing.
    let mut look_ahead = world.clone();
    fire(&mut look_ahead, 9.0);
    assert!(look_ahead.stop_recording().is_none());

    world = earlier.clone();
    fire(&mut world, 3.0);
    let checksum = world.checksum();
    let mut player = Player::new(world.stop_recording().unwrap()).unwrap();
    let played = [0; 3].map(|_| player.step().unwrap());
    assert_eq!(
        played,
        [Playback::Matched, Playback::Matched, Playback::Ended]
    );
    assert_eq!(player.world().checksum(), checksum);

    world.start_recording(100);
    world = before_recording.clone();
    assert!(world.stop_recording().is_some());
    assert!(earlier.clone().stop_recording().is_none());
}

const RELOADED: &str = "
    projectile.shard = { damage = DAMAGE, lifetime = 'forever' }
    projectile.slug = { damage = DAMAGE, lifetime = 0.05 }
    projectile.mine = { lifetime = 'forever', timeline = [{ until = 'rank > 0.9' }, { fire = 'shard', speed = 600 }] }
    weapon.rifle = { projectile = 'slug', speed = 60, cooldown = 0.1 }
    weapon.layer = { projectile = 'mine', speed = 0, cooldown = 99 }
    pattern.drip.steps = [{ repeat = 'forever', every = 0.1, steps = [{ fire = 'slug', speed = DAMAGE }] }]";

fn reloaded(damage: u32) -> Arsenal {
    Arsenal::from_toml(&RELOADED.replace("DAMAGE", &damage.to_string())).unwrap()
}

#[test]
fn reloading_for_ever_keeps_only_the_definitions_in_use() {
    use enfilade::{Body, Emitter, Gun, Settings};
    let only_once = Arsenal::from_toml("projectile.relic = { damage = 77 }").unwrap();
    let mut world = World2::new(&only_once, Settings::default()).unwrap();
    world.set_arsenal(&reloaded(1)).unwrap();
    world.add_body(Body::circle(1.0).at([20.0, 0.0])).unwrap();
    world
        .add_emitter(Emitter::new("drip".into()).at([0.0, 500.0]))
        .unwrap();
    let rifle = Gun::new("rifle".into()).at([0.0, -500.0]);
    let rifle = world.add_gun(rifle.automatic()).unwrap();
    world
        .launch(Shot::new("mine".into(), [0.0; 2], [0.0; 2]))
        .unwrap();
    world.start_recording(50);

    let mut sizes = Vec::new();
    for damage in 2..300 {
        world.set_arsenal(&reloaded(damage)).unwrap();
        let scale = |_: &mut _, shot: &mut enfilade::ProjectileDef| shot.damage *= 2.0;
        world
            .derive_weapon("double", "rifle".into(), scale)
            .unwrap();
        if damage == 10 {
            world
                .derive_weapon("old layer", "layer".into(), |_, _| {})
                .unwrap();
        }
        world.step();
        sizes.push(world.to_bytes().len());
    }
    let [early, late] = [&sizes[20..60], &sizes[60..]].map(|sizes| *sizes.iter().max().unwrap());
    assert!(late < early + early / 10, "{sizes:?}");

    // Each name has its newest meaning, and what is older still has the one that it had.
    let damage_of = |name: &str| world.weapon_stats(name.into()).unwrap().damage_per_shot;
    assert_eq!([damage_of("rifle"), damage_of("double")], [299.0, 598.0]);
    assert_eq!(world.gun(rifle).unwrap().weapon, "rifle".into());
    let layer = world.add_gun(Gun::new("old layer".into())).unwrap();
    world.set_trigger(layer, true).unwrap();
    world
        .launch(Shot::new("relic".into(), [0.0; 2], [60.0, 0.0]))
        .unwrap();
    world.set_rank(1.0).unwrap();
    let events = run(&mut world, 0.5);
    assert_eq!(
        each!(events, _, EventKind::Hit { damage, .. } => damage),
        [1.0, 10.0, 77.0]
    );

    let opened = World2::from_bytes(&world.to_bytes()).unwrap();
    assert_eq!(opened.first_difference(&world), None);
    let mut player = Player::new(world.stop_recording().unwrap()).unwrap();
    for _ in 0..world.tick() {
        assert_eq!(player.step().unwrap(), Playback::Matched);
    }
}

#[test]
fn definitions_that_are_replaced_do_not_add_up_to_the_limit() {
    let mut world = stage::<2>(&balance(5, 0.7, "")).1;
    let sprite = "x".repeat(enfilade::limits::DEFINITION_BYTES / 4);
    for damage in 0..6u8 {
        let derived = world.derive_weapon("big", "rifle".into(), |_, shot| {
            shot.look.sprite = Some(sprite.clone());
            shot.damage = damage.into();
        });
        derived.unwrap();
    }
}
