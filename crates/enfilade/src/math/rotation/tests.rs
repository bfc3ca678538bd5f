use super::Rotation;
use crate::math::{Random, Vec2, Vec3, Vector};

#[track_caller]
fn assert_near<const N: usize>(found: Vector<N>, expected: [f32; N]) {
    assert!(found.distance(expected.into()) < 1e-4, "{found}");
}

#[test]
fn facing_points_x_along_the_direction_and_stays_level() {
    let mut random = Random::new(0, 0, 0);
    for _ in 0..1000 {
        let direction = Vector([
            random.next_signed(),
            random.next_signed(),
            random.next_signed(),
        ])
        .unit_or(Vector::X);
        let facing = Rotation::<3>::facing(direction);
        assert!((facing.apply(Vector::X) - direction).length() < 1e-6);
        assert!(facing.apply([0.0, 0.0, 1.0])[1].abs() < 1e-6);
        let in_plane = direction.resize::<2>().unit_or(Vector::X);
        assert!((Rotation::facing(in_plane).apply(Vector::X) - in_plane).length() < 1e-6);
    }
}

#[test]
fn in_2d_a_tilted_rotation_points_the_same_way() {
    let angle = |yaw, pitch, roll| {
        Rotation::yaw_pitch_roll(yaw, pitch, roll)
            .resize::<2>()
            .angle()
    };
    assert!(
        (angle(0.0, 30.0, 70.0) - 30.0).abs() < 1e-3
            && (angle(180.0, 30.0, 0.0) - 150.0).abs() < 1e-3
    );
}

#[test]
fn slerp_takes_the_short_way() {
    let halfway = Rotation::degrees(170.0).slerp(Rotation::degrees(-150.0), 0.5);
    assert!((halfway.angle() + 170.0).abs() < 1e-4);
}

#[test]
fn a_product_applies_its_right_side_first() {
    let about_z = Rotation::from_axis_angle([0.0, 0.0, 5.0], 90.0);
    let about_x = Rotation::from_axis_angle(Vec3::X, 90.0);
    assert_near(about_z * Vec3::X, [0.0, 1.0, 0.0]);
    assert_near(about_x * about_z * Vec3::X, [0.0, 0.0, 1.0]);
    assert_near(about_z * about_x * Vec3::X, [0.0, 1.0, 0.0]);
    assert_near(about_z.inverse() * Vec3::Y, [1.0, 0.0, 0.0]);

    let mut product = about_x;
    product *= about_z;
    assert_eq!(product, about_x * about_z);
}

#[test]
fn a_third_of_a_turn_about_the_diagonal_cycles_the_axes() {
    let rotation = Rotation::from_axis_angle(Vec3::splat(1.0), 120.0);
    assert_near(Vector(rotation.quaternion()), [0.5; 4]);
    assert_near(rotation * Vec3::new(1.0, 2.0, 3.0), [3.0, 1.0, 2.0]);

    let (axis, degrees) = rotation.to_axis_angle();
    assert_near(axis, [0.577_35; 3]);
    assert!((degrees - 120.0).abs() < 1e-4);
    assert_eq!(
        Rotation::from_axis_angle(Vec3::ZERO, 9.0),
        Rotation::IDENTITY
    );
}

#[test]
fn an_arc_turns_one_direction_to_another_by_the_least_angle() {
    let arc = Rotation::from_rotation_arc([0.0, 2.0], [3.0, 3.0]);
    assert!((arc.angle() + 45.0).abs() < 1e-4);
    assert_eq!(
        Rotation::from_rotation_arc(Vec2::ZERO, Vec2::Y),
        Rotation::IDENTITY
    );

    fn check<const N: usize>(random: &mut Random) {
        for from in [Vector::X, Vector::Y, random.in_box::<N>(9.0)] {
            let nearly_opposite = random.in_box(1e-6) - from;
            for to in [random.in_box(9.0), from, -from, nearly_opposite] {
                let arc = Rotation::from_rotation_arc(from, to);
                assert_near(arc * from.normalize(), to.normalize().0);
                let angle = arc.angle_between(Rotation::IDENTITY);
                assert!((angle - from.angle_between(to)).abs() < 1e-3);
            }
        }
    }
    let mut random = Random::new(1, 0, 0);
    for _ in 0..500 {
        check::<2>(&mut random);
        check::<3>(&mut random);
    }
}

#[test]
fn rotate_towards_stops_at_its_limit_or_its_target() {
    let from = Rotation::degrees(170.0);
    let to = Rotation::degrees(-150.0);
    assert!((from.angle_between(to) - 40.0).abs() < 1e-4);
    assert!((from.rotate_towards(to, 30.0).angle() + 160.0).abs() < 1e-4);
    assert_eq!(from.rotate_towards(to, 50.0), to);
    assert_eq!(from.rotate_towards(to, -5.0), from);
    assert_eq!(from.rotate_towards(from, 0.0), from);
}

#[test]
fn yaw_pitch_and_roll_come_back() {
    let angles = Rotation::yaw_pitch_roll(130.0, -40.0, -100.0).to_yaw_pitch_roll();
    assert_near(Vector(angles), [130.0, -40.0, -100.0]);

    // Straight up or down, yaw and roll are about one axis, so only the rotation comes back.
    let mut random = Random::new(2, 0, 0);
    for _ in 0..500 {
        let [yaw, any_pitch, roll] = random.in_box(360.0).0;
        for pitch in [any_pitch, 90.0, -90.0, 89.999] {
            let rotation = Rotation::yaw_pitch_roll(yaw, pitch, roll);
            let [yaw, pitch, roll] = rotation.to_yaw_pitch_roll();
            let error = Rotation::yaw_pitch_roll(yaw, pitch, roll).angle_between(rotation);
            assert!(error < 1e-4, "{rotation} is out by {error}");
        }
    }
}

#[test]
fn it_prints_as_a_file_spells_it() {
    assert_eq!(format!("{:.1}", Rotation::degrees(30.0)), "30.0");
    let rotation = Rotation::yaw_pitch_roll(10.0, 20.0, 30.0);
    assert_eq!(format!("{rotation:.0}"), "[10, 20, 30]");
    assert_eq!(Rotation::<3>::IDENTITY.to_string(), "[0, 0, 0]");
}

#[cfg(feature = "mint")]
#[test]
fn mint_converts_both_ways() {
    let theirs = mint::Quaternion::from(Rotation::degrees(60.0));
    assert_near(Vector([theirs.v.z, theirs.s]), [0.5, 0.866_025]);
    assert!((Rotation::<2>::from(theirs).angle() - 60.0).abs() < 1e-4);
    assert_near(Rotation::<3>::from(theirs) * Vec3::X, [0.5, 0.866_025, 0.0]);
}
