//! What was found out about a pattern, as JSON and as text.

use std::io::{Result, Write};

use enfilade::{Bounds, Settings, Vec2, Vector};
use enfilade_kits::dodge::{Danger, Route};
use indicatif::HumanCount;
use serde::Serialize;

use super::arena::Arena;
use super::census::{Census, GRACE_SECONDS};
use super::survival::Survival;
use crate::analyze::table;
use crate::picture::format_number;
use crate::terminal::escape_controls;

/// The column at which the text after each label starts.
const INDENT: usize = 15;

#[derive(Serialize)]
pub struct Report {
    pub seconds: f64,
    pub rank: f64,
    seed: u64,
    bullets: Census,
    /// `None` in 3D.
    #[serde(flatten)]
    dodging: Option<Dodging>,
}

#[derive(Serialize)]
pub struct Dodging {
    player: Player,
    route: RouteSummary,
    reacts_to_player: bool,
    #[serde(rename = "safe_share")]
    safe_fraction: Option<f32>,
    safe_spots: Vec<SafeSpot>,
    survival: Vec<Survival>,
}

#[derive(Serialize)]
struct Player {
    speed: f32,
    focused_speed: f32,
    radius: f32,
    start: Vec2,
    field: Bounds<2>,
}

#[derive(Serialize)]
struct RouteSummary {
    found: bool,
    /// How long the best attempt lasted.
    seconds: f64,
    narrowest: Option<NarrowestPass>,
}

#[derive(Serialize)]
struct NarrowestPass {
    clearance: f32,
    time: f64,
    position: Vec2,
}

#[derive(Serialize)]
struct SafeSpot {
    position: Vec2,
    clearance: Option<f32>,
}

fn format_point(Vector([x, y]): Vec2) -> String {
    format!("({}, {})", format_number(x), format_number(y))
}

impl Report {
    pub fn new<const N: usize>(
        settings: &Settings<N>,
        ticks: usize,
        bullets: Census,
        dodging: Option<Dodging>,
    ) -> Self {
        Self {
            seconds: ticks as f64 / settings.tick_rate,
            rank: settings.rank,
            seed: settings.seed,
            bullets,
            dodging,
        }
    }

    pub fn has_route(&self) -> bool {
        self.dodging
            .as_ref()
            .is_some_and(|dodging| dodging.route.found)
    }

    /// The outcome of the search for a route, in one line.
    pub fn verdict(&self) -> String {
        let Some(Dodging { route, .. }) = &self.dodging else {
            return "not searched for, as the scene is in 3D".into();
        };
        if !route.found {
            return format!(
                "none found, which is not proof that none exists; the best attempt was hit at \
                 {:.2} s",
                route.seconds
            );
        }
        let Some(pass) = &route.narrowest else {
            return "found: nothing that is fired can hit the player".into();
        };
        format!(
            "found; its narrowest clearance is {}, at {:.2} s and {}",
            format_number(pass.clearance),
            pass.time,
            format_point(pass.position)
        )
    }

    pub fn print(&self, out: &mut impl Write, file: &str) -> Result<()> {
        let Self { rank, seed, .. } = self;
        let seconds = format_number(self.seconds);
        writeln!(out, "{file}: {seconds} s at rank {rank}, with seed {seed}")?;
        if let Some(dodging) = &self.dodging {
            dodging.player.print(out)?;
        }
        writeln!(out, "  route        {}", self.verdict())?;
        if let Some(dodging) = &self.dodging {
            dodging.print_safe_spots(out)?;
        }
        print_census(out, &self.bullets)?;
        if let Some(dodging) = &self.dodging {
            print_survival(out, &dodging.survival)?;
        }
        Ok(())
    }
}

impl Player {
    fn print(&self, out: &mut impl Write) -> Result<()> {
        writeln!(
            out,
            "  player       speed {}, focused {}, radius {}, from {} within {} to {}",
            format_number(self.speed),
            format_number(self.focused_speed),
            format_number(self.radius),
            format_point(self.start),
            format_point(self.field.min),
            format_point(self.field.max)
        )
    }
}

