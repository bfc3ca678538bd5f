//! What only some projectiles need. A plain one has none of it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::handle::{Key, reusing_clone};
use crate::time::Time;
use crate::{BodyHandle, Colour, EmitterHandle, GunHandle, Rotation, Tag, Target, Vector};

/// Who fired a projectile. Children inherit it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub owner: Option<BodyHandle>,
    pub gun: Option<GunHandle>,
    pub emitter: Option<EmitterHandle>,
    pub team: Option<Tag>,
    pub user: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Extra<const N: usize> {
    pub source: Source,
    /// Follows from what fired it and which of its shots it is; 0 for one that the host launched.
    pub lineage: u64,
    pub target: Option<BodyHandle>,
    pub colour: Option<Colour>,
    /// Where it was launched, if its damage falls off.
    pub origin: Vector<N>,
    /// Scales its damage.
    pub power: f32,
    pub pierced: u32,
    pub bounces: u32,
    /// Its timers up to this age have been dealt with.
    pub settled: Time,
    /// It has been placed against a wall, so overlapping one is no hit unless its centre is inside.
    pub forgiven: bool,
    /// It is flying away from a target that it could not turn to.
    pub opening: bool,
    /// Its flight effect has started.
    pub showing: bool,
    /// It has hit something and stays there, harmless.
    pub stuck: bool,
    /// The body that stands in for it, if it can be shot down.
    pub proxy: Option<BodyHandle>,
    pub script: Option<Key>,
    pub story: Option<Key>,
}

impl<const N: usize> Extra<N> {
    pub const NONE: Self = Self {
        source: Source {
            owner: None,
            gun: None,
            emitter: None,
            team: None,
            user: 0,
        },
        lineage: 0,
        target: None,
        colour: None,
        origin: Vector::ZERO,
        power: 1.0,
        pierced: 0,
        bounces: 0,
        settled: Time::ZERO,
        forgiven: false,
        opening: false,
        showing: false,
        stuck: false,
        proxy: None,
        script: None,
        story: None,
    };
}

impl<const N: usize> Default for Extra<N> {
    fn default() -> Self {
        Self::NONE
    }
}

/// What still fewer need: their dealings with particular bodies and walls.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Story<const N: usize> {
    /// Sorted by body.
    pub met: Vec<Meeting>,
    pub frame: Option<Frame<N>>,
    pub passage: Option<Passage<N>>,
    pub rests_on: Option<Target>,
    /// Where it was at the start of each recent tick, and when, oldest first.
    pub trail: VecDeque<(Vector<N>, Time)>,
}
reusing_clone!([const N: usize] Story<N> { met, frame, passage, rests_on, trail });

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Meeting {
    pub body: BodyHandle,
    /// When, on the projectile's clock, it may hit the body again.
    pub until: Time,
    pub grazed: bool,
}

impl<const N: usize> Story<N> {
    pub const NONE: &Self = &Self {
        met: Vec::new(),
        frame: None,
        passage: None,
        rests_on: None,
        trail: VecDeque::new(),
    };

    #[inline]
    fn meeting(&self, body: BodyHandle) -> Option<&Meeting> {
        self.met
            .binary_search_by_key(&body, |meeting| meeting.body)
            .ok()
            .map(|index| &self.met[index])
    }

    /// From when it may again hit a body that it has hit.
    #[inline]
    pub fn spared_until(&self, body: BodyHandle) -> Option<Time> {
        self.meeting(body)
            .map(|meeting| meeting.until)
            .filter(|&until| until != Time::ZERO)
    }

    /// The ends of each stretch of its trail.
    pub fn stretches(&self) -> impl Iterator<Item = (Vector<N>, Vector<N>)> {
        let points = self.trail.iter().map(|&(point, _)| point);
        points.clone().zip(points.skip(1))
    }

    pub fn has_grazed(&self, body: BodyHandle) -> bool {
        self.meeting(body).is_some_and(|meeting| meeting.grazed)
    }

    pub fn meet(
        &mut self,
        body: BodyHandle,
        still_matters: impl Fn(&Meeting) -> bool,
    ) -> &mut Meeting {
        // Tidied at each doubling, so that an aura that lives for hours holds no more than it must.
        if self.met.len() >= 16 && self.met.len().is_power_of_two() {
            self.met.retain(still_matters);
        }
        let index = self
            .met
            .binary_search_by_key(&body, |meeting| meeting.body)
            .unwrap_or_else(|index| {
                self.met.insert(
                    index,
                    Meeting {
                        body,
                        until: Time::ZERO,
                        grazed: false,
                    },
                );
                index
            });
        &mut self.met[index]
    }
}

/// The moving frame that an attached projectile flies in.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Frame<const N: usize> {
    pub anchor: Option<BodyHandle>,
    /// The frame's centre: from the anchor, or in the world if there is none.
    pub centre: Vector<N>,
    /// It follows the anchor's rotation.
    pub turns: bool,
    /// Degrees a second.
    pub spin: f32,
    /// The anchor's pose at the end of the last tick that the projectile saw, to notice a teleport.
    pub seen: (Vector<N>, Rotation<N>),
}

/// A way through something, from a surface that let the projectile pass.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Passage<const N: usize> {
    pub through: Target,
    pub surface: Option<Tag>,
    pub exit: Vector<N>,
    pub normal: Vector<N>,
    /// Where the projectile is put as it leaves a wall: just beyond the exit.
    pub landing: Vector<N>,
    /// On the projectile's clock.
    pub until: Time,
}
