// The format: an 8-byte header length, a JSON header, then every tensor's bytes with no gaps.
import { writeWhole } from '@medalist/core';
import { z } from 'zod';
import { type BinaryFile, damaged, parseBinaryFile } from './binary-file.ts';
import { checked, parseJson } from './json.ts';
import { type Checkpoint, ELEMENT_BYTES, elementCount, entryOf, readFloats, size, sizes } from './tensors.ts';

export interface Safetensors extends Checkpoint {
  readonly metadata: Record<string, string>;
}

/** A tensor to write. `read` is called once, when its turn comes, so only one tensor is in memory at a time. */
export interface TensorSource {
  name: string;
  shape: readonly number[];
  read(): Float32Array;
}

const LENGTH_BYTES = 8;
/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;

const tensorEntry = z.object({ dtype: z.string(), shape: sizes, data_offsets: z.tuple([size, size]) });
const header = z.looseObject({ __metadata__: z.record(z.string(), z.string()).nullish() });
type TensorEntry = z.infer<typeof tensorEntry>;

/** The number of bytes that the tensors fill, having checked that they follow each other and fit their shapes. */
function dataLength(entries: ReadonlyMap<string, TensorEntry>, path: string): number {
  const inFileOrder = [...entries].sort(
    ([, { data_offsets: a }], [, { data_offsets: b }]) => a[0] - b[0] || a[1] - b[1],
  );
  let length = 0;
  for (const [name, { dtype, shape, data_offsets: offsets }] of inFileOrder) {
    const [start, end] = offsets;
    if (start !== length || end < start) throw damaged(path, `"${name}" does not start where the last tensor ends`);
    const width = ELEMENT_BYTES.get(dtype);
    if (width !== undefined && end - start !== elementCount(shape) * width) {
      throw damaged(path, `"${name}" has ${end - start} bytes, which is not ${dtype} [${shape.join(', ')}]`);
    }
    length = end;
  }
  return length;
}

function parseSafetensors(file: BinaryFile): Safetensors {
  const { path } = file;
  const headerLength = Number(file.read(0, LENGTH_BYTES).readBigUInt64LE());
  if (headerLength > MAX_HEADER_BYTES) throw damaged(path, 'it does not start with a safetensors header');
  const source = `The header of ${path}`;
  const { __metadata__, ...tensors } = checked(
    parseJson(file, { start: LENGTH_BYTES, length: headerLength }, source),
    header,
    source,
  );
  const entries = new Map(Object.entries(checked(tensors, z.record(z.string(), tensorEntry), source)));
  const dataStart = LENGTH_BYTES + headerLength;
  const length = dataLength(entries, path);
  file.expect(dataStart, length);
  if (dataStart + length < file.size) throw damaged(path, 'it goes on after its last tensor');
  return {
    metadata: __metadata__ ?? {},
    names: [...entries.keys()],
    shapeOf: (name) => [...entryOf(entries, name, path).shape],
    read(name) {
      const { dtype, shape, data_offsets: offsets } = entryOf(entries, name, path);
      const values = readFloats(file, { name, dtype, start: dataStart + offsets[0], count: elementCount(shape) });
      return { shape: [...shape], values };
    },
    close: () => file.close(),
  };
}

/** Opens a safetensors file and checks its header against its size. Tensors are read one by one, on demand. */
export function openSafetensors(path: string): Safetensors {
  return parseBinaryFile(path, parseSafetensors);
}

function* encode(tensors: readonly TensorSource[], metadata: Record<string, string>): Generator<Uint8Array> {
  const entries = new Map<string, unknown>([['__metadata__', metadata]]);
  let offset = 0;
  for (const { name, shape } of tensors) {
    if (entries.has(name)) throw new Error(`The tensor name "${name}" is already taken.`);
    const end = offset + elementCount(shape) * Float32Array.BYTES_PER_ELEMENT;
    entries.set(name, { dtype: 'F32', shape, data_offsets: [offset, end] });
    offset = end;
  }
  const json = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  // Spaces pad the header to a multiple of 8 bytes, so that readers which map the file find aligned values.
  const head = Buffer.alloc(LENGTH_BYTES + Math.ceil(json.length / 8) * 8, ' ');
  head.writeBigUInt64LE(BigInt(head.length - LENGTH_BYTES));
  json.copy(head, LENGTH_BYTES);
  yield head;
  for (const tensor of tensors) {
    const values = tensor.read();
    if (values.length !== elementCount(tensor.shape)) {
      throw new Error(`"${tensor.name}" has ${values.length} values, but its shape is [${tensor.shape.join(', ')}].`);
    }
    yield new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  }
}

/** Writes float32 tensors, whole or not at all. */
export async function writeSafetensors(
  path: string,
  { tensors, metadata = {} }: { tensors: readonly TensorSource[]; metadata?: Record<string, string> },
): Promise<void> {
  await writeWhole(path, encode(tensors, metadata));
}
