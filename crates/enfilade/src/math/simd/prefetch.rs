//! Hints that bring memory into the cache before it is read.

const CACHE_LINE: usize = 64;

/// Prefetches the cache line at an address, which need not be valid.
#[cfg_attr(optimised, inline(always))]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(address: *const T) {
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has the instruction.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
}

/// Prefetches every cache line of a value.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn prefetch_all<T>(address: *const T) {
    let first_byte = address.cast::<u8>();
    for line in 0..size_of::<T>().div_ceil(CACHE_LINE) {
        prefetch(first_byte.wrapping_add(CACHE_LINE * line));
    }
    // A value seldom starts where a line does, so its last byte may be in one more.
    prefetch(first_byte.wrapping_add(size_of::<T>()).wrapping_sub(1));
}
