//! The index of things that move.
//!
//! Each thing is a ball around its whole move in the tick. Balls are filed in a grid over the two axes on which they
//! spread most. The grid wraps around, so it needs no bounds. A ball is filed grown by the reach of a typical
//! projectile's tick, so that such a projectile looks in one cell only, and first at one bit: each cell keeps a mask
//! of which of its sixteen squares hold anything. It is also grown by some slack, and is filed again only once it has
//! moved out of that.

mod broad_phase;
mod filing;

pub(crate) use self::broad_phase::BroadPhaseScratch;
use crate::Vector;
use crate::handle::reusing_clone;
use crate::math::Real;

const END: u32 = u32::MAX;
/// The most balls that are left out of the cells.
pub(crate) const MAX_UNGRIDDED: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball<const N: usize, T = f32> {
    pub centre: Vector<N, T>,
    pub radius: T,
}

impl<const N: usize> Ball<N> {
    /// For an id that has nothing to be found. It fails every test of distance.
    pub const ABSENT: Self = Self {
        centre: Vector([f32::NAN; N]),
        radius: 0.0,
    };

    /// A little larger, to allow for rounding.
    #[inline]
    pub fn padded(centre: Vector<N>, radius: f32) -> Self {
        // A sum, and not the largest coordinate: choosing between floats is slow in WebAssembly.
        let lengths = centre
            .0
            .iter()
            .fold(radius, |sum, coordinate| sum + coordinate.abs());
        Self {
            centre,
            radius: radius + lengths * ROUNDING,
        }
    }

    #[inline]
    fn is_present(&self) -> bool {
        !self.centre[0].is_nan()
    }

    #[inline]
    fn is_within(&self, centre: Vector<N>, radius: f32) -> bool {
        (self.centre - centre).length_squared() <= (radius + self.radius) * (radius + self.radius)
    }
}

/// A ball on a straight way, or one in each lane.
#[derive(Clone, Copy)]
pub(crate) struct SweptBall<const N: usize, T = f32> {
    from: Vector<N, T>,
    delta: Vector<N, T>,
    per_squared: T,
    radius: T,
}

impl<const N: usize, T: Real> SweptBall<N, T> {
    #[inline(always)]
    pub fn new(from: Vector<N, T>, to: Vector<N, T>, radius: T) -> Self {
        let delta = to - from;
        Self {
            from,
            delta,
            per_squared: radius.constant(1.0) / (delta.length_squared() + radius.constant(1e-30)),
            radius: radius + (delta.max_abs() + radius) * radius.constant(ROUNDING),
        }
    }

    #[inline(always)]
    pub fn may_touch(&self, &Ball { centre, radius }: &Ball<N, T>) -> T::Mask {
        let share = ((centre - self.from).dot(self.delta) * self.per_squared)
            .exact_max(radius.constant(0.0))
            .exact_min(radius.constant(1.0));
        (centre - (self.from + self.delta * share))
            .length_squared()
            .less_or_equal((radius + self.radius) * (radius + self.radius))
    }
}

/// Radii grow by this share of the lengths involved, which outweighs the rounding of every test here.
const ROUNDING: f32 = 2e-6;

#[derive(Debug, Default)]
pub(crate) struct Grid<const N: usize> {
    /// By id.
    balls: Vec<Ball<N>>,
    /// By id: the ball as it was filed, and its first entry. Earlier entries for it are stale.
    filed: Vec<(Ball<N>, u32)>,
    /// The ids that are not in cells, as there are few in all or they are too wide.
    loose: Vec<u32>,
    layout: Layout,
    /// By cell; empty if every ball is loose.
    squares: Vec<u16>,
    /// By cell, its first entry. Meaningless where `squares` is zero.
    first: Vec<u32>,
    /// Each id with the next entry of its cell.
    entries: Vec<[u32; 2]>,
    /// Room for the ids that have left their slack.
    strays: Vec<u32>,
    /// How many balls may be filed again before all are.
    refilings_left: usize,
}
reusing_clone!([const N: usize] Grid<N> { balls, filed, loose, layout, squares, first, entries, strays, refilings_left });

#[derive(Clone, Copy, Debug, Default)]
struct Layout {
    axes: [usize; 2],
    /// The grid has 2 to this power cells each way.
    bits: u32,
    squares_per_length: f32,
    reach: f32,
    slack: f32,
}

/// Keeps square numbers within `i32`.
const FARTHEST: f32 = 1e9;

impl Layout {
    /// Rounds toward zero, as the kernel does. All that matters is that the order is kept.
    #[inline]
    fn square(&self, coordinate: f32) -> i32 {
        (coordinate * self.squares_per_length)
            .exact_max(-FARTHEST)
            .exact_min(FARTHEST) as i32
    }

    /// The first and last square on each axis.
    #[inline]
    fn cover<const N: usize>(&self, centre: Vector<N>, radius: f32) -> [[i32; 2]; 2] {
        let [x, y] = if N == 2 {
            [centre[0], centre[1]]
        } else {
            self.axes.map(|axis| centre[axis.min(N - 1)])
        };
        [
            [self.square(x - radius), self.square(x + radius)],
            [self.square(y - radius), self.square(y + radius)],
        ]
    }

