// Written by `cargo run -p enfilade-bindgen write` from crates/enfilade-ffi/src/api. Do not edit.

import * as m from "./memory.js";

const call = m.caller((at) => new m.EnfiladeError(readFailure(at)));

/** A point or direction. A 2D world ignores z, and gives it as 0. */
export type Vec3 = [x: number, y: number, z: number];

function readVec3(at: number): Vec3 {
  return [m.readF32(at), m.readF32(at + 4), m.readF32(at + 8)];
}

/** A point or direction. A 2D world ignores z, and gives it as 0. */
export type Vec3Init = ArrayLike<number>;

function writeVec3(at: number, value: Vec3Init): void {
  m.writeF32(at + 0, value[0]);
  m.writeF32(at + 4, value[1]);
  m.writeF32(at + 8, value[2] ?? 0);
}

/** A rotation, as a quaternion of any length. Zero is no rotation. A 2D world turns about z. */
export type Quat = [x: number, y: number, z: number, w: number];

function readQuat(at: number): Quat {
  return [m.readF32(at), m.readF32(at + 4), m.readF32(at + 8), m.readF32(at + 12)];
}

/** A rotation, as a quaternion of any length. Zero is no rotation. A 2D world turns about z. */
export type QuatInit = ArrayLike<number>;

function writeQuat(at: number, value: QuatInit): void {
  m.writeF32(at + 0, value[0]);
  m.writeF32(at + 4, value[1]);
  m.writeF32(at + 8, value[2]);
  m.writeF32(at + 12, value[3]);
}

/** sRGB red, green, blue and alpha, each from 0 to 255. */
export type Colour = [r: number, g: number, b: number, a: number];

function readColour(at: number): Colour {
  return [m.readU8(at), m.readU8(at + 1), m.readU8(at + 2), m.readU8(at + 3)];
}

/** sRGB red, green, blue and alpha, each from 0 to 255. */
export type ColourInit = ArrayLike<number>;

function writeColour(at: number, value: ColourInit): void {
  m.writeU8(at + 0, value[0]);
  m.writeU8(at + 1, value[1]);
  m.writeU8(at + 2, value[2]);
  m.writeU8(at + 3, value[3]);
}

/** A name, as its hash: a definition, team, set, surface, zone, sprite or effect. Zero is none. */
export type Tag = bigint & { readonly of?: "Tag" };

/** Refers to a body. Zero is none. Once the body is removed it is stale, and using it is an error. */
export type BodyHandle = bigint & { readonly of?: "BodyHandle" };

/** Refers to a wall. Zero is none. */
export type WallHandle = bigint & { readonly of?: "WallHandle" };

/** Refers to a force field. Zero is none. */
export type ForceHandle = bigint & { readonly of?: "ForceHandle" };

/** Refers to a projectile. Zero is none. Once the projectile has ended it is stale. */
export type ProjectileHandle = bigint & { readonly of?: "ProjectileHandle" };

/** Refers to a gun. Zero is none. */
export type GunHandle = bigint & { readonly of?: "GunHandle" };

/** Refers to an emitter. Zero is none. */
export type EmitterHandle = bigint & { readonly of?: "EmitterHandle" };

const shapeKinds = ["none", "point", "ball", "box", "capsule"] as const;
/**
 * The kinds of shape.
 * - "none": For a body, no shape but its zones. Elsewhere, a point.
 * - "point": No size at all.
 * - "ball": A circle or sphere, of `radius`.
 * - "box": A box, of `size`.
 * - "capsule": An upright capsule, of `radius` and `height`.
 */
export type ShapeKind = (typeof shapeKinds)[number];

/** A solid shape, centred on its owner's position. */
export interface Shape {
  /** Says which of the rest count. */
  kind: ShapeKind;
  /** Of a ball, or of a capsule's ends. */
  radius: number;
  /** A capsule's full height, ends included. */
  height: number;
  /** A box's full sizes. */
  size: Vec3;
}

function readShape(at: number): Shape {
  return {
    kind: shapeKinds[m.readU8(at)],
    radius: m.readF32(at + 4),
    height: m.readF32(at + 8),
    size: readVec3(at + 12),
  };
}

/** A solid shape, centred on its owner's position. */
export interface ShapeInit {
  /** Says which of the rest count. */
  kind?: ShapeKind | undefined;
  /** Of a ball, or of a capsule's ends. */
  radius?: number | undefined;
  /** A capsule's full height, ends included. */
  height?: number | undefined;
  /** A box's full sizes. */
  size?: Vec3Init | undefined;
}

function writeShape(at: number, value: ShapeInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "kind": if (value.kind !== undefined) { m.writeChoice(at + 0, shapeKinds, value.kind); } break;
      case "radius": if (value.radius !== undefined) { m.writeF32(at + 4, value.radius); } break;
      case "height": if (value.height !== undefined) { m.writeF32(at + 8, value.height); } break;
      case "size": if (value.size !== undefined) { writeVec3(at + 12, value.size); } break;
      default: m.refuse(`a Shape has no \`${key}\``);
    }
  }
}

/** A box along the axes. */
export interface Region {
  /** Its least corner. */
  min: Vec3;
  /** Its greatest corner. */
  max: Vec3;
}

function readRegion(at: number): Region {
  return {
    min: readVec3(at),
    max: readVec3(at + 12),
  };
}

/** A box along the axes. */
export interface RegionInit {
  /** Its least corner. */
  min?: Vec3Init | undefined;
  /** Its greatest corner. */
  max?: Vec3Init | undefined;
}

function writeRegion(at: number, value: RegionInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "min": if (value.min !== undefined) { writeVec3(at + 0, value.min); } break;
      case "max": if (value.max !== undefined) { writeVec3(at + 12, value.max); } break;
      default: m.refuse(`a Region has no \`${key}\``);
    }
  }
}

const statuss = ["ok", "invalid", "stale", "unknown", "pool_full", "stored", "load", "null", "panic"] as const;
/**
 * How a call went. One that fails changes nothing.
 * - "ok": It worked.
 * - "invalid": A value is out of range, or not finite.
 * - "stale": A handle's subject has been removed or has ended.
 * - "unknown": Nothing has this name.
 * - "pool_full": The pool has no room for this kind of projectile.
 * - "stored": Stored bytes cannot be opened.
 * - "load": A file or text was refused. The diagnostics list its faults.
 * - "null": A pointer was null, or an object had been disposed of.
 * - "panic": A bug in Enfilade. Unlike the others, it may have left its object half changed.
 */
export type Status = (typeof statuss)[number];

/** One fault in a file. */
export interface Diagnostic {
  /** The file's path. */
  file: string;
  /** From 1; 0 for a fault of the file as a whole. */
  line: number;
  /** From 1, in characters. */
  column: number;
  /** What is wrong. */
  message: string;
}

function readDiagnostic(at: number): Diagnostic {
  return {
    file: m.readText(at),
    line: m.readU32(at + 4),
    column: m.readU32(at + 8),
    message: m.readText(at + 12),
  };
}

/** Why a call failed. */
export interface Failure {
  /** As the call gave. */
  status: Status;
  /** The cause. For a file, each fault with its source line. */
  message: string;
  /** For a file, each fault. */
  diagnostics: Diagnostic[];
}

function readFailure(at: number): Failure {
  return {
    status: statuss[m.readU8(at)],
    message: m.readText(at + 4),
    diagnostics: m.readAll(at + 8, 16, readDiagnostic),
  };
}

/** Definitions of projectiles, weapons and patterns. It never changes, and serves any number of worlds. */
export class Arsenal extends m.Resource {
  private constructor() {
    super();
  }

