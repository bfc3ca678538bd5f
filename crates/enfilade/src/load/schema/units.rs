//! The unit of each key that takes numbers.

/// Each unit, and the keys that have it. A key whose unit depends on its table is listed as
/// `table.key`, which takes precedence over the bare name.
const UNITS: [(&str, &str); 21] = [
    (
        "seconds",
        "lifetime delay rehit burn release warning seconds time every muzzle_time hit_time charge \
         cooldown interval reload deploy stow trigger history rewind wait over period",
    ),
    (
        "degrees",
        "angle pitch spread rotation max_angle target_cone arc hue weave per_shot seek.cone \
         bloom.max recoil.max",
    ),
    (
        "degrees per second",
        "turn_rate pitch_rate spin orbit recovery",
    ),
    (
        "length",
        "position offset radius circle sphere box height size length width start end proximity \
         range min_range barrel barrels graze margin min max polyline vertices",
    ),
    (
        "length per second",
        "speed min_speed max_speed speed_step velocity wind",
    ),
    ("length per second²", "acceleration gravity"),
    ("speed lost per unit of thickness", "pass"),
    ("1 / seconds", "drag"),
    ("1 / length", "quadratic_drag"),
    ("mass", "mass"),
    ("mass × length per second", "impulse"),
    ("mass × length per second²", "thrust force push swirl"),
    ("health", "health damage"),
    ("health per second", "damage_per_second"),
    ("ticks per second", "tick_rate"),
    ("fraction per second", "cooling"),
    (
        "fraction, from 0 to 1",
        "rank fixed_random chance least assist tracking_error resume armour place heat.per_shot \
         spin_up.start",
    ),
    (
        "factor",
        "scale gravity_scale restitution friction multiplier inherit_velocity hold.damage \
         hold.speed",
    ),
    (
        "count",
        "capacity reserve pierce count pellets repeat ring polygon per_side cone fan scatter line \
         stack magazine.size steps.sphere timeline.sphere Step.sphere parallel.sphere",
    ),
    ("direction, of any length", "direction heading turn_axis"),
    (
        "none",
        "seed user id layer layers mask clock number priority triangles state strategy_state \
         until parameters variables with",
    ),
];

/// The unit of a key, given the key of the table that it is in.
pub(super) fn of(table: &str, key: &str) -> Option<&'static str> {
    find(&format!("{table}.{key}")).or_else(|| find(key))
}

fn find(name: &str) -> Option<&'static str> {
    for (unit, keys) in UNITS {
        if keys.split(' ').any(|key| key == name) {
            return Some(unit);
        }
    }
    None
}
