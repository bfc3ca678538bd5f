//! Compiles a function that is generic over the dimension once, in this crate.
//!
//! Rust compiles a generic function in each crate that calls it, with that crate's settings. For
//! the step, the loaders and serialisation, that would cost a game a minute for each build, and
//! leave them unoptimised in its debug builds.

/// Gives a pointer to the 2D or the 3D copy of a function, whichever the caller's `N` asks for.
///
/// The copies are held by statics, so this crate compiles them. The linker drops those that a
/// program never reaches. It takes a closure that has all its types and captures nothing, or else
/// a function and its signature.
///
/// ```text
/// precompiled!(|world: &World<N>| -> u64 { world.simulation.checksum() })(self)
/// precompiled!(place::<N> => fn(&Scene<N>, &mut World<N>))(self, world)
/// ```
macro_rules! precompiled {
    (|$($name:ident: $type:ty),*| $(-> $output:ty)? $body:block) => {
        precompiled!((|$($name: $type),*| $(-> $output)? { $body }) => fn($($type),*) $(-> $output)?)
    };
    ($function:expr => $signature:ty) => {{
        let copy: &dyn std::any::Any = if const { N == 2 } {
            const N: usize = 2;
            static COPY: $signature = $function;
            &COPY
        } else {
            const N: usize = 3;
            static COPY: $signature = $function;
            &COPY
        };
        *copy
            .downcast_ref::<$signature>()
            .expect("a world has 2 or 3 dimensions")
    }};
}
pub(crate) use precompiled;
