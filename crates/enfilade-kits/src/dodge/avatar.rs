//! What a player can do.

use enfilade::{BodyHandle, Bounds, Error, EventKind, Target, Vec2, Vector, World2, check};

/// What a player holds down: one of eight directions or none, at full or focused speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// -1 for left, 1 for right, or 0.
    pub x: i8,
    /// -1 for down, 1 for up, or 0.
    pub y: i8,
    /// At the focused speed.
    pub focused: bool,
}

impl Move {
    /// No keys.
    pub const STILL: Self = Self {
        x: 0,
        y: 0,
        focused: false,
    };

    /// Every move that differs, the gentlest first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        const WAYS: [(i8, i8); 8] = [
            (-1, 0),
            (1, 0),
            (0, -1),
            (0, 1),
            (-1, -1),
            (1, -1),
            (-1, 1),
            (1, 1),
        ];
        let ways = [true, false]
            .into_iter()
            .flat_map(|focused| WAYS.map(|(x, y)| Self { x, y, focused }));
        std::iter::once(Self::STILL).chain(ways)
    }
}

/// How a player moves, and how large a target it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Avatar {
    /// In units a second, the same in each direction.
    pub speed: f32,
    /// Its speed while focused.
    pub focused_speed: f32,
    /// Of its round hitbox.
    pub radius: f32,
    /// Where its centre may be.
    pub area: Bounds<2>,
}

impl Avatar {
    /// Where a move, held for some seconds, takes it from a position.
    #[inline]
    pub fn moved(&self, position: Vec2, input: Move, seconds: f32) -> Vec2 {
        self.confine(position + self.velocity(input) * seconds)
    }

    /// Runs one tick of a world, with a body making a move. Says whether anything hit, splashed or burned it.
    pub fn play(&self, world: &mut World2, body: BodyHandle, input: Move) -> Result<bool, Error> {
        let seconds = (1.0 / world.settings().tick_rate) as f32;
        world.move_body(body, self.moved(world.body(body)?.position, input, seconds))?;
        world.step();
        Ok(world.events().iter().any(|event| match event.kind {
            EventKind::Hit { contact, .. } | EventKind::Burned { contact, .. } => {
                contact.target == Target::Body(body)
            }
            EventKind::Splashed { target, .. } => target == Target::Body(body),
            _ => false,
        }))
    }

    /// Refuses speeds and sizes that are out of range.
    pub fn check(&self) -> Result<(), Error> {
        check::positive("speed", self.speed)?;
        check::range("focused_speed", self.focused_speed, 0.0, self.speed.into())?;
        check::not_negative("radius", self.radius)?;
        check::vector("area.min", self.area.min)?;
        check::vector("area.max", self.area.max)?;
        check::that(
            "area",
            self.area.contains(self.area.min),
            "must not have its `min` above its `max`",
        )
    }

    #[inline]
    pub(super) fn velocity(&self, input: Move) -> Vec2 {
        let speed = if input.focused {
            self.focused_speed
        } else {
            self.speed
        };
        let share = if input.x != 0 && input.y != 0 {
            std::f32::consts::FRAC_1_SQRT_2
        } else {
            1.0
        };
        Vector([input.x.signum().into(), input.y.signum().into()]) * (speed * share)
    }

    #[inline]
    pub(super) fn confine(&self, position: Vec2) -> Vec2 {
        let Bounds { min, max } = self.area;
        Vector([
            position[0].max(min[0]).min(max[0]),
            position[1].max(min[1]).min(max[1]),
        ])
    }

    /// The place at shares from 0 to 1 of the way across and up its area.
    pub(super) fn place(&self, shares: [f32; 2]) -> Vec2 {
        let Bounds { min, max } = self.area;
        self.confine(Vector(
            [0, 1].map(|side| min[side] + (max[side] - min[side]) * shares[side]),
        ))
    }

    /// The clearance past which more is of no use: what it covers in a few ticks.
    pub(super) fn comfort(&self) -> f32 {
        self.speed / 16.0
    }
}
