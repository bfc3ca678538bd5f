//! A projectile for each rule, with random sizes, damage and lifetimes.

use enfilade::{
    Attach, Bounce, Child, Critical, Cue, DamageFalloff, Definitions, Falloff, Fuse, Physical,
    ProjectileDef, Response, Shape, Splash, UNLIMITED,
};
use fastrand::Rng;

use crate::support::between;

pub fn definitions(random: &mut Rng) -> Definitions {
    let mut base = || ProjectileDef {
        shape: if random.bool() {
            Shape::Point
        } else {
            Shape::Sphere(between(random, 0.1, 0.5))
        },
        lifetime: Some(between(random, 0.5, 1.4).into()),
        damage: between(random, 5.0, 20.0),
        gravity_scale: if random.bool() { 0.0 } else { 1.0 },
        friendly_fire: random.u8(..4) == 0,
        damage_type: random.bool().then_some("fire".into()),
        ..ProjectileDef::default()
    };
    let splash = Some(Splash {
        radius: 6.0,
        damage: 15.0,
        falloff: Falloff::Linear,
        impulse: 0.0,
    });
    let child = |on: Cue| Child {
        projectile: "shard".into(),
        on,
        inherit_velocity: 0.7,
        ..Child::default()
    };
    let surfaces = [
        ("wood".into(), Response::Pass(3.0)),
        ("sand".into(), Response::Stop),
        ("steel".into(), Response::Bounce),
    ]
    .into();
    let bounce = Some(Bounce {
        count: 3,
        restitution: 0.8,
        friction: 0.1,
        max_angle: 70.0,
        bodies: false,
    });
    let mut sparks = base();
    sparks.effects.hit = Some("sparks".into());
    let fuse = |time, proximity| Some(Fuse { time, proximity });
    Definitions::default()
        .projectile(
            "shard",
            ProjectileDef {
                pierce: 1,
                through_walls: true,
                mask: 1,
                ..sparks
            },
        )
        .projectile(
            "lance",
            ProjectileDef {
                pierce: 3,
                falloff: Some(DamageFalloff {
                    start: 0.0,
                    end: 80.0,
                    least: 0.0,
                }),
                ..base()
            },
        )
        .projectile(
            "rocket",
            ProjectileDef {
                acceleration: 30.0,
                gravity_scale: 0.0,
                splash,
                critical: Some(Critical {
                    chance: 1.0,
                    multiplier: 2.0,
                }),
                ..base()
            },
        )
        .projectile(
            "ball",
            ProjectileDef {
                bounce,
                drag: 0.4,
                physical: Some(Physical {
                    mass: 2.0,
                    ..Physical::default()
                }),
                ..base()
            },
        )
        .projectile(
            "round",
            ProjectileDef {
                bounce,
                surfaces,
                ..base()
            },
        )
        .projectile(
            "flak",
            ProjectileDef {
                fuse: fuse(Some(0.45), Some(1.5)),
                splash,
                ..base()
            },
        )
        .projectile(
            "limpet",
            ProjectileDef {
                sticky: true,
                damage: 0.0,
                fuse: fuse(Some(0.49), None),
                splash,
                ..base()
            },
        )
        .projectile(
            "hive",
            ProjectileDef {
                children: vec![child(Cue::Every(0.31)), child(Cue::Expiry)],
                ..base()
            },
        )
        .projectile(
            "dart",
            ProjectileDef {
                children: vec![child(Cue::Hit)],
                through_walls: true,
                mask: 1,
                ..base()
            },
        )
        .projectile(
            "cluster",
            ProjectileDef {
                children: vec![child(Cue::Hit)],
                ..base()
            },
        )
        .projectile(
            "pod",
            ProjectileDef {
                children: vec![Child {
                    projectile: "drone".into(),
                    ..child(Cue::Expiry)
                }],
                ..base()
            },
        )
        .projectile(
            "drone",
            ProjectileDef {
                health: Some(8.0),
                shape: Shape::Sphere(1.0),
                gravity_scale: 0.0,
                ..base()
            },
        )
        .projectile(
            "aura",
            ProjectileDef {
                attach: Some(Attach::default()),
                pierce: UNLIMITED,
                rehit: Some(0.07),
                shape: Shape::Sphere(2.0),
                through_walls: true,
                ..base()
            },
        )
}
