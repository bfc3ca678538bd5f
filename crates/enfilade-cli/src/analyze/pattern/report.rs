//! What was found out about a pattern, as JSON and as text.

use std::io::{Result, Write};

use enfilade::{Bounds, Settings, Vec2};
use enfilade_kits::dodge::{Danger, Route};
use indicatif::HumanCount;
use serde::Serialize;

use super::census::{Census, GRACE};
use super::player::Arena;
use super::survival::Survival;
use crate::analyze::table;
use crate::picture::figure;
use crate::words::plain;

#[derive(Serialize)]
pub struct Report {
    pub seconds: f64,
    pub rank: f64,
    seed: u64,
    #[serde(skip)]
    tick_rate: f64,
    bullets: Census,
    /// Absent in 3D.
    #[serde(flatten)]
    dodging: Option<Dodging>,
}

#[derive(Serialize)]
struct Dodging {
    player: Player,
    route: Finding,
    reacts_to_player: bool,
    safe_share: Option<f32>,
    safe_spots: Vec<Spot>,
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
struct Finding {
    found: bool,
    /// How long the best attempt lasted.
    seconds: f64,
    narrowest: Option<Narrowest>,
}

#[derive(Serialize)]
struct Narrowest {
    clearance: f32,
    time: f64,
    position: Vec2,
}

#[derive(Serialize)]
struct Spot {
    position: Vec2,
    clearance: Option<f32>,
}

fn place(position: Vec2) -> String {
    format!(
        "({}, {})",
        figure(position[0].into()),
        figure(position[1].into())
    )
}

impl Report {
    pub fn new<const N: usize>(settings: &Settings<N>, ticks: usize, bullets: Census) -> Self {
        let Settings {
            rank,
            seed,
            tick_rate,
            ..
        } = *settings;
        Self {
            seconds: ticks as f64 / tick_rate,
            rank,
            seed,
            tick_rate,
            bullets,
            dodging: None,
        }
    }

    pub fn with_dodging(
        self,
        arena: &Arena,
        route: &Route,
        danger: &Danger,
        survival: Vec<Survival>,
    ) -> Self {
        let (avatar, narrowest) = (
            arena.avatar,
            route.narrowest.filter(|_| route.hurt.is_none()),
        );
        let dodging = Dodging {
            player: Player {
                speed: avatar.speed,
                focused_speed: avatar.focused_speed,
                radius: avatar.radius,
                start: arena.start,
                field: avatar.area,
            },
            route: Finding {
                found: route.hurt.is_none(),
                seconds: route.hurt.unwrap_or(route.moves.len()) as f64 / self.tick_rate,
                narrowest: narrowest.map(|it| Narrowest {
                    clearance: it.clearance,
                    time: it.time,
                    position: it.position,
                }),
            },
            reacts_to_player: danger.reacts,
            safe_share: danger.safe_share,
            safe_spots: danger
                .safe_spots
                .iter()
                .map(|it| Spot {
                    position: it.position,
                    clearance: it.clearance,
                })
                .collect(),
            survival,
        };
        Self {
            dodging: Some(dodging),
            ..self
        }
    }

    pub fn has_route(&self) -> bool {
        self.dodging
            .as_ref()
            .is_some_and(|dodging| dodging.route.found)
    }

    /// The outcome of the search, in a line.
    pub fn verdict(&self) -> String {
        match self.dodging.as_ref().map(|dodging| &dodging.route) {
            None => "not searched for, as the scene is in 3D".into(),
            Some(Finding {
                found: true,
                narrowest: None,
                ..
            }) => "found: nothing that is fired can hit the player".into(),
            Some(Finding {
                found: true,
                narrowest:
                    Some(Narrowest {
                        clearance,
                        time,
                        position,
                    }),
                ..
            }) => {
                let clearance = figure((*clearance).into());
                format!(
                    "found; its narrowest clearance is {clearance}, at {time:.2} s and {}",
                    place(*position)
                )
            }
            Some(Finding { seconds, .. }) => {
                format!(
                    "none found, which is not proof that none exists; the best attempt was hit at {seconds:.2} s"
                )
            }
        }
    }

