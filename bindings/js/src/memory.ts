// The support code for the generated classes: WebAssembly's memory, a stack for arguments in it, and errors.

import type { Diagnostic, Failure, Status, Tag } from "./generated.js";

type Export = (...values: (number | bigint)[]) => number;
type Writer<T> = (at: number, value: T) => void;
type TypedArray<T> = { new (buffer: ArrayBuffer, at: number, length: number): T; BYTES_PER_ELEMENT: number };

/** Why a call failed. Unless its status is "panic", the call changed nothing. */
export class EnfiladeError extends Error {
  override readonly name = "EnfiladeError";
  readonly status: Status;
  /** For a file or text, each of its errors with its position. */
  readonly diagnostics: Diagnostic[];

  constructor({ status, message, diagnostics }: Failure) {
    super(message);
    this.status = status;
    this.diagnostics = diagnostics;
  }
}

export function refuse(message: string, status: Status = "invalid"): never {
  throw new EnfiladeError({ status, message, diagnostics: [] });
}

const STACK_BYTES = 1 << 20;

export let wasm: Record<string, Export>;
let memory: WebAssembly.Memory;
let data: DataView<ArrayBuffer>;
let bytes: Uint8Array<ArrayBuffer>;
let top = 0;
let stackEnd = 0;
/** The address and words of each argument that the stack had no room for. */
const spilled: [number, number][] = [];

export function attach({ exports }: WebAssembly.Instance): void {
  wasm = exports as Record<string, Export>;
  memory = exports.memory as WebAssembly.Memory;
  top = allocate(STACK_BYTES / 8);
  stackEnd = top + STACK_BYTES;
}

/** Any call may grow the memory, which empties every view of it. */
function refresh(): void {
  if (bytes?.length) return;
  data = new DataView(memory.buffer);
  bytes = new Uint8Array(memory.buffer);
}

function allocate(words: number): number {
  const at = words < 2 ** 28 ? wasm.enf_words_new(words) >>> 0 : 0;
  refresh();
  return at || refuse("an argument is too large for WebAssembly's memory");
}

/** Reserves memory until the end of the call. */
function reserve(size: number): number {
  const words = Math.ceil(size / 8);
  if (top + 8 * words <= stackEnd) {
    top += 8 * words;
    return top - 8 * words;
  }
  const at = allocate(words);
  spilled.push([at, words]);
  return at;
}

/** Runs `work`, and then releases the memory that it reserved. */
function framed<T>(work: () => T): T {
  if (!wasm) refuse("await `init()` before anything else", "null");
  const [mark, spills] = [top, spilled.length];
  try {
    return work();
  } catch (error) {
    // WebAssembly cannot unwind, so a panic arrives as a trap.
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    refresh();
    return refuse(`Enfilade has a bug or is out of memory, and may be half changed: ${error.message}`, "panic");
  } finally {
    top = mark;
    if (spilled.length > spills) for (const block of spilled.splice(spills)) wasm.enf_words_free(...block);
  }
}

/** Makes the function that runs a call, with room for a result of `size` bytes, and throws its failure. */
export function caller(errorAt: (at: number) => EnfiladeError) {
  return <T>(invoke: (failure: number, at: number) => number, size: number, read: (at: number) => T): T =>
    framed(() => {
      const slot = reserve(8 + size);
      writeU32(slot, 0);
      invoke(slot, slot + 8);
      refresh();
      const failure = readU32(slot);
      if (failure === 0) return read(slot + 8);
      const error = errorAt(failure);
      wasm.enf_failure_free(failure);
      throw error;
    });
}

export const nothing = (): void => {};

const pointer = Symbol("pointer");
const free = Symbol("free");
const forgotten = new FinalizationRegistry<() => void>((release) => release());

/** An object in WebAssembly's memory. */
export class Resource {
  [pointer] = 0;
  [free] = nothing;

  /** Frees it now. The garbage collector would in the end, but it does not know how large this is. */
  dispose(): void {
    forgotten.unregister(this);
    if (this[pointer] !== 0) this[free]();
    this[pointer] = 0;
  }
}

export function own<T extends Resource>(object: T, address: number, release: Export): T {
  object[pointer] = address;
  object[free] = release.bind(null, address);
  forgotten.register(object, object[free], object);
  return object;
}

export function pointerOf<T extends Resource>(object: T, type: { prototype: T; name: string }): number {
  if (!Object.prototype.isPrototypeOf.call(type.prototype, object)) refuse(`${String(object)} is no ${type.name}`);
  return object[pointer] || refuse(`the ${type.name} has been disposed of`, "null");
}

function whole(value: number, most: number): number {
  if (Number.isInteger(value) && value >= 0 && value <= most) return value;
  return refuse(`${value} is not a whole number from 0 to ${most}`);
}

