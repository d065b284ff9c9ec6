import { setImmediate } from 'node:timers/promises';
import { at, MedalistError } from '@medalist/core';
import { detached, fitSimilarity } from './nearest-similarity.ts';
import { runPaced } from './tfidf/paced.ts';

export interface NearestOptions {
  trainingTexts: readonly string[];
  /** The most texts to choose. */
  count: number;
  signal?: AbortSignal;
}

export interface NearText {
  text: string;
  /** The mean cosine similarity of its TF-IDF vector to those of the training texts. */
  similarity: number;
  /** Its place among the candidates, from 0. */
  index: number;
}

const CHARACTERS_BETWEEN_PAUSES = 500_000;

/**
 * The candidates that are nearest to the training texts, nearest first, with ties going to the earlier. It reads them
 * once and holds at most twice `count`. Repeats, training texts and texts that share no word with those are left out.
 */
export async function nearestTexts(
  candidates: AsyncIterable<string> | Iterable<string>,
  { trainingTexts, count, signal }: NearestOptions,
): Promise<NearText[]> {
  if (!(Number.isInteger(count) && count >= 1)) {
    throw new MedalistError('config', `The number of nearest texts must be a whole number from 1 up, not ${count}.`);
  }
  if (!trainingTexts.some((text) => /\S/.test(text))) {
    throw new MedalistError('input', 'The training texts are empty, so nothing is near them. Check the text column.');
  }
  const similarityOf = await runPaced(fitSimilarity(trainingTexts), signal);
  const held: NearText[] = [];
  const known = new Set(trainingTexts);
  /** What a text has to beat. A repeat of one that was dropped never does, so dropped texts can be forgotten. */
  let bar = 0;
  function trim(): void {
    held.sort((a, b) => b.similarity - a.similarity || a.index - b.index);
    for (const { text } of held.splice(count)) known.delete(text);
    if (held.length === count) bar = at(held, count - 1).similarity;
  }

  let index = 0;
  let sincePause = 0;
  for await (const candidate of candidates) {
    signal?.throwIfAborted();
    const similarity = similarityOf(candidate);
    if (similarity > bar && !known.has(candidate)) {
      const text = detached(candidate);
      known.add(text);
      if (held.push({ text, similarity, index }) === 2 * count) trim();
    }
    index++;
    sincePause += candidate.length + 1;
    if (sincePause > CHARACTERS_BETWEEN_PAUSES) {
      sincePause = 0;
      await setImmediate();
    }
  }
  trim();
  return held;
}
