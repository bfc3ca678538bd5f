//! Ray casts, shape casts and overlap queries.

use bytemuck::CheckedBitPattern;

use super::{
    Area, BodyHandle, List, Maybe, Optional, ProjectileHandle, Result, Tag, Target, Vec3, World,
};

/// Chooses the bodies and walls that a query can find. The default finds everything but sensors.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Filter {
    /// Only bodies and walls whose layers share a bit with this are found; all bits by default.
    pub mask: Maybe<u32>,
    /// The body that is asking, which is skipped.
    pub owner: BodyHandle,
    /// The team whose bodies are skipped; by default the owner's.
    pub team: Tag,
    /// One more body to skip.
    pub ignore: BodyHandle,
    /// Whether to find the team's bodies after all.
    pub friendly_fire: bool,
    /// Whether to find the owner after all.
    pub self_hits: bool,
    /// Whether to find sensors too. Only `mask` and `ignore` apply to a sensor.
    pub sensors: bool,
}

impl Filter {
    fn get(&self) -> enfilade::Filter {
        let mut filter = enfilade::Filter::default();
        filter.mask = self.mask.get().unwrap_or(filter.mask);
        filter.owner = self.owner.optional();
        filter.team = self.team.optional();
        filter.ignore = self.ignore.optional();
        filter.friendly_fire = self.friendly_fire;
        filter.self_hits = self.self_hits;
        filter.sensors = self.sensors;
        filter
    }
}

/// A point on a target's surface.
#[derive(Default)]
#[repr(C)]
pub struct Contact {
    /// What the surface belongs to. Its kind is none for a miss.
    pub target: Target,
    /// The target's user value.
    pub target_user: u64,
    /// The point, in world space.
    pub position: Vec3,
    /// The surface's unit normal at the point.
    pub normal: Vec3,
    /// The name of the body's zone that the point is on, if any.
    pub zone: Tag,
    /// The surface's tag, if it has one.
    pub surface: Tag,
}

impl<const N: usize> From<enfilade::Contact<N>> for Contact {
    #[inline]
    fn from(contact: enfilade::Contact<N>) -> Self {
        Self {
            target: contact.target.into(),
            target_user: contact.target_user,
            position: contact.point.into(),
            normal: contact.normal.into(),
            zone: contact.zone.into(),
            surface: contact.surface.into(),
        }
    }
}

/// What a shape cast found. For a miss, the kind of its contact's target is none.
#[repr(C)]
pub struct ShapeHit {
    /// The fraction of its move, from 0 to 1, that the shape made before it touched. It is 0 for a
    /// shape that starts overlapping, and 1 for a miss.
    pub fraction: f32,
    /// What the shape touched, and where.
    pub contact: Contact,
}

impl<const N: usize> World<N> {
    /// Returns the first body or wall on the line between two points. It ignores sensors, the
    /// shooter and the shooter's team.
    pub fn raycast(&self, from: Vec3, to: Vec3, shooter: Optional<BodyHandle>) -> Result<Contact> {
        let hit = self
            .inner
            .raycast(from.get(), to.get(), shooter.optional())?;
        Ok(hit.map(Into::into).unwrap_or_default())
    }

    /// Returns the first body or wall on the line between two points that passes a filter.
    pub fn raycast_filtered(&self, from: Vec3, to: Vec3, filter: &Filter) -> Result<Contact> {
        let hit = self.inner.raycast(from.get(), to.get(), filter.get())?;
        Ok(hit.map(Into::into).unwrap_or_default())
    }

    /// Returns the first body or wall that a shape touches as its centre moves straight to `to`.
    /// The shape does not turn on the way.
    pub fn shape_cast(
        &self,
        start: &Area,
        to: Vec3,
        filter: Optional<&Filter>,
    ) -> Result<ShapeHit> {
        Ok(
            match self.inner.shape_cast(start.get(), to.get(), filter.get())? {
                Some(hit) => ShapeHit {
                    fraction: hit.fraction,
                    contact: hit.contact.into(),
                },
                None => ShapeHit {
                    fraction: 1.0,
                    contact: Contact::default(),
                },
            },
        )
    }

    /// Returns the bodies whose shapes or zones overlap an area. Walls hide nothing from it.
    pub fn bodies_in_area(
        &mut self,
        area: &Area,
        filter: Optional<&Filter>,
    ) -> Result<List<BodyHandle>> {
        let found = &mut self.inputs.bodies;
        self.inner.bodies_in_area(area.get(), filter.get(), found)?;
        Ok(List::store(&mut self.outputs.bodies, found.iter().copied()))
    }

    /// Returns the projectiles whose hitboxes overlap an area, in launch order.
    pub fn projectiles_in(&mut self, area: &Area) -> Result<List<ProjectileHandle>> {
        let found = &mut self.inputs.projectiles;
        self.inner.projectiles_in(area.get(), found)?;
        Ok(List::store(
            &mut self.outputs.projectiles,
            found.iter().copied(),
        ))
    }
}
