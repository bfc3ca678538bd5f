//! The characters and enemies.

use enfilade_games::Pen;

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
    /// The one that the rules call by a name. A mote stands in for any other.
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
            Self::Mote => pen.mirrored(|pen| {
                pen.blob(&[(0.2, -0.1), (0.75, -0.55), (0.8, 0.0)], [0.8, 0.5]);
                pen.blob(
                    &[
                        (0.15, 0.0),
                        (0.5, 0.65),
                        (0.95, 0.7),
                        (0.95, 0.7),
                        (0.85, 0.0),
                    ],
                    [1.0, 0.6],
                );
            }),
            Self::Stinger => pen.mirrored(|pen| {
                pen.facet(&[(0.1, 0.0), (0.85, 0.1), (0.55, -0.25)], [0.8, 0.45]);
                pen.facet(
                    &[(0.1, 0.05), (0.45, 0.6), (0.95, 0.8), (0.7, 0.25)],
                    [1.0, 0.55],
                );
            }),
            Self::Lantern => pen.round(8, 0.0, |pen| {
                pen.blob(
                    &[
                        (0.0, 0.95),
                        (0.0, 0.95),
                        (0.24, 0.62),
                        (0.0, 0.3),
                        (-0.24, 0.62),
                    ],
                    [0.85, 0.25],
                );
            }),
            Self::Guardian => {
                pen.round(10, 18.0, |pen| {
                    pen.facet(&[(0.0, 0.78), (0.13, 0.45), (-0.13, 0.45)], [0.5, 0.15])
                });
                pen.ring((0.0, 0.0), 0.66, 0.03, 0.8);
                pen.round(10, 0.0, |pen| {
                    pen.facet(
                        &[(0.0, 0.96), (0.1, 0.6), (0.0, 0.4), (-0.1, 0.6)],
                        [1.0, 0.3],
                    )
                });
            }
        }
    }

    pub(super) fn draw_body(self, pen: &mut Pen) {
        match self {
            Self::Firebird => firebird(pen),
            Self::Moth => moth(pen),
            Self::Crystal => crystal(pen),
            Self::Mote => {
                pen.blob(
                    &[
                        (0.0, 0.85),
                        (0.0, 0.85),
                        (0.6, 0.1),
                        (0.35, -0.52),
                        (-0.35, -0.52),
                        (-0.6, 0.1),
                    ],
                    [0.95, 0.35],
                );
                eyes(pen, -0.1);
            }
            Self::Stinger => {
                pen.blob(
                    &[
                        (0.0, 0.92),
                        (0.0, 0.92),
                        (0.42, 0.3),
                        (0.0, -0.15),
                        (-0.42, 0.3),
                    ],
                    [0.8, 0.4],
                );
                pen.line(&[(-0.17, 0.52), (0.17, 0.52)], 0.09, 0.1);
                pen.line(&[(-0.26, 0.3), (0.26, 0.3)], 0.09, 0.1);
                pen.facet(&[(0.0, -0.9), (0.12, -0.4), (-0.12, -0.4)], [0.6, 1.0]);
                pen.ball((0.0, -0.2), 0.34, [0.85, 0.35]);
                eyes(pen, -0.22);
            }
            Self::Lantern => {
                pen.ball((0.0, 0.0), 0.5, [0.95, 0.4]);
                pen.mirrored(|pen| {
                    pen.line(
                        &[(0.15, 0.45), (0.34, 0.2), (0.34, -0.2), (0.15, -0.45)],
                        0.025,
                        0.35,
                    )
                });
                for y in [0.48, -0.48] {
                    pen.facet(
                        &[
                            (-0.24, y + 0.06),
                            (0.24, y + 0.06),
                            (0.24, y - 0.06),
                            (-0.24, y - 0.06),
                        ],
                        [0.3, 0.18],
                    );
                }
                eyes(pen, 0.0);
            }
            Self::Guardian => {
                pen.ball((0.0, 0.0), 0.48, [0.4, 0.12]);
                pen.blob(
                    &[
                        (-0.44, 0.0),
                        (-0.44, 0.0),
                        (0.0, 0.4),
                        (0.44, 0.0),
                        (0.44, 0.0),
                        (0.0, -0.4),
                    ],
                    [1.0, 0.8],
                );
                pen.ball((0.0, 0.0), 0.22, [0.3, 0.65]);
                pen.facet(
                    &[(0.0, 0.16), (0.03, 0.0), (0.0, -0.16), (-0.03, 0.0)],
                    [0.0; 2],
                );
                pen.dot((0.1, 0.1), 0.045, 1.0);
            }
        }
    }
}

fn eyes(pen: &mut Pen, y: f32) {
    pen.mirrored(|pen| pen.line(&[(0.16, y + 0.06), (0.15, y - 0.06)], 0.12, 0.05));
}

