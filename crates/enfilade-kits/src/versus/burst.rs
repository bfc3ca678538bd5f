//! Bursts, which set each other off in chains and catch bullets.

use std::sync::Arc;

use enfilade::{Area, Error, Vec2, World2};

use super::{Chains, Enemy, EnemyKind, PLAYER, TICK, ticks, word};

/// What a destroyed enemy leaves: a circle that grows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Burst {
    /// What burst.
    pub kind: Arc<EnemyKind>,
    /// Its centre in the field's world.
    pub position: Vec2,
    /// How far it has grown.
    pub radius: f32,
    /// How much of its time has gone, from 0 to 1.
    pub progress: f32,
    full_radius: f32,
    age: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bursts {
    pub growing: Vec<Burst>,
    /// The links in the present chain.
    pub chain: u32,
    /// The ticks until that ends.
    patience: u64,
}

impl Bursts {
    pub fn add(&mut self, enemy: &Enemy, scale: f32, rules: &Chains) {
        let (kind, position, full_radius) =
            (enemy.kind.clone(), enemy.position, enemy.kind.burst * scale);
        self.growing.push(Burst {
            kind,
            position,
            radius: 0.0,
            progress: 0.0,
            full_radius,
            age: 0,
        });
        self.chain += 1;
        self.patience = ticks(rules.window);
    }

    /// Grows each by a tick, hurts the enemies that they touch, and cancels the bullets. It says how many of those.
    pub fn spread(
        &mut self,
        world: &mut World2,
        enemies: &[Enemy],
        rules: &Chains,
    ) -> Result<usize, Error> {
        self.patience = self.patience.saturating_sub(1);
        if self.patience == 0 {
            self.chain = 0;
        }
        self.growing.retain(|burst| burst.progress < 1.0);
        let mut caught = 0;
        for burst in &mut self.growing {
            burst.age += 1;
            burst.progress = burst.age as f32 / ticks(rules.seconds) as f32;
            burst.radius = burst.full_radius * burst.progress * (2.0 - burst.progress);
            if burst.radius < LEAST_RADIUS {
                continue;
            }
            caught += world.cancel(Area::ball(burst.position, burst.radius), Some(PLAYER))?;
            for enemy in enemies
                .iter()
                .filter(|enemy| enemy.touches(burst.position, burst.radius))
            {
                if let Some(health) = world.body(enemy.body)?.health {
                    world.set_health(
                        enemy.body,
                        (health - rules.damage_per_second * TICK).max(0.0),
                    )?;
                }
            }
        }
        Ok(caught)
    }

    pub fn words(&self) -> impl Iterator<Item = u64> {
        let growing = self
            .growing
            .iter()
            .flat_map(|burst| [word(burst.position), burst.age]);
        [self.chain.into(), self.patience]
            .into_iter()
            .chain(growing)
    }
}

/// A smaller circle counts as none.
pub(super) const LEAST_RADIUS: f32 = 1e-6;
