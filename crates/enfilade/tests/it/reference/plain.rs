//! The rules as a plain loop, with no index, cache, queue or SIMD.

use enfilade::{Body, Cue, Definitions, ProjectileDef, Response, Settings, Shape, Tag, Vector};

pub type Point<const N: usize> = Vector<N, f64>;

pub const TICK: f64 = 1.0 / 32.0;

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
}

impl<const N: usize> Thing<N> {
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
    origin: Point<N>,
    /// The start of its leg.
    since: f64,
    position: Point<N>,
    velocity: Point<N>,
    power: f64,
    pierced: u32,
    bounces: u32,
    periods: u32,
    is_stuck: bool,
    /// When it comes out of a wall.
    inside_until: Option<(f64, usize)>,
    spared: Vec<(usize, f64)>,
}

pub struct Plain<const N: usize> {
    pub definitions: Definitions,
    pub settings: Settings<N>,
    pub force: Point<N>,
    pub things: Vec<Thing<N>>,
    pub bullets: Vec<Bullet<N>>,
    pub launched: u64,
    pub tick_start: f64,
    pub now: f64,
    pub log: Vec<Happened>,
}

#[derive(Clone, Copy)]
enum Next {
    Contact(usize, usize),
    Near,
    Timer,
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
                position,
                velocity,
                health: health.into(),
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
            origin: position,
            since: born,
            position,
            velocity,
            power: 1.0,
            pierced: 0,
            bounces: 0,
            periods: 0,
            is_stuck: false,
            inside_until: None,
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

    fn place(&self, thing: usize, time: f64) -> Point<N> {
        self.things[thing].position + self.things[thing].velocity * (time - self.tick_start)
    }

