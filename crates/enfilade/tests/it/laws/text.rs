//! Writes a [`Setup`] as a scene file. Laws run that text, so what they print is what they ran.

use std::fmt::{self, Display, Formatter};

use enfilade::Vector;

use super::history::CEASEFIRE;
use super::setup::{Block, Body, Field, Form, Launcher, Projectile, Setup, Shot};

impl<const N: usize> Display for Setup<N> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { gravity, wind, .. } = self;
        writeln!(out, "[world]\ndimensions = {N}")?;
        writeln!(out, "tick_rate = {}\nhistory = 0.5", self.tick_rate)?;
        writeln!(out, "gravity = {gravity}\nwind = {wind}")?;
        let target = self.bodies.iter().map(|body| body.number).min();
        for shot in &self.shots {
            write_shot(out, shot, target)?;
        }
        for body in &self.bodies {
            write_body(out, body)?;
        }
        let (level, walls): (Vec<_>, Vec<_>) =
            (self.walls.iter()).partition(|wall| N == 3 && wall.form == Form::LevelMesh);
        for wall in walls {
            write_wall(out, wall)?;
        }
        if !level.is_empty() {
            writeln!(out, "[[wall]]\nshape.mesh = {}", mesh(&level))?;
        }
        for field in &self.fields {
            write_field(out, field)?;
        }
        Ok(())
    }
}

fn write_shot<const N: usize>(
    out: &mut Formatter<'_>,
    shot: &Shot<N>,
    target: Option<u64>,
) -> fmt::Result {
    let &Shot {
        number,
        position,
        direction,
        speed,
        barrel,
        ..
    } = shot;
    let name = format!("'s{number}'");
    write_projectile(out, &name, &shot.projectile)?;
    if (shot.projectile.keys.iter()).any(|key| key.starts_with("children")) {
        write_projectile(out, &format!("'child{number}'"), &shot.child)?;
    }
    if matches!(shot.launcher, Launcher::PatternGun | Launcher::Emitter) {
        writeln!(out, "[pattern.{name}]")?;
        writeln!(out, "steps = [{{ fire = {name}, speed = {speed} }}]")?;
    }

    let weapon = match shot.launcher {
        Launcher::Host | Launcher::HostWithTarget => {
            writeln!(out, "[[shot]]\nprojectile = {name}\nuser = {number}")?;
            if let (Launcher::HostWithTarget, Some(target)) = (shot.launcher, target) {
                writeln!(out, "target = 'b{target}'")?;
            }
            let velocity = direction * speed;
            return writeln!(out, "position = {position}\nvelocity = {velocity}");
        }
        Launcher::Emitter => {
            writeln!(out, "[[emitter]]\npattern = {name}\nuser = {number}")?;
            return writeln!(out, "position = {position}\ndirection = {direction}");
        }
        Launcher::Gun => format!("projectile = {name}\nspeed = {speed}\ncooldown = 100"),
        Launcher::AutomaticGun => format!("projectile = {name}\nspeed = {speed}\ncooldown = 0.37"),
        Launcher::PatternGun => format!("pattern = {name}\ncooldown = 100"),
        Launcher::Hitscan => {
            format!("projectile = {name}\nhitscan = true\nrange = {speed}\ncooldown = 100")
        }
        Launcher::Beam => "beam.damage_per_second = 10".to_owned(),
    };
    writeln!(out, "[weapon.{name}]\n{weapon}")?;
    writeln!(out, "[[gun]]\nweapon = {name}\nuser = {number}")?;
    if shot.launcher == Launcher::AutomaticGun {
        writeln!(out, "aim = 'automatic'")?;
    }
    writeln!(out, "trigger = [[0, {CEASEFIRE}]]")?;
    let pivot = position - direction * barrel;
    writeln!(out, "position = {pivot}\ndirection = {direction}")?;
    writeln!(out, "barrel = {barrel}")
}

