//! The rules as a plain loop, with no index, cache, queue or SIMD.

mod respond;
mod search;

use enfilade::{Body, Cue, Definitions, ProjectileDef, Settings, Shape, Tag, Vector};

pub type Point<const N: usize> = Vector<N, f64>;

pub const TICK: f64 = 1.0 / 32.0;

/// Moments that are closer than this are one instant.
const INSTANT: f64 = 1e-9;
/// The gap that a bullet is given from a surface that it leaves.
const GAP: f64 = 1e-7;

pub fn wide<const N: usize>(vector: Vector<N>) -> Point<N> {
    Vector(vector.0.map(f64::from))
}

fn radius(shape: Shape) -> f64 {
    if let Shape::Sphere(radius) = shape {
        radius.into()
    } else {
        0.0
    }
}

/// The share of `delta` at which a point that starts at `offset` from a ball's centre is first
/// inside it.
fn entry<const N: usize>(offset: Point<N>, delta: Point<N>, radius: f64) -> Option<f64> {
    let (a, b, c) = (
        delta.dot(delta),
        offset.dot(delta),
        offset.dot(offset) - radius * radius,
    );
    if c < 0.0 {
        Some(0.0)
    } else {
        Some((-b - (b * b - a * c).sqrt()) / a).filter(|share| (0.0..=1.0).contains(share))
    }
}

#[derive(Debug)]
pub struct Happened {
    pub kind: &'static str,
    pub projectile: u64,
    /// The user value of the target.
    pub target: u64,
    pub time: f64,
    pub amount: f64,
}

/// A body, a wall, or a projectile that can be shot down.
#[derive(Clone)]
pub struct Thing<const N: usize> {
    pub body: Body<N>,
    pub is_wall: bool,
    /// At the start of the tick.
    pub position: Point<N>,
    pub velocity: Point<N>,
    pub health: f64,
    /// From when it can be hit, and until when.
    pub life: [f64; 2],
}

impl<const N: usize> Thing<N> {
    /// Here, every solid body is scenery.
    pub fn is_hard(&self) -> bool {
        self.is_wall || self.body.solid
    }

    /// Each ball's offset and radius, its multiplier and its surface.
    pub fn balls(&self) -> Vec<(Point<N>, f64, f64, Option<Tag>)> {
        let zones = self.body.zones.iter().map(|zone| {
            (
                wide(zone.position),
                radius(zone.shape),
                zone.multiplier.into(),
                zone.surface.or(self.body.surface),
            )
        });
        zones
            .chain(
                self.body
                    .shape
                    .map(|shape| (Point::default(), radius(shape), 1.0, self.body.surface)),
            )
            .collect()
    }
}

#[derive(Clone)]
pub struct Bullet<const N: usize> {
    serial: u64,
    def: ProjectileDef,
    owner: Option<usize>,
    /// The thing that stands for it, and the one that carries it.
    proxy: Option<usize>,
    anchor: Option<usize>,
    scale: f64,
    born: f64,
    is_child: bool,
    /// The start of its leg, and the distance that it had flown by then.
    since: f64,
    distance: f64,
    position: Point<N>,
    velocity: Point<N>,
    power: f64,
    pierced: u32,
    bounces: u32,
    periods: u32,
    is_stuck: bool,
    /// What it is passing through, and all that it has gone into.
    inside: Vec<usize>,
    entered: Vec<usize>,
    spared: Vec<(usize, f64)>,
}

/// How to judge a shot, or a line of sight, that only just touches or misses.
#[derive(Clone, Copy, PartialEq)]
pub enum Grazes {
    Exactly,
    AsTouches,
    AsMisses,
}

pub struct Plain<const N: usize> {
    pub definitions: Definitions,
    pub settings: Settings<N>,
    pub force: Point<N>,
    pub grazes: Grazes,
    pub things: Vec<Thing<N>>,
    pub bullets: Vec<Bullet<N>>,
    pub launched: u64,
    pub tick_start: f64,
    pub now: f64,
    pub log: Vec<Happened>,
}

impl<const N: usize> Plain<N> {
    pub fn launch(
        &mut self,
        name: &str,
        position: Point<N>,
        velocity: Point<N>,
        owner: Option<usize>,
        scale: f64,
    ) {
        let def = self.definitions.projectiles[name].clone();
        self.launched += 1;
        let proxy = def.health.map(|health| {
            let body = Body {
                team: owner.and_then(|owner| self.things[owner].body.team),
                ..Body::new(def.shape)
            };
            self.things.push(Thing {
                body,
                is_wall: false,
                position: position - velocity * (scale * (self.now - self.tick_start)),
                velocity: velocity * scale,
                health: health.into(),
                life: [self.now, f64::MAX],
            });
            self.things.len() - 1
        });
        let (serial, born, anchor) = (self.launched, self.now, def.attach.and(owner));
        self.bullets.push(Bullet {
            serial,
            def,
            owner,
            proxy,
            anchor,
            scale,
            born,
            is_child: false,
            distance: 0.0,
            since: born,
            position,
            velocity,
            power: 1.0,
            pierced: 0,
            bounces: 0,
            periods: 0,
            is_stuck: false,
            inside: Vec::new(),
            entered: Vec::new(),
            spared: Vec::new(),
        });
    }

