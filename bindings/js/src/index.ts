import { attach, wasm } from "./memory.js";

export * from "./generated.js";
export { EnfiladeError, tag, tagName } from "./memory.js";

type Source = BufferSource | WebAssembly.Module;
type Node = { getBuiltinModule(name: "node:fs"): { readFileSync(url: URL): BufferSource } };

async function read(url: URL): Promise<Source> {
  const { process } = globalThis as { process?: Node };
  if (process && url.protocol === "file:") return process.getBuiltinModule("node:fs").readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

/** Loads the WebAssembly, by default from beside this module. Await it once, before anything else. */
export async function init(source: Source | URL = new URL("./enfilade.wasm", import.meta.url)): Promise<void> {
  if (wasm) return;
  const given = source instanceof URL ? await read(source) : source;
  const module = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given);
  const instance = await WebAssembly.instantiate(module);
  if (!wasm) attach(instance);
}
