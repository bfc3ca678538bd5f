// Usage: node golden.mjs golden.wasm
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const matching = instance.exports.matching();
const passed = (matching & 1) + (matching >> 1);
console.log(`WebAssembly: ${passed} passed, ${2 - passed} failed`);
process.exitCode = passed === 2 ? 0 : 1;
