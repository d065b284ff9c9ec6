// How soon the library answers one short text.
import { join } from 'node:path';
import { at } from '@medalist/core';
import { load, train } from 'medalist';
import { median } from './report.ts';
import { folderOf } from './workloads.ts';

const WORDS = 'please wake me up at seven tomorrow and play some music in the kitchen'.split(' ');
const MAX_WORDS = 40;

/** Times one text of each length from 1 to 40 words, each new to a freshly loaded model. */
export async function answerTimes(scratchFolder: string, device: 'cpu' | 'gpu'): Promise<string[]> {
  const { folder } = await train({
    file: join(folderOf('pairs', undefined), 'train.csv'),
    out: join(scratchFolder, 'answer'),
    ...{ text: 'Answer', label: 'Target', settings: { device, maxSteps: 1, tfidfShare: null } },
  });
  const model = await load(folder);
  const times = [];
  for (let length = 1; length <= MAX_WORDS; length++) {
    const text = Array.from({ length }, (_, word) => at(WORDS, word % WORDS.length)).join(' ');
    const start = performance.now();
    await model.predict(text);
    times.push(performance.now() - start);
  }
  model.close();
  const figure = `${median(times).toFixed(1)} ms (${Math.min(...times).toFixed(1)} to ${Math.max(...times).toFixed(1)})`;
  return [`| answer | Medalist | ${figure} | | | one text of 1 to ${MAX_WORDS} words |`];
}
