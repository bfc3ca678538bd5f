//! Random projectile definitions.

use super::dice::Dice;
use super::setup::Projectile;

/// No hitbox reaches further than this from its projectile's position.
pub const REACH: f32 = 1.0;

/// What a random scene may use. A law leaves out those that it does not speak of.
#[derive(Clone, Copy, PartialEq)]
pub enum Feature {
    /// A hitbox that is not a point.
    Hitbox,
    /// A hitbox that is not centred on its projectile.
    Offset,
    /// Gravity, drag, turns, acceleration and force fields.
    Curves,
    Homing,
    Seeking,
    Bouncing,
    Penetration,
    Sticking,
    Children,
    TimedChildren,
    /// Several children at once.
    Spread,
    TimedFuse,
    ProximityFuse,
    Splash,
    Delay,
    /// Bodies and projectiles that can be destroyed.
    Health,
    /// Bodies that move and turn.
    Motion,
}

/// The features that a scene may use: all but these.
#[derive(Clone, Copy)]
pub struct Without<'a>(pub &'a [Feature]);

impl Without<'_> {
    /// Whether to use a feature this time.
    pub fn uses(self, feature: Feature, probability: f32, dice: &mut Dice) -> bool {
        dice.chance(probability) && !self.0.contains(&feature)
    }
}

pub fn shape<const N: usize>(dice: &mut Dice, size: f32) -> String {
    let radius = dice.number(0.1 * size, 0.5 * size);
    match dice.0.u8(..3) {
        0 => format!("shape.sphere = {radius}"),
        1 => format!("shape.box = {}", dice.vector::<N>(0.1 * size, size)),
        _ => {
            let height = 2.0 * radius + dice.number(0.1 * size, 0.6 * size);
            format!("shape.capsule = {{ radius = {radius}, height = {height} }}")
        }
    }
}

/// A projectile with no children, for a shot of about that speed.
pub fn projectile<const N: usize>(dice: &mut Dice, features: Without, speed: f32) -> Projectile<N> {
    let mut projectile = Projectile {
        lifetime: dice.number(0.4, 0.9),
        ..Projectile::default()
    };
    if features.uses(Feature::Hitbox, 0.6, dice) {
        projectile.keys.push(shape::<N>(dice, 0.6));
        if features.uses(Feature::Offset, 0.3, dice) {
            projectile.offset = dice.vector(-0.25, 0.25);
        }
        if features.uses(Feature::Health, 0.3, dice) {
            projectile.keys.push("health = 5".into());
        }
    }
    if features.uses(Feature::Curves, 0.2, dice) {
        projectile.turn_rate = dice.number(-120.0, 120.0);
    }
    add_flight(&mut projectile.keys, dice, features);
    add_impacts(&mut projectile.keys, dice, features, speed);
    projectile
}

fn add_flight(keys: &mut Vec<String>, dice: &mut Dice, features: Without) {
    let options = [
        "gravity_scale = 0".to_owned(),
        format!("drag = {}", dice.number(0.1, 1.5)),
        format!("quadratic_drag = {}", dice.number(0.01, 0.03)),
        format!("acceleration = {}", dice.number(-10.0, 30.0)),
        format!("physical.mass = {}", dice.number(0.5, 2.0)),
    ];
    for key in options {
        if features.uses(Feature::Curves, 0.25, dice) {
            keys.push(key);
        }
    }
    if features.uses(Feature::Homing, 0.2, dice) {
        keys.push(format!("homing.turn_rate = {}", dice.number(30.0, 200.0)));
        if features.uses(Feature::Seeking, 0.7, dice) {
            keys.push("seek = {}".into());
        }
    }
    if features.uses(Feature::Delay, 0.15, dice) {
        keys.push(format!("delay = {}", dice.number(0.01, 0.2) + 0.0037));
    }
}

fn add_impacts(keys: &mut Vec<String>, dice: &mut Dice, features: Without, speed: f32) {
    if features.uses(Feature::Bouncing, 0.55, dice) {
        let count = dice.pick(&["1", "3", "6", "'unlimited'"]);
        let restitution = dice.pick(&[1.0, 0.8, 0.5, 0.2]);
        let friction = dice.pick(&[0.0, 0.0, 0.1, 0.4]);
        let max_angle = dice.pick(&[90, 90, 90, 50]);
        let bodies = dice.chance(0.2);
        keys.push(format!(
            "bounce = {{ count = {count}, restitution = {restitution}, friction = {friction}, \
             max_angle = {max_angle}, bodies = {bodies} }}"
        ));
    }
    if features.uses(Feature::Penetration, 0.5, dice) {
        let loss = dice.number(0.0, 0.3) * speed;
        keys.push(format!("surfaces.wood.pass = {loss}"));
        keys.push("surfaces.glass.pass = 0".into());
    }
    if dice.chance(0.2) {
        keys.push("surfaces.sand = 'stop'".into());
    }
    if dice.chance(0.4) {
        keys.push(format!("pierce = {}", dice.0.u8(1..4)));
    }
    if dice.chance(0.3) {
        keys.push("falloff = { start = 2, end = 30, least = 0.1 }".into());
    }
    if features.uses(Feature::Sticking, 0.15, dice) {
        keys.push("sticky = true".into());
    }
    if features.uses(Feature::TimedFuse, 0.15, dice) {
        keys.push(format!("fuse.time = {}", dice.number(0.1, 0.39)));
    }
    if features.uses(Feature::ProximityFuse, 0.15, dice) {
        keys.push(format!("fuse.proximity = {}", dice.number(1.0, 2.5)));
    }
    if features.uses(Feature::Splash, 0.25, dice) {
        keys.push("splash = { radius = 4, damage = 10, falloff = 'linear' }".into());
    }
}

/// Gives a projectile children of the definition `name`.
pub fn add_children(keys: &mut Vec<String>, dice: &mut Dice, features: Without, name: &str) {
    let on = if features.uses(Feature::TimedChildren, 0.4, dice) {
        dice.pick(&["'expiry'", "{ every = 0.2331 }"])
    } else if keys.iter().any(|key| key.starts_with("fuse")) {
        "'detonation'"
    } else {
        "'hit'"
    };
    let count = if features.uses(Feature::Spread, 0.7, dice) {
        dice.0.u8(2..4)
    } else {
        1
    };
    let spread = dice.pick(&[60, 150, 360]);
    let speed = dice.number(5.0, 30.0);
    let inherited = dice.pick(&[0.0, 0.5, 1.0]);
    keys.push(format!(
        "children = [{{ projectile = '{name}', on = {on}, count = {count}, spread = {spread}, \
         speed = {speed}, inherit_velocity = {inherited} }}]"
    ));
}
