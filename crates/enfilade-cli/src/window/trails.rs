//! Where some projectiles have lately been. The window calls these "paths".

use std::collections::{BTreeMap, VecDeque};

use enfilade::{Colour, EventKind, ProjectileHandle, Vector, World};

use crate::picture::trail_point;

/// How far back a trail reaches.
pub const TRAIL_SECONDS: f64 = 3.0;
/// More trails than this would hide each other.
const MAX_TRAILS: usize = 400;
const POINTS_PER_SECOND: f64 = 20.0;

#[derive(Clone, Copy)]
pub struct Segment<const N: usize> {
    pub ends: [Vector<N>; 2],
    pub colour: Colour,
    /// When it was added.
    pub time: f64,
    pub ends_in_hit: bool,
}

/// Where a projectile's trail has got to.
struct Head<const N: usize> {
    position: Vector<N>,
    colour: Colour,
}

impl<const N: usize> Head<N> {
    fn segment_to(&self, position: Vector<N>, time: f64) -> Segment<N> {
        Segment {
            ends: [self.position, position],
            colour: self.colour,
            time,
            ends_in_hit: false,
        }
    }
}

pub struct Trails<const N: usize> {
    /// Oldest first.
    segments: VecDeque<Segment<N>>,
    heads: BTreeMap<ProjectileHandle, Head<N>>,
}

impl<const N: usize> Trails<N> {
    /// Starts a trail at each of a world's first projectiles.
    pub fn new(world: &World<N>) -> Self {
        let mut heads = BTreeMap::new();
        for projectile in world.projectiles().take(MAX_TRAILS) {
            let head = Head {
                position: projectile.position,
                colour: projectile.colour,
            };
            heads.insert(projectile.identity.handle, head);
        }
        Self {
            segments: VecDeque::new(),
            heads,
        }
    }

    /// Adds the tick that has just run.
    pub fn add_tick(&mut self, world: &World<N>) {
        for event in world.events() {
            self.add_event(world, &event.kind);
        }
        let ticks_per_point = (world.settings().tick_rate / POINTS_PER_SECOND).ceil() as u64;
        if world.tick().is_multiple_of(ticks_per_point) {
            self.add_points(world);
        }
        while let Some(oldest) = self.segments.front()
            && oldest.time < world.time() - TRAIL_SECONDS
        {
            self.segments.pop_front();
        }
    }

    fn add_event(&mut self, world: &World<N>, event: &EventKind<N>) {
        let Some((handle, position)) = trail_point(event) else {
            return;
        };
        if matches!(event, EventKind::Launched { .. }) {
            if self.heads.len() < MAX_TRAILS {
                let projectile = world.projectile(handle);
                let colour = projectile.map_or(Colour::WHITE, |projectile| projectile.colour);
                self.heads
                    .entry(handle)
                    .or_insert(Head { position, colour });
            }
        } else if let Some(head) = self.heads.get_mut(&handle) {
            self.segments.push_back(Segment {
                ends_in_hit: matches!(event, EventKind::Hit { .. }),
                ..head.segment_to(position, world.time())
            });
            head.position = position;
        }
    }

    /// Extends each trail to its projectile, and ends the trails of those that are gone.
    fn add_points(&mut self, world: &World<N>) {
        self.heads.retain(|&handle, head| {
            let Ok(projectile) = world.projectile(handle) else {
                return false;
            };
            let segment = head.segment_to(projectile.position, world.time());
            self.segments.push_back(segment);
            head.position = projectile.position;
            true
        });
    }

    /// Every segment, and then one from each head to where its projectile is now.
    pub fn segments(&self, world: &World<N>) -> impl Iterator<Item = Segment<N>> {
        let newest = self.heads.iter().filter_map(|(&handle, head)| {
            let projectile = world.projectile(handle).ok()?;
            Some(head.segment_to(projectile.position, world.time()))
        });
        self.segments.iter().copied().chain(newest)
    }
}
