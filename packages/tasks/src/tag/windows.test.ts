import { at } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutWindows, windowSizes, WordMeans } from './windows.ts';

function piecesOf(lengths: readonly number[]) {
  let end = 0;
  const wordEnds = Int32Array.from(lengths, (length) => (end += length));
  return { ids: Int32Array.from(lengths.flatMap((length, word) => Array<number>(length).fill(word))), wordEnds };
}

const documents = fc
  .array(
    fc.oneof({ arbitrary: fc.integer({ min: 1, max: 3 }), weight: 9 }, { arbitrary: fc.constant(150), weight: 1 }),
    {
      size: 'medium',
    },
  )
  .map(piecesOf);
const sizes = fc
  .integer({ min: 1, max: 80 })
  .chain((room) => fc.record({ room: fc.constant(room), overlap: fc.nat(room - 1) }));

test('windows fit, advance, overlap and hold every piece, and their number is linear', () => {
  const property = fc.property(documents, sizes, (document, { room, overlap }) => {
    const windows = cutWindows(document, { room, overlap });
    const misfits = windows.filter(({ from, to, firstWord }, index) => {
      const before = windows[index - 1] ?? { from: -1, to: overlap };
      const follows = from > before.from && (overlap === 0 ? from === before.to : from <= before.to - overlap);
      return !(follows && to > from && to - from <= room && firstWord === document.ids[from]);
    });
    expect(misfits).toEqual([]);
    expect(windows.at(-1)?.to ?? 0).toBe(document.ids.length);
    expect(windows.length).toBeLessThanOrEqual(2 + (1.5 * document.ids.length) / (room - overlap));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('windows are of about one length, and cut no ordinary word', () => {
  const windows = cutWindows(piecesOf(Array<number>(87).fill(3)), { room: 254, overlap: 0 });
  expect(windows.map(({ from, to }) => [from, to])).toEqual([
    [0, 129],
    [129, 261],
  ]);
});

test("a word's output is the mean over its pieces in every window", () => {
  const property = fc.property(documents, sizes, (document, size) => {
    const means = new WordMeans(document, 2);
    const seen = Array.from(document.wordEnds, (): number[] => []);
    cutWindows(document, size).forEach((window, index) => {
      const outputs = [...document.ids.subarray(window.from, window.to)].flatMap((word, piece) => {
        at(seen, word).push((index + piece) % 7);
        return [word, (index + piece) % 7];
      });
      means.add(window, Float32Array.from(outputs));
    });
    const wanted = seen.flatMap((values, word) => [word, values.reduce((a, b) => a + b) / values.length]);
    expect([...means.means()]).toEqual(wanted.map((value): unknown => expect.closeTo(value, 3)));
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
});

test("sizes stay within the encoder's positions, and the overlap keeps its share", () => {
  const [asked, frame] = [
    { maxTokens: 1280, predictTokens: 4000, overlap: 1024 },
    { before: [1], after: [2] },
  ];
  expect(windowSizes(asked, { positions: 8192, frame })).toEqual({
    training: { room: 1278, overlap: 0 },
    prediction: { room: 3998, overlap: 1024 },
  });
  expect(windowSizes(asked, { positions: 512, frame })).toEqual({
    training: { room: 510, overlap: 0 },
    prediction: { room: 510, overlap: 130 },
  });
});
