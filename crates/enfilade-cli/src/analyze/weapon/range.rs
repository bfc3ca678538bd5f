//! A firing range: one gun and one still target, in a scene's gravity and wind.

use anyhow::Result;
use enfilade::{
    Body, Bounds, EventKind, Pointing, ProjectileDef, ProjectileHandle, Scene, Settings, Shape,
    Vector, WeaponDef, WeaponId, World,
};

use super::report::Row;
use super::shooter::Shooter;
use super::trial::{TIMEOUT, Totals, Trial};

/// The trials at each distance. Each has its own seed.
const TRIALS: u64 = 5;

/// Volleys per second.
#[derive(Clone, Copy)]
pub struct FireRates {
    /// With no reloading, overheating or spinning up.
    burst: f64,
    sustained: f64,
}

pub struct FiringRange<'a, const N: usize> {
    scene: &'a Scene<N>,
    id: WeaponId,
    weapon: &'a WeaponDef,
    target_radius: f32,
    target_health: f32,
}

impl<'a, const N: usize> FiringRange<'a, N> {
    pub fn new(
        scene: &'a Scene<N>,
        weapon_name: &str,
        target_radius: f32,
        target_health: f32,
    ) -> Result<Self> {
        Ok(Self {
            scene,
            id: scene.arsenal.weapon(weapon_name)?,
            weapon: &scene.arsenal.definitions().weapons[weapon_name],
            target_radius,
            target_health,
        })
    }

    /// How far the weapon's shots get. For a pattern that is not known, and counts as infinite.
    pub fn reach(&self) -> Result<f32> {
        if self.weapon.pattern.is_some() {
            return Ok(f32::INFINITY);
        }
        let world = self.empty_world(self.target_radius, 0)?;
        Ok(world.weapon_stats(self.id)?.reach)
    }

    /// A world with room for a target at `distance`, and the seed of a trial.
    fn empty_world(&self, distance: f32, trial: u64) -> Result<World<N>> {
        let original = self.scene.settings;
        let mut settings = Settings {
            bounds: None,
            field: None,
            seed: original.seed.wrapping_add(trial),
            report_launches: true,
            ..original
        };
        // The default lifetime depends on whether there are bounds. So a scene that has any keeps
        // some, well out of the way.
        if original.bounds.is_some() || original.field.is_some() {
            let far = Vector([(100.0 * distance).min(1e9); N]);
            settings.bounds = Some(Bounds {
                min: -far,
                max: far,
            });
        }
        Ok(World::new(&self.scene.arsenal, settings)?)
    }