  /** Loads the definitions of a TOML file, and of those that it includes. */
  static load(path: string): Arsenal {
    return m.own(Object.create(Arsenal.prototype), call((failure, at) => m.wasm.enf_arsenal_load(m.putText(path), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_arsenal_free);
  }

  /** Reads the definitions in TOML text that names no other file. */
  static parse(toml: string): Arsenal {
    return m.own(Object.create(Arsenal.prototype), call((failure, at) => m.wasm.enf_arsenal_parse(m.putText(toml), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_arsenal_free);
  }
}

/** An arsenal, and the settings and placements for a 2D or 3D world. */
export class Scene extends m.Resource {
  private constructor() {
    super();
  }

  /** Loads a TOML file, with the definitions of those that it includes. */
  static load(path: string): Scene {
    return m.own(Object.create(Scene.prototype), call((failure, at) => m.wasm.enf_scene_load(m.putText(path), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_scene_free);
  }

  /** Reads TOML text that names no other file. */
  static parse(toml: string): Scene {
    return m.own(Object.create(Scene.prototype), call((failure, at) => m.wasm.enf_scene_parse(m.putText(toml), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_scene_free);
  }

  /** Makes a world with everything in place. The handles of its placements are the same each time. */
  makeWorld(): World {
    return m.own(Object.create(World.prototype), call((failure, at) => m.wasm.enf_scene_make_world(m.pointerOf(this, Scene), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_world_free);
  }

  /** Makes an arsenal of its definitions. */
  makeArsenal(): Arsenal {
    return m.own(Object.create(Arsenal.prototype), call((failure, at) => m.wasm.enf_scene_make_arsenal(m.pointerOf(this, Scene), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_arsenal_free);
  }

  /** What its worlds are made with. */
  settings(): Settings {
    return call((failure, at) => m.wasm.enf_scene_settings(m.pointerOf(this, Scene), at, failure), 160, (at) => readSettings(at));
  }

  /** Changes what its worlds are made with, such as their seed. The dimensions stay. */
  setSettings(settings: SettingsInit): void {
    return call((failure) => m.wasm.enf_scene_set_settings(m.pointerOf(this, Scene), m.put(settings, 160, writeSettings), failure), 0, m.nothing);
  }

  /** The handle of a named body. */
  body(name: string): BodyHandle {
    return call((failure, at) => m.wasm.enf_scene_body(m.pointerOf(this, Scene), m.putText(name), at, failure), 8, (at) => m.readU64(at));
  }

  /** The handle of a named gun. */
  gun(name: string): GunHandle {
    return call((failure, at) => m.wasm.enf_scene_gun(m.pointerOf(this, Scene), m.putText(name), at, failure), 8, (at) => m.readU64(at));
  }

  /** The handle of a named emitter. */
  emitter(name: string): EmitterHandle {
    return call((failure, at) => m.wasm.enf_scene_emitter(m.pointerOf(this, Scene), m.putText(name), at, failure), 8, (at) => m.readU64(at));
  }

  /** The text in its files that a tag stands for; empty if there is none. */
  textOf(tag: Tag | string): string {
    return call((failure, at) => m.wasm.enf_scene_text_of(m.pointerOf(this, Scene), m.toTag(tag), at, failure), 4, (at) => m.readText(at));
  }
}

/** Loads files that you hand it, or those of a mod. */
export class Loader extends m.Resource {
  /** A loader that reads from disk until it is given a file. */
  constructor() {
    super();
    m.own(this, call((failure, at) => m.wasm.enf_loader_new(at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_loader_free);
  }

  /** A loader for files that you do not trust. Its paths are from the folder, and it reads nothing outside that. */
  static forMod(folder: string): Loader {
    return m.own(Object.create(Loader.prototype), call((failure, at) => m.wasm.enf_loader_for_mod(m.putText(folder), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_loader_free);
  }

  /** Gives it a file, or a newer version of one. From now on it reads only the files that it has been given. */
  addFile(path: string, bytes: ArrayLike<number>): void {
    return call((failure) => m.wasm.enf_loader_add_file(m.pointerOf(this, Loader), m.putText(path), m.putArray(bytes, Uint8Array), bytes.length, failure), 0, m.nothing);
  }

  /** Loads the definitions of a TOML file, and of those that it includes. */
  loadArsenal(path: string): Arsenal {
    return m.own(Object.create(Arsenal.prototype), call((failure, at) => m.wasm.enf_loader_load_arsenal(m.pointerOf(this, Loader), m.putText(path), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_arsenal_free);
  }

  /** Loads a scene. */
  loadScene(path: string): Scene {
    return m.own(Object.create(Scene.prototype), call((failure, at) => m.wasm.enf_loader_load_scene(m.pointerOf(this, Loader), m.putText(path), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_scene_free);
  }

  /**
   * Loads a scene, a file of patterns or a BulletML file, ready to play. Where nothing in it fires, its main
   * pattern gets an emitter, aimed at a body called "player".
   */
  preview(path: string): Scene {
    return m.own(Object.create(Scene.prototype), call((failure, at) => m.wasm.enf_loader_preview(m.pointerOf(this, Loader), m.putText(path), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_scene_free);
  }
}

/** A playfield. */
export interface Field {
  /** Its bottom left. */
  min: Vec3;
  /** Its top right. */
  max: Vec3;
  /** How far outside it a projectile may go before it expires. */
  margin: number;
}

function readField(at: number): Field {
  return {
    min: readVec3(at),
    max: readVec3(at + 12),
    margin: m.readF32(at + 24),
  };
}

/** A playfield. */
export interface FieldInit {
  /** Its bottom left. */
  min?: Vec3Init | undefined;
  /** Its top right. */
  max?: Vec3Init | undefined;
  /** How far outside it a projectile may go before it expires. */
  margin?: number | undefined;
}

function writeField(at: number, value: FieldInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "min": if (value.min !== undefined) { writeVec3(at + 0, value.min); } break;
      case "max": if (value.max !== undefined) { writeVec3(at + 12, value.max); } break;
      case "margin": if (value.margin !== undefined) { m.writeF32(at + 24, value.margin); } break;
      default: m.refuse(`a Field has no \`${key}\``);
    }
  }
}

/** What a world is made with. */
export interface Settings {
  /** 2, which is the default, or 3. */
  dimensions: number;
  /** The most projectiles alive at once; 100,000 by default. */
  capacity: number;
  /** Ticks a second; 60 by default. */
  tickRate: number;
  /** Acts on projectiles, not on bodies. */
  gravity: Vec3;
  /** The velocity of the air, toward which drag pulls physical projectiles. */
  wind: Vec3;
  /** A projectile that leaves them expires. */
  bounds: Region | undefined;
  /** In place of bounds. */
  field: Field | undefined;
  /** The difficulty that patterns read, from 0 to 1; 0.5 by default. */
  rank: number | undefined;
  /** For debugging: every random draw of a pattern gives this. */
  fixedRandom: number | undefined;
  /** The seconds for which it remembers where bodies were, for lag compensation. */
  history: number;
  /** Every random draw follows from it. */
  seed: bigint;
  /** Report each projectile's launch. */
  reportLaunches: boolean;
  /** Report each projectile's expiry. */
  reportExpiries: boolean;
}

function readSettings(at: number): Settings {
  return {
    dimensions: m.readU32(at),
    capacity: m.readU32(at + 4),
    tickRate: m.readF64(at + 8),
    gravity: readVec3(at + 16),
    wind: readVec3(at + 28),
    bounds: m.readBool(at + 40) ? readRegion(at + 44) : undefined,
    field: m.readBool(at + 68) ? readField(at + 72) : undefined,
    rank: m.readBool(at + 104) ? m.readF64(at + 112) : undefined,
    fixedRandom: m.readBool(at + 120) ? m.readF64(at + 128) : undefined,
    history: m.readF64(at + 136),
    seed: m.readU64(at + 144),
    reportLaunches: m.readBool(at + 152),
    reportExpiries: m.readBool(at + 153),
  };
}

/** What a world is made with. */
export interface SettingsInit {
  /** 2, which is the default, or 3. */
  dimensions?: number | undefined;
  /** The most projectiles alive at once; 100,000 by default. */
  capacity?: number | undefined;
  /** Ticks a second; 60 by default. */
  tickRate?: number | undefined;
  /** Acts on projectiles, not on bodies. */
  gravity?: Vec3Init | undefined;
  /** The velocity of the air, toward which drag pulls physical projectiles. */
  wind?: Vec3Init | undefined;
  /** A projectile that leaves them expires. */
  bounds?: RegionInit | undefined;
  /** In place of bounds. */
  field?: FieldInit | undefined;
  /** The difficulty that patterns read, from 0 to 1; 0.5 by default. */
  rank?: number | undefined;
  /** For debugging: every random draw of a pattern gives this. */
  fixedRandom?: number | undefined;
  /** The seconds for which it remembers where bodies were, for lag compensation. */
  history?: number | undefined;
  /** Every random draw follows from it. */
  seed?: bigint | number | undefined;
  /** Report each projectile's launch. */
  reportLaunches?: boolean | undefined;
  /** Report each projectile's expiry. */
  reportExpiries?: boolean | undefined;
}

function writeSettings(at: number, value: SettingsInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "dimensions": if (value.dimensions !== undefined) { m.writeU32(at + 0, value.dimensions); } break;
      case "capacity": if (value.capacity !== undefined) { m.writeU32(at + 4, value.capacity); } break;
      case "tickRate": if (value.tickRate !== undefined) { m.writeF64(at + 8, value.tickRate); } break;
      case "gravity": if (value.gravity !== undefined) { writeVec3(at + 16, value.gravity); } break;
      case "wind": if (value.wind !== undefined) { writeVec3(at + 28, value.wind); } break;
      case "bounds": if (value.bounds !== undefined) { m.writeBool(at + 40, true); writeRegion(at + 44, value.bounds); } break;
      case "field": if (value.field !== undefined) { m.writeBool(at + 68, true); writeField(at + 72, value.field); } break;
      case "rank": if (value.rank !== undefined) { m.writeBool(at + 104, true); m.writeF64(at + 112, value.rank); } break;
      case "fixedRandom": if (value.fixedRandom !== undefined) { m.writeBool(at + 120, true); m.writeF64(at + 128, value.fixedRandom); } break;
      case "history": if (value.history !== undefined) { m.writeF64(at + 136, value.history); } break;
      case "seed": if (value.seed !== undefined) { m.writeU64(at + 144, value.seed); } break;
      case "reportLaunches": if (value.reportLaunches !== undefined) { m.writeBool(at + 152, value.reportLaunches); } break;
      case "reportExpiries": if (value.reportExpiries !== undefined) { m.writeBool(at + 153, value.reportExpiries); } break;
      default: m.refuse(`a Settings has no \`${key}\``);
    }
  }
}

/** Projectiles, and everything that fires them or that they can hit, in 2D or 3D. */
export class World extends m.Resource {
  /** An empty world. */
  constructor(arsenal: Arsenal, settings: SettingsInit = {}) {
    super();
    m.own(this, call((failure, at) => m.wasm.enf_world_new(m.pointerOf(arsenal, Arsenal), m.put(settings, 160, writeSettings), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_world_free);
  }

  /** Runs one tick. */
  step(): void {
    return call((failure) => m.wasm.enf_world_step(m.pointerOf(this, World), failure), 0, m.nothing);
  }

  /**
   * Runs as many ticks as these seconds and those left over from earlier calls make up, and says how many.
   * `events` then has those of them all, and `draw` is interpolated by what is left.
   */
  advance(seconds: number): number {
    return call((failure, at) => m.wasm.enf_world_advance(m.pointerOf(this, World), seconds, at, failure), 4, (at) => m.readU32(at));
  }

  /** The number of ticks that have run. */
  tick(): number {
    return call((failure, at) => m.wasm.enf_world_tick(m.pointerOf(this, World), at, failure), 8, (at) => m.readCount(at));
  }

  /** The seconds that have been simulated. */
  time(): number {
    return call((failure, at) => m.wasm.enf_world_time(m.pointerOf(this, World), at, failure), 8, (at) => m.readF64(at));
  }

  /** What it was made with, and has been changed to since. */
  settings(): Settings {
    return call((failure, at) => m.wasm.enf_world_settings(m.pointerOf(this, World), at, failure), 160, (at) => readSettings(at));
  }

  /**
   * Gives a running world changed definitions. Guns and emitters carry on by name, and projectiles in flight
   * finish under their old definitions.
   */
  setArsenal(arsenal: Arsenal): void {
    return call((failure) => m.wasm.enf_world_set_arsenal(m.pointerOf(this, World), m.pointerOf(arsenal, Arsenal), failure), 0, m.nothing);
  }

  /** Sets how fast one of the 16 clocks runs: 1 is normal, and 0 stops it. */
  setClockScale(clock: number, scale: number): void {
    return call((failure) => m.wasm.enf_world_set_clock_scale(m.pointerOf(this, World), m.toU8(clock), scale, failure), 0, m.nothing);
  }

  /** Adds a body, in these target sets. */
  addBody(body: BodyInit, sets: ArrayLike<Tag | string> = [], zones: ArrayLike<ZoneInit> = [], armour: ArrayLike<ArmourInit> = []): BodyHandle {
    return call((failure, at) => m.wasm.enf_world_add_body(m.pointerOf(this, World), m.put(body, 120, writeBody), m.putAll(sets, 8, m.writeTag), sets.length, m.putAll(zones, 80, writeZone), zones.length, m.putAll(armour, 16, writeArmour), armour.length, at, failure), 8, (at) => m.readU64(at));
  }

  /** Removes a body. Its shots fly on. */
  removeBody(body: BodyHandle): void {
    return call((failure) => m.wasm.enf_world_remove_body(m.pointerOf(this, World), m.toU64(body), failure), 0, m.nothing);
  }

  /** A body's state. */
  body(body: BodyHandle): BodyInfo {
    return call((failure, at) => m.wasm.enf_world_body(m.pointerOf(this, World), m.toU64(body), at, failure), 72, (at) => readBodyInfo(at));
  }

  /** Every body, destroyed ones too; or those in a target set that are neither destroyed nor disabled. */
  bodies(set: Tag | string = 0n): BigUint64Array {
    return call((failure, at) => m.wasm.enf_world_bodies(m.pointerOf(this, World), m.toTag(set), at, failure), 8, (at) => m.view(at, BigUint64Array).slice());
  }

  /** A body's shape and those of its zones, each with its place in the world, for debug drawing. */
  bodyShapes(body: BodyHandle): Area[] {
    return call((failure, at) => m.wasm.enf_world_body_shapes(m.pointerOf(this, World), m.toU64(body), at, failure), 8, (at) => m.readAll(at, 52, readArea));
  }

  /** Says where a body will be after the next step, which sweeps its way there. */
  moveBody(body: BodyHandle, position: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_move_body(m.pointerOf(this, World), m.toU64(body), m.put(position, 12, writeVec3), failure), 0, m.nothing);
  }

  /** `moveBody` for many, from 2 numbers for each in 2D and 3 in 3D. If any is refused, none is moved. */
  moveBodies(bodies: ArrayLike<BodyHandle>, positions: ArrayLike<number>): void {
    return call((failure) => m.wasm.enf_world_move_bodies(m.pointerOf(this, World), m.putArray(bodies, BigUint64Array), bodies.length, m.putArray(positions, Float32Array), positions.length, failure), 0, m.nothing);
  }

  /** Says how a body will be turned after the next step, which sweeps the short way round. */
  turnBody(body: BodyHandle, rotation: QuatInit): void {
    return call((failure) => m.wasm.enf_world_turn_body(m.pointerOf(this, World), m.toU64(body), m.put(rotation, 16, writeQuat), failure), 0, m.nothing);
  }

  /** Puts a body somewhere at once, with no sweep. What is attached to it goes along. */
  teleportBody(body: BodyHandle, position: Vec3Init, rotation: QuatInit = [0, 0, 0, 0]): void {
    return call((failure) => m.wasm.enf_world_teleport_body(m.pointerOf(this, World), m.toU64(body), m.put(position, 12, writeVec3), m.put(rotation, 16, writeQuat), failure), 0, m.nothing);
  }

  /** Says how bodies' zones will be posed after the next step: each body's zones in order. */
  poseZones(bodies: ArrayLike<BodyHandle>, poses: ArrayLike<ZonePoseInit>): void {
    return call((failure) => m.wasm.enf_world_pose_zones(m.pointerOf(this, World), m.putArray(bodies, BigUint64Array), bodies.length, m.putAll(poses, 28, writeZonePose), poses.length, failure), 0, m.nothing);
  }

  /** Sets the velocity that moves a body when it has not been told where to go. */
  setVelocity(body: BodyHandle, velocity: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_set_velocity(m.pointerOf(this, World), m.toU64(body), m.put(velocity, 12, writeVec3), failure), 0, m.nothing);
  }

  /** Sets a body's health. At 0 it is gone, with no event; above 0 it is back. */
  setHealth(body: BodyHandle, health: number): void {
    return call((failure) => m.wasm.enf_world_set_health(m.pointerOf(this, World), m.toU64(body), health, failure), 0, m.nothing);
  }

  /** `setHealth` for many. If any is refused, none is set. */
  setHealths(bodies: ArrayLike<BodyHandle>, healths: ArrayLike<number>): void {
    return call((failure) => m.wasm.enf_world_set_healths(m.pointerOf(this, World), m.putArray(bodies, BigUint64Array), bodies.length, m.putArray(healths, Float32Array), healths.length, failure), 0, m.nothing);
  }

  /** Sets the priorities of bodies, for weapons that choose by them. If any is refused, none is set. */
  setPriorities(bodies: ArrayLike<BodyHandle>, priorities: ArrayLike<number>): void {
    return call((failure) => m.wasm.enf_world_set_priorities(m.pointerOf(this, World), m.putArray(bodies, BigUint64Array), bodies.length, m.putArray(priorities, Float32Array), priorities.length, failure), 0, m.nothing);
  }

  /** Disables a body, so that it still moves but nothing hits it or aims at it; or enables it again. */
  setEnabled(body: BodyHandle, enabled: boolean): void {
    return call((failure) => m.wasm.enf_world_set_enabled(m.pointerOf(this, World), m.toU64(body), m.toBool(enabled), failure), 0, m.nothing);
  }

  /** Changes a body's team. Its shots in flight keep theirs. */
  setTeam(body: BodyHandle, team: Tag | string = 0n): void {
    return call((failure) => m.wasm.enf_world_set_team(m.pointerOf(this, World), m.toU64(body), m.toTag(team), failure), 0, m.nothing);
  }

  /** Puts a body in these target sets, and no others. */
  setSets(body: BodyHandle, sets: ArrayLike<Tag | string>): void {
    return call((failure) => m.wasm.enf_world_set_sets(m.pointerOf(this, World), m.toU64(body), m.putAll(sets, 8, m.writeTag), sets.length, failure), 0, m.nothing);
  }

  /** Adds a solid box of these full sizes. */
  addBoxWall(wall: WallInit, size: Vec3Init): WallHandle {
    return call((failure, at) => m.wasm.enf_world_add_box_wall(m.pointerOf(this, World), m.put(wall, 56, writeWall), m.put(size, 12, writeVec3), at, failure), 8, (at) => m.readU64(at));
  }

  /** Adds a solid circle or sphere. */
  addBallWall(wall: WallInit, radius: number): WallHandle {
    return call((failure, at) => m.wasm.enf_world_add_ball_wall(m.pointerOf(this, World), m.put(wall, 56, writeWall), radius, at, failure), 8, (at) => m.readU64(at));
  }

  /** Adds lines from each point to the next, in 2D, from 2 numbers for each. Repeat the first to close it. */
  addPolylineWall(wall: WallInit, vertices: ArrayLike<number>): WallHandle {
    return call((failure, at) => m.wasm.enf_world_add_polyline_wall(m.pointerOf(this, World), m.put(wall, 56, writeWall), m.putArray(vertices, Float32Array), vertices.length, at, failure), 8, (at) => m.readU64(at));
  }

  /**
   * Adds triangles, in 3D, from 3 numbers for each vertex and 3 indices for each triangle. `surfaces` is empty,
   * or has a tag for each triangle.
   */
  addMeshWall(wall: WallInit, vertices: ArrayLike<number>, indices: ArrayLike<number>, surfaces: ArrayLike<Tag | string> = []): WallHandle {
    return call((failure, at) => m.wasm.enf_world_add_mesh_wall(m.pointerOf(this, World), m.put(wall, 56, writeWall), m.putArray(vertices, Float32Array), vertices.length, m.putArray(indices, Uint32Array), indices.length, m.putAll(surfaces, 8, m.writeTag), surfaces.length, at, failure), 8, (at) => m.readU64(at));
  }

  /** Removes a wall. What rested on it or stuck to it flies again. */
  removeWall(wall: WallHandle): void {
    return call((failure) => m.wasm.enf_world_remove_wall(m.pointerOf(this, World), m.toU64(wall), failure), 0, m.nothing);
  }

  /** Adds a force on physical projectiles that is the same throughout a box, or everywhere. */
  addUniformForce(force: UniformForceInit): ForceHandle {
    return call((failure, at) => m.wasm.enf_world_add_uniform_force(m.pointerOf(this, World), m.put(force, 40, writeUniformForce), at, failure), 8, (at) => m.readU64(at));
  }

  /** Adds a force on physical projectiles around a point. */
  addRadialForce(force: RadialForceInit): ForceHandle {
    return call((failure, at) => m.wasm.enf_world_add_radial_force(m.pointerOf(this, World), m.put(force, 28, writeRadialForce), at, failure), 8, (at) => m.readU64(at));
  }

  /** Removes a force field. */
  removeForce(force: ForceHandle): void {
    return call((failure) => m.wasm.enf_world_remove_force(m.pointerOf(this, World), m.toU64(force), failure), 0, m.nothing);
  }

  /** Changes the wind. */
  setWind(wind: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_set_wind(m.pointerOf(this, World), m.put(wind, 12, writeVec3), failure), 0, m.nothing);
  }

  /** Launches a projectile, which first flies in the next step. With no room it fails. */
  launch(shot: ShotInit): ProjectileHandle {
    return call((failure, at) => m.wasm.enf_world_launch(m.pointerOf(this, World), m.put(shot, 104, writeShot), at, failure), 8, (at) => m.readU64(at));
  }

  /**
   * Launches many projectiles, and gives each one's handle, or zero where there was no room. If any shot is
   * invalid, none is launched.
   */
  launchBatch(shots: ArrayLike<ShotInit>): BigUint64Array {
    return call((failure, at) => m.wasm.enf_world_launch_batch(m.pointerOf(this, World), m.putAll(shots, 104, writeShot), shots.length, at, failure), 8, (at) => m.view(at, BigUint64Array).slice());
  }

  /** The number of projectiles alive. */
  projectileCount(): number {
    return call((failure, at) => m.wasm.enf_world_projectile_count(m.pointerOf(this, World), at, failure), 4, (at) => m.readU32(at));
  }

  /** A projectile's state. */
  projectile(projectile: ProjectileHandle): ProjectileInfo {
    return call((failure, at) => m.wasm.enf_world_projectile(m.pointerOf(this, World), m.toU64(projectile), at, failure), 136, (at) => readProjectileInfo(at));
  }

  /** Whether a projectile is still alive. */
  hasProjectile(projectile: ProjectileHandle): boolean {
    return call((failure, at) => m.wasm.enf_world_has_projectile(m.pointerOf(this, World), m.toU64(projectile), at, failure), 1, (at) => m.readBool(at));
  }

  /** Every projectile's state. To draw them, use `draw`. */
  projectiles(): ProjectileInfo[] {
    return call((failure, at) => m.wasm.enf_world_projectiles(m.pointerOf(this, World), at, failure), 8, (at) => m.readAll(at, 136, readProjectileInfo));
  }

  /** Changes a projectile. */
  changeProjectile(projectile: ProjectileHandle, change: ChangeInit): void {
    return call((failure) => m.wasm.enf_world_change_projectile(m.pointerOf(this, World), m.toU64(projectile), m.put(change, 128, writeChange), failure), 0, m.nothing);
  }

  /** Removes a projectile, with no splash and no children. */
  removeProjectile(projectile: ProjectileHandle): void {
    return call((failure) => m.wasm.enf_world_remove_projectile(m.pointerOf(this, World), m.toU64(projectile), failure), 0, m.nothing);
  }

  /** The first body or wall on a straight way. It passes over sensors, and over the shooter and its team. */
  raycast(from: Vec3Init, to: Vec3Init, shooter: BodyHandle = 0n): Contact {
    return call((failure, at) => m.wasm.enf_world_raycast(m.pointerOf(this, World), m.put(from, 12, writeVec3), m.put(to, 12, writeVec3), m.toU64(shooter), at, failure), 88, (at) => readContact(at));
  }

  /** The projectiles whose hitboxes overlap an area, in launch order. */
  projectilesIn(area: AreaInit): BigUint64Array {
    return call((failure, at) => m.wasm.enf_world_projectiles_in(m.pointerOf(this, World), m.put(area, 52, writeArea), at, failure), 8, (at) => m.view(at, BigUint64Array).slice());
  }

  /** Cancels the projectiles in an area, but for a team's and those that are immune, and says how many. */
  cancel(area: AreaInit, sparing: Tag | string = 0n): number {
    return call((failure, at) => m.wasm.enf_world_cancel(m.pointerOf(this, World), m.put(area, 52, writeArea), m.toTag(sparing), at, failure), 4, (at) => m.readU32(at));
  }

  /** Starts a wave of cancelling. */
  addWave(wave: WaveInit): void {
    return call((failure) => m.wasm.enf_world_add_wave(m.pointerOf(this, World), m.put(wave, 40, writeWave), failure), 0, m.nothing);
  }

  /** Makes the projectiles in an area a body's own, sends them back, and says how many. */
  reflect(area: AreaInit, by: BodyHandle): number {
    return call((failure, at) => m.wasm.enf_world_reflect(m.pointerOf(this, World), m.put(area, 52, writeArea), m.toU64(by), at, failure), 4, (at) => m.readU32(at));
  }

  /**
   * Moves the projectiles in an area, but for those of the team `sparing`, to the same places in another world's
   * playfield, where they join `team`. It says how many arrived.
   */
  transfer(area: AreaInit, other: World, sparing: Tag | string = 0n, team: Tag | string = 0n): number {
    return call((failure, at) => m.wasm.enf_world_transfer(m.pointerOf(this, World), m.put(area, 52, writeArea), m.pointerOf(other, World), m.toTag(sparing), m.toTag(team), at, failure), 4, (at) => m.readU32(at));
  }

  /** Adds a gun. */
  addGun(gun: GunInit): GunHandle {
    return call((failure, at) => m.wasm.enf_world_add_gun(m.pointerOf(this, World), m.put(gun, 224, writeGun), at, failure), 8, (at) => m.readU64(at));
  }

  /** Removes a gun. Its shots fly on. */
  removeGun(gun: GunHandle): void {
    return call((failure) => m.wasm.enf_world_remove_gun(m.pointerOf(this, World), m.toU64(gun), failure), 0, m.nothing);
  }

  /** Every gun, in the order of adding. */
  guns(): BigUint64Array {
    return call((failure, at) => m.wasm.enf_world_guns(m.pointerOf(this, World), at, failure), 8, (at) => m.view(at, BigUint64Array).slice());
  }

  /** A gun's state. */
  gun(gun: GunHandle): GunInfo {
    return call((failure, at) => m.wasm.enf_world_gun(m.pointerOf(this, World), m.toU64(gun), at, failure), 192, (at) => readGunInfo(at));
  }

  /** Presses or lets go of a gun's trigger. A press and release between two steps still counts. */
  setTrigger(gun: GunHandle, down: boolean): void {
    return call((failure) => m.wasm.enf_world_set_trigger(m.pointerOf(this, World), m.toU64(gun), m.toBool(down), failure), 0, m.nothing);
  }

  /** Lets go of a gun's trigger, and drops its charge or the rest of its burst unfired. */
  cancelFire(gun: GunHandle): void {
    return call((failure) => m.wasm.enf_world_cancel_fire(m.pointerOf(this, World), m.toU64(gun), failure), 0, m.nothing);
  }

  /** Points a gun so that its shots land on a point in the world, allowing for their fall. */
  pointGunAt(gun: GunHandle, point: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_point_gun_at(m.pointerOf(this, World), m.toU64(gun), m.put(point, 12, writeVec3), failure), 0, m.nothing);
  }

  /** Points a gun along a direction in the world, however its carrier turns. */
  pointGunAlong(gun: GunHandle, direction: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_point_gun_along(m.pointerOf(this, World), m.toU64(gun), m.put(direction, 12, writeVec3), failure), 0, m.nothing);
  }

  /** Points a gun along its mount again. */
  pointGunAhead(gun: GunHandle): void {
    return call((failure) => m.wasm.enf_world_point_gun_ahead(m.pointerOf(this, World), m.toU64(gun), failure), 0, m.nothing);
  }

  /** Moves a gun's mount; in its carrier's frame, if it has one. */
  moveGun(gun: GunHandle, position: Vec3Init, direction: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_move_gun(m.pointerOf(this, World), m.toU64(gun), m.put(position, 12, writeVec3), m.put(direction, 12, writeVec3), failure), 0, m.nothing);
  }

  /** Gives a gun another weapon. Its cooldown, reload and heat run on. */
  setWeapon(gun: GunHandle, weapon: Tag | string): void {
    return call((failure) => m.wasm.enf_world_set_weapon(m.pointerOf(this, World), m.toU64(gun), m.toTag(weapon), failure), 0, m.nothing);
  }

  /** Starts a reload, unless one is under way, the magazine is full, or there is nothing to load. */
  reload(gun: GunHandle): void {
    return call((failure) => m.wasm.enf_world_reload(m.pointerOf(this, World), m.toU64(gun), failure), 0, m.nothing);
  }

  /** Sets the rounds that a gun has besides its magazine. An empty gun then reloads. */
  setReserve(gun: GunHandle, rounds: number): void {
    return call((failure) => m.wasm.enf_world_set_reserve(m.pointerOf(this, World), m.toU64(gun), m.toU32(rounds), failure), 0, m.nothing);
  }

  /** Keeps a gun from beginning a shot for at least this many seconds, as while it is drawn. */
  holdGun(gun: GunHandle, seconds: number): void {
    return call((failure) => m.wasm.enf_world_hold_gun(m.pointerOf(this, World), m.toU64(gun), seconds, failure), 0, m.nothing);
  }

  /** Fires a gun's shots as of this many seconds ago, as far back as the world's history goes. */
  setRewind(gun: GunHandle, seconds: number): void {
    return call((failure) => m.wasm.enf_world_set_rewind(m.pointerOf(this, World), m.toU64(gun), seconds, failure), 0, m.nothing);
  }

  /**
   * Call this each frame with a player's guns. It points them all at what is on the ray, and works the trigger of
   * the one in hand. That waits out the others' cooldowns, so switching never skips one.
   */
  control(guns: ArrayLike<GunHandle>, controls: ControlsInit): void {
    return call((failure) => m.wasm.enf_world_control(m.pointerOf(this, World), m.putArray(guns, BigUint64Array), guns.length, m.put(controls, 36, writeControls), failure), 0, m.nothing);
  }

  /**
   * Defines a weapon as another with changes, in TOML such as "weapon.pellets = 3" or "projectile.pierce = 1",
   * and gives the tag of its name. It can be the base of the next, which is how upgrades stack.
   */
  deriveWeapon(name: string, original: Tag | string, changes: string): Tag {
    return call((failure, at) => m.wasm.enf_world_derive_weapon(m.pointerOf(this, World), m.putText(name), m.toTag(original), m.putText(changes), at, failure), 8, (at) => m.readU64(at));
  }

  /** A weapon's damage per second and true reach, in this world's gravity. */
  weaponStats(weapon: Tag | string): WeaponStats {
    return call((failure, at) => m.wasm.enf_world_weapon_stats(m.pointerOf(this, World), m.toTag(weapon), at, failure), 20, (at) => readWeaponStats(at));
  }

  /**
   * Adds an emitter, which starts its pattern in the next step. It stays after that has finished, until it is
   * stopped.
   */
  addEmitter(emitter: EmitterInit, parameters: ArrayLike<ParameterInit> = []): EmitterHandle {
    return call((failure, at) => m.wasm.enf_world_add_emitter(m.pointerOf(this, World), m.put(emitter, 80, writeEmitter), m.putAll(parameters, 16, writeParameter), parameters.length, at, failure), 8, (at) => m.readU64(at));
  }

  /** Whether an emitter's pattern is still running. */
  isEmitting(emitter: EmitterHandle): boolean {
    return call((failure, at) => m.wasm.enf_world_is_emitting(m.pointerOf(this, World), m.toU64(emitter), at, failure), 1, (at) => m.readBool(at));
  }

  /** Moves an emitter; in its carrier's frame, if it has one. */
  moveEmitter(emitter: EmitterHandle, position: Vec3Init, direction: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_move_emitter(m.pointerOf(this, World), m.toU64(emitter), m.put(position, 12, writeVec3), m.put(direction, 12, writeVec3), failure), 0, m.nothing);
  }

  /** Changes what an emitter aims at. Its bullets in flight keep their target. */
  setEmitterTarget(emitter: EmitterHandle, target: BodyHandle = 0n): void {
    return call((failure) => m.wasm.enf_world_set_emitter_target(m.pointerOf(this, World), m.toU64(emitter), m.toU64(target), failure), 0, m.nothing);
  }

  /** Removes an emitter. Its bullets fly on. */
  stopEmitter(emitter: EmitterHandle): void {
    return call((failure) => m.wasm.enf_world_stop_emitter(m.pointerOf(this, World), m.toU64(emitter), failure), 0, m.nothing);
  }

  /** Removes an emitter, and cancels its bullets and theirs, immune or not. */
  clearEmitter(emitter: EmitterHandle): void {
    return call((failure) => m.wasm.enf_world_clear_emitter(m.pointerOf(this, World), m.toU64(emitter), failure), 0, m.nothing);
  }

  /** Sets a variable for one emitter and its bullets, or with none, for all that have no value of their own. */
  setVariable(name: Tag | string, value: number, emitter: EmitterHandle = 0n): void {
    return call((failure) => m.wasm.enf_world_set_variable(m.pointerOf(this, World), m.toTag(name), value, m.toU64(emitter), failure), 0, m.nothing);
  }

  /** Sets the difficulty that patterns read, from 0 to 1. */
  setRank(rank: number): void {
    return call((failure) => m.wasm.enf_world_set_rank(m.pointerOf(this, World), rank, failure), 0, m.nothing);
  }

  /** What happened in the last `step` or `advance`, and in the calls before it, in time order. */
  events(): WorldEvent[] {
    return call((failure, at) => m.wasm.enf_world_events(m.pointerOf(this, World), at, failure), 8, (at) => m.readAll(at, 208, readWorldEvent));
  }

  /**
   * An identity for each of those events. When a rollback runs a tick again, what happens again has the same one,
   * so a game can play each effect once.
   */
  eventIds(): BigUint64Array {
    return call((failure, at) => m.wasm.enf_world_event_ids(m.pointerOf(this, World), at, failure), 8, (at) => m.view(at, BigUint64Array).slice());
  }

  /** Everything to draw, ready for instancing. */
  draw(options: DrawOptionsInit = {}): Drawing {
    return call((failure, at) => m.wasm.enf_world_draw(m.pointerOf(this, World), m.put(options, 12, writeDrawOptions), at, failure), 40, (at) => readDrawing(at));
  }

  /**
   * Starts a tick against your own collision world, whose contents act as walls. If it gives no queries, the tick
   * is done. Otherwise the world is as it was, and waits for `resumeStep`.
   */
  beginStep(): Query[] {
    return call((failure, at) => m.wasm.enf_world_begin_step(m.pointerOf(this, World), at, failure), 8, (at) => m.readAll(at, 88, readQuery));
  }

  /** Goes on with a tick, given an answer to each of the last queries. If it gives no more, the tick is done. */
  resumeStep(answers: ArrayLike<AnswerInit>): Query[] {
    return call((failure, at) => m.wasm.enf_world_resume_step(m.pointerOf(this, World), m.putAll(answers, 56, writeAnswer), answers.length, at, failure), 8, (at) => m.readAll(at, 88, readQuery));
  }

  /** Opens a saved game, from any platform or language. */
  static fromBytes(bytes: ArrayLike<number>): World {
    return m.own(Object.create(World.prototype), call((failure, at) => m.wasm.enf_world_from_bytes(m.putArray(bytes, Uint8Array), bytes.length, at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_world_free);
  }

  /**
   * A hash of the whole state. Worlds that were given the same calls have the same one, on every CPU and in every
   * language.
   */
  checksum(): bigint {
    return call((failure, at) => m.wasm.enf_world_checksum(m.pointerOf(this, World), at, failure), 8, (at) => m.readU64(at));
  }

  /** Names the first thing that differs from a snapshot, to find a desync; empty if nothing does. It is slow. */
  firstDifference(snapshot: Snapshot): string {
    return call((failure, at) => m.wasm.enf_world_first_difference(m.pointerOf(this, World), m.pointerOf(snapshot, Snapshot), at, failure), 4, (at) => m.readText(at));
  }

  /** Makes a snapshot of it as it is now. */
  makeSnapshot(): Snapshot {
    return m.own(Object.create(Snapshot.prototype), call((failure, at) => m.wasm.enf_world_make_snapshot(m.pointerOf(this, World), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_snapshot_free);
  }

  /** Copies it into a snapshot. */
  save(snapshot: Snapshot): void {
    return call((failure) => m.wasm.enf_world_save(m.pointerOf(this, World), m.pointerOf(snapshot, Snapshot), failure), 0, m.nothing);
  }

  /** Goes back to a snapshot. The handles of that moment are good again, and the same calls give the same future. */
  restore(snapshot: Snapshot): void {
    return call((failure) => m.wasm.enf_world_restore(m.pointerOf(this, World), m.pointerOf(snapshot, Snapshot), failure), 0, m.nothing);
  }

  /** A saved game: the whole world, with its definitions and walls, which any later release can open. */
  toBytes(): Uint8Array {
    return call((failure, at) => m.wasm.enf_world_to_bytes(m.pointerOf(this, World), at, failure), 8, (at) => m.view(at, Uint8Array).slice());
  }

  /** Starts to keep every call, and a keyframe after each run of this many ticks. */
  startRecording(ticks: number): void {
    return call((failure) => m.wasm.enf_world_start_recording(m.pointerOf(this, World), m.toU32(ticks), failure), 0, m.nothing);
  }

  /** Stops recording, and gives a file for the command "enfilade replay". */
  stopRecording(): Uint8Array {
    return call((failure, at) => m.wasm.enf_world_stop_recording(m.pointerOf(this, World), at, failure), 8, (at) => m.view(at, Uint8Array).slice());
  }

  /** One gun's waits, ammunition, heat and place in its run of random spreads, for client prediction. */
  saveGun(gun: GunHandle): Uint8Array {
    return call((failure, at) => m.wasm.enf_world_save_gun(m.pointerOf(this, World), m.toU64(gun), at, failure), 8, (at) => m.view(at, Uint8Array).slice());
  }

  /** Gives a gun what `saveGun` gave, in this world or another of the same release. */
  restoreGun(gun: GunHandle, bytes: ArrayLike<number>): void {
    return call((failure) => m.wasm.enf_world_restore_gun(m.pointerOf(this, World), m.toU64(gun), m.putArray(bytes, Uint8Array), bytes.length, failure), 0, m.nothing);
  }
}

/** Anything that moves, can be aimed at, or can be hurt. */
export interface BodyInit {
  /** With neither this nor zones, nothing hits it. */
  shape?: ShapeInit | undefined;
  /** Where it is. */
  position?: Vec3Init | undefined;
  /** How it is turned. */
  rotation?: QuatInit | undefined;
  /** Moves it in each tick for which it has not been told where to go. */
  velocity?: Vec3Init | undefined;
  /** Turns it likewise, in degrees a second: anticlockwise in 2D, about +y in 3D. */
  spin?: number | undefined;
  /** Indestructible by default. */
  health?: number | undefined;
  /** With a mass, impulses change its velocity. */
  mass?: number | undefined;
  /** A projectile that comes this near to its shapes is reported as a graze, once. */
  graze?: number | undefined;
  /** Its weight for weapons that choose by priority. */
  priority?: number | undefined;
  /** Matched against a projectile's mask; 1 by default. */
  layers?: number | undefined;
  /** It stops and bounces shots, blocks sight and shields splash, as a wall does. */
  solid?: boolean | undefined;
  /** It reports each projectile that enters it, once, and stops none. */
  sensor?: boolean | undefined;
  /** Shots from its own team pass it by. */
  team?: Tag | string | undefined;
  /** Reported by hits on it. */
  surface?: Tag | string | undefined;
  /** Yours, reported in its events. */
  user?: bigint | number | undefined;
}

function writeBody(at: number, value: BodyInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "shape": if (value.shape !== undefined) { writeShape(at + 0, value.shape); } break;
      case "position": if (value.position !== undefined) { writeVec3(at + 24, value.position); } break;
      case "rotation": if (value.rotation !== undefined) { writeQuat(at + 36, value.rotation); } break;
      case "velocity": if (value.velocity !== undefined) { writeVec3(at + 52, value.velocity); } break;
      case "spin": if (value.spin !== undefined) { m.writeF32(at + 64, value.spin); } break;
      case "health": if (value.health !== undefined) { m.writeF32(at + 68, value.health); } break;
      case "mass": if (value.mass !== undefined) { m.writeF32(at + 72, value.mass); } break;
      case "graze": if (value.graze !== undefined) { m.writeF32(at + 76, value.graze); } break;
      case "priority": if (value.priority !== undefined) { m.writeF32(at + 80, value.priority); } break;
      case "layers": if (value.layers !== undefined) { m.writeBool(at + 84, true); m.writeU32(at + 88, value.layers); } break;
      case "solid": if (value.solid !== undefined) { m.writeBool(at + 92, value.solid); } break;
      case "sensor": if (value.sensor !== undefined) { m.writeBool(at + 93, value.sensor); } break;
      case "team": if (value.team !== undefined) { m.writeTag(at + 96, value.team); } break;
      case "surface": if (value.surface !== undefined) { m.writeTag(at + 104, value.surface); } break;
      case "user": if (value.user !== undefined) { m.writeU64(at + 112, value.user); } break;
      default: m.refuse(`a Body has no \`${key}\``);
    }
  }
}

/** A named part of a body, such as a head. */
export interface ZoneInit {
  /** Reported by hits on it. */
  name?: Tag | string | undefined;
  /** Its shape. */
  shape?: ShapeInit | undefined;
  /** In the body's frame. */
  position?: Vec3Init | undefined;
  /** In the body's frame. */
  rotation?: QuatInit | undefined;
  /** Of the damage of hits on it; 1 by default. */
  multiplier?: number | undefined;
  /** In place of the body's. */
  surface?: Tag | string | undefined;
}

function writeZone(at: number, value: ZoneInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "name": if (value.name !== undefined) { m.writeTag(at + 0, value.name); } break;
      case "shape": if (value.shape !== undefined) { writeShape(at + 8, value.shape); } break;
      case "position": if (value.position !== undefined) { writeVec3(at + 32, value.position); } break;
      case "rotation": if (value.rotation !== undefined) { writeQuat(at + 44, value.rotation); } break;
      case "multiplier": if (value.multiplier !== undefined) { m.writeBool(at + 60, true); m.writeF32(at + 64, value.multiplier); } break;
      case "surface": if (value.surface !== undefined) { m.writeTag(at + 72, value.surface); } break;
      default: m.refuse(`a Zone has no \`${key}\``);
    }
  }
}

/** How a body stands up to one type of damage. */
export interface ArmourInit {
  /** A projectile's damage type. */
  damageType?: Tag | string | undefined;
  /** The share that it stops. A negative share is a weakness. */
  share?: number | undefined;
}

function writeArmour(at: number, value: ArmourInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "damageType": if (value.damageType !== undefined) { m.writeTag(at + 0, value.damageType); } break;
      case "share": if (value.share !== undefined) { m.writeF32(at + 8, value.share); } break;
      default: m.refuse(`a Armour has no \`${key}\``);
    }
  }
}

/** A zone's place in its body's frame. */
export interface ZonePoseInit {
  /** Where it is. */
  position?: Vec3Init | undefined;
  /** How it is turned. */
  rotation?: QuatInit | undefined;
}

function writeZonePose(at: number, value: ZonePoseInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "position": if (value.position !== undefined) { writeVec3(at + 0, value.position); } break;
      case "rotation": if (value.rotation !== undefined) { writeQuat(at + 12, value.rotation); } break;
      default: m.refuse(`a ZonePose has no \`${key}\``);
    }
  }
}

/** A body's state. */
export interface BodyInfo {
  /** Where it is, or where it was destroyed. */
  position: Vec3;
  /** How it is turned. */
  rotation: Quat;
  /** What moves it when it has not been told where to go. */
  velocity: Vec3;
  /** Not set if it is indestructible. At 0 nothing hits it, but its handle is good until it is removed. */
  health: number | undefined;
  /** Whether it can be hit and aimed at. */
  enabled: boolean;
  /** Its team. */
  team: Tag;
  /** Its user value. */
  user: bigint;
}

function readBodyInfo(at: number): BodyInfo {
  return {
    position: readVec3(at),
    rotation: readQuat(at + 12),
    velocity: readVec3(at + 28),
    health: m.readBool(at + 40) ? m.readF32(at + 44) : undefined,
    enabled: m.readBool(at + 48),
    team: m.readU64(at + 56),
    user: m.readU64(at + 64),
  };
}

/** Level geometry, which stands still: all but its shape. */
export interface WallInit {
  /** Where it is. */
  position?: Vec3Init | undefined;
  /** How it is turned. */
  rotation?: QuatInit | undefined;
  /** Matched against a projectile's mask; 1 by default. */
  layers?: number | undefined;
  /** Reported by hits on it, and looked up in a projectile's surfaces. */
  surface?: Tag | string | undefined;
  /** Yours, reported in its events. */
  user?: bigint | number | undefined;
}

function writeWall(at: number, value: WallInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "position": if (value.position !== undefined) { writeVec3(at + 0, value.position); } break;
      case "rotation": if (value.rotation !== undefined) { writeQuat(at + 12, value.rotation); } break;
      case "layers": if (value.layers !== undefined) { m.writeBool(at + 28, true); m.writeU32(at + 32, value.layers); } break;
      case "surface": if (value.surface !== undefined) { m.writeTag(at + 40, value.surface); } break;
      case "user": if (value.user !== undefined) { m.writeU64(at + 48, value.user); } break;
      default: m.refuse(`a Wall has no \`${key}\``);
    }
  }
}

/** The same force throughout a box, or everywhere. */
export interface UniformForceInit {
  /** The force. */
  force?: Vec3Init | undefined;
  /** Where it acts. */
  bounds?: RegionInit | undefined;
}

function writeUniformForce(at: number, value: UniformForceInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "force": if (value.force !== undefined) { writeVec3(at + 0, value.force); } break;
      case "bounds": if (value.bounds !== undefined) { m.writeBool(at + 12, true); writeRegion(at + 16, value.bounds); } break;
      default: m.refuse(`a UniformForce has no \`${key}\``);
    }
  }
}

/** A push from a point, and a swirl around it. */
export interface RadialForceInit {
  /** Its centre. */
  position?: Vec3Init | undefined;
  /** How far it acts. */
  radius?: number | undefined;
  /** Away from the centre; negative to attract. */
  push?: number | undefined;
  /** Around the centre: anticlockwise in 2D, about +y in 3D. */
  swirl?: number | undefined;
  /** Both weaken steadily, to nothing at the radius. */
  fades?: boolean | undefined;
}

function writeRadialForce(at: number, value: RadialForceInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "position": if (value.position !== undefined) { writeVec3(at + 0, value.position); } break;
      case "radius": if (value.radius !== undefined) { m.writeF32(at + 12, value.radius); } break;
      case "push": if (value.push !== undefined) { m.writeF32(at + 16, value.push); } break;
      case "swirl": if (value.swirl !== undefined) { m.writeF32(at + 20, value.swirl); } break;
      case "fades": if (value.fades !== undefined) { m.writeBool(at + 24, value.fades); } break;
      default: m.refuse(`a RadialForce has no \`${key}\``);
    }
  }
}

/** One projectile to launch. */
export interface ShotInit {
  /** The name of its definition. */
  projectile?: Tag | string | undefined;
  /** Where it starts. */
  position?: Vec3Init | undefined;
  /** How fast, and which way. */
  velocity?: Vec3Init | undefined;
  /** Which way it points if its velocity is zero; +x by default. */
  heading?: Vec3Init | undefined;
  /** In place of its definition's. */
  turnRate?: number | undefined;
  /** In place of its definition's. */
  acceleration?: number | undefined;
  /** In place of its definition's. */
  colour?: ColourInit | undefined;
  /** The clock that it runs on. */
  clock?: number | undefined;
  /** Fires it as of this many seconds ago, as far back as the world's history goes. */
  rewind?: number | undefined;
  /** The body that fired it. */
  owner?: BodyHandle | undefined;
  /** By default its owner's. */
  team?: Tag | string | undefined;
  /** What it homes on. */
  target?: BodyHandle | undefined;
  /** Yours, reported in its events and passed on to its children. */
  user?: bigint | number | undefined;
}

function writeShot(at: number, value: ShotInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "projectile": if (value.projectile !== undefined) { m.writeTag(at + 0, value.projectile); } break;
      case "position": if (value.position !== undefined) { writeVec3(at + 8, value.position); } break;
      case "velocity": if (value.velocity !== undefined) { writeVec3(at + 20, value.velocity); } break;
      case "heading": if (value.heading !== undefined) { writeVec3(at + 32, value.heading); } break;
      case "turnRate": if (value.turnRate !== undefined) { m.writeBool(at + 44, true); m.writeF32(at + 48, value.turnRate); } break;
      case "acceleration": if (value.acceleration !== undefined) { m.writeBool(at + 52, true); m.writeF32(at + 56, value.acceleration); } break;
      case "colour": if (value.colour !== undefined) { m.writeBool(at + 60, true); writeColour(at + 61, value.colour); } break;
      case "clock": if (value.clock !== undefined) { m.writeU8(at + 65, value.clock); } break;
      case "rewind": if (value.rewind !== undefined) { m.writeF32(at + 68, value.rewind); } break;
      case "owner": if (value.owner !== undefined) { m.writeU64(at + 72, value.owner); } break;
      case "team": if (value.team !== undefined) { m.writeTag(at + 80, value.team); } break;
      case "target": if (value.target !== undefined) { m.writeU64(at + 88, value.target); } break;
      case "user": if (value.user !== undefined) { m.writeU64(at + 96, value.user); } break;
      default: m.refuse(`a Shot has no \`${key}\``);
    }
  }
}

/** A projectile's state. */
export interface ProjectileInfo {
  /** Which it is. */
  handle: ProjectileHandle;
  /** Its place in the world's launch order, from 1. */
  serial: number;
  /** The name of its definition. */
  definition: Tag;
  /** The body that fired it. */
  owner: BodyHandle;
  /** The gun that fired it, or its parent. */
  gun: GunHandle;
  /** The emitter that fired it, or its parent. */
  emitter: EmitterHandle;
  /** Its user value. */
  user: bigint;
  /** The body that it homes on. */
  target: BodyHandle;
  /** Its team. */
  team: Tag;
  /** In seconds on its clock; negative while it waits out a delay. */
  age: number;
  /** Where it is. */
  position: Vec3;
  /** How fast it goes; within its frame, if it is attached. */
  velocity: Vec3;
  /** The unit vector that it points along. */
  heading: Vec3;
  /** Along its heading; negative if it flies backward. */
  speed: number;
  /** Degrees a second. */
  turnRate: number;
  /** Along its heading. */
  acceleration: number;
  /** Its tint. */
  colour: Colour;
  /** The clock that it runs on. */
  clock: number;
  /** It has come to rest, or has stuck to something. */
  atRest: boolean;
}

function readProjectileInfo(at: number): ProjectileInfo {
  return {
    handle: m.readU64(at),
    serial: m.readCount(at + 8),
    definition: m.readU64(at + 16),
    owner: m.readU64(at + 24),
    gun: m.readU64(at + 32),
    emitter: m.readU64(at + 40),
    user: m.readU64(at + 48),
    target: m.readU64(at + 56),
    team: m.readU64(at + 64),
    age: m.readF64(at + 72),
    position: readVec3(at + 80),
    velocity: readVec3(at + 92),
    heading: readVec3(at + 104),
    speed: m.readF32(at + 116),
    turnRate: m.readF32(at + 120),
    acceleration: m.readF32(at + 124),
    colour: readColour(at + 128),
    clock: m.readU8(at + 132),
    atRest: m.readBool(at + 133),
  };
}

/** Changes to a projectile. What is not set stays as it is. */
export interface ChangeInit {
  /** Puts it here, with no sweep. */
  position?: Vec3Init | undefined;
  /** A direction of any length but zero. */
  heading?: Vec3Init | undefined;
  /** Along its heading. */
  speed?: number | undefined;
  /** Added to its momentum. Only a physical projectile takes one. */
  impulse?: Vec3Init | undefined;
  /** Degrees a second. */
  turnRate?: number | undefined;
  /** Along its heading. */
  acceleration?: number | undefined;
  /** Its tint. */
  colour?: ColourInit | undefined;
  /** The body to home on, or zero for none. */
  target?: BodyHandle | undefined;
  /** Its team, or zero for none. */
  team?: Tag | string | undefined;
  /** The body in whose frame it flies from now on, or zero to let go. */
  anchor?: BodyHandle | undefined;
}

function writeChange(at: number, value: ChangeInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "position": if (value.position !== undefined) { m.writeBool(at + 0, true); writeVec3(at + 4, value.position); } break;
      case "heading": if (value.heading !== undefined) { m.writeBool(at + 16, true); writeVec3(at + 20, value.heading); } break;
      case "speed": if (value.speed !== undefined) { m.writeBool(at + 32, true); m.writeF32(at + 36, value.speed); } break;
      case "impulse": if (value.impulse !== undefined) { m.writeBool(at + 40, true); writeVec3(at + 44, value.impulse); } break;
      case "turnRate": if (value.turnRate !== undefined) { m.writeBool(at + 56, true); m.writeF32(at + 60, value.turnRate); } break;
      case "acceleration": if (value.acceleration !== undefined) { m.writeBool(at + 64, true); m.writeF32(at + 68, value.acceleration); } break;
      case "colour": if (value.colour !== undefined) { m.writeBool(at + 72, true); writeColour(at + 73, value.colour); } break;
      case "target": if (value.target !== undefined) { m.writeBool(at + 80, true); m.writeU64(at + 88, value.target); } break;
      case "team": if (value.team !== undefined) { m.writeBool(at + 96, true); m.writeTag(at + 104, value.team); } break;
      case "anchor": if (value.anchor !== undefined) { m.writeBool(at + 112, true); m.writeU64(at + 120, value.anchor); } break;
      default: m.refuse(`a Change has no \`${key}\``);
    }
  }
}

