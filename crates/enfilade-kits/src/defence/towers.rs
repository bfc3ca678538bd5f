//! Towers: building them, and landing mortars' shells.

use enfilade::{BodyHandle, Error, EventKind, GunHandle, Shot, Target, Vec2};

use super::grid::cell_centre;
use super::{Cell, Defence, Notice};
use crate::random::shuffled;

/// A tower on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BuiltTower {
    /// The cell that it stands on.
    pub cell: Cell,
    /// The index of its kind in [`Rules::towers`](super::Rules::towers).
    pub kind: usize,
    /// The index of its level, which is 0 until it is upgraded.
    pub level: usize,
    /// Its gun in the world, which holds its aim, its beam, and whether it is idle, deploying,
    /// firing or stowing.
    pub gun: GunHandle,
    /// The money spent on building and upgrading it.
    pub spent: u32,
}

/// A tower's gun has its cell as its user value, so that an event leads back to the tower.
fn pack_cell([x, y]: Cell) -> u64 {
    (x as u64) << 32 | y as u64
}

fn unpack_cell(user: u64) -> Cell {
    [(user >> 32) as i32, user as i32]
}

impl Defence {
    /// Returns the range, in cells, of a kind of tower at a level. It is `None` if the rules have
    /// no such kind or level.
    pub fn range(&self, kind: usize, level: usize) -> Option<f32> {
        let weapon = &self.rules.level(kind, level)?.weapon;
        self.arsenal.definitions().weapons[weapon].range
    }

    pub(super) fn build_tower(&mut self, kind: usize, cell: Cell, spent: u32) -> Result<(), Error> {
        let def = &self.rules.towers[kind];
        let gun = def.gun(&def.levels[0].weapon);
        let gun = self
            .world
            .add_gun(gun.at(cell_centre(cell)).user(pack_cell(cell)))?;
        let tower = BuiltTower {
            cell,
            kind,
            level: 0,
            gun,
            spent,
        };
        self.towers.insert(cell, tower);
        Ok(())
    }

    /// Builds the towers that the map starts with, on random cells beside the lanes.
    pub(super) fn build_garrison(&mut self) -> Result<(), Error> {
        let sites = shuffled(self.grid.cells_beside_lanes(), &mut self.random);
        let mut kinds = Vec::new();
        for (kind, def) in self.rules.towers.iter().enumerate() {
            let count = self.map.garrison.get(&def.name).copied().unwrap_or(0);
            kinds.extend(std::iter::repeat_n(kind, count as usize));
        }
        let mut towers: Vec<(Cell, usize)> = sites.into_iter().zip(kinds).collect();
        // Guns pick targets in the order that they were added, and neighbours query the same
        // enemies, so add them in order of position.
        towers.sort_unstable();
        for (cell, kind) in towers {
            self.build_tower(kind, cell, 0)?;
        }
        Ok(())
    }

    /// Launches a shell for each mortar that fired in the last tick.
    pub(super) fn lob_shells(&mut self) -> Result<(), Error> {
        for index in 0..self.world.events().len() {
            let event = &self.world.events()[index];
            if let EventKind::Volley { user, target, .. } = event.kind
                && let Some(Target::Body(target)) = target
            {
                self.lob_shell(unpack_cell(user), target)?;
            }
        }
        Ok(())
    }

    /// If the tower on `cell` is a mortar, puts a delayed shell where its target will be.
    fn lob_shell(&mut self, cell: Cell, target: BodyHandle) -> Result<(), Error> {
        let tower = self.towers[&cell];
        let Some(shell) = &self.rules.towers[tower.kind].levels[tower.level].shell else {
            return Ok(());
        };
        let id = self.world.body(target)?.user;
        let Ok(index) = self.enemies.binary_search_by_key(&id, |enemy| enemy.id) else {
            return Ok(());
        };
        let seconds = self.arsenal.definitions().projectiles[shell].delay;
        let to = self.predict_position(&self.enemies[index], self.world.time() + seconds);
        let shot = Shot::new(shell.as_str().into(), to, Vec2::ZERO).user(pack_cell(cell));
        // In a batch, a full pool drops the shell as it would any other shot, with no error.
        self.world.launch_batch(&[shot])?;
        let from = cell_centre(cell);
        self.notices.push(Notice::Lobbed { from, to, seconds });
        Ok(())
    }
}
