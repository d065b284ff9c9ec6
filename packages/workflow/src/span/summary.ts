import { at } from '@medalist/core';
import type { AnswerOutcome } from '@medalist/metrics';
import type { Summary } from '../app.ts';
import { writeJson } from '../json.ts';
import type { RunFiles } from '../run/layout.ts';
import { answerOf } from './answers.ts';
import { readIndex, readQuestions, type SpanIndex } from './dataset.ts';
import type { Answered, Part, SpanConfig, SpanMetric } from './description.ts';
import { type Guesses, readOutOfFoldGuesses, validatedRows } from './guesses.ts';
import { type Case, fitThresholds, sharesOf, toCase, verdictsUnder } from './thresholds.ts';

interface OutOfFoldJob {
  folds: readonly number[];
  config: SpanConfig;
  metric: SpanMetric;
}

/** Fits the thresholds to the guesses for some of a run's rows. */
export async function fitStored(
  run: RunFiles,
  { index, rows, guesses }: { index: SpanIndex; rows: readonly number[]; guesses: readonly Guesses[] },
  { config, metric }: Omit<OutOfFoldJob, 'folds'>,
) {
  const cases: Case[] = [];
  for await (const question of readQuestions(run, rows))
    cases.push(toCase(question, at(guesses, cases.length), metric));
  return { cases, ...fitThresholds(cases, { shares: sharesOf(index, rows), config, metric }) };
}

async function fitOutOfFold(run: RunFiles, job: OutOfFoldJob) {
  const index = await readIndex(run);
  const stored = {
    index,
    rows: validatedRows(index, job.folds),
    guesses: await readOutOfFoldGuesses(run, index, job.folds),
  };
  return { ...stored, ...(await fitStored(run, stored, job)) };
}

/** Searches the thresholds on the finished folds' out-of-fold guesses, stores them, and scores the search. */
export async function summarise(run: RunFiles, job: OutOfFoldJob): Promise<Summary> {
  const { thresholds, score, parts, isScorable } = await fitOutOfFold(run, job);
  await writeJson(run.decoding, { thresholds });
  return {
    oof: isScorable ? score : null,
    models: {},
    targets: {},
    ...(isScorable && { answering: { parts, thresholds } }),
  };
}

/** A run's validation questions, each as answered by the model and the thresholds that did not see it. */
export async function* readAnsweredOutOfFold(
  run: RunFiles,
  job: OutOfFoldJob,
): AsyncGenerator<Answered & { fold: number; outcome: Record<Part, AnswerOutcome> }> {
  const { index, rows, guesses, cases, heldOut } = await fitOutOfFold(run, job);
  let place = 0;
  for await (const question of readQuestions(run, rows)) {
    const thresholds = at(heldOut, place);
    const { long, short } = verdictsUnder(at(cases, place), thresholds);
    yield {
      ...{ question, answer: answerOf(question, at(guesses, place), thresholds) },
      ...{ fold: at(index.foldOfRow, at(rows, place++)), outcome: { long: long.outcome, short: short.outcome } },
    };
  }
}