/** A shape, somewhere in the world. */
export interface Area {
  /** Its shape. */
  shape: Shape;
  /** Its centre. */
  position: Vec3;
  /** How it is turned. */
  rotation: Quat;
}

function readArea(at: number): Area {
  return {
    shape: readShape(at),
    position: readVec3(at + 24),
    rotation: readQuat(at + 36),
  };
}

/** A shape, somewhere in the world. */
export interface AreaInit {
  /** Its shape. */
  shape?: ShapeInit | undefined;
  /** Its centre. */
  position?: Vec3Init | undefined;
  /** How it is turned. */
  rotation?: QuatInit | undefined;
}

function writeArea(at: number, value: AreaInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "shape": if (value.shape !== undefined) { writeShape(at + 0, value.shape); } break;
      case "position": if (value.position !== undefined) { writeVec3(at + 24, value.position); } break;
      case "rotation": if (value.rotation !== undefined) { writeQuat(at + 36, value.rotation); } break;
      default: m.refuse(`a Area has no \`${key}\``);
    }
  }
}

/** A place on a target's surface. */
export interface Contact {
  /** Whose surface; of no kind for a miss. */
  target: Target;
  /** The target's user value. */
  targetUser: bigint;
  /** The place. */
  position: Vec3;
  /** The target's normal there. */
  normal: Vec3;
  /** The name of the body's zone. */
  zone: Tag;
  /** The surface's tag. */
  surface: Tag;
}

