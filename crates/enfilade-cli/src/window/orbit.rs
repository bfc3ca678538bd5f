//! The user's point of view: it pans and zooms, and in 3D it orbits.

use eframe::egui::{self, PointerButton, Rect, Response};
use enfilade::{Bounds, Vec3, Vector};

use super::paint::from_pos;
use crate::picture::{Camera, DEFAULT_TILT, DEFAULT_YAW, orbit_rotation};

const DEGREES_PER_PIXEL: f32 = 0.4;
/// The scroll that zooms by a factor of e.
const SCROLL_PER_ZOOM: f32 = 250.0;
/// The limits on the view's height, as multiples of the action's size.
const MIN_HEIGHT: f32 = 1e-4;
const MAX_HEIGHT: f32 = 1e3;

#[derive(Clone, Copy, PartialEq)]
pub struct Orbit {
    pub dimensions: usize,
    /// The diagonal of the action's bounds, when it was framed.
    pub action_size: f32,
    centre: Vec3,
    /// The length in the world that spans the viewport's height, at the centre.
    view_height: f32,
    /// In degrees.
    yaw: f32,
    tilt: f32,
}

impl Orbit {
    /// A view that fits `bounds` in a viewport.
    pub fn framing<const N: usize>(bounds: Bounds<N>, viewport: Rect) -> Self {
        let size = bounds.max - bounds.min;
        let action_size = size.length().max(1e-3);
        let [width, height] = if N == 2 {
            [size[0], size[1]]
        } else {
            [action_size, action_size * 0.7]
        };
        let fitted_height = height.max(width / viewport.aspect_ratio()).max(1e-3);
        Self {
            dimensions: N,
            action_size,
            centre: ((bounds.min + bounds.max) * 0.5).resize(),
            view_height: 1.06 * fitted_height,
            yaw: if N == 2 { 0.0 } else { DEFAULT_YAW },
            tilt: if N == 2 { 0.0 } else { DEFAULT_TILT },
        }
    }

    pub fn camera(&self, viewport: Rect) -> Camera {
        let inverse_distance = if self.dimensions == 2 {
            0.0
        } else {
            0.5 / self.view_height
        };
        Camera::looking_at(
            self.centre,
            orbit_rotation(self.yaw, self.tilt),
            inverse_distance,
            viewport.height() / self.view_height,
            from_pos(viewport.center()),
        )
    }

    /// Follows the wheel, and a drag if `follows_drag`.
    pub fn handle_input(&mut self, response: &Response, follows_drag: bool) {
        if follows_drag {
            self.drag(response);
        }
        self.zoom(response);
    }

    fn drag(&mut self, response: &Response) {
        let drag = response.drag_delta();
        let holds_shift = response.ctx.input(|input| input.modifiers.shift);
        if self.dimensions == 3 && response.dragged_by(PointerButton::Primary) && !holds_shift {
            self.yaw += DEGREES_PER_PIXEL * drag.x;
            self.tilt = (self.tilt + DEGREES_PER_PIXEL * drag.y).clamp(-90.0, 90.0);
        } else {
            self.pan(drag / response.rect.height());
        }
    }

    fn zoom(&mut self, response: &Response) {
        let zoom = response.ctx.input(|input| {
            input.zoom_delta() * (input.smooth_scroll_delta().y / SCROLL_PER_ZOOM).exp()
        });
        if zoom != 1.0
            && let Some(pointer) = response.hover_pos()
        {
            // What is under the pointer stays there.
            let offset = (pointer - response.rect.center()) / response.rect.height();
            self.pan(-offset);
            let size = self.action_size;
            self.view_height =
                (self.view_height / zoom).clamp(size * MIN_HEIGHT, size * MAX_HEIGHT);
            self.pan(offset);
        }
    }

    /// Moves the picture, in units of the viewport's height.
    fn pan(&mut self, by: egui::Vec2) {
        let view_to_world = orbit_rotation(self.yaw, self.tilt).inverse();
        self.centre += view_to_world.apply(Vector([-by.x, by.y, 0.0])) * self.view_height;
    }
}
