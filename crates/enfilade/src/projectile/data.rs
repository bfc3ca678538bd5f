//! What a projectile has besides its path and its colour.

use serde::Serialize;

use super::Trail;
use crate::collision::{Filter, Pose};
use crate::defs::{Kind, ProjectileDef};
use crate::event::Target;
use crate::handle::{BodyHandle, EmitterHandle, GunHandle, ProjectileHandle};
use crate::math::Vector;
use crate::store::{Key, reusing_clone};
use crate::tag::Tag;
use crate::tick::Source;
use crate::time::Time;

/// Many projectiles share one of these, until something happens to one of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct ShotData<const N: usize> {
    pub source: Source,
    pub target: Option<BodyHandle>,
    /// Its colour is not its definition's, and so outlasts a change of kind.
    pub has_own_colour: bool,
    /// How far it had flown at the last bend in its path, and where that was. These are kept only
    /// if its damage falls off, or it has a script.
    pub distance: f32,
    pub last_bend: Vector<N>,
    pub damage_scale: f32,
    /// The number of bodies that it has pierced.
    pub pierced: u32,
    pub bounces: u32,
    /// Its timers up to this age have run.
    pub timers_done: Time,
    /// It has been placed against a surface. So overlapping a body that it bounces off is no hit,
    /// unless its guard is inside.
    pub may_overlap: bool,
    /// It homes, but is flying away from a target that it could not turn tightly enough to reach.
    pub is_flying_away: bool,
    /// Its flight effect has started.
    pub has_flight_effect: bool,
    /// It has hit something and stays there, harmless.
    pub is_stuck: bool,
    /// Something other than its script has changed its heading or speed since that last ran.
    pub was_redirected: bool,
    /// The hidden body that takes hits for it, if it can be shot down.
    pub proxy: Option<BodyHandle>,
    /// When its script next runs, on its clock. Never, if it has none.
    pub script_due: Time,
    /// Its script, which the pattern system keeps.
    #[serde(skip)]
    pub script: Option<Key>,
    /// Its [`ColdData`], which the pool keeps.
    #[serde(skip)]
    pub cold: Option<Key>,
}

impl<const N: usize> ShotData<N> {
    pub const NONE: Self = Self {
        source: Source::NONE,
        target: None,
        has_own_colour: false,
        distance: 0.0,
        last_bend: Vector::ZERO,
        damage_scale: 1.0,
        pierced: 0,
        bounces: 0,
        timers_done: Time::ZERO,
        may_overlap: false,
        is_flying_away: false,
        has_flight_effect: false,
        is_stuck: false,
        was_redirected: false,
        proxy: None,
        script_due: Time::NEVER,
        script: None,
        cold: None,
    };

    /// The bodies that it may hurt.
    #[inline(always)]
    pub fn filter(&self, def: &ProjectileDef) -> Filter {
        Filter {
            mask: def.mask,
            owner: self.source.owner,
            team: self.source.team,
            friendly_fire: def.friendly_fire,
            self_hits: def.self_hits,
            sensors: false,
            ignore: self.proxy,
        }
    }

    /// A hash of the fields that most often differ between new projectiles. Use its high bits.
    #[inline(always)]
    pub(super) fn quick_hash(&self) -> u64 {
        let owner = self.source.owner.map_or(0, BodyHandle::to_bits);
        let target = self.target.map_or(0, BodyHandle::to_bits);
        let gun = self.source.gun.map_or(0, GunHandle::to_bits);
        let emitter = self.source.emitter.map_or(0, EmitterHandle::to_bits);
        let mixed = owner ^ target << 7 ^ gun << 13 ^ emitter << 17 ^ self.source.user << 21;
        mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// Its part of the checksum. This is written out, as serialising each of 100,000 is slow. The
    /// patterns name every field, so that a new one cannot be forgotten.
    #[inline]
    pub(super) fn digest(&self) -> u64 {
        let Self {
            source:
                Source {
                    owner,
                    gun,
                    emitter,
                    team,
                    user,
                },
            target,
            has_own_colour,
            distance,
            last_bend,
            damage_scale,
            pierced,
            bounces,
            timers_done,
            may_overlap,
            is_flying_away,
            has_flight_effect,
            is_stuck,
            was_redirected,
            proxy,
            script_due,
            script: _,
            cold: _,
        } = *self;
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let flags = u32::from(may_overlap)
            | u32::from(is_flying_away) << 1
            | u32::from(has_flight_effect) << 2
            | u32::from(is_stuck) << 3
            | u32::from(was_redirected) << 4
            | u32::from(has_own_colour) << 5;
        let [x, y, z] = last_bend.resize().0;
        let words = [
            owner.map_or(0, BodyHandle::to_bits),
            gun.map_or(0, GunHandle::to_bits),
            emitter.map_or(0, EmitterHandle::to_bits),
            team.map_or(0, Tag::to_bits),
            user,
            target.map_or(0, BodyHandle::to_bits),
            pair(flags, distance.to_bits()),
            pair(x.to_bits(), y.to_bits()),
            pair(z.to_bits(), damage_scale.to_bits()),
            pair(pierced, bounces),
            timers_done.0 as u64,
            proxy.map_or(0, BodyHandle::to_bits),
            script_due.0 as u64,
        ];
        // Each step is one-to-one, so a change to any one word always changes the result.
        let mut hash = 0u64;
        for word in words {
            hash = (hash ^ word)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(29);
        }
        hash
    }
}

impl<const N: usize> Default for ShotData<N> {
    fn default() -> Self {
        Self::NONE
    }
}

/// What still fewer projectiles need: their dealings with particular bodies and walls.
#[derive(Debug, Default, Serialize)]
pub(crate) struct ColdData<const N: usize> {
    /// Sorted by body.
    pub hit_list: Vec<HitEntry>,
    pub attachment: Option<Attachment<N>>,
    /// What it is inside, in the order in which it went in.
    pub penetrations: Vec<Penetration<N>>,
    pub rests_on: Option<Target>,
    /// In place of its kind's usual one.
    pub lifetime: Option<Time>,
    pub trail: Trail<N>,
}
reusing_clone!([const N: usize] ColdData<N> {
    hit_list, attachment, penetrations, rests_on, lifetime, trail,
});

/// A body that a projectile has hit, grazed or entered.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct HitEntry {
    pub body: BodyHandle,
    /// When, on the projectile's clock, it may hit the body again. Zero if it has only grazed it.
    pub ignored_until: Time,
    pub was_grazed: bool,
}

