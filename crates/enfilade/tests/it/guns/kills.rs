//! Turrets and beams act at the moment that a body is destroyed, whatever destroys it.

use enfilade::{EventKind, Gun, Turret};

use super::tick_rates::kill_times;
use super::{TICK_RATES, assert_all_near, at_rate, healths};
use crate::support::{each, run};

#[test]
fn a_turret_turns_to_its_next_target_from_the_moment_of_a_kill() {
    let gun = || Gun::new("w".into()).turret(Turret::new(1000.0));
    let angles = [5.0, 12.0, 42.0, 45.0, 145.0];
    for rate in TICK_RATES {
        // Each kill waits for the turn or the cooldown, whichever is longer.
        let rifle = "projectile = 'p', hitscan = true, cooldown = 0.01";
        let times = kill_times(rate, rifle, gun(), &angles);
        assert_all_near(&times, &[0.005, 0.015, 0.045, 0.055, 0.155], 1e-5);

        // A burst waits for the turret too.
        let burst = "projectile = 'p', hitscan = true, cooldown = 9, \
                     burst = { count = 3, interval = 0.01 }";
        let times = kill_times(rate, burst, gun(), &angles);
        assert_all_near(&times, &[0.005, 0.015, 0.045], 1e-5);

        // Here each waits for the turn and then for a flight of 0.0199 s.
        let cannon = "projectile = 'p', speed = 1000, cooldown = 0.021";
        let times = kill_times(rate, cannon, gun(), &angles[..3]);
        assert_all_near(&times, &[0.0249, 0.05181, 0.10173], 1e-5);
    }
}

#[test]
fn a_beam_moves_on_when_something_else_destroys_its_target() {
    // The shot lands at 0.013 s.
    let scene = "projectile.p.damage = 1000
        weapon.w.beam.damage_per_second = 100
        body = [{ position = [10, 0], shape.circle = 0.5, health = 50 },
                { position = [0, 20], shape.circle = 0.5, health = 50 }]
        shot = [{ projectile = 'p', position = [10, -1.8], velocity = [0, 100] }]
        gun = [{ weapon = 'w', aim = 'automatic' }]";
    for rate in TICK_RATES {
        let events = run(&mut at_rate::<2>(rate, scene), 1.0);
        let kills = each!(events, time, EventKind::Destroyed { .. } => time);
        assert_all_near(&kills, &[0.013, 0.513], 1e-5);
    }
}

#[test]
fn a_beam_burns_until_the_moment_that_its_carrier_is_destroyed() {
    let scene = "projectile.p.damage = 1000
        weapon.w.beam.damage_per_second = 1000
        body = [{ name = 'base', shape.circle = 0.5, health = 50 },
                { position = [20, 0], shape.circle = 0.5, health = 50 }]
        shot = [{ projectile = 'p', position = [0, -1.8], velocity = [0, 100] }]
        gun = [{ weapon = 'w', carrier = 'base' }]";
    for rate in TICK_RATES {
        let mut world = at_rate::<2>(rate, scene);
        run(&mut world, 0.1);
        assert_all_near(&healths(&world), &[0.0, 37.0], 1e-3);
    }
}

#[test]
fn beams_on_one_target_destroy_it_together_and_move_on() {
    let scene = "weapon.w.beam.damage_per_second = 100
        body = [{ position = [10, 0], shape.circle = 0.5, health = 3.9 },
                { position = [0, 20], shape.circle = 0.5, health = 2.1 },
                { position = [-30, 0], shape.circle = 0.5, health = 30 }]
        gun = [{ weapon = 'w', aim = 'automatic' }, { weapon = 'w', aim = 'automatic' },
               { weapon = 'w', aim = 'automatic' }]";
    for rate in TICK_RATES {
        let events = run(&mut at_rate::<2>(rate, scene), 0.2);
        let kills = each!(events, time, EventKind::Destroyed { .. } => time);
        assert_all_near(&kills, &[0.013, 0.02, 0.12], 1e-5);
    }
}

#[test]
fn a_gun_does_not_pick_a_body_that_is_destroyed_at_that_instant() {
    // The first gun's hit destroys the near body as the second gun's turn comes.
    let scene = "projectile.p.damage = 10
        weapon.w = { projectile = 'p', hitscan = true, charge = 0.013, cooldown = 9 }
        body = [{ position = [10, 0], shape.circle = 0.5, health = 10 },
                { position = [0, 20], shape.circle = 0.5, health = 10 }]
        gun = [{ weapon = 'w', aim = 'automatic' }, { weapon = 'w', aim = 'automatic' }]";
    for rate in TICK_RATES {
        let events = run(&mut at_rate::<2>(rate, scene), 0.1);
        let kills = each!(events, time, EventKind::Destroyed { .. } => time);
        assert_all_near(&kills, &[0.013, 0.013], 1e-6);
    }
}

#[test]
fn a_beam_finishes_sooner_a_body_that_a_shot_has_hurt() {
    // The shot lands at 0.013 s.
    let scene = "projectile.p.damage = 47
        weapon.w.beam.damage_per_second = 100
        body = [{ position = [10, 0], shape.circle = 0.5, health = 50 }]
        shot = [{ projectile = 'p', position = [10, -1.8], velocity = [0, 100] }]
        gun = [{ weapon = 'w' }]";
    for rate in TICK_RATES {
        let events = run(&mut at_rate::<2>(rate, scene), 0.1);
        let kills = each!(events, time, EventKind::Destroyed { .. } => time);
        assert_all_near(&kills, &[0.03], 1e-5);
    }
}
