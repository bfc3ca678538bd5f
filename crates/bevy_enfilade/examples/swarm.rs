//! Times a frame of many bullets (simulate, extract, prepare) against a sprite entity for each.
//!
//!     cargo run --release -p bevy_enfilade --example swarm -- 100000
//!
//! Both sides fly the same bullets, test them against a player, and draw the same image to a
//! texture, so it needs no display. The wait for the GPU is not timed. The times are wall-clock
//! times, so the sprites gain from extra cores, and both include the cost of an empty app.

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

/// The moment at which the render world finished preparing a frame.
#[derive(Resource)]
struct Prepared(Instant);

#[derive(Component)]
struct Velocity(Vec2);

struct Bullet {
    position: Vec2,
    velocity: Vec2,
}

struct FrameTimes {
    simulate: Duration,
    extract: Duration,
    prepare: Duration,
    total: Duration,
}

fn main() -> Result {
    let count: u32 = match std::env::args().nth(1) {
        Some(count) => count.parse()?,
        None => 100_000,
    };
    let bullets = random_bullets(count);
    let mut app = app();
    let image = app.world_mut().add_asset(Image::default());

    println!("{count} bullets; the median of {FRAMES} frames, in ms");
    println!(
        "{:<10}{:>10}{:>10}{:>10}{:>10}{:>10}",
        "", "simulate", "extract", "prepare", "frame", "drawn"
    );
    measure(&mut app, "empty", |_| 0)?;
    let enfilade = measure_enfilade(&mut app, &bullets, &image)?;
    let sprites = measure_sprites(&mut app, &bullets, &image)?;
    let ratio = sprites.div_duration_f64(enfilade);
    println!("a frame of sprites takes {ratio:.1} times as long");
    Ok(())
}

fn random_bullets(count: u32) -> Vec<Bullet> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut within = |limit: f32| vec2(random.f32() - 0.5, random.f32() - 0.5) * 2.0 * limit;
    let bullets = (0..count).map(|_| Bullet {
        position: within(800.0),
        velocity: within(150.0),
    });
    bullets.collect()
}

fn measure_enfilade(app: &mut App, bullets: &[Bullet], image: &Handle<Image>) -> Result<Duration> {
    let settings = Settings {
        capacity: bullets.len() as u32,
        ..default()
    };
    let mut field = World2::new(&Arsenal::from_toml(ARSENAL)?, settings)?;
    for Bullet { position, velocity } in bullets {
        let shot = Shot::new("bullet".into(), position.to_array(), velocity.to_array());
        field.launch(shot)?;
    }

    let world = app.world_mut();
    let mut looks = world.resource_mut::<Looks>();
    looks.add_sprite("bullet", image.clone());
    let player = Body::circle(PLAYER.radius);
    let arena = world.spawn((Arena::from(field), children![player])).id();
    let time = measure(app, "enfilade", |world| {
        let view = world.get::<View2d>(arena);
        view.map_or(0, |view| view.draw_data().instances.len())
    })?;
    app.world_mut().despawn(arena);
    Ok(time)
}

fn measure_sprites(app: &mut App, bullets: &[Bullet], image: &Handle<Image>) -> Result<Duration> {
    let entities = bullets.iter().map(|&Bullet { position, velocity }| {
        let sprite = Sprite {
            image: image.clone(),
            custom_size: Some(Vec2::splat(2.0 * BULLET_RADIUS)),
            ..default()
        };
        let transform = Transform::from_translation(position.extend(0.0))
            .with_rotation(Quat::from_rotation_z(velocity.to_angle()));
        (sprite, Velocity(velocity), transform)
    });
    app.world_mut().spawn_batch(entities);
    app.add_systems(FixedUpdate, fly);
    measure(app, "sprites", |world| {
        let mut sprites = world.query_filtered::<&ViewVisibility, With<Sprite>>();
        sprites.iter(world).filter(|visible| visible.get()).count()
    })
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

/// Prints a row of the table, and returns the median time of a whole frame.
fn measure(app: &mut App, name: &str, drawn: impl Fn(&mut World) -> usize) -> Result<Duration> {
    for _ in 0..WARM_UP {
        run_frame(app)?;
    }
    let mut frames = Vec::new();
    for _ in 0..FRAMES {
        frames.push(run_frame(app)?);
    }
    let median = |phase: fn(&FrameTimes) -> Duration| {
        let mut times: Vec<Duration> = frames.iter().map(phase).collect();
        times.sort();
        times[FRAMES / 2]
    };
    let simulate = median(|frame| frame.simulate);
    let extract = median(|frame| frame.extract);
    let prepare = median(|frame| frame.prepare);
    let total = median(|frame| frame.total);

    print!("{name:<10}");
    for time in [simulate, extract, prepare, total] {
        print!("{:>10.2}", time.as_secs_f64() * 1000.0);
    }
    println!("{:>10}", drawn(app.world_mut()));
    Ok(total)
}

/// Does what `App::update` does, and times each phase.
fn run_frame(app: &mut App) -> Result<FrameTimes> {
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
    Ok(FrameTimes {
        simulate: simulated - started,
        extract: extracted - simulated,
        prepare: prepared - extracted,
        total: prepared - started,
    })
}
