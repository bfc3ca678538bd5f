//! The hazards that are no projectile's hitbox: splash, beams and hitscans.

use std::collections::BTreeMap;

use enfilade::{
    BodyHandle, Bounds, Error, EventKind, GunHandle, ProjectileDef, ProjectileId, ProjectileRef,
    Target, Vec2, WeaponDef, WeaponId, World2,
};

use super::hazard::Hazard;
use super::walls::Walls;

/// A splash that walls may shield from is taken as this many rays.
const SPLASH_RAYS: u8 = 64;
/// A splash on a wall spreads from this fraction of its radius off the surface.
const SPLASH_GAP: f32 = 1e-3;

/// Reads attacks from a world's events and guns.
///
/// Anything counts that is not fired by the player or a body on its team. Only walls shield.
pub(super) struct Attacks {
    player: BodyHandle,
    area: Bounds<2>,
    walls: Walls,
    splashing: BTreeMap<ProjectileId, ProjectileDef>,
    /// The beams and hitscans.
    rays: BTreeMap<WeaponId, WeaponDef>,
}

impl Attacks {
    /// `area` is where the player can be.
    pub fn new(world: &World2, player: BodyHandle, area: Bounds<2>) -> Self {
        let arsenal = world.arsenal();
        let all = arsenal.definitions();
        let splashing = all
            .projectiles
            .iter()
            .filter(|(_, def)| def.splash.is_some());
        let rays = all
            .weapons
            .iter()
            .filter(|(_, def)| def.hitscan || def.beam.is_some());
        Self {
            player,
            area,
            walls: Walls::of(world),
            splashing: splashing
                .map(|(name, def)| (name.as_str().into(), def.clone()))
                .collect(),
            rays: rays
                .map(|(name, def)| (name.as_str().into(), def.clone()))
                .collect(),
        }
    }

    /// Adds those of the tick that has just run.
    pub fn add_last_tick(&self, world: &World2, hazards: &mut Vec<Hazard>) -> Result<(), Error> {
        for event in world.events() {
            match event.kind {
                EventKind::Detonated {
                    projectile,
                    position,
                } => self.add_splash(world, projectile, position, Vec2::ZERO, hazards),
                EventKind::Hit {
                    projectile,
                    contact,
                    ..
                } if contact.target != Target::Body(self.player) && !self.sticks(projectile) => {
                    self.add_splash(world, projectile, contact.point, contact.normal, hazards);
                }
                EventKind::Volley {
                    gun,
                    position,
                    direction,
                    ..
                } => hazards.extend(self.ray(world, gun, position, direction)?),
                _ => {}
            }
        }
        self.add_beams(world, hazards)
    }

    /// Adds the beams that are on.
    pub fn add_beams(&self, world: &World2, hazards: &mut Vec<Hazard>) -> Result<(), Error> {
        if self.rays.is_empty() {
            return Ok(());
        }
        for gun in world.guns() {
            let info = world.gun(gun)?;
            if let Some([muzzle, _]) = info.beam {
                hazards.extend(self.ray(world, gun, muzzle, info.aim)?);
            }
        }
        Ok(())
    }

    fn is_friend(&self, world: &World2, shooter: Option<BodyHandle>) -> bool {
        let team_of = |body: BodyHandle| world.body(body).ok()?.team;
        let team = shooter.and_then(team_of);
        shooter == Some(self.player) || (team.is_some() && team == team_of(self.player))
    }

    /// Whether its splash waits for its fuse, and does not come with its hit.
    fn sticks(&self, projectile: ProjectileRef) -> bool {
        let def = self.splashing.get(&projectile.definition);
        def.is_some_and(|def| def.sticky && def.fuse.is_some())
    }

    /// `normal` is that of the surface which it goes off on, or zero.
    fn add_splash(
        &self,
        world: &World2,
        projectile: ProjectileRef,
        centre: Vec2,
        normal: Vec2,
        hazards: &mut Vec<Hazard>,
    ) {
        let Some(def) = self.splashing.get(&projectile.definition) else {
            return;
        };
        let is_own = projectile.owner == Some(self.player);
        let hurts_friends = if is_own {
            def.self_hits
        } else {
            def.friendly_fire
        };
        if self.is_friend(world, projectile.owner) && !hurts_friends {
            return;
        }
        let radius = def.splash.unwrap_or_default().radius;
        let walls = self.walls.near(centre, radius);
        if walls.shapes().is_empty() {
            return hazards.push(Hazard::circle(centre, centre, radius));
        }
        let eye = centre + normal * (radius * SPLASH_GAP);
        let degrees = 360.0 / f32::from(SPLASH_RAYS);
        for ray in 0..SPLASH_RAYS {
            let rim = centre + Vec2::from_angle(degrees * f32::from(ray)) * radius;
            let end = walls.limit_ray(eye, rim);
            // Each is as wide as the gap between two at its end.
            let half_width = (end - eye).length() * degrees.to_radians() / 2.0;
            hazards.push(Hazard::line(eye, end, half_width));
        }
    }

    /// A gun's shot as far as the first wall, if it is a hostile beam or hitscan.
    fn ray(
        &self,
        world: &World2,
        gun: GunHandle,
        muzzle: Vec2,
        direction: Vec2,
    ) -> Result<Option<Hazard>, Error> {
        let gun = world.gun(gun)?;
        let Some(def) = self.rays.get(&gun.weapon) else {
            return Ok(None);
        };
        if self.is_friend(world, gun.carrier) {
            return Ok(None);
        }
        let Bounds { min, max } = self.area;
        let past_area = (muzzle - min).length() + (max - min).length();
        let barrel = gun.pivot.map_or(0.0, |pivot| (muzzle - pivot).length());
        let length = def
            .range
            .map_or(past_area, |range| past_area.min(range - barrel));
        let end = self.walls.limit_ray(muzzle, muzzle + direction * length);
        Ok(Some(Hazard::line(muzzle, end, 0.0)))
    }
}
