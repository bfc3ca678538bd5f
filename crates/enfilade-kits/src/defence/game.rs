//! A game in play, and its tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use enfilade::{Arsenal, Error, GameData, Vec2, World2, check};

use super::enemies::MoveBuffers;
use super::grid::Grid;
use super::waves::Spawner;
use super::{BuiltTower, Cell, Enemy, Ground, MapDef, Rules};
use crate::checksum::Checksum;

/// One game on one map. A clone is a snapshot of it, for rollback.
#[derive(Clone, Debug)]
pub struct Defence {
    pub(super) world: World2,
    pub(super) arsenal: Arsenal,
    pub(super) rules: Arc<Rules>,
    pub(super) map: Arc<MapDef>,
    pub(super) grid: Arc<Grid>,
    pub(super) random: fastrand::Rng,
    pub(super) phase: Phase,
    pub(super) wave: usize,
    pub(super) money: u32,
    pub(super) lives: u32,
    pub(super) towers: BTreeMap<Cell, BuiltTower>,
    /// Sorted by id.
    pub(super) enemies: Vec<Enemy>,
    pub(super) next_enemy_id: u64,
    pub(super) spawners: Vec<Spawner>,
    pub(super) notices: Vec<Notice>,
    pub(super) move_buffers: MoveBuffers,
}

/// The stage that a game has reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// The map is clear, and the next wave has not begun.
    Rest {
        /// The world's time at which the next wave begins, in seconds.
        until: f64,
    },
    /// A wave is on the map, or still entering.
    Attack,
    /// The last wave has been cleared.
    Won,
    /// No lives are left.
    Lost,
}

/// Something that happened in a step, besides the world's own events.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// The wave with this index began.
    WaveBegan(usize),
    /// The wave with this index was cleared, and its bonus paid.
    WaveCleared(usize),
    /// An enemy was destroyed, and its bounty paid.
    Killed(Enemy),
    /// An enemy reached the end of its lane.
    Leaked(Enemy),
    /// A mortar fired.
    Lobbed {
        /// The mortar's position.
        from: Vec2,
        /// The position at which its shell will land.
        to: Vec2,
        /// The seconds until the shell lands.
        seconds: f64,
    },
}

impl Defence {
    /// Starts a game on the map named `map`.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the rules have no such map, hold a value that is out of range, or name
    /// something that `arsenal` does not define.
    pub fn new(arsenal: &Arsenal, rules: &Rules, map: &str) -> Result<Self, Error> {
        rules.faults(arsenal.definitions()).first()?;
        check::known("map", map, "map", &rules.maps)?;
        let map = &rules.maps[map];
        let mut game = Self {
            world: World2::new(arsenal, rules.world)?,
            arsenal: arsenal.clone(),
            rules: Arc::new(rules.clone()),
            map: Arc::new(map.clone()),
            grid: Arc::new(Grid::new(map)),
            random: fastrand::Rng::with_seed(rules.world.seed),
            phase: Phase::Rest {
                until: map.waves[0].rest,
            },
            wave: 0,
            money: map.money,
            lives: map.lives,
            towers: BTreeMap::new(),
            enemies: Vec::new(),
            next_enemy_id: 0,
            spawners: Vec::new(),
            notices: Vec::new(),
            move_buffers: MoveBuffers::default(),
        };
        game.build_garrison()?;
        Ok(game)
    }

    /// Runs one tick. Once the game is over, it only clears the notices.
    ///
    /// # Errors
    ///
    /// Passes on the world's error if it refuses to add or move an enemy, or to launch a shell. The
    /// tick is then only partly run.
    pub fn step(&mut self) -> Result<(), Error> {
        self.notices.clear();
        if self.is_over() {
            return Ok(());
        }
        if let Phase::Rest { until } = self.phase
            && until <= self.world.time()
        {
            self.begin_wave(until);
        }
        self.spawn_due_enemies()?;
        self.remove_leaked_enemies()?;
        self.move_enemies()?;
        self.world.step();
        self.lob_shells()?;
        self.remove_killed_enemies()?;
        self.update_phase();
        Ok(())
    }

    fn update_phase(&mut self) {
        let is_clear = self.enemies.is_empty() && self.spawners.is_empty();
        if self.lives == 0 {
            self.phase = Phase::Lost;
        } else if self.phase == Phase::Attack && is_clear {
            self.end_wave();
        }
    }

    /// Returns the world, which holds the projectiles, guns and events.
    pub fn world(&self) -> &World2 {
        &self.world
    }

    /// Returns the rules that the game was started with.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Returns the map that is being played.
    pub fn map(&self) -> &MapDef {
        &self.map
    }

    /// Returns the kind of ground in a cell, or `None` if the cell is off the map.
    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.grid.ground(cell)
    }

    /// Returns the stage that the game has reached.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Returns whether the game has been won or lost.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    /// Returns the index of the wave that is attacking or comes next.
    pub fn wave(&self) -> usize {
        self.wave
    }

    /// Returns the money that the player can spend.
    pub fn money(&self) -> u32 {
        self.money
    }

    /// Returns the lives that the player has left.
    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// Returns the towers on the map, by cell.
    pub fn towers(&self) -> &BTreeMap<Cell, BuiltTower> {
        &self.towers
    }

    /// Returns the enemies on the map, sorted by id.
    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies
    }

    /// Returns what happened in the last step.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Returns a hash of the whole game. Games that were given the same orders at the same ticks
    /// have the same checksum on every CPU.
    pub fn checksum(&self) -> u64 {
        let mut checksum = Checksum::default();
        checksum.add(self.world.checksum());
        checksum.add(match self.phase {
            Phase::Rest { until } => until.to_bits(),
            Phase::Attack => u64::MAX,
            Phase::Won | Phase::Lost => u64::MAX - 1,
        });
        checksum.add(self.wave as u64);
        checksum.add(self.money);
        checksum.add(self.lives);
        checksum.add(self.random.get_seed());
        for spawner in &self.spawners {
            checksum.add(spawner.remaining);
            checksum.add(spawner.start_time.to_bits());
        }
        for tower in self.towers.values() {
            checksum.add(tower.kind as u64);
            checksum.add(tower.level as u64);
            checksum.add(tower.spent);
        }
        checksum.finish()
    }
}
