//! Absurd but well-formed input is refused or runs. It never panics, hangs or leaves a number that
//! is not finite.

use enfilade::{EventKind, Scene};
use fastrand::Rng;

use crate::chaos;
use crate::support::{each, run, stage};

const EXTREMES: [&str; 12] = [
    "0", "-0.0", "1", "-1", "2", "1e-30", "1e-9", "1e-4", "999", "1e6", "1e9", "-1e9",
];

/// Swaps some of the chaotic scene's numbers for extremes that it accepts, and plays it.
fn mutate<const N: usize>(seed: u64) -> usize {
    let random = &mut Rng::with_seed(seed);
    let mut text = chaos::text::<N>().replace("capacity = 12_000", "capacity = 3e2");
    let mut accepted = 0;
    for _ in 0..25 {
        let starts = text
            .match_indices(char::is_numeric)
            .map(|(at, _)| at)
            .filter(|&at| text[..at].ends_with([' ', '[']));
        let starts: Vec<usize> = starts
            .filter(|&at| !text[..at].ends_with("capacity = "))
            .collect();
        let start = starts[random.usize(..starts.len())];
        let end = start
            + text[start..]
                .find(|character: char| !character.is_numeric() && !".e-".contains(character))
                .unwrap();
        let changed = [
            &text[..start],
            EXTREMES[random.usize(..EXTREMES.len())],
            &text[end..],
        ]
        .concat();
        if Scene::<N>::from_toml(&changed).is_ok() {
            (text, accepted) = (changed, accepted + 1);
        }
    }
    let (scene, mut world) = chaos::equip(Scene::<N>::from_toml(&text).unwrap());
    scene.place_in(&mut world).unwrap();
    for tick in 1..=40 {
        chaos::play(&mut world, seed, tick);
        let is_finite = |numbers: &[[f32; N]]| {
            numbers
                .as_flattened()
                .iter()
                .all(|number| number.is_finite())
        };
        assert!(
            world
                .projectiles()
                .all(|it| is_finite(&[it.position.0, it.velocity.0])),
            "seed {seed}"
        );
        assert!(
            world
                .bodies()
                .all(|body| is_finite(&[world.body(body).unwrap().position.0])),
            "seed {seed}"
        );
        for event in world.events() {
            if let EventKind::Hit {
                contact, damage, ..
            } = event.kind
            {
                assert!(
                    is_finite(&[contact.point.0, contact.normal.0]) && damage.is_finite(),
                    "seed {seed}: {event:?}"
                );
            }
        }
    }
    accepted
}

#[test]
fn scenes_with_extreme_numbers_run() {
    let seeds = std::env::var("ENFILADE_SEEDS").map_or(20, |seeds| seeds.parse().unwrap());
    let accepted: usize = (0..seeds)
        .map(|seed| mutate::<2>(seed) + mutate::<3>(seed))
        .sum();
    assert!(accepted as u64 > 20 * seeds);
}

#[test]
fn a_beam_of_minus_zero_burns_once_a_tick() {
    let text = "weapon.ray.beam.damage_per_second = -0.0\n[[gun]]\nweapon = 'ray'
                [[body]]\nposition = [9, 0]\nshape = { circle = 1 }\nhealth = 5";
    let events = run(&mut stage::<2>(text).1, 0.5);
    assert_eq!(
        each!(events, _, EventKind::Burned { damage, .. } => damage),
        [0.0; 30]
    );
}

#[test]
fn a_gun_with_next_to_no_pause_stops_at_the_ticks_budget() {
    let text = "[world]\ncapacity = 10\n[projectile.a]\n[weapon.hose]\nprojectile = 'a'\nspeed = 1\ncooldown = 1e-9
                [[gun]]\nweapon = 'hose'\n[[body]]\nposition = [9, 0]\nshape = { circle = 1 }";
    let mut world = stage::<2>(text).1;
    world.step();
    let volleys = each!(world.events(), _, EventKind::Volley { .. } => ()).len();
    assert!((100_000..100_020).contains(&volleys), "{volleys}");
}

fn crowd(projectile: &str, shots: usize, bodies: usize) -> enfilade::World2 {
    let mut world = stage::<2>(&format!(
        "world.capacity = {shots}\nprojectile.a = {{ {projectile} }}"
    ))
    .1;
    for index in 0..bodies {
        let body = enfilade::Body::circle(0.4).at([(index * 37 % 101) as f32, (index % 7) as f32]);
        world
            .add_body(body.graze((index % 3) as f32).sensor(index % 5 == 0))
            .unwrap();
    }
    world
        .launch_batch(&vec![
            enfilade::Shot::new(
                "a".into(),
                [-9.0, 3.0],
                [7200.0, 0.0]
            );
            shots
        ])
        .unwrap();
    world
}

#[test]
fn a_shot_through_a_crowd_meets_each_body_once_and_in_order() {
    let mut world = crowd("shape = { circle = 5 }, pierce = 'unlimited'", 1, 20_000);
    world.step();
    let hits =
        each!(world.events(), time, EventKind::Hit { contact, .. } => (time, contact.target));
    assert_eq!(hits.len(), 16_000);
    assert_eq!(
        each!(world.events(), _, EventKind::Sensed { .. } => ()).len(),
        4000
    );
    assert_eq!(
        each!(world.events(), _, EventKind::Grazed { .. } => ()).len(),
        (0..20_000).filter(|index| index % 3 > 0).count()
    );
    for (time, target) in hits {
        let enfilade::Target::Body(body) = target else {
            panic!("{target:?}")
        };
        let [x, y] = world.body(body).unwrap().position.0.map(f64::from);
        assert!(
            (time * 7200.0 - 9.0 - (x - (5.4f64.powi(2) - (y - 3.0).powi(2)).sqrt())).abs() < 1e-3
        );
    }
}

#[test]
fn a_tick_stops_at_its_limit_of_work_and_names_the_cause() {
    let mut world = crowd(
        "shape = { circle = 500 }, pierce = 'unlimited', rehit = 1e-4",
        20,
        1000,
    );
    world.step();
    let faults = each!(world.events(), _, EventKind::Fault { name, fault } => (name, fault));
    assert_eq!(faults, [("a".into(), enfilade::Fault::TooMuchWork)]);
    assert!((900_000..1_000_200).contains(&world.events().len()));
    assert_eq!(world.projectile_count(), 0);
}

#[test]
fn history_is_limited_in_ticks_too() {
    let settings = |history| enfilade::Settings::<2> {
        tick_rate: 1000.0,
        history,
        ..Default::default()
    };
    assert_eq!(settings(2.5).faults().first(), Ok(()));
    assert_eq!(
        settings(2.6).faults().first().unwrap_err().to_string(),
        "`history` must be at most 2.56, not 2.6"
    );
}

#[test]
fn a_gun_that_aims_a_curved_shot_without_pause_stops_at_the_limit_of_work() {
    let text = "world.gravity = [0, -9]\nprojectile.a = {}\nweapon.hose = { projectile = 'a', speed = 90, cooldown = 1e-9 }
                gun = [{ weapon = 'hose', aim = 'automatic' }]\nbody = [{ position = [50, 0], shape = { circle = 1 } }]";
    let mut world = stage::<2>(text).1;
    world.step();
    let faults = each!(world.events(), _, EventKind::Fault { name, fault } => (name, fault));
    assert_eq!(
        (faults, world.projectile_count()),
        (vec![("hose".into(), enfilade::Fault::TooMuchWork)], 13_999)
    );
}
