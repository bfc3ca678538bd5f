//! Trigonometry in degrees, in which whole quarter turns reduce exactly.

use super::Real;

/// Adding and then subtracting this rounds an `f32` below 2²² to a whole number.
const ROUNDER: f32 = 12_582_912.0;

/// Up to so many degrees, two terms of each series are enough. Most turns in one tick are that slight.
pub(crate) const SMALL_TURN: f32 = 3.0;

/// An arc of unit length.
#[derive(Clone, Copy)]
pub(crate) struct UnitArc<T> {
    /// How far its end is ahead of its start, and to the left.
    pub forward: T,
    pub sideways: T,
    pub radians: T,
}

impl<T: Real> UnitArc<T> {
    #[inline(always)]
    pub fn new(degrees: T) -> Self {
        let (is_slight, slight) = (
            degrees.abs().less_or_equal(degrees.constant(SMALL_TURN)),
            Self::small(degrees),
        );
        if !T::any(!is_slight) {
            return slight;
        }
        // Each lane must come out the same, whatever its neighbours hold.
        let (cos, sin, sinc) = cos_sin_sinc(degrees * degrees.constant(0.5));
        let (ahead, aside) = (
            T::select(is_slight, slight.forward, cos * sinc),
            T::select(is_slight, slight.sideways, sin * sinc),
        );
        Self {
            forward: ahead,
            sideways: aside,
            ..slight
        }
    }

    /// The same, for no more than [`SMALL_TURN`].
    #[inline(always)]
    pub fn small(degrees: T) -> Self {
        let x = degrees * degrees.constant(1f32.to_radians());
        let (ahead, aside) = (
            x.constant(1.0) - x * x * x.constant(1.0 / 6.0),
            x.constant(0.5) - x * x * x.constant(1.0 / 24.0),
        );
        Self {
            forward: ahead,
            sideways: aside * x,
            radians: x,
        }
    }
}

/// The cosine, the sine, and the sine over the angle in radians, each within 2e-7, for angles under 10⁸.
#[inline(always)]
fn cos_sin_sinc<T: Real>(degrees: T) -> (T, T, T) {
    let small = degrees.abs().less_or_equal(degrees.constant(45.0));
    if !T::any(!small) {
        return near_zero(degrees);
    }
    let (zero, rounder) = (degrees.constant(0.0), degrees.constant(ROUNDER));
    let quarters = T::select(
        small,
        zero,
        (degrees * degrees.constant(1.0 / 90.0) + rounder) - rounder,
    );
    let (cos, sin, sinc) = near_zero(degrees - quarters * degrees.constant(90.0));
    let quadrant = quarters
        - ((quarters * degrees.constant(0.25) + rounder) - rounder) * degrees.constant(4.0);
    let half_turn = degrees.constant(1.5).less_than(quadrant.abs());
    let (left, right) = (zero.less_than(quadrant), quadrant.less_than(zero));
    let turned_cos = T::select(
        half_turn,
        -cos,
        T::select(left, -sin, T::select(right, sin, cos)),
    );
    let turned_sin = T::select(
        half_turn,
        -sin,
        T::select(left, cos, T::select(right, -cos, sin)),
    );
    let radians = degrees * degrees.constant(1f32.to_radians());
    (
        turned_cos,
        turned_sin,
        T::select(small, sinc, turned_sin / radians),
    )
}

/// Taylor series, enough terms for an eighth of a turn.
#[inline(always)]
fn near_zero<T: Real>(degrees: T) -> (T, T, T) {
    let x = degrees * degrees.constant(1f32.to_radians());
    let cos = series(x * x, [1.0 / 40320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5]);
    let sinc = series(
        x * x,
        [1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0],
    );
    (cos, x * sinc, sinc)
}

#[inline(always)]
fn series<T: Real>(x: T, [a, b, c, d]: [f32; 4]) -> T {
    (((x.constant(a) * x + x.constant(b)) * x + x.constant(c)) * x + x.constant(d)) * x
        + x.constant(1.0)
}

#[inline]
pub(crate) fn cos_sin(degrees: f32) -> (f32, f32) {
    let (cos, sin, _) = cos_sin_sinc(if degrees.abs() < 1e4 {
        degrees
    } else {
        libm::fmodf(degrees, 360.0)
    });
    (cos, sin)
}

/// From -180 to 180, within 2e-5, and exact on the axes.
#[inline(always)]
pub(crate) fn atan2<T: Real>(y: T, x: T) -> T {
    let (less, more) = (y.abs().exact_min(x.abs()), y.abs().exact_max(x.abs()));
    // Brought within 22.5° of zero, where eight terms of the Taylor series are enough.
    let is_wide = (more * x.constant(std::f32::consts::SQRT_2 - 1.0)).less_than(less);
    let ratio = (T::select(is_wide, less - more, less)
        / T::select(is_wide, less + more, more + x.constant(1e-30)))
    .flush_to_zero();
    let square = ratio * ratio;
    let low = series(square, [0.0, -1.0 / 7.0, 1.0 / 5.0, -1.0 / 3.0]);
    let high = series(square, [0.0, -9.0 / 15.0, 9.0 / 13.0, -9.0 / 11.0]);
    let radians =
        ratio * (low + high * (square * square) * (square * square) * x.constant(1.0 / 9.0));
    let near = radians * x.constant(1f32.to_degrees())
        + T::select(is_wide, x.constant(45.0), x.constant(0.0));
    let acute = T::select(x.abs().less_than(y.abs()), x.constant(90.0) - near, near);
    T::select(
        x.less_than(x.constant(0.0)),
        x.constant(180.0) - acute,
        acute,
    )
    .copysign(y)
}

/// The same direction, from -180 to 180.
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
            let (cos, sin, sinc) = cos_sin_sinc(degrees);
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
    fn bends_end_on_their_circle() {
        for degrees in (-9000..9000).map(|step| step as f32 * 0.041 + 0.02) {
            let (bend, radians) = (UnitArc::new(degrees), f64::from(degrees).to_radians());
            assert!(
                (f64::from(bend.forward) - radians.sin() / radians).abs() < 3e-7,
                "{degrees}"
            );
            assert!(
                (f64::from(bend.sideways) - (1.0 - radians.cos()) / radians).abs() < 3e-7,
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
