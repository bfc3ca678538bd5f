//! Pictures that are drawn on the CPU: of a run, and the charts of an analysis.

mod animation;
mod camera;
mod canvas;
mod capture;
mod chart;
mod contact_sheet;
mod frame;
mod framing;
mod level;
mod mip;
mod raster;
mod shapes;
mod sprites;
mod text;
mod triangles;

pub use self::canvas::{Canvas, DIM_TEXT, TEXT};
pub use self::capture::{Capture, Options};
pub use self::chart::{Axis, Chart, format_number, regular_polygon};
pub use self::shapes::RoundedBox;
pub use self::sprites::Sprites;
pub use self::text::TextStyle;
#[cfg(feature = "view")]
pub use self::{
    camera::{Camera, DEFAULT_TILT, DEFAULT_YAW, Quad, ScreenPoint, orbit_rotation},
    canvas::{BACKGROUND, DrawTarget, hull_outline},
    frame::{HARMLESS_OPACITY, HIT_MARK, trail_point},
    framing::measure_run,
    level::{WALL, draw_bodies, draw_guns, draw_unshaded_walls},
    shapes::box_corners,
    sprites::Sprite,
    triangles::{ShadedTriangle, visit_wall_triangles},
};
