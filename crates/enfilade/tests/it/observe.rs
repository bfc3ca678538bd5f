//! What a program can see of a world, written out field by field.
//!
//! It uses the public API alone, and no `Debug` or serde output, so it stays the same however the
//! library lays out its state. The golden hashes and the stored traces are made from it: a change
//! here changes them all.

use enfilade::{
    Area, BodyHandle, Clock, Colour, Contact, DrawData, Effect, EffectStage, EmitterHandle, Event,
    EventKind, Fault, GunHandle, GunState, ProjectileHandle, ProjectileRef, Rotation, Shape, Tag,
    Target, TowerState, Vector, World,
};

/// The parts of an observation, in the order in which a difference is looked for.
pub const PARTS: [&str; 6] = [
    "events",
    "projectiles",
    "bodies",
    "guns",
    "level",
    "drawing",
];

#[derive(Clone, Copy)]
pub enum Value {
    Whole(u64),
    Single(f32),
    Double(f64),
}

/// One event, projectile, body or other thing.
#[derive(Clone, Default)]
pub struct Item {
    /// An index into [`PARTS`].
    pub part: usize,
    pub kind: &'static str,
    /// Orders the items of a part.
    pub id: u64,
    /// A vector has one entry for each axis.
    pub fields: Vec<(&'static str, Value)>,
}

impl Item {
    pub fn hash(&self) -> u64 {
        let kind = self
            .kind
            .bytes()
            .fold(0, |hash, byte| mix(hash, byte.into()));
        let mut hash = mix(kind, self.id);
        for &(_, value) in &self.fields {
            // Adding zero makes -0 and 0 the same.
            let bits = match value {
                Value::Whole(number) => number,
                Value::Single(number) => (number + 0.0).to_bits().into(),
                Value::Double(number) => (number + 0.0).to_bits(),
            };
            hash = mix(hash, bits);
        }
        hash
    }

