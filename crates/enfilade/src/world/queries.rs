//! The API for asking what is where.

use super::World;
use crate::check::{self, Checked};
use crate::collision::{Area, Filter, ShapeHit};
use crate::error::Error;
use crate::event::Contact;
use crate::geometry::Shape;
use crate::handle::{BodyHandle, ProjectileHandle};
use crate::math::Vector;
use crate::precompiled::precompiled;
use crate::projectile::{Threat, Threatened};

/// # Queries
///
/// These see the world as it is between steps, and do not ask the host's physics world. Bodies that
/// are destroyed or disabled are never found. Each fails with [`Error::Invalid`] if a position or a
/// shape is out of range.
impl<const N: usize> World<N> {
    /// The first body or wall on the straight line from one point to another.
    ///
    /// `filter` is a [`Filter`]. It may also be `None`, to skip only sensors, or `Some(body)`, to
    /// skip that body and its team as well. A projectile that can be shot down counts as a body.
    ///
    /// ```
    /// use enfilade::{Arsenal, Body, Filter, Settings, Target, Wall, World2};
    ///
    /// const GLASS: u32 = 2;
    /// let mut world = World2::new(&Arsenal::default(), Settings::default())?;
    /// let window = world.add_wall(Wall::cuboid([0.1, 2.0]).at([3.0, 0.0]).layers(GLASS))?;
    /// let enemy = world.add_body(Body::circle(0.5).at([6.0, 0.0]))?;
    ///
    /// let hit = world.raycast([0.0, 0.0], [9.0, 0.0], None)?.unwrap();
    /// assert_eq!(hit.target, Target::Wall(window));
    /// let hit = world.raycast([0.0, 0.0], [9.0, 0.0], Filter::default().mask(!GLASS))?.unwrap();
    /// assert_eq!(hit.target, Target::Body(enemy));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn raycast(
        &self,
        from: impl Into<Vector<N>>,
        to: impl Into<Vector<N>>,
        filter: impl Into<Filter>,
    ) -> Result<Option<Contact<N>>, Error> {
        let from = from.into();
        check::vector("from", from)?;
        let hit = self.shape_cast(Area::new(Shape::Point, from), to, filter)?;
        Ok(hit.map(|hit| hit.contact))
    }

    /// The first body or wall that a shape touches as its centre moves straight to `to`. The shape
    /// does not turn on the way.
    ///
    /// `filter` is as for [`raycast`](Self::raycast).
    ///
    /// ```
    /// use enfilade::{Area, Arsenal, Settings, Wall, World2};
    ///
    /// let mut world = World2::new(&Arsenal::default(), Settings::default())?;
    /// world.add_wall(Wall::cuboid([2.0, 10.0]).at([7.0, 0.0]))?;
    ///
    /// // A ball of radius 1 stops with its centre at x = 5, halfway.
    /// let hit = world.shape_cast(Area::ball([0.0, 0.0], 1.0), [10.0, 0.0], None)?.unwrap();
    /// assert_eq!((hit.fraction, hit.contact.point), (0.5, [6.0, 0.0].into()));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn shape_cast(
        &self,
        start: impl Into<Area<N>>,
        to: impl Into<Vector<N>>,
        filter: impl Into<Filter>,
    ) -> Result<Option<ShapeHit<N>>, Error> {
        precompiled!(|world: &World<N>,
                      start: Area<N>,
                      to: Vector<N>,
                      filter: Filter|
         -> Result<Option<ShapeHit<N>>, Error> {
            start.check()?;
            check::vector("to", to)?;
            let queries = world.simulation.queries();
            let Some(hit) = queries.cast(&start, to, &world.with_owners_team(filter)) else {
                return Ok(None);
            };
            let fraction = hit.cast.fraction as f32;
            Ok(queries
                .describe(&hit)
                .map(|contact| ShapeHit { fraction, contact }))
        })(self, start.into(), to.into(), filter.into())
    }

    /// Replaces the contents of `found` with the bodies whose shapes or zones overlap an area, in
    /// the order of their handles.
    ///
    /// `filter` is as for [`raycast`](Self::raycast). Walls hide nothing from this query.
    ///
    /// ```
    /// use enfilade::{Area, Arsenal, Body, Settings, World2};
    ///
    /// let mut world = World2::new(&Arsenal::default(), Settings::default())?;
    /// let player = world.add_body(Body::circle(0.5))?;
    /// let near = world.add_body(Body::circle(0.5).at([3.2, 0.0]))?;
    /// world.add_body(Body::circle(0.5).at([9.0, 0.0]))?;
    ///
    /// let mut found = Vec::new();
    /// world.bodies_in_area(Area::ball([0.0, 0.0], 3.0), Some(player), &mut found)?;
    /// assert_eq!(found, [near]);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn bodies_in_area(
        &self,
        area: impl Into<Area<N>>,
        filter: impl Into<Filter>,
        found: &mut Vec<BodyHandle>,
    ) -> Result<(), Error> {
        precompiled!(|world: &World<N>,
                      area: Area<N>,
                      filter: Filter,
                      found: &mut Vec<BodyHandle>|
         -> Checked {
            area.check()?;
            found.clear();
            let filter = world.with_owners_team(filter);
            world
                .simulation
                .queries()
                .visit_overlaps(&area, &filter, |body| found.push(body));
            found.sort_unstable();
            Ok(())
        })(self, area.into(), filter.into(), found)
    }

    /// Replaces the contents of `found` with the projectiles whose hitboxes overlap an area, in
    /// launch order.
    pub fn projectiles_in(
        &self,
        area: impl Into<Area<N>>,
        found: &mut Vec<ProjectileHandle>,
    ) -> Result<(), Error> {
        precompiled!(|world: &World<N>,
                      area: Area<N>,
                      found: &mut Vec<ProjectileHandle>|
         -> Checked {
            area.check()?;
            world
                .simulation
                .projectiles
                .find_in_area(world.simulation.context(), &area, found);
            Ok(())
        })(self, area.into(), found)
    }

    /// Replaces the contents of `found` with the hitboxes that could hurt a body, and that may be
    /// `within` a distance of its position. They come in no set order.
    ///
    /// This is what a computer player needs to see. It does not matter whether the body is enabled.
    ///
    /// # Errors
    ///
    /// [`Error::Stale`] if the body has been removed.
    pub fn threats(
        &self,
        body: BodyHandle,
        within: f32,
        found: &mut Vec<Threat<N>>,
    ) -> Result<(), Error> {
        precompiled!(|world: &World<N>,
                      handle: BodyHandle,
                      within: f32,
                      found: &mut Vec<Threat<N>>|
         -> Checked {
            check::not_negative("within", within)?;
            let bodies = &world.simulation.collision.bodies;
            let body = bodies.user_body(handle)?;
            let threatened = Threatened {
                handle,
                body,
                position: bodies.motion(handle).to,
                within,
            };
            found.clear();
            world.simulation.projectiles.find_threats(
                world.simulation.context(),
                &threatened,
                found,
            );
            Ok(())
        })(self, body, within, found)
    }

    /// A filter that names no team takes its owner's. An owner that has been removed has none.
    fn with_owners_team(&self, filter: Filter) -> Filter {
        let owners_team = || self.simulation.collision.bodies.find(filter.owner?)?.team;
        Filter {
            team: filter.team.or_else(owners_team),
            ..filter
        }
    }
}
