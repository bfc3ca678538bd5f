//! What weapons do, measured on a firing range.

mod plot;
mod range;
mod report;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use enfilade::{Scene, WeaponId, check};
use rayon::prelude::*;

use self::range::Range;
pub use self::report::Report;
use self::report::{Row, Weapon};
use super::Drafts;

/// The furthest that is tried by default, in the target's radii.
const FURTHEST: f32 = 2000.0;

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
            || self.health.or(self.target_radius).is_some()
            || self.plot.is_some()
    }

    /// The weapons that are named, or else those of the scene's guns, or else perhaps all.
    pub fn names<const N: usize>(
        &self,
        scene: &Scene<N>,
        or_all: bool,
    ) -> Result<BTreeSet<String>> {
        self.weapon
            .iter()
            .try_for_each(|name| scene.arsenal.weapon(name).map(drop))?;
        let held: BTreeSet<WeaponId> = scene.guns().map(|(_, gun)| gun.weapon).collect();
        let is_wanted = |name: &&String| match (self.weapon.is_empty(), held.is_empty()) {
            (false, _) => self.weapon.contains(name),
            (true, false) => held.contains(&name.as_str().into()),
            (true, true) => or_all,
        };
        Ok(scene
            .arsenal
            .definitions()
            .weapons
            .keys()
            .filter(is_wanted)
            .cloned()
            .collect())
    }
}

pub fn study<const N: usize>(
    scene: &Scene<N>,
    names: &BTreeSet<String>,
    options: &Options,
    file: &str,
    drafts: &mut Drafts,
) -> Result<Report> {
    let side = scene
        .settings
        .field
        .map(|field| (field.max - field.min).0.into_iter().fold(0.0, f32::max));
    let (radius, health) = (
        options
            .target_radius
            .or(side.map(|side| side / 40.0))
            .unwrap_or(0.5),
        options.health.unwrap_or(100.0),
    );
    check::positive("--target-radius", radius)?;
    check::positive("--health", health)?;
    let mut given = options.distances.clone();
    given
        .iter()
        .try_for_each(|&distance| check::range("--distances", distance, radius.into(), 1e6))?;
    given.sort_by(f32::total_cmp);
    given.dedup();

    let measure = |name: &String| {
        let range = Range::new(scene, name, radius, health)?;
        let furthest = side.map_or(radius * FURTHEST, |side| 1.5 * side);
        let distances = if given.is_empty() {
            ladder(2.0 * radius, range.reach()?, furthest)
        } else {
            given.clone()
        };
        let rates = range.rates()?;
        let rows = distances
            .par_iter()
            .map(|&distance| range.row(distance, rates))
            .collect::<Result<Vec<Row>>>()?;
        anyhow::Ok(Weapon {
            name: name.clone(),
            distances: rows,
        })
    };
    let weapons = names.par_iter().map(measure).collect::<Result<_>>()?;
    let report = Report {
        target_radius: radius,
        target_health: health,
        weapons,
    };
    if let Some(out) = &options.plot {
        drafts.add(out, &plot::draw(file, &report).encode_png()?)?;
    }
    Ok(report)
}

/// Round distances, up to the first that is out of reach.
fn ladder(nearest: f32, reach: f32, furthest: f32) -> Vec<f32> {
    let round = (-10..7)
        .flat_map(|power| [1.0, 2.0, 3.0, 5.0, 7.0].map(|step| (step * 10f64.powi(power)) as f32));
    let mut distances: Vec<f32> = round.filter(|&distance| distance > nearest).collect();
    let within = distances.partition_point(|&distance| distance <= reach + nearest / 2.0) + 1;
    distances.truncate(
        within
            .min(distances.partition_point(|&distance| distance <= furthest))
            .max(1),
    );
    distances
}
