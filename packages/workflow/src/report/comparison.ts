// The report of several runs.
import { isDeepStrictEqual } from 'node:util';
import { at } from '@medalist/core';
import type { Figure, Line, Page } from '@medalist/report';
import { meanScore } from '../classify/scoring.ts';
import { formatCount, formatDuration, formatScore } from '../cli/format.ts';
import { readFolds } from '../run/folds.ts';
import { changedInputs } from '../run/manifest.ts';
import { modelOf, type RunRecord, settingText } from './record.ts';
import { FOLDS_NOTE } from './run-page.ts';

export type NamedRecord = RunRecord & { name: string };

/** Why two runs' scores are not of the same thing, if they are not. */
async function mismatch(first: NamedRecord, other: NamedRecord): Promise<string | null> {
  const [ours, theirs] = [first.manifest.fingerprints, other.manifest.fingerprints];
  const changed = changedInputs(ours, {
    ...ours,
    train: theirs.train,
    valid: theirs.valid,
    corrections: theirs.corrections,
  });
  const foldsOf = async ({ run, metrics }: RunRecord) => [metrics.finishedFolds, await readFolds(run.folds)];
  const targetsOf = ({ metrics }: RunRecord) => Object.keys(metrics.targets);
  if (first.metrics.metric !== other.metrics.metric) return 'their metric';
  if (changed.length > 0) return changed.join(' and ');
  const targets = [first, other].map(targetsOf).filter(({ length }) => length > 0);
  if (!isDeepStrictEqual(targets[0], targets.at(-1))) return 'what they predict';
  return isDeepStrictEqual(await foldsOf(first), await foldsOf(other)) ? null : 'their folds';
}

/** Each once, with the runs that it is true of. */
async function warningsOf(records: readonly NamedRecord[]): Promise<string[]> {
  const best = at(records, 0);
  const namesOf = new Map<string, string[]>();
  for (const record of records) {
    const difference = record === best ? null : await mismatch(best, record);
    const unlike = difference === null ? [] : [`Not like for like with ${best.name}: they differ in ${difference}.`];
    for (const text of [...record.metrics.notes, ...unlike])
      namesOf.set(text, [...(namesOf.get(text) ?? []), record.name]);
  }
  return Array.from(namesOf, ([text, names]) => `${names.join(', ')}: ${text}`);
}

function meanCurve({ name, results }: NamedRecord, key: 'validScore' | 'validLoss'): Line {
  const histories = Array.from(results.values(), ({ history }) => history);
  const length = Math.max(0, ...histories.map((history) => history.length));
  const meanAt = (epoch: number) => meanScore(histories.map((history) => history[epoch]?.[key] ?? null));
  return { name, points: Array.from({ length }, (_, epoch) => ({ x: epoch + 1, y: meanAt(epoch) })) };
}

function differingSettings(all: readonly NamedRecord[]): Figure {
  const trained = all.filter(({ manifest }) => !manifest.blend);
  const rows = [...new Set(trained.flatMap(({ settings }) => [...settings.keys()]))]
    .map((key) => [key, ...trained.map(({ settings }) => settingText(settings.get(key)))])
    .filter(([, ...values]) => new Set(values).size > 1);
  return {
    kind: 'table',
    title: 'Settings that differ',
    header: ['setting', ...trained.map(({ name }) => name)],
    rows,
  };
}

async function breakdownFigure(records: readonly NamedRecord[]): Promise<Figure> {
  const breakdowns = [];
  for (const record of records) breakdowns.push((await record.findings()).breakdown);
  const all = breakdowns.map(({ scores }) => scores);
  const toCell = (share: number | undefined) => (share === undefined ? null : { share });
  const rows = [...new Set(all.flatMap((scores) => [...scores.keys()]))].map((label) => [
    label,
    ...all.map((scores) => toCell(scores.get(label))),
  ]);
  const title = [...new Set(breakdowns.map((breakdown) => breakdown.title))].join(', ');
  return { kind: 'table', title, header: ['', ...records.map(({ name }) => name)], rows };
}

export async function comparisonPage(given: readonly NamedRecord[]): Promise<Page> {
  const scoreOf = ({ metrics }: RunRecord) => metrics.oof ?? -Number.MAX_VALUE;
  const records = given.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const best = at(records, 0);
  const metric = [...new Set(records.map(({ metrics }) => metrics.metric))].join(' or ');
  const rows = records.map((record) => {
    const { oof, finishedFolds, seconds, trainTokensPerSecond: speed } = record.metrics;
    return [
      ...[record.name, modelOf(record), oof === null ? null : formatScore(oof)],
      ...[`${finishedFolds.length} of ${record.manifest.foldCount}`, formatDuration(seconds)],
      speed === null ? null : formatCount(speed),
    ];
  });
  const entries = records.map(({ name, metrics: { oof, folds } }) => ({ name, score: oof, folds }));
  const curves = (title: string, y: string, key: 'validScore' | 'validLoss'): Figure => ({
    ...{ kind: 'lines', title, note: 'The mean over the folds.', x: 'epoch', y },
    lines: records.map((record) => meanCurve(record, key)),
  });
  return {
    title: `${records.length} runs compared`,
    subtitle: [...new Set(records.map(({ manifest }) => manifest.app))].join(', '),
    warnings: await warningsOf(records),
    facts: [
      { name: `Highest out-of-fold ${best.metrics.metric}`, value: formatScore(best.metrics.oof) },
      { name: 'Reached by', value: best.name },
    ],
    sections: [
      {
        title: 'Scores',
        figures: [
          { kind: 'ranking', title: 'Out-of-fold score', note: FOLDS_NOTE, metric, entries },
          { kind: 'table', title: 'Runs', header: ['run', 'model', metric, 'folds', 'time', 'tokens a second'], rows },
        ],
      },
      {
        title: 'Training',
        figures: [curves('Validation score', metric, 'validScore'), curves('Validation loss', 'loss', 'validLoss')],
      },
      { title: 'Differences', figures: [differingSettings(records), await breakdownFigure(records)] },
    ],
  };
}
