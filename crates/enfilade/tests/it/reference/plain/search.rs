//! What a bullet meets next, and what can be seen from where.

use std::f64::consts::TAU;

use enfilade::Vector;

use super::{Bullet, GAP, Grazes, INSTANT, Plain, Point, TICK, entry, radius};

/// A shot or a ray grazes a ball if it passes within this distance of the edge.
const GRAZE: f64 = 1e-3;
/// Sight grazes a body if it finds only this outer share of the body's outline. The library looks
/// along lines that are 45° apart, and 1 − cos 22.5° is 0.076.
const RIM: f64 = 0.1;

#[derive(Clone, Copy)]
pub enum Next {
    /// With a thing, and one of its balls.
    Contact(usize, usize),
    Exit(usize),
    Near,
    Timer,
}

impl<const N: usize> Plain<N> {
    pub(super) fn next(&self, bullet: &Bullet<N>) -> Option<(f64, Next)> {
        let end = Self::timer(bullet).min(self.tick_start + TICK);
        let mut options = Vec::new();
        for index in (0..self.things.len()).filter(|_| !bullet.is_stuck) {
            // What has ended is there until that instant is over, for what was already on its way.
            let ended = self.things[index].life[1];
            let met = self.meetings(bullet, index, end).into_iter();
            options.extend(met.filter(|it| it.0 <= ended + INSTANT && bullet.since < ended));
        }
        options.extend((Self::timer(bullet) <= end).then_some((end, Next::Timer)));
        let ended = bullet.proxy.map_or(f64::MAX, |it| self.things[it].life[1]);
        let first = options.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        first.filter(|it| it.0 <= ended + INSTANT)
    }

    /// Each way in which a bullet meets one thing by `end`.
    fn meetings(&self, bullet: &Bullet<N>, index: usize, end: f64) -> Vec<(f64, Next)> {
        let thing = &self.things[index];
        let spared = bullet.spared.iter().filter(|spared| spared.0 == index);
        let start = spared
            .map(|spared| spared.1)
            .fold(bullet.since.max(thing.life[0]), f64::max);
        if (thing.is_wall && bullet.def.through_walls)
            || start > end
            || !(thing.body.sensor || self.is_hostile(bullet, index))
        {
            return Vec::new();
        }
        let [from, to] =
            [start, end].map(|time| self.chord(bullet, time) - self.place(index, time));
        let time = |share: f64| start + (end - start) * share;
        let is_plain = !(thing.is_hard() || thing.body.sensor);
        let proximity = bullet.def.fuse.and_then(|fuse| fuse.proximity);

        let mut met = Vec::new();
        for (ball, (offset, size, ..)) in thing.balls().into_iter().enumerate() {
            let (from, to, reach) = (from - offset, to - offset, size + radius(bullet.def.shape));
            if bullet.inside.contains(&index) {
                // The way out is the way in, backward.
                let back = entry(to, from - to, reach + GAP).unwrap_or(1.0);
                met.extend((back > 0.0).then_some((time(1.0 - back), Next::Exit(index))));
                continue;
            }
            let is_leaving_wall = thing.is_hard()
                && !bullet.def.through_walls
                && from.length() >= size
                && from.dot(to - from) >= 0.0;
            let is_excused =
                from.length() < reach && (is_leaving_wall || self.are_kin(bullet, index));
            let contact = self.touch(from, to - from, reach).filter(|_| !is_excused);
            met.extend(contact.map(|share| (time(share), Next::Contact(index, ball))));

            if let Some(range) = proximity.filter(|_| is_plain).map(f64::from)
                && let Some(share) = self.touch(from, to - from, size + range)
            {
                let senses = |&time: &f64| {
                    self.is_exposed(index, self.chord(bullet, time), range + GAP, time)
                };
                let mut times =
                    (0..=256).map(|step| time(share + (1.0 - share) * f64::from(step) / 256.0));
                met.extend(times.find(senses).map(|time| (time, Next::Near)));
            }
        }
        met
    }

    /// As [`entry`], but a graze is judged as this run says.
    fn touch(&self, from: Point<N>, delta: Point<N>, reach: f64) -> Option<f64> {
        let nearest = -from.dot(delta) / delta.dot(delta);
        let is_graze = ((from + delta * nearest).length() - reach).abs() < GRAZE;
        match self.grazes {
            Grazes::AsTouches if is_graze => Some(nearest).filter(|it| (0.0..=1.0).contains(it)),
            Grazes::AsMisses if is_graze => None,
            _ => entry(from, delta, reach),
        }
    }

    /// Children can start on top of their owner's other bullets.
    fn are_kin(&self, bullet: &Bullet<N>, thing: usize) -> bool {
        self.bullets.iter().any(|other| {
            other.proxy == Some(thing)
                && other.owner == bullet.owner
                && (other.is_child || bullet.is_child)
        })
    }

    /// Whether any of a fan of rays from `eye` gets to a thing within `range`.
    pub(super) fn is_exposed(&self, thing: usize, eye: Point<N>, range: f64, time: f64) -> bool {
        let shields = self
            .things
            .iter()
            .enumerate()
            .filter(|&(other, it)| other != thing && it.is_hard());
        let shields: Vec<_> = shields
            .map(|(other, it)| (eye - self.place(other, time), it.balls()[0].1))
            .collect();
        let leeway = if self.grazes == Grazes::AsTouches {
            GRAZE
        } else {
            0.0
        };
        let is_open = |ray: Point<N>| {
            shields
                .iter()
                .all(|&(from, size)| entry(from, ray, size - leeway).is_none())
        };
        let outermost = if self.grazes == Grazes::AsMisses {
            1.0 - RIM
        } else {
            1.0 - 1e-6
        };

        self.things[thing]
            .balls()
            .into_iter()
            .any(|(offset, size, ..)| {
                let way = self.place(thing, time) + offset - eye;
                let distance = way.length();
                if distance <= size || distance - size > range {
                    return distance <= size && is_open(Point::default());
                }
                // The longest ray is a tangent, or as long as the range. The law of cosines gives its angle.
                let tangent_squared = distance * distance - size * size;
                let longest = range.min(tangent_squared.sqrt());
                let widest = ((tangent_squared + longest * longest) / (2.0 * distance * longest))
                    .min(1.0)
                    .acos();
                let ahead = way / distance;
                let rings = (0..=32).map(|ring| widest * outermost * f64::from(ring) / 32.0);
                rings.into_iter().any(|angle| {
                    sideways(ahead).any(|side| {
                        let ray = (ahead * angle.cos() + side * angle.sin()) * distance;
                        entry(-way, ray, size).is_some_and(|share| is_open(ray * share))
                    })
                })
            })
    }
}

/// Directions that are square to one, evenly all round it.
fn sideways<const N: usize>(ahead: Point<N>) -> impl Iterator<Item = Point<N>> {
    let [x, y, z] = [0, 1, 2].map(|axis| ahead.0.get(axis).copied().unwrap_or(0.0));
    let level = x.hypot(y);
    let (first, second) = ([-y, x, 0.0], [-z * x, -z * y, level * level]);
    let count = if N == 2 { 2 } else { 64 };
    (0..count).map(move |step| {
        let (sin, cos) = (TAU * f64::from(step) / f64::from(count)).sin_cos();
        Vector(std::array::from_fn(|axis| {
            (first[axis] * cos + second[axis] * sin) / level
        }))
    })
}
