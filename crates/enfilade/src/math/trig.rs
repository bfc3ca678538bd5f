//! Trigonometry in degrees, in which whole quarter turns reduce exactly.

use super::Real;

/// Adding and then subtracting this rounds an `f32` below 2²² to a whole number.
const ROUNDER: f32 = 12_582_912.0;

const RADIANS_PER_DEGREE: f32 = 1f32.to_radians();
const DEGREES_PER_RADIAN: f32 = 1f32.to_degrees();

/// Up to this many degrees, two terms of each series are enough. Most turns in one tick are that
/// small.
pub(crate) const SMALL_TURN: f32 = 3.0;

/// A circular arc of length 1 that turns to the left.
#[derive(Clone, Copy)]
pub(crate) struct UnitArc<T> {
    /// How far its end is ahead of its start.
    pub forward: T,
    /// How far its end is to the left of its start.
    pub sideways: T,
    /// The angle that it turns through.
    pub radians: T,
}

impl<T: Real> UnitArc<T> {
    #[inline(always)]
    pub fn new(degrees: T) -> Self {
        let is_small = degrees.abs().less_or_equal(degrees.constant(SMALL_TURN));
        let small = Self::small(degrees);
        if !T::any(!is_small) {
            return small;
        }
        let half = Trig::new(degrees * degrees.constant(0.5));
        // Small turns keep their own formula, so that no lane depends on what its neighbours hold.
        Self {
            forward: T::select(is_small, small.forward, half.cos * half.sinc),
            sideways: T::select(is_small, small.sideways, half.sin * half.sinc),
            radians: small.radians,
        }
    }

    /// As [`new`](Self::new), for a turn of no more than [`SMALL_TURN`].
    #[inline(always)]
    pub fn small(degrees: T) -> Self {
        let x = degrees * degrees.constant(RADIANS_PER_DEGREE);
        Self {
            forward: x.constant(1.0) - x * x * x.constant(1.0 / 6.0),
            sideways: (x.constant(0.5) - x * x * x.constant(1.0 / 24.0)) * x,
            radians: x,
        }
    }

    /// How far ahead and to the left one gets along it, at a speed that falls steadily from 1 to 0
    /// while the heading goes through the whole turn.
    #[inline(always)]
    pub fn fading_chord(&self) -> [T; 2] {
        let x = self.radians;
        let square = x * x;
        // The closed form loses its digits to cancellation in a small turn, and the series does not.
        let forward = series(
            square,
            [2.0 / 3_628_800.0, -2.0 / 40320.0, 2.0 / 720.0, -2.0 / 24.0],
        );
        let sideways = series(
            square,
            [
                6.0 / 39_916_800.0,
                -6.0 / 362_880.0,
                6.0 / 5040.0,
                -6.0 / 120.0,
            ],
        );
        let forward = forward * x.constant(0.5);
        let sideways = sideways * x * x.constant(1.0 / 6.0);
        let is_large = x.constant(1.0).less_than(square);
        if !T::any(is_large) {
            return [forward, sideways];
        }
        [
            T::select(is_large, self.sideways / x, forward),
            T::select(is_large, (x.constant(1.0) - self.forward) / x, sideways),
        ]
    }
}

/// The functions of one angle.
struct Trig<T> {
    cos: T,
    sin: T,
    /// The sine divided by the angle in radians.
    sinc: T,
}

impl<T: Real> Trig<T> {
    /// Each is within 2e-7, for angles under 10⁸ degrees.
    #[inline(always)]
    fn new(degrees: T) -> Self {
        let is_small = degrees.abs().less_or_equal(degrees.constant(45.0));
        if !T::any(!is_small) {
            return Self::near_zero(degrees);
        }
        let zero = degrees.constant(0.0);
        let quarters = round(degrees * degrees.constant(1.0 / 90.0));
        let quarters = T::select(is_small, zero, quarters);
        let Self { cos, sin, sinc } = Self::near_zero(degrees - quarters * degrees.constant(90.0));

        // The quarter turns that are left after whole turns, from -2 to 2.
        let quadrant = quarters - round(quarters * degrees.constant(0.25)) * degrees.constant(4.0);
        let is_behind = degrees.constant(1.5).less_than(quadrant.abs());
        let is_left = zero.less_than(quadrant);
        let is_right = quadrant.less_than(zero);
        let turned_cos = T::select(is_left, -sin, T::select(is_right, sin, cos));
        let turned_cos = T::select(is_behind, -cos, turned_cos);
        let turned_sin = T::select(is_left, cos, T::select(is_right, -cos, sin));
        let turned_sin = T::select(is_behind, -sin, turned_sin);

        let radians = degrees * degrees.constant(RADIANS_PER_DEGREE);
        Self {
            cos: turned_cos,
            sin: turned_sin,
            sinc: T::select(is_small, sinc, turned_sin / radians),
        }
    }

