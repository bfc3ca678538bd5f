// Queries, step counters and the names of tags. The C and C# tests check the same scene.

import assert from "node:assert/strict";
import test from "node:test";
import { Scene, tag, tagName } from "enfilade-wasm";
import { loadScene } from "./support.js";

const { deepEqual, equal, throws } = assert;
const ball = (radius) => ({ shape: { kind: "ball", radius } });
const scene = loadScene("queries.toml");
const [player, sensor, friend, enemy] = ["player", "sensor", "friend", "enemy"].map((name) => scene.body(name));

test("each field of a filter changes what a ray finds", () => {
  const world = scene.makeWorld();
  const found = (filter) => world.raycastFiltered([0, 0], [12, 0], filter).target;
  equal(found({}).body, player);
  equal(found({ owner: player }).body, enemy);
  equal(found({ team: "blue" }).body, enemy);
  equal(found({ owner: player, selfHits: true }).body, player);
  equal(found({ owner: player, friendlyFire: true }).body, friend);
  equal(found({ owner: player, sensors: true }).body, sensor);
  equal(found({ owner: player, ignore: enemy }).kind, "wall");
  equal(found({ mask: 2 }).kind, "wall");
  equal(found({ mask: 0 }).kind, "none");
  throws(() => found({ onwer: player }), /a Filter has no `onwer`/);
});

test("shape casts and bodies in an area", () => {
  const world = scene.makeWorld();
  const { fraction, contact } = world.shapeCast(ball(1), [9, 0], { owner: player });
  deepEqual([fraction, contact.target.body, contact.position], [0.5, enemy, [5.5, 0, 0]]);
  equal(world.shapeCast(ball(1), [9, 0]).fraction, 0);
  const miss = world.shapeCast(ball(1), [0, 9], { owner: player });
  deepEqual([miss.fraction, miss.contact.target.kind], [1, "none"]);
  throws(() => world.shapeCast(ball(-1), [9, 0]), { status: "invalid" });

  deepEqual([...world.bodiesInArea(ball(4))], [player, friend]);
  deepEqual([...world.bodiesInArea(ball(7), { owner: player, sensors: true })], [sensor, enemy]);
});

test("step counters", () => {
  const world = scene.makeWorld();
  world.launch({ projectile: "slug", position: [5, 0], velocity: [60, 0] });
  world.launch({ projectile: "slug", position: [5, 50], velocity: [60, 0] });
  world.addEmitter({ pattern: "idle" });
  world.step();
  deepEqual(world.counters(), { rows: 2, sweeps: 1, hits: 1, scriptSteps: 1 });
});

test("a tag prints as its name, in errors too", () => {
  const world = Scene.parse("pattern.p.steps = [{ wait = 1 }]\nprojectile.slug = {}").makeWorld();
  deepEqual([tagName(tag("弾")), tagName(0n), tagName(255n)], ["弾", "", "#hash:00000000000000ff"]);
  equal(tag(tagName(255n)), 255n);
  equal(tagName(scene.makeWorld().body(enemy).team), "red");
  throws(() => world.launch({ projectile: "slgu" }), /`slgu`; did you mean `slug`/);
  throws(() => world.addEmitter({ pattern: "p" }, [{ name: "pace" }]), /names `pace`, which no pattern has/);
});
