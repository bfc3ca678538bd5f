//! Bursts, which set each other off in chains and catch bullets.

use std::sync::Arc;

use enfilade::{Area, Error, Vec2, World2};

use super::{Chains, Enemy, EnemyKind, PLAYER, TICK_SECONDS, to_ticks};
use crate::checksum::Checksum;

/// The world refuses an area with a radius of 0, so a circle smaller than this is skipped.
pub(super) const MIN_RADIUS: f32 = 1e-6;

/// The explosion of a destroyed enemy: a circle that grows, damages enemies and catches bullets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Burst {
    /// The kind of enemy that burst.
    pub kind: Arc<EnemyKind>,
    /// The position of its centre in the field's world.
    pub position: Vec2,
    /// Its present radius.
    pub radius: f32,
    /// The fraction of its lifetime that has passed, from 0 to 1.
    pub progress: f32,
    full_radius: f32,
    age_ticks: u64,
}

impl Burst {
    fn grow(&mut self, rules: &Chains) {
        self.age_ticks += 1;
        self.progress = self.age_ticks as f32 / to_ticks(rules.seconds) as f32;
        // A quadratic ease-out.
        self.radius = self.full_radius * self.progress * (2.0 - self.progress);
    }

    fn damage_enemies(
        &self,
        world: &mut World2,
        enemies: &[Enemy],
        rules: &Chains,
    ) -> Result<(), Error> {
        let damage = rules.damage_per_second * TICK_SECONDS;
        for enemy in enemies {
            if enemy.touches(self.position, self.radius)
                && let Some(health) = world.body(enemy.body)?.health
            {
                world.set_health(enemy.body, (health - damage).max(0.0))?;
            }
        }
        Ok(())
    }
}

/// One field's bursts, and the chain that they make.
#[derive(Clone, Debug, Default)]
pub(super) struct Bursts {
    pub active: Vec<Burst>,
    pub chain_length: u32,
    /// The chain ends after this, unless another enemy bursts.
    chain_ticks_left: u64,
}

impl Bursts {
    pub fn add(&mut self, enemy: &Enemy, scale: f32, rules: &Chains) {
        self.active.push(Burst {
            kind: enemy.kind.clone(),
            position: enemy.position,
            radius: 0.0,
            progress: 0.0,
            full_radius: enemy.kind.burst * scale,
            age_ticks: 0,
        });
        self.chain_length += 1;
        self.chain_ticks_left = to_ticks(rules.window);
    }

    /// Grows each burst by one tick, damages the enemies that it touches, and cancels the bullets
    /// in it. Returns the number of bullets cancelled.
    pub fn update(
        &mut self,
        world: &mut World2,
        enemies: &[Enemy],
        rules: &Chains,
    ) -> Result<usize, Error> {
        self.chain_ticks_left = self.chain_ticks_left.saturating_sub(1);
        if self.chain_ticks_left == 0 {
            self.chain_length = 0;
        }
        self.active.retain(|burst| burst.progress < 1.0);
        let mut caught = 0;
        for burst in &mut self.active {
            burst.grow(rules);
            if burst.radius < MIN_RADIUS {
                continue;
            }
            caught += world.cancel(Area::ball(burst.position, burst.radius), Some(PLAYER))?;
            burst.damage_enemies(world, enemies, rules)?;
        }
        Ok(caught)
    }

    pub fn add_to(&self, checksum: &mut Checksum) {
        checksum.add(self.chain_length);
        checksum.add(self.chain_ticks_left);
        for burst in &self.active {
            checksum.add_position(burst.position);
            checksum.add(burst.age_ticks);
        }
    }
}
