//! Times a frame of many bullets (simulate, extract, prepare) against a sprite entity for each.
//!
//!     cargo run --release -p bevy_enfilade --example swarm -- 100000
//!
//! Both sides fly the same bullets, test them against a player, and draw the same image to a texture, so it needs no
//! display. The GPU's work is waited for outside the clock. The times are by the wall, so the sprites gain from any
//! other cores, and both include what an empty app costs.

use std::time::{Duration, Instant};

use bevy::app::SubApps;
use bevy::camera::{RenderTarget, ScalingMode};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_enfilade::enfilade::{Arsenal, Settings, Shot, World2};
use bevy_enfilade::prelude::*;

const ARSENAL: &str =
    "projectile.bullet = { shape = { circle = 2 }, look = { sprite = 'bullet' } }";
const BULLET_RADIUS: f32 = 2.0;
const PLAYER: Circle = Circle::new(3.0);
const WARM_UP: usize = 5;
const FRAMES: usize = 30;

#[derive(Resource)]
struct Prepared(Instant);

#[derive(Component)]
struct Velocity(Vec2);

fn main() -> Result {
    let count: u32 = std::env::args()
        .nth(1)
        .map_or(Ok(100_000), |count| count.parse())?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut spread = |reach: f32| vec2(random.f32() - 0.5, random.f32() - 0.5) * 2.0 * reach;
    let bullets: Vec<(Vec2, Vec2)> = (0..count).map(|_| (spread(800.0), spread(150.0))).collect();

    let mut app = app();
    let image = app.world_mut().add_asset(Image::default());
    app.world_mut()
        .resource_mut::<Looks>()
        .add_sprite("bullet", image.clone());
    println!("{count} bullets; the median of {FRAMES} frames, in ms");
    println!(
        "{:<10}{:>10}{:>10}{:>10}{:>10}{:>10}",
        "", "simulate", "extract", "prepare", "frame", "drawn"
    );
    measure(&mut app, "empty", |_| 0)?;

    let mut world = World2::new(
        &Arsenal::from_toml(ARSENAL)?,
        Settings {
            capacity: count,
            ..default()
        },
    )?;
    for (position, velocity) in &bullets {
        world.launch(Shot::new(
            "bullet".into(),
            position.to_array(),
            velocity.to_array(),
        ))?;
    }
    let arena = app
        .world_mut()
        .spawn((Arena::from(world), children![Body::circle(PLAYER.radius)]))
        .id();
    let instances = |world: &mut World| {
        world
            .get::<View2d>(arena)
            .map_or(0, |view| view.draw_data().instances.len())
    };
    let ours = measure(&mut app, "enfilade", instances)?;
    app.world_mut().despawn(arena);

    app.add_systems(FixedUpdate, fly)
        .world_mut()
        .spawn_batch(bullets.into_iter().map(|(position, velocity)| {
            let sprite = Sprite {
                image: image.clone(),
                custom_size: Some(Vec2::splat(2.0 * BULLET_RADIUS)),
                ..default()
            };
            let rotation = Quat::from_rotation_z(velocity.to_angle());
            (
                sprite,
                Velocity(velocity),
                Transform::from_translation(position.extend(0.0)).with_rotation(rotation),
            )
        }));
    let sprites = |world: &mut World| {
        world
            .query_filtered::<&ViewVisibility, With<Sprite>>()
            .iter(world)
            .filter(|seen| seen.get())
            .count()
    };
    let theirs = measure(&mut app, "sprites", sprites)?;
    println!(
        "a frame of sprites takes {:.1} times as long",
        theirs.div_duration_f64(ours)
    );
    Ok(())
}

fn fly(
    mut commands: Commands,
    mut bullets: Query<(Entity, &Velocity, &mut Transform)>,
    time: Res<Time>,
) {
    for (bullet, velocity, mut transform) in &mut bullets {
        transform.translation += velocity.0.extend(0.0) * time.delta_secs();
        if transform.translation.length_squared() < (PLAYER.radius + BULLET_RADIUS).powi(2) {
            commands.entity(bullet).despawn();
        }
    }
}

/// A 2D app that runs one tick in each frame.
fn app() -> App {
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .disable::<bevy::pbr::PbrPlugin>()
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, EnfiladePlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let stop_clock = |mut prepared: ResMut<Prepared>| prepared.0 = Instant::now();
    app.sub_app_mut(RenderApp)
        .insert_resource(Prepared(Instant::now()))
        .add_systems(
            Render,
            stop_clock
                .after(RenderSystems::Prepare)
                .before(RenderSystems::Render),
        );
    app.finish();
    app.cleanup();

    let target = app.world_mut().add_asset(Image::new_target_texture(
        256,
        256,
        TextureFormat::Rgba8UnormSrgb,
        None,
    ));
    let scaling_mode = ScalingMode::Fixed {
        width: 2000.0,
        height: 2000.0,
    };
    let projection = Projection::from(OrthographicProjection {
        scaling_mode,
        ..OrthographicProjection::default_2d()
    });
    app.world_mut()
        .spawn((Camera2d, Msaa::Off, projection, RenderTarget::from(target)));
    app
}

/// Prints a row, and gives the time of a frame.
fn measure(app: &mut App, name: &str, drawn: impl Fn(&mut World) -> usize) -> Result<Duration> {
    let frames = (0..WARM_UP + FRAMES)
        .map(|_| frame(app))
        .collect::<Result<Vec<_>>>()?;
    let medians = [0, 1, 2, 3].map(|phase| {
        let mut times: Vec<Duration> = frames[WARM_UP..].iter().map(|frame| frame[phase]).collect();
        times.sort();
        times[FRAMES / 2]
    });
    let columns = medians
        .map(|time| format!("{:>10.2}", time.as_secs_f64() * 1000.0))
        .concat();
    println!("{name:<10}{columns}{:>10}", drawn(app.world_mut()));
    Ok(medians[3])
}

/// As `App::update`, with the times to simulate, to extract, to prepare, and for all three.
fn frame(app: &mut App) -> Result<[Duration; 4]> {
    let SubApps { main, sub_apps } = app.sub_apps_mut();
    let render = sub_apps
        .values_mut()
        .next()
        .ok_or("there is no GPU, nor a driver in software")?;
    let started = Instant::now();
    main.run_default_schedule();
    let simulated = Instant::now();
    render.extract(main.world_mut());
    let extracted = Instant::now();
    render.update();
    main.world_mut().clear_trackers();
    render
        .world()
        .resource::<RenderDevice>()
        .poll(PollType::wait_indefinitely())?;
    let prepared = render.world().resource::<Prepared>().0;
    Ok([
        simulated - started,
        extracted - simulated,
        prepared - extracted,
        prepared - started,
    ])
}
