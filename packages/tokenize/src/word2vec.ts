// Skip-gram with negative sampling (Mikolov et al. 2013). One departure: a word draws its negatives once for its whole
// window, and weighs them by the number of contexts. The expected gradient is the same, for a third of the arithmetic.
import { setImmediate } from 'node:timers/promises';
import { at, createRandom, MedalistError, type Random, shuffled } from '@medalist/core';
import { z } from 'zod';
import { SkipGram } from './word2vec-update.ts';

const settingsSchema = z.object({
  vocabularySize: z.int().min(1),
  width: z.int().min(1),
  seed: z.number(),
  epochs: z.int().min(1).default(5),
  /** The most contexts on each side of a word. Each word draws its own reach, so near ones count more. */
  window: z.int().min(1).default(5),
  negatives: z.int().min(1).default(5),
  /** Words well above this share of the text are often passed over. 0 keeps them all. */
  subsample: z.number().min(0).default(1e-3),
  /** At the start. It falls linearly to 0. */
  learningRate: z.number().positive().default(0.025),
});

export type Word2vecOptions = z.input<typeof settingsSchema> & {
  /** Read as if they were not there, such as [CLS] and [SEP]. */
  skippedIds?: Iterable<number>;
  signal?: AbortSignal;
};

const NOISE_POWER = 0.75;
const WORDS_BETWEEN_PAUSES = 2048;

function countWords(ids: Int32Array, vocabularySize: number, skippedIds: Iterable<number>): Float64Array {
  const counts = new Float64Array(vocabularySize);
  for (const id of ids) counts[id] = at(counts, id) + 1;
  for (const id of skippedIds) counts[id] = 0;
  return counts;
}

/** Each id's chance of being kept, by the formula of the authors' code, which differs from their paper's. */
export function keepChances(counts: Float64Array, subsample: number): Float64Array {
  const threshold = subsample * counts.reduce((total, count) => total + count, 0);
  return counts.map((count) => {
    if (count === 0) return 0;
    return subsample === 0 ? 1 : Math.min(1, Math.sqrt(threshold / count) + threshold / count);
  });
}

/** Draws ids in proportion to a power of their counts. */
export function noiseSampler(counts: Float64Array, random: Random): () => number {
  let total = 0;
  const bounds = counts.map((count) => (total += count ** NOISE_POWER));
  return () => {
    const draw = random() * total;
    let low = 0;
    for (let high = bounds.length - 1; low < high;) {
      const middle = (low + high) >>> 1;
      if (draw < (bounds[middle] ?? 0)) high = middle;
      else low = middle + 1;
    }
    return low;
  };
}

function parseSettings(options: Word2vecOptions): z.output<typeof settingsSchema> {
  const result = settingsSchema.safeParse(options);
  if (result.success) return result.data;
  throw new MedalistError('config', `Correct these word2vec settings:\n${z.prettifyError(result.error)}`);
}

/**
 * Trains on sequences laid end to end: sequence `i` is `ids` from `offsets[i]` up to `offsets[i + 1]`.
 *
 * @returns [vocabularySize, width]. The rows of skipped ids, and of those that never occur, are zero.
 */
export async function trainWord2vec(
  { ids, offsets }: { ids: Int32Array; offsets: ArrayLike<number> },
  options: Word2vecOptions,
): Promise<Float32Array> {
  const { vocabularySize, width, seed, epochs, window, negatives, subsample, learningRate } = parseSettings(options);
  const random = createRandom(seed, 'word2vec');
  const used = ids.subarray(offsets[0], offsets[offsets.length - 1]);
  const counts = countWords(used, vocabularySize, options.skippedIds ?? []);
  const chances = keepChances(counts, subsample);
  const drawNoise = noiseSampler(counts, random);
  const model = new SkipGram(vocabularySize, width);
  for (let index = 0; index < model.inputs.length; index++) {
    if (counts[Math.floor(index / width)]) model.inputs[index] = (random() - 0.5) / width;
  }

  function learn(words: Int32Array, centre: number, rate: number): void {
    const reach = 1 + Math.floor(random() * window);
    const first = Math.max(0, centre - reach);
    const last = Math.min(words.length - 1, centre + reach);
    for (let other = first; other <= last; other++) if (other !== centre) model.addContext(words[other] ?? 0);
    for (let drawn = 0; drawn < negatives; drawn++) model.addNegative(drawNoise(), last - first);
    model.update(words[centre] ?? 0, rate);
  }

  const sequences = Array.from({ length: offsets.length - 1 }, (_, index) => index);
  let tokensRead = 0;
  let updates = 0;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const sequence of shuffled(sequences, random)) {
      const tokens = ids.subarray(at(offsets, sequence), at(offsets, sequence + 1));
      const words = tokens.filter((id) => random() < (chances[id] ?? 0));
      for (let centre = 0; centre < words.length && words.length > 1; centre++) {
        if (updates++ % WORDS_BETWEEN_PAUSES === 0) {
          await setImmediate();
          options.signal?.throwIfAborted();
        }
        const progress = (tokensRead + (tokens.length * centre) / words.length) / (epochs * used.length);
        learn(words, centre, learningRate * (1 - progress));
      }
      tokensRead += tokens.length;
    }
  }
  if (updates === 0) {
    throw new MedalistError('input', 'word2vec found no two words side by side to learn from. Give it more text.');
  }
  if (!model.inputs.every(Number.isFinite)) {
    throw new MedalistError('training', `word2vec diverged at a learning rate of ${learningRate}. Lower it.`);
  }
  return model.inputs;
}
