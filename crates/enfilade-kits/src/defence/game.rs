//! A game in play, and its tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use enfilade::{
    Arsenal, BodyHandle, Error, EventKind, GameData, Shot, Tag, Target, Vec2, World2, check,
};

use super::orders::{BuiltTower, cell_of};
use super::plan::{Plan, centre};
use super::waves::{Moves, Stream};
use super::{Cell, Ground, MapDef, Rules};
use crate::checksum;

/// One game on one map. A clone is a snapshot of it.
#[derive(Clone, Debug)]
pub struct Defence {
    pub(super) world: World2,
    pub(super) arsenal: Arsenal,
    pub(super) rules: Arc<Rules>,
    pub(super) map: Arc<MapDef>,
    pub(super) plan: Arc<Plan>,
    pub(super) random: fastrand::Rng,
    pub(super) phase: Phase,
    pub(super) wave: usize,
    pub(super) money: u32,
    pub(super) lives: u32,
    pub(super) towers: BTreeMap<Cell, BuiltTower>,
    /// In the order of their ids.
    pub(super) enemies: Vec<Enemy>,
    pub(super) entered: u64,
    pub(super) streams: Vec<Stream>,
    pub(super) notices: Vec<Notice>,
    pub(super) moves: Moves,
}

/// How far a game has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// The map is clear.
    Rest {
        /// The world's time at which the next wave begins.
        until: f64,
    },
    /// A wave is on the map, or still entering.
    Attack,
    /// The last wave has been cleared.
    Won,
    /// No lives are left.
    Lost,
}

/// An enemy on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enemy {
    /// How many entered before it. This is its body's user value.
    pub id: u64,
    /// The name of its kind.
    pub kind: Tag,
    /// Its body, which has its health.
    pub body: BodyHandle,
    /// Where it is.
    pub position: Vec2,
    /// How it is moving.
    pub velocity: Vec2,
    /// The health that it entered with.
    pub full_health: f32,
    /// The money for destroying it.
    pub bounty: u32,
    pub(super) harm: u32,
    pub(super) lane: usize,
    pub(super) entered: f64,
    /// From the middle of its lane.
    pub(super) offset: Vec2,
    pub(super) speed: f32,
}

/// Something that happened in a step, besides the world's own events.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// This wave began, counting from 0.
    WaveBegan(usize),
    /// This wave was cleared, and its bonus paid.
    WaveCleared(usize),
    /// An enemy was destroyed, and its bounty paid.
    Killed(Enemy),
    /// An enemy reached the end of its lane.
    Leaked(Enemy),
    /// A mortar fired.
    Lobbed {
        /// The mortar.
        from: Vec2,
        /// Where its shell will land.
        to: Vec2,
        /// How long that takes.
        seconds: f64,
    },
}

impl Defence {
    /// Starts a game on the map of this name.
    pub fn new(arsenal: &Arsenal, rules: &Rules, map: &str) -> Result<Self, Error> {
        rules.faults(arsenal.definitions()).first()?;
        check::known("map", map, "map", &rules.maps)?;
        let map = &rules.maps[map];
        let mut game = Self {
            world: World2::new(arsenal, rules.world)?,
            arsenal: arsenal.clone(),
            rules: Arc::new(rules.clone()),
            map: Arc::new(map.clone()),
            plan: Arc::new(Plan::new(map)),
            random: fastrand::Rng::with_seed(rules.world.seed),
            phase: Phase::Rest {
                until: map.waves[0].rest,
            },
            wave: 0,
            money: map.money,
            lives: map.lives,
            towers: BTreeMap::new(),
            enemies: Vec::new(),
            entered: 0,
            streams: Vec::new(),
            notices: Vec::new(),
            moves: Moves::default(),
        };
        game.post_garrison()?;
        Ok(game)
    }

    /// Runs one tick of the world. Once the game is over, it does nothing.
    pub fn step(&mut self) -> Result<(), Error> {
        self.notices.clear();
        match self.phase {
            Phase::Won | Phase::Lost => return Ok(()),
            Phase::Rest { until } if until <= self.world.time() => self.begin_wave(until),
            _ => {}
        }
        self.send_enemies()?;
        self.march()?;
        self.world.step();
        self.lob_shells()?;
        self.collect_bounties()?;
        self.judge();
        Ok(())
    }

