use bevy::prelude::*;
use bevy_enfilade::enfilade::{self, Candidate, Tag, TargetStrategy, TowerState};
use bevy_enfilade::prelude::*;

use crate::support::*;

#[test]
fn a_gun_rides_on_the_nearest_body_through_a_scaled_hierarchy() {
    let mut app = app();
    app.listen::<Fired>();
    app.listen::<Hit>();
    app.arena::<2>(RIFLE);
    let pose = at(100.0, 0.0)
        .with_rotation(Quat::from_rotation_z(90f32.to_radians()))
        .with_scale(Vec3::splat(2.0));
    let ship = app.spawn((Body::circle(50.0), pose));
    let wing = app.spawn((at(0.0, 5.0), ChildOf(ship)));
    app.spawn((
        Gun::new("rifle").firing().with_barrel(1.0),
        at(3.0, 0.0),
        ChildOf(wing),
    ));
    app.frames(2);
    let fired = app.heard::<Fired>()[0];
    assert_near(fired.position, vec3(90.0, 7.0, 0.0));
    assert_near(fired.direction, Vec3::Y);
    assert_eq!(app.heard::<Hit>(), [], "it is inside its carrier");

    app.insert(wing, at(0.0, -5.0));
    app.frames(6);
    assert_near(app.heard::<Fired>()[0].position, vec3(110.0, 7.0, 0.0));
}

#[test]
fn turret_angles_are_written_back_and_turn_its_parts() {
    let mut app = app();
    app.arena::<3>(RIFLE);
    let gun = app.spawn((Gun::new("rifle").automatic(), Turret::new(90.0)));
    let yaw = app.spawn((TurretPart::Yaw, ChildOf(gun)));
    let pitch = app.spawn((TurretPart::Pitch, ChildOf(yaw)));
    let whole = app.spawn((TurretPart::Whole, ChildOf(gun)));
    let place = vec3(0.0, 10.0, -10.0);
    app.spawn((Body::sphere(1.0), Transform::from_translation(place)));
    app.frames(20);
    assert!((app.get::<GunStatus>(gun).angle - 30.0).abs() < 0.01);
    app.frames(50);
    let status = app.get::<GunStatus>(gun);
    assert_near(vec3(status.angle, status.pitch, 0.0), vec3(90.0, 45.0, 0.0));
    let rotation = |part| app.get::<Transform>(part).rotation;
    assert_near(rotation(whole) * Vec3::X, place.normalize());
    assert_near(rotation(yaw) * rotation(pitch) * Vec3::X, place.normalize());
    assert_eq!(rotation(gun), Quat::IDENTITY);
}

#[test]
fn a_gun_with_no_turret_is_pointed_at_once() {
    let mut app = app();
    app.arena::<2>(RIFLE);
    let mount = Transform::from_rotation(Quat::from_rotation_z(30f32.to_radians()));
    let gun = app.spawn((
        Gun {
            point_at: Some(vec3(0.0, 50.0, 0.0)),
            ..Gun::new("rifle")
        },
        mount,
    ));
    app.update();
    assert!((app.get::<GunStatus>(gun).angle - 60.0).abs() < 0.01);
}

#[test]
fn a_press_in_one_frame_between_ticks_fires() {
    let mut app = app();
    app.listen::<Fired>();
    app.arena::<2>(RIFLE);
    let gun = app.spawn(Gun::new("rifle"));
    app.update();
    app.frame_time(0.001);
    app.get_mut::<Gun>(gun).trigger = true;
    app.update();
    app.get_mut::<Gun>(gun).trigger = false;
    app.frames(300);
    assert_eq!(app.heard::<Fired>().len(), 1);
}

#[test]
fn changing_a_gun_keeps_its_rounds_and_its_cooldown() {
    let mut app = app();
    app.listen::<Fired>();
    app.listen::<GunChanged>();
    app.arena::<2>("projectile.slug = {}\nweapon.pistol = { projectile = 'slug', speed = 9, cooldown = 0.5, magazine = { size = 2, reload = 1 } }");
    let gun = app.spawn(Gun::new("pistol").firing());
    app.frames(5);
    app.insert(gun, Turret::new(90.0));
    app.frames(5);
    assert_eq!(
        (app.heard::<Fired>().len(), app.get::<GunStatus>(gun).rounds),
        (1, 1)
    );
    app.frames(90);
    let changes = app
        .heard::<GunChanged>()
        .into_iter()
        .filter(|changed| !matches!(changed.change, GunChange::State(_)));
    let changes: Vec<_> = changes
        .map(|changed| (changed.entity, changed.change))
        .collect();
    assert_eq!(
        changes,
        [(gun, GunChange::Reloading), (gun, GunChange::Reloaded)]
    );
}

