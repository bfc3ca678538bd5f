use bevy::prelude::*;
use bevy_enfilade::prelude::*;

use crate::support::*;

fn first_drawn<const N: usize>(app: &App, arena: Entity) -> Vec3 {
    app.get::<View<N>>(arena).draw_data().instances[0]
        .position()
        .to_vec3()
}

#[test]
fn bullets_are_drawn_between_ticks_in_either_kind_of_schedule() {
    for plugin in [EnfiladePlugin::default(), EnfiladePlugin::new(Update)] {
        let mut app = app_with((MinimalPlugins, plugin));
        let arena = app.arena::<2>(RIFLE);
        app.spawn(Gun::new("rifle").firing());
        app.frames(2);
        app.frame_time(0.3 / 60.0);
        for x in [13.0, 16.0, 19.0, 22.0, 25.0] {
            app.update();
            assert_near(first_drawn::<2>(&app, arena), Vec3::X * x);
        }
    }
}

#[test]
fn a_tracer_starts_at_the_visual_muzzle_and_blends_onto_its_path() {
    let mut app = app();
    let arena = app.arena::<3>(RIFLE);
    let muzzle = app.spawn(Transform::from_xyz(0.0, -3.0, 6.0));
    app.spawn((
        Gun::new("rifle").firing(),
        VisualMuzzle {
            entity: muzzle,
            blend_distance: 30.0,
        },
    ));
    for wanted in [
        vec3(0.0, -3.0, 6.0),
        vec3(10.0, -2.0, 4.0),
        vec3(20.0, -1.0, 2.0),
        Vec3::X * 30.0,
        Vec3::X * 40.0,
    ] {
        app.update();
        assert_near(first_drawn::<3>(&app, arena), wanted);
        assert_eq!(
            app.inner::<3>(arena).projectiles().next().unwrap().position[1],
            0.0
        );
    }
}