function readContact(at: number): Contact {
  return {
    target: readTarget(at),
    targetUser: m.readU64(at + 40),
    position: readVec3(at + 48),
    normal: readVec3(at + 60),
    zone: m.readU64(at + 72),
    surface: m.readU64(at + 80),
  };
}

/** A circle that grows, and cancels what it has reached at the start of each tick. */
export interface WaveInit {
  /** Its centre. */
  position?: Vec3Init | undefined;
  /** How fast its radius grows. */
  speed?: number | undefined;
  /** The radius at which it ends. */
  radius?: number | undefined;
  /** The team whose projectiles it leaves alone. */
  sparing?: Tag | string | undefined;
  /** The seconds before it starts. */
  delay?: number | undefined;
}

function writeWave(at: number, value: WaveInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "position": if (value.position !== undefined) { writeVec3(at + 0, value.position); } break;
      case "speed": if (value.speed !== undefined) { m.writeF32(at + 12, value.speed); } break;
      case "radius": if (value.radius !== undefined) { m.writeF32(at + 16, value.radius); } break;
      case "sparing": if (value.sparing !== undefined) { m.writeTag(at + 24, value.sparing); } break;
      case "delay": if (value.delay !== undefined) { m.writeF64(at + 32, value.delay); } break;
      default: m.refuse(`a Wave has no \`${key}\``);
    }
  }
}

