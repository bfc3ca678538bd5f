// The WebAssembly side; see src/side.rs.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { init, Scene } from "../../bindings/js/dist/index.js";

const FILLING = 600;
const floats = (path) => new Float32Array(Uint8Array.from(readFileSync(path)).buffer);

await init();
const world = Scene.parse(readFileSync("scene.toml", "utf8")).makeWorld();
const [bodies, { capacity }] = [world.bodies(), world.settings()];
const [places, launches, numbers] = [floats("places.f32"), floats("launches.f32"), 2 * bodies.length];
const shots = Array.from({ length: launches.length / 5 }, (_, i) => {
  const [x, y, dx, dy, turnRate] = launches.subarray(5 * i);
  return { projectile: "bullet", position: [x, y], velocity: [dx, dy], turnRate, owner: bodies[0] };
});
let [frame, next, hits, drawn] = [0, 0, 0, 0];

function runFrame() {
  frame++;
  const goal = Math.floor((capacity * Math.min(frame, FILLING)) / FILLING);
  const wanted = Math.min(Math.max(0, goal - world.projectileCount()), shots.length);
  if (next + wanted > shots.length) next = 0;
  world.launchBatch(shots.slice(next, next + wanted));
  next += wanted;
  const start = (frame * numbers) % places.length;
  world.moveBodies(bodies, places.subarray(start, start + numbers));
  world.step();
  for (const event of world.events()) if (event.kind === "hit") hits += event.serial;
  drawn += world.draw().count;
}

for await (const line of createInterface({ input: process.stdin })) {
  for (let done = 0; done < Number(line); done++) runFrame();
  console.log(line === "0" ? `${world.checksum().toString(16).padStart(16, "0")} ${hits} ${drawn}` : "");
}