    /// A shooter with a changed copy of the weapon.
    fn variant_shooter(
        &self,
        distance: f32,
        change: fn(&mut WeaponDef, &mut ProjectileDef),
    ) -> Result<Shooter<'a, N>> {
        let mut world = self.empty_world(distance, 0)?;
        let variant = world.derive_weapon("variant", self.id, change)?;
        Shooter::new(world, variant, self.weapon)
    }

    pub fn fire_rates(&self) -> Result<FireRates> {
        let unhindered = self.variant_shooter(self.target_radius, |weapon, _| {
            weapon.magazine = None;
            weapon.heat = None;
            weapon.spin_up = None;
        })?;
        let burst = unhindered.measure_rate(false)?;

        let has_pauses = self.weapon.magazine.is_some() || self.weapon.heat.is_some();
        let world = self.empty_world(self.target_radius, 0)?;
        let sustained = Shooter::new(world, self.id, self.weapon)?.measure_rate(has_pauses)?;
        Ok(FireRates { burst, sustained })
    }

    pub fn measure_at(&self, distance: f32, rates: FireRates) -> Result<Row> {
        let mut totals = Totals::default();
        for trial in 0..TRIALS {
            self.run_trial(distance, trial, &mut totals)?;
        }
        totals.kill_times.sort_by(f64::total_cmp);
        let median_kill_time = totals.kill_times[totals.kill_times.len() / 2];
        let damage_per_volley = totals.damage / totals.volleys.max(1) as f64;
        Ok(Row {
            distance,
            hit_rate: totals.hits as f64 / totals.launches.max(1) as f64,
            burst_dps: damage_per_volley * rates.burst,
            sustained_dps: damage_per_volley * rates.sustained,
            time_to_kill: median_kill_time.is_finite().then_some(median_kill_time),
            flight_time: (totals.hits > 0).then(|| totals.flight_time / totals.hits as f64),
            drop: self.drop_at(distance)?,
        })
    }

    fn run_trial(&self, distance: f32, trial: u64, totals: &mut Totals) -> Result<()> {
        let position = Vector::X * distance;
        let mut world = self.empty_world(distance, trial)?;
        let target = world.add_body(self.target_body(position))?;
        let mut shooter = Shooter::new(world, self.id, self.weapon)?;
        shooter
            .world
            .point_gun(shooter.gun, Pointing::At(position))?;
        Trial::new(self.weapon, target, self.target_health, totals).run(shooter)
    }

    /// A body on every layer, and in every set that the gun or a seeker looks in.
    fn target_body(&self, position: Vector<N>) -> Body<N> {
        let projectiles = self.scene.arsenal.definitions().projectiles.values();
        let seeker_sets = projectiles.filter_map(|projectile| projectile.seek?.set);
        let sphere = Body::new(Shape::Sphere(self.target_radius));
        Body {
            sets: seeker_sets.chain(self.weapon.target_set).collect(),
            ..sphere.at(position).layers(u32::MAX)
        }
    }

    /// How far a shot that is fired level has fallen at a distance, if it gets there.
    fn drop_at(&self, distance: f32) -> Result<Option<f64>> {
        if self.weapon.pattern.is_some() {
            return Ok(None);
        }
        if self.weapon.hitscan || self.weapon.beam.is_some() {
            let is_in_reach = distance - self.target_radius <= self.reach()?;
            return Ok(is_in_reach.then_some(0.0));
        }
        let mut shooter = self.variant_shooter(distance, |weapon, _| {
            weapon.pellets = 1;
            weapon.spread = 0.0;
            weapon.bloom = None;
            weapon.recoil = None;
            weapon.burst = None;
        })?;
        let gun = shooter.gun;
        shooter.world.point_gun(gun, Pointing::Along(Vector::X))?;
        let Some((shot, muzzle)) = fire_one_shot(&mut shooter)? else {
            return Ok(None);
        };
        shooter.world.remove_gun(gun)?;
        let height = height_at(shooter.world, shot, muzzle, distance);
        Ok(height.map(|height| f64::from(muzzle[1] - height)))
    }
}

/// Fires until a shot is launched, and gives it with the position of its launch.
fn fire_one_shot<const N: usize>(
    shooter: &mut Shooter<'_, N>,
) -> Result<Option<(ProjectileHandle, Vector<N>)>> {
    while !shooter.is_at_limit() {
        for event in shooter.step()? {
            if let EventKind::Launched {
                projectile,
                position,
                ..
            } = event.kind
            {
                return Ok(Some((projectile.handle, position)));
            }
        }
    }
    Ok(None)
}

/// Follows a shot from its muzzle, and gives its y as it passes x = `distance`.
fn height_at<const N: usize>(
    mut world: World<N>,
    shot: ProjectileHandle,
    muzzle: Vector<N>,
    distance: f32,
) -> Option<f32> {
    let end = world.time() + TIMEOUT;
    let mut from = muzzle;
    while world.time() < end {
        let to = world.projectile(shot).ok()?.position;
        if to[0] >= distance && to[0] > from[0] {
            let fraction = (distance - from[0]) / (to[0] - from[0]);
            return Some(from.lerp(to, fraction)[1]);
        }
        from = to;
        world.step();
    }
    None
}
