// Builds the C ABI for WebAssembly, with SIMD, into dist/.

import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { resolve } from "node:path";

const root = resolve(import.meta.dirname, "../..");
const dist = resolve(import.meta.dirname, "dist");
const target = process.env.CARGO_TARGET_DIR ?? resolve(root, "target");
const isDev = process.env.ENFILADE_PROFILE === "dev";
const triple = "wasm32-unknown-unknown";

const crate = ["--locked", "-p", "enfilade-ffi", "--no-default-features", "--crate-type", "cdylib"];
const output = ["--target", triple, "--profile", isDev ? "dev" : "wasm", "--target-dir", resolve(target)];
// The linker pads each call and address to five bytes, unless it is asked not to.
const shrink = ["-Cstrip=symbols", "-Clink-arg=--compress-relocations"];
execFileSync("cargo", ["rustc", ...crate, ...output, "--", ...shrink], {
  cwd: root,
  env: { ...process.env, RUSTFLAGS: "-C target-feature=+simd128" },
  stdio: "inherit",
});
cpSync(resolve(target, triple, isDev ? "debug" : "wasm", "enfilade_ffi.wasm"), `${dist}/enfilade.wasm`);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(resolve(root, licence), resolve(dist, licence));
