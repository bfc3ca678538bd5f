//! What must hold in every build: on each CPU, optimised or not. It is a small program, as it is
//! built many times.

#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "it/chaos.rs"]
mod chaos;
#[path = "it/format_1.rs"]
mod format_1;
#[path = "it/gallery.rs"]
mod gallery;
#[path = "it/golden.rs"]
mod golden;
#[path = "it/listing.rs"]
mod listing;
#[path = "it/observe.rs"]
mod observe;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[path = "it/tiny.rs"]
mod tiny;
#[path = "it/trace.rs"]
mod trace;

use enfilade::{InstructionSet, World};

#[track_caller]
fn assert_golden(
    how: &str,
    prepare_2d: impl Fn(&mut World<2>),
    prepare_3d: impl Fn(&mut World<3>),
) {
    let outcomes = [golden::play(prepare_2d), golden::play(prepare_3d)];
    let observed = outcomes.each_ref().map(|outcome| outcome.observed);
    let checksums = outcomes.each_ref().map(|outcome| outcome.checksums);
    assert!(
        observed == golden::OBSERVED,
        "{how}, the scenes played out otherwise: {observed:#x?}, with checksums {checksums:#x?}"
    );
    assert!(
        checksums == golden::CHECKSUMS,
        "{how}, only the checksums differ. If the state has changed on purpose, set `CHECKSUMS` to {checksums:#x?}"
    );
}

#[test]
fn golden_on_every_instruction_set() {
    for set in InstructionSet::available() {
        assert_golden(
            &format!("on {}", set.name()),
            |world| world.set_instruction_set(set),
            |world| world.set_instruction_set(set),
        );
    }
}

#[test]
fn golden_without_caches() {
    assert_golden(
        "without caches",
        World::disable_caches,
        World::disable_caches,
    );
}

#[cfg(feature = "parallel")]
#[test]
fn golden_on_any_number_of_threads() {
    for threads in [1, 2, 8] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            assert_golden(
                &format!("on {threads} threads"),
                |world| world.set_parallel(true),
                |world| world.set_parallel(true),
            );
        });
    }
}

/// Runs on a thread whose floating-point unit flushes subnormal numbers to zero.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[allow(
    unsafe_code,
    reason = "sets the flags of this thread's floating-point unit, as hosts do"
)]
fn with_flush_to_zero<T: Send>(run: impl FnOnce() -> T + Send) -> T {
    let flushed = || {
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::asm!("ldmxcsr [{}]", in(reg) &0x9fc0u32);
        }
        #[cfg(target_arch = "aarch64")]
        unsafe {
            std::arch::asm!("msr fpcr, {}", in(reg) 1u64 << 24);
        }
        assert_eq!((std::hint::black_box(f32::MIN_POSITIVE) / 2.0).to_bits(), 0);
        run()
    };
    std::thread::scope(|scope| scope.spawn(flushed).join().unwrap())
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
fn golden_with_flush_to_zero() {
    with_flush_to_zero(|| assert_golden("with flush to zero", |_| {}, |_| {}));
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
fn tiny_inputs_give_the_same_bits_with_flush_to_zero() {
    fn compare<const N: usize>() {
        for seed in 0..SEEDS {
            let plain = tiny::play::<N>(seed);
            let flushed = with_flush_to_zero(|| tiny::play::<N>(seed));
            assert_eq!(plain.first_difference(&flushed), None, "{N}D, seed {seed}");
        }
    }
    const SEEDS: u64 = 300;
    compare::<2>();
    compare::<3>();
}

#[test]
fn a_step_fits_in_half_a_megabyte_of_stack() {
    let play = || {
        [
            chaos::play(&mut chaos::world::<2>(), 0, 30),
            chaos::play(&mut chaos::world::<3>(), 0, 30),
        ]
    };
    let on_a_small_stack = std::thread::Builder::new()
        .stack_size(512 << 10)
        .spawn(play)
        .unwrap()
        .join()
        .unwrap();
    assert_eq!(on_a_small_stack, play());
}
