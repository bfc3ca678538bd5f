//! Counts projectiles against the world's capacity, and against what each family reserves.

use crate::store::reusing_clone;

#[derive(Clone, Copy, Debug, Default)]
struct Family {
    live: u32,
    reserve: u32,
}

pub(in crate::projectile) struct Quota {
    capacity: u32,
    families: Vec<Family>,
    live: u32,
    /// The slots that are filled or reserved.
    claimed: u32,
}
reusing_clone!([] Quota { capacity, families, live, claimed });

impl Quota {
    pub(super) fn new(capacity: u32) -> Self {
        Self {
            capacity,
            families: Vec::new(),
            live: 0,
            claimed: 0,
        }
    }

    #[inline]
    pub(super) fn live(&self) -> usize {
        self.live as usize
    }

    /// Takes one number for each family.
    pub fn set_reserves(&mut self, reserves: &[u32]) {
        self.families.resize(reserves.len(), Family::default());
        for (family, &reserve) in self.families.iter_mut().zip(reserves) {
            family.reserve = reserve;
        }
        self.claimed = self.count_claimed();
    }

    fn count_claimed(&self) -> u32 {
        self.families
            .iter()
            .map(|family| family.live.max(family.reserve))
            .sum()
    }

    #[inline]
    pub fn has_room(&self, family: u32) -> bool {
        let Family { live, reserve } = self.families[family as usize];
        self.live < self.capacity && (live < reserve || self.claimed < self.capacity)
    }

    #[inline]
    pub fn add(&mut self, family: u32) {
        let family = &mut self.families[family as usize];
        self.claimed += u32::from(family.live >= family.reserve);
        family.live += 1;
        self.live += 1;
    }

    #[inline]
    pub fn remove(&mut self, family: u32) {
        let family = &mut self.families[family as usize];
        family.live -= 1;
        self.claimed -= u32::from(family.live >= family.reserve);
        self.live -= 1;
    }

    /// Whether its counts are those of projectiles of these families.
    pub(super) fn validate(&self, families: impl Iterator<Item = u32>) -> bool {
        let mut counts = vec![0; self.families.len()];
        for family in families {
            counts[family as usize] += 1;
        }
        self.families
            .iter()
            .map(|family| family.live)
            .eq(counts.iter().copied())
            && self.live == counts.iter().sum::<u32>()
            && self.live <= self.capacity
            && self.claimed == self.count_claimed()
    }
}
