// FUZZ_RUNS sets how many inputs each property gets.
import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixture, scratchFolder } from '../../fixtures/folders.ts';
import { MODEL, startHub } from '../../fixtures/mock-hub.ts';
import { resolveModel } from '../hub/resolve.ts';
import { openCheckpoint } from './folder.ts';
import { openSafetensors } from './safetensors.ts';
import { type Checkpoint, elementCount } from './tensors.ts';
import { openTorchCheckpoint } from './torch.ts';

const settings = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 150) };
const scratchFile = () => join(scratchFolder(), 'weights');
const latin1 = (text: string) => Buffer.from(text, 'latin1');

function unlessRefused(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof MedalistError)) throw error;
  }
}

/** Opens the bytes and reads every tensor. Only a MedalistError may stop either. */
function survives(open: (path: string) => Checkpoint) {
  const path = scratchFile();
  return (bytes: Uint8Array) => {
    writeFileSync(path, bytes);
    unlessRefused(() => {
      const file = open(path);
      for (const name of file.names) {
        unlessRefused(() => expect(file.read(name).values.length).toBe(elementCount(file.shapeOf(name))));
      }
      file.close();
    });
  };
}

/** A file with a few stretches overwritten, often by the bytes that make a length extreme. */
function damage(original: Buffer) {
  const byte = fc.oneof(fc.constantFrom(0, 1, 0x7f, 0x80, 0xff), fc.nat(255));
  const edit = fc.tuple(fc.noBias(fc.nat(original.length - 1)), fc.array(byte, { minLength: 1, maxLength: 4 }));
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const bytes = Buffer.from(original);
    for (const [start, values] of edits) Buffer.from(values).copy(bytes, start);
    return bytes;
  });
}

test.each(['zip.bin', 'zip64.bin', 'protocol4.bin', 'old.bin', 'mixed.safetensors'])('fuzz: damaged %s', (name) => {
  const check = survives(name.endsWith('.bin') ? openTorchCheckpoint : openSafetensors);
  fc.assert(fc.property(damage(readFileSync(fixture('tensors', name))), check), settings);
});

function withHeader(json: string, dataLength = 0): Buffer {
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(Buffer.byteLength(json)));
  return Buffer.concat([length, Buffer.from(json), Buffer.alloc(dataLength)]);
}

test('fuzz: any safetensors header', () => {
  const size = fc.constantFrom(0, 0, 1, 2, 4, 8, -1, 0.5, 2 ** 31, 2 ** 53 - 1);
  const entry = fc.record({
    dtype: fc.constantFrom('F32', 'F16', 'BF16', 'I64', 'F8_E4M3', 'constructor'),
    shape: fc.array(size, { maxLength: 3 }),
    data_offsets: fc.tuple(fc.constantFrom(0, 0, 4), size),
  });
  const name = fc.constantFrom('a', 'b', '__proto__', '__metadata__');
  const header = fc.oneof(
    fc.dictionary(name, entry, { maxKeys: 2 }),
    fc.dictionary(name, fc.jsonValue()),
    fc.jsonValue(),
  );
  const file = fc.tuple(header, fc.constantFrom(0, 4, 8)).map(([json, data]) => withHeader(JSON.stringify(json), data));
  fc.assert(fc.property(file, survives(openSafetensors)), settings);
});

function int(value: number): string {
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64LE(BigInt(value));
  return `\x8a\x08${bytes.toString('latin1')}`;
}

const tuple = (values: number[]) => `(${values.map(int).join('')}t`;
const STORAGE = '(U\x07storagectorch\nFloatStorage\nU\x010U\x03cpuK\x04NtQ';
const tensor = (offset: number, shape: number[], strides: number[]) =>
  `ctorch._utils\n_rebuild_tensor_v2\n(${STORAGE}${int(offset)}${tuple(shape)}${tuple(strides)}tR`;

/** The older layout around a state's pickle, with one storage of four floats. */
function oldLayout(state: string): Buffer {
  const magic = '\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19.';
  const values = Buffer.from(Float32Array.of(1, 2, 3, 4).buffer);
  return Buffer.concat([latin1(`${magic}N.N.${state}.]U\x010a.\x04\0\0\0\0\0\0\0`), values]);
}

const withView = (...view: Parameters<typeof tensor>) => oldLayout(`}U\x01a${tensor(...view)}s`);

