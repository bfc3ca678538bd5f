//! What was found out about weapons, as JSON and as text.

use std::io::{Result, Write};

use serde::Serialize;

use crate::analyze::table;
use crate::picture::format_number;
use crate::terminal::escape_controls;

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
    #[serde(rename = "distances")]
    pub rows: Vec<Row>,
}

/// What a weapon does at one distance.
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

/// A column of the table, and a chart of the plot.
pub struct Metric {
    pub heading: &'static str,
    pub value: fn(&Row) -> Option<f64>,
}

impl Metric {
    const fn new(heading: &'static str, value: fn(&Row) -> Option<f64>) -> Self {
        Self { heading, value }
    }
}

pub const METRICS: [Metric; 6] = [
    Metric::new("burst damage/s", |row| Some(row.burst_dps)),
    Metric::new("sustained damage/s", |row| Some(row.sustained_dps)),
    Metric::new("time to kill, s", |row| row.time_to_kill),
    Metric::new("hit rate, %", |row| Some(row.hit_rate * 100.0)),
    Metric::new("flight time, s", |row| row.flight_time),
    Metric::new("drop", |row| row.drop),
];

impl Report {
    pub fn title(&self, file: &str) -> String {
        let radius = format_number(self.target_radius);
        let health = format_number(self.target_health);
        format!("{file}: against a still target of radius {radius} and health {health}")
    }

    pub fn print(&self, out: &mut impl Write, file: &str) -> Result<()> {
        writeln!(out, "{}", self.title(file))?;
        for weapon in &self.weapons {
            writeln!(out, "  {}", escape_controls(&weapon.name))?;
            let headings = METRICS.iter().map(|metric| metric.heading.to_owned());
            let mut rows = vec![table::row("distance", headings)];
            for row in &weapon.rows {
                let values = METRICS.iter().map(|metric| (metric.value)(row));
                let cells = values.map(|value| value.map_or("-".into(), format_number));
                rows.push(table::row(&format_number(row.distance), cells));
            }
            table::print(out, 4, &rows)?;
        }
        Ok(())
    }
}
