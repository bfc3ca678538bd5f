//! A scene as plain data, which a law can move, turn, mirror, nudge and take apart.

use enfilade::{Rotation, Vec3, Vector};

use super::dice::Dice;

#[derive(Clone, Default)]
pub struct Setup<const N: usize> {
    pub tick_rate: u32,
    pub gravity: Vector<N>,
    pub wind: Vector<N>,
    pub shots: Vec<Shot<N>>,
    pub walls: Vec<Block<N>>,
    pub bodies: Vec<Body<N>>,
    pub fields: Vec<Field<N>>,
}

#[derive(Clone)]
pub struct Shot<const N: usize> {
    /// Its user value, which its children share.
    pub number: u64,
    pub projectile: Projectile<N>,
    pub child: Projectile<N>,
    pub launcher: Launcher,
    /// Where the muzzle is. A gun's pivot is `barrel` behind it.
    pub position: Vector<N>,
    pub direction: Vector<N>,
    pub speed: f32,
    pub barrel: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Launcher {
    Host,
    /// The host, which also gives it a body to home on.
    HostWithTarget,
    Gun,
    PatternGun,
    Emitter,
    Hitscan,
    AutomaticGun,
    Beam,
}

impl Launcher {
    pub fn has_barrel(self) -> bool {
        !matches!(self, Self::Host | Self::HostWithTarget | Self::Emitter)
    }
}

#[derive(Clone, Default)]
pub struct Projectile<const N: usize> {
    pub lifetime: f32,
    pub offset: Vector<N>,
    pub turn_rate: f32,
    /// The keys that are the same in a mirror, as TOML.
    pub keys: Vec<String>,
}

/// A wall, or a zone of a body.
#[derive(Clone, Copy)]
pub struct Block<const N: usize> {
    pub form: Form,
    pub position: Vector<N>,
    pub rotation: Rotation<N>,
    pub size: Vector<N>,
    pub surface: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Box,
    Ball,
    /// The faces of the box, as a mesh or a polyline.
    Mesh,
    /// Likewise, but in 3D all such blocks share one mesh.
    LevelMesh,
    /// One face of the box.
    Sheet,
}

#[derive(Clone, Default)]
pub struct Body<const N: usize> {
    /// Its user value.
    pub number: u64,
    pub position: Vector<N>,
    pub rotation: Rotation<N>,
    pub velocity: Vector<N>,
    pub spin: f32,
    pub zones: Vec<Block<N>>,
    /// The keys that are the same in a mirror, as TOML.
    pub keys: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Field<const N: usize> {
    Uniform {
        force: Vector<N>,
        corners: [Vector<N>; 2],
    },
    Radial {
        position: Vector<N>,
        push: f32,
        swirl: f32,
    },
}

/// A mirroring, then a turn, then a shift. In 3D it keeps +y, which has a meaning of its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Isometry<const N: usize> {
    pub mirrors: bool,
    pub degrees: f32,
    pub shift: Vector<N>,
}

/// The rotation that a body's `spin` makes.
pub fn turn<const N: usize>(degrees: f32) -> Rotation<N> {
    let axis = if N == 2 { Vec3::Z } else { Vec3::Y };
    Rotation::from_axis_angle(axis, degrees).resize()
}

pub fn axis<const N: usize>(index: usize) -> Vector<N> {
    Vector(std::array::from_fn(|at| f32::from(at == index)))
}

impl<const N: usize> Isometry<N> {
    /// Where a point was before it was moved.
    pub fn undo(self, point: Vector<N>) -> Vector<N> {
        self.local(turn(-self.degrees).apply(point - self.shift))
    }

    fn point(self, point: Vector<N>) -> Vector<N> {
        self.vector(point) + self.shift
    }

    fn vector(self, vector: Vector<N>) -> Vector<N> {
        turn(self.degrees).apply(self.local(vector))
    }

    fn rotation(self, rotation: Rotation<N>) -> Rotation<N> {
        turn(self.degrees) * self.local_rotation(rotation)
    }

    fn handedness(self) -> f32 {
        if self.mirrors { -1.0 } else { 1.0 }
    }

    /// For a vector in the frame of something that is itself moved.
    fn local(self, mut vector: Vector<N>) -> Vector<N> {
        vector.0[N - 1] *= self.handedness();
        vector
    }

