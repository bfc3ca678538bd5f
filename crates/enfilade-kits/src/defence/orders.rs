//! What a player can do: build, upgrade, sell, and call the next wave.

use enfilade::{Error, GunHandle};

use super::plan::centre;
use super::{Cell, Defence, Ground, Phase};

/// A player's move. A kind of tower is its place in [`Rules::towers`](super::Rules::towers).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Builds a kind of tower.
    Build(usize, Cell),
    /// Takes a tower to its next level.
    Upgrade(Cell),
    /// Removes a tower, for a refund.
    Sell(Cell),
    /// Ends the rest before the next wave.
    CallWave,
}

/// Why an order was not carried out. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has been won or lost.
    #[error("the game is over")]
    Over,
    /// The rules have no tower at that place in their list.
    #[error("there is no such kind of tower")]
    NoSuchKind,
    /// The cell is a lane, blocked, or off the map.
    #[error("it is not open ground")]
    BadGround,
    /// The cell has a tower.
    #[error("a tower stands there already")]
    Taken,
    /// The cell has no tower.
    #[error("no tower stands there")]
    NoTower,
    /// The tower has no further level.
    #[error("it is at its top level")]
    TopLevel,
    /// There is less money than this price.
    #[error("it costs {0}")]
    TooDear(u32),
    /// Only a rest can be ended early.
    #[error("a wave is attacking already")]
    UnderAttack,
    /// The world refused a call.
    #[error(transparent)]
    World(#[from] Error),
}

/// A tower on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BuiltTower {
    /// Where it stands.
    pub cell: Cell,
    /// Its place in [`Rules::towers`](super::Rules::towers).
    pub kind: usize,
    /// Counting from 0.
    pub level: usize,
    /// Its gun, which has its aim, its beam, and whether it is idle, deploying, firing or stowing.
    pub gun: GunHandle,
    /// The money that has gone into it.
    pub spent: u32,
}

/// A gun's user value is its cell.
fn user_of([x, y]: Cell) -> u64 {
    (x as u64) << 32 | y as u64
}

pub(super) fn cell_of(user: u64) -> Cell {
    [(user >> 32) as i32, user as i32]
}

impl Defence {
    /// What an order would cost, or for a sale give back; or why it would be refused.
    pub fn price(&self, order: Order) -> Result<u32, Refusal> {
        let tower_at = |cell: Cell| self.towers.get(&cell).ok_or(Refusal::NoTower);
        let cost = match order {
            _ if self.is_over() => return Err(Refusal::Over),
            Order::Build(_, cell) if self.ground(cell) != Some(Ground::Open) => {
                return Err(Refusal::BadGround);
            }
            Order::Build(_, cell) if self.towers.contains_key(&cell) => return Err(Refusal::Taken),
            Order::Build(kind, _) => {
                self.rules
                    .towers
                    .get(kind)
                    .ok_or(Refusal::NoSuchKind)?
                    .levels[0]
                    .cost
            }
            Order::Upgrade(cell) => {
                let tower = tower_at(cell)?;
                self.rules.towers[tower.kind]
                    .levels
                    .get(tower.level + 1)
                    .ok_or(Refusal::TopLevel)?
                    .cost
            }
            Order::Sell(cell) => {
                return Ok(
                    (f64::from(tower_at(cell)?.spent) * f64::from(self.rules.refund)).round()
                        as u32,
                );
            }
            Order::CallWave if self.phase == Phase::Attack => return Err(Refusal::UnderAttack),
            Order::CallWave => 0,
        };
        if cost <= self.money {
            Ok(cost)
        } else {
            Err(Refusal::TooDear(cost))
        }
    }

    /// Carries out an order, between steps.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let price = self.price(order)?;
        match order {
            Order::Build(kind, cell) => {
                self.raise(kind, cell, price)?;
                self.money -= price;
            }
            Order::Upgrade(cell) => {
                let tower = self.towers.get_mut(&cell).ok_or(Refusal::NoTower)?;
                let weapon = &self.rules.towers[tower.kind].levels[tower.level + 1].weapon;
                self.world.set_weapon(tower.gun, weapon.as_str().into())?;
                (tower.level, tower.spent) = (tower.level + 1, tower.spent.saturating_add(price));
                self.money -= price;
            }
            Order::Sell(cell) => {
                self.world
                    .remove_gun(self.towers.remove(&cell).ok_or(Refusal::NoTower)?.gun)?;
                self.money = self.money.saturating_add(price);
            }
            Order::CallWave => {
                self.phase = Phase::Rest {
                    until: self.world.time(),
                }
            }
        }
        Ok(())
    }

    /// How far a kind of tower reaches at a level, if there is such a one.
    pub fn range(&self, kind: usize, level: usize) -> Option<f32> {
        self.arsenal.definitions().weapons[&self.rules.towers.get(kind)?.levels.get(level)?.weapon]
            .range
    }

    fn raise(&mut self, kind: usize, cell: Cell, spent: u32) -> Result<(), Error> {
        let def = &self.rules.towers[kind];
        let gun = self.world.add_gun(
            def.gun(&def.levels[0].weapon)
                .at(centre(cell))
                .user(user_of(cell)),
        )?;
        self.towers.insert(
            cell,
            BuiltTower {
                cell,
                kind,
                level: 0,
                gun,
                spent,
            },
        );
        Ok(())
    }

    pub(super) fn post_garrison(&mut self) -> Result<(), Error> {
        // Sorted by random keys, as a shuffle draws differently where `usize` is narrower.
        let mut sites: Vec<(u64, Cell)> = self
            .plan
            .verges()
            .map(|cell| (self.random.u64(..), cell))
            .collect();
        sites.sort_unstable();
        let count = |kind: usize| {
            self.map
                .garrison
                .get(&self.rules.towers[kind].name)
                .map_or(0, |&count| count as usize)
        };
        let kinds =
            (0..self.rules.towers.len()).flat_map(|kind| std::iter::repeat_n(kind, count(kind)));
        let mut posts: Vec<(Cell, usize)> =
            sites.into_iter().map(|(_, cell)| cell).zip(kinds).collect();
        // Guns decide in the order of adding, and neighbours look at the same enemies.
        posts.sort_unstable();
        posts
            .into_iter()
            .try_for_each(|(cell, kind)| self.raise(kind, cell, 0))
    }
}