export const toBool = (value: boolean): number => (value ? 1 : 0);
export const toU8 = (value: number): number => whole(value, 0xff);
export const toU32 = (value: number): number => whole(value, 0xffff_ffff);
export const toTag = (value: Tag | string): bigint => (typeof value === "string" ? tag(value) : toU64(value));

export function toU64(value: bigint | number): bigint {
  if (typeof value !== "bigint") return BigInt(whole(value, Number.MAX_SAFE_INTEGER));
  return BigInt.asUintN(64, value) === value ? value : refuse(`${value} does not fit in 64 unsigned bits`);
}

export function record<T>(value: T): T {
  return typeof value === "object" && value !== null ? value : refuse(`${String(value)} is not an object`);
}

const tags = new Map<string, Tag>();

/** Returns the tag for a name, to compare with those that you read. Calls that take a tag also take a name. */
export function tag(name: string): Tag {
  let known = tags.get(name);
  if (known === undefined) {
    known = BigInt.asUintN(64, BigInt(framed(() => wasm.enf_tag(putText(name)))));
    refresh();
    tags.set(name, known);
  }
  return known;
}

/** Returns a tag's name, or its bits if the library does not remember it. `tag` turns either back into the tag. */
export function tagName(value: Tag): string {
  return framed(() => {
    const bits = toU64(value);
    const length = wasm.enf_tag_name(bits, 0, 0);
    const at = reserve(length + 1);
    wasm.enf_tag_name(bits, at, length + 1);
    refresh();
    return new TextDecoder().decode(bytes.subarray(at, at + length));
  });
}

export const readBool = (at: number): boolean => data.getUint8(at) !== 0;
export const readU8 = (at: number): number => data.getUint8(at);
export const readI32 = (at: number): number => data.getInt32(at, true);
export const readU32 = (at: number): number => data.getUint32(at, true);
export const readCount = (at: number): number => readU32(at) + readU32(at + 4) * 2 ** 32;
export const readF32 = (at: number): number => data.getFloat32(at, true);
export const readF64 = (at: number): number => data.getFloat64(at, true);
// Most 64-bit fields of an event are zero, and any other bigint costs an allocation.
export const readU64 = (at: number): bigint => (readI32(at) | readI32(at + 4) ? data.getBigUint64(at, true) : 0n);

export function readText(at: number): string {
  return new TextDecoder().decode(bytes.subarray(readU32(at), bytes.indexOf(0, readU32(at))));
}

export function view<T>(at: number, type: TypedArray<T>): T {
  return new type(data.buffer, readU32(at), readU32(at + 4));
}

export function readAll<T>(at: number, size: number, read: (at: number) => T): T[] {
  const [first, count] = [readU32(at), readU32(at + 4)];
  const items: T[] = [];
  for (let index = 0; index < count; index++) items.push(read(first + index * size));
  return items;
}

export const writeBool: Writer<boolean> = (at, value) => data.setUint8(at, toBool(value));
export const writeU8: Writer<number> = (at, value) => data.setUint8(at, toU8(value));
export const writeU32: Writer<number> = (at, value) => data.setUint32(at, toU32(value), true);
export const writeU64: Writer<bigint | number> = (at, value) => data.setBigUint64(at, toU64(value), true);
export const writeF32: Writer<number> = (at, value) => data.setFloat32(at, value, true);
export const writeF64: Writer<number> = (at, value) => data.setFloat64(at, value, true);

export function writeTag(at: number, value: Tag | string): void {
  // First, as a new name may grow the memory.
  const bits = toTag(value);
  data.setBigUint64(at, bits, true);
}

export function writeChoice(at: number, choices: readonly string[], value: string): void {
  if (!choices.includes(value)) refuse(`"${value}" is not one of "${choices.join('", "')}"`);
  writeU8(at, choices.indexOf(value));
}

function lengthOf(items: ArrayLike<unknown>): number {
  return typeof items === "object" && items?.length >= 0 ? items.length : refuse(`${items} is not an array`);
}

export function putAll<T>(items: ArrayLike<T>, size: number, write: Writer<T>): number {
  const at = reserve(lengthOf(items) * size);
  bytes.fill(0, at, at + items.length * size);
  for (let index = 0; index < items.length; index++) write(at + index * size, items[index]);
  return at;
}

export const put = <T>(value: T, size: number, write: Writer<T>): number => putAll([value], size, write);

export function putArray<T>(items: ArrayLike<T>, type: TypedArray<{ set(items: ArrayLike<T>): void }>): number {
  const at = reserve(lengthOf(items) * type.BYTES_PER_ELEMENT);
  new type(data.buffer, at, items.length).set(items);
  return at;
}

export function putText(text: string): number {
  if (typeof text !== "string") refuse(`${String(text)} is not a string`);
  if (text.includes("\0")) refuse("text must not hold a zero character");
  return putArray(new TextEncoder().encode(`${text}\0`), Uint8Array);
}
