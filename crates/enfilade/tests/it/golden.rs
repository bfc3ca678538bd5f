//! The scenes whose results are pinned, and those results.

use enfilade::World;

use crate::{chaos, gallery, observe};

/// For the 2D and the 3D scenes, a hash of all that can be observed in every tick.
///
/// It follows from the rules of the simulation, and not from how the library holds its state. Only
/// a deliberate change to a rule may move it.
pub const OBSERVED: [u64; 2] = [0x8f7c_b7af_179c_a79b, 0x1da4_2735_c559_f597];

/// For the same scenes, a hash of their last checksums. It moves when the layout of the state does.
///
/// When this or [`OBSERVED`] changes in a release, so must `SIMULATION_VERSION`.
pub const CHECKSUMS: [u64; 2] = [0xd2b9_9942_3c6d_d3ea, 0xe8c8_a47d_18a9_c0de];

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
