//! How a player moves.

use std::f32::consts::FRAC_1_SQRT_2;

use enfilade::{BodyHandle, Bounds, Error, EventKind, Target, Vec2, Vector, World2, check};

use super::walls::Walls;

/// The keys that a player holds: one of eight directions or none, at full or focused speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// The horizontal direction: -1 for left, 1 for right, or 0.
    pub x: i8,
    /// The vertical direction: -1 for down, 1 for up, or 0.
    pub y: i8,
    /// Whether the player moves at [`Avatar::focused_speed`].
    pub focused: bool,
}

impl Move {
    /// The move in which no key is held.
    pub const STILL: Self = Self {
        x: 0,
        y: 0,
        focused: false,
    };

    /// Every distinct move, slowest first, which is the order in which the planner breaks ties.
    pub(super) fn all() -> Vec<Self> {
        let straight = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        let diagonal = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
        let mut moves = vec![Self::STILL];
        for focused in [true, false] {
            for (x, y) in straight.into_iter().chain(diagonal) {
                moves.push(Self { x, y, focused });
            }
        }
        moves
    }
}

/// How a player moves, and how large a target it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Avatar {
    /// Its speed in units per second, which is the same in all eight directions.
    pub speed: f32,
    /// Its speed while focused, in units per second.
    pub focused_speed: f32,
    /// The radius of its hitbox.
    pub radius: f32,
    /// The area that its centre must stay in.
    pub area: Bounds<2>,
}

impl Avatar {
    /// Returns the position that it reaches from `position` by holding a move for `seconds`, if no
    /// wall is in the way.
    #[inline]
    pub fn moved(&self, position: Vec2, input: Move, seconds: f32) -> Vec2 {
        self.clamp_to_area(position + self.velocity(input) * seconds)
    }

    /// Runs one tick of `world`, in which `body` makes a move. Returns whether a hit, splash or
    /// beam reached the body.
    ///
    /// The world's walls stop the body. On a diagonal move it slides along them, by one axis.
    ///
    /// # Errors
    ///
    /// [`Error::Stale`] if the body has been removed. [`Error::Invalid`] if the avatar's numbers
    /// would move it out of range; [`check`](Self::check) finds those beforehand.
    pub fn play(&self, world: &mut World2, body: BodyHandle, input: Move) -> Result<bool, Error> {
        let seconds = (1.0 / world.settings().tick_rate) as f32;
        let from = world.body(body)?.position;
        let to = self.moved(from, input, seconds);
        world.move_body(body, Walls::of(world).limit_move(self.radius, from, to))?;
        world.step();
        let is_hurt = world.events().iter().any(|event| match event.kind {
            EventKind::Hit { contact, .. } | EventKind::Burned { contact, .. } => {
                contact.target == Target::Body(body)
            }
            EventKind::Splashed { target, .. } => target == Target::Body(body),
            _ => false,
        });
        Ok(is_hurt)
    }

    /// Checks its speeds and sizes.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], naming the first field that is out of range.
    pub fn check(&self) -> Result<(), Error> {
        check::positive("speed", self.speed)?;
        check::range("focused_speed", self.focused_speed, 0.0, self.speed.into())?;
        check::not_negative("radius", self.radius)?;
        check::vector("area.min", self.area.min)?;
        check::vector("area.max", self.area.max)?;
        let is_ordered = self.area.contains(self.area.min);
        check::that(
            "area",
            is_ordered,
            "must not have its `min` above its `max`",
        )
    }

    #[inline]
    pub(super) fn velocity(&self, input: Move) -> Vec2 {
        let mut speed = if input.focused {
            self.focused_speed
        } else {
            self.speed
        };
        if input.x != 0 && input.y != 0 {
            speed *= FRAC_1_SQRT_2;
        }
        Vector([input.x.signum().into(), input.y.signum().into()]) * speed
    }

    #[inline]
    pub(super) fn clamp_to_area(&self, position: Vec2) -> Vec2 {
        let Bounds { min, max } = self.area;
        // Not `f32::clamp`, which would panic on an area that has not been checked.
        Vector([
            position[0].max(min[0]).min(max[0]),
            position[1].max(min[1]).min(max[1]),
        ])
    }

    /// The position at fractions, from 0 to 1, of the way across and up its area.
    pub(super) fn point_in_area(&self, [across, up]: [f32; 2]) -> Vec2 {
        let Bounds { min, max } = self.area;
        let size = max - min;
        self.clamp_to_area(min + Vector([size[0] * across, size[1] * up]))
    }

    /// The clearance beyond which more is of no use: the distance that it covers in a few ticks.
    pub(super) fn safe_clearance(&self) -> f32 {
        self.speed / 16.0
    }
}