    #[inline]
    fn cell(&self, x: i32, y: i32) -> usize {
        let wrap = (1 << self.bits) - 1;
        ((y & wrap) << self.bits | x & wrap) as usize
    }
}

impl<const N: usize> Grid<N> {
    /// Each entry's number and id.
    #[inline]
    fn in_cell(&self, x: i32, y: i32) -> impl Iterator<Item = (u32, u32)> {
        let cell = self.layout.cell(x, y);
        let mut next = if self.squares[cell] == 0 {
            END
        } else {
            self.first[cell]
        };
        std::iter::from_fn(move || {
            let &[id, after] = self.entries.get(next as usize)?;
            Some((std::mem::replace(&mut next, after), id))
        })
    }

    /// Visits, once each, the filed ids that pass a test, of those that may reach within `radius` of `centre`.
    #[inline]
    fn filed_near(
        &self,
        centre: Vector<N>,
        radius: f32,
        passes: impl Fn(&Ball<N>) -> bool,
        mut visit: impl FnMut(u32),
    ) {
        let layout = &self.layout;
        let [[left, right], [bottom, top]] = layout.cover(centre, (radius - layout.reach).max(0.0));
        for y in bottom >> 2..(top >> 2) + 1 {
            for x in left >> 2..(right >> 2) + 1 {
                for (entry, id) in self
                    .in_cell(x, y)
                    .filter(|&(_, id)| passes(&self.balls[id as usize]))
                {
                    let (filed, first_entry) = self.filed[id as usize];
                    let [[its_left, _], [its_bottom, _]] =
                        layout.cover(filed.centre, filed.radius + layout.reach);
                    if entry >= first_entry
                        && its_left.max(left) >> 2 == x
                        && its_bottom.max(bottom) >> 2 == y
                    {
                        visit(id);
                    }
                }
            }
        }
    }

    #[inline]
    fn among(
        &self,
        ids: impl Iterator<Item = u32>,
        passes: impl Fn(&Ball<N>) -> bool,
        visit: impl FnMut(u32),
    ) {
        ids.filter(|&id| passes(&self.balls[id as usize]))
            .for_each(visit);
    }

    /// About how many cells a search of this radius looks in.
    fn cells_within(&self, radius: f32) -> f32 {
        let across =
            1.0 + (radius - self.layout.reach).max(0.0) * self.layout.squares_per_length / 2.0;
        across * across
    }

    /// Whether a search of this radius would do no better than to try every ball.
    pub fn is_scan_cheaper(&self, radius: f32) -> bool {
        self.squares.is_empty() || self.cells_within(radius) > self.balls.len() as f32
    }

    /// A radius within which a search costs little.
    pub fn cheap_query_radius(&self) -> f32 {
        if self.squares.is_empty() {
            f32::INFINITY
        } else {
            12.0 / self.layout.squares_per_length
        }
    }

    /// Visits, once each and in no set order, the ids of the balls that may reach within `radius` of `centre`.
    pub fn query_radius(&self, centre: Vector<N>, radius: f32, mut visit: impl FnMut(u32)) {
        let radius = radius * (1.0 + ROUNDING);
        let passes = |ball: &Ball<N>| ball.is_within(centre, radius);
        if !self.squares.is_empty() && self.is_scan_cheaper(radius) {
            return self.among(0..self.balls.len() as u32, passes, visit);
        }
        self.among(self.loose.iter().copied(), passes, &mut visit);
        if !self.squares.is_empty() {
            self.filed_near(centre, radius, passes, visit);
        }
    }

    /// Visits, perhaps more than once, the ids of the balls that a ball of `radius` may touch on its way. `visit`
    /// returns the share of the way beyond which nothing matters.
    #[inline]
    pub fn query_sweep(
        &self,
        from: Vector<N>,
        to: Vector<N>,
        radius: f32,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        let (way, limit) = (SweptBall::new(from, to, radius), std::cell::Cell::new(1.0));
        let (passes, mut visit) = (
            |ball: &Ball<N>| way.may_touch(ball),
            |id: u32| limit.set(visit(id)),
        );
        self.among(self.loose.iter().copied(), passes, &mut visit);
        if self.squares.is_empty() {
            return;
        }
        let (layout, half_length) = (&self.layout, way.delta.length() / 2.0);
        if half_length + way.radius <= layout.reach {
            let [[x, _], [y, _]] = layout.cover(from + way.delta * 0.5, 0.0);
            return self.among(
                self.in_cell(x >> 2, y >> 2).map(|(_, id)| id),
                passes,
                visit,
            );
        }
        let pieces = ((half_length / (way.radius + 4.0 / layout.squares_per_length)) as u32)
            .saturating_add(1);
        let piece_reach = half_length / pieces as f32 + way.radius;
        if pieces as f32 * self.cells_within(piece_reach) > self.balls.len() as f32 {
            return self.among(0..self.balls.len() as u32, passes, visit);
        }
        for piece in (0..pieces)
            .take_while(|&piece| f64::from(piece) / f64::from(pieces) <= limit.get() + 1e-5)
        {
            self.filed_near(
                from + way.delta * ((piece as f32 + 0.5) / pieces as f32),
                piece_reach,
                passes,
                &mut visit,
            );
        }
    }
}
