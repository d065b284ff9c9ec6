import { readFileSync } from 'node:fs';
import { at, createRandom } from '@medalist/core';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { SkipGram } from './word2vec-update.ts';
import { keepChances, noiseSampler, trainWord2vec } from './word2vec.ts';

const [number, numbers] = [z.number(), z.array(z.number())];
const step = { centre: number, contexts: numbers, negatives: numbers, rate: number };
const { word2vec: torch } = z
  .object({ word2vec: z.object({ idCount: number, width: number, ...step, before: numbers, after: numbers }) })
  .parse(JSON.parse(readFileSync(new URL('../fixtures/corpus.json', import.meta.url), 'utf8')));

const [TOPICS, WORDS, LENGTH, WIDTH] = [4, 40, 10, 16];
const [SKIPPED, UNSEEN] = [WORDS, WORDS + 1];
const options = { vocabularySize: WORDS + 2, width: WIDTH, seed: 1, skippedIds: [SKIPPED], subsample: 0.01 };

/** Each sequence starts with a special token, and then keeps to one topic. A word's topic is its id modulo `TOPICS`. */
function planted(count: number) {
  const random = createRandom(1);
  const ids = Int32Array.from({ length: count * LENGTH }, (_, index) => {
    const topic = Math.floor(index / LENGTH) % TOPICS;
    return index % LENGTH === 0 ? SKIPPED : topic + TOPICS * Math.floor((random() * WORDS) / TOPICS);
  });
  return { ids, offsets: Array.from({ length: count + 1 }, (_, index) => index * LENGTH) };
}

test("one step equals PyTorch's, and leaves nothing behind for the next", () => {
  const model = new SkipGram(torch.idCount, torch.width);
  const size = torch.idCount * torch.width;
  for (let round = 0; round < 2; round++) {
    model.inputs.set(torch.before.slice(0, size));
    model.outputs.set(torch.before.slice(size));
    for (const id of torch.contexts) model.addContext(id);
    for (const id of torch.negatives) model.addNegative(id, torch.contexts.length);
    model.update(torch.centre, torch.rate);
    [...model.inputs, ...model.outputs].forEach((value, index) =>
      expect(value).toBeCloseTo(torch.after[index] ?? 0, 5),
    );
  }
});

test('negatives come at their counts to the power 3/4', () => {
  const draw = noiseSampler(Float64Array.of(0, 1, 0, 16, 81, 0), createRandom(1));
  const drawn = Array.from({ length: 36_000 }, draw);
  expect(new Set(drawn)).toEqual(new Set([1, 3, 4]));
  expect([1, 3, 4].map((id) => Math.round(drawn.filter((each) => each === id).length / 1000))).toEqual([1, 8, 27]);
});

test('only common words are passed over', () => {
  const counts = Float64Array.of(0, 10, 160, 830);
  expect([...keepChances(counts, 0.01).subarray(0, 3)]).toEqual([0, 1, 1 / 4 + 1 / 16]);
  expect([...keepChances(counts, 0)]).toEqual([0, 1, 1, 1]);
});

test('words are near those of their own topic and no other, and unused rows are zero', async () => {
  const vectors = await trainWord2vec(planted(1000), options);
  const row = (id: number) => [...vectors.subarray(id * WIDTH, (id + 1) * WIDTH)];
  const cosine = (a: number[], b: number[]) =>
    a.reduce((sum, value, column) => sum + value * at(b, column), 0) / Math.hypot(...a) / Math.hypot(...b);
  for (let word = 0; word < WORDS; word++) {
    for (let other = 0; other < word; other++) {
      if ((word - other) % TOPICS === 0) expect(cosine(row(word), row(other))).toBeGreaterThan(0.9);
      else expect(cosine(row(word), row(other))).toBeLessThan(0.4);
    }
  }
  expect(new Set([...row(SKIPPED), ...row(UNSEEN)])).toEqual(new Set([0]));
});

test('the seed decides the result', async () => {
  const train = (seed: number) => trainWord2vec(planted(20), { ...options, seed });
  expect(await train(1)).toEqual(await train(1));
  expect(await train(1)).not.toEqual(await train(2));
});

test('a timer can stop it', async () => {
  const endless = trainWord2vec(planted(20), { ...options, epochs: 1e9, signal: AbortSignal.timeout(1) });
  await expect(endless).rejects.toThrow(/aborted/);
});

test('bad settings, too little text and divergence are named', async () => {
  await expect(trainWord2vec(planted(20), { ...options, window: 0 })).rejects.toThrow(/at window/);
  await expect(trainWord2vec(planted(0), options)).rejects.toThrow('no two words side by side');
  await expect(trainWord2vec(planted(200), { ...options, learningRate: 100 })).rejects.toThrow('diverged');
});
