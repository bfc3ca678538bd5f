//! The pictures of the characters and enemies.

use enfilade_games::{Pen, Point};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Figure {
    Firebird,
    Moth,
    Crystal,
    Mote,
    Stinger,
    Lantern,
    Guardian,
}

/// How a figure's wings move, in radians a second.
pub enum Motion {
    Flap(f32),
    Spin(f32),
}

impl Figure {
    /// Returns the figure for a sprite's name in the rules. An unknown name gives a mote.
    pub fn named(sprite: &str) -> Self {
        match sprite {
            "firebird" => Self::Firebird,
            "moth" => Self::Moth,
            "crystal" => Self::Crystal,
            "stinger" => Self::Stinger,
            "lantern" => Self::Lantern,
            "guardian" => Self::Guardian,
            _ => Self::Mote,
        }
    }

    pub fn motion(self) -> Motion {
        match self {
            Self::Firebird => Motion::Flap(9.0),
            Self::Moth => Motion::Flap(6.0),
            Self::Crystal => Motion::Flap(2.5),
            Self::Mote => Motion::Flap(16.0),
            Self::Stinger => Motion::Flap(26.0),
            Self::Lantern => Motion::Spin(1.2),
            Self::Guardian => Motion::Spin(-0.6),
        }
    }

    pub(super) fn draw_wings(self, pen: &mut Pen) {
        match self {
            Self::Firebird => pen.mirrored(firebird_wing),
            Self::Moth => pen.mirrored(moth_wings),
            Self::Crystal => pen.mirrored(crystal_shards),
            Self::Mote => pen.mirrored(mote_wings),
            Self::Stinger => pen.mirrored(stinger_wings),
            Self::Lantern => pen.round(8, 0.0, lantern_petal),
            Self::Guardian => guardian_halo(pen),
        }
    }

    pub(super) fn draw_body(self, pen: &mut Pen) {
        match self {
            Self::Firebird => firebird(pen),
            Self::Moth => moth(pen),
            Self::Crystal => crystal(pen),
            Self::Mote => mote(pen),
            Self::Stinger => stinger(pen),
            Self::Lantern => lantern(pen),
            Self::Guardian => guardian(pen),
        }
    }
}

fn eyes(pen: &mut Pen, y: f32) {
    pen.mirrored(|pen| pen.line(&[(0.16, y + 0.06), (0.15, y - 0.06)], 0.12, 0.05));
}

/// Draws a teardrop on the y axis, from its round end, past its widest point, to its sharp tip.
fn teardrop(pen: &mut Pen, round_y: f32, (x, y): Point, tip_y: f32, shades: [f32; 2]) {
    let tip = (0.0, tip_y);
    pen.blob(&[(0.0, round_y), (x, y), tip, tip, (-x, y)], shades);
}

/// Draws a teardrop whose sharp tip is at the top.
fn flame(pen: &mut Pen, tip_y: f32, (x, y): Point, round_y: f32, shades: [f32; 2]) {
    let tip = (0.0, tip_y);
    pen.blob(&[tip, tip, (x, y), (0.0, round_y), (-x, y)], shades);
}

fn firebird_wing(pen: &mut Pen) {
    // The feathers, from the innermost out.
    for ((x, y), tip) in [
        ((0.14, 0.1), (0.34, -0.5)),
        ((0.26, 0.2), (0.58, -0.46)),
        ((0.4, 0.3), (0.8, -0.3)),
        ((0.5, 0.4), (0.95, -0.02)),
    ] {
        let outer = (tip.0 - 0.02, y - 0.1);
        let feather = [tip, tip, outer, (x, y + 0.12), (x - 0.1, y - 0.25)];
        pen.blob(&feather, [0.35, 0.8]);
    }
    let tip = (0.96, 0.42);
    let wing = [
        (0.0, 0.25),
        (0.25, 0.3),
        (0.45, 0.66),
        tip,
        tip,
        (0.55, 0.3),
        (0.3, -0.05),
        (0.0, -0.05),
    ];
    pen.blob(&wing, [0.85, 0.42]);
}

