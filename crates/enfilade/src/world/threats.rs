//! The API for asking what can hurt a body.

use crate::projectile::Mode;
use crate::time::Time;
use crate::{BodyHandle, Error, ProjectileHandle, Vector, World, check};

/// A hitbox and its motion: a box grown by a radius, which with no half sizes is a ball. Times and rates are the
/// world's, whatever clock the projectile is on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Threat<const N: usize> {
    /// Its projectile. A curvy laser has a threat for its head, and one for each stretch of its tail.
    pub projectile: ProjectileHandle,
    /// The point that it turns about.
    pub position: Vector<N>,
    /// The unit vector that its own +x points along.
    pub heading: Vector<N>,
    /// Of its centre from its position, in its own frame.
    pub offset: Vector<N>,
    /// The box's half sizes, in its own frame.
    pub half: Vector<N>,
    /// How far the box is grown.
    pub radius: f32,
    /// As an onlooker sees it, so with that of whatever carries it. While it waits, that with which it will start.
    pub velocity: Vector<N>,
    /// Degrees a second.
    pub turn_rate: f32,
    /// Along its heading.
    pub acceleration: f32,
    /// In seconds; negative while it waits, harmless.
    pub age: f32,
    /// The seconds until its lifetime ends, which may be very many.
    pub lasts: f32,
}

impl<const N: usize> World<N> {
    /// Replaces `found` with the hitboxes that could hurt a body, were it enabled, and may be `within` a distance of
    /// its position; in no set order. This is what a computer player needs to see.
    pub fn threats(
        &self,
        body: BodyHandle,
        within: f32,
        found: &mut Vec<Threat<N>>,
    ) -> Result<(), Error> {
        check::not_negative("within", within)?;
        let (state, centre) = (self.own_body(body)?, self.body(body)?.position);
        let is_near = |position: Vector<N>, reach: f32| {
            (position - centre).length_squared() <= (within + reach) * (within + reach)
        };
        found.clear();
        for (head, chunk) in self
            .pool
            .heads
            .iter()
            .zip(&self.pool.chunks)
            .filter(|(head, _)| head.len > 0)
        {
            let (kind, span) = (
                &**self.catalog.kind(head.group.kind),
                self.timing.on(head.group.clock),
            );
            let scale = self.timing.clocks[usize::from(head.group.clock.0)].0 as f32;
            // On a stopped clock, what is still to come never does.
            let until = |time: Time| (time - span.end).seconds() as f32 / scale.max(1e-9);
            for row in 0..head.len as usize {
                let (motion, slot) = (chunk.motion(row), chunk.slot[row]);
                let is_head_near = is_near(motion.position, kind.reach);
                if !is_head_near && kind.def.trail.is_none() {
                    continue;
                }
                let (extra, born) = (self.pool.extra(slot), self.pool.slot(slot).born);
                if extra.stuck || !Self::is_hostile(kind, extra, body, state) {
                    continue;
                }
                let steering = self.pool.steering(slot);
                let velocity = match head.group.mode {
                    Mode::Resting => Vector::ZERO,
                    Mode::Framed => (motion.velocity() + steering.push) * scale,
                    Mode::Attached if born <= span.start && span.start < span.end => {
                        (motion.position - self.pool.previous(self.pool.place(slot)))
                            * self.settings.tick_rate as f32
                    }
                    _ => motion.velocity() * scale,
                };
                let threat = Threat {
                    projectile: self.pool.handle(slot),
                    position: motion.position,
                    heading: motion.heading,
                    offset: kind.offset,
                    half: kind.form.half,
                    radius: kind.form.radius,
                    velocity,
                    turn_rate: steering.turn_rate * scale,
                    acceleration: steering.acceleration * scale * scale,
                    age: -until(born),
                    lasts: until(born + kind.lifetime).max(0.0),
                };
                found.extend(is_head_near.then_some(threat));

                let Some(trail) = kind.def.trail else {
                    continue;
                };
                let mut ahead = motion.position;
                for &(behind, laid) in self.pool.story(slot).trail.iter().rev() {
                    let (middle, half) = (ahead.lerp(behind, 0.5), (ahead - behind).length() / 2.0);
                    found.extend(is_near(middle, half + kind.reach).then(|| {
                        Threat {
                            position: middle,
                            heading: (ahead - behind).unit_or(motion.heading),
                            half: Vector::X * half,
                            velocity: Vector::ZERO,
                            turn_rate: 0.0,
                            acceleration: 0.0,
                            lasts: threat
                                .lasts
                                .min(until(laid + Time::from_seconds(trail.seconds)).max(0.0)),
                            ..threat
                        }
                    }));
                    ahead = behind;
                }
            }
        }
        Ok(())
    }
}
