// Written by `cargo run -p enfilade-bindgen write` from crates/enfilade-ffi/src/api. Do not edit.

import * as m from "./memory.js";

const call = m.caller((at) => new m.EnfiladeError(readFailure(at)));

/** A point or a direction. A 2D world ignores z, and returns it as 0. */
export type Vec3 = [x: number, y: number, z: number];

function readVec3(at: number): Vec3 {
  return [m.readF32(at), m.readF32(at + 4), m.readF32(at + 8)];
}

/** A point or a direction. A 2D world ignores z, and returns it as 0. */
export type Vec3Init = ArrayLike<number>;

function writeVec3(at: number, value: Vec3Init): void {
  m.writeF32(at + 0, value[0]);
  m.writeF32(at + 4, value[1]);
  m.writeF32(at + 8, value[2] ?? 0);
}

/**
 * A rotation, as a quaternion of any length. All zeros means no rotation. A 2D world rotates about
 * z.
 */
export type Quat = [x: number, y: number, z: number, w: number];

function readQuat(at: number): Quat {
  return [m.readF32(at), m.readF32(at + 4), m.readF32(at + 8), m.readF32(at + 12)];
}

/**
 * A rotation, as a quaternion of any length. All zeros means no rotation. A 2D world rotates about
 * z.
 */
export type QuatInit = ArrayLike<number>;

function writeQuat(at: number, value: QuatInit): void {
  m.writeF32(at + 0, value[0]);
  m.writeF32(at + 4, value[1]);
  m.writeF32(at + 8, value[2]);
  m.writeF32(at + 12, value[3]);
}

/** An sRGB colour: red, green, blue and alpha, each from 0 to 255. */
export type Colour = [r: number, g: number, b: number, a: number];

function readColour(at: number): Colour {
  return [m.readU8(at), m.readU8(at + 1), m.readU8(at + 2), m.readU8(at + 3)];
}

/** An sRGB colour: red, green, blue and alpha, each from 0 to 255. */
export type ColourInit = ArrayLike<number>;

function writeColour(at: number, value: ColourInit): void {
  m.writeU8(at + 0, value[0]);
  m.writeU8(at + 1, value[1]);
  m.writeU8(at + 2, value[2]);
  m.writeU8(at + 3, value[3]);
}

/**
 * The 64-bit hash of a name, such as that of a definition, team, target set, surface, zone, sprite
 * or effect. Zero is none.
 */
export type Tag = bigint & { readonly of?: "Tag" };

/**
 * Refers to a body. Zero is none. Once the body is removed the handle is stale, and using it is an
 * error.
 */
export type BodyHandle = bigint & { readonly of?: "BodyHandle" };

/** Refers to a wall. Zero is none. */
export type WallHandle = bigint & { readonly of?: "WallHandle" };

/** Refers to a force field. Zero is none. */
export type ForceHandle = bigint & { readonly of?: "ForceHandle" };

/** Refers to a projectile. Zero is none. Once the projectile has ended the handle is stale. */
export type ProjectileHandle = bigint & { readonly of?: "ProjectileHandle" };

/** Refers to a gun. Zero is none. */
export type GunHandle = bigint & { readonly of?: "GunHandle" };

/** Refers to an emitter. Zero is none. */
export type EmitterHandle = bigint & { readonly of?: "EmitterHandle" };

const shapeKinds = ["none", "point", "ball", "box", "capsule"] as const;
/**
 * The kinds of shape.
 * - "none": No shape. A body is then hit only on its zones, and anything else treats it as a point.
 * - "point": A point, with no size.
 * - "ball": A circle in 2D or a sphere in 3D. It uses `radius`.
 * - "box": A box. It uses `size`.
 * - "capsule": An upright capsule. It uses `radius` and `height`.
 */
export type ShapeKind = (typeof shapeKinds)[number];

/** A solid shape, centred on its owner's position. */
export interface Shape {
  /** The kind of shape, which decides which other fields are used. */
  kind: ShapeKind;
  /** The radius of a ball, or of a capsule's ends. */
  radius: number;
  /** A capsule's full height, including its ends. */
  height: number;
  /** A box's full size along each axis. */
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
  /** The kind of shape, which decides which other fields are used. */
  kind?: ShapeKind | undefined;
  /** The radius of a ball, or of a capsule's ends. */
  radius?: number | undefined;
  /** A capsule's full height, including its ends. */
  height?: number | undefined;
  /** A box's full size along each axis. */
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

/** An axis-aligned box. */
export interface Region {
  /** The corner with the lowest coordinates. */
  min: Vec3;
  /** The corner with the highest coordinates. */
  max: Vec3;
}

function readRegion(at: number): Region {
  return {
    min: readVec3(at),
    max: readVec3(at + 12),
  };
}

/** An axis-aligned box. */
export interface RegionInit {
  /** The corner with the lowest coordinates. */
  min?: Vec3Init | undefined;
  /** The corner with the highest coordinates. */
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
 * The outcome of a call. A call that fails changes nothing.
 * - "ok": The call succeeded.
 * - "invalid": A value is out of range, or is not finite.
 * - "stale": A handle refers to something that has been removed or has ended.
 * - "unknown": A name matches nothing.
 * - "pool_full": The pool has no room for this kind of projectile.
 * - "stored": A save or a replay cannot be opened.
 * - "load": A file or text could not be loaded. The diagnostics list its errors.
 * - "null": A pointer was null, or an object had been disposed of.
 * - "panic": Enfilade has a bug. Unlike other failures, this may have left the object half changed.
 */
export type Status = (typeof statuss)[number];

/** One error in a file. */
export interface Diagnostic {
  /** The file's path. */
  file: string;
  /** The line, counting from 1. It is 0 for an error in the file as a whole. */
  line: number;
  /** The column in characters, counting from 1. */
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
  /** The status that the call returned. */
  status: Status;
  /** The cause. For a file, it shows each error with its source line. */
  message: string;
  /** For a file, each of its errors. */
  diagnostics: Diagnostic[];
}

function readFailure(at: number): Failure {
  return {
    status: statuss[m.readU8(at)],
    message: m.readText(at + 4),
    diagnostics: m.readAll(at + 8, 16, readDiagnostic),
  };
}

/**
 * Definitions of projectiles, weapons and patterns. It never changes, and any number of worlds can
 * share it.
 */
export class Arsenal extends m.Resource {
  private constructor() {
    super();
  }

