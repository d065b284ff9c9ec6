import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import { type BinaryFile, overLimit } from './binary-file.ts';

/** A tensor in JavaScript's memory, in row-major order. */
export interface HostTensor {
  shape: number[];
  values: Float32Array;
}

/** Named tensors on disk, whatever their format. The caller closes it. */
export interface Checkpoint {
  readonly names: readonly string[];
  /** A tensor's shape, without reading its values. */
  shapeOf(name: string): number[];
  /** A fresh float32 copy of a tensor. */
  read(name: string): HostTensor;
  close(): void;
}

/** Bytes per element, by safetensors' name for the type. */
export const ELEMENT_BYTES: ReadonlyMap<string, number> = new Map(
  Object.entries({ F64: 8, F32: 4, F16: 2, BF16: 2, I64: 8, I32: 4, I16: 2, I8: 1, U8: 1, BOOL: 1 }),
);

/** 4 GiB of float32: room for 250,000 word embeddings of width 4,096. */
const MAX_ELEMENTS = 2 ** 30;
const MAX_AXES = 16;

export const size = z.int().nonnegative();
/** One for each axis. The length is checked first, so that a long list is refused without being gone through. */
export const sizes = z
  .custom((list) => Array.isArray(list) && list.length <= MAX_AXES, `not a list of at most ${MAX_AXES} sizes`)
  .pipe(z.array(size));

export function elementCount(shape: readonly number[]): number {
  return shape.reduce((count, size) => count * size, 1);
}

/** The entry for a tensor that the file at `path` must hold. */
export function entryOf<T>(entries: ReadonlyMap<string, T>, name: string, path: string): T {
  const entry = entries.get(name);
  if (entry === undefined) throw new MedalistError('model', `${path} has no tensor named "${name}".`);
  return entry;
}

function halfToFloat(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0) return sign * fraction * 2 ** -24;
  if (exponent === 0x1f) return fraction === 0 ? sign * Infinity : NaN;
  return (sign * (0x400 + fraction) * (1 << exponent)) / 2 ** 25;
}

/** Reads `count` consecutive elements from byte `start`. Files and supported machines are both little-endian. */
export function readFloats(
  file: BinaryFile,
  { name, dtype, start, count }: { name: string; dtype: string; start: number; count: number },
): Float32Array {
  if (count > MAX_ELEMENTS) {
    throw overLimit(file.path, `more than ${MAX_ELEMENTS.toLocaleString('en')} values in "${name}"`);
  }
  if (dtype === 'F32') return new Float32Array(file.read(start, count * 4).buffer);
  if (dtype !== 'F16' && dtype !== 'BF16') {
    throw new MedalistError(
      'model',
      `${file.path} stores "${name}" as ${dtype}. Use a checkpoint in float32, float16 or bfloat16.`,
    );
  }
  const halves = new Uint16Array(file.read(start, count * 2).buffer);
  const values = new Float32Array(count);
  if (dtype === 'F16') {
    for (let index = 0; index < count; index++) values[index] = halfToFloat(halves[index] ?? 0);
  } else {
    // A bfloat16 is the upper half of a float32.
    const words = new Uint32Array(values.buffer);
    for (let index = 0; index < count; index++) words[index] = (halves[index] ?? 0) << 16;
  }
  return values;
}