fn firebird(pen: &mut Pen) {
    let tip = (0.3, -0.88);
    let side_feather = [(0.02, -0.2), (0.22, -0.5), tip, tip, (0.04, -0.62)];
    pen.mirrored(|pen| pen.blob(&side_feather, [0.35, 0.75]));
    teardrop(pen, -0.15, (0.15, -0.62), -0.96, [0.4, 0.95]); // tail
    teardrop(pen, 0.6, (0.26, 0.12), -0.48, [1.0, 0.45]); // body
    let beak = [(0.0, 0.9), (0.07, 0.66), (-0.07, 0.66)];
    pen.facet(&beak, [1.0, 0.8]);
    teardrop(pen, 0.8, (0.18, 0.56), 0.3, [0.75, 0.45]); // head
    let eye = [(0.055, 0.63), (0.08, 0.57)];
    pen.mirrored(|pen| pen.line(&eye, 0.035, 0.05));
}

fn moth_wings(pen: &mut Pen) {
    let tail = (0.42, -0.95);
    let hind_wing = [
        (0.0, 0.05),
        (0.72, -0.05),
        (0.66, -0.5),
        (0.36, -0.6),
        tail,
        tail,
        (0.14, -0.55),
    ];
    pen.blob(&hind_wing, [0.25, 0.8]);
    let root = (0.0, 0.0);
    let fore_wing = [
        root,
        root,
        (0.25, 0.58),
        (1.0, 0.8),
        (0.95, 0.2),
        (0.6, -0.1),
    ];
    pen.blob(&fore_wing, [0.85, 0.32]);
    for vein_end in [(0.72, 0.62), (0.86, 0.36), (0.62, 0.06)] {
        pen.line(&[(0.1, 0.08), vein_end], 0.018, 0.3);
    }
    for (eyespot, radius) in [((0.6, 0.37), 0.13), ((0.4, -0.27), 0.09)] {
        pen.ball(eyespot, radius, [1.0, 0.8]);
        pen.dot(eyespot, radius * 0.55, 0.18);
    }
}

fn moth(pen: &mut Pen) {
    let root = (0.03, 0.42);
    let tip = (0.3, 0.9);
    let antenna = [root, root, (0.08, 0.8), tip, tip, (0.22, 0.62)];
    pen.mirrored(|pen| pen.blob(&antenna, [1.0, 0.7]));
    teardrop(pen, 0.2, (0.19, -0.15), -0.62, [0.9, 0.5]); // abdomen
    pen.ball((0.0, 0.12), 0.16, [1.0, 0.75]); // thorax
    pen.ball((0.0, 0.35), 0.115, [1.0, 0.8]); // head
    pen.mirrored(|pen| pen.dot((0.06, 0.38), 0.035, 0.1));
}

fn crystal_shards(pen: &mut Pen) {
    for [root, upper, tip, lower] in [
        [(0.2, -0.36), (0.44, -0.44), (0.52, -0.88), (0.26, -0.62)],
        [(0.32, -0.1), (0.64, -0.1), (0.92, -0.52), (0.52, -0.36)],
        [(0.32, 0.16), (0.54, 0.42), (0.95, 0.42), (0.66, 0.1)],
    ] {
        pen.facet(&[root, upper, tip], [1.0, 0.6]);
        pen.facet(&[root, tip, lower], [0.5, 0.3]);
    }
}

fn crystal(pen: &mut Pen) {
    let top = (0.0, 0.95);
    let middle = (0.0, -0.1);
    let bottom = (0.0, -0.72);
    pen.facet(&[top, (0.27, 0.0), middle], [0.7, 0.42]);
    pen.facet(&[top, (-0.27, 0.0), middle], [1.0, 0.65]);
    pen.facet(&[bottom, (0.27, 0.0), middle], [0.35, 0.22]);
    pen.facet(&[bottom, (-0.27, 0.0), middle], [0.55, 0.35]);
    let core = [(0.0, 0.2), (0.1, 0.0), (0.0, -0.2), (-0.1, 0.0)];
    pen.facet(&core, [1.0, 0.9]);
}

