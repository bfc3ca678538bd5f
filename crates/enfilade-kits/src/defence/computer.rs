//! A computer player, for tests, demonstrations and balancing.

use super::{Defence, Order};

impl Defence {
    /// What a computer player would order now, or `None` while it saves up. It builds each kind in turn where that
    /// covers the most lane, makes an upgrade for each tower past one of each, and calls waves once it has spent.
    pub fn suggestion(&self) -> Option<Order> {
        let (kinds, upgrades) = (
            self.rules.towers.len(),
            self.towers.values().map(|tower| tower.level).sum::<usize>(),
        );
        let order = if self.towers.len() >= kinds + upgrades {
            self.next_upgrade().or_else(|| self.next_building())
        } else {
            self.next_building()
        };
        order
            .into_iter()
            .chain([Order::CallWave])
            .find(|&order| self.price(order).is_ok())
    }

    fn next_upgrade(&self) -> Option<Order> {
        let unfinished = self
            .towers
            .values()
            .filter(|tower| tower.level + 1 < self.rules.towers[tower.kind].levels.len());
        unfinished
            .min_by_key(|tower| tower.spent)
            .map(|tower| Order::Upgrade(tower.cell))
    }

    fn next_building(&self) -> Option<Order> {
        let kind = self.towers.len() % self.rules.towers.len();
        let range = self
            .range(kind, 0)
            .filter(|_| self.rules.towers[kind].levels[0].cost <= self.money)?;
        let sites = self
            .plan
            .verges()
            .filter(|cell| !self.towers.contains_key(cell));
        sites
            .max_by_key(|&cell| self.plan.lane_near(cell, range.min(FURTHEST_LOOK)))
            .map(|cell| Order::Build(kind, cell))
    }
}

/// Keeps a choice quick, whatever the range.
const FURTHEST_LOOK: f32 = 8.0;