impl<const N: usize> ColdData<N> {
    pub const NONE: &Self = &Self {
        hit_list: Vec::new(),
        attachment: None,
        penetrations: Vec::new(),
        rests_on: None,
        lifetime: None,
        trail: Trail::EMPTY,
    };

    #[inline]
    pub fn is_empty(&self) -> bool {
        let Self {
            hit_list,
            attachment,
            penetrations,
            rests_on,
            lifetime,
            trail,
        } = self;
        hit_list.is_empty()
            && attachment.is_none()
            && penetrations.is_empty()
            && rests_on.is_none()
            && lifetime.is_none()
            && trail.points().is_empty()
    }

    /// The age at which it expires.
    #[inline]
    pub fn lifetime(&self, kind: &Kind<N>) -> Time {
        self.lifetime.unwrap_or(kind.lifetime.usual)
    }

    #[inline]
    fn entry(&self, body: BodyHandle) -> Option<&HitEntry> {
        let index = self
            .hit_list
            .binary_search_by_key(&body, |entry| entry.body)
            .ok()?;
        Some(&self.hit_list[index])
    }

    /// From when it may hit a body again, if it has hit it.
    #[inline]
    pub fn ignores_until(&self, body: BodyHandle) -> Option<Time> {
        let until = self.entry(body)?.ignored_until;
        (until != Time::ZERO).then_some(until)
    }

    /// Whether it is passing through this part of something.
    #[inline]
    pub fn is_inside(&self, target: Target, zone: Option<u32>, surface: Option<Tag>) -> bool {
        let is_it =
            |it: &Penetration<N>| (it.target, it.zone, it.surface) == (target, zone, surface);
        self.penetrations.iter().any(is_it)
    }

    pub fn has_grazed(&self, body: BodyHandle) -> bool {
        self.entry(body).is_some_and(|entry| entry.was_grazed)
    }

    /// A body's entry in the hit list, which is added if need be.
    pub(super) fn entry_mut(
        &mut self,
        body: BodyHandle,
        still_matters: impl Fn(&HitEntry) -> bool,
    ) -> &mut HitEntry {
        // Pruned at each doubling, so that an aura that lives for hours holds no more than it must.
        if self.hit_list.len() >= 16 && self.hit_list.len().is_power_of_two() {
            self.hit_list.retain(still_matters);
        }
        let index = match self
            .hit_list
            .binary_search_by_key(&body, |entry| entry.body)
        {
            Ok(index) => index,
            Err(index) => {
                let entry = HitEntry {
                    body,
                    ignored_until: Time::ZERO,
                    was_grazed: false,
                };
                self.hit_list.insert(index, entry);
                index
            }
        };
        &mut self.hit_list[index]
    }
}

/// The moving frame that an attached projectile flies in.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Attachment<const N: usize> {
    pub anchor: Option<BodyHandle>,
    /// The point that the frame spins about: from the anchor, or in the world if there is none.
    pub centre: Vector<N>,
    /// It follows the anchor's rotation, as well as its position.
    pub turns: bool,
    /// In degrees a second.
    pub spin: f32,
    /// The anchor's pose at the end of the last tick, from which a teleport can be told.
    pub last_pose: Pose<N>,
    /// In place of an anchor.
    pub parent: Option<Parent<N>>,
}

/// A projectile that another circles.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Parent<const N: usize> {
    pub handle: ProjectileHandle,
    /// Where it is taken to be at the start of the tick, and at the end.
    pub path: [Vector<N>; 2],
}

/// A projectile's way through something whose surface let it pass.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Penetration<const N: usize> {
    pub target: Target,
    /// Which of a body's shapes it is in.
    pub zone: Option<u32>,
    /// Only the facets of a mesh that have this surface let it through.
    pub surface: Option<Tag>,
    /// See [`Layer::is_inside_out`](crate::collision::Layer::is_inside_out).
    pub is_inside_out: bool,
    /// Where a straight line would come out. That is all that is known of a host's collider.
    pub exit_point: Vector<N>,
    pub exit_normal: Vector<N>,
}