    fn local_rotation(self, rotation: Rotation<N>) -> Rotation<N> {
        let mut quaternion = rotation.quaternion();
        for index in (0..3).filter(|&index| index != N - 1) {
            quaternion[index] *= self.handedness();
        }
        Rotation::from_quaternion(quaternion).resize()
    }
}

impl<const N: usize> Block<N> {
    /// How far a point is outside the box, on the axis on which it is furthest out.
    pub fn clearance(&self, point: Vector<N>) -> f32 {
        let local = self.rotation.inverse().apply(point - self.position);
        let size = match self.form {
            Form::Ball => Vector::splat(self.size[0]),
            _ => self.size,
        };
        let beyond = local.abs() - size * 0.5;
        beyond.0.into_iter().fold(f32::MIN, f32::max)
    }
}

impl<const N: usize> Setup<N> {
    pub fn moved(&self, by: Isometry<N>) -> Self {
        let mut moved = self.clone();
        moved.gravity = by.vector(self.gravity);
        moved.wind = by.vector(self.wind);
        for shot in &mut moved.shots {
            shot.position = by.point(shot.position);
            shot.direction = by.vector(shot.direction);
            for projectile in [&mut shot.projectile, &mut shot.child] {
                projectile.offset = by.local(projectile.offset);
                projectile.turn_rate *= by.handedness();
            }
        }
        for wall in &mut moved.walls {
            wall.position = by.point(wall.position);
            wall.rotation = by.rotation(wall.rotation);
        }
        for body in &mut moved.bodies {
            body.position = by.point(body.position);
            body.rotation = by.rotation(body.rotation);
            body.velocity = by.vector(body.velocity);
            body.spin *= by.handedness();
            for zone in &mut body.zones {
                zone.position = by.local(zone.position);
                zone.rotation = by.local_rotation(zone.rotation);
            }
        }
        for field in &mut moved.fields {
            match field {
                Field::Uniform { force, corners } => {
                    *force = by.vector(*force);
                    *corners = corners.map(|corner| by.point(corner));
                }
                Field::Radial {
                    position, swirl, ..
                } => {
                    *position = by.point(*position);
                    *swirl *= by.handedness();
                }
            }
        }
        moved
    }

    /// Moves each shot by `distance`, and its aim by as much at the far side of the level. The same
    /// seed with the opposite distance gives the opposite nudge.
    pub fn nudged(&self, distance: f32, seed: u64) -> Self {
        let mut nudged = self.clone();
        for shot in &mut nudged.shots {
            let dice = &mut Dice::new(seed << 32 | shot.number);
            shot.position += dice.direction() * distance;
            shot.direction = (shot.direction + dice.direction() * (distance / 20.0)).normalize();
        }
        // A sheet can lie exactly on another surface, and either may then be met first.
        for sheet in (nudged.walls.iter_mut()).filter(|wall| wall.form == Form::Sheet) {
            sheet.position += sheet.rotation.apply(axis(0)) * distance;
        }
        nudged
    }

    /// Whether a shot or its child has a box or a capsule for a hitbox.
    pub fn has_flat_sides(&self, number: u64) -> bool {
        let shots = self.shots.iter().filter(|shot| shot.number == number);
        let mut keys = shots.flat_map(|shot| shot.projectile.keys.iter().chain(&shot.child.keys));
        keys.any(|key| key.starts_with("shape.box") || key.starts_with("shape.capsule"))
    }

    pub fn fired_by(&self, launcher: Launcher) -> Self {
        let mut changed = self.clone();
        for shot in &mut changed.shots {
            shot.launcher = launcher;
        }
        changed
    }

    /// The scene without one placement or key. `None` if it has too few parts.
    pub fn without_part(&self, part: usize) -> Option<Self> {
        let mut smaller = self.clone();
        let countdown = &mut Countdown(Some(part));
        countdown.remove(&mut smaller.shots);
        countdown.remove(&mut smaller.bodies);
        countdown.remove(&mut smaller.walls);
        countdown.remove(&mut smaller.fields);
        countdown.reset(&mut smaller.gravity);
        countdown.reset(&mut smaller.wind);
        for shot in &mut smaller.shots {
            for projectile in [&mut shot.projectile, &mut shot.child] {
                countdown.remove(&mut projectile.keys);
                countdown.reset(&mut projectile.offset);
                countdown.reset(&mut projectile.turn_rate);
            }
        }
        for body in &mut smaller.bodies {
            countdown.remove(&mut body.zones);
            countdown.remove(&mut body.keys);
            countdown.reset(&mut body.velocity);
            countdown.reset(&mut body.spin);
        }
        countdown.0.is_none().then_some(smaller)
    }
}

/// Counts the parts that it is shown, and takes out the one at which it reaches zero.
struct Countdown(Option<usize>);

impl Countdown {
    fn remove<T>(&mut self, items: &mut Vec<T>) {
        let Some(left) = self.0 else { return };
        self.0 = left.checked_sub(items.len());
        if self.0.is_none() {
            items.remove(left);
        }
    }

    fn reset<T: Default + PartialEq>(&mut self, value: &mut T) {
        let Some(left) = self.0 else { return };
        self.0 = left.checked_sub(usize::from(*value != T::default()));
        if self.0.is_none() {
            *value = T::default();
        }
    }
}