    fn note(&mut self, kind: &'static str, projectile: u64, target: Option<usize>, amount: f64) {
        let target = target.map_or(0, |target| self.things[target].body.user);
        self.log.push(Happened {
            kind,
            projectile,
            target,
            time: self.now,
            amount,
        });
    }

    fn end(&mut self, thing: usize) {
        let thing = &mut self.things[thing];
        (thing.health, thing.life[1]) = (0.0, thing.life[1].min(self.now));
    }

    fn place(&self, thing: usize, time: f64) -> Point<N> {
        self.things[thing].position + self.things[thing].velocity * (time - self.tick_start)
    }

    /// The exact position and velocity.
    fn flown(&self, bullet: &Bullet<N>, time: f64) -> (Point<N>, Point<N>) {
        let (def, seconds) = (&bullet.def, (time - bullet.since) * bullet.scale);
        if bullet.is_stuck || bullet.anchor.is_some() {
            let carried = bullet.anchor.map_or(Point::default(), |anchor| {
                self.things[anchor].velocity * (time - bullet.since)
            });
            return (
                bullet.position + bullet.velocity * seconds + carried,
                bullet.velocity,
            );
        }
        let pull = wide(self.settings.gravity) * def.gravity_scale.into()
            + def
                .physical
                .map_or(Point::default(), |it| self.force / it.mass.into());
        let pull = pull
            + bullet.velocity * (f64::from(def.acceleration) / bullet.velocity.length().max(1e-30));
        if def.drag == 0.0 {
            return (
                bullet.position + (bullet.velocity + pull * (seconds / 2.0)) * seconds,
                bullet.velocity + pull * seconds,
            );
        }
        let drag = f64::from(def.drag);
        let terminal = pull / drag
            + def
                .physical
                .map_or(Point::default(), |_| wide(self.settings.wind));
        let (excess, kept) = (bullet.velocity - terminal, (-drag * seconds).exp());
        (
            bullet.position + terminal * seconds + excess * ((1.0 - kept) / drag),
            terminal + excess * kept,
        )
    }

    fn timer(bullet: &Bullet<N>) -> f64 {
        let def = &bullet.def;
        let period = def.children.iter().find_map(|child| {
            if let Cue::Every(every) = child.on {
                Some(every * f64::from(bullet.periods + 1))
            } else {
                None
            }
        });
        let ages = [def.lifetime, def.fuse.and_then(|fuse| fuse.time), period]
            .into_iter()
            .flatten();
        ages.map(|age| bullet.born + age / bullet.scale)
            .fold(f64::MAX, f64::min)
    }

    /// On the chord of its leg.
    fn chord(&self, bullet: &Bullet<N>, time: f64) -> Point<N> {
        let end = Self::timer(bullet).min(self.tick_start + TICK);
        bullet.position
            + (self.flown(bullet, end).0 - bullet.position)
                * ((time - bullet.since) / (end - bullet.since).max(1e-30))
    }

    fn is_hostile(&self, bullet: &Bullet<N>, thing: usize) -> bool {
        let team = self.things[thing].body.team;
        let is_friend = team.is_some()
            && bullet
                .owner
                .is_some_and(|owner| self.things[owner].body.team == team);
        self.things[thing].body.layers & bullet.def.mask != 0
            && bullet.proxy != Some(thing)
            && bullet.owner != Some(thing)
            && (bullet.def.friendly_fire || !is_friend)
    }

    pub fn tick(&mut self) {
        // What is stuck to something that has been destroyed comes loose.
        for bullet in &mut self.bullets {
            if bullet
                .anchor
                .is_some_and(|it| self.things[it].health <= 0.0)
            {
                (bullet.anchor, bullet.is_stuck) = (None, false);
            }
        }
        loop {
            let options = self
                .bullets
                .iter()
                .enumerate()
                .filter_map(|(index, bullet)| Some((index, self.next(bullet)?)));
            let Some((index, (time, next))) = options.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) else {
                break;
            };
            self.now = self.now.max(time);
            let bullet = self.bullets.remove(index);
            let proxy = bullet.proxy;
            match self.happen(bullet, next) {
                Some(bullet) => self.bullets.insert(
                    self.bullets
                        .partition_point(|other| other.serial < bullet.serial),
                    bullet,
                ),
                None => proxy.into_iter().for_each(|proxy| self.end(proxy)),
            }
        }
        let end = self.tick_start + TICK;
        self.bullets
            .retain(|bullet| bullet.proxy.is_none_or(|it| self.things[it].health > 0.0));
        for index in 0..self.bullets.len() {
            let flown = self.flown(&self.bullets[index], end);
            let bullet = &mut self.bullets[index];
            bullet.distance += (flown.0 - bullet.position).length();
            ((bullet.position, bullet.velocity), bullet.since) = (flown, end);
        }
        self.things
            .iter_mut()
            .for_each(|thing| thing.position += thing.velocity * TICK);
        (self.tick_start, self.now) = (end, end);
    }
}