#[test]
fn tower_states_drive_sprite_animations() {
    let mut app = app();
    app.listen::<TowerChanged>();
    app.arena::<2>(RIFLE);
    let mut tower = Tower::new(0.5, 0.5);
    tower.animations.firing.clip = Some(Tag::new("blaze"));
    let gun = app.spawn((Gun::new("rifle").automatic(), tower));
    let animation = SpriteAnimation::default()
        .with("idle", Clip::looping(0..1, 1.0))
        .with("deploy", Clip::once(10..15, 10.0))
        .with("blaze", Clip::looping(20..22, 10.0))
        .with("stow", Clip::once(30..32, 10.0));
    let sprite = app.spawn((
        Sprite::from_atlas_image(default(), default()),
        animation,
        ChildOf(gun),
    ));
    let mut shown = Vec::new();
    let mut watch = |app: &mut App, frames| {
        for _ in 0..frames {
            app.update();
            shown.push(
                app.get::<Sprite>(sprite)
                    .texture_atlas
                    .as_ref()
                    .unwrap()
                    .index,
            );
        }
    };
    watch(&mut app, 2);
    let target = app.spawn((Body::circle(1.0), at(50.0, 0.0)));
    watch(&mut app, 45);
    app.world_mut().despawn(target);
    watch(&mut app, 40);
    shown.dedup();
    assert_eq!(shown, [0, 10, 11, 12, 13, 14, 20, 21, 20, 30, 31, 0]);
    let states: Vec<_> = app
        .heard::<TowerChanged>()
        .iter()
        .map(|changed| changed.state)
        .collect();
    assert_eq!(
        states,
        [
            TowerState::Deploy,
            TowerState::Firing,
            TowerState::Stow,
            TowerState::Idle
        ]
    );

    let target = app.spawn((Body::circle(1.0), at(50.0, 0.0)));
    app.frames(40);
    app.world_mut().despawn(target);
    app.insert(gun, Tower::new(0.1, 0.1));
    app.update();
    assert_eq!(
        app.get::<Sprite>(sprite)
            .texture_atlas
            .as_ref()
            .unwrap()
            .index,
        0,
        "a changed tower starts idle"
    );
}

#[test]
fn an_emitter_aims_signals_finishes_and_starts_again() {
    let mut app = app();
    app.listen::<Hit>();
    app.listen::<PatternSignal>();
    app.listen::<PatternFinished>();
    app.arena::<2>(
        "projectile.slug = {}
         pattern.snipe = { parameters = { pace = 0 }, steps = [{ emit = 'bang' }, { fire = 'slug', aim = true, speed = 'pace' }] }",
    );
    let player = app.spawn((Body::circle(1.0), at(0.0, -20.0)));
    let boss = app.spawn((Body::circle(3.0), at(10.0, 10.0)));
    let emitter = || {
        Emitter::new("snipe")
            .with_target(player)
            .with_parameter("pace", 600.0)
    };
    let hand = app.spawn((at(1.0, 0.0), ChildOf(boss)));
    for _ in 0..2 {
        app.insert(hand, emitter());
        app.frames(6);
        let ([hit], [signal], [finished]) = (
            &app.heard::<Hit>()[..],
            &app.heard::<PatternSignal>()[..],
            &app.heard::<PatternFinished>()[..],
        ) else {
            panic!("not one of each");
        };
        assert_eq!(
            (hit.entity, hit.by.owner, hit.by.emitter),
            (player, Some(boss), Some(hand))
        );
        assert_eq!(
            (signal.entity, signal.name, finished.entity),
            (hand, Tag::new("bang"), hand)
        );
        assert_near(signal.position, vec3(11.0, 10.0, 0.0));
    }
}

