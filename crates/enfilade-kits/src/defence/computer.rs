//! A computer player, for tests, demonstrations and balancing.

use super::{Defence, Order};

/// The most cells around a site in which lane is counted. It keeps a choice quick at any range.
const MAX_COVERAGE_RADIUS: f32 = 8.0;

impl Defence {
    /// Returns what a computer player would order now, or `None` while it saves money.
    ///
    /// It builds each kind of tower in turn, on the cell that covers the most lane. Once it has one
    /// of each kind, it alternates upgrades and new towers. When it can afford neither, it calls
    /// the next wave.
    pub fn suggestion(&self) -> Option<Order> {
        let kinds = self.rules.towers.len();
        let upgrades: usize = self.towers.values().map(|tower| tower.level).sum();
        let purchase = if self.towers.len() >= kinds + upgrades {
            self.next_upgrade().or_else(|| self.next_build())
        } else {
            self.next_build()
        };
        let is_allowed = |order: &Order| self.price(*order).is_ok();
        purchase
            .filter(is_allowed)
            .or_else(|| Some(Order::CallWave).filter(is_allowed))
    }

    fn next_upgrade(&self) -> Option<Order> {
        let cheapest = self
            .towers
            .values()
            .filter(|tower| self.rules.level(tower.kind, tower.level + 1).is_some())
            .min_by_key(|tower| tower.spent)?;
        Some(Order::Upgrade(cheapest.cell))
    }

    fn next_build(&self) -> Option<Order> {
        let kind = self.towers.len() % self.rules.towers.len();
        if self.rules.level(kind, 0)?.cost > self.money {
            return None;
        }
        let radius = self.range(kind, 0)?.min(MAX_COVERAGE_RADIUS);
        let site = self
            .grid
            .cells_beside_lanes()
            .filter(|cell| !self.towers.contains_key(cell))
            .max_by_key(|&cell| self.grid.count_lane_cells(cell, radius))?;
        Some(Order::Build(kind, site))
    }
}