  /** Loads the definitions in a TOML file and in the files that it includes. */
  static load(path: string): Arsenal {
    return m.own(Object.create(Arsenal.prototype), call((failure, at) => m.wasm.enf_arsenal_load(m.putText(path), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_arsenal_free);
  }

  /** Reads the definitions in TOML text, which must not refer to other files. */
  static parse(toml: string): Arsenal {
    return m.own(Object.create(Arsenal.prototype), call((failure, at) => m.wasm.enf_arsenal_parse(m.putText(toml), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_arsenal_free);
  }
}

/** An arsenal, with the settings, bodies, walls, guns and emitters of a 2D or 3D world. */
export class Scene extends m.Resource {
  private constructor() {
    super();
  }

  /** Loads a scene from a TOML file, with the definitions in the files that it includes. */
  static load(path: string): Scene {
    return m.own(Object.create(Scene.prototype), call((failure, at) => m.wasm.enf_scene_load(m.putText(path), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_scene_free);
  }

  /** Reads a scene from TOML text, which must not refer to other files. */
  static parse(toml: string): Scene {
    return m.own(Object.create(Scene.prototype), call((failure, at) => m.wasm.enf_scene_parse(m.putText(toml), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_scene_free);
  }

  /** Makes a world with everything that the scene places. The handles are the same each time. */
  makeWorld(): World {
    return m.own(Object.create(World.prototype), call((failure, at) => m.wasm.enf_scene_make_world(m.pointerOf(this, Scene), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_world_free);
  }

  /** Makes an arsenal of the scene's definitions. */
  makeArsenal(): Arsenal {
    return m.own(Object.create(Arsenal.prototype), call((failure, at) => m.wasm.enf_scene_make_arsenal(m.pointerOf(this, Scene), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_arsenal_free);
  }

  /** Returns the settings that the scene's worlds are made with. */
  settings(): Settings {
    return call((failure, at) => m.wasm.enf_scene_settings(m.pointerOf(this, Scene), at, failure), 160, (at) => readSettings(at));
  }

  /**
   * Changes the settings that the scene's worlds are made with, such as the seed. The dimensions
   * cannot be changed.
   */
  setSettings(settings: SettingsInit): void {
    return call((failure) => m.wasm.enf_scene_set_settings(m.pointerOf(this, Scene), m.put(settings, 160, writeSettings), failure), 0, m.nothing);
  }

  /** Returns the handle of the body with this name. */
  body(name: string): BodyHandle {
    return call((failure, at) => m.wasm.enf_scene_body(m.pointerOf(this, Scene), m.putText(name), at, failure), 8, (at) => m.readU64(at));
  }

  /** Returns the handle of the gun with this name. */
  gun(name: string): GunHandle {
    return call((failure, at) => m.wasm.enf_scene_gun(m.pointerOf(this, Scene), m.putText(name), at, failure), 8, (at) => m.readU64(at));
  }

  /** Returns the handle of the emitter with this name. */
  emitter(name: string): EmitterHandle {
    return call((failure, at) => m.wasm.enf_scene_emitter(m.pointerOf(this, Scene), m.putText(name), at, failure), 8, (at) => m.readU64(at));
  }

  /**
   * Returns the name in the scene's files that a tag stands for, or an empty string if there is
   * none.
   */
  textOf(tag: Tag | string): string {
    return call((failure, at) => m.wasm.enf_scene_text_of(m.pointerOf(this, Scene), m.toTag(tag), at, failure), 4, (at) => m.readText(at));
  }
}

/** Loads arsenals and scenes from disk, from a mod's folder, or from files that you give it. */
export class Loader extends m.Resource {
  /** Makes a loader, which reads from disk until you give it a file. */
  constructor() {
    super();
    m.own(this, call((failure, at) => m.wasm.enf_loader_new(at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_loader_free);
  }

  /**
   * Makes a loader for files that you do not trust. Its paths are relative to the folder, and it
   * reads nothing outside the folder.
   */
  static forMod(folder: string): Loader {
    return m.own(Object.create(Loader.prototype), call((failure, at) => m.wasm.enf_loader_for_mod(m.putText(folder), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_loader_free);
  }

  /**
   * Gives the loader a file, or a newer version of one. From then on it reads only the files
   * that it has been given.
   */
  addFile(path: string, bytes: ArrayLike<number>): void {
    return call((failure) => m.wasm.enf_loader_add_file(m.pointerOf(this, Loader), m.putText(path), m.putArray(bytes, Uint8Array), bytes.length, failure), 0, m.nothing);
  }

  /** Loads the definitions in a TOML file and in the files that it includes. */
  loadArsenal(path: string): Arsenal {
    return m.own(Object.create(Arsenal.prototype), call((failure, at) => m.wasm.enf_loader_load_arsenal(m.pointerOf(this, Loader), m.putText(path), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_arsenal_free);
  }

  /** Loads a scene from a TOML file. */
  loadScene(path: string): Scene {
    return m.own(Object.create(Scene.prototype), call((failure, at) => m.wasm.enf_loader_load_scene(m.pointerOf(this, Loader), m.putText(path), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_scene_free);
  }

  /**
   * Loads a scene, a file of patterns or a BulletML file, ready to play. If nothing in it fires,
   * its main pattern gets an emitter that aims at a body called "player".
   */
  preview(path: string): Scene {
    return m.own(Object.create(Scene.prototype), call((failure, at) => m.wasm.enf_loader_preview(m.pointerOf(this, Loader), m.putText(path), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_scene_free);
  }
}

/** A playfield: the rectangle or box that a player sees. */
export interface Field {
  /** The bottom left corner. */
  min: Vec3;
  /** The top right corner. */
  max: Vec3;
  /** How far outside the playfield a projectile may go before it expires. */
  margin: number;
}

function readField(at: number): Field {
  return {
    min: readVec3(at),
    max: readVec3(at + 12),
    margin: m.readF32(at + 24),
  };
}

/** A playfield: the rectangle or box that a player sees. */
export interface FieldInit {
  /** The bottom left corner. */
  min?: Vec3Init | undefined;
  /** The top right corner. */
  max?: Vec3Init | undefined;
  /** How far outside the playfield a projectile may go before it expires. */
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

/** The settings that a world is made with. */
export interface Settings {
  /** The number of dimensions: 2, which is the default, or 3. */
  dimensions: number;
  /** The most projectiles that can be alive at once; 100,000 by default. */
  capacity: number;
  /** The number of ticks in a second; 60 by default. */
  tickRate: number;
  /** The acceleration of gravity. It acts on projectiles, but not on bodies. */
  gravity: Vec3;
  /** The velocity of the air. Drag pulls physical projectiles toward it. */
  wind: Vec3;
  /** The world's bounds. A projectile that leaves them expires. */
  bounds: Region | undefined;
  /** A playfield, to use instead of bounds. */
  field: Field | undefined;
  /** The difficulty that patterns read, from 0 to 1; 0.5 by default. */
  rank: number | undefined;
  /** For debugging: the value that every random number in a pattern takes. */
  fixedRandom: number | undefined;
  /** How many seconds of bodies' past positions to keep, for lag compensation. */
  history: number;
  /** The seed of every random number. */
  seed: bigint;
  /** Whether to report each projectile's launch as an event. */
  reportLaunches: boolean;
  /** Whether to report each projectile's expiry as an event. */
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

/** The settings that a world is made with. */
export interface SettingsInit {
  /** The number of dimensions: 2, which is the default, or 3. */
  dimensions?: number | undefined;
  /** The most projectiles that can be alive at once; 100,000 by default. */
  capacity?: number | undefined;
  /** The number of ticks in a second; 60 by default. */
  tickRate?: number | undefined;
  /** The acceleration of gravity. It acts on projectiles, but not on bodies. */
  gravity?: Vec3Init | undefined;
  /** The velocity of the air. Drag pulls physical projectiles toward it. */
  wind?: Vec3Init | undefined;
  /** The world's bounds. A projectile that leaves them expires. */
  bounds?: RegionInit | undefined;
  /** A playfield, to use instead of bounds. */
  field?: FieldInit | undefined;
  /** The difficulty that patterns read, from 0 to 1; 0.5 by default. */
  rank?: number | undefined;
  /** For debugging: the value that every random number in a pattern takes. */
  fixedRandom?: number | undefined;
  /** How many seconds of bodies' past positions to keep, for lag compensation. */
  history?: number | undefined;
  /** The seed of every random number. */
  seed?: bigint | number | undefined;
  /** Whether to report each projectile's launch as an event. */
  reportLaunches?: boolean | undefined;
  /** Whether to report each projectile's expiry as an event. */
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

/** How much work the last step did, for a profiler or a debug overlay. */
export interface StepCounters {
  /** The projectiles that were moved in bulk: every one that was alive as the tick began. */
  rows: number;
  /**
   * The stretches of flight that came near a body or a wall, and so were swept exactly. It
   * depends on caches, so it can differ between two worlds that are otherwise the same.
   */
  sweeps: number;
  /**
   * The contacts that those sweeps led to: hits, bounces, grazes, and entries into a sensor or
   * the range of a proximity fuse.
   */
  hits: number;
  /** The times that a pattern, or a projectile's timeline, woke and ran up to its next wait. */
  scriptSteps: number;
}

function readStepCounters(at: number): StepCounters {
  return {
    rows: m.readCount(at),
    sweeps: m.readCount(at + 8),
    hits: m.readCount(at + 16),
    scriptSteps: m.readCount(at + 24),
  };
}

/** A 2D or 3D simulation: projectiles, and everything that fires them or that they can hit. */
export class World extends m.Resource {
  /** Makes an empty world. */
  constructor(arsenal: Arsenal, settings: SettingsInit = {}) {
    super();
    m.own(this, call((failure, at) => m.wasm.enf_world_new(m.pointerOf(arsenal, Arsenal), m.put(settings, 160, writeSettings), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_world_free);
  }

  /** Runs one tick. */
  step(): void {
    return call((failure) => m.wasm.enf_world_step(m.pointerOf(this, World), failure), 0, m.nothing);
  }

  /**
   * Runs as many whole ticks as fit in these seconds plus the time left over from earlier calls,
   * and returns how many. `events` then has the events of them all, and `draw` interpolates
   * by the time that is left over.
   */
  advance(seconds: number): number {
    return call((failure, at) => m.wasm.enf_world_advance(m.pointerOf(this, World), seconds, at, failure), 4, (at) => m.readU32(at));
  }

  /**
   * Says that the poses which bodies have been given are for this many seconds from now, so that
   * each tick until then makes its part of the move. `advance` does this itself. Call it if your
   * own loop runs the ticks of a frame, with all the time that is yet to be simulated.
   */
  spreadMoves(seconds: number): void {
    return call((failure) => m.wasm.enf_world_spread_moves(m.pointerOf(this, World), seconds, failure), 0, m.nothing);
  }

  /** Returns how much work the last `step` or `advance` did. */
  counters(): StepCounters {
    return call((failure, at) => m.wasm.enf_world_counters(m.pointerOf(this, World), at, failure), 32, (at) => readStepCounters(at));
  }

  /** Returns the number of ticks that have run. */
  tick(): number {
    return call((failure, at) => m.wasm.enf_world_tick(m.pointerOf(this, World), at, failure), 8, (at) => m.readCount(at));
  }

  /** Returns the number of seconds that have been simulated. */
  time(): number {
    return call((failure, at) => m.wasm.enf_world_time(m.pointerOf(this, World), at, failure), 8, (at) => m.readF64(at));
  }

  /** Returns the world's current settings. */
  settings(): Settings {
    return call((failure, at) => m.wasm.enf_world_settings(m.pointerOf(this, World), at, failure), 160, (at) => readSettings(at));
  }

  /**
   * Gives a running world changed definitions. Guns and emitters find their new definitions by
   * name, and projectiles in flight finish with their old ones.
   */
  setArsenal(arsenal: Arsenal): void {
    return call((failure) => m.wasm.enf_world_set_arsenal(m.pointerOf(this, World), m.pointerOf(arsenal, Arsenal), failure), 0, m.nothing);
  }

  /** Sets how fast one of the 16 clocks runs: 1 is normal speed, and 0 stops it. */
  setClockScale(clock: number, scale: number): void {
    return call((failure) => m.wasm.enf_world_set_clock_scale(m.pointerOf(this, World), m.toU8(clock), scale, failure), 0, m.nothing);
  }

  /** Adds a body, with the target sets that it is in, its zones and its armour. */
  addBody(body: BodyInit, sets: ArrayLike<Tag | string> = [], zones: ArrayLike<ZoneInit> = [], armour: ArrayLike<ArmourInit> = []): BodyHandle {
    return call((failure, at) => m.wasm.enf_world_add_body(m.pointerOf(this, World), m.put(body, 120, writeBody), m.putAll(sets, 8, m.writeTag), sets.length, m.putAll(zones, 80, writeZone), zones.length, m.putAll(armour, 16, writeArmour), armour.length, at, failure), 8, (at) => m.readU64(at));
  }

  /** Removes a body. The shots that it has fired keep flying. */
  removeBody(body: BodyHandle): void {
    return call((failure) => m.wasm.enf_world_remove_body(m.pointerOf(this, World), m.toU64(body), failure), 0, m.nothing);
  }

  /** Returns a body's current state. */
  body(body: BodyHandle): BodyInfo {
    return call((failure, at) => m.wasm.enf_world_body(m.pointerOf(this, World), m.toU64(body), at, failure), 72, (at) => readBodyInfo(at));
  }

  /**
   * Returns every body, including destroyed ones. Given a target set, it returns only the bodies
   * in that set that are neither destroyed nor disabled.
   */
  bodies(set: Tag | string = 0n): BigUint64Array {
    return call((failure, at) => m.wasm.enf_world_bodies(m.pointerOf(this, World), m.toTag(set), at, failure), 8, (at) => m.view(at, BigUint64Array).slice());
  }

  /** Returns a body's shape and those of its zones in world space, for debug drawing. */
  bodyShapes(body: BodyHandle): Area[] {
    return call((failure, at) => m.wasm.enf_world_body_shapes(m.pointerOf(this, World), m.toU64(body), at, failure), 8, (at) => m.readAll(at, 52, readArea));
  }

  /**
   * Sets where a body will be after the next step. That step sweeps it there, so it can be hit
   * on the way.
   */
  moveBody(body: BodyHandle, position: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_move_body(m.pointerOf(this, World), m.toU64(body), m.put(position, 12, writeVec3), failure), 0, m.nothing);
  }

  /**
   * Does `moveBody` for many bodies. `positions` has 2 numbers for each in 2D, and 3 in 3D.
   * If any is invalid, none is moved.
   */
  moveBodies(bodies: ArrayLike<BodyHandle>, positions: ArrayLike<number>): void {
    return call((failure) => m.wasm.enf_world_move_bodies(m.pointerOf(this, World), m.putArray(bodies, BigUint64Array), bodies.length, m.putArray(positions, Float32Array), positions.length, failure), 0, m.nothing);
  }

  /**
   * Sets the rotation that a body will have after the next step. That step sweeps it the short
   * way round.
   */
  turnBody(body: BodyHandle, rotation: QuatInit): void {
    return call((failure) => m.wasm.enf_world_turn_body(m.pointerOf(this, World), m.toU64(body), m.put(rotation, 16, writeQuat), failure), 0, m.nothing);
  }

  /** Puts a body somewhere at once, with no sweep. Whatever is attached to it moves with it. */
  teleportBody(body: BodyHandle, position: Vec3Init, rotation: QuatInit = [0, 0, 0, 0]): void {
    return call((failure) => m.wasm.enf_world_teleport_body(m.pointerOf(this, World), m.toU64(body), m.put(position, 12, writeVec3), m.put(rotation, 16, writeQuat), failure), 0, m.nothing);
  }

  /**
   * Sets the poses that bodies' zones will have after the next step. `poses` lists the zones of
   * each body in turn.
   */
  poseZones(bodies: ArrayLike<BodyHandle>, poses: ArrayLike<ZonePoseInit>): void {
    return call((failure) => m.wasm.enf_world_pose_zones(m.pointerOf(this, World), m.putArray(bodies, BigUint64Array), bodies.length, m.putAll(poses, 28, writeZonePose), poses.length, failure), 0, m.nothing);
  }

  /** Sets the velocity that moves a body when you do not. */
  setVelocity(body: BodyHandle, velocity: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_set_velocity(m.pointerOf(this, World), m.toU64(body), m.put(velocity, 12, writeVec3), failure), 0, m.nothing);
  }

  /** Sets a body's health. Setting 0 destroys it, with no event. Setting more than 0 revives it. */
  setHealth(body: BodyHandle, health: number): void {
    return call((failure) => m.wasm.enf_world_set_health(m.pointerOf(this, World), m.toU64(body), health, failure), 0, m.nothing);
  }

  /** Does `setHealth` for many bodies. If any is invalid, none is set. */
  setHealths(bodies: ArrayLike<BodyHandle>, healths: ArrayLike<number>): void {
    return call((failure) => m.wasm.enf_world_set_healths(m.pointerOf(this, World), m.putArray(bodies, BigUint64Array), bodies.length, m.putArray(healths, Float32Array), healths.length, failure), 0, m.nothing);
  }

  /**
   * Sets the priorities of bodies, for weapons that choose their targets by priority. If any is
   * invalid, none is set.
   */
  setPriorities(bodies: ArrayLike<BodyHandle>, priorities: ArrayLike<number>): void {
    return call((failure) => m.wasm.enf_world_set_priorities(m.pointerOf(this, World), m.putArray(bodies, BigUint64Array), bodies.length, m.putArray(priorities, Float32Array), priorities.length, failure), 0, m.nothing);
  }

  /** Enables or disables a body. A disabled body still moves, but nothing hits it or aims at it. */
  setEnabled(body: BodyHandle, enabled: boolean): void {
    return call((failure) => m.wasm.enf_world_set_enabled(m.pointerOf(this, World), m.toU64(body), m.toBool(enabled), failure), 0, m.nothing);
  }

  /** Changes a body's team. Its shots in flight keep the old team. */
  setTeam(body: BodyHandle, team: Tag | string = 0n): void {
    return call((failure) => m.wasm.enf_world_set_team(m.pointerOf(this, World), m.toU64(body), m.toTag(team), failure), 0, m.nothing);
  }

  /** Puts a body in these target sets, and takes it out of all others. */
  setSets(body: BodyHandle, sets: ArrayLike<Tag | string>): void {
    return call((failure) => m.wasm.enf_world_set_sets(m.pointerOf(this, World), m.toU64(body), m.putAll(sets, 8, m.writeTag), sets.length, failure), 0, m.nothing);
  }

  /** Adds a solid box. `size` is its full size along each axis. */
  addBoxWall(wall: WallInit, size: Vec3Init): WallHandle {
    return call((failure, at) => m.wasm.enf_world_add_box_wall(m.pointerOf(this, World), m.put(wall, 56, writeWall), m.put(size, 12, writeVec3), at, failure), 8, (at) => m.readU64(at));
  }

  /** Adds a solid circle in 2D, or a solid sphere in 3D. */
  addBallWall(wall: WallInit, radius: number): WallHandle {
    return call((failure, at) => m.wasm.enf_world_add_ball_wall(m.pointerOf(this, World), m.put(wall, 56, writeWall), radius, at, failure), 8, (at) => m.readU64(at));
  }

  /**
   * Adds a 2D wall of lines from each vertex to the next. `vertices` has 2 numbers for each.
   * Repeat the first vertex to close the outline.
   */
  addPolylineWall(wall: WallInit, vertices: ArrayLike<number>): WallHandle {
    return call((failure, at) => m.wasm.enf_world_add_polyline_wall(m.pointerOf(this, World), m.put(wall, 56, writeWall), m.putArray(vertices, Float32Array), vertices.length, at, failure), 8, (at) => m.readU64(at));
  }

  /**
   * Adds a 3D triangle mesh. `vertices` has 3 numbers for each vertex, and `indices` has 3 for
   * each triangle. `surfaces` is empty, or has a tag for each triangle.
   */
  addMeshWall(wall: WallInit, vertices: ArrayLike<number>, indices: ArrayLike<number>, surfaces: ArrayLike<Tag | string> = []): WallHandle {
    return call((failure, at) => m.wasm.enf_world_add_mesh_wall(m.pointerOf(this, World), m.put(wall, 56, writeWall), m.putArray(vertices, Float32Array), vertices.length, m.putArray(indices, Uint32Array), indices.length, m.putAll(surfaces, 8, m.writeTag), surfaces.length, at, failure), 8, (at) => m.readU64(at));
  }

  /** Removes a wall. Projectiles that rested on it or stuck to it fly again. */
  removeWall(wall: WallHandle): void {
    return call((failure) => m.wasm.enf_world_remove_wall(m.pointerOf(this, World), m.toU64(wall), failure), 0, m.nothing);
  }

  /** Adds a force on physical projectiles that is the same throughout a box, or everywhere. */
  addUniformForce(force: UniformForceInit): ForceHandle {
    return call((failure, at) => m.wasm.enf_world_add_uniform_force(m.pointerOf(this, World), m.put(force, 40, writeUniformForce), at, failure), 8, (at) => m.readU64(at));
  }

  /** Adds a force on physical projectiles that acts around a point. */
  addRadialForce(force: RadialForceInit): ForceHandle {
    return call((failure, at) => m.wasm.enf_world_add_radial_force(m.pointerOf(this, World), m.put(force, 28, writeRadialForce), at, failure), 8, (at) => m.readU64(at));
  }

  /** Removes a force field. */
  removeForce(force: ForceHandle): void {
    return call((failure) => m.wasm.enf_world_remove_force(m.pointerOf(this, World), m.toU64(force), failure), 0, m.nothing);
  }

  /** Sets the velocity of the wind. */
  setWind(wind: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_set_wind(m.pointerOf(this, World), m.put(wind, 12, writeVec3), failure), 0, m.nothing);
  }

  /**
   * Launches a projectile, which starts to fly in the next step. It fails if the pool has no
   * room.
   */
  launch(shot: ShotInit): ProjectileHandle {
    return call((failure, at) => m.wasm.enf_world_launch(m.pointerOf(this, World), m.put(shot, 104, writeShot), at, failure), 8, (at) => m.readU64(at));
  }

  /**
   * Launches many projectiles. It returns each one's handle, or zero where the pool had no room.
   * If any shot is invalid, none is launched.
   */
  launchBatch(shots: ArrayLike<ShotInit>): BigUint64Array {
    return call((failure, at) => m.wasm.enf_world_launch_batch(m.pointerOf(this, World), m.putAll(shots, 104, writeShot), shots.length, at, failure), 8, (at) => m.view(at, BigUint64Array).slice());
  }

  /** Returns the number of live projectiles. */
  projectileCount(): number {
    return call((failure, at) => m.wasm.enf_world_projectile_count(m.pointerOf(this, World), at, failure), 4, (at) => m.readU32(at));
  }

  /** Returns a projectile's current state. */
  projectile(projectile: ProjectileHandle): ProjectileInfo {
    return call((failure, at) => m.wasm.enf_world_projectile(m.pointerOf(this, World), m.toU64(projectile), at, failure), 136, (at) => readProjectileInfo(at));
  }

  /** Returns whether a projectile is still alive. */
  hasProjectile(projectile: ProjectileHandle): boolean {
    return call((failure, at) => m.wasm.enf_world_has_projectile(m.pointerOf(this, World), m.toU64(projectile), at, failure), 1, (at) => m.readBool(at));
  }

  /** Returns the state of every projectile. To draw them, use `draw`, which is faster. */
  projectiles(): ProjectileInfo[] {
    return call((failure, at) => m.wasm.enf_world_projectiles(m.pointerOf(this, World), at, failure), 8, (at) => m.readAll(at, 136, readProjectileInfo));
  }

  /** Changes a projectile in flight. */
  changeProjectile(projectile: ProjectileHandle, change: ChangeInit): void {
    return call((failure) => m.wasm.enf_world_change_projectile(m.pointerOf(this, World), m.toU64(projectile), m.put(change, 128, writeChange), failure), 0, m.nothing);
  }

  /** Removes a projectile, with no splash and no children. */
  removeProjectile(projectile: ProjectileHandle): void {
    return call((failure) => m.wasm.enf_world_remove_projectile(m.pointerOf(this, World), m.toU64(projectile), failure), 0, m.nothing);
  }

  /**
   * Cancels the projectiles in an area, and returns how many. It leaves those of the team
   * `sparing`, and those that are immune.
   */
  cancel(area: AreaInit, sparing: Tag | string = 0n): number {
    return call((failure, at) => m.wasm.enf_world_cancel(m.pointerOf(this, World), m.put(area, 52, writeArea), m.toTag(sparing), at, failure), 4, (at) => m.readU32(at));
  }

  /** Starts a wave that cancels projectiles. */
  addWave(wave: WaveInit): void {
    return call((failure) => m.wasm.enf_world_add_wave(m.pointerOf(this, World), m.put(wave, 40, writeWave), failure), 0, m.nothing);
  }

  /**
   * Sends the projectiles in an area back, makes the body `by` their owner, and returns how
   * many.
   */
  reflect(area: AreaInit, by: BodyHandle): number {
    return call((failure, at) => m.wasm.enf_world_reflect(m.pointerOf(this, World), m.put(area, 52, writeArea), m.toU64(by), at, failure), 4, (at) => m.readU32(at));
  }

  /**
   * Moves the projectiles in an area to the same places in another world's playfield, where they
   * join `team`. It leaves those of the team `sparing`, and returns how many arrived.
   */
  transfer(area: AreaInit, other: World, sparing: Tag | string = 0n, team: Tag | string = 0n): number {
    return call((failure, at) => m.wasm.enf_world_transfer(m.pointerOf(this, World), m.put(area, 52, writeArea), m.pointerOf(other, World), m.toTag(sparing), m.toTag(team), at, failure), 4, (at) => m.readU32(at));
  }

  /**
   * Returns the first body or wall on the line between two points. It ignores sensors, the
   * shooter and the shooter's team.
   */
  raycast(from: Vec3Init, to: Vec3Init, shooter: BodyHandle = 0n): Contact {
    return call((failure, at) => m.wasm.enf_world_raycast(m.pointerOf(this, World), m.put(from, 12, writeVec3), m.put(to, 12, writeVec3), m.toU64(shooter), at, failure), 88, (at) => readContact(at));
  }

  /** Returns the first body or wall on the line between two points that passes a filter. */
  raycastFiltered(from: Vec3Init, to: Vec3Init, filter: FilterInit): Contact {
    return call((failure, at) => m.wasm.enf_world_raycast_filtered(m.pointerOf(this, World), m.put(from, 12, writeVec3), m.put(to, 12, writeVec3), m.put(filter, 40, writeFilter), at, failure), 88, (at) => readContact(at));
  }

  /**
   * Returns the first body or wall that a shape touches as its centre moves straight to `to`.
   * The shape does not turn on the way.
   */
  shapeCast(start: AreaInit, to: Vec3Init, filter: FilterInit = {}): ShapeHit {
    return call((failure, at) => m.wasm.enf_world_shape_cast(m.pointerOf(this, World), m.put(start, 52, writeArea), m.put(to, 12, writeVec3), m.put(filter, 40, writeFilter), at, failure), 96, (at) => readShapeHit(at));
  }

  /** Returns the bodies whose shapes or zones overlap an area. Walls hide nothing from it. */
  bodiesInArea(area: AreaInit, filter: FilterInit = {}): BigUint64Array {
    return call((failure, at) => m.wasm.enf_world_bodies_in_area(m.pointerOf(this, World), m.put(area, 52, writeArea), m.put(filter, 40, writeFilter), at, failure), 8, (at) => m.view(at, BigUint64Array).slice());
  }

  /** Returns the projectiles whose hitboxes overlap an area, in launch order. */
  projectilesIn(area: AreaInit): BigUint64Array {
    return call((failure, at) => m.wasm.enf_world_projectiles_in(m.pointerOf(this, World), m.put(area, 52, writeArea), at, failure), 8, (at) => m.view(at, BigUint64Array).slice());
  }

  /** Adds a gun. */
  addGun(gun: GunInit): GunHandle {
    return call((failure, at) => m.wasm.enf_world_add_gun(m.pointerOf(this, World), m.put(gun, 224, writeGun), at, failure), 8, (at) => m.readU64(at));
  }

  /** Removes a gun. The shots that it has fired keep flying. */
  removeGun(gun: GunHandle): void {
    return call((failure) => m.wasm.enf_world_remove_gun(m.pointerOf(this, World), m.toU64(gun), failure), 0, m.nothing);
  }

  /** Returns every gun, in the order in which they were added. */
  guns(): BigUint64Array {
    return call((failure, at) => m.wasm.enf_world_guns(m.pointerOf(this, World), at, failure), 8, (at) => m.view(at, BigUint64Array).slice());
  }

  /** Returns a gun's current state. */
  gun(gun: GunHandle): GunInfo {
    return call((failure, at) => m.wasm.enf_world_gun(m.pointerOf(this, World), m.toU64(gun), at, failure), 192, (at) => readGunInfo(at));
  }

  /**
   * Presses or releases a gun's trigger. A press and a release between two steps still count as
   * a press.
   */
  setTrigger(gun: GunHandle, down: boolean): void {
    return call((failure) => m.wasm.enf_world_set_trigger(m.pointerOf(this, World), m.toU64(gun), m.toBool(down), failure), 0, m.nothing);
  }

  /** Releases a gun's trigger, and drops its charge or the rest of its burst without firing. */
  cancelFire(gun: GunHandle): void {
    return call((failure) => m.wasm.enf_world_cancel_fire(m.pointerOf(this, World), m.toU64(gun), failure), 0, m.nothing);
  }

  /** Points a gun so that its shots land on a point in the world, allowing for their drop. */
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

  /** Moves a gun's mount. Both vectors are relative to its carrier, if it has one. */
  moveGun(gun: GunHandle, position: Vec3Init, direction: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_move_gun(m.pointerOf(this, World), m.toU64(gun), m.put(position, 12, writeVec3), m.put(direction, 12, writeVec3), failure), 0, m.nothing);
  }

  /** Gives a gun another weapon. Its cooldown, reload and heat carry over. */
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

  /**
   * Stops a gun from starting a shot for at least this many seconds, such as while it is being
   * drawn.
   */
  holdGun(gun: GunHandle, seconds: number): void {
    return call((failure) => m.wasm.enf_world_hold_gun(m.pointerOf(this, World), m.toU64(gun), seconds, failure), 0, m.nothing);
  }

  /**
   * For lag compensation: fires a gun's shots as if this many seconds ago, as far back as the
   * world's history goes.
   */
  setRewind(gun: GunHandle, seconds: number): void {
    return call((failure) => m.wasm.enf_world_set_rewind(m.pointerOf(this, World), m.toU64(gun), seconds, failure), 0, m.nothing);
  }

  /**
   * Applies a player's input to their guns; call it each frame. It points every gun at what the
   * ray hits, and works the trigger of the gun in hand. That gun waits for the cooldowns of the
   * others, so switching weapons never skips a cooldown.
   */
  control(guns: ArrayLike<GunHandle>, controls: ControlsInit): void {
    return call((failure) => m.wasm.enf_world_control(m.pointerOf(this, World), m.putArray(guns, BigUint64Array), guns.length, m.put(controls, 36, writeControls), failure), 0, m.nothing);
  }

  /**
   * Defines a weapon as a copy of another with changes, and returns the tag of its name.
   * `changes` is TOML, such as "weapon.pellets = 3" or "projectile.pierce = 1". To stack
   * upgrades, derive the next weapon from this one.
   */
  deriveWeapon(name: string, original: Tag | string, changes: string): Tag {
    return call((failure, at) => m.wasm.enf_world_derive_weapon(m.pointerOf(this, World), m.putText(name), m.toTag(original), m.putText(changes), at, failure), 8, (at) => m.readU64(at));
  }

  /** Returns a weapon's damage per second, and its reach in this world's gravity. */
  weaponStats(weapon: Tag | string): WeaponStats {
    return call((failure, at) => m.wasm.enf_world_weapon_stats(m.pointerOf(this, World), m.toTag(weapon), at, failure), 20, (at) => readWeaponStats(at));
  }

  /**
   * Adds an emitter, which starts its pattern in the next step. It stays in the world after the
   * pattern has finished, until you stop it.
   */
  addEmitter(emitter: EmitterInit, parameters: ArrayLike<ParameterInit> = []): EmitterHandle {
    return call((failure, at) => m.wasm.enf_world_add_emitter(m.pointerOf(this, World), m.put(emitter, 80, writeEmitter), m.putAll(parameters, 16, writeParameter), parameters.length, at, failure), 8, (at) => m.readU64(at));
  }

  /** Returns whether an emitter's pattern is still running. */
  isEmitting(emitter: EmitterHandle): boolean {
    return call((failure, at) => m.wasm.enf_world_is_emitting(m.pointerOf(this, World), m.toU64(emitter), at, failure), 1, (at) => m.readBool(at));
  }

  /** Moves an emitter. Both vectors are relative to its carrier, if it has one. */
  moveEmitter(emitter: EmitterHandle, position: Vec3Init, direction: Vec3Init): void {
    return call((failure) => m.wasm.enf_world_move_emitter(m.pointerOf(this, World), m.toU64(emitter), m.put(position, 12, writeVec3), m.put(direction, 12, writeVec3), failure), 0, m.nothing);
  }

  /** Changes what an emitter aims at. Its bullets in flight keep their target. */
  setEmitterTarget(emitter: EmitterHandle, target: BodyHandle = 0n): void {
    return call((failure) => m.wasm.enf_world_set_emitter_target(m.pointerOf(this, World), m.toU64(emitter), m.toU64(target), failure), 0, m.nothing);
  }

  /** Removes an emitter. The bullets that it has fired keep flying. */
  stopEmitter(emitter: EmitterHandle): void {
    return call((failure) => m.wasm.enf_world_stop_emitter(m.pointerOf(this, World), m.toU64(emitter), failure), 0, m.nothing);
  }

  /** Removes an emitter, and cancels its bullets and their children, even those that are immune. */
  clearEmitter(emitter: EmitterHandle): void {
    return call((failure) => m.wasm.enf_world_clear_emitter(m.pointerOf(this, World), m.toU64(emitter), failure), 0, m.nothing);
  }

  /**
   * Sets a pattern variable for one emitter and its bullets. With no emitter, it sets the
   * variable for all that have no value of their own.
   */
  setVariable(name: Tag | string, value: number, emitter: EmitterHandle = 0n): void {
    return call((failure) => m.wasm.enf_world_set_variable(m.pointerOf(this, World), m.toTag(name), value, m.toU64(emitter), failure), 0, m.nothing);
  }

  /** Sets the difficulty that patterns read, from 0 to 1. */
  setRank(rank: number): void {
    return call((failure) => m.wasm.enf_world_set_rank(m.pointerOf(this, World), rank, failure), 0, m.nothing);
  }

  /**
   * Returns what happened in the last `step` or `advance`, and in the calls before it, in
   * time order.
   */
  events(): WorldEvent[] {
    return call((failure, at) => m.wasm.enf_world_events(m.pointerOf(this, World), at, failure), 8, (at) => m.readAll(at, 208, readWorldEvent));
  }

  /**
   * Returns an id for each of the events that `events` returns. When a rollback runs a tick
   * again, an event that happens again has the same id, so a game can play each effect once.
   */
  eventIds(): BigUint64Array {
    return call((failure, at) => m.wasm.enf_world_event_ids(m.pointerOf(this, World), at, failure), 8, (at) => m.view(at, BigUint64Array).slice());
  }

  /** Returns everything to draw, ready for instanced rendering. */
  draw(options: DrawOptionsInit = {}): Drawing {
    return call((failure, at) => m.wasm.enf_world_draw(m.pointerOf(this, World), m.put(options, 12, writeDrawOptions), at, failure), 40, (at) => readDrawing(at));
  }

  /**
   * Starts a tick against your own physics world, whose colliders act as walls. If it returns no
   * queries, the tick is done. Otherwise the world is unchanged, and waits for `resumeStep`.
   */
  beginStep(): Query[] {
    return call((failure, at) => m.wasm.enf_world_begin_step(m.pointerOf(this, World), at, failure), 8, (at) => m.readAll(at, 88, readQuery));
  }

  /**
   * Continues a tick, given an answer to each of the last queries. If it returns no more
   * queries, the tick is done.
   */
  resumeStep(answers: ArrayLike<AnswerInit>): Query[] {
    return call((failure, at) => m.wasm.enf_world_resume_step(m.pointerOf(this, World), m.putAll(answers, 56, writeAnswer), answers.length, at, failure), 8, (at) => m.readAll(at, 88, readQuery));
  }

  /** Opens a saved game, which may come from any platform or language. */
  static fromBytes(bytes: ArrayLike<number>): World {
    return m.own(Object.create(World.prototype), call((failure, at) => m.wasm.enf_world_from_bytes(m.putArray(bytes, Uint8Array), bytes.length, at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_world_free);
  }

  /**
   * Returns a hash of the whole state. Worlds that were given the same calls have the same
   * checksum, on every CPU and in every language.
   */
  checksum(): bigint {
    return call((failure, at) => m.wasm.enf_world_checksum(m.pointerOf(this, World), at, failure), 8, (at) => m.readU64(at));
  }

  /**
   * Describes the first thing that differs from a snapshot, to track down a desync. It returns
   * an empty string if nothing differs. It is slow.
   */
  firstDifference(snapshot: Snapshot): string {
    return call((failure, at) => m.wasm.enf_world_first_difference(m.pointerOf(this, World), m.pointerOf(snapshot, Snapshot), at, failure), 4, (at) => m.readText(at));
  }

  /** Makes a snapshot of the world as it is now. */
  makeSnapshot(): Snapshot {
    return m.own(Object.create(Snapshot.prototype), call((failure, at) => m.wasm.enf_world_make_snapshot(m.pointerOf(this, World), at, failure), 4, (at) => m.readU32(at)), m.wasm.enf_snapshot_free);
  }

  /** Copies the world into an existing snapshot. */
  save(snapshot: Snapshot): void {
    return call((failure) => m.wasm.enf_world_save(m.pointerOf(this, World), m.pointerOf(snapshot, Snapshot), failure), 0, m.nothing);
  }

  /**
   * Rolls the world back to a snapshot. The handles of that moment are valid again, and the same
   * calls give the same results.
   */
  restore(snapshot: Snapshot): void {
    return call((failure) => m.wasm.enf_world_restore(m.pointerOf(this, World), m.pointerOf(snapshot, Snapshot), failure), 0, m.nothing);
  }

  /**
   * Returns a saved game: the whole world, with its definitions and walls. Any later release can
   * open it.
   */
  toBytes(): Uint8Array {
    return call((failure, at) => m.wasm.enf_world_to_bytes(m.pointerOf(this, World), at, failure), 8, (at) => m.view(at, Uint8Array).slice());
  }

  /** Starts to record every call, with a keyframe each time that this many ticks have run. */
  startRecording(ticks: number): void {
    return call((failure) => m.wasm.enf_world_start_recording(m.pointerOf(this, World), m.toU32(ticks), failure), 0, m.nothing);
  }

  /** Stops recording, and returns the bytes of a file for the command "enfilade replay". */
  stopRecording(): Uint8Array {
    return call((failure, at) => m.wasm.enf_world_stop_recording(m.pointerOf(this, World), at, failure), 8, (at) => m.view(at, Uint8Array).slice());
  }

  /**
   * Returns one gun's timers, ammunition, heat and position in its sequence of random spreads,
   * for client prediction.
   */
  saveGun(gun: GunHandle): Uint8Array {
    return call((failure, at) => m.wasm.enf_world_save_gun(m.pointerOf(this, World), m.toU64(gun), at, failure), 8, (at) => m.view(at, Uint8Array).slice());
  }

  /**
   * Gives a gun the state that `saveGun` returned, in this world or in another of the same
   * release.
   */
  restoreGun(gun: GunHandle, bytes: ArrayLike<number>): void {
    return call((failure) => m.wasm.enf_world_restore_gun(m.pointerOf(this, World), m.toU64(gun), m.putArray(bytes, Uint8Array), bytes.length, failure), 0, m.nothing);
  }
}

/** Something that moves, can be aimed at, or can be damaged. */
export interface BodyInit {
  /** The body's shape. With no shape and no zones, nothing hits it. */
  shape?: ShapeInit | undefined;
  /** The body's position. */
  position?: Vec3Init | undefined;
  /** The body's rotation. */
  rotation?: QuatInit | undefined;
  /** The velocity that moves the body in each tick for which you do not call `moveBody`. */
  velocity?: Vec3Init | undefined;
  /**
   * How fast the body turns in each tick for which you do not call `turnBody`, in degrees a
   * second: anticlockwise in 2D, and about +y in 3D.
   */
  spin?: number | undefined;
  /** The body's health. With 0, the default, it is indestructible. */
  health?: number | undefined;
  /** The body's mass. If it has one, impulses change its velocity. */
  mass?: number | undefined;
  /**
   * The graze distance. A projectile that comes this near to the body's shapes is reported as a
   * graze, once.
   */
  graze?: number | undefined;
  /** The body's priority, for weapons that choose their targets by it. */
  priority?: number | undefined;
  /** The collision layers, which are matched against a projectile's mask; 1 by default. */
  layers?: number | undefined;
  /** Whether the body stops and bounces shots, blocks sight and shields splash, as a wall does. */
  solid?: boolean | undefined;
  /** Whether the body only reports each projectile that enters it, once, and stops none. */
  sensor?: boolean | undefined;
  /** The body's team. Shots from the same team pass through it. */
  team?: Tag | string | undefined;
  /** The surface tag that hits on the body report. */
  surface?: Tag | string | undefined;
  /** A value of your own, which the body's events report. */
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
  /** The name that hits on the zone report. */
  name?: Tag | string | undefined;
  /** The zone's shape. */
  shape?: ShapeInit | undefined;
  /** The zone's position, relative to the body. */
  position?: Vec3Init | undefined;
  /** The zone's rotation, relative to the body. */
  rotation?: QuatInit | undefined;
  /** Multiplies the damage of hits on the zone; 1 by default. */
  multiplier?: number | undefined;
  /** A surface tag to report instead of the body's. */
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

/** A body's resistance to one type of damage. */
export interface ArmourInit {
  /** The damage type, as projectiles' definitions name it. */
  damageType?: Tag | string | undefined;
  /** The fraction of the damage that it stops. A negative fraction is a weakness. */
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

/** A zone's position and rotation, relative to its body. */
export interface ZonePoseInit {
  /** The zone's position. */
  position?: Vec3Init | undefined;
  /** The zone's rotation. */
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

/** A body's current state. */
export interface BodyInfo {
  /** Where the body is, or where it was destroyed. */
  position: Vec3;
  /** The body's rotation. */
  rotation: Quat;
  /** The velocity that moves the body when you do not. */
  velocity: Vec3;
  /**
   * The body's health, which is unset if it is indestructible. At 0 nothing hits it, but its
   * handle is valid until you remove it.
   */
  health: number | undefined;
  /** Whether the body can be hit and aimed at. */
  enabled: boolean;
  /** The body's team. */
  team: Tag;
  /** The body's user value. */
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

/** A piece of static level geometry. Its shape is given by the call that adds it. */
export interface WallInit {
  /** The wall's position. */
  position?: Vec3Init | undefined;
  /** The wall's rotation. */
  rotation?: QuatInit | undefined;
  /** The collision layers, which are matched against a projectile's mask; 1 by default. */
  layers?: number | undefined;
  /** The surface tag. Hits report it, and a projectile's definition can respond to it. */
  surface?: Tag | string | undefined;
  /** A value of your own, which the wall's events report. */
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

/** A force that is the same throughout a box, or everywhere. */
export interface UniformForceInit {
  /** The force. */
  force?: Vec3Init | undefined;
  /** The box in which it acts. If this is unset, it acts everywhere. */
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

/** A force that pushes away from a point, and swirls around it. */
export interface RadialForceInit {
  /** The centre. */
  position?: Vec3Init | undefined;
  /** How far from the centre it acts. */
  radius?: number | undefined;
  /** The force away from the centre. A negative one attracts. */
  push?: number | undefined;
  /** The force around the centre: anticlockwise in 2D, and about +y in 3D. */
  swirl?: number | undefined;
  /** Whether both forces fall off linearly, to zero at the radius. */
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
  /** The name of the projectile's definition. */
  projectile?: Tag | string | undefined;
  /** Where it starts. */
  position?: Vec3Init | undefined;
  /** Its velocity, in units a second. */
  velocity?: Vec3Init | undefined;
  /** The direction that it points in if its velocity is zero; +x by default. */
  heading?: Vec3Init | undefined;
  /** Overrides the definition's turn rate, in degrees a second. */
  turnRate?: number | undefined;
  /** Overrides the definition's acceleration along its heading. */
  acceleration?: number | undefined;
  /** Overrides the definition's colour. */
  colour?: ColourInit | undefined;
  /** The clock that it runs on. */
  clock?: number | undefined;
  /**
   * For lag compensation: fires it as if this many seconds ago, as far back as the world's
   * history goes.
   */
  rewind?: number | undefined;
  /** The body that fired it. */
  owner?: BodyHandle | undefined;
  /** Its team; by default its owner's. */
  team?: Tag | string | undefined;
  /** The body that it homes on. */
  target?: BodyHandle | undefined;
  /** A value of your own, which its events report and its children inherit. */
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

/** A projectile's current state. */
export interface ProjectileInfo {
  /** Its handle. */
  handle: ProjectileHandle;
  /** Its number in the world's launch order, from 1. */
  serial: number;
  /** The name of its definition. */
  definition: Tag;
  /** The body that fired it. */
  owner: BodyHandle;
  /** The gun that fired it or its parent. */
  gun: GunHandle;
  /** The emitter that fired it or its parent. */
  emitter: EmitterHandle;
  /** Its user value. */
  user: bigint;
  /** The body that it homes on. */
  target: BodyHandle;
  /** Its team. */
  team: Tag;
  /** Its age in seconds, on its own clock. It is negative during a launch delay. */
  age: number;
  /** Its position. */
  position: Vec3;
  /** Its velocity. If it is attached to a body, this is relative to the body. */
  velocity: Vec3;
  /** The unit vector that it points along. */
  heading: Vec3;
  /** Its speed along its heading, which is negative if it flies backward. */
  speed: number;
  /** How fast it turns, in degrees a second. */
  turnRate: number;
  /** Its acceleration along its heading. */
  acceleration: number;
  /** Its tint. */
  colour: Colour;
  /** The clock that it runs on. */
  clock: number;
  /** Whether it has come to rest, or has stuck to something. */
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

/** Changes to make to a projectile. Whatever is unset stays as it is. */
export interface ChangeInit {
  /** Its new position. It moves there at once, with no sweep. */
  position?: Vec3Init | undefined;
  /** Its new heading, which can have any length except zero. */
  heading?: Vec3Init | undefined;
  /** Its new speed along its heading. */
  speed?: number | undefined;
  /** An impulse to add to its momentum. Only a physical projectile accepts one. */
  impulse?: Vec3Init | undefined;
  /** Its new turn rate, in degrees a second. */
  turnRate?: number | undefined;
  /** Its new acceleration along its heading. */
  acceleration?: number | undefined;
  /** Its new tint. */
  colour?: ColourInit | undefined;
  /** The body to home on, or zero for none. */
  target?: BodyHandle | undefined;
  /** Its new team, or zero for none. */
  team?: Tag | string | undefined;
  /** The body to attach it to, so that it flies relative to that body, or zero to detach it. */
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

/** A shape at a position and rotation in the world. */
export interface Area {
  /** The shape. */
  shape: Shape;
  /** The position of the shape's centre. */
  position: Vec3;
  /** The shape's rotation. */
  rotation: Quat;
}

function readArea(at: number): Area {
  return {
    shape: readShape(at),
    position: readVec3(at + 24),
    rotation: readQuat(at + 36),
  };
}

/** A shape at a position and rotation in the world. */
export interface AreaInit {
  /** The shape. */
  shape?: ShapeInit | undefined;
  /** The position of the shape's centre. */
  position?: Vec3Init | undefined;
  /** The shape's rotation. */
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

/** A circle or sphere that grows, and cancels the projectiles inside it at the start of each tick. */
export interface WaveInit {
  /** Its centre. */
  position?: Vec3Init | undefined;
  /** How fast its radius grows, in units a second. */
  speed?: number | undefined;
  /** The radius at which it ends. */
  radius?: number | undefined;
  /** The team whose projectiles it does not cancel. */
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

/** Chooses the bodies and walls that a query can find. The default finds everything but sensors. */
export interface FilterInit {
  /** Only bodies and walls whose layers share a bit with this are found; all bits by default. */
  mask?: number | undefined;
  /** The body that is asking, which is skipped. */
  owner?: BodyHandle | undefined;
  /** The team whose bodies are skipped; by default the owner's. */
  team?: Tag | string | undefined;
  /** One more body to skip. */
  ignore?: BodyHandle | undefined;
  /** Whether to find the team's bodies after all. */
  friendlyFire?: boolean | undefined;
  /** Whether to find the owner after all. */
  selfHits?: boolean | undefined;
  /** Whether to find sensors too. Only `mask` and `ignore` apply to a sensor. */
  sensors?: boolean | undefined;
}

function writeFilter(at: number, value: FilterInit): void {
  for (const key in m.record(value)) {
    switch (key) {
      case "mask": if (value.mask !== undefined) { m.writeBool(at + 0, true); m.writeU32(at + 4, value.mask); } break;
      case "owner": if (value.owner !== undefined) { m.writeU64(at + 8, value.owner); } break;
      case "team": if (value.team !== undefined) { m.writeTag(at + 16, value.team); } break;
      case "ignore": if (value.ignore !== undefined) { m.writeU64(at + 24, value.ignore); } break;
      case "friendlyFire": if (value.friendlyFire !== undefined) { m.writeBool(at + 32, value.friendlyFire); } break;
      case "selfHits": if (value.selfHits !== undefined) { m.writeBool(at + 33, value.selfHits); } break;
      case "sensors": if (value.sensors !== undefined) { m.writeBool(at + 34, value.sensors); } break;
      default: m.refuse(`a Filter has no \`${key}\``);
    }
  }
}

/** A point on a target's surface. */
export interface Contact {
  /** What the surface belongs to. Its kind is none for a miss. */
  target: Target;
  /** The target's user value. */
  targetUser: bigint;
  /** The point, in world space. */
  position: Vec3;
  /** The surface's unit normal at the point. */
  normal: Vec3;
  /** The name of the body's zone that the point is on, if any. */
  zone: Tag;
  /** The surface's tag, if it has one. */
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

/** What a shape cast found. For a miss, the kind of its contact's target is none. */
export interface ShapeHit {
  /**
   * The fraction of its move, from 0 to 1, that the shape made before it touched. It is 0 for a
   * shape that starts overlapping, and 1 for a miss.
   */
  fraction: number;
  /** What the shape touched, and where. */
  contact: Contact;
}

function readShapeHit(at: number): ShapeHit {
  return {
    fraction: m.readF32(at),
    contact: readContact(at + 8),
  };
}

const aimModes = ["manual", "assisted", "automatic"] as const;
/**
 * How a gun chooses where to fire.
 * - "manual": It fires where it is pointed.
 * - "assisted": It fires at the target nearest to where it is pointed. With no target, it fires where it is pointed.
 * - "automatic": It fires at the best target, and holds fire without one. Its trigger starts pressed.
 */
export type AimMode = (typeof aimModes)[number];

/** The angles that a turret stays between, in degrees. */
export interface LimitsInit {
  /** The lower limit. */
  least?: number | undefined;
  /** The upper limit. */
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
  /** How fast it turns, in degrees a second. */
  turnRate?: number | undefined;
  /** The limits of its angle. By default it turns all the way round. */
  arc?: LimitsInit | undefined;
  /** The angle that it starts at. */
  angle?: number | undefined;
  /** The limits of its pitch, in 3D; by default from -90 to 90. */
  pitch?: LimitsInit | undefined;
  /** How fast it pitches, in degrees a second; by default the turn rate. */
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

/** The animation clip and the sound that a tower's event tells the game to play. */
export interface TowerCueInit {
  /** The name of the animation clip. */
  clip?: Tag | string | undefined;
  /** The name of the sound. */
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
  /** What to play when it becomes idle. */
  onIdle?: TowerCueInit | undefined;
  /** What to play when it starts to deploy. */
  onDeploy?: TowerCueInit | undefined;
  /** What to play when it starts to fire. */
  onFiring?: TowerCueInit | undefined;
  /** What to play when it starts to stow. */
  onStow?: TowerCueInit | undefined;
  /** What to play when it dies. */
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
  /** The name of the weapon that it fires. */
  weapon?: Tag | string | undefined;
  /** The body that carries and owns it. The gun is on that body's team. */
  carrier?: BodyHandle | undefined;
  /** The position of its pivot, relative to the carrier if it has one. */
  position?: Vec3Init | undefined;
  /** The direction of its mount, relative to the carrier if it has one; +x by default. */
  direction?: Vec3Init | undefined;
  /** The muzzle's distance from the pivot. */
  barrel?: number | undefined;
  /** How it chooses where to fire. */
  aim?: AimMode | undefined;
  /** The clock that it and its shots run on. */
  clock?: number | undefined;
  /** Its turret. Without one it aims instantly. */
  turret?: TurretInit | undefined;
  /** If this is set, the gun is a tower. */
  tower?: TowerInit | undefined;
  /** A team to use instead of its carrier's. */
  team?: Tag | string | undefined;
  /** Seeds its random spread, so that guns with the same id in two worlds get the same spread. */
  id?: bigint | number | undefined;
  /** A value of your own, which its events report and its shots inherit. */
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

/** A gun's current state. */
export interface GunInfo {
  /** The name of the weapon that it fires. */
  weapon: Tag;
  /** The body that carries it. */
  carrier: BodyHandle;
  /** What it is doing. */
  state: GunState;
  /** What its tower is doing, if it is one. */
  tower: TowerState | undefined;
  /** How far through its charge or cooldown it is, from 0 to 1. */
  progress: number;
  /** The seconds of cooldown that it has left. */
  cooldownLeft: number;
  /** What it is tracking. */
  target: Target;
  /** The position of its pivot in the world. It is unset once its carrier is gone. */
  pivot: Vec3 | undefined;
  /** The unit vector that its barrel points along. */
  aim: Vec3;
  /** Its turret's angle, in degrees. */
  turretAngle: number;
  /** Its turret's pitch, in degrees. */
  turretPitch: number;
  /** Where its beam starts, while the beam is on. */
  beamStart: Vec3 | undefined;
  /** Where its beam ends, while the beam is on. */
  beamEnd: Vec3 | undefined;
  /** The rounds in its magazine, or 4,294,967,295 if it has no magazine. */
  rounds: number;
  /** The rounds that it has besides its magazine. 4,294,967,295 means unlimited. */
  reserve: number;
  /** How far through a reload it is, from 0 to 1. It is unset if it is not reloading. */
  reloading: number | undefined;
  /** Its heat, from 0 to 1. */
  heat: number;
  /** How far it has spun up, from 0 at rest to 1 at its full rate of fire. */
  spin: number;
  /** The full angle of its next shot's spread, in degrees. */
  spread: number;
  /** The degrees by which recoil has raised its aim. */
  recoil: number;
  /** The number of shots that it has fired. */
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

/** A player's input for one frame. */
export interface ControlsInit {
  /** The start of the aiming ray from their mouse, stick or camera. */
  origin?: Vec3Init | undefined;
  /** The direction of the aiming ray. Zero leaves the guns pointed as they were. */
  direction?: Vec3Init | undefined;
  /**
   * The distance along the ray at which shots converge if it hits nothing nearer; 1,000 by
   * default.
   */
  fallbackDistance?: number | undefined;
  /** The index of the gun in hand. An index past the last gun means that they hold none. */
  activeWeapon?: number | undefined;
  /** Whether the trigger is pressed. */
  fire?: boolean | undefined;
  /** Whether they are asking to reload. */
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
  /**
   * The damage of one shot. It counts all pellets and barrels, splash, a full charge and the
   * average of critical hits.
   */
  damagePerShot: number;
  /** The full rate of fire. */
  shotsPerSecond: number;
  /** The damage per second at the full rate of fire. */
  burstDamagePerSecond: number;
  /** The damage per second in the long run, with reloading and overheating. */
  sustainedDamagePerSecond: number;
  /** The furthest distance that a shot travels. */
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

/** A pattern, and the place where it runs. */
export interface EmitterInit {
  /** The name of the pattern. */
  pattern?: Tag | string | undefined;
  /** The body that carries it and owns its bullets. It stops when that body is destroyed. */
  carrier?: BodyHandle | undefined;
  /** Its position, relative to the carrier if it has one. */
  position?: Vec3Init | undefined;
  /**
   * The direction that its angles are measured from, relative to the carrier if it has one; +x
   * by default.
   */
  direction?: Vec3Init | undefined;
  /** The body that it aims at. */
  target?: BodyHandle | undefined;
  /** A team to use instead of its carrier's. */
  team?: Tag | string | undefined;
  /** The seconds before it starts. */
  delay?: number | undefined;
  /** The clock that it and its bullets run on. */
  clock?: number | undefined;
  /** A value of your own, which its events report and its bullets inherit. */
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
  /** The parameter's name. */
  name?: Tag | string | undefined;
  /** The value to give it. */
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
 * The kinds of thing that can be hit.
 * - "none": Nothing.
 * - "body": A body.
 * - "projectile": A projectile that has health.
 * - "wall": A wall.
 * - "host": A collider in your own physics world.
 */
export type TargetKind = (typeof targetKinds)[number];

/** Something that can be hit. Its kind says which one of the other fields is set. */
export interface Target {
  /** What it is. */
  kind: TargetKind;
  /** The body, if it is one. */
  body: BodyHandle;
  /** The projectile, if it is one. */
  projectile: ProjectileHandle;
  /** The wall, if it is one. */
  wall: WallHandle;
  /** The id that you gave in an answer, if it is your own collider. */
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
 * The kinds of event. Each sets `tick` and `time`, and the fields that it lists.
 * - "other": None of these.
 * - "launched": A projectile was launched. It is reported only if the world's settings ask for launches. It sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `position`, `vector` (the velocity).
 * - "hit": A projectile hit something. It sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `target`, `targetUser`, `position`, `normal`, `zone`, `surface`, `damage`, `critical`, `vector` (the impulse).
 * - "bounced": A projectile bounced. It sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `target`, `targetUser`, `position`, `normal`, `zone`, `surface`, `vector` (the impulse).
 * - "exited": A projectile came out of something that it had penetrated. It sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `target`, `targetUser`, `position`, `normal`, `zone`, `surface`.
 * - "sensed": A projectile entered a sensor. It sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `target`, `targetUser`, `position`, `normal`, `zone`, `surface`.
 * - "grazed": A projectile came within a body's graze distance for the first time. It sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `target`, `targetUser`, `position`, `normal`, `zone`, `surface`.
 * - "splashed": A projectile's splash reached a body. It sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `target`, `targetUser`, `damage`, `vector` (the impulse).
 * - "detonated": A projectile's fuse went off. It sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `position`.
 * - "expired": A projectile outlived its lifetime or left the bounds. It is reported only if the world's settings ask for expiries. It sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `position`.
 * - "cancelled": A projectile was cancelled. It sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `position`.
 * - "destroyed": Damage took the health of a body or a projectile to 0. It sets `target`, `targetUser`, `owner`.
 * - "dropped": A projectile was not launched, because the pool had no room for it. It sets `definition`.
 * - "effect_started": The game should start an effect that a projectile's definition names. It sets `effect`, `name`, `stage`, `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `position`, `normal`.
 * - "effect_stopped": The game should stop an effect that it started. It sets `effect`, `name`, `stage`, `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `position`, `normal`.
 * - "gun": A gun changed state. It sets `gun`, `user`, `gunState`.
 * - "volley": A gun fired from one barrel. One event covers all the pellets. It sets `gun`, `user`, `definition`, `position`, `vector` (the direction), `target`.
 * - "burned": A gun's beam was on one thing for a tick, or for a part of one. It sets `gun`, `user`, `target`, `targetUser`, `position`, `normal`, `zone`, `surface`, `damage`.
 * - "reloading": A gun began to reload. It sets `gun`, `user`.
 * - "reloaded": A gun finished reloading. It sets `gun`, `user`.
 * - "overheated": A gun overheated. It sets `gun`, `user`.
 * - "tower": A tower changed state. It sets `gun`, `user`, `towerState`, `name`, `sound`.
 * - "signal": A pattern reached an emit step. It sets `name`, `emitter`, `user`, `position`.
 * - "finished": An emitter's pattern ended. It sets `emitter`, `user`.
 * - "fault": A definition passed one of the engine's limits, and was stopped. The world keeps running. It sets `definition`, `fault`.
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

const faults = ["none", "too_many_launches", "endless", "too_deep", "bad_number", "filled_the_pool", "too_much_work"] as const;
/**
 * The reason why a definition was stopped.
 * - "none": None of these.
 * - "too_many_launches": It launched too many projectiles in one tick.
 * - "endless": It ran too many operations in one tick, as a loop with no wait does.
 * - "too_deep": It nested its calls or branches too deeply.
 * - "bad_number": One of its formulas gave a value that is not finite, or is out of range.
 * - "filled_the_pool": Its bullets fired bullets until the pool was full.
 * - "too_much_work": The tick had too many hits, timers or shots. For the rest of that tick guns wait, and a projectile that touches anything expires.
 */
export type Fault = (typeof faults)[number];

/** Something that happened in a world. The fields that its kind does not set are zero. */
export interface WorldEvent {
  /** What happened. */
  kind: EventKind;
  /** Whether it was a critical hit. */
  critical: boolean;
  /** A gun's new state. */
  gunState: GunState;
  /** A tower's new state. */
  towerState: TowerState;
  /** The part of a projectile's life that an effect shows. */
  stage: EffectStage;
  /** The reason why a definition was stopped. */
  fault: Fault;
  /** The tick that it happened in, counting from 0. */
  tick: number;
  /** When it happened, in seconds since the world began. */
  time: number;
  /** The projectile, which may have ended. */
  projectile: ProjectileHandle;
  /** The projectile's number in the world's launch order, from 1. */
  serial: number;
  /** The name of a projectile's definition, a weapon, or what was stopped. */
  definition: Tag;
  /** The body that fired the projectile, or that destroyed the target. */
  owner: BodyHandle;
  /** The gun, or the one that fired the projectile. */
  gun: GunHandle;
  /** The emitter, or the one that fired the projectile. */
  emitter: EmitterHandle;
  /** The user value of the projectile, gun or emitter. */
  user: bigint;
  /** What was touched, destroyed or aimed at. */
  target: Target;
  /** The user value of what was touched or destroyed. */
  targetUser: bigint;
  /** Where it happened. */
  position: Vec3;
  /** The surface's normal, or the heading of an effect that is not a hit. */
  normal: Vec3;
  /** The name of the body's zone that was touched. */
  zone: Tag;
  /** The tag of the surface that was touched. */
  surface: Tag;
  /** A velocity, an impulse or a direction, as the kind says. */
  vector: Vec3;
  /** The damage dealt. It can be more than the health that was left. */
  damage: number;
  /** The name of an effect, a signal or a tower's animation clip. */
  name: Tag;
  /** The name of a tower's sound. */
  sound: Tag;
  /** Identifies one instance of an effect, in both its start and its stop. */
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
 * How the floats of each instance are laid out. The transforms place a mesh of size 1 that points
 * along +x.
 * - "compact": The fastest layout: position, unit direction and full size, then a float whose bytes are RGBA. It is padded to 8 floats in 2D and 12 in 3D.
 * - "matrices": A column-major matrix of 16 floats, like Unity's Matrix4x4 and the instance matrices of three.js. The colours come in a list of their own.
 * - "multi_mesh": The buffer of a Godot MultiMesh with colours: a row-major transform, then RGBA. That is 12 floats in 2D and 16 in 3D.
 */
export type Layout = (typeof layouts)[number];

/** Options for `draw`. */
export interface DrawOptionsInit {
  /** The layout of each instance. */
  layout?: Layout | undefined;
  /** Whether to return each instance's handle, age and user value too. */
  details?: boolean | undefined;
  /**
   * The fraction of the last tick to draw at, from 0 to 1. By default it is the end of the tick,
   * or after `advance`, the time left over.
   */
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

/** A run of instances that one draw call can draw. */
export interface Batch {
  /** The name of their sprite. */
  sprite: Tag;
  /** The name of their mesh. */
  mesh: Tag;
  /** The index of the first instance. */
  first: number;
  /** The number of instances. */
  count: number;
  /** Their drawing layer. Higher layers are drawn later. */
  layer: number;
  /** Whether they use additive blending. */
  additive: boolean;
  /**
   * Whether they cannot do damage yet: they are in a launch delay, or are lasers that are still
   * showing their warning.
   */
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

/** Extra data about an instance. */
export interface Detail {
  /** The instance's projectile. */
  handle: ProjectileHandle;
  /** The projectile's user value. */
  user: bigint;
  /** The projectile's age in seconds. It is negative during a launch delay. */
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
  /** The number of floats in each instance. */
  stride: number;
  /** The instances, batch by batch. */
  instances: Float32Array;
  /** With the matrix layout only: each instance's sRGB red, green, blue and alpha, from 0 to 1. */
  colours: Float32Array;
  /** The batches, in drawing order. */
  batches: Batch[];
  /** The details of each instance, if the options asked for them. */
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

/**
 * A shape cast for your own physics world: find the first thing that the shape hits as it moves in
 * a straight line.
 */
export interface Query {
  /** Where the shape's centre starts. */
  from: Vec3;
  /** Where the shape's centre ends. */
  to: Vec3;
  /** The shape. A point asks for a ray cast. */
  shape: Shape;
  /** The shape's rotation, which stays the same throughout. */
  rotation: Quat;
  /** The projectile's collision mask. */
  mask: number;
  /** The id of a collider to ignore, because the projectile is passing through it. */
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

/** The result of a query. */
export interface AnswerInit {
  /** Whether the shape hit something. If not, the other fields are ignored. */
  hit?: boolean | undefined;
  /**
   * The fraction of the way at which it hit, from 0 to 1. Give 0 for a shape that starts inside
   * the collider.
   */
  share?: number | undefined;
  /** The point that was hit, on the collider's surface. */
  point?: Vec3Init | undefined;
  /** The surface's normal at that point. */
  normal?: Vec3Init | undefined;
  /**
   * How far the line continues inside the collider. It is used only for surfaces that a
   * projectile penetrates.
   */
  thickness?: number | undefined;
  /** The surface's tag. */
  surface?: Tag | string | undefined;
  /** Your own id for the collider, which events report as their target. */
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

/**
 * The whole state of a world at one moment, for rollback. Saving into the same snapshot again
 * reuses its memory.
 */
export class Snapshot extends m.Resource {
  private constructor() {
    super();
  }
}

/**
 * Returns an anticlockwise 2D rotation. It has the same bits on every CPU, which your own
 * trigonometry may not.
 */
export function rotationFromDegrees(degrees: number): Quat {
  return call((failure, at) => m.wasm.enf_rotation_from_degrees(degrees, at, failure), 16, (at) => readQuat(at));
}

/**
 * Returns a 3D rotation from degrees: a roll about +x, then a pitch that lifts +x toward +y, then
 * a yaw about +y.
 */
export function rotationFromAngles(yaw: number, pitch: number, roll: number): Quat {
  return call((failure, at) => m.wasm.enf_rotation_from_angles(yaw, pitch, roll, at, failure), 16, (at) => readQuat(at));
}

/**
 * Returns a number that goes up whenever the same calls may give different results. Network peers
 * must have the same one.
 */
export function simulationVersion(): number {
  return call((failure, at) => m.wasm.enf_simulation_version(at, failure), 4, (at) => m.readU32(at));
}
