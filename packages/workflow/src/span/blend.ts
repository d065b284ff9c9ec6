// What a blend mixes of runs that answer questions: their guesses, which are in source units whatever the tokenizer.
import { at } from '@medalist/core';
import type { Question } from '@medalist/data';
import type { BlendJob } from '../app.ts';
import type { NamedRun } from '../blend/members.ts';
import type { Context } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { blendByWeights, type Mixing } from '../tag/weighted-blend.ts';
import { idsAt, readIndex, readQuestions, testRowsOf } from './dataset.ts';
import { type Part, PARTS, type SpanAnswering, type SpanConfig } from './description.ts';
import { type Guesses, mix, readOutOfFoldGuesses, readTestGuesses, validatedRows, writeGuesses } from './guesses.ts';
import { truthsOf } from './scoring.ts';
import { fitStored } from './summary.ts';
import { sharesOf } from './thresholds.ts';
import { keyOf } from './units.ts';

/** The probability that some guesses give to the true answers of one part, or to its being blank. */
function likelihoodOf(question: Question, part: Part, guesses: Guesses): number {
  const truths = truthsOf(question, part).map(keyOf);
  if (truths.length === 0) return part === 'long' ? guesses.noLong : guesses.noShort;
  const chances = new Map(
    (part === 'long' ? guesses.longs : guesses.shorts).map((own) => [keyOf(own), own.probability]),
  );
  chances.set('YES', guesses.yes).set('NO', guesses.no);
  return [...new Set(truths)].reduce((sum, key) => sum + (chances.get(key) ?? 0), 0);
}

async function openMixing<Config extends SpanConfig>(
  { metric }: SpanAnswering,
  { run, config, finished }: NamedRun<Config>,
): Promise<Mixing<Config, Guesses>> {
  const index = await readIndex(run);
  const rows = validatedRows(index, finished);
  return {
    heading: `Cross-validated ${metric.name} over ${counted(rows.length, 'question')}:`,
    ...{ rows, parts: sharesOf(index, rows), mix },
    async read(other) {
      const own = await readIndex(other.run);
      return {
        oof: await readOutOfFoldGuesses(other.run, own, other.finished),
        test: await readTestGuesses(other.run, own, other.folds),
      };
    },
    async evidenceOf(members) {
      const evidence = [];
      for await (const question of readQuestions(run, rows)) {
        const place: number = evidence.length;
        const likelihoods = (part: Part) => members.map((own) => likelihoodOf(question, part, at(own, place)));
        const parts = PARTS.filter((part) => part === 'short' || question.candidates);
        evidence.push(parts.map((part) => ({ likelihoods: likelihoods(part), weight: 1 })));
      }
      return evidence;
    },
    score: async (guesses) => (await fitStored(run, { index, rows, guesses }, { config, metric })).score,
    async writeFold(files, { rows: own, oof, test }) {
      await writeGuesses(files.oof, idsAt(index, own), oof);
      await writeGuesses(files.test, idsAt(index, testRowsOf(index)), test);
      const { score, isScorable } = await fitStored(run, { index, rows: own, guesses: oof }, { config, metric });
      return isScorable ? score : null;
    },
  };
}

export function blendSpanRuns<Config extends SpanConfig>(
  description: SpanAnswering,
  job: BlendJob<Config>,
  context: Context,
): Promise<void> {
  const names = { runs: 'answers', rows: 'questions' };
  return blendByWeights({ names, open: (first) => openMixing(description, first) }, job, context);
}
