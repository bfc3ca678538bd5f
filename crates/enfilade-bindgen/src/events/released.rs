//! The names and the order that released programs rely on, where they differ from the Rust types.
//!
//! A new field or kind needs no entry here. A field is selected as `Kind.path.to.field`,
//! `Struct.field` or `*.field`, and the most specific entry applies.

/// What the JSON output does with a field.
pub enum Json {
    Omit,
    /// Writes it under this key.
    Key(&'static str),
    /// Leaves it out if it is `None`, in place of writing `null`.
    OmitIfNone,
    /// Writes its `Display` text under the key `message`.
    Message,
}

/// Handles and user values are left out: they mean nothing outside the program that ran the world.
pub const JSON_FIELDS: &[(&str, Json)] = &[
    ("Event.tick", Json::Omit),
    ("*.user", Json::Omit),
    ("*.target_user", Json::Omit),
    ("ProjectileRef.handle", Json::Omit),
    ("ProjectileRef.serial", Json::Key("projectile")),
    ("ProjectileRef.key", Json::Omit),
    ("ProjectileRef.owner", Json::Omit),
    ("ProjectileRef.gun", Json::Omit),
    ("ProjectileRef.emitter", Json::Omit),
    ("Launched.projectile.gun", Json::Key("gun")),
    ("Contact.zone", Json::OmitIfNone),
    ("Contact.surface", Json::OmitIfNone),
    ("Effect.name", Json::Key("effect")),
    ("Destroyed.by", Json::Omit),
    ("Signal.emitter", Json::Omit),
    ("Fault.fault", Json::Message),
];

/// The kinds whose name in JSON is not their Rust name in snake case.
pub const JSON_KINDS: &[(&str, &str)] = &[("Fault", "error")];

/// The field of the flat struct that holds a field, or `None` if it is left out.
pub const FLAT_FIELDS: &[(&str, Option<&str>)] = &[
    ("ProjectileRef.handle", Some("projectile")),
    ("ProjectileRef.key", None),
    ("Contact.point", Some("position")),
    ("Effect.id", Some("effect")),
    ("Animation.clip", Some("name")),
    ("Launched.velocity", Some("vector")),
    ("Hit.impulse", Some("vector")),
    ("Bounced.impulse", Some("vector")),
    ("Splashed.impulse", Some("vector")),
    ("Destroyed.by", Some("owner")),
    ("Gun.state", Some("gun_state")),
    ("Volley.weapon", Some("definition")),
    ("Volley.direction", Some("vector")),
    ("Tower.state", Some("tower_state")),
    ("Fault.name", Some("definition")),
];

/// The flat struct's fields after `kind`, in order: name, type and doc. New fields follow these.
#[rustfmt::skip]
pub const FLAT_LAYOUT: &[[&str; 3]] = &[
    ["critical", "bool", "Whether it was a critical hit."],
    ["gun_state", "GunState", "A gun's new state."],
    ["tower_state", "TowerState", "A tower's new state."],
    ["stage", "EffectStage", "The part of a projectile's life that an effect shows."],
    ["fault", "Fault", "The reason why a definition was stopped."],
    ["tick", "Count", "The tick that it happened in, counting from 0."],
    ["time", "f64", "When it happened, in seconds since the world began."],
    ["projectile", "ProjectileHandle", "The projectile, which may have ended."],
    ["serial", "Count", "The projectile's number in the world's launch order, from 1."],
    ["definition", "Tag", "The name of a projectile's definition, a weapon, or what was stopped."],
    ["owner", "BodyHandle", "The body that fired the projectile, or that destroyed the target."],
    ["gun", "GunHandle", "The gun, or the one that fired the projectile."],
    ["emitter", "EmitterHandle", "The emitter, or the one that fired the projectile."],
    ["user", "u64", "The user value of the projectile, gun or emitter."],
    ["target", "Target", "What was touched, destroyed or aimed at."],
    ["target_user", "u64", "The user value of what was touched or destroyed."],
    ["position", "Vec3", "Where it happened."],
    ["normal", "Vec3", "The surface's normal, or the heading of an effect that is not a hit."],
    ["zone", "Tag", "The name of the body's zone that was touched."],
    ["surface", "Tag", "The tag of the surface that was touched."],
    ["vector", "Vec3", "A velocity, an impulse or a direction, as the kind says."],
    ["damage", "f32", "The damage dealt. It can be more than the health that was left."],
    ["name", "Tag", "The name of an effect, a signal or a tower's animation clip."],
    ["sound", "Tag", "The name of a tower's sound."],
    ["effect", "u64", "Identifies one instance of an effect, in both its start and its stop."],
];

/// The flat struct's kinds, numbered from 1. New kinds follow these.
pub const FLAT_KINDS: &[&str] = &[
    "Launched",
    "Hit",
    "Bounced",
    "Exited",
    "Sensed",
    "Grazed",
    "Splashed",
    "Detonated",
    "Expired",
    "Cancelled",
    "Destroyed",
    "Dropped",
    "EffectStarted",
    "EffectStopped",
    "Gun",
    "Volley",
    "Burned",
    "Reloading",
    "Reloaded",
    "Overheated",
    "Tower",
    "Signal",
    "Finished",
    "Fault",
];
