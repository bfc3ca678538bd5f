//! What weapons do, measured on a firing range.

mod plot;
mod range;
mod report;
mod shooter;
mod trial;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use enfilade::{Scene, WeaponId, check};
use rayon::prelude::*;

use self::range::FiringRange;
pub use self::report::Report;
use self::report::Weapon;
use super::PendingFiles;

/// The defaults that the options' help states.
const DEFAULT_HEALTH: f32 = 100.0;
const DEFAULT_RADIUS: f32 = 0.5;
const RADII_PER_FIELD: f32 = 40.0;
/// The default distances end at this many of the field's longer side, or with no field at this many
/// of the target's radius.
const FURTHEST_IN_FIELDS: f32 = 1.5;
const FURTHEST_IN_RADII: f32 = 2000.0;
/// The limit on `--distances`.
const MAX_DISTANCE: f64 = 1e6;

#[derive(clap::Args)]
#[group(id = "weapons")]
pub struct Options {
    /// A weapon to measure; repeat it for more [default: those of the scene's guns, or all]
    #[arg(long, value_name = "NAME")]
    weapon: Vec<String>,
    /// To the target's centre [default: round numbers, out to each weapon's reach]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    distances: Vec<f32>,
    /// The target's health [default: 100]
    #[arg(long)]
    health: Option<f32>,
    /// The target's radius [default: 0.5, or 1/40 of the field's longer side]
    #[arg(long, value_name = "RADIUS")]
    target_radius: Option<f32>,
    /// Draw the figures against distance, as a PNG.
    #[arg(long, value_name = "OUT")]
    plot: Option<PathBuf>,
}

impl Options {
    pub fn is_asked_for(&self) -> bool {
        !self.weapon.is_empty()
            || !self.distances.is_empty()
            || self.health.is_some()
            || self.target_radius.is_some()
            || self.plot.is_some()
    }

    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.plot.iter()
    }

    /// The names of the weapons to measure: those that the options name, or else those of the
    /// scene's guns, or else all of them if `default_to_all`.
    pub fn select<const N: usize>(
        &self,
        scene: &Scene<N>,
        default_to_all: bool,
    ) -> Result<BTreeSet<String>> {
        if !self.weapon.is_empty() {
            for name in &self.weapon {
                // This fails for a weapon that the scene lacks.
                scene.arsenal.weapon(name)?;
            }
            return Ok(self.weapon.iter().cloned().collect());
        }
        let in_guns: BTreeSet<WeaponId> = scene.guns().map(|(_, gun)| gun.weapon).collect();
        let wants_all = in_guns.is_empty() && default_to_all;
        let names = scene.arsenal.definitions().weapons.keys();
        let wanted = names.filter(|name| wants_all || in_guns.contains(&name.as_str().into()));
        Ok(wanted.cloned().collect())
    }

    /// The distances that the options give, in rising order.
    fn checked_distances(&self, target_radius: f32) -> Result<Vec<f32>> {
        for &distance in &self.distances {
            check::range("--distances", distance, target_radius.into(), MAX_DISTANCE)?;
        }
        let mut distances = self.distances.clone();
        distances.sort_by(f32::total_cmp);
        distances.dedup();
        Ok(distances)
    }
}

pub fn analyze<const N: usize>(
    scene: &Scene<N>,
    names: &BTreeSet<String>,
    options: &Options,
    file: &str,
    pending: &mut PendingFiles,
) -> Result<Report> {
    let field_side = scene.settings.field.map(|field| {
        let size = field.max - field.min;
        size.0.into_iter().fold(0.0, f32::max)
    });
    let default_radius = field_side.map_or(DEFAULT_RADIUS, |side| side / RADII_PER_FIELD);
    let radius = options.target_radius.unwrap_or(default_radius);
    let health = options.health.unwrap_or(DEFAULT_HEALTH);
    check::positive("--target-radius", radius)?;
    check::positive("--health", health)?;
    let given_distances = options.checked_distances(radius)?;
    let furthest = match field_side {
        Some(side) => FURTHEST_IN_FIELDS * side,
        None => FURTHEST_IN_RADII * radius,
    };

    let measure = |name: &String| {
        let range = FiringRange::new(scene, name, radius, health)?;
        let distances = if given_distances.is_empty() {
            default_distances(radius, range.reach()?, furthest)
        } else {
            given_distances.clone()
        };
        let rates = range.fire_rates()?;
        let rows = distances
            .par_iter()
            .map(|&distance| range.measure_at(distance, rates))
            .collect::<Result<_>>()?;
        anyhow::Ok(Weapon {
            name: name.clone(),
            rows,
        })
    };
    let report = Report {
        target_radius: radius,
        target_health: health,
        weapons: names.par_iter().map(measure).collect::<Result<_>>()?,
    };
    if let Some(out) = &options.plot {
        pending.add(out, &plot::draw(file, &report).encode_png()?)?;
    }
    Ok(report)
}

/// Round distances, up to the first that is out of reach but not past `furthest`.
fn default_distances(target_radius: f32, reach: f32, furthest: f32) -> Vec<f32> {
    let mut distances = Vec::new();
    for power in -10..7 {
        for digit in [1.0, 2.0, 3.0, 5.0, 7.0] {
            distances.push((digit * 10f64.powi(power)) as f32);
        }
    }
    distances.retain(|&distance| distance > 2.0 * target_radius);
    let in_reach = distances.partition_point(|&distance| distance <= reach + target_radius);
    let allowed = distances.partition_point(|&distance| distance <= furthest);
    distances.truncate((in_reach + 1).min(allowed).max(1));
    distances
}
