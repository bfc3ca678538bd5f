//! A player's avatar: its moving, shooting, charging and being hit.

use std::sync::Arc;

use enfilade::{Body, BodyHandle, Bounds, Error, Gun, GunHandle, Vec2, Vector, World2};

use super::{Character, Input, PLAYER, Rules, TICK_SECONDS, to_ticks};
use crate::checksum::Checksum;
use crate::dodge;

/// An avatar stays this fraction of the field's shorter side from each edge. That keeps its sprite
/// in the field, and not only its hitbox.
const EDGE_MARGIN: f32 = 1.0 / 32.0;

/// A character in a field.
#[derive(Clone, Debug)]
pub struct Avatar {
    pub(super) character: Arc<Character>,
    movement: dodge::Avatar,
    body: BodyHandle,
    gun: GunHandle,
    position: Vec2,
    stride: Vec2,
    is_focused: bool,
    lives: u32,
    gauge: f32,
    /// How long the charge button has been held.
    charge_ticks: u64,
    invulnerable_ticks: u64,
}

impl Avatar {
    pub(super) fn new(
        world: &mut World2,
        rules: &Rules,
        character: Arc<Character>,
        lives: u32,
    ) -> Result<Self, Error> {
        let position = rules.field.point(rules.spawn);
        let radius = character.hitbox;
        let body = Body::circle(radius)
            .at(position)
            .team(PLAYER)
            .graze(rules.graze);
        let body = world.add_body(body)?;
        let gun = Gun::new(character.shot.as_str().into())
            .carrier(body)
            .direction(Vec2::Y);
        let gun = world.add_gun(gun)?;

        let [width, height] = rules.field_size().0;
        let margin = Vector([radius.max(width.min(height) * EDGE_MARGIN); 2]);
        let movement = dodge::Avatar {
            speed: character.speed,
            focused_speed: character.focused_speed,
            radius,
            area: Bounds::new(rules.field.min + margin, rules.field.max - margin),
        };
        Ok(Self {
            character,
            movement,
            body,
            gun,
            position,
            stride: Vec2::ZERO,
            is_focused: false,
            lives,
            gauge: 1.0,
            charge_ticks: 0,
            invulnerable_ticks: 0,
        })
    }

    /// Returns the character that is being played.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Returns its body in the field's world.
    pub fn body(&self) -> BodyHandle {
        self.body
    }

    /// Returns its position in the field's world.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Returns how far it moved in the last tick.
    pub fn stride(&self) -> Vec2 {
        self.stride
    }

    /// Returns how it can move, for a [`Dodger`](dodge::Dodger).
    pub fn movement(&self) -> dodge::Avatar {
        self.movement
    }

    /// Returns whether it is focused, and so moves slowly.
    pub fn is_focused(&self) -> bool {
        self.is_focused
    }

    /// Returns whether nothing can hit it, as after a hit or at the end of a round.
    pub fn is_invulnerable(&self) -> bool {
        self.invulnerable_ticks > 0
    }

    /// Returns the lives that it has left in this round.
    pub fn lives(&self) -> u32 {
        self.lives
    }

    /// Returns how full its gauge is, in levels. It cannot charge past this.
    pub fn gauge(&self) -> f32 {
        self.gauge
    }

    /// Returns how many levels it has charged. Releasing the button spends the whole ones.
    pub fn charge(&self) -> f32 {
        let ticks_per_level = to_ticks(self.character.charge_seconds);
        (self.charge_ticks as f32 / ticks_per_level as f32).min(self.gauge)
    }

    /// Applies one tick's input, before the world steps. Returns the level of the charge that was
    /// released, if one was.
    pub(super) fn apply_input(
        &mut self,
        world: &mut World2,
        input: Input,
    ) -> Result<Option<usize>, Error> {
        self.update_position(world, input)?;
        self.update_gun(world, input)?;
        if self.invulnerable_ticks == 1 {
            world.set_enabled(self.body, true)?;
        }
        self.invulnerable_ticks = self.invulnerable_ticks.saturating_sub(1);
        Ok(self.update_charge(input.charge))
    }

    fn update_position(&mut self, world: &mut World2, input: Input) -> Result<(), Error> {
        let keys = dodge::Move {
            x: input.x.signum(),
            y: input.y.signum(),
            focused: input.focus,
        };
        let next = self.movement.moved(self.position, keys, TICK_SECONDS);
        self.stride = next - self.position;
        self.position = next;
        world.move_body(self.body, next)
    }

    fn update_gun(&mut self, world: &mut World2, input: Input) -> Result<(), Error> {
        if input.focus != self.is_focused
            && let Some(focused_shot) = &self.character.focused_shot
        {
            let weapon = if input.focus {
                focused_shot
            } else {
                &self.character.shot
            };
            world.set_weapon(self.gun, weapon.as_str().into())?;
        }
        self.is_focused = input.focus;
        world.set_trigger(self.gun, input.fire && !input.charge)
    }

    fn update_charge(&mut self, is_held: bool) -> Option<usize> {
        let mut released_level = 0;
        if is_held {
            self.charge_ticks += 1;
        } else {
            released_level = self.charge() as usize;
            self.charge_ticks = 0;
        }
        self.add_gauge(self.character.refill * TICK_SECONDS - released_level as f32);
        (released_level > 0).then_some(released_level)
    }

    pub(super) fn add_gauge(&mut self, levels: f32) {
        self.gauge = (self.gauge + levels).min(self.character.levels.len() as f32);
    }

    pub(super) fn lose_life(&mut self, world: &mut World2, rules: &Rules) -> Result<(), Error> {
        self.lives = self.lives.saturating_sub(1);
        self.make_invulnerable(world, to_ticks(rules.invulnerability))
    }

    /// Drops its charge unspent, and makes it invulnerable from now on.
    pub(super) fn leave_combat(&mut self, world: &mut World2) -> Result<(), Error> {
        self.charge_ticks = 0;
        self.make_invulnerable(world, u64::MAX)
    }

    fn make_invulnerable(&mut self, world: &mut World2, ticks: u64) -> Result<(), Error> {
        self.invulnerable_ticks = ticks;
        world.set_enabled(self.body, false)
    }

    pub(super) fn add_to(&self, checksum: &mut Checksum) {
        checksum.add(self.is_focused);
        checksum.add(self.lives);
        checksum.add(self.gauge.to_bits());
        checksum.add(self.charge_ticks);
        checksum.add(self.invulnerable_ticks);
    }
}
