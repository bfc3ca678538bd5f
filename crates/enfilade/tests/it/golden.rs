//! The scenes whose results are pinned, and those results.

use enfilade::World;

use crate::{chaos, gallery, observe};

/// For the 2D and the 3D scenes, a hash of all that can be observed in every tick.
///
/// It follows from the rules of the simulation, and not from how the library holds its state. Only
/// a deliberate change to a rule may move it.
pub const OBSERVED: [u64; 2] = [0x1501_b5c4_8c23_4dd6, 0xa4dc_c676_843d_e9b1];

/// For the same scenes, a hash of their last checksums. It moves when the layout of the state does.
///
/// When this or [`OBSERVED`] changes in a release, so must `SIMULATION_VERSION`.
pub const CHECKSUMS: [u64; 2] = [0x8e27_21ea_4ea5_62fa, 0x61f9_b30d_da8e_6ef1];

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