impl RouteSummary {
    fn new(route: &Route, tick_rate: f64) -> Self {
        let found = route.hurt.is_none();
        let narrowest = route.narrowest.filter(|_| found);
        Self {
            found,
            seconds: route.hurt.unwrap_or(route.moves.len()) as f64 / tick_rate,
            narrowest: narrowest.map(|pass| NarrowestPass {
                clearance: pass.clearance,
                time: pass.time,
                position: pass.position,
            }),
        }
    }
}

impl Dodging {
    pub fn new(arena: &Arena, route: &Route, danger: &Danger, survival: Vec<Survival>) -> Self {
        let safe_spots = danger.safe_spots.iter().map(|spot| SafeSpot {
            position: spot.position,
            clearance: spot.clearance,
        });
        Self {
            player: Player {
                speed: arena.avatar.speed,
                focused_speed: arena.avatar.focused_speed,
                radius: arena.avatar.radius,
                start: arena.start,
                field: arena.avatar.area,
            },
            route: RouteSummary::new(route, arena.scene.settings.tick_rate),
            reacts_to_player: danger.reacts,
            safe_fraction: danger.safe_share,
            safe_spots: safe_spots.collect(),
            survival,
        }
    }

    fn print_safe_spots(&self, out: &mut impl Write) -> Result<()> {
        if self.safe_spots.is_empty() {
            return writeln!(out, "  safe spots   none found");
        }
        match self.safe_fraction {
            Some(fraction) if fraction > 0.0 => {
                let percent = format_number(f64::from(fraction) * 100.0);
                writeln!(out, "  safe spots   {percent}% of the field, as at")?;
            }
            _ => writeln!(out, "  safe spots   at least")?,
        }
        for spot in &self.safe_spots {
            write!(out, "{:INDENT$}{}", "", format_point(spot.position))?;
            if let Some(clearance) = spot.clearance {
                write!(out, ", with a clearance of {}", format_number(clearance))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

fn print_census(out: &mut impl Write, census: &Census) -> Result<()> {
    let peak = HumanCount(census.peak as u64);
    let time = census.peak_time;
    writeln!(out, "  bullets      {peak} at the peak, at {time:.2} s")?;
    if census.never_end.is_empty() {
        writeln!(out, "  never end    none")?;
    } else {
        let kinds: Vec<String> = census
            .never_end
            .iter()
            .map(|(name, count)| format!("{count} of `{}`", escape_controls(name)))
            .collect();
        writeln!(
            out,
            "  never end    {}: still there {GRACE_SECONDS} s after firing stopped",
            kinds.join(", ")
        )?;
    }
    if census.dropped > 0 {
        let count = HumanCount(census.dropped as u64);
        writeln!(out, "  dropped      {count} launches, as the pool was full")?;
    }
    for fault in &census.faults {
        writeln!(out, "  fault        {}", escape_controls(fault))?;
    }
    Ok(())
}

/// Prints a table with a row for each strength and a column for each rank.
fn print_survival(out: &mut impl Write, results: &[Survival]) -> Result<()> {
    let Some(first) = results.first() else {
        return Ok(());
    };
    let games = first.games.len();
    writeln!(
        out,
        "  survival     computer players' seconds until a hit, the median of {games}; + is no hit"
    )?;
    // A heading ends in a space, so that it lines up with the digits and not the `+`.
    let heading = |result: &Survival| match result.rank {
        Some(rank) => format!("{rank} "),
        None => "any ".into(),
    };
    let cell = |result: &Survival| {
        let mostly_survived = 2 * result.survived > games;
        let mark = if mostly_survived { '+' } else { ' ' };
        format!("{:.1}{mark}", result.seconds)
    };
    let mut rows = Vec::new();
    for by_rank in results.chunk_by(|a, b| a.strength == b.strength) {
        if rows.is_empty() {
            rows.push(table::row("rank", by_rank.iter().map(heading)));
        }
        let strength = by_rank[0].strength.name();
        rows.push(table::row(strength, by_rank.iter().map(cell)));
    }
    table::print(out, INDENT, &rows)
}
