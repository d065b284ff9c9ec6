// The run's `tables/`: CSV files for people, which nothing reads back.
import { at } from '@medalist/core';
import { type CsvRow, outputWidth, rowOf, type Target, writeSpreadsheet } from '@medalist/data';
import { perClassScores, topLabels } from '@medalist/metrics';
import type { RunFiles } from '../run/layout.ts';
import type { FoldResults } from '../run/results.ts';
import type { Dataset, LabelledTarget } from './dataset.ts';
import { splitRows } from '../run/folds.ts';
import { namesIn, reported } from './labels.ts';
import type { OutOfFold } from './out-of-fold.ts';
import { labelledOnly } from './scoring.ts';

const SAMPLE_ROWS = 100;
const SHOWN_LABELS = 3;
/** A cell of Excel holds 32,767 characters. */
const SHOWN_CHARACTERS = 2000;

type Table = { header: string[]; rows: CsvRow[] };

export function countLabels({ labels, kind }: LabelledTarget, rows: readonly number[]): (label: string) => number {
  const counts = new Map<string, number>();
  for (const row of rows)
    for (const name of namesIn(at(labels, row), kind)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return (label) => counts.get(label) ?? 0;
}

function labelTable({ targets, foldOfRow }: Dataset, { truths, outputs }: OutOfFold): Table {
  function scoresOf(target: LabelledTarget): (number | null)[][] {
    const index = reported(targets).indexOf(target);
    if (index < 0 || target.kind !== 'class') return [];
    const labelled = labelledOnly(target, at(truths, index), at(outputs, index));
    if (labelled.truth.length === 0) return [];
    return perClassScores(labelled.truth, labelled.outputs).map(({ precision, recall, f1, support }) => [
      support,
      ...[precision, recall, f1].map((score) => (support > 0 ? Number(score.toFixed(4)) : null)),
    ]);
  }
  const rows = targets.flatMap((target) => {
    const count = countLabels(target, [...foldOfRow.keys()]);
    const scores = scoresOf(target);
    return target.labelNames.map((label, index) => [
      ...[target.name, index, label, count(label)],
      ...(scores[index] ?? [null, null, null, null]),
    ]);
  });
  return { header: ['target', 'index', 'label', 'rows', 'validated rows', 'precision', 'recall', 'F1'], rows };
}

function splitTable(dataset: Dataset): Table {
  const folds = [...new Set(dataset.foldOfRow)].filter((fold) => fold >= 0).sort((a, b) => a - b);
  const rows = folds.flatMap((fold) => {
    const { trainRows, validRows } = splitRows(dataset, dataset.foldOfRow, fold);
    const byLabel = dataset.targets.flatMap((target) => {
      const [trained, validated] = [countLabels(target, trainRows), countLabels(target, validRows)];
      return target.labelNames.map((label) => [fold, target.name, label, trained(label), validated(label)]);
    });
    return [[fold, null, null, trainRows.length, validRows.length], ...byLabel];
  });
  return { header: ['fold', 'target', 'label', 'training rows', 'validation rows'], rows };
}

function historyTable(results: FoldResults): Table {
  const epochs = [...results].flatMap(([fold, { history }]) => history.map((summary) => ({ fold, ...summary })));
  const heads = [...new Set(epochs.flatMap(({ headScores }) => Object.keys(headScores)))];
  return {
    header: ['fold', 'epoch', 'training loss', 'validation loss', 'score', ...heads],
    rows: epochs.map(({ fold, epoch, trainLoss, validLoss, validScore, headScores }) => [
      ...[fold, epoch + 1, trainLoss, validLoss, validScore],
      ...heads.map((head) => headScores[head] ?? null),
    ]),
  };
}

function inWords({ kind, labelNames }: Target, outputs: Float32Array): string | number {
  if (kind === 'regression') return Number(at(outputs, 0).toPrecision(6));
  return topLabels(outputs, SHOWN_LABELS)
    .map((label) => `${at(labelNames, label)} (${Math.round(100 * at(outputs, label))}%)`)
    .join(', ');
}

function sampleTable(dataset: Dataset, { rows, outputs }: OutOfFold): Table {
  const targets = reported(dataset.targets);
  const count = Math.min(SAMPLE_ROWS, rows.length);
  const shorten = (text: string) => (text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text);
  return {
    header: [
      'id',
      'fold',
      ...Object.keys(dataset.texts),
      ...targets.flatMap(({ name }) => [name, `predicted ${name}`]),
    ],
    rows: Array.from({ length: count }, (_, sample) => {
      const place = Math.floor((sample * rows.length) / count);
      const row = at(rows, place);
      return [
        ...[at(dataset.ids, row), at(dataset.foldOfRow, row)],
        ...Object.values(dataset.texts).map((column) => shorten(at(column, row))),
        ...targets.flatMap((target, index) => [
          at(target.labels, row),
          inWords(target, rowOf(at(outputs, index), place, outputWidth(target))),
        ]),
      ];
    }),
  };
}

export async function writeTables(
  { tables }: RunFiles,
  { dataset, results, outOfFold }: { dataset: Dataset; results: FoldResults; outOfFold: OutOfFold },
): Promise<void> {
  const write = (path: string, { header, rows }: Table) => writeSpreadsheet(path, header, rows);
  await write(tables.labels, labelTable(dataset, outOfFold));
  await write(tables.split, splitTable(dataset));
  await write(tables.history, historyTable(results));
  await write(tables.sample, sampleTable(dataset, outOfFold));
}
