//! Every pair of shapes, against parry's distances in double precision.

use enfilade::{
    Arsenal, Body, Definitions, EventKind, ProjectileDef, Rotation, Settings, Shape, Shot, Vector,
    Wall, World,
};
use fastrand::Rng;

use crate::support::{between, each, within};

fn any_shape<const N: usize>(random: &mut Rng, kind: usize) -> Shape {
    let radius = between(random, 0.05, 1.0);
    let size = [0; N].map(|_| between(random, 0.1, 3.0));
    [
        Shape::Point,
        Shape::Sphere(radius),
        Shape::Box(size.into()),
        Shape::Capsule {
            radius,
            height: 2.0 * radius + size[0],
        },
    ][kind]
}

macro_rules! sweeps {
    ($module:ident, $n:literal, $parry:ident, $rotation:expr, $their_rotation:expr, $slerp:expr, $cuboid:expr, $facet:expr, $wall:expr) => {
        mod $module {
            use $parry::math::{Pose, Vector as Point};
            use $parry::shape::SharedShape;

            use super::*;

            fn point(vector: Vector<$n>) -> Point {
                vector.0.map(f64::from).into()
            }

            fn theirs(shape: Shape) -> SharedShape {
                match shape {
                    Shape::Point => SharedShape::ball(0.0),
                    Shape::Circle(radius) | Shape::Sphere(radius) => SharedShape::ball(radius.into()),
                    Shape::Box(size) => $cuboid(point(Vector(size.as_slice().try_into().unwrap())) / 2.0),
                    Shape::Capsule { radius, height } => SharedShape::capsule_y(f64::from(height / 2.0 - radius), radius.into()),
                }
            }

            /// Whether it hit. `target` is a shape's number, or 4 for a facet; `turn` scales how
            /// far a body turns.
            fn check(seed: u64, hitbox: usize, target: usize, turn: f32) -> bool {
                let random = &mut Rng::with_seed(seed);
                let (shape, offset) = (any_shape::<$n>(random, hitbox), within::<$n>(random, if seed % 3 == 0 { 0.5 } else { 0.0 }));
                let def = ProjectileDef { shape, offset: Some(offset.0.into()), ..ProjectileDef::default() };
                let arsenal = Arsenal::new(Definitions::default().projectile("shot", def)).unwrap();
                let mut world = World::<$n>::new(&arsenal, Settings { tick_rate: 1.0, capacity: 1, ..Settings::default() }).unwrap();
                let (centre, start) = (within::<$n>(random, 50.0), within::<$n>(random, 5.0));
                let velocity = (within::<$n>(random, 1.5) - start) * between(random, 0.6, 3.0);
                world.launch(Shot::new("shot".into(), centre + start, velocity)).unwrap();

                let first: Rotation<$n> = $rotation(random, 180.0);
                let last = $rotation(random, turn) * first;
                let mut travel = Vector::ZERO;
                let other = if target == 4 {
                    let corners = [0; $n].map(|_| within::<$n>(random, 3.0));
                    world.add_wall($wall(corners).at(centre).rotation(first)).unwrap();
                    $facet(corners.map(point))
                } else {
                    let other = any_shape::<$n>(random, target);
                    travel = within(random, 1.5);
                    let body = world.add_body(Body::new(other).at(centre).velocity(travel).rotation(first)).unwrap();
                    world.turn_body(body, last).unwrap();
                    theirs(other)
                };
                world.step();
                let hit = each!(world.events(), time, EventKind::Hit { contact, .. } => (time, contact)).pop();

                let (ours, facing) = (theirs(shape), $their_rotation(Rotation::facing(velocity)));
                let our_pose = |time: f64| Pose::from_parts(point(centre + start) + point(velocity) * time + facing * point(offset), facing);
                let their_pose = |time: f64| {
                    Pose::from_parts(point(centre) + point(travel) * time, $slerp($their_rotation(first), $their_rotation(last), time))
                };
                let gap = |pose: Pose, time: f64| $parry::query::distance(&pose, &*ours, &their_pose(time), &*other).unwrap().distance;
                // Nothing closes faster than this, so stepping by the gap over it cannot pass the
                // first contact.
                let closing = f64::from((velocity - travel).length() + 6.0 * turn.to_radians());
                let tolerance = if turn == 0.0 { 2e-4 } else { 0.03 };
                let first_within = |margin: f64| {
                    let times = std::iter::successors(Some(0.0), |&time| Some(time + gap(our_pose(time), time).max(1e-7) / closing));
                    times.take_while(|&time| time <= 1.0).find(|&time| gap(our_pose(time), time) <= margin)
                };
                let case = format!("seed {seed}, hitbox {hitbox}, target {target}, turn {turn}");
                let to_target = |time: f64| {
                    let centre = our_pose(time).translation;
                    other.project_point(&their_pose(time), centre, false).point - centre
                };
                if target == 4 && gap(our_pose(0.0), 0.0) == 0.0 {
                    // A wall that it starts in stops it there only if its centre heads further in.
                    let stops_at_once = hit.is_some_and(|(time, _)| time == 0.0);
                    assert_eq!(stops_at_once, to_target(0.0).dot(point(velocity)) > 0.0, "{case}: it starts in the wall, and {hit:?}");
                } else if let Some(touching) = first_within(1e-6) {
                    let end = hit.map_or(1.0, |(time, _)| time);
                    let depth = |time: f64| $parry::query::contact(&our_pose(time), &*ours, &their_pose(time), &*other, 0.0).unwrap().map_or(0.0, |it| -it.dist);
                    let only_grazes = || (hitbox, target) != (0, 4) && (0..200).all(|step| depth(touching + (end - touching) * f64::from(step) / 200.0) <= tolerance);
                    assert!((end - touching) * closing <= 5.0 * tolerance || only_grazes(), "{case}: they touch at {touching}, but {hit:?}");
                }
                let Some((time, contact)) = hit else { return false };
                assert!(gap(our_pose(time), time) <= tolerance, "{case}: no contact at {time}");
                let (place, normal) = (point(contact.point), point(contact.normal));
                assert!(other.distance_to_point(&their_pose(time), place, target == 4).abs() <= tolerance, "{case}: off the target");
                if time > 0.0 {
                    assert!(ours.distance_to_point(&our_pose(time), place, true) <= tolerance, "{case}: off the hitbox");
                    let backed_off = gap(Pose::from_parts(our_pose(time).translation + normal, facing), time);
                    // A hitbox that clips the rim of a facet which it is over gets the facet's normal,
                    // as it must at a joint.
                    let is_over_facet = target == 4 && to_target(time).normalize().dot(normal) < -1.0 + 1e-6;
                    let clipped = if is_over_facet { 2e-3 * ours.compute_local_bounding_sphere().radius } else { 0.0 };
                    assert!((backed_off - 1.0).abs() <= 2.0 * tolerance + clipped, "{case}: the normal does not lead straight out");
                }
                true
            }

            #[test]
            fn match_parry() {
                for (hitbox, target) in (0..4).flat_map(|hitbox| (1..5).map(move |target| (hitbox, target))) {
                    let hits = (0..400).filter(|&seed| check(seed, hitbox, target, 0.0)).count();
                    assert!((10..400).contains(&hits), "{hits} hits of {hitbox} on {target}");
                }
            }

            #[test]
            fn match_parry_on_turning_bodies() {
                for (hitbox, target) in (0..4).flat_map(|hitbox| (2..4).map(move |target| (hitbox, target))) {
                    assert!((0..100).filter(|&seed| check(seed, hitbox, target, 60.0)).count() > 5);
                }
            }
        }
    };
}