#[test]
fn controls_work_the_gun_in_hand_toward_the_pointer() {
    let mut app = app();
    app.listen::<Fired>();
    app.listen::<Hit>();
    let arena = app.arena::<3>(RIFLE);
    app.insert(
        arena,
        Transform::from_xyz(7.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(1.0)),
    );
    let head = app.spawn(at(0.0, 2.0));
    let guns = [-1.0, 0.0, 1.0].map(|x| app.spawn((Gun::new("rifle"), at(x, 1.0))));
    let player = app.spawn((Loadout::new(guns), Pointer3d::pose(head)));
    app.spawn((Body::sphere(0.5), Transform::from_xyz(0.0, 2.0, -20.0)));
    app.frames(3);
    assert_eq!(app.heard::<Fired>(), []);

    app.world_mut().despawn(guns[0]);
    app.insert(
        player,
        Controls {
            weapon: 2,
            fire: true,
            reload: false,
        },
    );
    app.frames(4);
    let hit = app.heard::<Hit>()[0];
    assert_eq!(hit.by.gun, Some(guns[2]));
    assert_near(hit.point, vec3(0.0, 2.0, -19.5));
}

#[test]
fn a_copy_of_an_emitter_that_has_finished_starts_again() {
    let mut app = app();
    app.listen::<PatternSignal>();
    app.arena::<2>("pattern.once.steps = [{ emit = 'bang' }]");
    let emitter = app.spawn(Emitter::new("once"));
    app.frames(3);
    app.insert(emitter, app.get::<Emitter>(emitter).clone());
    app.frames(3);
    assert_eq!(app.heard::<PatternSignal>().len(), 2);
}

#[test]
fn a_rewound_gun_hits_a_body_where_it_was_even_after_a_change() {
    for (rewind, hits) in [(0.0, 0), (0.2, 1)] {
        let mut app = app();
        app.listen::<Hit>();
        app.arena::<2>("world.history = 0.5\nprojectile.slug = {}\nweapon.rail = { projectile = 'slug', hitscan = true, cooldown = 9 }");
        let gun = app.spawn(Gun {
            rewind,
            ..Gun::new("rail")
        });
        let runner = app.spawn((Body::circle(1.0), at(20.0, 0.0)));
        app.frames(20);
        app.insert(runner, at(20.0, 9.0));
        app.frames(5);
        app.insert(
            gun,
            Gun {
                rewind,
                ..Gun::new("rail").firing().with_barrel(1.0)
            },
        );
        app.frames(2);
        assert_eq!(app.heard::<Hit>().len(), hits);
    }
}

#[test]
fn guns_with_one_id_fire_one_spread() {
    let mut app = app();
    let arena = app.arena::<2>(
        "projectile.slug = {}\nweapon.rifle = { projectile = 'slug', speed = 9, cooldown = 9, spread = 90 }",
    );
    for id in [7, 7, 8] {
        app.spawn(Gun {
            id: Some(id),
            ..Gun::new("rifle").firing()
        });
    }
    app.frames(2);
    let mut ways: Vec<_> = app
        .inner::<2>(arena)
        .projectiles()
        .map(|shot| shot.velocity[1])
        .collect();
    ways.sort_by(f32::total_cmp);
    assert_eq!(ways.len(), 3);
    ways.dedup();
    assert_eq!(ways.len(), 2);
}

#[test]
fn a_strategy_of_the_games_reads_the_guns_state() {
    struct Wanted;
    impl TargetStrategy<2> for Wanted {
        fn weight(&self, candidate: &Candidate<2>, state: &[u8]) -> Option<f32> {
            state.contains(&(candidate.user as u8)).then_some(0.0)
        }
    }
    let mut app = app();
    let arsenal = app.arsenal(&format!(
        "{RIFLE} weapon.picky = {{ extends = 'rifle', strategy.custom = 'wanted' }}"
    ));
    app.spawn(Arena2d::new(arsenal).with_setup(|world| world.register_strategy("wanted", Wanted)));
    let gun = app.spawn(Gun::new("picky").automatic());
    let bodies = [0, 1].map(|user| {
        app.spawn((
            Body(enfilade::Body::circle(1.0).user(user)),
            at(9.0, 9.0 * user as f32),
        ))
    });
    for user in [1, 0] {
        app.get_mut::<Gun>(gun).strategy_state = vec![user];
        app.frames(2);
        assert_eq!(
            app.get::<GunStatus>(gun).target,
            Some(bodies[usize::from(user)])
        );
    }
}
