//! Stored projectiles: a table, with a column for each field.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{DefinitionId, Pose, Script, Time};
use crate::colour::Colour;
use crate::event::Target;
use crate::handle::{BodyHandle, EmitterHandle, GunHandle, ProjectileHandle};
use crate::math::Coords;
use crate::tag::Tag;
use crate::time::Clock;

#[derive(Serialize, Deserialize)]
pub(crate) struct Projectiles {
    pub groups: Vec<Group>,
    pub columns: Columns,
    /// The slots that are not in use. The first is used first.
    pub free_slots: Vec<u32>,
    pub last_serial: u64,
}

/// What many projectiles have in common, such as those of one volley.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Group {
    pub definition: DefinitionId,
    pub clock: Clock,
    pub flight: FlightMode,
    pub source: Source,
    pub target: Option<BodyHandle>,
}

/// Who fired a projectile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Source {
    pub owner: Option<BodyHandle>,
    pub gun: Option<GunHandle>,
    pub emitter: Option<EmitterHandle>,
    pub team: Option<Tag>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum FlightMode {
    /// With no turn or acceleration of its own.
    Coasting,
    Steered,
    /// As BulletML has it: its speed and heading change only at the end of each 1/60 s.
    WholeFrames,
    Attached,
    Resting,
    /// Still and harmless, before its life begins.
    Delayed,
}

/// Declares a row, and a table that has a list for each of its fields.
macro_rules! table {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// One projectile. A `None` takes one byte, so it stands for the usual value.
        pub(crate) struct Row {
            $($(#[$doc])* pub $field: $type,)*
        }

        #[derive(Default, Serialize, Deserialize)]
        pub(crate) struct Columns {
            $($field: Vec<$type>,)*
        }

        impl Columns {
            pub fn push(&mut self, row: Row) {
                $(self.$field.push(row.$field);)*
            }

            /// `None` if the columns differ in length.
            pub fn into_rows(self) -> Option<impl Iterator<Item = Row>> {
                let lengths = [$(self.$field.len()),*];
                if lengths.iter().any(|&length| length != lengths[0]) {
                    return None;
                }
                $(let mut $field = self.$field.into_iter();)*
                Some(std::iter::from_fn(move || Some(Row { $($field: $field.next()?,)* })))
            }
        }
    };
}

table! {
    /// The index of its handle.
    slot: u32,
    /// Its place in launch order. The low half is the generation of its handle.
    serial: u64,
    /// An index into [`Projectiles::groups`].
    group: u32,
    /// As its events give it, or 0 where that is its serial.
    key: u64,
    user: u64,
    /// When its life begins, on its clock.
    birth: Time,
    /// How long ago its path began, in steps of 64 units of [`Time`]. The next three are as it was
    /// then. One that does not move, or whose flight has no closed form, is still so.
    path_age: i32,
    position: Coords,
    heading: Coords,
    speed: f32,
    /// Where it was a tick ago, for drawing between ticks, if its path does not say.
    previous_position: Option<Coords>,
    /// 0 by default, as are the next three.
    turn_rate: Option<f32>,
    turn_axis: Option<Coords>,
    acceleration: Option<f32>,
    /// The acceleration from force fields. In whole-frame flight, BulletML's added velocity.
    push: Option<Coords>,
    /// In place of its definition's.
    colour: Option<Colour>,
    /// 1 by default.
    damage_scale: Option<f32>,
    /// How far it had flown at the last bend in its path, and where that was. These are kept only
    /// if its damage falls off, or it has a script.
    distance: Option<f32>,
    last_bend: Option<Coords>,
    /// Its timers up to this age have run.
    timers_done: Time,
    details: Option<Box<Details>>,
    script: Option<Box<Script>>,
}

/// Fills [`Projectiles`], and stores each group once.
#[derive(Default)]
pub(crate) struct ProjectilesBuilder {
    pub columns: Columns,
    groups: Vec<Group>,
    group_indexes: BTreeMap<Group, u32>,
}

impl ProjectilesBuilder {
    pub fn group_index(&mut self, group: Group) -> u32 {
        *self.group_indexes.entry(group).or_insert_with(|| {
            self.groups.push(group);
            self.groups.len() as u32 - 1
        })
    }

    pub fn finish(self, free_slots: Vec<u32>, last_serial: u64) -> Projectiles {
        Projectiles {
            groups: self.groups,
            columns: self.columns,
            free_slots,
            last_serial,
        }
    }
}

/// `None` for 0. A -0 is kept, as it can change the sign of a later result.
pub(crate) fn unless_zero(number: f32) -> Option<f32> {
    (number.to_bits() != 0).then_some(number)
}

/// As [`unless_zero`], for a vector.
pub(crate) fn unless_origin(vector: Coords) -> Option<Coords> {
    let is_zero = vector.as_slice().iter().all(|number| number.to_bits() == 0);
    (!is_zero).then_some(vector)
}

/// What few projectiles have.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Details {
    /// The number of bodies that it has pierced.
    pub pierced: u32,
    pub bounces: u32,
    /// It has been placed against a surface, so an initial overlap is no hit.
    pub may_overlap: bool,
    /// It homes, but is flying away from a target that it could not turn tightly enough to reach.
    pub is_flying_away: bool,
    /// Its flight effect has started.
    pub has_flight_effect: bool,
    /// It has hit something and stays there, harmless.
    pub is_stuck: bool,
    /// Something other than its script has changed its heading or speed since that last ran.
    pub was_redirected: bool,
    /// The body that takes hits for it, if it can be shot down.
    pub proxy: Option<BodyHandle>,
    /// Sorted by body.
    pub hit_list: Vec<HitEntry>,
    pub attachment: Option<Attachment>,
    /// What it is inside, in the order in which it went in.
    pub penetrations: Vec<Penetration>,
    pub rests_on: Option<Target>,
    /// In place of its definition's.
    pub lifetime: Option<Time>,
    /// For a curvy laser, oldest first.
    pub trail: Vec<TrailPoint>,
}

