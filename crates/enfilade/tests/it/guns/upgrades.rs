//! Deriving weapons, changing them, and their statistics.

use enfilade::{Arsenal, Body, EventKind, Gun, UNLIMITED};

use super::{armed, held};
use crate::support::{each, launch_times, run, stage};

#[test]
fn upgrades_stack_and_shots_in_flight_keep_theirs() {
    let mut world = armed::<2>("cooldown = 0.5\nmagazine = { size = 4, reload = 2.5 }");
    (1..=3).for_each(|index| {
        _ = world
            .add_body(Body::circle(1.0).at([80.0 + 3.0 * index as f32, 0.0]))
            .unwrap()
    });
    let gun = held(&mut world, Gun::new("w".into()));
    run(&mut world, 0.25);
    let piercing = world
        .derive_weapon("piercing", "w".into(), |_, shot| shot.pierce += 1)
        .unwrap();
    let doubled = world
        .derive_weapon("doubled", piercing, |weapon, _| weapon.pellets += 1)
        .unwrap();
    world.set_weapon(gun, doubled).unwrap();
    assert_eq!(
        each!(run(&mut world, 1.25), _, EventKind::Hit { projectile, .. } => projectile.serial),
        [1, 2, 3, 2, 3]
    );
    assert_eq!(
        world
            .derive_weapon("bad", doubled, |_, shot| shot.damage = -1.0)
            .unwrap_err()
            .to_string(),
        "`projectile.damage` must be at least 0, not -1"
    );

    let stats = world.weapon_stats(doubled).unwrap();
    assert_eq!(
        (
            stats.burst_damage_per_second,
            stats.sustained_damage_per_second,
            stats.reach.round()
        ),
        (40.0, 20.0, 1000.0)
    );
}

#[test]
fn stats_agree_with_what_happens() {
    let weapon = "projectile = 'p'\nspeed = 50\ncooldown = 0.1\nburst = { count = 3, interval = 0.02 }\nheat = { per_shot = 0.2, cooling = 1, resume = 0.3 }";
    let mut world = stage::<2>(&format!(
        "[world]\ngravity = [0, -10]\n[projectile.p]\ndamage = 2\n[weapon.w]\n{weapon}\n[[gun]]\nweapon = 'w'"
    ))
    .1;
    let stats = world.weapon_stats("w".into()).unwrap();
    let measured = 2.0 * launch_times(&run(&mut world, 200.0)).len() as f32 / 200.0;
    assert!(
        (stats.sustained_damage_per_second - measured).abs() < 0.1
            && (stats.reach - 250.0).abs() < 0.5,
        "{stats:?} {measured}"
    );
}