    /// The exact position and velocity.
    fn flown(&self, bullet: &Bullet<N>, time: f64) -> (Point<N>, Point<N>) {
        let (def, seconds) = (&bullet.def, (time - bullet.since) * bullet.scale);
        if bullet.is_stuck || bullet.anchor.is_some() || bullet.inside_until.is_some() {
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
            .chain(bullet.inside_until.map(|(time, _)| time))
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
        self.things[thing].health > 0.0
            && self.things[thing].body.layers & bullet.def.mask != 0
            && bullet.proxy != Some(thing)
            && bullet.owner != Some(thing)
            && (bullet.def.friendly_fire || !is_friend)
    }

    fn next(&self, bullet: &Bullet<N>) -> Option<(f64, Next)> {
        let end = Self::timer(bullet).min(self.tick_start + TICK);
        let mut options = Vec::new();
        for (index, thing) in self.things.iter().enumerate() {
            let is_passed = thing.is_wall
                && (bullet.def.through_walls
                    || bullet.inside_until.is_some_and(|(_, wall)| wall == index));
            let start = bullet
                .spared
                .iter()
                .filter(|spared| spared.0 == index)
                .map(|spared| spared.1)
                .fold(bullet.since, f64::max);
            if is_passed
                || bullet.is_stuck
                || start > end
                || !(thing.body.sensor || self.is_hostile(bullet, index))
            {
                continue;
            }
            let [from, to] =
                [start, end].map(|time| self.chord(bullet, time) - self.place(index, time));
            let is_plain = !(thing.is_wall || thing.body.solid || thing.body.sensor);
            let proximity = bullet
                .def
                .fuse
                .and_then(|fuse| fuse.proximity)
                .filter(|_| is_plain);
            for (ball, (offset, size, ..)) in thing.balls().into_iter().enumerate() {
                let time = |reach: f64| {
                    entry(from - offset, to - from, size + reach)
                        .map(|share| start + (end - start) * share)
                };
                options.extend(
                    time(radius(bullet.def.shape)).map(|time| (time, Next::Contact(index, ball))),
                );
                options.extend(
                    proximity
                        .and_then(|reach| time(reach.into()))
                        .map(|time| (time, Next::Near)),
                );
            }
        }
        options.extend((Self::timer(bullet) <= end).then_some((end, Next::Timer)));
        options.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn hurt(&mut self, kind: &'static str, bullet: &Bullet<N>, thing: usize, damage: f64) {
        let stopped = bullet
            .def
            .damage_type
            .and_then(|tag| self.things[thing].body.armour.get(&tag).copied())
            .unwrap_or(0.0);
        let damage = if self.things[thing].is_wall {
            damage
        } else {
            damage * (1.0 - f64::from(stopped))
        } * bullet.power;
        self.note(kind, bullet.serial, Some(thing), damage);
        self.things[thing].health -= damage;
        if self.things[thing].health <= 0.0 {
            self.note("destroyed", 0, Some(thing), 0.0);
            self.bullets.retain(|other| other.proxy != Some(thing));
        }
    }

    fn splash(
        &mut self,
        bullet: &Bullet<N>,
        centre: Point<N>,
        eye: Point<N>,
        struck: Option<usize>,
    ) {
        let Some(splash) = bullet.def.splash else {
            return;
        };
        let mut reached = Vec::new();
        for (index, thing) in self.things.iter().enumerate().filter(|(index, thing)| {
            !thing.is_wall && !thing.body.sensor && self.is_hostile(bullet, *index)
        }) {
            let gaps = thing
                .balls()
                .into_iter()
                .map(|(offset, size, ..)| (self.place(index, self.now) + offset - centre, size));
            let (way, size) = gaps
                .min_by(|a, b| (a.0.length() - a.1).total_cmp(&(b.0.length() - b.1)))
                .unwrap();
            let distance = (way.length() - size).max(0.0);
            let sees = |point: Point<N>| {
                let shields = self.things.iter().enumerate().filter(|(other, it)| {
                    *other != index && (it.is_wall || it.body.solid) && it.health > 0.0
                });
                shields.into_iter().all(|(other, it)| {
                    entry(
                        eye - self.place(other, self.now),
                        point - eye,
                        it.balls()[0].1,
                    )
                    .is_none()
                })
            };
            let is_open =
                sees(centre + way * (distance / way.length())) || sees(self.place(index, self.now));
            if struck == Some(index) || (distance <= splash.radius.into() && is_open) {
                reached.push((
                    index,
                    f64::from(splash.damage) * (1.0 - distance / f64::from(splash.radius)),
                ));
            }
        }
        reached
            .into_iter()
            .for_each(|(index, damage)| self.hurt("splashed", bullet, index, damage));
    }

    fn bear(&mut self, parent: &Bullet<N>, is_cued: impl Fn(Cue) -> bool, struck: Option<usize>) {
        for child in parent.def.children.iter().filter(|child| is_cued(child.on)) {
            self.launch(
                &child.projectile,
                parent.position,
                parent.velocity * child.inherit_velocity.into(),
                parent.owner,
                parent.scale,
            );
            self.bullets
                .last_mut()
                .unwrap()
                .spared
                .extend(struck.map(|struck| (struck, f64::MAX)));
        }
    }

    /// Gives the bullet back if it lives on.
    fn happen(&mut self, before: Bullet<N>, next: Next) -> Option<Bullet<N>> {
        let mut bullet = Bullet {
            since: self.now,
            position: self.chord(&before, self.now),
            velocity: self.flown(&before, self.now).1,
            ..before.clone()
        };
        let (def, serial) = (&before.def, before.serial);
        let is_at =
            |age: Option<f64>| age.is_some_and(|age| before.born + age / before.scale <= self.now);
        let Next::Contact(index, ball) = next else {
            if matches!(next, Next::Near) || is_at(def.fuse.and_then(|fuse| fuse.time)) {
                self.note("detonated", serial, None, 0.0);
                self.splash(&bullet, bullet.position, bullet.position, None);
            } else if is_at(def.lifetime) {
                self.note("expired", serial, None, 0.0);
                self.bear(&bullet, |cue| cue == Cue::Expiry, None);
            } else if let Some((_, wall)) = bullet.inside_until.take() {
                self.note("exited", serial, Some(wall), 0.0);
                return Some(bullet);
            } else {
                bullet.periods += 1;
                self.bear(&bullet, |cue| matches!(cue, Cue::Every(_)), None);
                return Some(bullet);
            }
            return None;
        };

        let thing = self.things[index].clone();
        let (offset, size, multiplier, surface) = thing.balls()[ball];
        let (centre, is_hard) = (
            self.place(index, self.now) + offset,
            thing.is_wall || thing.body.solid,
        );
        let distance = (bullet.position - centre).length();
        let (normal, is_embedded) = (
            (bullet.position - centre) / distance,
            distance < size + radius(def.shape) - 1e-9,
        );
        let sparing = |until: f64| Bullet {
            spared: [&before.spared[..], &[(index, until)]].concat(),
            ..before.clone()
        };
        if thing.body.sensor {
            self.note("sensed", serial, Some(index), 0.0);
            return Some(sparing(f64::MAX));
        }
        let response = surface.and_then(|tag| def.surfaces.get(&tag).copied());
        let incoming = bullet.velocity - thing.velocity / bullet.scale;
        let closing = -incoming.dot(normal);
        if let Some(bounce) = def
            .bounce
            .filter(|_| response == Some(Response::Bounce) || (response.is_none() && is_hard))
            && !is_embedded
            && bullet.bounces < bounce.count
            && closing <= f64::from(bounce.max_angle).to_radians().sin() * incoming.length()
        {
            let (along, rebound) = (
                incoming + normal * closing,
                closing * f64::from(bounce.restitution),
            );
            let along = along
                * (1.0 - f64::from(bounce.friction) * (closing + rebound) / along.length())
                    .max(0.0);
            let velocity = along + normal * rebound + thing.velocity / bullet.scale;
            self.note(
                "bounced",
                serial,
                Some(index),
                def.physical.map_or(0.0, |it| {
                    (bullet.velocity - velocity).length() * f64::from(it.mass)
                }),
            );
            return Some(Bullet {
                position: bullet.position + normal * 1e-7,
                velocity,
                bounces: bullet.bounces + 1,
                ..bullet
            });
        }

        let falloff = def.falloff.map_or(1.0, |falloff| {
            (1.0 - (bullet.position - bullet.origin).length() / f64::from(falloff.end)).max(0.0)
        });
        let damage =
            f64::from(def.damage * def.critical.map_or(1.0, |critical| critical.multiplier))
                * multiplier
                * falloff;
        self.log.extend(def.effects.hit.map(|_| Happened {
            kind: "effect",
            projectile: serial,
            target: 0,
            time: self.now,
            amount: 0.0,
        }));
        self.hurt("hit", &bullet, index, damage);
        if let Some(Response::Pass(cost)) = response {
            let (speed, ahead) = (
                bullet.velocity.length(),
                (centre - bullet.position).dot(bullet.velocity) / bullet.velocity.length(),
            );
            let thickness = ahead + (size * size - distance * distance + ahead * ahead).sqrt();
            let kept = 1.0 - f64::from(cost) * thickness / speed;
            let inside_until = Some((
                self.now + (thickness + 1e-7) / (speed * kept * bullet.scale),
                index,
            ));
            return (kept > 0.0).then(|| Bullet {
                velocity: bullet.velocity * kept,
                power: bullet.power * kept,
                inside_until,
                ..bullet
            });
        }
        if def.sticky {
            let anchor = (!thing.is_wall).then_some(index);
            return Some(Bullet {
                position: bullet.position + normal * 1e-7,
                velocity: Point::default(),
                is_stuck: true,
                anchor,
                ..bullet
            });
        }
        self.splash(
            &bullet,
            centre + normal * size,
            centre + normal * (size + if is_hard { 1e-7 } else { 0.0 }),
            Some(index),
        );
        self.bear(&bullet, |cue| cue == Cue::Hit, Some(index));
        let until = def
            .rehit
            .map_or(f64::MAX, |rehit| self.now + rehit / bullet.scale);
        (!is_hard && response.is_none() && bullet.pierced < def.pierce).then(|| Bullet {
            pierced: before.pierced + 1,
            ..sparing(until)
        })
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
                None => proxy
                    .into_iter()
                    .for_each(|proxy| self.things[proxy].health = 0.0),
            }
        }
        let end = self.tick_start + TICK;
        for index in 0..self.bullets.len() {
            let flown = self.flown(&self.bullets[index], end);
            let bullet = &mut self.bullets[index];
            ((bullet.position, bullet.velocity), bullet.since) = (flown, end);
        }
        self.things
            .iter_mut()
            .for_each(|thing| thing.position += thing.velocity * TICK);
        (self.tick_start, self.now) = (end, end);
    }
}
