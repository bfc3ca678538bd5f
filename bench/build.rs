fn main() {
    println!("cargo::rerun-if-env-changed=EMBREE_LIB");
    if let Ok(folder) = std::env::var("EMBREE_LIB") {
        println!("cargo::rustc-link-search={folder}");
        println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
    }
    #[cfg(feature = "bulletml")]
    {
        println!("cargo::rerun-if-changed=src/peers/bulletml.cpp");
        cc::Build::new()
            .cpp(true)
            .warnings(false)
            .file("src/peers/bulletml.cpp")
            .compile("host");
        println!("cargo::rustc-link-lib=bulletml");
    }
}