#[test]
fn deriving_a_weapon_makes_every_change_or_refuses() {
    let (_, mut world) = stage::<2>(
        "projectile = { p = { damage = 10 }, q = { damage = 3 } }
         pattern.ring.steps = [{ fire = 'p', ring = 4, speed = 9 }]
         weapon.rifle = { projectile = 'p', speed = 100, cooldown = 1 }
         weapon.wand = { pattern = 'ring', cooldown = 1 }
         weapon.ray = { beam = { damage_per_second = 5 } }",
    );
    let before = world.checksum();
    for (base, changes, cause) in [
        (
            "wand",
            "projectile.damage = 20",
            "`projectile` cannot be changed",
        ),
        (
            "wand",
            "projectile.damage = 0",
            "`projectile` cannot be changed",
        ),
        (
            "wand",
            "weapon.inherit_velocity = 1",
            "`weapon.inherit_velocity` has no effect",
        ),
        (
            "ray",
            "projectile.pierce = 1",
            "`projectile` cannot be changed",
        ),
        (
            "ray",
            "weapon.pellets = 2",
            "`weapon.pellets` has no effect",
        ),
        (
            "rifle",
            "projectile.reserve = 5",
            "`projectile.reserve` cannot be changed",
        ),
        (
            "rifle",
            "weapon.projectile = 'q'\nprojectile.damage = 20",
            "derive once for each",
        ),
    ] {
        let refusal = world.derive_weapon_from_toml("new", base.into(), changes);
        let refusal = refusal.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let doubled = world.derive_weapon("new", "wand".into(), |_, shot| shot.damage *= 2.0);
    assert!(doubled.is_err());
    assert_eq!(world.checksum(), before);

    for (base, changes, damage_per_second) in [
        ("rifle", "weapon.projectile = 'q'", 3.0),
        ("new", "projectile.damage = 20", 20.0),
        ("ray", "weapon.beam.damage_per_second = 7", 7.0),
    ] {
        let new = world.derive_weapon_from_toml("new", base.into(), changes);
        let stats = world.weapon_stats(new.unwrap()).unwrap();
        assert_eq!(stats.burst_damage_per_second, damage_per_second);
    }
    let quick = world.derive_weapon("quick", "wand".into(), |weapon, _| weapon.cooldown = 0.5);
    assert_eq!(
        world.weapon_stats(quick.unwrap()).unwrap().shots_per_second,
        2.0
    );
}

#[test]
fn a_reload_or_an_upgrade_keeps_a_charge_and_a_burst() {
    let arsenal = |damage: u32, charge: f64, count: u32| {
        format!(
            "projectile.p.damage = {damage}
             weapon.w = {{ projectile = 'p', speed = {damage}, charge = {charge}, cooldown = 9, \
             burst = {{ count = {count}, interval = 0.2 }} }}"
        )
    };
    let mut world = stage::<2>(&arsenal(1, 0.5, 3)).1;
    let gun = held(&mut world, Gun::new("w".into()));
    let mut events = run(&mut world, 0.3);
    let reloaded = Arsenal::from_toml(&arsenal(2, 0.6, 3)).unwrap();
    world.set_arsenal(&reloaded).unwrap();
    events.extend(run(&mut world, 0.4));
    let changes = "weapon.burst = { count = 4, interval = 0.2 }";
    let longer = world.derive_weapon_from_toml("longer", "w".into(), changes);
    world.set_weapon(gun, longer.unwrap()).unwrap();
    events.extend(run(&mut world, 3.0));
    assert_eq!(launch_times(&events), [0.6, 0.8, 1.0, 1.2]);
}

#[test]
fn changing_weapon_and_back_makes_no_ammunition() {
    let scene = "projectile.p = {}
        [weapon]
        knife = { projectile = 'p', speed = 1, cooldown = 0.01 }
        rifle = { extends = 'knife', magazine = { size = 5, reload = 0.1, reserve = 3 } }
        small = { extends = 'knife', magazine = { size = 2, reload = 0.1, reserve = 50 } }
        large = { extends = 'knife', magazine = { size = 50, reload = 0.1 } }";
    for other in ["knife", "small", "large"] {
        // With rounds left, in the middle of a reload, and with none at all.
        for seconds in [1.0 / 60.0, 0.1, 1.0] {
            let mut world = stage::<2>(scene).1;
            let gun = held(&mut world, Gun::new("rifle".into()));
            let mut shots = launch_times(&run(&mut world, seconds)).len();
            world.set_trigger(gun, false).unwrap();
            world.set_weapon(gun, other.into()).unwrap();
            run(&mut world, 0.5);
            assert_eq!(
                world.gun(gun).unwrap().rounds == UNLIMITED,
                other == "knife"
            );
            world.set_weapon(gun, "rifle".into()).unwrap();
            world.set_trigger(gun, true).unwrap();
            shots += launch_times(&run(&mut world, 2.0)).len();
            assert_eq!(shots, 8, "{other}, {seconds}");

            world.set_weapon(gun, "knife".into()).unwrap();
            assert_eq!(launch_times(&run(&mut world, 0.1)).len(), 10);
        }
    }
}