const aimModes = ["manual", "assisted", "automatic"] as const;
/**
 * Who aims a gun.
 * - "manual": It fires where it is pointed.
 * - "assisted": It fires at the candidate nearest to where it is pointed, or with none, there.
 * - "automatic": It fires at the best candidate, and holds fire without one. Its trigger starts down.
 */
export type AimMode = (typeof aimModes)[number];

/** The angles that a turret keeps between, in degrees. */
export interface LimitsInit {
  /** The lesser. */
  least?: number | undefined;
  /** The greater. */
  most?: number | undefined;
}

function writeLimits(at: number, value: LimitsInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "least": if (value.least !== undefined) { m.writeF32(at + 0, value.least); } break;
      case "most": if (value.most !== undefined) { m.writeF32(at + 4, value.most); } break;
      default: m.refuse(`a Limits has no \`${key}\``);
    }
  }
}

/** A mount that takes time to turn. Its angles are in degrees from the gun's direction. */
export interface TurretInit {
  /** Degrees a second. */
  turnRate?: number | undefined;
  /** By default it turns all the way round. */
  arc?: LimitsInit | undefined;
  /** Its first angle. */
  angle?: number | undefined;
  /** In 3D; by default from -90 to 90. */
  pitch?: LimitsInit | undefined;
  /** Degrees a second; by default the turn rate. */
  pitchRate?: number | undefined;
}

