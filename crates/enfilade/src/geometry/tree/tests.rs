use super::{BRANCHES, BallCast, LEAF, MAX_DEPTH, Node, Tree};
use crate::geometry::{Bounds, Convex, ConvexCore};
use crate::math::{DVector, InstructionSet, Random, Vector};

impl<const N: usize> Tree<N> {
    /// Whether it holds each of `facets` once, within the box and slab of every node above it, and
    /// is shallow enough for a cast's stack.
    pub fn validate(&self, facets: &[[Vector<N>; N]]) -> bool {
        if self.nodes.is_empty() {
            return facets.is_empty();
        }
        let Some(mut items) = self.valid_items_under(0, 0, facets) else {
            return false;
        };
        items.sort_unstable();
        items.into_iter().eq(0..facets.len())
    }

    fn valid_items_under(
        &self,
        child: u32,
        depth: usize,
        facets: &[[Vector<N>; N]],
    ) -> Option<Vec<usize>> {
        if child & LEAF != 0 {
            return Some(vec![(child & !LEAF) as usize]);
        }
        if depth >= MAX_DEPTH {
            return None;
        }
        let node = self.nodes.get(child as usize)?;
        let mut items = Vec::new();
        for lane in 0..BRANCHES {
            if node.bounds(lane) == Bounds::EMPTY {
                continue;
            }
            for item in self.valid_items_under(node.children[lane], depth + 1, facets)? {
                let corners = facets.get(item)?;
                if !corners.iter().all(|&corner| node.encloses(lane, corner)) {
                    return None;
                }
                items.push(item);
            }
        }
        Some(items)
    }
}

impl<const N: usize> Node<N> {
    fn bounds(&self, lane: usize) -> Bounds<N> {
        let [min, max] = [0, 1].map(|side| self.sides.map(|axis| axis[side][lane]));
        Bounds::new(min, max)
    }

    fn encloses(&self, lane: usize, point: Vector<N>) -> bool {
        let normal = Vector(self.normals.map(|axis| axis[lane]));
        let height = point.to_f64().dot(normal.to_f64()) as f32;
        let slab = self.slabs[0][lane]..=self.slabs[1][lane];
        self.bounds(lane).contains(point) && slab.contains(&height)
    }
}

/// Facets that are scattered, in a sloping sheet, all in one spot, or at ever doubling distances,
/// which is the worst case for the depth.
fn random_facets<const N: usize>(random: &mut Random, seed: usize) -> Vec<[Vector<N>; N]> {
    let count = [0, 1, 8, 9, 70, 1500][seed / 4];
    let facet = |index: i32| {
        let centre = match seed % 4 {
            0 | 1 => random.in_box(100.0),
            2 => Vector::splat(7.0),
            _ => Vector::X * 2f32.powi(index % 100 - 70),
        };
        std::array::from_fn(|corner| match seed % 4 {
            0 => centre + random.in_box(5.0),
            1 => {
                let mut point = centre + random.in_box(5.0);
                point[1] = 0.3 * point[0];
                point
            }
            2 => centre + Vector::axis(corner),
            _ => centre + random.in_box(centre.x() / 4.0),
        })
    };
    (0..count).map(facet).collect()
}

fn tree_of<const N: usize>(facets: &[[Vector<N>; N]]) -> Tree<N> {
    let boxes = facets.iter().map(|&facet| Bounds::from_points(facet));
    Tree::new(boxes.zip(0..).collect(), facets)
}

fn casts_find_the_first_hit<const N: usize>() {
    let mut hits = 0;
    for seed in 0..24 {
        let mut random = Random::new(seed as u64, N as u64, 0);
        let facets = random_facets::<N>(&mut random, seed);
        let tree = tree_of(&facets);
        assert!(tree.validate(&facets), "seed {seed}");

        for aim in facets.iter().cycle().take(30) {
            let from = (aim[0] + random.in_box(40.0)).to_f64();
            let delta = (ConvexCore::facet(aim).centre() - from) * 1.5;
            let radius = f64::from(random.next_signed().max(0.0));
            let fraction_of = |facet: &[Vector<N>; N]| {
                let core = ConvexCore::facet(facet);
                let hit = Convex::ball(from, radius).sweep(delta, &Convex { core, radius: 0.0 });
                hit.map_or(1.0, |hit| hit.fraction)
            };
            let expected = facets.iter().map(fraction_of).fold(1.0, f64::min);
            hits += usize::from(expected < 1.0);

            let cast = BallCast {
                from,
                delta,
                radius,
            };
            for set in InstructionSet::available() {
                let mut first = 1f64;
                tree.cast(set, cast, 1.0, &mut |item, _| {
                    first = first.min(fraction_of(&facets[item as usize]));
                    first
                });
                assert_eq!(first, expected, "seed {seed}");
            }
        }
    }
    assert!(hits > 400);
}

#[test]
fn casts_find_the_first_hit_in_2d() {
    casts_find_the_first_hit::<2>();
}

#[test]
fn casts_find_the_first_hit_in_3d() {
    casts_find_the_first_hit::<3>();
}

#[test]
fn validate_notices_damage() {
    let facets = random_facets::<3>(&mut Random::new(0, 0, 0), 16);
    let damages: [fn(&mut Node<3>); 4] = [
        |root| root.sides[1][0][0] += 0.1,
        |root| root.slabs[1][0] -= 0.1,
        |root| root.children[0] = 0,
        |root| *root = Node::EMPTY,
    ];
    for damage in damages {
        let mut tree = tree_of(&facets);
        damage(&mut tree.nodes[0]);
        assert!(!tree.validate(&facets));
    }
}

#[test]
fn a_cast_that_is_not_finite_meets_nothing() {
    let tree = Tree::<2>::new(vec![(Bounds::new([0.0; 2], [1.0; 2]), 0)], &[]);
    for (radius, expected) in [(1.0, 1), (f64::INFINITY, 0), (f64::NAN, 0)] {
        let cast = BallCast {
            from: DVector::default(),
            delta: Vector([1.0; 2]),
            radius,
        };
        let mut visits = 0;
        tree.cast(InstructionSet::default(), cast, 1.0, &mut |_, _| {
            visits += 1;
            1.0
        });
        assert_eq!(visits, expected);
    }
}
