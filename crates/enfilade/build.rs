//! Tells the code whether it is being optimised.
//!
//! SIMD code must be inlined to get its instruction set. But with no optimiser to reuse their stack
//! slots, the inlined kernel's frame is megabytes, which is more than a thread has.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