fn mote_wings(pen: &mut Pen) {
    let lower = [(0.2, -0.1), (0.75, -0.55), (0.8, 0.0)];
    pen.blob(&lower, [0.8, 0.5]);
    let tip = (0.95, 0.7);
    let upper = [(0.15, 0.0), (0.5, 0.65), tip, tip, (0.85, 0.0)];
    pen.blob(&upper, [1.0, 0.6]);
}

fn mote(pen: &mut Pen) {
    let tip = (0.0, 0.85);
    let body = [
        tip,
        tip,
        (0.6, 0.1),
        (0.35, -0.52),
        (-0.35, -0.52),
        (-0.6, 0.1),
    ];
    pen.blob(&body, [0.95, 0.35]);
    eyes(pen, -0.1);
}

fn stinger_wings(pen: &mut Pen) {
    let lower = [(0.1, 0.0), (0.85, 0.1), (0.55, -0.25)];
    pen.facet(&lower, [0.8, 0.45]);
    let upper = [(0.1, 0.05), (0.45, 0.6), (0.95, 0.8), (0.7, 0.25)];
    pen.facet(&upper, [1.0, 0.55]);
}

fn stinger(pen: &mut Pen) {
    flame(pen, 0.92, (0.42, 0.3), -0.15, [0.8, 0.4]); // abdomen
    pen.line(&[(-0.17, 0.52), (0.17, 0.52)], 0.09, 0.1);
    pen.line(&[(-0.26, 0.3), (0.26, 0.3)], 0.09, 0.1);
    let sting = [(0.0, -0.9), (0.12, -0.4), (-0.12, -0.4)];
    pen.facet(&sting, [0.6, 1.0]);
    pen.ball((0.0, -0.2), 0.34, [0.85, 0.35]); // head
    eyes(pen, -0.22);
}

fn lantern_petal(pen: &mut Pen) {
    flame(pen, 0.95, (0.24, 0.62), 0.3, [0.85, 0.25]);
}

fn lantern(pen: &mut Pen) {
    pen.ball((0.0, 0.0), 0.5, [0.95, 0.4]);
    let rib = [(0.15, 0.45), (0.34, 0.2), (0.34, -0.2), (0.15, -0.45)];
    pen.mirrored(|pen| pen.line(&rib, 0.025, 0.35));
    for y in [0.48, -0.48] {
        let top = y + 0.06;
        let bottom = y - 0.06;
        let cap = [(-0.24, top), (0.24, top), (0.24, bottom), (-0.24, bottom)];
        pen.facet(&cap, [0.3, 0.18]);
    }
    eyes(pen, 0.0);
}

fn guardian_halo(pen: &mut Pen) {
    let short_spike = [(0.0, 0.78), (0.13, 0.45), (-0.13, 0.45)];
    pen.round(10, 18.0, |pen| pen.facet(&short_spike, [0.5, 0.15]));
    pen.ring((0.0, 0.0), 0.66, 0.03, 0.8);
    let long_spike = [(0.0, 0.96), (0.1, 0.6), (0.0, 0.4), (-0.1, 0.6)];
    pen.round(10, 0.0, |pen| pen.facet(&long_spike, [1.0, 0.3]));
}

fn guardian(pen: &mut Pen) {
    pen.ball((0.0, 0.0), 0.48, [0.4, 0.12]);
    let left = (-0.44, 0.0);
    let right = (0.44, 0.0);
    let eye = [left, left, (0.0, 0.4), right, right, (0.0, -0.4)];
    pen.blob(&eye, [1.0, 0.8]);
    pen.ball((0.0, 0.0), 0.22, [0.3, 0.65]); // iris
    let pupil = [(0.0, 0.16), (0.03, 0.0), (0.0, -0.16), (-0.03, 0.0)];
    pen.facet(&pupil, [0.0; 2]);
    pen.dot((0.1, 0.1), 0.045, 1.0); // glint
}
