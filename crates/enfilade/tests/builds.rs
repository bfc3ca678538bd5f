//! What must hold in every build: on each CPU, optimised or not. It is a small program, as it is built many times.

#[path = "it/chaos.rs"]
mod chaos;

use chaos::{GOLDEN, TICKS};
use enfilade::{InstructionSet, Playback, Player, Replay, World};

fn checksums(flat: impl Fn(&mut World<2>), solid: impl Fn(&mut World<3>)) -> [u64; 2] {
    let mut worlds = (chaos::world(), chaos::world());
    flat(&mut worlds.0);
    solid(&mut worlds.1);
    [
        chaos::play(&mut worlds.0, 0, TICKS),
        chaos::play(&mut worlds.1, 0, TICKS),
    ]
}

#[test]
fn golden_on_every_instruction_set() {
    for set in InstructionSet::available() {
        let got = checksums(
            |world| world.set_instruction_set(set),
            |world| world.set_instruction_set(set),
        );
        assert_eq!(got, GOLDEN, "on {}: {got:#x?}", set.name());
    }
}

#[test]
fn golden_without_caches() {
    assert_eq!(
        checksums(World::disable_caches, World::disable_caches),
        GOLDEN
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
        assert_eq!(
            pool.install(|| checksums(
                |world| world.set_parallel(true),
                |world| world.set_parallel(true)
            )),
            GOLDEN
        );
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
#[allow(
    unsafe_code,
    reason = "sets the flags of this thread's floating-point unit, as hosts do"
)]
fn golden_with_flush_to_zero() {
    let flushed = std::thread::spawn(|| {
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::asm!("ldmxcsr [{}]", in(reg) &0x9fc0u32);
        }
        #[cfg(target_arch = "aarch64")]
        unsafe {
            std::arch::asm!("msr fpcr, {}", in(reg) 1u64 << 24);
        }
        assert_eq!((std::hint::black_box(f32::MIN_POSITIVE) / 2.0).to_bits(), 0);
        checksums(|_| {}, |_| {})
    });
    assert_eq!(flushed.join().unwrap(), GOLDEN);
}

fn events_in_ten_ticks<const N: usize>(world: &mut World<N>) -> usize {
    world.advance(0.2).unwrap();
    world.events().len()
}

/// Files that released versions wrote. They must never be made again.
#[test]
fn format_1_opens() {
    let mut flat = chaos::blank::<2>().1;
    flat.load(include_bytes!("stored/format-1-2d.save"))
        .unwrap();
    let mut solid = chaos::blank::<3>().1;
    solid
        .load(include_bytes!("stored/format-1-3d.save"))
        .unwrap();
    assert_eq!(
        (
            flat.tick(),
            flat.projectile_count(),
            flat.bodies().count(),
            flat.guns().count()
        ),
        (7, 862, 4, 9)
    );
    assert_eq!(
        (
            solid.tick(),
            solid.projectile_count(),
            solid.bodies().count(),
            solid.guns().count()
        ),
        (7, 862, 6, 9)
    );
    assert!(events_in_ten_ticks(&mut flat) > 50 && events_in_ten_ticks(&mut solid) > 50);

    let replay = Replay::<2>::from_bytes(include_bytes!("stored/format-1.replay")).unwrap();
    let mut player = Player::in_world(replay, flat).unwrap();
    (0..40).for_each(|_| {
        assert!(matches!(
            player.step(),
            Ok(Playback::Matched | Playback::Approximate)
        ))
    });
    assert_eq!(player.step(), Ok(Playback::Ended));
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