sweeps!(
    flat,
    2,
    parry2d_f64,
    |random: &mut Rng, most: f32| Rotation::degrees(between(random, -most, most)),
    |rotation: Rotation<2>| parry2d_f64::math::Rotation::from_angle(
        f64::from(rotation.angle()).to_radians()
    ),
    |from: parry2d_f64::math::Rotation, to, share| from.slerp(&to, share),
    |half: Point| SharedShape::cuboid(half.x, half.y),
    |[a, b]: [Point; 2]| SharedShape::segment(a, b),
    |corners: [Vector<2>; 2]| Wall::polyline(corners)
);
sweeps!(
    solid,
    3,
    parry3d_f64,
    |random: &mut Rng, most: f32| {
        let [yaw, pitch, roll] = within(random, if most < 180.0 { most / 2.0 } else { most }).0;
        Rotation::yaw_pitch_roll(yaw, pitch, roll)
    },
    |rotation: Rotation<3>| parry3d_f64::math::Rotation::from_array(
        rotation.quaternion().map(f64::from)
    )
    .normalize(),
    parry3d_f64::math::Rotation::slerp,
    |half: Point| SharedShape::cuboid(half.x, half.y, half.z),
    |[a, b, c]: [Point; 3]| SharedShape::triangle(a, b, c),
    |corners: [Vector<3>; 3]| Wall::mesh(corners, [[0, 1, 2]])
);
