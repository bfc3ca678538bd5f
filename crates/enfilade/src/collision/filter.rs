//! The one rule of who may hit whom.

use super::{BodyState, BodyType};
use crate::handle::BodyHandle;
use crate::tag::Tag;

/// Chooses the bodies and walls that a query can find.
///
/// Shots, splashes, beams, targeting and lines of sight all go by this same rule. The default finds
/// everything but sensors.
///
/// ```
/// use enfilade::{Arsenal, Body, Filter, Settings, Target, World2};
///
/// let mut world = World2::new(&Arsenal::default(), Settings::default())?;
/// let player = world.add_body(Body::circle(0.5).team("blue"))?;
/// let friend = world.add_body(Body::circle(0.5).at([3.0, 0.0]).team("blue"))?;
/// let enemy = world.add_body(Body::circle(0.5).at([6.0, 0.0]).team("red"))?;
///
/// let hostile = Filter::default().owner(player);
/// let hit = world.raycast([0.0, 0.0], [9.0, 0.0], hostile)?.unwrap();
/// assert_eq!(hit.target, Target::Body(enemy));
///
/// let hit = world.raycast([0.0, 0.0], [9.0, 0.0], hostile.friendly_fire(true))?.unwrap();
/// assert_eq!(hit.target, Target::Body(friend));
/// # Ok::<(), enfilade::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// Only bodies and walls whose `layers` share a bit with this are found. All bits by default.
    pub mask: u32,
    /// The body that is asking, which is skipped.
    pub owner: Option<BodyHandle>,
    /// The team whose bodies are skipped. By default it is the owner's.
    pub team: Option<Tag>,
    /// Finds the team's bodies after all.
    pub friendly_fire: bool,
    /// Finds the owner after all.
    pub self_hits: bool,
    /// Finds sensors too. A sensor takes no side, so only `mask` and `ignore` apply to it.
    pub sensors: bool,
    /// One more body to skip.
    pub ignore: Option<BodyHandle>,
}

impl Default for Filter {
    #[inline]
    fn default() -> Self {
        Self {
            mask: u32::MAX,
            owner: None,
            team: None,
            friendly_fire: false,
            self_hits: false,
            sensors: false,
            ignore: None,
        }
    }
}

/// Skips this body and its team. `None` skips only sensors.
impl From<Option<BodyHandle>> for Filter {
    fn from(owner: Option<BodyHandle>) -> Self {
        Self {
            owner,
            ..Self::default()
        }
    }
}

impl Filter {
    crate::setters! {
        mask: plain u32,
        owner: some BodyHandle,
        team: some impl Into<Tag>,
        friendly_fire: plain bool,
        self_hits: plain bool,
        sensors: plain bool,
        ignore: some BodyHandle,
    }

    #[inline(always)]
    pub(crate) fn accepts<const N: usize>(&self, handle: BodyHandle, body: &BodyState<N>) -> bool {
        if body.body_type == BodyType::Sensor {
            return self.sensors && self.can_reach(handle, body);
        }
        self.is_hostile_to(handle, body)
    }

    /// As [`accepts`](Self::accepts), for a body taken as no sensor.
    #[inline(always)]
    pub(crate) fn is_hostile_to<const N: usize>(
        &self,
        handle: BodyHandle,
        body: &BodyState<N>,
    ) -> bool {
        if !self.can_reach(handle, body) {
            return false;
        }
        if self.owner == Some(handle) {
            return self.self_hits;
        }
        self.friendly_fire || body.team.is_none() || body.team != self.team
    }

    #[inline(always)]
    fn can_reach<const N: usize>(&self, handle: BodyHandle, body: &BodyState<N>) -> bool {
        body.layers & self.mask != 0 && self.ignore != Some(handle)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::Bodies;
    use crate::defs::Body;

    #[test]
    fn each_field_lets_in_or_keeps_out_its_own_bodies() {
        let mut bodies = Bodies::default();
        let ball = Body::circle(1.0);
        let [owner, friend, enemy, neutral, upstairs, sensor] = [
            ball.clone().team("blue"),
            ball.clone().team("blue"),
            ball.clone().team("red"),
            ball.clone(),
            ball.clone().layers(2),
            ball.team("blue").sensor(true),
        ]
        .map(|body| bodies.add(body));
        let found = |filter: Filter| -> Vec<BodyHandle> {
            let accepted = bodies
                .slots()
                .iter()
                .filter(|&(it, body)| filter.accepts(it, body));
            accepted.map(|(handle, _)| handle).collect()
        };

        assert_eq!(
            found(Filter::default()),
            [owner, friend, enemy, neutral, upstairs]
        );
        let blue = Filter::default().owner(owner).team("blue").mask(1);
        assert_eq!(found(blue), [enemy, neutral]);
        assert_eq!(found(blue.friendly_fire(true)), [friend, enemy, neutral]);
        assert_eq!(found(blue.self_hits(true)), [owner, enemy, neutral]);
        assert_eq!(found(blue.sensors(true)), [enemy, neutral, sensor]);
        assert_eq!(found(blue.ignore(enemy)), [neutral]);
        assert_eq!(found(blue.mask(2).sensors(true)), [upstairs]);
    }
}
