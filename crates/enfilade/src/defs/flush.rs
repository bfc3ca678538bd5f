//! The numbers in what a game describes that are rounded to zero when they are tiny.

use super::{
    Body, Bounce, Child, Emitter, Force, Gun, Physical, ProjectileDef, Settings, Shot, Splash,
    Wall, WallShape, Wave, WeaponDef, Zone,
};
use crate::math::{Flush, flush_fields};

flush_fields!([const N: usize] Settings<N> { gravity, wind });
flush_fields!([const N: usize] Shot<N> { position, velocity, heading, turn_rate, acceleration, rewind });
flush_fields!([const N: usize] Body<N> { position, rotation, velocity, spin, zones, graze, priority });
flush_fields!([const N: usize] Zone<N> { position, rotation, multiplier });
flush_fields!([const N: usize] Wall<N> { shape, position, rotation });
flush_fields!([const N: usize] Gun<N> { position, direction, barrel });
flush_fields!([const N: usize] Emitter<N> { position, direction });
flush_fields!([const N: usize] Wave<N> { position });

flush_fields!([] WeaponDef { speed, inherit_velocity, spread, tracking_error, assist });
flush_fields!([] ProjectileDef {
    acceleration, min_speed, max_speed, turn_rate, gravity_scale, drag, quadratic_drag, physical,
    damage, bounce, splash, children,
});
flush_fields!([] Physical { thrust });
flush_fields!([] Bounce { restitution, friction });
flush_fields!([] Splash { damage, impulse });
flush_fields!([] Child { spread, speed, inherit_velocity });

impl<const N: usize> Flush for WallShape<N> {
    fn flush(&mut self) {
        match self {
            Self::Polyline(points) => points.flush(),
            Self::Mesh(mesh) => mesh.vertices.flush(),
            Self::Box(_) | Self::Circle(_) | Self::Sphere(_) => {}
        }
    }
}

impl<const N: usize> Flush for Force<N> {
    fn flush(&mut self) {
        match self {
            Self::Uniform { force, .. } => force.flush(),
            Self::Radial {
                position,
                push,
                swirl,
                ..
            } => {
                position.flush();
                push.flush();
                swirl.flush();
            }
            Self::Custom { .. } => {}
        }
    }
}
