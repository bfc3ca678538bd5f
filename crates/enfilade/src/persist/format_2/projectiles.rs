//! Stored projectiles: a table, with a column for each field.

use std::collections::BTreeMap;
use std::mem::replace;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{DefinitionId, Pose, Script, Time};
use crate::colour::Colour;
use crate::event::Target;
use crate::handle::{BodyHandle, EmitterHandle, GunHandle, ProjectileHandle};
use crate::math::Coords;
use crate::tag::Tag;
use crate::time::Clock;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Projectiles {
    pub groups: Vec<Group>,
    count: u32,
    columns: Columns,
    /// Each of these two is behind the number of its row, in order.
    details: Vec<(u32, Box<Details>)>,
    scripts: Vec<(u32, Box<Script>)>,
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

/// The values of one field in postcard's encoding, one after another. That has no tag for each
/// value, and takes few bytes for a small number. It is empty if every byte would be 0.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Column(#[serde(with = "serde_bytes")] Vec<u8>);

impl Column {
    fn push(&mut self, value: &impl Serialize) {
        postcard::to_io(value, &mut self.0).expect("numbers can be written to a `Vec`");
    }

    fn drop_if_zero(&mut self) {
        if self.0.iter().all(|&byte| byte == 0) {
            self.0.clear();
        }
    }

    /// It ends at the first value that cannot be read.
    fn values<T: DeserializeOwned>(&self) -> impl Iterator<Item = T> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let bytes = if self.0.is_empty() { &[0; 8] } else { rest };
            let value;
            (value, rest) = postcard::take_from_bytes(bytes).ok()?;
            Some(value)
        })
    }
}

/// Declares a row, and a table that has a column for each of its fields.
macro_rules! table {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// One projectile. A `None` or a 0 stands for the usual value.
        pub(crate) struct Row {
            $($(#[$doc])* pub $field: $type,)*
            pub details: Option<Box<Details>>,
            pub script: Option<Box<Script>>,
        }

        #[derive(Default, Serialize, Deserialize)]
        struct Columns {
            $($field: Column,)*
        }

        impl Columns {
            fn push(&mut self, row: &Row) {
                $(self.$field.push(&row.$field);)*
            }

            fn drop_zeros(&mut self) {
                $(self.$field.drop_if_zero();)*
            }

            /// They have no details and no scripts. It ends where any column does.
            fn rows(&self) -> impl Iterator<Item = Row> {
                $(let mut $field = self.$field.values();)*
                std::iter::from_fn(move || {
                    Some(Row { $($field: $field.next()?,)* details: None, script: None })
                })
            }
        }
    };
}

table! {
    /// The index of its handle. The column has the difference from the row before.
    slot: u32,
    /// Its place in launch order. The low half is the generation of its handle.
    serial: u64,
    /// An index into [`Projectiles::groups`].
    group: u32,
    /// As its events give it, or 0 where that is its serial. The low byte is first.
    key: [u8; 8],
    user: u64,
    /// When its life begins, on its clock. The column has the difference from the row before.
    birth: Time,
    /// How long ago its path began, in steps of 64 units of [`Time`]. By default that was at its
    /// birth. The next three are as it was then. One that does not move, or whose flight has no
    /// closed form, is still so.
    path_age: Option<i32>,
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
}

impl Projectiles {
    /// Gives each row to `visit`, with its group. `None` if that does, or if the table is damaged.
    pub fn read_rows(&mut self, mut visit: impl FnMut(Row, &Group) -> Option<()>) -> Option<()> {
        let mut rows = self.columns.rows();
        let mut details = self.details.drain(..).peekable();
        let mut scripts = self.scripts.drain(..).peekable();
        let (mut slot, mut birth): (u32, Time) = (0, 0);
        for number in 0..self.count {
            let row = rows.next()?;
            slot = slot.wrapping_add(row.slot);
            birth = birth.wrapping_add(row.birth);
            let group = self.groups.get(row.group as usize)?;
            let row = Row {
                slot,
                birth,
                details: details.next_if(|it| it.0 == number).map(|it| it.1),
                script: scripts.next_if(|it| it.0 == number).map(|it| it.1),
                ..row
            };
            visit(row, group)?;
        }
        (details.next().is_none() && scripts.next().is_none()).then_some(())
    }
}

/// Fills [`Projectiles`], and stores each group once.
#[derive(Default)]
pub(crate) struct ProjectilesBuilder {
    table: Projectiles,
    group_indexes: BTreeMap<Group, u32>,
    last_slot: u32,
    last_birth: Time,
}

impl ProjectilesBuilder {
    pub fn group_index(&mut self, group: Group) -> u32 {
        *self.group_indexes.entry(group).or_insert_with(|| {
            self.table.groups.push(group);
            self.table.groups.len() as u32 - 1
        })
    }

    pub fn push(&mut self, mut row: Row) {
        let table = &mut self.table;
        row.slot = row
            .slot
            .wrapping_sub(replace(&mut self.last_slot, row.slot));
        row.birth = row
            .birth
            .wrapping_sub(replace(&mut self.last_birth, row.birth));
        table.columns.push(&row);
        table
            .details
            .extend(row.details.map(|it| (table.count, it)));
        table.scripts.extend(row.script.map(|it| (table.count, it)));
        table.count += 1;
    }

    pub fn finish(mut self, free_slots: Vec<u32>, last_serial: u64) -> Projectiles {
        self.table.columns.drop_zeros();
        Projectiles {
            free_slots,
            last_serial,
            ..self.table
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
