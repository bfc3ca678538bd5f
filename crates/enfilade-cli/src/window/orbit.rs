//! The user's point of view: it pans and zooms, and in 3D it orbits.

use eframe::egui::{PointerButton, Rect, Response};
use enfilade::{Bounds, Rotation, Vec3, Vector};

use super::paint::pixel;
use crate::picture::Camera;

#[derive(Clone, Copy, PartialEq)]
pub struct Orbit {
    pub dimensions: usize,
    /// The size of the action when it was framed.
    pub size: f32,
    centre: Vec3,
    /// The length that spans the window's height, at the centre.
    span: f32,
    yaw: f32,
    tilt: f32,
}

impl Orbit {
    pub fn framing<const N: usize>(extent: Bounds<N>, area: Rect) -> Self {
        let sides = extent.max - extent.min;
        let size = sides.length().max(1e-3);
        let (width, height, yaw, tilt) = if N == 2 {
            (sides[0], sides[1], 0.0, 0.0)
        } else {
            (size, size * 0.7, -28.0, 24.0)
        };
        let span = 1.06 * height.max(width / area.aspect_ratio()).max(1e-3);
        Self {
            dimensions: N,
            size,
            centre: ((extent.min + extent.max) * 0.5).resize(),
            span,
            yaw,
            tilt,
        }
    }

    fn view(&self) -> Rotation<3> {
        Rotation::yaw_pitch_roll(0.0, 0.0, self.tilt) * Rotation::yaw_pitch_roll(self.yaw, 0.0, 0.0)
    }

    pub fn camera(&self, area: Rect) -> Camera {
        let closeness = if self.dimensions == 2 {
            0.0
        } else {
            0.5 / self.span
        };
        Camera::looking_at(
            self.centre,
            self.view(),
            closeness,
            area.height() / self.span,
            pixel(area.center()),
        )
    }

    /// Follows the wheel, and a drag unless that is moving something else.
    pub fn follow(&mut self, response: &Response, may_drag: bool) {
        let (area, drag) = (response.rect, response.drag_delta() * f32::from(may_drag));
        let (zoom, is_shifted) = response.ctx.input(|input| {
            (
                input.zoom_delta() * (input.smooth_scroll_delta().y / 250.0).exp(),
                input.modifiers.shift,
            )
        });
        if self.dimensions == 3 && response.dragged_by(PointerButton::Primary) && !is_shifted {
            (self.yaw, self.tilt) = (
                self.yaw + 0.4 * drag.x,
                (self.tilt + 0.4 * drag.y).clamp(-90.0, 90.0),
            );
        } else {
            self.pan(drag / area.height());
        }
        if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0) {
            // What is under the pointer stays there.
            let offset = (pointer - area.center()) / area.height();
            self.pan(-offset);
            self.span = (self.span / zoom).clamp(self.size * 1e-4, self.size * 1e3);
            self.pan(offset);
        }
    }

    /// Moves the picture by shares of the window's height.
    fn pan(&mut self, by: eframe::egui::Vec2) {
        self.centre += self.view().inverse().apply(Vector([-by.x, by.y, 0.0])) * self.span;
    }
}