    pub fn print(&self, out: &mut impl Write, file: &str) -> Result<()> {
        writeln!(
            out,
            "{file}: {} s at rank {}, with seed {}",
            figure(self.seconds),
            self.rank,
            self.seed
        )?;
        if let Some(Player {
            speed,
            focused_speed,
            radius,
            start,
            field,
        }) = self.dodging.as_ref().map(|it| &it.player)
        {
            let [speed, focused, radius] =
                [speed, focused_speed, radius].map(|&value| figure(value.into()));
            let [start, min, max] = [*start, field.min, field.max].map(place);
            writeln!(
                out,
                "  player       speed {speed}, focused {focused}, radius {radius}, from {start} within {min} to {max}"
            )?;
        }
        writeln!(out, "  route        {}", self.verdict())?;
        self.dodging
            .iter()
            .try_for_each(|dodging| dodging.print_safe_spots(out))?;

        let Census {
            peak,
            peak_time,
            never_end,
            dropped,
            faults,
        } = &self.bullets;
        writeln!(
            out,
            "  bullets      {} at the peak, at {peak_time:.2} s",
            HumanCount(*peak as u64)
        )?;
        let kinds: Vec<String> = never_end
            .iter()
            .map(|(name, count)| format!("{count} of `{}`", plain(name)))
            .collect();
        if kinds.is_empty() {
            writeln!(out, "  never end    none")?;
        } else {
            writeln!(
                out,
                "  never end    {}: still there {GRACE} s after firing stopped",
                kinds.join(", ")
            )?;
        }
        if *dropped > 0 {
            writeln!(
                out,
                "  dropped      {} launches, as the pool was full",
                HumanCount(*dropped as u64)
            )?;
        }
        faults
            .iter()
            .try_for_each(|fault| writeln!(out, "  fault        {}", plain(fault)))?;
        self.dodging
            .iter()
            .try_for_each(|dodging| dodging.print_survival(out))
    }
}

impl Dodging {
    fn print_safe_spots(&self, out: &mut impl Write) -> Result<()> {
        let headline = match (self.safe_spots.is_empty(), self.safe_share) {
            (true, _) => "none found".into(),
            (false, Some(share)) if share > 0.0 => {
                format!("{}% of the field, as at", figure(f64::from(share) * 100.0))
            }
            (false, _) => "at least".into(),
        };
        writeln!(out, "  safe spots   {headline}")?;
        self.safe_spots.iter().try_for_each(|spot| {
            let clearance = spot
                .clearance
                .map(|it| format!(", with a clearance of {}", figure(it.into())));
            writeln!(
                out,
                "{:15}{}{}",
                "",
                place(spot.position),
                clearance.unwrap_or_default()
            )
        })
    }

    fn print_survival(&self, out: &mut impl Write) -> Result<()> {
        let Some(games) = self.survival.first().map(|first| first.games.len()) else {
            return Ok(());
        };
        writeln!(
            out,
            "  survival     computer players' seconds until a hit, the median of {games}; + is no hit"
        )?;
        let seconds = |it: &Survival| {
            format!(
                "{:.1}{}",
                it.seconds,
                if 2 * it.survived > games { '+' } else { ' ' }
            )
        };
        let strengths = || self.survival.chunk_by(|a, b| a.strength == b.strength);
        let rank = |it: &Survival| it.rank.map_or("any ".into(), |rank| format!("{rank} "));
        let mut rows: Vec<Vec<String>> = strengths()
            .take(1)
            .map(|row| table::row("rank", row.iter().map(rank)))
            .collect();
        rows.extend(
            strengths().map(|row| table::row(row[0].strength.name(), row.iter().map(seconds))),
        );
        table::print(out, 15, &rows)
    }
}
