//! Prints a run as JSON Lines: one line for each event, and a last one for the final state.

// Written by `enfilade-bindgen`, from the library's event types.
#[rustfmt::skip]
mod generated;

use std::io::{Result, Write};

use enfilade::{
    BodyHandle, EmitterHandle, Event, ForceHandle, GunHandle, PatternId, ProjectileHandle,
    ProjectileId, Scene, Tag, Target, Vector, WallHandle, WeaponId, World,
};
use serde::Serialize;

pub use self::generated::name_of;

pub struct JsonLines<'a, W, const N: usize> {
    pub out: &'a mut W,
    pub scene: &'a Scene<N>,
}

#[derive(Serialize)]
struct FinalProjectile<const N: usize> {
    position: Vector<N>,
    velocity: Vector<N>,
}

#[derive(Serialize)]
struct FinalBody<'a, const N: usize> {
    name: Option<&'a str>,
    position: Vector<N>,
    health: Option<f32>,
}

impl<W: Write, const N: usize> JsonLines<'_, W, N> {
    pub fn events(&mut self, events: &[Event<N>]) -> Result<()> {
        for event in events {
            self.begin_line(name_of(&event.kind))?;
            self.event_fields(event)?;
            self.end_line()?;
        }
        Ok(())
    }

    /// Prints the last line, which has the world's final state.
    pub fn end(&mut self, world: &World<N>) -> Result<()> {
        let projectiles = world.projectiles().map(|projectile| FinalProjectile {
            position: projectile.position,
            velocity: projectile.velocity,
        });
        let scene = self.scene;
        let bodies = world.bodies().filter_map(|handle| {
            let body = world.body(handle).ok()?;
            Some(FinalBody {
                name: scene.name_of(Target::Body(handle)),
                position: body.position,
                health: body.health,
            })
        });
        self.begin_line("end")?;
        self.entry("time", world.time())?;
        self.entry("checksum", format!("{:016x}", world.checksum()))?;
        self.entry("projectiles", projectiles.collect::<Vec<_>>())?;
        self.entry("bodies", bodies.collect::<Vec<_>>())?;
        self.end_line()
    }

    fn begin_line(&mut self, name: &str) -> Result<()> {
        self.out.write_all(b"{\"event\":\"")?;
        self.out.write_all(name.as_bytes())?;
        self.out.write_all(b"\"")
    }

    fn end_line(&mut self) -> Result<()> {
        self.out.write_all(b"}\n")
    }

    /// Adds a key and a value to the line. The key is not escaped.
    #[inline]
    fn entry(&mut self, key: &'static str, value: impl Serialize) -> Result<()> {
        self.out.write_all(b",\"")?;
        self.out.write_all(key.as_bytes())?;
        self.out.write_all(b"\":")?;
        Ok(serde_json::to_writer(&mut *self.out, &value)?)
    }

    #[inline]
    fn field(&mut self, key: &'static str, value: impl JsonValue) -> Result<()> {
        self.entry(key, value.to_json(self.scene))
    }

    fn field_if_some(&mut self, key: &'static str, value: Option<impl JsonValue>) -> Result<()> {
        match value {
            Some(value) => self.field(key, value),
            None => Ok(()),
        }
    }
}

/// A type that an event can hold. Tags and handles are printed as the scene's names for them.
trait JsonValue {
    fn to_json<const N: usize>(self, scene: &Scene<N>) -> impl Serialize;
}

impl<T: JsonValue> JsonValue for Option<T> {
    fn to_json<const N: usize>(self, scene: &Scene<N>) -> impl Serialize {
        self.map(|value| value.to_json(scene))
    }
}

impl<const M: usize> JsonValue for Vector<M> {
    fn to_json<const N: usize>(self, _: &Scene<N>) -> impl Serialize {
        self
    }
}

/// Implements [`JsonValue`] for each type, with an expression of the value and the scene.
macro_rules! json_values {
    ($($($type:ty),+ => |$value:ident, $scene:pat_param| $json:expr;)*) => {$($(
        impl JsonValue for $type {
            fn to_json<const N: usize>(self, $scene: &Scene<N>) -> impl Serialize {
                let $value = self;
                $json
            }
        }
    )+)*};
}

json_values! {
    bool, u8, i32, u32, u64, f32, f64 => |value, _| value;
    Tag => |tag, scene| scene.text_of(tag);
    ProjectileId, WeaponId, PatternId => |id, scene| scene.text_of(id.0);
    BodyHandle => |body, scene| scene.name_of(Target::Body(body));
    WallHandle => |wall, scene| scene.name_of(Target::Wall(wall));
    GunHandle => |gun, scene| scene.name_of_gun(gun);
    EmitterHandle => |emitter, scene| scene.name_of_emitter(emitter);
    // A scene has no names for these.
    ProjectileHandle, ForceHandle => |handle, _| handle.to_bits();
    Target => |target, scene| scene.name_of(target).unwrap_or("projectile");
}