test('fuzz: any view of a storage', () => {
  const size = fc.constantFrom(0, 0, 1, 1, 2, 3, -1, 2 ** 31, 2 ** 53 - 1);
  const file = fc.tuple(size, fc.array(fc.tuple(size, size), { maxLength: 3 })).map(([offset, axes]) =>
    withView(
      offset,
      axes.map(([length]) => length),
      axes.map(([, stride]) => stride),
    ),
  );
  fc.assert(fc.property(file, survives(openTorchCheckpoint)), settings);
});

test('fuzz: any sequence of pickle opcodes', () => {
  const opcode = fc.constantFrom(
    ...['(', ')', ']', '}', 't', 'a', 'e', 's', 'u', 'b', 'N', 'R', 'Q', '\x85', '\x86', '\x87', '\x93', '\x94'],
    ...['q\0', 'h\0', 'K\x01', '\x8a\0', 'U\x01a', 'X\xff\xff\xff\x7f', 'ccollections\nOrderedDict\n'],
    ...['ctorch._utils\n_rebuild_parameter\n', 'ctorch._utils\n_rebuild_tensor\n', STORAGE, tensor(0, [2], [1])],
  );
  const file = fc.array(opcode, { maxLength: 12 }).map((opcodes) => oldLayout(`(}U\x01a${opcodes.join('')}`));
  fc.assert(fc.property(file, survives(openTorchCheckpoint)), settings);
});

function readFrom(bytes: Buffer, open: (path: string) => Checkpoint = openTorchCheckpoint): number[] {
  const path = scratchFile();
  writeFileSync(path, bytes);
  const file = open(path);
  try {
    return [...file.read('a').values];
  } finally {
    file.close();
  }
}

test('a view may repeat its values, but not to billions', () => {
  expect(readFrom(withView(1, [2, 2], [0, 1]))).toEqual([2, 3, 2, 3]);
  expect(() => readFrom(withView(0, [1e9], [0]))).toThrow(/"a" repeat its values .* the limit/);
});

test.each([
  ['is long', 'N'.repeat(2e6), /a pickle of more than 2 MB/],
  [
    'hands over one long list again and again',
    `ccollections\nOrderedDict\nq\0]NN\x86q\x01a(${'h\x01'.repeat(1e5)}e\x85q\x02${'h\0h\x02R'.repeat(1e5)}`,
    /passes on more than/,
  ],
  [
    'has a shape of many axes',
    `}U\x01a${tensor(0, Array<number>(17).fill(1), Array<number>(17).fill(1))}s`,
    /not a flat/,
  ],
])('a pickle that %s is refused', (_, state, message) => {
  expect(() => readFrom(oldLayout(state))).toThrow(message);
});

test('a header or a tensor over its limit is refused before it is read', () => {
  expect(() => readFrom(withHeader('['.repeat(8e6 + 1)), openSafetensors)).toThrow(/more than 8 MB of JSON/);
  const count = 2 ** 30 + 1;
  const head = withHeader(JSON.stringify({ a: { dtype: 'F16', shape: [count], data_offsets: [0, 2 * count] } }));
  const openPadded = (path: string) => {
    truncateSync(path, head.length + 2 * count); // A hole, which takes no room on disk.
    return openSafetensors(path);
  };
  expect(() => readFrom(head, openPadded)).toThrow(/more than 1,073,741,824 values in "a"/);
});

test.each(['model.safetensors', 'model.safetensors.index.json'])('a folder named %s is refused', (name) => {
  const folder = scratchFolder();
  mkdirSync(join(folder, name));
  expect(() => openCheckpoint(folder)).toThrow(/it is a folder or a device/);
});

test.each(['../../../../outside', '..', 'a/../../outside', '..\\outside', 'a\0b'])(
  'the shard name %j is neither fetched nor written',
  async (shard) => {
    const hub = await startHub('bert-sharded');
    hub.files.set('model.safetensors.index.json', Buffer.from(JSON.stringify({ weight_map: { a: shard } })));
    hub.files.set('outside', Buffer.from('x'));
    await expect(resolveModel(MODEL, { env: hub.env })).rejects.toThrow('a shard must be a plain file name');
    expect(hub.requests.at(-1)?.file).toBe('model.safetensors.index.json');
    expect(readdirSync(hub.env.HF_HOME, { recursive: true }).join()).not.toContain('outside');
  },
);
