import { readdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collect, fixture, scratchFile } from '../test/files.ts';
import { readArrow, readArrowBatches, toBatches, writeArrow } from './index.ts';

const schema = {
  text: 'text',
  note: 'text?',
  count: 'int32',
  label: 'int32?',
  share: 'float32',
  score: 'float64',
  kept: 'bool',
  ids: 'list<int32>',
  types: 'list<uint8>',
  probabilities: 'list<float32>',
} as const;

function flatten(lists: number[][]) {
  const offsets = Array.from({ length: lists.length + 1 }, (_, row) => lists.slice(0, row).flat().length);
  return { values: lists.flat(), offsets };
}

test('every kind comes back as written, however the rows are batched', async () => {
  const path = await scratchFile('table.arrow');
  const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constant('\uFEFFstart'));
  const row = fc.record({
    text,
    note: fc.option(text),
    count: fc.integer(),
    label: fc.option(fc.integer()),
    share: fc.float(),
    score: fc.double(),
    kept: fc.boolean(),
    ids: fc.array(fc.integer()),
    types: fc.array(fc.nat(255)),
    probabilities: fc.array(fc.float()),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(row), { maxLength: 4 }), async (parts) => {
      const batches = await Promise.all(parts.map((part) => collect(toBatches(schema, part))));
      await writeArrow(path, { schema, metadata: { format: '1' } }, batches.flat());
      const { columns, rowCount, metadata } = await readArrow(path, schema);
      const rows = parts.flat();
      expect({ rowCount, metadata }).toEqual({ rowCount: rows.length, metadata: { format: '1' } });
      for (const name of ['text', 'note', 'count', 'label', 'share', 'score', 'kept'] as const) {
        expect([...columns[name]]).toEqual(rows.map((cells) => cells[name]));
      }
      for (const name of ['ids', 'types', 'probabilities'] as const) {
        const { values, offsets } = columns[name];
        expect({ values: [...values], offsets: [...offsets] }).toEqual(flatten(rows.map((cells) => cells[name])));
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('flat lists stream batch by batch, from views of buffers that the caller reuses', async () => {
  const path = await scratchFile('tokens.arrow');
  const tokens = { ids: 'list<int32>' } as const;
  function* batches() {
    const buffer = new Int32Array(10);
    for (const id of [1, 2]) yield { ids: { values: buffer.fill(id).subarray(1, 4), offsets: Int32Array.of(0, 1, 3) } };
    yield { ids: { values: new Int32Array(), offsets: Int32Array.of(0) } };
  }
  await writeArrow(path, { schema: tokens }, batches());
  expect((await collect(readArrowBatches(path, tokens))).map(({ columns }) => columns.ids)).toEqual([
    { values: Int32Array.of(1, 1, 1), offsets: Int32Array.of(0, 1, 3) },
    { values: Int32Array.of(2, 2, 2), offsets: Int32Array.of(0, 1, 3) },
    { values: new Int32Array(), offsets: Int32Array.of(0) },
  ]);
});

test('many rows are split into batches', async () => {
  const path = await scratchFile('rows.arrow');
  const counts = { count: 'int32' } as const;
  const rows = Array.from({ length: 10_000 }, (_, count) => ({ count }));
  await writeArrow(path, { schema: counts }, toBatches(counts, rows));
  expect((await collect(readArrowBatches(path, counts))).length).toBeGreaterThan(1);
  expect((await readArrow(path, counts)).columns.count).toEqual(Int32Array.from(rows.keys()));
});

test("reads pyarrow's file", async () => {
  const kinds = { id: 'text', label: 'int32?', kept: 'bool', ids: 'list<int32>' } as const;
  expect(await readArrow(fixture('pyarrow-kinds.arrow'), kinds)).toEqual({
    rowCount: 3,
    metadata: { format: '1' },
    columns: {
      id: ['a', 'b', 'c'],
      label: [1, null, 0],
      kept: [true, false, true],
      ids: { values: Int32Array.of(101, 7, 102), offsets: Int32Array.of(0, 2, 2, 3) },
    },
  });
});

test.each([
  [{ score: 'float32' }, 'column "score" should be float32, but the file has only "id", "label"'],
  [{ ids: 'list<uint8>' }, 'should be list<uint8>, but it is list of Int32'],
  [{ label: 'int32' }, 'it holds nulls'],
] as const)('rejects a file that is not %j', async (wanted, message) => {
  await expect(readArrow(fixture('pyarrow-kinds.arrow'), wanted)).rejects.toThrow(message);
});

test('a bad batch leaves the earlier file untouched', async () => {
  const path = await scratchFile('table.arrow', 'old');
  const layout = { schema: { id: 'text', ids: 'list<int32>' } } as const;
  const good = { id: ['a'], ids: { values: Int32Array.of(1, 2), offsets: Int32Array.of(0, 2) } };
  const shortOffsets = { ...good, ids: { ...good.ids, offsets: Int32Array.of(0, 1) } };
  await expect(writeArrow(path, layout, [good, { ...good, id: ['a', 'b'] }])).rejects.toThrow('differ in length');
  await expect(writeArrow(path, layout, [good, shortOffsets])).rejects.toThrow('offsets rise from 0 to its 2 values');
  expect(await readFile(path, 'utf8')).toBe('old');
  expect(await readdir(dirname(path))).toEqual(['table.arrow']);
});