function writeTurret(at: number, value: TurretInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "turnRate": if (value.turnRate !== undefined) { m.writeF32(at + 0, value.turnRate); } break;
      case "arc": if (value.arc !== undefined) { m.writeBool(at + 4, true); writeLimits(at + 8, value.arc); } break;
      case "angle": if (value.angle !== undefined) { m.writeF32(at + 16, value.angle); } break;
      case "pitch": if (value.pitch !== undefined) { m.writeBool(at + 20, true); writeLimits(at + 24, value.pitch); } break;
      case "pitchRate": if (value.pitchRate !== undefined) { m.writeF32(at + 32, value.pitchRate); } break;
      default: m.refuse(`a Turret has no \`${key}\``);
    }
  }
}

/** What a tower's event says to play. */
export interface TowerCueInit {
  /** The name of a clip. */
  clip?: Tag | string | undefined;
  /** The name of a sound. */
  sound?: Tag | string | undefined;
}

function writeTowerCue(at: number, value: TowerCueInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "clip": if (value.clip !== undefined) { m.writeTag(at + 0, value.clip); } break;
      case "sound": if (value.sound !== undefined) { m.writeTag(at + 8, value.sound); } break;
      default: m.refuse(`a TowerCue has no \`${key}\``);
    }
  }
}

/** Makes a gun a tower, which fires only once it has deployed. */
export interface TowerInit {
  /** The seconds that it takes to deploy. */
  deploy?: number | undefined;
  /** The seconds that it takes to stow. */
  stow?: number | undefined;
  /** Played as it falls idle. */
  onIdle?: TowerCueInit | undefined;
  /** Played as it starts to deploy. */
  onDeploy?: TowerCueInit | undefined;
  /** Played as it starts to fire. */
  onFiring?: TowerCueInit | undefined;
  /** Played as it starts to stow. */
  onStow?: TowerCueInit | undefined;
  /** Played as it dies. */
  onDead?: TowerCueInit | undefined;
}

function writeTower(at: number, value: TowerInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "deploy": if (value.deploy !== undefined) { m.writeF64(at + 0, value.deploy); } break;
      case "stow": if (value.stow !== undefined) { m.writeF64(at + 8, value.stow); } break;
      case "onIdle": if (value.onIdle !== undefined) { writeTowerCue(at + 16, value.onIdle); } break;
      case "onDeploy": if (value.onDeploy !== undefined) { writeTowerCue(at + 32, value.onDeploy); } break;
      case "onFiring": if (value.onFiring !== undefined) { writeTowerCue(at + 48, value.onFiring); } break;
      case "onStow": if (value.onStow !== undefined) { writeTowerCue(at + 64, value.onStow); } break;
      case "onDead": if (value.onDead !== undefined) { writeTowerCue(at + 80, value.onDead); } break;
      default: m.refuse(`a Tower has no \`${key}\``);
    }
  }
}

/** A weapon on a mount. */
export interface GunInit {
  /** The name of what it fires. */
  weapon?: Tag | string | undefined;
  /** The body that carries and owns it, and whose team it takes. */
  carrier?: BodyHandle | undefined;
  /** Its pivot; in the carrier's frame, if it has one. */
  position?: Vec3Init | undefined;
  /** Where its mount points; in the carrier's frame, if it has one. +x by default. */
  direction?: Vec3Init | undefined;
  /** The muzzle's distance from the pivot. */
  barrel?: number | undefined;
  /** Who aims it. */
  aim?: AimMode | undefined;
  /** The clock that it and its shots run on. */
  clock?: number | undefined;
  /** Without one it aims at once. */
  turret?: TurretInit | undefined;
  /** Makes it a tower. */
  tower?: TowerInit | undefined;
  /** In place of its carrier's. */
  team?: Tag | string | undefined;
  /** Keys its random spread, so that guns in two worlds can agree. */
  id?: bigint | number | undefined;
  /** Yours, reported in its events and passed on to its shots. */
  user?: bigint | number | undefined;
}