    fn lob_shells(&mut self) -> Result<(), Error> {
        for index in 0..self.world.events().len() {
            let EventKind::Volley {
                user,
                target: Some(Target::Body(body)),
                ..
            } = self.world.events()[index].kind
            else {
                continue;
            };
            let tower = self.towers[&cell_of(user)];
            let Some(shell) = &self.rules.towers[tower.kind].levels[tower.level].shell else {
                continue;
            };
            let id = self.world.body(body)?.user;
            let Ok(place) = self.enemies.binary_search_by_key(&id, |enemy| enemy.id) else {
                continue;
            };
            let seconds = self.arsenal.definitions().projectiles[shell].delay;
            let to = self.place_at(&self.enemies[place], self.world.time() + seconds);
            // As a batch, so that a full pool drops the shell as it would any other shot.
            self.world
                .launch_batch(&[Shot::new(shell.as_str().into(), to, Vec2::ZERO).user(user)])?;
            self.notices.push(Notice::Lobbed {
                from: centre(tower.cell),
                to,
                seconds,
            });
        }
        Ok(())
    }

    fn collect_bounties(&mut self) -> Result<(), Error> {
        let destroyed = self
            .world
            .events()
            .iter()
            .filter_map(|event| match event.kind {
                EventKind::Destroyed {
                    target: Target::Body(_),
                    target_user,
                    ..
                } => Some(target_user),
                _ => None,
            });
        let mut ids: Vec<u64> = destroyed.collect();
        if ids.is_empty() {
            return Ok(());
        }
        ids.sort_unstable();
        for enemy in self
            .enemies
            .extract_if(.., |enemy| ids.binary_search(&enemy.id).is_ok())
        {
            self.world.remove_body(enemy.body)?;
            self.money = self.money.saturating_add(enemy.bounty);
            self.notices.push(Notice::Killed(enemy));
        }
        Ok(())
    }

    fn judge(&mut self) {
        if self.lives == 0 {
            self.phase = Phase::Lost;
        } else if self.phase == Phase::Attack && self.enemies.is_empty() && self.streams.is_empty()
        {
            self.money = self.money.saturating_add(self.map.waves[self.wave].bonus);
            self.notices.push(Notice::WaveCleared(self.wave));
            self.phase = match self.map.waves.get(self.wave + 1) {
                Some(next) => {
                    self.wave += 1;
                    Phase::Rest {
                        until: self.world.time() + next.rest,
                    }
                }
                None => Phase::Won,
            };
        }
    }

    /// The world, for its projectiles, guns and events.
    pub fn world(&self) -> &World2 {
        &self.world
    }

    /// What it is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What it is played on.
    pub fn map(&self) -> &MapDef {
        &self.map
    }

    /// What a cell is, or `None` off the map.
    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.plan.ground(cell)
    }

    /// How far it has got.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// It has been won or lost.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    /// The wave that is attacking or comes next, counting from 0.
    pub fn wave(&self) -> usize {
        self.wave
    }

    /// What there is to spend.
    pub fn money(&self) -> u32 {
        self.money
    }

    /// The lives that are left.
    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// The towers, by their cells.
    pub fn towers(&self) -> &BTreeMap<Cell, BuiltTower> {
        &self.towers
    }

    /// The enemies on the map, in the order of their ids.
    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies
    }

    /// What happened in the last step.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// A hash of the whole game. Those that were given the same orders at the same ticks agree on every CPU.
    pub fn checksum(&self) -> u64 {
        let phase = match self.phase {
            Phase::Rest { until } => until.to_bits(),
            Phase::Attack => u64::MAX,
            Phase::Won | Phase::Lost => u64::MAX - 1,
        };
        let own = [
            self.world.checksum(),
            phase,
            self.wave as u64,
            self.money.into(),
            self.lives.into(),
        ];
        let streams = self
            .streams
            .iter()
            .flat_map(|stream| [stream.left.into(), stream.since.to_bits()]);
        let towers = self
            .towers
            .values()
            .flat_map(|tower| [tower.kind as u64, tower.level as u64, tower.spent.into()]);
        checksum::of(
            own.into_iter()
                .chain([self.random.get_seed()])
                .chain(streams)
                .chain(towers),
        )
    }
}
