//! Fires at one target until it would be dead, and counts what happens.

use std::collections::HashMap;

use anyhow::Result;
use enfilade::{BodyHandle, Event, EventKind, ProjectileId, ProjectileRef, Target, WeaponDef};

use super::shooter::Shooter;

/// A trial fires at least this many volleys, unless it times out.
const MIN_VOLLEYS: usize = 40;
/// How long a trial fires at most, and how long it then waits for its shots to land, in seconds.
pub const TIMEOUT: f64 = 30.0;
/// The fraction of the target's health that is allowed for the rounding of many small damages.
const KILL_TOLERANCE: f64 = 1e-6;

/// What the trials at one distance add up to.
#[derive(Default)]
pub struct Totals {
    pub volleys: usize,
    pub launches: usize,
    pub hits: usize,
    /// The sum over all hits.
    pub flight_time: f64,
    pub damage: f64,
    /// One for each trial. It is infinite if the target lived.
    pub kill_times: Vec<f64>,
}

pub struct Trial<'a> {
    weapon: &'a WeaponDef,
    target: BodyHandle,
    health: f32,
    /// The definition whose launches count, so that children do not. For a pattern, all count.
    counted: Option<ProjectileId>,
    /// By serial number, the launch time of each counted shot that has not yet hit.
    launch_times: HashMap<u64, f64>,
    damage: f64,
    kill_time: f64,
    totals: &'a mut Totals,
}

impl<'a> Trial<'a> {
    /// The body `target` never dies: its damage is counted against `health` here.
    pub fn new(
        weapon: &'a WeaponDef,
        target: BodyHandle,
        health: f32,
        totals: &'a mut Totals,
    ) -> Self {
        let counted = match weapon.pattern {
            Some(_) => None,
            None => Some(ProjectileId::from(weapon.projectile.as_str())),
        };
        Self {
            weapon,
            target,
            health,
            counted,
            launch_times: HashMap::new(),
            damage: 0.0,
            kill_time: f64::INFINITY,
            totals,
        }
    }

    /// Runs the trial, and adds it to the totals.
    pub fn run<const N: usize>(mut self, mut shooter: Shooter<'_, N>) -> Result<()> {
        while !shooter.is_at_limit() {
            self.count(shooter.step()?);
            let volleys = shooter.volley_times.len();
            let has_timed_out = shooter.world.time() >= TIMEOUT && volleys > 0;
            let has_enough = self.kill_time.is_finite() && volleys >= MIN_VOLLEYS;
            if has_timed_out || has_enough {
                break;
            }
        }

        let world = &mut shooter.world;
        world.cancel_fire(shooter.gun)?;
        let end = world.time() + TIMEOUT;
        // A pattern may wait before it fires, so an empty sky does not show that it has ended.
        let is_pattern = self.weapon.pattern.is_some();
        while world.time() < end && (is_pattern || world.projectile_count() > 0) {
            world.step();
            self.count(world.events());
        }

        let volleys = shooter.volley_times.len();
        if self.weapon.beam.is_some() {
            self.totals.launches += volleys;
        }
        self.totals.volleys += volleys;
        self.totals.damage += self.damage;
        self.totals.kill_times.push(self.kill_time);
        Ok(())
    }

    fn count<const N: usize>(&mut self, events: &[Event<N>]) {
        let our_target = Target::Body(self.target);
        for event in events {
            match event.kind {
                EventKind::Launched { projectile, .. } => self.count_launch(projectile, event.time),
                EventKind::Hit {
                    projectile,
                    contact,
                    damage,
                    ..
                } if contact.target == our_target => {
                    self.count_hit(Some(projectile), damage, event.time);
                }
                EventKind::Splashed {
                    projectile,
                    target,
                    damage,
                    ..
                } if target == our_target => self.count_hit(Some(projectile), damage, event.time),
                EventKind::Burned { damage, .. } => self.count_hit(None, damage, event.time),
                _ => {}
            }
        }
    }

    fn count_launch(&mut self, projectile: ProjectileRef, time: f64) {
        if self.counted.is_none_or(|id| id == projectile.definition) {
            self.launch_times.insert(projectile.serial, time);
            self.totals.launches += 1;
        }
    }

    /// A beam has no `projectile`. All damage counts, but each counted shot is only one hit.
    fn count_hit(&mut self, projectile: Option<ProjectileRef>, damage: f32, time: f64) {
        let launch_time = match projectile {
            Some(projectile) => self.launch_times.remove(&projectile.serial),
            None => Some(time),
        };
        if let Some(launch_time) = launch_time {
            self.totals.hits += 1;
            self.totals.flight_time = self.totals.flight_time + time - launch_time;
        }
        self.damage += f64::from(damage);
        if self.damage >= f64::from(self.health) * (1.0 - KILL_TOLERANCE) {
            self.kill_time = self.kill_time.min(time);
        }
    }
}