function writeGun(at: number, value: GunInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "weapon": if (value.weapon !== undefined) { m.writeTag(at + 0, value.weapon); } break;
      case "carrier": if (value.carrier !== undefined) { m.writeU64(at + 8, value.carrier); } break;
      case "position": if (value.position !== undefined) { writeVec3(at + 16, value.position); } break;
      case "direction": if (value.direction !== undefined) { writeVec3(at + 28, value.direction); } break;
      case "barrel": if (value.barrel !== undefined) { m.writeF32(at + 40, value.barrel); } break;
      case "aim": if (value.aim !== undefined) { m.writeChoice(at + 44, aimModes, value.aim); } break;
      case "clock": if (value.clock !== undefined) { m.writeU8(at + 45, value.clock); } break;
      case "turret": if (value.turret !== undefined) { m.writeBool(at + 48, true); writeTurret(at + 52, value.turret); } break;
      case "tower": if (value.tower !== undefined) { m.writeBool(at + 88, true); writeTower(at + 96, value.tower); } break;
      case "team": if (value.team !== undefined) { m.writeTag(at + 192, value.team); } break;
      case "id": if (value.id !== undefined) { m.writeBool(at + 200, true); m.writeU64(at + 208, value.id); } break;
      case "user": if (value.user !== undefined) { m.writeU64(at + 216, value.user); } break;
      default: m.refuse(`a Gun has no \`${key}\``);
    }
  }
}

const gunStates = ["idle", "charging", "will_fire", "fired"] as const;
/**
 * What a gun is doing.
 * - "idle": Nothing, though it may be reloading or overheated.
 * - "charging": Waiting before a shot.
 * - "will_fire": About to fire. This takes no time.
 * - "fired": Cooling down after a shot, or firing a beam.
 */
export type GunState = (typeof gunStates)[number];

const towerStates = ["idle", "deploy", "firing", "stow", "dead"] as const;
/**
 * What a tower is doing.
 * - "idle": Waiting for a target.
 * - "deploy": Unfolding.
 * - "firing": Free to fire.
 * - "stow": Folding away.
 * - "dead": Its carrier has been destroyed or removed.
 */
export type TowerState = (typeof towerStates)[number];

/** A gun's state. */
export interface GunInfo {
  /** The name of what it fires. */
  weapon: Tag;
  /** The body that carries it. */
  carrier: BodyHandle;
  /** What it is doing. */
  state: GunState;
  /** What its tower is doing. */
  tower: TowerState | undefined;
  /** How far through its charge or cooldown it is, from 0 to 1. */
  progress: number;
  /** The seconds of cooldown that it has left. */
  cooldownLeft: number;
  /** What it is tracking. */
  target: Target;
  /** Its pivot in the world; not set once its carrier is gone. */
  pivot: Vec3 | undefined;
  /** The unit vector that its barrel points along. */
  aim: Vec3;
  /** Its turret's angle. */
  turretAngle: number;
  /** Its turret's pitch. */
  turretPitch: number;
  /** Where its beam starts, while that burns. */
  beamStart: Vec3 | undefined;
  /** Where its beam ends, while that burns. */
  beamEnd: Vec3 | undefined;
  /** In its magazine; 4,294,967,295 if it has none. */
  rounds: number;
  /** Besides those; 4,294,967,295 is unlimited. */
  reserve: number;
  /** How far through a reload it is, from 0 to 1. */
  reloading: number | undefined;
  /** From 0 to 1. */
  heat: number;
  /** From cold at 0 to its full rate at 1. */
  spin: number;
  /** The full angle within which its next shot would stray. */
  spread: number;
  /** The degrees by which its aim has climbed. */
  recoil: number;
  /** The shots that it has fired. */
  shots: number;
  /** Its user value. */
  user: bigint;
}

function readGunInfo(at: number): GunInfo {
  return {
    weapon: m.readU64(at),
    carrier: m.readU64(at + 8),
    state: gunStates[m.readU8(at + 16)],
    tower: m.readBool(at + 17) ? towerStates[m.readU8(at + 18)] : undefined,
    progress: m.readF32(at + 20),
    cooldownLeft: m.readF64(at + 24),
    target: readTarget(at + 32),
    pivot: m.readBool(at + 72) ? readVec3(at + 76) : undefined,
    aim: readVec3(at + 88),
    turretAngle: m.readF32(at + 100),
    turretPitch: m.readF32(at + 104),
    beamStart: m.readBool(at + 108) ? readVec3(at + 112) : undefined,
    beamEnd: m.readBool(at + 124) ? readVec3(at + 128) : undefined,
    rounds: m.readU32(at + 140),
    reserve: m.readU32(at + 144),
    reloading: m.readBool(at + 148) ? m.readF32(at + 152) : undefined,
    heat: m.readF32(at + 156),
    spin: m.readF32(at + 160),
    spread: m.readF32(at + 164),
    recoil: m.readF32(at + 168),
    shots: m.readCount(at + 176),
    user: m.readU64(at + 184),
  };
}

/** Where a player is pointing, and what they want of their weapons. */
export interface ControlsInit {
  /** Where the ray of their mouse, stick or camera starts. */
  origin?: Vec3Init | undefined;
  /** The ray's direction. Zero leaves the guns pointed as they were. */
  direction?: Vec3Init | undefined;
  /** How far along the ray shots converge when nothing nearer is on it; 1,000 by default. */
  fallbackDistance?: number | undefined;
  /** The place among the guns of the one in hand. One past the end holds none. */
  activeWeapon?: number | undefined;
  /** The trigger is down. */
  fire?: boolean | undefined;
  /** They are asking to reload. */
  reload?: boolean | undefined;
}

function writeControls(at: number, value: ControlsInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "origin": if (value.origin !== undefined) { writeVec3(at + 0, value.origin); } break;
      case "direction": if (value.direction !== undefined) { writeVec3(at + 12, value.direction); } break;
      case "fallbackDistance": if (value.fallbackDistance !== undefined) { m.writeF32(at + 24, value.fallbackDistance); } break;
      case "activeWeapon": if (value.activeWeapon !== undefined) { m.writeU32(at + 28, value.activeWeapon); } break;
      case "fire": if (value.fire !== undefined) { m.writeBool(at + 32, value.fire); } break;
      case "reload": if (value.reload !== undefined) { m.writeBool(at + 33, value.reload); } break;
      default: m.refuse(`a Controls has no \`${key}\``);
    }
  }
}

/** What a weapon does when every shot hits, with no armour, zones or falloff. */
export interface WeaponStats {
  /** Of one shot: all its pellets and barrels, with splash, a full charge and the mean of its critical hits. */
  damagePerShot: number;
  /** At its full rate. */
  shotsPerSecond: number;
  /** At its full rate. */
  burstDamagePerSecond: number;
  /** In the long run, with reloading and overheating. */
  sustainedDamagePerSecond: number;
  /** The furthest that a shot gets. */
  reach: number;
}

function readWeaponStats(at: number): WeaponStats {
  return {
    damagePerShot: m.readF32(at),
    shotsPerSecond: m.readF32(at + 4),
    burstDamagePerSecond: m.readF32(at + 8),
    sustainedDamagePerSecond: m.readF32(at + 12),
    reach: m.readF32(at + 16),
  };
}

/** A pattern, and where it runs. */
export interface EmitterInit {
  /** The name of what it runs. */
  pattern?: Tag | string | undefined;
  /** The body that it rides on, which owns its bullets. It stops when that is destroyed. */
  carrier?: BodyHandle | undefined;
  /** Where it is; in the carrier's frame, if it has one. */
  position?: Vec3Init | undefined;
  /** Where its angles count from; in the carrier's frame, if it has one. +x by default. */
  direction?: Vec3Init | undefined;
  /** What it aims at. */
  target?: BodyHandle | undefined;
  /** In place of its carrier's. */
  team?: Tag | string | undefined;
  /** The seconds before it starts. */
  delay?: number | undefined;
  /** The clock that it and its bullets run on. */
  clock?: number | undefined;
  /** Yours, reported in its events and passed on to its bullets. */
  user?: bigint | number | undefined;
}

function writeEmitter(at: number, value: EmitterInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "pattern": if (value.pattern !== undefined) { m.writeTag(at + 0, value.pattern); } break;
      case "carrier": if (value.carrier !== undefined) { m.writeU64(at + 8, value.carrier); } break;
      case "position": if (value.position !== undefined) { writeVec3(at + 16, value.position); } break;
      case "direction": if (value.direction !== undefined) { writeVec3(at + 28, value.direction); } break;
      case "target": if (value.target !== undefined) { m.writeU64(at + 40, value.target); } break;
      case "team": if (value.team !== undefined) { m.writeTag(at + 48, value.team); } break;
      case "delay": if (value.delay !== undefined) { m.writeF64(at + 56, value.delay); } break;
      case "clock": if (value.clock !== undefined) { m.writeU8(at + 64, value.clock); } break;
      case "user": if (value.user !== undefined) { m.writeU64(at + 72, value.user); } break;
      default: m.refuse(`a Emitter has no \`${key}\``);
    }
  }
}

/** A value for one of a pattern's parameters. */
export interface ParameterInit {
  /** Which. */
  name?: Tag | string | undefined;
  /** Its value. */
  value?: number | undefined;
}

function writeParameter(at: number, value: ParameterInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "name": if (value.name !== undefined) { m.writeTag(at + 0, value.name); } break;
      case "value": if (value.value !== undefined) { m.writeF64(at + 8, value.value); } break;
      default: m.refuse(`a Parameter has no \`${key}\``);
    }
  }
}

const targetKinds = ["none", "body", "projectile", "wall", "host"] as const;
/**
 * The kinds of thing that can be struck.
 * - "none": Nothing.
 * - "body": A body.
 * - "projectile": A projectile with health.
 * - "wall": A wall.
 * - "host": Something in your own collision world.
 */
export type TargetKind = (typeof targetKinds)[number];

/** Something that can be struck. Its kind says which of the rest is set. */
export interface Target {
  /** What it is. */
  kind: TargetKind;
  /** The body. */
  body: BodyHandle;
  /** The projectile. */
  projectile: ProjectileHandle;
  /** The wall. */
  wall: WallHandle;
  /** The id that you gave in an answer. */
  host: bigint;
}

function readTarget(at: number): Target {
  return {
    kind: targetKinds[m.readU8(at)],
    body: m.readU64(at + 8),
    projectile: m.readU64(at + 16),
    wall: m.readU64(at + 24),
    host: m.readU64(at + 32),
  };
}