    /// Taylor series, with enough terms for 45 degrees.
    #[inline(always)]
    fn near_zero(degrees: T) -> Self {
        const COS: [f32; 4] = [1.0 / 40320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5];
        const SINC: [f32; 4] = [1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0];
        let x = degrees * degrees.constant(RADIANS_PER_DEGREE);
        let cos = series(x * x, COS);
        let sinc = series(x * x, SINC);
        Self {
            cos,
            sin: x * sinc,
            sinc,
        }
    }
}

#[inline(always)]
fn round<T: Real>(value: T) -> T {
    let rounder = value.constant(ROUNDER);
    (value + rounder) - rounder
}

/// ax⁴ + bx³ + cx² + dx + 1, by Horner's rule.
#[inline(always)]
fn series<T: Real>(x: T, [a, b, c, d]: [f32; 4]) -> T {
    let sum = x.constant(a) * x + x.constant(b);
    let sum = sum * x + x.constant(c);
    let sum = sum * x + x.constant(d);
    sum * x + x.constant(1.0)
}

/// The cosine and sine of any angle, each within 2e-7.
#[inline]
pub(crate) fn cos_sin(degrees: f32) -> (f32, f32) {
    let reduced = if degrees.abs() < 1e4 {
        degrees
    } else {
        libm::fmodf(degrees, 360.0)
    };
    let Trig { cos, sin, .. } = Trig::new(reduced);
    (cos, sin)
}

/// The angle of (x, y) in degrees, from -180 to 180. It is within 2e-5, and exact on the axes.
#[inline(always)]
pub(crate) fn atan2<T: Real>(y: T, x: T) -> T {
    const TAN_22_5: f32 = std::f32::consts::SQRT_2 - 1.0;
    let short = y.abs().exact_min(x.abs());
    let long = y.abs().exact_max(x.abs());

    // The angle is brought within 22.5° of zero, where eight terms of the Taylor series are enough.
    let is_wide = (long * x.constant(TAN_22_5)).less_than(short);
    let rise = T::select(is_wide, short - long, short);
    // The addend keeps (0, 0) from giving NaN.
    let run = T::select(is_wide, short + long, long + x.constant(1e-30));
    let ratio = (rise / run).flush_to_zero();

    let square = ratio * ratio;
    let low_terms = series(square, [0.0, -1.0 / 7.0, 1.0 / 5.0, -1.0 / 3.0]);
    let high_terms = series(square, [0.0, -9.0 / 15.0, 9.0 / 13.0, -9.0 / 11.0]);
    let high_terms = high_terms * (square * square) * (square * square) * x.constant(1.0 / 9.0);
    let radians = ratio * (low_terms + high_terms);

    // The reductions are undone in turn: to an octant, a quadrant, a half and the whole circle.
    let offset = T::select(is_wide, x.constant(45.0), x.constant(0.0));
    let angle = radians * x.constant(DEGREES_PER_RADIAN) + offset;
    let is_steep = x.abs().less_than(y.abs());
    let angle = T::select(is_steep, x.constant(90.0) - angle, angle);
    let is_behind = x.less_than(x.constant(0.0));
    T::select(is_behind, x.constant(180.0) - angle, angle).copysign(y)
}

/// The angle from -180 to 180 degrees that points the same way.
#[inline]
pub(crate) fn wrap_degrees(degrees: f32) -> f32 {
    if degrees.abs() <= 180.0 {
        degrees
    } else {
        libm::remainderf(degrees, 360.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_double_precision() {
        for step in -40_000..40_000 {
            let degrees = step as f32 * 0.037;
            let radians = f64::from(degrees).to_radians();
            let Trig { cos, sin, sinc } = Trig::new(degrees);
            assert!(
                (f64::from(cos) - radians.cos()).abs() < 2e-7,
                "cos {degrees}"
            );
            assert!(
                (f64::from(atan2(sin, cos)) - f64::from(sin).atan2(cos.into()).to_degrees()).abs()
                    < 2e-5,
                "atan2 {degrees}"
            );
            assert!(
                (f64::from(sin) - radians.sin()).abs() < 2e-7,
                "sin {degrees}"
            );
            assert!(
                step == 0 || (f64::from(sinc) - radians.sin() / radians).abs() < 2e-7,
                "sinc {degrees}"
            );
        }
    }

    #[test]
    fn arcs_end_on_their_circle() {
        for degrees in (-9000..9000).map(|step| step as f32 * 0.041 + 0.02) {
            let arc = UnitArc::new(degrees);
            let radians = f64::from(degrees).to_radians();
            assert!(
                (f64::from(arc.forward) - radians.sin() / radians).abs() < 3e-7,
                "{degrees}"
            );
            assert!(
                (f64::from(arc.sideways) - (1.0 - radians.cos()) / radians).abs() < 3e-7,
                "{degrees}"
            );
        }
    }

    #[test]
    fn quarter_turns_are_exact() {
        assert_eq!(
            [90.0, 180.0, -90.0, 720.0].map(cos_sin),
            [(0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)]
        );
    }
}