impl Details {
    /// `None` if every field has its default.
    pub fn unless_default(self) -> Option<Box<Self>> {
        let is_default = matches!(
            &self,
            Self {
                pierced: 0,
                bounces: 0,
                may_overlap: false,
                is_flying_away: false,
                has_flight_effect: false,
                is_stuck: false,
                was_redirected: false,
                proxy: None,
                hit_list,
                attachment: None,
                penetrations,
                rests_on: None,
                lifetime: None,
                trail,
            } if hit_list.is_empty() && penetrations.is_empty() && trail.is_empty()
        );
        (!is_default).then(|| Box::new(self))
    }
}

/// A body that a projectile has hit, grazed or entered.
#[derive(Serialize, Deserialize)]
pub(crate) struct HitEntry {
    pub body: BodyHandle,
    /// When, on the projectile's clock, it may hit the body again. 0 if it has only grazed it.
    pub ignored_until: Time,
    pub was_grazed: bool,
}

/// The moving frame that an attached projectile flies in.
#[derive(Serialize, Deserialize)]
pub(crate) struct Attachment {
    pub anchor: Option<BodyHandle>,
    /// The point that the frame spins about: from the anchor, or in the world if there is none.
    pub centre: Coords,
    /// It follows the anchor's rotation, as well as its position.
    pub turns: bool,
    /// In degrees a second.
    pub spin: f32,
    /// The anchor's pose at the end of the last tick, from which a teleport can be told.
    pub anchor_pose: Pose,
    /// In place of an anchor.
    pub parent: Option<Parent>,
}

/// A projectile that another circles.
#[derive(Serialize, Deserialize)]
pub(crate) struct Parent {
    pub projectile: ProjectileHandle,
    /// Where it was taken to be at the start of the last tick, and at the end.
    pub path: [Coords; 2],
}

/// A projectile's way through something whose surface let it pass.
#[derive(Serialize, Deserialize)]
pub(crate) struct Penetration {
    pub target: Target,
    /// Which of a body's zones it is in. With none, it is in the main shape.
    pub zone: Option<u32>,
    pub surface: Option<Tag>,
    /// The facets of the polyline or mesh face into it.
    pub is_inside_out: bool,
    /// Where a straight line would come out of a host's collider.
    pub exit_point: Coords,
    pub exit_normal: Coords,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TrailPoint {
    pub position: Coords,
    /// On the projectile's clock.
    pub time: Time,
}
