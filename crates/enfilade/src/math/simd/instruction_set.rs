//! The choice of SIMD instructions, made when the program runs.

use fearless_simd::Level;

/// A set of SIMD instructions that a world can run on. Every set gives the same bits.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(crate) Level);

impl InstructionSet {
    /// Lists every set that this CPU has, fastest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let older = [
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let older: [Option<Level>; 0] = [];
        let mut sets = vec![Self(best)];
        sets.extend(older.into_iter().flatten().map(Self));
        sets.dedup_by_key(|set| set.name());
        sets
    }

    /// Returns the usual name of the set, such as `AVX2`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "AVX-512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "AVX2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "SSE4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "SSE2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "NEON",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "SIMD128",
            _ => "scalar",
        }
    }
}

impl Default for InstructionSet {
    /// Returns the fastest set that this CPU has.
    fn default() -> Self {
        Self(Level::new())
    }
}