    fn start(&mut self, part: &str, kind: &'static str, id: u64) {
        self.part = PARTS.iter().position(|&known| known == part).unwrap();
        self.kind = kind;
        self.id = id;
        self.fields.clear();
    }
}

pub fn mix(hash: u64, bits: u64) -> u64 {
    let mixed = (hash.rotate_left(5) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_add(1)
}

/// A hash of each of the [`PARTS`]. Items are added up, so the order of rows does not matter.
pub fn hashes<const N: usize>(world: &World<N>) -> [u64; PARTS.len()] {
    let mut sums = [0u64; PARTS.len()];
    observe(world, &mut |item| {
        sums[item.part] = sums[item.part].wrapping_add(item.hash());
    });
    sums
}

trait Observed {
    fn write(&self, name: &'static str, item: &mut Item);
}

/// Writes values under their own names.
macro_rules! write_all {
    ($item:expr, $owner:ident: $($field:ident)*) => {{
        $($owner.$field.write(stringify!($field), $item);)*
    }};
    ($item:expr, $($value:ident)*) => {{
        $($value.write(stringify!($value), $item);)*
    }};
}

macro_rules! observed_as {
    ($($type:ty: |$this:ident| $value:expr;)*) => {$(
        impl Observed for $type {
            fn write(&self, name: &'static str, item: &mut Item) {
                let $this = *self;
                item.fields.push((name, $value));
            }
        }
    )*};
}

observed_as! {
    f32: |number| Value::Single(number);
    f64: |number| Value::Double(number);
    u64: |number| Value::Whole(number);
    u32: |number| Value::Whole(number.into());
    bool: |flag| Value::Whole(flag.into());
    Tag: |tag| Value::Whole(tag.to_bits());
    enfilade::ProjectileId: |id| Value::Whole(id.0.to_bits());
    enfilade::WeaponId: |id| Value::Whole(id.0.to_bits());
    Clock: |clock| Value::Whole(clock.0.into());
    Colour: |colour| Value::Whole(u32::from_be_bytes(colour.0).into());
    ProjectileHandle: |handle| Value::Whole(handle.to_bits());
    BodyHandle: |handle| Value::Whole(handle.to_bits());
    GunHandle: |handle| Value::Whole(handle.to_bits());
    EmitterHandle: |handle| Value::Whole(handle.to_bits());
    GunState: |state| Value::Whole(match state {
        GunState::Idle => 0,
        GunState::Charging => 1,
        GunState::WillFire => 2,
        GunState::Fired => 3,
    });
    TowerState: |state| Value::Whole(match state {
        TowerState::Idle => 0,
        TowerState::Deploy => 1,
        TowerState::Firing => 2,
        TowerState::Stow => 3,
        TowerState::Dead => 4,
    });
    EffectStage: |stage| Value::Whole(match stage {
        EffectStage::Muzzle => 0,
        EffectStage::Flight => 1,
        EffectStage::Hit => 2,
    });
    Fault: |fault| Value::Whole(match fault {
        Fault::TooManyLaunches => 0,
        Fault::Endless => 1,
        Fault::TooDeep => 2,
        Fault::BadNumber => 3,
        Fault::FilledThePool => 4,
        Fault::TooMuchWork => 5,
        _ => u64::MAX,
    });
}

impl<T: Observed> Observed for Option<T> {
    fn write(&self, name: &'static str, item: &mut Item) {
        match self {
            Some(value) => value.write(name, item),
            None => u64::MAX.write(name, item),
        }
    }
}

impl<T: Observed, const N: usize> Observed for [T; N] {
    fn write(&self, name: &'static str, item: &mut Item) {
        for value in self {
            value.write(name, item);
        }
    }
}

impl<const N: usize> Observed for Vector<N> {
    fn write(&self, name: &'static str, item: &mut Item) {
        self.0.write(name, item);
    }
}

impl<const N: usize> Observed for Rotation<N> {
    fn write(&self, name: &'static str, item: &mut Item) {
        self.quaternion().write(name, item);
    }
}

impl Observed for Shape {
    fn write(&self, name: &'static str, item: &mut Item) {
        match *self {
            Shape::Point => {}
            Shape::Circle(radius) | Shape::Sphere(radius) => radius.write(name, item),
            Shape::Capsule { radius, height } => [radius, height].write(name, item),
            Shape::Box(size) => {
                for side in size.as_slice() {
                    side.write(name, item);
                }
            }
        }
    }
}

impl Observed for Target {
    fn write(&self, name: &'static str, item: &mut Item) {
        let numbers = match *self {
            Target::Body(body) => [0, body.to_bits()],
            Target::Projectile(projectile) => [1, projectile.to_bits()],
            Target::Wall(wall) => [2, wall.to_bits()],
            Target::Host(id) => [3, id],
        };
        numbers.write(name, item);
    }
}

impl Observed for ProjectileRef {
    fn write(&self, _: &'static str, item: &mut Item) {
        write_all!(item, self: serial handle key definition owner gun emitter user);
    }
}

impl<const N: usize> Observed for Contact<N> {
    fn write(&self, _: &'static str, item: &mut Item) {
        write_all!(item, self: target target_user point normal zone surface);
    }
}

impl<const N: usize> Observed for Effect<N> {
    fn write(&self, _: &'static str, item: &mut Item) {
        write_all!(item, self: id name stage projectile position normal);
    }
}

fn write_event<const N: usize>(event: &Event<N>, item: &mut Item) {
    write_all!(item, event: tick time);
    macro_rules! kinds {
        ($($kind:ident { $($field:ident)* })*) => {
            match event.kind {
                $(EventKind::$kind { $($field,)* .. } => {
                    item.kind = stringify!($kind);
                    write_all!(item, $($field)*);
                })*
                EventKind::EffectStarted(effect) => {
                    item.kind = "EffectStarted";
                    write_all!(item, effect);
                }
                EventKind::EffectStopped(effect) => {
                    item.kind = "EffectStopped";
                    write_all!(item, effect);
                }
                EventKind::Tower { gun, user, state, animation, .. } => {
                    item.kind = "Tower";
                    write_all!(item, gun user state);
                    write_all!(item, animation: clip sound);
                }
                _ => item.kind = "Unknown",
            }
        };
    }
    kinds! {
        Launched { projectile position velocity }
        Hit { projectile contact damage critical impulse }
        Bounced { projectile contact impulse }
        Exited { projectile contact }
        Sensed { projectile contact }
        Splashed { projectile target target_user damage impulse }
        Detonated { projectile position }
        Expired { projectile position }
        Destroyed { target target_user by }
        Dropped { definition }
        Grazed { projectile contact }
        Cancelled { projectile position }
        Gun { gun user state }
        Volley { gun user weapon position direction target }
        Burned { gun user contact damage }
        Reloading { gun user }
        Reloaded { gun user }
        Overheated { gun user }
        Signal { name emitter user position }
        Finished { emitter user }
        Fault { name fault }
    }
}

/// Visits everything that can be seen of a world between steps, in no set order.
pub fn observe<const N: usize>(world: &World<N>, visit: &mut dyn FnMut(&Item)) {
    let item = &mut Item::default();
    for (event, index) in world.events().iter().zip(0..) {
        item.start("events", "", index);
        write_event(event, item);
        visit(item);
    }
    for projectile in world.projectiles() {
        item.start("projectiles", "projectile", projectile.identity.serial);
        write_all!(item, projectile: identity position velocity heading speed turn_rate);
        write_all!(item, projectile: acceleration age target team colour clock at_rest);
        visit(item);
    }
    for handle in world.bodies() {
        let body = world.body(handle).unwrap();
        item.start("bodies", "body", handle.to_bits());
        write_all!(item, body: position rotation velocity health team enabled user);
        for (shape, centre, turn) in world.body_shapes(handle).unwrap() {
            write_all!(item, shape centre turn);
        }
        visit(item);
    }
    for (handle, order) in world.guns().zip(0..) {
        let gun = world.gun(handle).unwrap();
        item.start("guns", "gun", order);
        write_all!(item, handle);
        write_all!(item, gun: weapon carrier state progress cooldown_left target pivot aim);
        write_all!(item, gun: turret tower beam rounds reserve reloading heat spin spread);
        write_all!(item, gun: recoil shots user);
        visit(item);
    }
    observe_level(world, item, visit);
    observe_drawing(world, 1.0, visit);
}

/// The time, the settings that calls can change, the walls, and the answers to some queries.
fn observe_level<const N: usize>(world: &World<N>, item: &mut Item, visit: &mut dyn FnMut(&Item)) {
    let (tick, time, settings) = (world.tick(), world.time(), world.settings());
    item.start("level", "world", 0);
    write_all!(item, tick time);
    write_all!(item, settings: wind rank);
    visit(item);
    for (handle, wall) in world.walls() {
        item.start("level", "wall", handle.to_bits());
        write_all!(item, wall: position rotation surface layers user);
        visit(item);
    }

    let Some(body) = world.bodies().next() else {
        return;
    };
    let centre = world.body(body).unwrap().position;
    let mut threats = Vec::new();
    world.threats(body, 10.0, &mut threats).unwrap();
    for threat in threats {
        item.start("level", "threat", threat.projectile.to_bits());
        write_all!(item, threat: position heading offset half radius velocity turn_rate);
        write_all!(item, threat: acceleration age lasts);
        visit(item);
    }
    let mut found = Vec::new();
    let area = Area::ball(centre, 6.0);
    world.projectiles_in(area, &mut found).unwrap();
    for (handle, order) in found.into_iter().zip(0..) {
        let (shape, centre, turn) = world.projectile_shape(handle).unwrap();
        item.start("level", "overlap", order);
        write_all!(item, handle shape centre turn);
        visit(item);
    }
    let far = centre + Vector::from_angle(37.0 * tick as f32) * 80.0;
    let contact = world.raycast(centre, far, Some(body)).unwrap();
    item.start("level", "raycast", 0);
    write_all!(item, contact);
    visit(item);
}

/// Visits the instances that are drawn at a fraction of the way through the last tick.
pub fn observe_drawing<const N: usize>(
    world: &World<N>,
    fraction: f32,
    visit: &mut dyn FnMut(&Item),
) {
    let item = &mut Item::default();
    let mut data = DrawData::with_details();
    world.write_instances_at(fraction, &mut data);
    for (batch, order) in data.batches.iter().zip(0u64..) {
        let sprite = batch.look.sprite.as_deref().map(Tag::from);
        for index in batch.range.clone() {
            let (instance, detail) = (data.instances[index], data.details[index]);
            item.start("drawing", "instance", detail.handle.to_bits());
            instance.position().write("position", item);
            instance.direction().write("direction", item);
            instance.size().write("size", item);
            instance.colour().write("colour", item);
            write_all!(item, detail: age user);
            write_all!(item, batch: harmless);
            write_all!(item, order sprite);
            if batch.look.ordered {
                ((index - batch.range.start) as u64).write("place", item);
            }
            visit(item);
        }
    }
}
