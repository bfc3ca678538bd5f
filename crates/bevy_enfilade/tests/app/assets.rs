use std::fs::{create_dir, write};

use bevy::prelude::*;
use bevy_enfilade::prelude::*;

use crate::support::*;

fn load(app: &mut App, path: &'static str) -> Entity {
    let arsenal = app.world().resource::<AssetServer>().load(path);
    app.spawn(Arena2d::new(arsenal))
}

fn bulletml(speed: u32) -> String {
    let fire = format!(
        "<fire><direction type='absolute'>90</direction><speed>{speed}</speed><bullet/></fire>"
    );
    format!(
        "<bulletml><action label='top'><repeat><times>999999</times><action>{fire}<wait>1</wait></action></repeat></action></bulletml>"
    )
}

#[test]
fn saving_an_included_file_changes_a_running_gun_and_a_fault_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let rounds = folder.path().join("rounds.toml");
    create_dir(folder.path().join("guns")).unwrap();
    let rifle = "include = ['../rounds.toml']\nweapon.rifle = { projectile = 'slug', speed = 600, cooldown = 0.1 }";
    write(folder.path().join("guns/rifle.toml"), rifle).unwrap();
    write(&rounds, "projectile.slug.damage = 1").unwrap();
    let mut app = app_in(folder.path(), true);
    app.listen::<Hit>();
    load(&mut app, "guns/rifle.toml");
    app.spawn(Gun::new("rifle").firing());
    app.spawn((Body::circle(1.0), at(5.0, 0.0)));
    let hurts_by = |damage: f32| {
        move |app: &mut App| app.heard::<Hit>().iter().any(|hit| hit.damage == damage)
    };
    app.until("the first load", hurts_by(1.0));

    write(&rounds, "projectile.slug.damage = 2").unwrap();
    app.until("the reload", hurts_by(2.0));

    write(&rounds, "[projectile.slug]\ndamadge = 3").unwrap();
    app.until("the error", |_| times_logged("rounds.toml:2:1") > 0);
    assert!(times_logged("did you mean `damage`") > 0);
    app.heard::<Hit>();
    app.until("the old definitions", hurts_by(2.0));

    write(&rounds, "projectile.slug.damage = 4").unwrap();
    app.until("the mended file", hurts_by(4.0));
}

#[test]
fn bulletml_reloads_alone_and_when_named_by_an_arsenal() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("stream.xml"), bulletml(1)).unwrap();
    let arsenal = "projectile.dot.lifetime = 1\npattern.top = { bulletml = 'stream.xml', projectile = 'dot' }";
    write(folder.path().join("boss.toml"), arsenal).unwrap();
    let mut app = app_in(folder.path(), true);
    let arenas = ["stream.xml", "boss.toml"].map(|path| load(&mut app, path));
    for arena in arenas {
        app.spawn((Emitter::new("top"), InArena(arena)));
    }
    let fly_at = |speed: f32| {
        move |app: &mut App| {
            let world = |arena| app.get::<Arena2d>(arena).world();
            arenas.iter().all(|&arena| {
                world(arena).is_some_and(|world| {
                    world
                        .projectiles()
                        .any(|shot| (shot.speed - speed).abs() < 0.01)
                })
            })
        }
    };
    app.until("the first load", fly_at(60.0));
    write(folder.path().join("stream.xml"), bulletml(2)).unwrap();
    app.until("the reload", fly_at(120.0));
}

#[test]
fn a_missing_file_is_logged_where_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let assets = folder.path().join("assets");
    create_dir(&assets).unwrap();
    write(folder.path().join("outside.toml"), "").unwrap();
    write(assets.join("lonely.toml"), "\ninclude = ['absent.toml']").unwrap();
    write(assets.join("prying.toml"), "include = ['../outside.toml']").unwrap();
    let mut app = app_in(&assets, false);
    load(&mut app, "lonely.toml");
    load(&mut app, "prying.toml");
    app.until("both errors", |_| {
        times_logged("lonely.toml:2:12") > 0 && times_logged("prying.toml:1:12") > 0
    });
}

#[test]
fn a_gun_whose_weapon_was_missing_fires_once_that_is_defined() {
    let mut app = app_in(std::path::Path::new("assets"), false);
    app.listen::<Fired>();
    let arsenal = app.arsenal("");
    app.spawn(Arena2d::new(arsenal.clone()));
    app.spawn(Gun::new("rifle").firing());
    app.frames(3);
    let fuller = bevy_enfilade::enfilade::Arsenal::from_toml(RIFLE).unwrap();
    app.world_mut()
        .resource_mut::<Assets<ArsenalAsset>>()
        .insert(&arsenal, fuller.into())
        .unwrap();
    app.frames(3);
    assert_eq!(app.heard::<Fired>().len(), 1);
}
