//! What happens when a bullet meets something, or a timer of its own runs out.

use enfilade::{Cue, Response};

use super::search::Next;
use super::{Bullet, GAP, Happened, Plain, Point};

impl<const N: usize> Plain<N> {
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
        if self.things[thing].health > damage {
            self.things[thing].health -= damage;
        } else if self.things[thing].health > 0.0 {
            self.note("destroyed", 0, Some(thing), 0.0);
            self.end(thing);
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
            !thing.is_wall
                && !thing.body.sensor
                && thing.health > 0.0
                && self.is_hostile(bullet, *index)
        }) {
            let gaps = thing.balls().into_iter().map(|(offset, size, ..)| {
                (self.place(index, self.now) + offset - centre).length() - size
            });
            let is_struck = struck == Some(index);
            let distance = if is_struck {
                0.0
            } else {
                gaps.fold(f64::MAX, f64::min).max(0.0)
            };
            if is_struck || self.is_exposed(index, eye, splash.radius.into(), self.now) {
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

    /// `struck` is what the parent hit, and the normal there.
    fn bear(
        &mut self,
        parent: &Bullet<N>,
        is_cued: impl Fn(Cue) -> bool,
        struck: Option<(usize, Point<N>)>,
    ) {
        for child in parent.def.children.iter().filter(|child| is_cued(child.on)) {
            let mut velocity = parent.velocity * child.inherit_velocity.into();
            let mut spared = Vec::new();
            match struck {
                Some((thing, normal)) if self.things[thing].is_hard() => {
                    let relative = velocity - self.things[thing].velocity / parent.scale;
                    velocity -= normal * (2.0 * relative.dot(normal).min(0.0));
                }
                Some((thing, _)) => spared.push((thing, f64::MAX)),
                None => {}
            }
            self.launch(
                &child.projectile,
                parent.position,
                velocity,
                parent.owner,
                parent.scale,
            );
            let child = self.bullets.last_mut().unwrap();
            (child.spared, child.is_child) = (spared, true);
        }
    }

    /// Gives the bullet back if it lives on.
    pub(super) fn happen(&mut self, before: Bullet<N>, next: Next) -> Option<Bullet<N>> {
        let mut bullet = Bullet {
            since: self.now,
            position: self.chord(&before, self.now),
            velocity: self.flown(&before, self.now).1,
            ..before.clone()
        };
        bullet.distance += (bullet.position - before.position).length();
        let (def, serial) = (&before.def, before.serial);
        let is_at =
            |age: Option<f64>| age.is_some_and(|age| before.born + age / before.scale <= self.now);
        let Next::Contact(index, ball) = next else {
            if let Next::Exit(thing) = next {
                self.note("exited", serial, Some(thing), 0.0);
                bullet.inside.retain(|&other| other != thing);
                return Some(bullet);
            } else if matches!(next, Next::Near) || is_at(def.fuse.and_then(|fuse| fuse.time)) {
                self.note("detonated", serial, None, 0.0);
                self.splash(&bullet, bullet.position, bullet.position, None);
            } else if is_at(def.lifetime) {
                self.note("expired", serial, None, 0.0);
                self.bear(&bullet, |cue| cue == Cue::Expiry, None);
            } else {
                bullet.periods += 1;
                self.bear(&bullet, |cue| matches!(cue, Cue::Every(_)), None);
                return Some(bullet);
            }
            return None;
        };

        let thing = self.things[index].clone();
        let (offset, size, multiplier, surface) = thing.balls()[ball];
        let (centre, is_hard) = (self.place(index, self.now) + offset, thing.is_hard());
        let distance = (bullet.position - centre).length();
        let (normal, is_embedded) = (
            (bullet.position - centre) / distance,
            distance < size - 1e-9,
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
                position: bullet.position + normal * GAP,
                velocity,
                bounces: bullet.bounces + 1,
                ..bullet
            });
        }

        let falloff = def.falloff.map_or(1.0, |falloff| {
            (1.0 - bullet.distance / f64::from(falloff.end)).max(0.0)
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
        let is_again = !thing.is_wall && bullet.entered.contains(&index);
        self.hurt("hit", &bullet, index, if is_again { 0.0 } else { damage });
        if let Some(Response::Pass(cost)) = response {
            // It pays for the chord that its centre would cut, going straight on.
            let aside = distance * distance * (1.0 - (closing / incoming.length()).powi(2));
            let thickness = 2.0 * (size * size - aside).max(0.0).sqrt();
            let kept = 1.0 - f64::from(cost) * thickness / bullet.velocity.length();
            bullet.inside.push(index);
            bullet.entered.push(index);
            return (kept > 0.0).then(|| Bullet {
                velocity: bullet.velocity * kept,
                power: bullet.power * kept,
                ..bullet
            });
        }
        if def.sticky {
            let anchor = (!thing.is_wall).then_some(index);
            return Some(Bullet {
                position: bullet.position + normal * GAP,
                velocity: Point::default(),
                is_stuck: true,
                anchor,
                ..bullet
            });
        }
        self.splash(
            &bullet,
            centre + normal * size,
            centre + normal * (size + if is_hard { GAP } else { 0.0 }),
            Some(index),
        );
        self.bear(&bullet, |cue| cue == Cue::Hit, Some((index, normal)));
        let until = def
            .rehit
            .map_or(f64::MAX, |rehit| self.now + rehit / bullet.scale);
        (!is_hard && response.is_none() && bullet.pierced < def.pierce).then(|| Bullet {
            pierced: before.pierced + 1,
            ..sparing(until)
        })
    }
}
