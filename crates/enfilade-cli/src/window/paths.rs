//! Where some projectiles have lately been.

use std::collections::{BTreeMap, VecDeque};

use enfilade::{Colour, EventKind, ProjectileHandle, Vector, World};

/// How far back they reach.
pub const SECONDS: f64 = 3.0;
/// More projectiles' paths than this would hide each other.
const MOST: usize = 400;
const POINTS_A_SECOND: f64 = 20.0;

pub struct Stretch<const N: usize> {
    pub ends: [Vector<N>; 2],
    pub colour: Colour,
    pub time: f64,
    /// It ends in a hit.
    pub strikes: bool,
}

pub struct Paths<const N: usize> {
    /// Oldest first.
    pub stretches: VecDeque<Stretch<N>>,
    /// Where each has got to.
    heads: BTreeMap<ProjectileHandle, (Vector<N>, Colour)>,
}

impl<const N: usize> From<&World<N>> for Paths<N> {
    fn from(world: &World<N>) -> Self {
        let heads = world
            .projectiles()
            .take(MOST)
            .map(|it| (it.identity.handle, (it.position, it.colour)));
        Self {
            stretches: VecDeque::new(),
            heads: heads.collect(),
        }
    }
}

impl<const N: usize> Paths<N> {
    /// Takes in the tick that has just run.
    pub fn extend(&mut self, world: &World<N>) {
        let time = world.time();
        let mut reach = |(head, colour): &mut (Vector<N>, Colour), to: Vector<N>, strikes: bool| {
            self.stretches.push_back(Stretch {
                ends: [std::mem::replace(head, to), to],
                colour: *colour,
                time,
                strikes,
            });
        };
        for event in world.events() {
            let (projectile, to) = match event.kind {
                EventKind::Launched {
                    projectile,
                    position,
                    ..
                } if self.heads.len() < MOST => {
                    let colour = world
                        .projectile(projectile.handle)
                        .map_or(Colour::WHITE, |it| it.colour);
                    self.heads
                        .entry(projectile.handle)
                        .or_insert((position, colour));
                    continue;
                }
                EventKind::Expired {
                    projectile,
                    position,
                }
                | EventKind::Detonated {
                    projectile,
                    position,
                } => (projectile, position),
                EventKind::Hit {
                    projectile,
                    contact,
                    ..
                }
                | EventKind::Bounced {
                    projectile,
                    contact,
                    ..
                } => (projectile, contact.point),
                _ => continue,
            };
            let strikes = matches!(event.kind, EventKind::Hit { .. });
            self.heads
                .get_mut(&projectile.handle)
                .into_iter()
                .for_each(|head| reach(head, to, strikes));
        }
        if world
            .tick()
            .is_multiple_of((world.settings().tick_rate / POINTS_A_SECOND).ceil() as u64)
        {
            self.heads.retain(|&handle, head| {
                world
                    .projectile(handle)
                    .map(|it| reach(head, it.position, false))
                    .is_ok()
            });
        }
        while self
            .stretches
            .pop_front_if(|oldest| oldest.time < time - SECONDS)
            .is_some()
        {}
    }

    /// The stretches from the last points to where the projectiles are now.
    pub fn tips<'a>(&'a self, world: &'a World<N>) -> impl Iterator<Item = Stretch<N>> + 'a {
        self.heads.iter().filter_map(|(&handle, &(from, colour))| {
            let ends = [from, world.projectile(handle).ok()?.position];
            Some(Stretch {
                ends,
                colour,
                time: world.time(),
                strikes: false,
            })
        })
    }
}
