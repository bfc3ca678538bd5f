//! Puts the player that is to be analyzed into a scene.

use anyhow::{Context, Result, ensure};
use enfilade::{Body, BodyHandle, Bounds, Scene, Settings, Shape, Vec2, Vector, World2};
use enfilade_kits::dodge::Avatar;

use crate::picture::rounded_box;
use crate::source::area_of;

#[derive(clap::Args)]
#[group(id = "avatar")]
pub struct Options {
    /// The body that dodges [default: the one called `player`, or that an emitter aims at, or a new one]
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
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = numbers::<2>)]
    start: Option<[f32; 2]>,
    /// Where it may go [default: the scene's field or bounds]
    #[arg(long, value_name = "LEFT,BOTTOM,RIGHT,TOP", allow_hyphen_values = true, value_parser = numbers::<4>)]
    field: Option<[f32; 4]>,
}

fn numbers<const COUNT: usize>(text: &str) -> Result<[f32; COUNT]> {
    let numbers: Vec<f32> = text
        .split(',')
        .map(|number| number.trim().parse())
        .collect::<Result<_, _>>()?;
    numbers
        .try_into()
        .ok()
        .with_context(|| format!("needs {COUNT} numbers, with commas between"))
}

impl Options {
    pub fn is_given(&self) -> bool {
        self.player.is_some()
            || self.speed.or(self.focused_speed).or(self.radius).is_some()
            || self.start.is_some()
            || self.field.is_some()
    }
}

/// A scene with a player.
pub struct Arena {
    pub scene: Scene<2>,
    /// If it is one of the scene's.
    body: Option<BodyHandle>,
    pub avatar: Avatar,
    pub start: Vec2,
}

impl Arena {
    pub fn new(scene: &Scene<2>, options: &Options) -> Result<Self> {
        let (mut scene, settings) = (scene.clone(), scene.settings);
        let given = options
            .field
            .map(|[left, bottom, right, top]| Bounds::new([left, bottom], [right, top]));
        let area = given.or(area_of(&settings));
        let area =
            area.context("the player needs a field: give [world] a `field`, or pass --field")?;
        let (size, usual) = (area.max - area.min, scene.body("player").ok());
        let side = size[0].max(size[1]);
        ensure!(
            side > 0.0 && size[0].min(size[1]) >= 0.0,
            "the field's right and top must be beyond its left and bottom"
        );

        let body = match &options.player {
            Some(name) => Some(scene.body(name)?),
            None => usual.or_else(|| scene.emitters().find_map(|(_, emitter)| emitter.target)),
        };
        let own = body.and_then(|body| scene.body_mut(body));
        let own_radius = own
            .as_ref()
            .and_then(|body| body.shape)
            .map(rounded_box::<2>)
            .map(|(half, radius)| half.length() + radius);
        let (radius, speed) = (
            options.radius.or(own_radius).unwrap_or(side / 200.0),
            options.speed.unwrap_or(side / 2.0),
        );
        let avatar = Avatar {
            speed,
            focused_speed: options.focused_speed.unwrap_or(speed * 0.45),
            radius,
            area,
        };
        avatar.check()?;
        let start = options
            .start
            .map(Vector)
            .or(own.as_ref().map(|body| body.position));
        if let Some(own) = own {
            let Body {
                rotation,
                team,
                layers,
                user,
                ..
            } = *own;
            let sets = own.sets.clone();
            *own = Body {
                rotation,
                team,
                layers,
                sets,
                user,
                ..Body::new(Shape::Circle(radius))
            };
        }
        let [low, high] =
            [0.125, 0.875].map(|share| area.min + Vector([size[0] / 2.0, size[1] * share]));
        let is_taken = scene
            .emitters()
            .any(|(_, it)| it.carrier.is_none() && (it.position - low).length() < side / 4.0);
        let start = start.unwrap_or(if is_taken { high } else { low });
        ensure!(
            area.contains(start),
            "the player starts at {:?}, outside the field: pass --start",
            start.0
        );
        Ok(Self {
            scene,
            body,
            avatar,
            start,
        })
    }

    /// Emitters with no target of their own aim at the player.
    pub fn world(&self, rank: f64, seed: u64, start: Vec2) -> Result<(World2, BodyHandle)> {
        let mut world = World2::new(
            &self.scene.arsenal,
            Settings {
                rank,
                seed,
                ..self.scene.settings
            },
        )?;
        self.scene.place_in(&mut world)?;
        let body = self
            .body
            .map_or_else(|| world.add_body(Body::circle(self.avatar.radius)), Ok)?;
        let rotation = world.body(body)?.rotation;
        world.teleport_body(body, start, rotation)?;
        for (handle, emitter) in self.scene.emitters() {
            if emitter.target.is_none() && emitter.carrier != Some(body) {
                world.set_emitter_target(handle, Some(body))?;
            }
        }
        Ok((world, body))
    }
}
