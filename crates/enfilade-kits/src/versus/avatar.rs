//! A player's avatar: its moving, shooting, charging and being hit.

use std::sync::Arc;

use enfilade::{Body, BodyHandle, Bounds, Error, Gun, GunHandle, Vec2, World2};

use super::{Character, Input, PLAYER, Rules, TICK, ticks};
use crate::dodge;

/// A character in a field.
#[derive(Clone, Debug)]
pub struct Avatar {
    pub(super) character: Arc<Character>,
    legs: dodge::Avatar,
    body: BodyHandle,
    gun: GunHandle,
    position: Vec2,
    stride: Vec2,
    is_focused: bool,
    lives: u32,
    gauge: f32,
    /// The ticks for which charge has been down.
    held: u64,
    /// The ticks of invulnerability that are left.
    shield: u64,
}

impl Avatar {
    pub(super) fn new(
        world: &mut World2,
        rules: &Rules,
        character: Arc<Character>,
        lives: u32,
    ) -> Result<Self, Error> {
        let (position, radius) = (rules.field.point(rules.spawn), character.hitbox);
        let body = world.add_body(
            Body::circle(radius)
                .at(position)
                .team(PLAYER)
                .graze(rules.graze),
        )?;
        let gun = world.add_gun(
            Gun::new(character.shot.as_str().into())
                .carrier(body)
                .direction(Vec2::Y),
        )?;
        // A margin keeps its picture, and not only its hitbox, in the field.
        let size = rules.field.max - rules.field.min;
        let margin = Vec2::from([radius.max(size[0].min(size[1]) / 32.0); 2]);
        let area = Bounds::new(rules.field.min + margin, rules.field.max - margin);
        let legs = dodge::Avatar {
            speed: character.speed,
            focused_speed: character.focused_speed,
            radius,
            area,
        };
        Ok(Self {
            character,
            legs,
            body,
            gun,
            position,
            stride: Vec2::ZERO,
            is_focused: false,
            lives,
            gauge: 1.0,
            held: 0,
            shield: 0,
        })
    }

    /// Who it is.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Its body in the field's world.
    pub fn body(&self) -> BodyHandle {
        self.body
    }

    /// Where it is in the field's world.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// How far it moved in the last tick.
    pub fn stride(&self) -> Vec2 {
        self.stride
    }

    /// How it can move, for a [`Dodger`](dodge::Dodger).
    pub fn movement(&self) -> dodge::Avatar {
        self.legs
    }

    /// Whether it is moving slowly.
    pub fn is_focused(&self) -> bool {
        self.is_focused
    }

    /// Whether it has just been hit, and cannot be hit again yet.
    pub fn is_invulnerable(&self) -> bool {
        self.shield > 0
    }

    /// What is left of this round's.
    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// The levels that it could charge.
    pub fn gauge(&self) -> f32 {
        self.gauge
    }

    /// The levels that it has charged. Letting go spends the whole ones.
    pub fn charge(&self) -> f32 {
        (self.held as f32 / ticks(self.character.charge_seconds) as f32).min(self.gauge)
    }

    /// Prepares the world's next step, and gives the level that was let go, if one was.
    pub(super) fn obey(
        &mut self,
        world: &mut World2,
        input: Input,
    ) -> Result<Option<usize>, Error> {
        let step = dodge::Move {
            x: input.x.signum(),
            y: input.y.signum(),
            focused: input.focus,
        };
        let next = self.legs.moved(self.position, step, TICK);
        (self.stride, self.position) = (next - self.position, next);
        world.move_body(self.body, self.position)?;
        if let Some(focused_shot) = self
            .character
            .focused_shot
            .as_ref()
            .filter(|_| input.focus != self.is_focused)
        {
            let shot = if input.focus {
                focused_shot
            } else {
                &self.character.shot
            };
            world.set_weapon(self.gun, shot.as_str().into())?;
        }
        self.is_focused = input.focus;
        world.set_trigger(self.gun, input.fire && !input.charge)?;
        if self.shield == 1 {
            world.set_enabled(self.body, true)?;
        }
        self.shield = self.shield.saturating_sub(1);

        let released = if input.charge {
            0
        } else {
            self.charge() as usize
        };
        self.held = if input.charge { self.held + 1 } else { 0 };
        self.earn(self.character.refill * TICK - released as f32);
        Ok((released > 0).then_some(released))
    }

    pub(super) fn earn(&mut self, levels: f32) {
        self.gauge = (self.gauge + levels).min(self.character.levels.len() as f32);
    }

    /// Takes a life unless it is invulnerable, and says whether it did.
    pub(super) fn hurt(&mut self, world: &mut World2, rules: &Rules) -> Result<bool, Error> {
        if self.is_invulnerable() {
            return Ok(false);
        }
        self.lives = self.lives.saturating_sub(1);
        self.shield_for(world, ticks(rules.invulnerability))?;
        Ok(true)
    }

    /// Drops its charge unspent, and puts it out of harm's way for good.
    pub(super) fn retire(&mut self, world: &mut World2) -> Result<(), Error> {
        self.held = 0;
        self.shield_for(world, u64::MAX)
    }

    fn shield_for(&mut self, world: &mut World2, ticks: u64) -> Result<(), Error> {
        self.shield = ticks;
        world.set_enabled(self.body, false)
    }

    pub(super) fn words(&self) -> [u64; 5] {
        [
            self.is_focused.into(),
            self.lives.into(),
            self.gauge.to_bits().into(),
            self.held,
            self.shield,
        ]
    }
}
