//! Puts the player that is to be analyzed into a scene.

use anyhow::{Context, Result, anyhow, ensure};
use enfilade::{Body, BodyHandle, Bounds, Scene, Settings, Shape, Vec2, Vector, World2};
use enfilade_kits::dodge::Avatar;

use crate::picture::RoundedBox;
use crate::source::play_area;

/// The defaults that the options' help states.
const RADII_PER_FIELD: f32 = 200.0;
const SECONDS_TO_CROSS_FIELD: f32 = 2.0;
const FOCUSED_SPEED_FACTOR: f32 = 0.45;

#[derive(clap::Args)]
#[group(id = "avatar")]
pub struct PlayerOptions {
    /// The body that dodges [default: the one called `player`, or that an emitter aims at, or a new
    /// one]
    #[arg(long, value_name = "BODY")]
    player: Option<String>,
    /// Its speed [default: half the field's longer side, each second]
    #[arg(long)]
    speed: Option<f32>,
    /// Its speed while focused [default: 0.45 of its speed]
    #[arg(long, value_name = "SPEED")]
    focused_speed: Option<f32>,
    /// Its hitbox [default: the circle round its shape, or 1/200 of the field's longer side]
    #[arg(long)]
    radius: Option<f32>,
    /// Where it starts [default: where its body is, or near the field's bottom]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_numbers::<2>)]
    start: Option<[f32; 2]>,
    /// Where it may go [default: the scene's field or bounds]
    #[arg(long, value_name = "LEFT,BOTTOM,RIGHT,TOP", allow_hyphen_values = true, value_parser = parse_numbers::<4>)]
    field: Option<[f32; 4]>,
}

fn parse_numbers<const COUNT: usize>(text: &str) -> Result<[f32; COUNT]> {
    let numbers: Vec<f32> = text
        .split(',')
        .map(|number| number.trim().parse())
        .collect::<Result<_, _>>()?;
    numbers
        .try_into()
        .map_err(|_| anyhow!("needs {COUNT} numbers, with commas between"))
}

impl PlayerOptions {
    pub fn is_given(&self) -> bool {
        self.player.is_some()
            || self.speed.is_some()
            || self.focused_speed.is_some()
            || self.radius.is_some()
            || self.start.is_some()
            || self.field.is_some()
    }

    fn area(&self, settings: &Settings<2>) -> Result<Bounds<2>> {
        let area = match self.field {
            Some([left, bottom, right, top]) => Bounds::new([left, bottom], [right, top]),
            None => play_area(settings)
                .context("the player needs a field: give [world] a `field`, or pass --field")?,
        };
        let Vector([width, height]) = area.max - area.min;
        ensure!(
            width.max(height) > 0.0 && width.min(height) >= 0.0,
            "the field's right and top must be beyond its left and bottom"
        );
        Ok(area)
    }

    /// The scene's body that is the player, if it has one.
    fn body(&self, scene: &Scene<2>) -> Result<Option<BodyHandle>> {
        if let Some(name) = &self.player {
            return Ok(Some(scene.body(name)?));
        }
        let aimed_at = || scene.emitters().find_map(|(_, emitter)| emitter.target);
        Ok(scene.body("player").ok().or_else(aimed_at))
    }

    fn avatar(&self, area: Bounds<2>, body_shape: Option<Shape>) -> Result<Avatar> {
        let default_radius = match body_shape {
            Some(shape) => RoundedBox::<2>::from(shape).bounding_radius(),
            None => longer_side(area) / RADII_PER_FIELD,
        };
        let default_speed = longer_side(area) / SECONDS_TO_CROSS_FIELD;
        let speed = self.speed.unwrap_or(default_speed);
        let avatar = Avatar {
            speed,
            focused_speed: self.focused_speed.unwrap_or(speed * FOCUSED_SPEED_FACTOR),
            radius: self.radius.unwrap_or(default_radius),
            area,
        };
        avatar.check()?;
        Ok(avatar)
    }
}

pub fn longer_side(area: Bounds<2>) -> f32 {
    let Vector([width, height]) = area.max - area.min;
    width.max(height)
}

/// Near the bottom of the field, or near its top if an emitter stands at the bottom.
fn default_start(scene: &Scene<2>, area: Bounds<2>) -> Vec2 {
    let Vector([width, height]) = area.max - area.min;
    let bottom = area.min + Vector([width / 2.0, height * 0.125]);
    let top = area.min + Vector([width / 2.0, height * 0.875]);
    let is_bottom_taken = scene.emitters().any(|(_, emitter)| {
        emitter.carrier.is_none() && (emitter.position - bottom).length() < longer_side(area) / 4.0
    });
    if is_bottom_taken { top } else { bottom }
}

/// A still circle with no health, which every projectile that could hit `body` can hit.
fn as_hitbox(body: &Body<2>, radius: f32) -> Body<2> {
    Body {
        rotation: body.rotation,
        team: body.team,
        layers: body.layers,
        sets: body.sets.clone(),
        user: body.user,
        ..Body::new(Shape::Circle(radius))
    }
}

/// A scene with a player.
pub struct Arena {
    pub scene: Scene<2>,
    /// The player's body, if it is one of the scene's.
    body: Option<BodyHandle>,
    pub avatar: Avatar,
    pub start: Vec2,
}

impl Arena {
    pub fn new(original: &Scene<2>, options: &PlayerOptions) -> Result<Self> {
        let area = options.area(&original.settings)?;
        let handle = options.body(original)?;
        let mut scene = original.clone();
        let body = handle.and_then(|handle| scene.body_mut(handle));
        let avatar = options.avatar(area, body.as_ref().and_then(|body| body.shape))?;
        let start = match (options.start, &body) {
            (Some(start), _) => Vector(start),
            (None, Some(body)) => body.position,
            (None, None) => default_start(original, area),
        };
        ensure!(
            area.contains(start),
            "the player starts at {:?}, outside the field: pass --start",
            start.0
        );
        if let Some(body) = body {
            *body = as_hitbox(body, avatar.radius);
        }
        Ok(Self {
            scene,
            body: handle,
            avatar,
            start,
        })
    }

    /// Makes a world, and returns it with the player's body. Emitters that have no target of their
    /// own aim at the player.
    pub fn world(&self, rank: f64, seed: u64, start: Vec2) -> Result<(World2, BodyHandle)> {
        let settings = Settings {
            rank,
            seed,
            ..self.scene.settings
        };
        let mut world = World2::new(&self.scene.arsenal, settings)?;
        self.scene.place_in(&mut world)?;
        let player = match self.body {
            Some(body) => body,
            None => world.add_body(Body::circle(self.avatar.radius))?,
        };
        let rotation = world.body(player)?.rotation;
        world.teleport_body(player, start, rotation)?;
        for (handle, emitter) in self.scene.emitters() {
            if emitter.target.is_none() && emitter.carrier != Some(player) {
                world.set_emitter_target(handle, Some(player))?;
            }
        }
        Ok((world, player))
    }
}
