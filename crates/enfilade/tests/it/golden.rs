//! The scenes whose results are pinned, and those results.

use enfilade::World;

use crate::{chaos, gallery, observe};

/// For the 2D and the 3D scenes, a hash of all that can be observed in every tick.
///
/// It follows from the rules of the simulation, and not from how the library holds its state. Only
/// a deliberate change to a rule may move it.
pub const OBSERVED: [u64; 2] = [0xf138_e615_f035_976d, 0x102f_7d22_bc1b_da05];

/// For the same scenes, a hash of their last checksums. It moves when the layout of the state does.
///
/// When this or [`OBSERVED`] changes in a release, so must `SIMULATION_VERSION`.
pub const CHECKSUMS: [u64; 2] = [0x7aab_93aa_e4e0_c085, 0x4dce_d6f0_6f33_603d];

const GALLERY_SEEDS: u64 = 6;
const GALLERY_TICKS: u64 = 300;

pub struct Outcome {
    pub observed: u64,
    pub checksums: u64,
}

/// Plays the scenes. `prepare` changes how each world runs, which must change no result.
pub fn play<const N: usize>(prepare: impl Fn(&mut World<N>)) -> Outcome {
    let mut outcome = Outcome {
        observed: 0,
        checksums: 0,
    };
    let mut run = |mut world: World<N>, ticks: u64, tick: &dyn Fn(&mut World<N>)| {
        prepare(&mut world);
        for _ in 0..ticks {
            tick(&mut world);
            for hash in observe::hashes(&world) {
                outcome.observed = observe::mix(outcome.observed, hash);
            }
        }
        outcome.checksums = observe::mix(outcome.checksums, world.checksum());
    };
    run(chaos::world(), chaos::TICKS, &|world| {
        chaos::meddle(world, 0);
        world.step();
    });
    for seed in 0..GALLERY_SEEDS {
        run(gallery::world(seed), GALLERY_TICKS, &|world| {
            gallery::tick(world, seed)
        });
    }
    outcome
}
