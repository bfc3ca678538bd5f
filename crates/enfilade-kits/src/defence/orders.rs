//! What a player can do: build, upgrade, sell, and call the next wave.

use enfilade::Error;

use super::{BuiltTower, Cell, Defence, Ground, Phase};

/// A player's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Builds a tower on a cell. The number is an index into
    /// [`Rules::towers`](super::Rules::towers).
    Build(usize, Cell),
    /// Takes the tower on a cell to its next level.
    Upgrade(Cell),
    /// Removes the tower on a cell, for a refund.
    Sell(Cell),
    /// Ends the rest, so that the next wave begins at once.
    CallWave,
}

/// Why an order was not carried out. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has been won or lost.
    #[error("the game is over")]
    Over,
    /// The rules have no tower at that index.
    #[error("there is no such kind of tower")]
    NoSuchKind,
    /// The cell is on a lane, blocked, or off the map.
    #[error("it is not open ground")]
    BadGround,
    /// The cell already has a tower.
    #[error("a tower stands there already")]
    Taken,
    /// The cell has no tower.
    #[error("no tower stands there")]
    NoTower,
    /// The tower has no further level.
    #[error("it is at its top level")]
    TopLevel,
    /// The player has less money than this price.
    #[error("it costs {0}")]
    TooDear(u32),
    /// A wave was called while one is attacking.
    #[error("a wave is attacking already")]
    UnderAttack,
    /// The world refused a call.
    #[error(transparent)]
    World(#[from] Error),
}

impl Defence {
    /// Returns what an order would cost or, for a sale, what it would refund.
    ///
    /// # Errors
    ///
    /// The [`Refusal`] that [`order`](Self::order) would give.
    pub fn price(&self, order: Order) -> Result<u32, Refusal> {
        if self.is_over() {
            return Err(Refusal::Over);
        }
        let cost = match order {
            Order::Build(kind, cell) => self.build_cost(kind, cell)?,
            Order::Upgrade(cell) => self.upgrade_cost(cell)?,
            Order::Sell(cell) => return self.refund(cell),
            Order::CallWave if self.phase == Phase::Attack => return Err(Refusal::UnderAttack),
            Order::CallWave => 0,
        };
        if cost > self.money {
            return Err(Refusal::TooDear(cost));
        }
        Ok(cost)
    }

    /// Carries out an order. Call it between steps.
    ///
    /// # Errors
    ///
    /// A [`Refusal`] if the rules do not allow the order now, or the player cannot afford it. The
    /// game is then unchanged.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let price = self.price(order)?;
        match order {
            Order::Build(kind, cell) => {
                self.build_tower(kind, cell, price)?;
                self.money -= price;
            }
            Order::Upgrade(cell) => {
                let tower = self.towers.get_mut(&cell).ok_or(Refusal::NoTower)?;
                let weapon = &self.rules.towers[tower.kind].levels[tower.level + 1].weapon;
                self.world.set_weapon(tower.gun, weapon.as_str().into())?;
                tower.level += 1;
                tower.spent = tower.spent.saturating_add(price);
                self.money -= price;
            }
            Order::Sell(cell) => {
                let tower = self.towers.remove(&cell).ok_or(Refusal::NoTower)?;
                self.world.remove_gun(tower.gun)?;
                self.money = self.money.saturating_add(price);
            }
            Order::CallWave => {
                let now = self.world.time();
                self.phase = Phase::Rest { until: now };
            }
        }
        Ok(())
    }

    fn build_cost(&self, kind: usize, cell: Cell) -> Result<u32, Refusal> {
        if self.ground(cell) != Some(Ground::Open) {
            return Err(Refusal::BadGround);
        }
        if self.towers.contains_key(&cell) {
            return Err(Refusal::Taken);
        }
        let level = self.rules.level(kind, 0).ok_or(Refusal::NoSuchKind)?;
        Ok(level.cost)
    }

    fn upgrade_cost(&self, cell: Cell) -> Result<u32, Refusal> {
        let tower = self.tower_at(cell)?;
        let next = self.rules.level(tower.kind, tower.level + 1);
        Ok(next.ok_or(Refusal::TopLevel)?.cost)
    }

    fn refund(&self, cell: Cell) -> Result<u32, Refusal> {
        let spent = self.tower_at(cell)?.spent;
        Ok((f64::from(spent) * f64::from(self.rules.refund)).round() as u32)
    }

    fn tower_at(&self, cell: Cell) -> Result<&BuiltTower, Refusal> {
        self.towers.get(&cell).ok_or(Refusal::NoTower)
    }
}
