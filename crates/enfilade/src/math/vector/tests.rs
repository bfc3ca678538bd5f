use super::{Vec2, Vec3};

#[track_caller]
fn assert_near(found: Vec2, expected: [f32; 2]) {
    assert!(found.distance(expected.into()) < 1e-6, "{found}");
}

#[test]
fn operators_work_on_each_axis() {
    let a = Vec3::new(1.0, -2.0, 4.0);
    let b = Vec3::new(2.0, 4.0, -8.0);
    assert_eq!((a + b).0, [3.0, 2.0, -4.0]);
    assert_eq!((a - b).0, [-1.0, -6.0, 12.0]);
    assert_eq!((a * b).0, [2.0, -8.0, -32.0]);
    assert_eq!((a / b).0, [0.5, -0.5, -0.5]);
    assert_eq!((a * 3.0).0, [3.0, -6.0, 12.0]);
    assert_eq!((3.0 * a).0, [3.0, -6.0, 12.0]);
    assert_eq!((a / 2.0).0, [0.5, -1.0, 2.0]);
    assert_eq!((2.0 / a).0, [2.0, -1.0, 0.5]);
    assert_eq!((-a).0, [-1.0, 2.0, -4.0]);
    assert_eq!([a, b, a].iter().sum::<Vec3>().0, [4.0, 0.0, 0.0]);
    assert_eq!([a.x(), a.y(), a.z(), a[2]], [1.0, -2.0, 4.0, 4.0]);
}

#[test]
fn assigning_operators_match_the_plain_ones() {
    let mut vector = Vec2::new(1.0, 2.0);
    vector += Vec2::X;
    vector *= 3.0;
    vector -= Vec2::Y;
    vector *= Vec2::new(2.0, 4.0);
    vector /= 2.0;
    vector /= Vec2::new(3.0, 2.0);
    assert_eq!(vector.0, [2.0, 5.0]);
}

#[test]
fn lengths_and_distances() {
    let from = Vec3::splat(1.0);
    let to = Vec3::new(3.0, 4.0, 7.0);
    assert_eq!(from.distance(to), 7.0);
    assert_eq!(from.distance_squared(to), 49.0);
    assert_eq!(from.lerp(to, 0.5).0, [2.0, 2.5, 4.0]);

    let vector = Vec2::new(3.0, 4.0);
    assert_near(vector.normalize(), [0.6, 0.8]);
    assert_near(vector.clamp_length_max(2.5), [1.5, 2.0]);
    assert_eq!(vector.clamp_length_max(6.0), vector);
    assert_eq!(vector.clamp_length_max(-1.0), Vec2::ZERO);
}

#[test]
fn a_vector_with_no_direction_normalizes_to_nothing() {
    for coordinate in [0.0, 1e-20, 1e30, f32::INFINITY, f32::NAN] {
        let vector = Vec2::splat(coordinate);
        assert_eq!(vector.try_normalize(), None);
        assert_eq!(vector.normalize(), Vec2::ZERO);
    }
}

#[test]
fn limits_apply_to_each_axis() {
    let vector = Vec3::new(-5.0, 0.5, 5.0);
    let one = Vec3::splat(1.0);
    assert_eq!(vector.min(one).0, [-5.0, 0.5, 1.0]);
    assert_eq!(vector.max(one).0, [1.0, 1.0, 5.0]);
    assert_eq!(vector.clamp(-one, one).0, [-1.0, 0.5, 1.0]);
    assert_eq!(vector.clamp(one, -one), -one);
    assert_eq!(vector.abs().0, [5.0, 0.5, 5.0]);
}

#[test]
fn projection_and_reflection_take_a_direction_of_any_length() {
    let vector = Vec2::new(3.0, -1.0);
    assert_near(vector.project_onto(Vec2::splat(5.0)), [1.0, 1.0]);
    assert_near(vector.reflect(Vec2::splat(5.0)), [1.0, -3.0]);
    assert_eq!(vector.project_onto(Vec2::ZERO), Vec2::ZERO);
    assert_eq!(vector.reflect(Vec2::ZERO), vector);
}

#[test]
fn angles_are_anticlockwise_and_in_degrees() {
    assert_eq!(Vec2::new(-2.0, -2.0).angle(), -135.0);
    assert_eq!(Vec2::new(2.0, 1.0).perp().0, [-1.0, 2.0]);
    assert_eq!(Vec2::X.cross(Vec2::new(5.0, 2.0)).z(), 2.0);
    assert_eq!(Vec3::X.cross(Vec3::Y), Vec3::Z);
    let angle = Vec3::new(2.0, 2.0, 0.0).angle_between(Vec3::new(0.0, 3.0, 3.0));
    assert!((angle - 60.0).abs() < 1e-4);
}

#[test]
fn it_prints_as_a_list() {
    assert_eq!(Vec2::new(1.0, -2.5).to_string(), "[1, -2.5]");
    assert_eq!(format!("{:.1}", Vec3::Z / 3.0), "[0.0, 0.0, 0.3]");
}

#[cfg(feature = "mint")]
#[test]
fn mint_converts_both_ways() {
    let vector = Vec3::new(1.0, 2.0, 3.0);
    let theirs = mint::Vector3::from(vector);
    assert_eq!([theirs.x, theirs.y, theirs.z], vector.0);
    assert_eq!(Vec3::from(theirs), vector);
    assert_eq!(Vec2::from(mint::Point2 { x: 1.0, y: 2.0 }).0, [1.0, 2.0]);
}
