//! Checks a projectile's definition.

use super::{
    Attach, Bounce, Critical, DamageFalloff, Fuse, Homing, Physical, ProjectileDef, Response, Seek,
    Splash,
};
use crate::check::{self, Checked, Faults};
use crate::defs::Definitions;
use crate::defs::pattern::{Linker, compile_timeline};
use crate::geometry::Shape;
use crate::limits;
use crate::math::Coords;

impl ProjectileDef {
    /// `dimensions` is that of the world, once there is one.
    pub(crate) fn faults(&self, all: &Definitions, dimensions: Option<usize>) -> Faults {
        let mut faults = Faults::of(self.hitbox_checks(dimensions));
        faults.note(self.flight_checks(dimensions));
        faults.note(self.damage_checks());
        faults.optional("physical", self.physical.as_ref().map(Physical::checks));
        faults.optional("attach", self.attach.as_ref().map(Attach::checks));
        self.check_lasers(&mut faults);
        let (_, timeline) = compile_timeline("", &self.timeline, all, dimensions, Linker::UNLINKED);
        faults.0.extend(timeline.0);
        faults.optional("seek", self.seek.as_ref().map(Seek::checks));
        faults.under("look", self.look.checks(dimensions));
        faults.under("effects", self.effects.checks());
        faults.optional("falloff", self.falloff.as_ref().map(DamageFalloff::checks));
        faults.optional("critical", self.critical.as_ref().map(Critical::checks));
        faults.optional("bounce", self.bounce.as_ref().map(Bounce::checks));
        faults.optional("splash", self.splash.as_ref().map(Splash::checks));
        faults.optional("fuse", self.fuse.as_ref().map(Fuse::checks));
        faults.under("surfaces", self.surfaces.values().map(Response::check));
        faults.each("children", self.children.iter().enumerate(), |child| {
            Faults::of(child.checks(all, self.fuse.is_some()))
        });
        faults
    }

    fn hitbox_checks(&self, dimensions: Option<usize>) -> [Checked; 3] {
        let check_offset = |offset| check::coords("offset", offset, dimensions);
        [
            self.shape.check(dimensions),
            check::some(self.offset, check_offset),
            check::some(self.scale, |scale| check_scale(scale, dimensions)),
        ]
    }

    fn flight_checks(&self, dimensions: Option<usize>) -> [Checked; 13] {
        let finite_lifetime = self.lifetime.filter(|&life| life != f64::INFINITY);
        let limits_cross = match (self.min_speed, self.max_speed) {
            (Some(min), Some(max)) => min > max,
            _ => false,
        };
        [
            check::some(finite_lifetime, |life| check::interval("lifetime", life)),
            check::seconds("delay", self.delay),
            check::number("acceleration", self.acceleration),
            check::some(self.min_speed, |speed| check::number("min_speed", speed)),
            check::some(self.max_speed, |speed| check::number("max_speed", speed)),
            check::that("max_speed", !limits_cross, "must be at least `min_speed`"),
            check::turn_rate("turn_rate", self.turn_rate),
            check::some(self.turn_axis, |axis| check_turn_axis(axis, dimensions)),
            check::range("gravity_scale", self.gravity_scale, -1e3, 1e3),
            check::not_negative("drag", self.drag),
            check::not_negative("quadratic_drag", self.quadratic_drag),
            check::some(self.homing, Homing::check),
            check::that(
                "chase",
                !self.chase || self.homing.is_some(),
                "needs `homing`",
            ),
        ]
    }

    fn damage_checks(&self) -> [Checked; 5] {
        [
            check::not_negative("damage", self.damage),
            check::some(self.rehit, |rehit| check::interval("rehit", rehit)),
            check::some(self.health, |health| check::positive("health", health)),
            check::that(
                "sets",
                self.sets.is_empty() || self.health.is_some(),
                "needs `health`, to be shot at",
            ),
            check::that(
                "health",
                self.health.is_none() || self.shape != Shape::Point,
                "needs a `shape`, as nothing can hit a point",
            ),
        ]
    }

    fn check_lasers(&self, faults: &mut Faults) {
        let is_centred = self.offset.is_none();
        if let Some(laser) = self.laser {
            faults.under("laser", laser.checks());
            let is_alone = self.shape == Shape::Point && is_centred && self.trail.is_none();
            let problem = "cannot go with `shape`, `offset` or `trail`";
            faults.note([check::that("laser", is_alone, problem)]);
        }
        if let Some(trail) = self.trail {
            let is_round = matches!(self.shape, Shape::Circle(_) | Shape::Sphere(_));
            let problem = "needs a circle or sphere with no `offset`";
            faults.note([
                check::that("trail", is_round && is_centred, problem),
                check::range(
                    "trail.seconds",
                    trail.seconds,
                    limits::INTERVAL,
                    limits::HISTORY,
                ),
            ]);
        }
    }
}

fn check_scale(scale: Coords, dimensions: Option<usize>) -> Checked {
    check::coords("scale", scale, dimensions)?;
    for &factor in scale.as_slice() {
        check::range("scale", factor, 1e-3, 1e3)?;
    }
    Ok(())
}

fn check_turn_axis(axis: Coords, dimensions: Option<usize>) -> Checked {
    check::that("turn_axis", dimensions != Some(2), "is only for 3D")?;
    check::coords("turn_axis", axis, Some(3))?;
    check::direction("turn_axis", axis.vector::<3>())?;
    Ok(())
}
