//! Laws that hold in every scene, tried on random mixes of every feature and shape, in 2D and 3D.
//!
//! `ENFILADE_SEEDS` sets how many scenes each law tries. A scene that breaks a law is cut down to
//! what matters, and printed as TOML.

mod compare;
mod dice;
mod history;
mod levels;
mod projectiles;
mod rooms;
mod setup;
mod shots;
mod symmetry;
mod text;
mod walls;

use enfilade::Scene;

use self::dice::Dice;
use self::setup::Setup;

/// Makes a 2D and a 3D test of each law.
macro_rules! laws {
    ($($law:ident),* $(,)?) => {
        $(mod $law {
            #[test]
            fn in_2d() {
                super::$law::<2>();
            }

            #[test]
            fn in_3d() {
                super::$law::<3>();
            }
        })*
    };
}
use laws;

/// How much a scene that kept a law has shown.
#[derive(Default)]
struct Evidence {
    /// The shots that touched something.
    shots: usize,
    /// The shots that were followed only up to a graze.
    grazes: usize,
}

/// The error says how the law was broken, and in what scene.
type Verdict = Result<Evidence, String>;

/// Tries `law` on a scene from `generate` for each seed. The law gets the same dice each time that
/// it judges a part of that scene.
fn check<const N: usize>(
    generate: impl Fn(&mut Dice) -> Setup<N>,
    law: impl Fn(&Setup<N>, &mut Dice) -> Verdict,
) {
    const MOST_SHOWN: usize = 2;
    let seeds: u64 = std::env::var("ENFILADE_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let mut total = Evidence::default();
    let mut broken = Vec::new();
    for seed in 0..seeds {
        let mut dice = Dice::new(seed);
        let setup = generate(&mut dice);
        let judge = |setup: &Setup<N>| law(setup, &mut dice.clone());
        match judge(&setup) {
            Ok(evidence) => {
                total.shots += evidence.shots;
                total.grazes += evidence.grazes;
            }
            Err(fault) => {
                broken.push(seed);
                if broken.len() <= MOST_SHOWN {
                    println!("\n# {N}D, seed {seed}\n{}", shrink(setup, fault, judge));
                }
            }
        }
    }
    assert!(broken.is_empty(), "broken by the seeds {broken:?}");

    let Evidence { shots, grazes } = total;
    println!("{shots} shots, of which {grazes} grazed");
    assert!(shots as u64 >= 3 * seeds, "too few shots touched anything");
    assert!(grazes <= 2 + shots / 20, "too many shots grazed");
}

/// Takes out each part of a scene that the fault does not need. Gives the fault in what is left.
fn shrink<const N: usize>(
    mut setup: Setup<N>,
    mut fault: String,
    judge: impl Fn(&Setup<N>) -> Verdict,
) -> String {
    let mut part = 0;
    while let Some(smaller) = setup.without_part(part) {
        // One key can need another.
        let is_valid = Scene::<N>::from_toml(&smaller.to_string()).is_ok();
        match is_valid.then(|| judge(&smaller)) {
            Some(Err(same_fault)) => (setup, fault) = (smaller, same_fault),
            _ => part += 1,
        }
    }
    fault
}
