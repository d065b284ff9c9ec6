// The report of one run.
import { basename } from 'node:path';
import type { Figure, Page } from '@medalist/report';
import { z } from 'zod';
import { formatCount, formatDuration, formatScore } from '../cli/format.ts';
import { readJson } from '../json.ts';
import { foldTitle } from '../run/layout.ts';
import { modelOf, type RunRecord, settingText } from './record.ts';
import { trainingFigures } from './training.ts';

export const FOLDS_NOTE = 'The large dot pools the out-of-fold predictions, and each ring is a fold.';

const score = z.number().nullable();
const scored = z.array(z.object({ name: z.string(), oof: score, folds: z.array(score) }));

/** `methods.json`. Only a classification's has each fold's score. */
const methodsSchema = z.union([
  z.object({ members: scored, methods: scored }).transform(({ members, methods }) => [...members, ...methods]),
  z
    .object({ scores: z.record(z.string(), score) })
    .transform(({ scores }) => Object.entries(scores).map(([name, oof]) => ({ name, oof, folds: [] }))),
]);

const MODEL_NAMES = new Map([
  ['encoder', 'encoder alone'],
  ['tfidf', 'TF-IDF alone'],
]);

async function rankingFigure({ run, manifest, metrics }: RunRecord): Promise<Figure[]> {
  const { metric, oof, folds, models, finishedFolds } = metrics;
  const others = manifest.blend
    ? await readJson(run.methods, methodsSchema, 'run')
    : Object.entries(models).flatMap(([model, own]) => {
        const name = MODEL_NAMES.get(model);
        return name === undefined ? [] : [{ name, oof: own, folds: [] }];
      });
  if (others.length === 0 && finishedFolds.length < 2) return [];
  const entries = [{ name: 'this run', oof, folds }, ...others].map((entry) => ({ ...entry, score: entry.oof }));
  const title = manifest.blend ? 'Members and methods' : 'Out-of-fold score';
  return [{ kind: 'ranking', title, note: FOLDS_NOTE, metric, entries }];
}

function scoreTables({ metrics: { metric, targets }, results }: RunRecord): Figure[] {
  const hasEpochs = [...results.values()].some(({ history }) => history.length > 0);
  const folds = Array.from(results, ([fold, { score: own, keptEpoch = 0, history, trainSeconds }]) => [
    ...[foldTitle(fold), own === null ? null : formatScore(own)],
    ...(hasEpochs ? [`${keptEpoch + 1} of ${history.length}`, formatDuration(trainSeconds)] : []),
  ]);
  const byTarget = Object.entries(targets).map(([name, { metric: own, oof, models }]) => [
    ...[name, own],
    ...[oof, models.constant ?? null].map(formatScore),
  ]);
  const header = ['model', metric, ...(hasEpochs ? ['epoch kept', 'training'] : [])];
  return [
    { kind: 'table', title: 'Folds', header, rows: hasEpochs || folds.length > 1 ? folds : [] },
    {
      kind: 'table',
      title: 'Targets',
      header: ['target', 'metric', 'score', 'without text'],
      rows: byTarget.length > 1 ? byTarget : [],
    },
  ];
}

function factsOf({ manifest, metrics }: RunRecord): Page['facts'] {
  const { metric, oof, models, finishedFolds, seconds, trainTokensPerSecond: speed, device, precision } = metrics;
  const facts: [string, string | false][] = [
    [`Out-of-fold ${metric}`, finishedFolds.length > 0 ? formatScore(oof) : 'none yet'],
    ['Without reading the text', typeof models.constant === 'number' && formatScore(models.constant)],
    ['Folds finished', `${finishedFolds.length} of ${manifest.foldCount}`],
    ['Time', formatDuration(seconds)],
    [`Tokens a second, ${device ?? ''} ${precision ?? ''}`, speed !== null && formatCount(speed)],
  ];
  return facts.flatMap(([name, value]) => (value === false ? [] : [{ name, value }]));
}

export async function runPage(record: RunRecord): Promise<Page> {
  const { run, manifest, metrics } = record;
  const { sections, data } = await record.findings();
  // A blend's are only those of its first member.
  const settings = manifest.blend ? [] : Array.from(record.settings, ([key, value]) => [key, settingText(value)]);
  return {
    title: basename(run.folder),
    subtitle: `${manifest.app} · model: ${modelOf(record)}`,
    warnings: metrics.notes,
    facts: factsOf(record),
    sections: [
      { title: 'Scores', figures: [...(await rankingFigure(record)), ...scoreTables(record)] },
      { title: 'Training', figures: await trainingFigures(record) },
      ...sections,
      { title: 'Data', figures: [...data, { kind: 'list', title: 'Notes', items: manifest.notes }] },
      {
        title: 'Settings',
        figures: [{ kind: 'table', title: 'All settings', folded: true, header: ['setting', 'value'], rows: settings }],
      },
    ],
  };
}
