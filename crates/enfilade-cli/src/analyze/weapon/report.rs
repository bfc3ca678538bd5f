//! What was found out about weapons, as JSON and as text.

use std::io::{Result, Write};

use serde::Serialize;

use crate::analyze::table;
use crate::picture::figure;
use crate::words::plain;

#[derive(Serialize)]
pub struct Report {
    pub target_radius: f32,
    pub target_health: f32,
    #[serde(rename = "list")]
    pub weapons: Vec<Weapon>,
}

#[derive(Serialize)]
pub struct Weapon {
    pub name: String,
    pub distances: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    pub distance: f32,
    pub burst_dps: f64,
    pub sustained_dps: f64,
    pub time_to_kill: Option<f64>,
    pub hit_rate: f64,
    pub flight_time: Option<f64>,
    pub drop: Option<f64>,
}

type Measure = fn(&Row) -> Option<f64>;

/// Each with its heading.
pub const MEASURES: [(&str, Measure); 6] = [
    ("burst damage/s", |row| Some(row.burst_dps)),
    ("sustained damage/s", |row| Some(row.sustained_dps)),
    ("time to kill, s", |row| row.time_to_kill),
    ("hit rate, %", |row| Some(row.hit_rate * 100.0)),
    ("flight time, s", |row| row.flight_time),
    ("drop", |row| row.drop),
];

impl Report {
    pub fn title(&self, file: &str) -> String {
        let [radius, health] =
            [self.target_radius, self.target_health].map(|value| figure(value.into()));
        format!("{file}: against a still target of radius {radius} and health {health}")
    }

    pub fn print(&self, out: &mut impl Write, file: &str) -> Result<()> {
        writeln!(out, "{}", self.title(file))?;
        for weapon in &self.weapons {
            writeln!(out, "  {}", plain(&weapon.name))?;
            let mut rows = vec![table::row(
                "distance",
                MEASURES.iter().map(|&(heading, _)| heading.into()),
            )];
            for row in &weapon.distances {
                let cells = MEASURES
                    .iter()
                    .map(|(_, measure)| measure(row).map_or("-".into(), figure));
                rows.push(table::row(&figure(row.distance.into()), cells));
            }
            table::print(out, 4, &rows)?;
        }
        Ok(())
    }
}