fn firebird_wing(pen: &mut Pen) {
    // The feathers, from the innermost out.
    for (root, tip) in [
        ((0.14, 0.1), (0.34, -0.5)),
        ((0.26, 0.2), (0.58, -0.46)),
        ((0.4, 0.3), (0.8, -0.3)),
        ((0.5, 0.4), (0.95, -0.02)),
    ] {
        let (x, y) = root;
        pen.blob(
            &[
                tip,
                tip,
                (tip.0 - 0.02, y - 0.1),
                (x, y + 0.12),
                (x - 0.1, y - 0.25),
            ],
            [0.35, 0.8],
        );
    }
    let tip = (0.96, 0.42);
    pen.blob(
        &[
            (0.0, 0.25),
            (0.25, 0.3),
            (0.45, 0.66),
            tip,
            tip,
            (0.55, 0.3),
            (0.3, -0.05),
            (0.0, -0.05),
        ],
        [0.85, 0.42],
    );
}

fn firebird(pen: &mut Pen) {
    pen.mirrored(|pen| {
        pen.blob(
            &[
                (0.02, -0.2),
                (0.22, -0.5),
                (0.3, -0.88),
                (0.3, -0.88),
                (0.04, -0.62),
            ],
            [0.35, 0.75],
        )
    });
    pen.blob(
        &[
            (0.0, -0.15),
            (0.15, -0.62),
            (0.0, -0.96),
            (0.0, -0.96),
            (-0.15, -0.62),
        ],
        [0.4, 0.95],
    );
    pen.blob(
        &[
            (0.0, 0.6),
            (0.26, 0.12),
            (0.0, -0.48),
            (0.0, -0.48),
            (-0.26, 0.12),
        ],
        [1.0, 0.45],
    );
    pen.facet(&[(0.0, 0.9), (0.07, 0.66), (-0.07, 0.66)], [1.0, 0.8]);
    pen.blob(
        &[
            (0.0, 0.8),
            (0.18, 0.56),
            (0.0, 0.3),
            (0.0, 0.3),
            (-0.18, 0.56),
        ],
        [0.75, 0.45],
    );
    pen.mirrored(|pen| pen.line(&[(0.055, 0.63), (0.08, 0.57)], 0.035, 0.05));
}

fn moth_wings(pen: &mut Pen) {
    let tail = (0.42, -0.95);
    pen.blob(
        &[
            (0.0, 0.05),
            (0.72, -0.05),
            (0.66, -0.5),
            (0.36, -0.6),
            tail,
            tail,
            (0.14, -0.55),
        ],
        [0.25, 0.8],
    );
    pen.blob(
        &[
            (0.0, 0.0),
            (0.0, 0.0),
            (0.25, 0.58),
            (1.0, 0.8),
            (0.95, 0.2),
            (0.6, -0.1),
        ],
        [0.85, 0.32],
    );
    for end in [(0.72, 0.62), (0.86, 0.36), (0.62, 0.06)] {
        pen.line(&[(0.1, 0.08), end], 0.018, 0.3);
    }
    for (centre, radius) in [((0.6, 0.37), 0.13), ((0.4, -0.27), 0.09)] {
        pen.ball(centre, radius, [1.0, 0.8]);
        pen.dot(centre, radius * 0.55, 0.18);
    }
}

fn moth(pen: &mut Pen) {
    pen.mirrored(|pen| {
        pen.blob(
            &[
                (0.03, 0.42),
                (0.03, 0.42),
                (0.08, 0.8),
                (0.3, 0.9),
                (0.3, 0.9),
                (0.22, 0.62),
            ],
            [1.0, 0.7],
        )
    });
    pen.blob(
        &[
            (0.0, 0.2),
            (0.19, -0.15),
            (0.0, -0.62),
            (0.0, -0.62),
            (-0.19, -0.15),
        ],
        [0.9, 0.5],
    );
    pen.ball((0.0, 0.12), 0.16, [1.0, 0.75]);
    pen.ball((0.0, 0.35), 0.115, [1.0, 0.8]);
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
    let (top, middle, bottom) = ((0.0, 0.95), (0.0, -0.1), (0.0, -0.72));
    pen.facet(&[top, (0.27, 0.0), middle], [0.7, 0.42]);
    pen.facet(&[top, (-0.27, 0.0), middle], [1.0, 0.65]);
    pen.facet(&[bottom, (0.27, 0.0), middle], [0.35, 0.22]);
    pen.facet(&[bottom, (-0.27, 0.0), middle], [0.55, 0.35]);
    pen.facet(
        &[(0.0, 0.2), (0.1, 0.0), (0.0, -0.2), (-0.1, 0.0)],
        [1.0, 0.9],
    );
}