const eventKinds = ["other", "launched", "hit", "bounced", "exited", "sensed", "grazed", "splashed", "detonated", "expired", "cancelled", "destroyed", "dropped", "effect_started", "effect_stopped", "gun", "volley", "burned", "reloading", "reloaded", "overheated", "tower", "signal", "finished", "fault"] as const;
/**
 * The kinds of event, with what each sets. One about a projectile also sets the fields from `projectile` to `user`,
 * and one about a gun sets `gun` and `user`. A contact is the fields from `target` to `surface`.
 * - "other": None of these.
 * - "launched": A projectile was launched: `position`, and its velocity in `vector`. Only if the settings ask.
 * - "hit": A projectile struck something: a contact, `damage`, `critical`, and the impulse in `vector`.
 * - "bounced": A projectile bounced: a contact, and the impulse in `vector`.
 * - "exited": A projectile came out of something that it had passed into: a contact.
 * - "sensed": A projectile entered a sensor: a contact.
 * - "grazed": A projectile came within a body's graze distance: a contact.
 * - "splashed": A projectile's splash reached a body: `target`, `damage`, and the impulse in `vector`.
 * - "detonated": A projectile's fuse went off: `position`.
 * - "expired": A projectile outlived its lifetime or left the bounds: `position`. Only if the settings ask.
 * - "cancelled": A projectile was cancelled: `position`.
 * - "destroyed": Damage took a health to 0: `target`, and the `owner` of what destroyed it.
 * - "dropped": The pool had no room for a projectile: `definition`.
 * - "effect_started": A projectile's effect should start: `name`, `effect`, `stage`, `position` and `normal`.
 * - "effect_stopped": An effect should stop: the same.
 * - "gun": A gun changed state: its new one.
 * - "volley": A gun fired from one barrel: `definition`, `position`, `target`, and its direction in `vector`.
 * - "burned": A gun's beam has been on something for a tick: a contact, and `damage`.
 * - "reloading": A gun began to reload.
 * - "reloaded": A gun finished reloading.
 * - "overheated": A gun overheated.
 * - "tower": A gun's tower changed state: its new one, the clip in `name`, and `sound`.
 * - "signal": A pattern reached an emit step: `name`, `emitter`, `user` and `position`.
 * - "finished": An emitter's pattern has ended: `emitter` and `user`.
 * - "fault": A definition ran away with itself and was stopped: `definition` and `fault`.
 */
export type EventKind = (typeof eventKinds)[number];

const effectStages = ["muzzle", "flight", "hit"] as const;
/**
 * The part of a projectile's life that an effect shows.
 * - "muzzle": Its launch.
 * - "flight": Its flight.
 * - "hit": A hit or a detonation.
 */
export type EffectStage = (typeof effectStages)[number];

const faults = ["none", "too_many_launches", "endless", "too_deep", "bad_number", "filled_the_pool", "too_much_work"] as const;
/**
 * How a definition can run away with itself.
 * - "none": None of these.
 * - "too_many_launches": It launched too many projectiles in one tick.
 * - "endless": It ran too many operations in one tick, as a loop with no wait does.
 * - "too_deep": It nested its calls or branches too deeply.
 * - "bad_number": It computed a value that is not finite, or is out of range.
 * - "filled_the_pool": Its bullets fired bullets until the pool was full.
 * - "too_much_work": The tick had too many hits, timers or shots.
 */
export type Fault = (typeof faults)[number];

/** Something that happened. What its kind does not set is zero. */
export interface WorldEvent {
  /** What it was. */
  kind: EventKind;
  /** Whether it was a critical hit. */
  critical: boolean;
  /** A gun's new state. */
  gunState: GunState;
  /** A tower's new state. */
  towerState: TowerState;
  /** Which of a definition's effects it is. */
  stage: EffectStage;
  /** What a definition did wrong. */
  fault: Fault;
  /** The tick that it happened in, counting from 0. */
  tick: number;
  /** Its moment, in seconds since the world began. */
  time: number;
  /** The projectile, which may have ended. */
  projectile: ProjectileHandle;
  /** The projectile's place in the world's launch order, from 1. */
  serial: number;
  /** The name of the projectile's definition, or of a volley's weapon. */
  definition: Tag;
  /** The body that fired the projectile. */
  owner: BodyHandle;
  /** The gun, or the one that fired the projectile. */
  gun: GunHandle;
  /** The emitter, or the one that fired the projectile. */
  emitter: EmitterHandle;
  /** The user value of the projectile, gun or emitter. */
  user: bigint;
  /** What was met, destroyed or aimed at. */
  target: Target;
  /** The user value of what was met or destroyed. */
  targetUser: bigint;
  /** Where. */
  position: Vec3;
  /** The target's normal there. */
  normal: Vec3;
  /** The name of the body's zone. */
  zone: Tag;
  /** The surface's tag. */
  surface: Tag;
  /** A velocity, impulse or direction. */
  vector: Vec3;
  /** After falloff, zone, armour and any critical hit, but not cut to the health that was left. */
  damage: number;
  /** Of an effect, a signal or a tower's clip. */
  name: Tag;
  /** Of a tower's sound. */
  sound: Tag;
  /** The same in an effect's start and its stop, and in no other showing. */
  effect: bigint;
}

function readWorldEvent(at: number): WorldEvent {
  return {
    kind: eventKinds[m.readU8(at)],
    critical: m.readBool(at + 1),
    gunState: gunStates[m.readU8(at + 2)],
    towerState: towerStates[m.readU8(at + 3)],
    stage: effectStages[m.readU8(at + 4)],
    fault: faults[m.readU8(at + 5)],
    tick: m.readCount(at + 8),
    time: m.readF64(at + 16),
    projectile: m.readU64(at + 24),
    serial: m.readCount(at + 32),
    definition: m.readU64(at + 40),
    owner: m.readU64(at + 48),
    gun: m.readU64(at + 56),
    emitter: m.readU64(at + 64),
    user: m.readU64(at + 72),
    target: readTarget(at + 80),
    targetUser: m.readU64(at + 120),
    position: readVec3(at + 128),
    normal: readVec3(at + 140),
    zone: m.readU64(at + 152),
    surface: m.readU64(at + 160),
    vector: readVec3(at + 168),
    damage: m.readF32(at + 180),
    name: m.readU64(at + 184),
    sound: m.readU64(at + 192),
    effect: m.readU64(at + 200),
  };
}

const layouts = ["compact", "matrices", "multi_mesh"] as const;
/**
 * The floats of one instance. An engine's layout places a mesh of size 1 that points along +x.
 * - "compact": The fastest: position, unit direction and full size, then a float whose bytes are RGBA, padded to 8 floats in 2D and 12 in 3D.
 * - "matrices": 16 floats, a matrix by columns, as Unity's Matrix4x4 and three.js's instance matrices. Colours come apart.
 * - "multi_mesh": As the buffer of Godot's MultiMesh with colours: a transform by rows, then RGBA. 12 floats in 2D, 16 in 3D.
 */
export type Layout = (typeof layouts)[number];

/** What to draw. */
export interface DrawOptionsInit {
  /** Of each instance. */
  layout?: Layout | undefined;
  /** Give each instance's handle, age and user value too. */
  details?: boolean | undefined;
  /** How far through the last tick, from 0 to 1. By default its end, or after `advance`, the time left over. */
  share?: number | undefined;
}

function writeDrawOptions(at: number, value: DrawOptionsInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "layout": if (value.layout !== undefined) { m.writeChoice(at + 0, layouts, value.layout); } break;
      case "details": if (value.details !== undefined) { m.writeBool(at + 1, value.details); } break;
      case "share": if (value.share !== undefined) { m.writeBool(at + 4, true); m.writeF32(at + 8, value.share); } break;
      default: m.refuse(`a DrawOptions has no \`${key}\``);
    }
  }
}

/** Instances that one draw call can take. */
export interface Batch {
  /** The name of their sprite. */
  sprite: Tag;
  /** The name of their mesh. */
  mesh: Tag;
  /** The place of the first among the instances. */
  first: number;
  /** How many there are. */
  count: number;
  /** Higher layers are drawn later. */
  layer: number;
  /** They add their light to what is behind them. */
  additive: boolean;
  /** They are waiting out a delay, or are lasers in their warning, and cannot hurt yet. */
  harmless: boolean;
}

function readBatch(at: number): Batch {
  return {
    sprite: m.readU64(at),
    mesh: m.readU64(at + 8),
    first: m.readU32(at + 16),
    count: m.readU32(at + 20),
    layer: m.readI32(at + 24),
    additive: m.readBool(at + 28),
    harmless: m.readBool(at + 29),
  };
}

/** More about an instance. */
export interface Detail {
  /** Its projectile. */
  handle: ProjectileHandle;
  /** Its user value. */
  user: bigint;
  /** In seconds; negative while it waits out a delay. */
  age: number;
}

function readDetail(at: number): Detail {
  return {
    handle: m.readU64(at),
    user: m.readU64(at + 8),
    age: m.readF32(at + 16),
  };
}

/** Everything to draw. */
export interface Drawing {
  /** The number of instances. */
  count: number;
  /** The floats that each has. */
  stride: number;
  /** The instances, batch by batch. */
  instances: Float32Array;
  /** Only beside matrices: sRGB red, green, blue and alpha for each, from 0 to 1. */
  colours: Float32Array;
  /** In drawing order. */
  batches: Batch[];
  /** One for each instance, if asked for. */
  details: Detail[];
}

function readDrawing(at: number): Drawing {
  return {
    count: m.readU32(at),
    stride: m.readU32(at + 4),
    instances: m.view(at + 8, Float32Array),
    colours: m.view(at + 16, Float32Array),
    batches: m.readAll(at + 24, 32, readBatch),
    details: m.readAll(at + 32, 24, readDetail),
  };
}

/** Asks for the first thing in your collision world that a shape meets on a straight way. */
export interface Query {
  /** Where its centre starts. */
  from: Vec3;
  /** Where its centre ends. */
  to: Vec3;
  /** A point asks for a ray cast. */
  shape: Shape;
  /** How the shape is turned, all the way. */
  rotation: Quat;
  /** The projectile's mask. */
  mask: number;
  /** The id of something to pass over, as the projectile is on its way through it. */
  ignore: bigint | undefined;
}

function readQuery(at: number): Query {
  return {
    from: readVec3(at),
    to: readVec3(at + 12),
    shape: readShape(at + 24),
    rotation: readQuat(at + 48),
    mask: m.readU32(at + 64),
    ignore: m.readBool(at + 72) ? m.readU64(at + 80) : undefined,
  };
}

/** What a query met. */
export interface AnswerInit {
  /** It met something. Otherwise the rest is ignored. */
  hit?: boolean | undefined;
  /** The share of the way that came before it, from 0 to 1. Give 0 for a shape that starts inside. */
  share?: number | undefined;
  /** On its surface. */
  point?: Vec3Init | undefined;
  /** Its normal there. */
  normal?: Vec3Init | undefined;
  /** How far the way goes on inside it. Only for surfaces that a projectile passes through. */
  thickness?: number | undefined;
  /** Its surface's tag. */
  surface?: Tag | string | undefined;
  /** Yours, reported as the target of events. */
  id?: bigint | number | undefined;
}

function writeAnswer(at: number, value: AnswerInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "hit": if (value.hit !== undefined) { m.writeBool(at + 0, value.hit); } break;
      case "share": if (value.share !== undefined) { m.writeF32(at + 4, value.share); } break;
      case "point": if (value.point !== undefined) { writeVec3(at + 8, value.point); } break;
      case "normal": if (value.normal !== undefined) { writeVec3(at + 20, value.normal); } break;
      case "thickness": if (value.thickness !== undefined) { m.writeF32(at + 32, value.thickness); } break;
      case "surface": if (value.surface !== undefined) { m.writeTag(at + 40, value.surface); } break;
      case "id": if (value.id !== undefined) { m.writeU64(at + 48, value.id); } break;
      default: m.refuse(`a Answer has no \`${key}\``);
    }
  }
}

/** The whole state of a world at one moment, for rollback. Save into it again: it reuses its memory. */
export class Snapshot extends m.Resource {
  private constructor() {
    super();
  }
}

/** A 2D rotation, anticlockwise. It has the same bits on every CPU, which your own trigonometry may not. */
export function rotationFromDegrees(degrees: number): Quat {
  return call((failure, at) => m.wasm.enf_rotation_from_degrees(degrees, at, failure), 16, (at) => readQuat(at));
}

/** A 3D rotation, in degrees: a roll about +x, then a pitch that lifts +x toward +y, then a yaw about +y. */
export function rotationFromAngles(yaw: number, pitch: number, roll: number): Quat {
  return call((failure, at) => m.wasm.enf_rotation_from_angles(yaw, pitch, roll, at, failure), 16, (at) => readQuat(at));
}

/** It goes up whenever the same calls may give other bits. Peers must agree on it. */
export function simulationVersion(): number {
  return call((failure, at) => m.wasm.enf_simulation_version(at, failure), 4, (at) => m.readU32(at));
}
