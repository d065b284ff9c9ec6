import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixture, scratchFolder } from '../../fixtures/folders.ts';
import { openSafetensors, writeSafetensors } from './safetensors.ts';
import { elementCount } from './tensors.ts';

const scratchFile = () => join(scratchFolder(), 'model.safetensors');

function withHeader(header: unknown, dataLength: number): Buffer {
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length));
  return Buffer.concat([length, json, Buffer.alloc(dataLength)]);
}

const f32 = (start: number, end: number) => ({ dtype: 'F32', shape: [(end - start) / 4], data_offsets: [start, end] });

test('float32, float16 and bfloat16 read as PyTorch converts them, subnormals and infinities included', () => {
  const mixed = openSafetensors(fixture('tensors', 'mixed.safetensors'));
  const expected = openSafetensors(fixture('tensors', 'expected.safetensors'));
  expect(mixed.metadata).toEqual({ note: 'naïve' });
  expect([...expected.read('bf16').values.subarray(0, 4)]).toEqual([0, -0, 1, -2.5]);
  for (const name of expected.names) expect(mixed.read(name), name).toEqual(expected.read(name));
  expect(() => mixed.read('integers')).toThrow(/"integers" as I64/);
  expect(() => mixed.read('constructor')).toThrow(/no tensor named "constructor"/);
  expected.close();
  mixed.close();
  expect(() => mixed.read('whole')).toThrow(/after it was closed/);
});

test('writing gives the bytes that Python wrote for the same tensors', async () => {
  const original = fixture('bert', 'model.safetensors');
  const file = openSafetensors(original);
  const tensors = file.names.map((name) => ({ name, shape: file.shapeOf(name), read: () => file.read(name).values }));
  const path = scratchFile();
  await writeSafetensors(path, { tensors, metadata: file.metadata });
  file.close();
  expect(readFileSync(path).equals(readFileSync(original))).toBe(true);
});

test('any tensors and metadata survive a round trip', async () => {
  const path = scratchFile();
  const tensor = fc.array(fc.nat(3), { maxLength: 3 }).chain((shape) => {
    const length = elementCount(shape) + 1;
    // The values are a view that does not start its buffer.
    const values = fc.float32Array({ minLength: length, maxLength: length }).map((array) => array.subarray(1));
    return fc.record({ shape: fc.constant(shape), values });
  });
  const text = fc.string({ unit: 'grapheme' });
  const property = fc.asyncProperty(fc.dictionary(text, tensor), fc.dictionary(text, text), async (named, metadata) => {
    const tensors = Object.entries(named).map(([name, { shape, values }]) => ({ name, shape, read: () => values }));
    await writeSafetensors(path, { tensors, metadata });
    const file = openSafetensors(path);
    expect(file.metadata).toEqual(metadata);
    expect(Object.fromEntries(file.names.map((name) => [name, file.read(name)]))).toEqual(named);
    file.close();
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a failed write leaves the earlier file as it was', async () => {
  const path = scratchFile();
  writeFileSync(path, 'earlier');
  const good = { name: 'a', shape: [2], read: () => new Float32Array(2) };
  await expect(writeSafetensors(path, { tensors: [good, { ...good, name: 'b', shape: [3] }] })).rejects.toThrow(
    /"b" has 2 values/,
  );
  await expect(writeSafetensors(path, { tensors: [good, good] })).rejects.toThrow(/already taken/);
  expect(readFileSync(path, 'utf8')).toBe('earlier');
  expect(readdirSync(dirname(path))).toEqual(['model.safetensors']);
});

test('a tensor is read from beyond 4 GiB, without the rest of the file', () => {
  const path = scratchFile();
  const start = 2 ** 32;
  const head = withHeader({ huge: f32(0, start), last: f32(start, start + 4) }, 0);
  writeFileSync(path, head);
  truncateSync(path, head.length + start); // A hole, which takes no room on disk.
  writeFileSync(path, Float32Array.of(7), { flag: 'a' });
  const file = openSafetensors(path);
  expect(file.read('last')).toEqual({ shape: [1], values: Float32Array.of(7) });
  file.close();
});

test('a file cut short anywhere is refused on opening', () => {
  const bytes = readFileSync(fixture('tensors', 'mixed.safetensors'));
  const path = scratchFile();
  for (const length of [0, 7, 8, 100, bytes.length - 1]) {
    writeFileSync(path, bytes.subarray(0, length));
    expect(() => openSafetensors(path)).toThrow(/model.safetensors is damaged: it is cut short/);
  }
});

test.each([
  ['a web page', Buffer.from('<!doctype html><html></html>'), /does not start with a safetensors header/],
  ['a Git LFS pointer', Buffer.from('version https://git-lfs.github.com/spec/v1\n'), /git lfs pull/],
  ['a header that is not JSON', Buffer.from('\x01\0\0\0\0\0\0\0{'), /is not JSON/],
  ['a negative size', withHeader({ a: { ...f32(0, 4), shape: [-1] } }, 4), /not valid \(a: shape/],
  ['a shape that does not fit', withHeader({ a: { ...f32(0, 8), shape: [3] } }, 8), /"a" has 8 bytes/],
  ['overlapping tensors', withHeader({ a: f32(0, 8), b: f32(4, 12) }, 12), /"b" does not start where/],
  ['bytes left over', withHeader({ a: f32(0, 8) }, 9), /goes on after its last tensor/],
])('%s is refused', (_, bytes, message) => {
  const path = scratchFile();
  writeFileSync(path, bytes);
  expect(() => openSafetensors(path)).toThrow(message);
});