fn write_projectile<const N: usize>(
    out: &mut Formatter<'_>,
    name: &str,
    projectile: &Projectile<N>,
) -> fmt::Result {
    writeln!(out, "[projectile.{name}]")?;
    writeln!(out, "damage = 10\nlifetime = {}", projectile.lifetime)?;
    if projectile.offset != Vector::ZERO {
        writeln!(out, "offset = {}", projectile.offset)?;
    }
    if projectile.turn_rate != 0.0 {
        writeln!(out, "turn_rate = {}", projectile.turn_rate)?;
    }
    (projectile.keys.iter()).try_for_each(|key| writeln!(out, "{key}"))
}

fn write_body<const N: usize>(out: &mut Formatter<'_>, body: &Body<N>) -> fmt::Result {
    writeln!(out, "[[body]]\nname = 'b{0}'\nuser = {0}", body.number)?;
    writeln!(out, "position = {}", body.position)?;
    writeln!(out, "rotation = {}", body.rotation)?;
    writeln!(out, "velocity = {}\nspin = {}", body.velocity, body.spin)?;
    for key in &body.keys {
        writeln!(out, "{key}")?;
    }
    writeln!(out, "zones = [")?;
    for zone in &body.zones {
        let keys = solid(zone).join(", ");
        writeln!(out, "  {{ name = 'zone', multiplier = 2, {keys} }},")?;
    }
    writeln!(out, "]")
}

/// The keys of a box or a ball.
fn solid<const N: usize>(block: &Block<N>) -> [String; 4] {
    [
        match block.form {
            Form::Ball => format!("shape.sphere = {}", block.size[0] / 2.0),
            _ => format!("shape.box = {}", block.size),
        },
        format!("position = {}", block.position),
        format!("rotation = {}", block.rotation),
        format!("surface = '{}'", block.surface),
    ]
}

fn write_wall<const N: usize>(out: &mut Formatter<'_>, wall: &Block<N>) -> fmt::Result {
    writeln!(out, "[[wall]]")?;
    if matches!(wall.form, Form::Box | Form::Ball) {
        return writeln!(out, "{}", solid(wall).join("\n"));
    }
    if N == 3 {
        return writeln!(out, "shape.mesh = {}", mesh(&[wall]));
    }
    let outline: &[usize] = match wall.form {
        Form::Sheet => &[2, 0],
        _ => &[0, 1, 3, 2, 0],
    };
    let points: Vec<_> = outline.iter().map(|&index| corner(wall, index)).collect();
    writeln!(out, "shape.polyline = {points:?}")?;
    writeln!(out, "surface = '{}'", wall.surface)
}

/// Each bit of `index` picks a side on one axis.
fn corner<const N: usize>(block: &Block<N>, index: usize) -> [f32; N] {
    let local = std::array::from_fn(|axis| block.size[axis] * ((index >> axis & 1) as f32 - 0.5));
    (block.position + block.rotation.apply(local)).0
}

fn mesh<const N: usize>(blocks: &[&Block<N>]) -> String {
    /// Anticlockwise from outside.
    const FACES: [[usize; 4]; 6] = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    let mut surfaces = Vec::new();
    for block in blocks {
        let faces = if block.form == Form::Sheet { 1 } else { 6 };
        for face in &FACES[..faces] {
            let [a, b, c, d] = face.map(|index| vertices.len() + index);
            triangles.extend([[a, b, c], [a, c, d]]);
            surfaces.extend([block.surface; 2]);
        }
        vertices.extend((0..8).map(|index| corner(block, index)));
    }
    format!("{{ vertices = {vertices:?}, triangles = {triangles:?}, surfaces = {surfaces:?} }}")
}

fn write_field<const N: usize>(out: &mut Formatter<'_>, field: &Field<N>) -> fmt::Result {
    match *field {
        Field::Uniform {
            force,
            corners: [a, b],
        } => {
            writeln!(out, "[[force]]\nuniform.force = {force}")?;
            let (min, max) = (a.min(b), a.max(b));
            writeln!(out, "uniform.bounds = {{ min = {min}, max = {max} }}")
        }
        Field::Radial {
            position,
            push,
            swirl,
        } => {
            writeln!(out, "[[force]]\n[force.radial]\nposition = {position}")?;
            writeln!(out, "radius = 6\npush = {push}\nswirl = {swirl}")
        }
    }
}
