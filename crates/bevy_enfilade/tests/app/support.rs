use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use bevy::log::tracing_subscriber;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_enfilade::enfilade::{self, AnyScene};
use bevy_enfilade::prelude::*;

pub const RIFLE: &str = "projectile.slug = { damage = 10 }
    weapon.rifle = { projectile = 'slug', speed = 600, cooldown = 0.1 }\n";

static LOG: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct Log;

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        LOG.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// How often any test has logged this.
pub fn times_logged(text: &str) -> usize {
    String::from_utf8_lossy(&LOG.lock().unwrap())
        .matches(text)
        .count()
}

/// Each update is one tick at 60 a second.
pub fn app_with<M>(plugins: impl bevy::app::Plugins<M>) -> App {
    static LISTEN: Once = Once::new();
    LISTEN.call_once(|| {
        tracing_subscriber::fmt()
            .with_ansi(false)
            .with_writer(|| Log)
            .init()
    });
    let mut app = App::new();
    app.add_plugins(plugins)
        .insert_resource(Time::<Fixed>::from_hz(60.0));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.cleanup();
    app.update();
    app
}

pub fn app() -> App {
    app_with((MinimalPlugins, EnfiladePlugin::default()))
}

/// With the assets of a folder, which it watches.
pub fn app_in(folder: &Path, is_watching: bool) -> App {
    let file_path = folder.canonicalize().unwrap().display().to_string();
    let assets = AssetPlugin {
        file_path,
        watch_for_changes_override: Some(is_watching),
        ..default()
    };
    app_with((MinimalPlugins, assets, EnfiladePlugin::default()))
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

#[track_caller]
pub fn assert_near(found: Vec3, wanted: Vec3) {
    assert!(found.distance(wanted) < 1e-2, "{found} is not {wanted}");
}

#[derive(Resource)]
struct Heard<M>(Vec<M>);

pub trait Testing {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn insert(&mut self, entity: Entity, bundle: impl Bundle);
    fn get<C: Component>(&self, entity: Entity) -> &C;
    fn get_mut<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C>;
    fn arsenal(&mut self, text: &str) -> Handle<ArsenalAsset>;
    fn arena<const N: usize>(&mut self, text: &str) -> Entity;
    fn inner<const N: usize>(&self, arena: Entity) -> &enfilade::World<N>;
    fn frames(&mut self, count: usize);
    fn frame_time(&mut self, seconds: f64);
    fn until(&mut self, what: &str, is_so: impl FnMut(&mut App) -> bool);
    /// Starts to gather messages.
    fn listen<M: Message + Clone>(&mut self);
    /// Takes those gathered.
    fn heard<M: Message + Clone>(&mut self) -> Vec<M>;
}

impl Testing for App {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    fn get_mut<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    fn arsenal(&mut self, text: &str) -> Handle<ArsenalAsset> {
        self.world_mut()
            .add_asset(AnyScene::from_toml(text).unwrap_or_else(|error| panic!("{error}")))
    }

    fn arena<const N: usize>(&mut self, text: &str) -> Entity {
        let arsenal = self.arsenal(text);
        self.spawn((Arena::<N>::new(arsenal), InheritedVisibility::VISIBLE))
    }

    fn inner<const N: usize>(&self, arena: Entity) -> &enfilade::World<N> {
        self.get::<Arena<N>>(arena).world().unwrap()
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.update();
        }
    }

    fn frame_time(&mut self, seconds: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            seconds,
        )));
    }

    fn until(&mut self, what: &str, mut is_so: impl FnMut(&mut App) -> bool) {
        let started = Instant::now();
        while !is_so(self) {
            assert!(
                started.elapsed().as_secs() < 300,
                "waited in vain for {what}"
            );
            self.update();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn listen<M: Message + Clone>(&mut self) {
        let gather = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(messages.read().cloned())
        };
        self.insert_resource(Heard::<M>(Vec::new()))
            .add_systems(Last, gather);
    }

    fn heard<M: Message + Clone>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world_mut().resource_mut::<Heard<M>>().0)
    }
}
