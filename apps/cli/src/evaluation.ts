// One label column's scores on a file of known labels, in plain words.
import { at } from '@medalist/core';
import { type Outputs, outputWidth, quote, type Target, type Truth } from '@medalist/data';
import { type ClassScores, meanAbsoluteError, perClassScores } from '@medalist/metrics';
import {
  accuracy,
  binaryRocAuc,
  type ClassifyMetric,
  counted,
  formatCount,
  helpTable,
  macroF1,
  namesIn,
  sortLabels,
  toTruth,
} from '@medalist/workflow';
import { explainScore, listNames } from './words.ts';

/** A row that has a label for the column. */
export interface ScoredRow {
  /** As `labelText` gives it. */
  label: string;
  outputs: Outputs;
  wasTrainedOn: boolean;
}

function layOut(target: Target, rows: readonly ScoredRow[]): { truth: Truth; outputs: Outputs } {
  const width = outputWidth(target);
  // The columns of labels that the run never saw stay at 0, so that they are never its answer.
  const outputs = new Float32Array(rows.length * width);
  rows.forEach((row, place) => outputs.set(row.outputs, place * width));
  const labels = rows.map(({ label }) => label);
  return { truth: toTruth(labels, target), outputs };
}

function scoresByLabel({ kind, labelNames }: Target, truth: Truth, outputs: Outputs): ClassScores[] {
  if (kind === 'class') return perClassScores(truth, outputs);
  return labelNames.map((_, label) => {
    const isOwn = (_value: number, index: number) => index % labelNames.length === label;
    // Yes comes first, because a tie goes to the first class and one half gives the label.
    const yesOrNo = [...outputs.filter(isOwn)].flatMap((probability) => [probability, 1 - probability]);
    const classes = truth.filter(isOwn).map((applies) => 1 - applies);
    return at(perClassScores(classes, yesOrNo), 0);
  });
}

/** `head` names the first two columns: what is scored, and what its support counts. */
export function scoreTable(
  head: readonly [string, string],
  rows: readonly (readonly [string, ClassScores])[],
): string[] {
  const columns = (cells: readonly string[]) => cells.map((cell) => cell.padStart(10)).join('');
  const lines = rows.map(([name, { support, precision, recall, f1 }]) => {
    const scores = [precision, recall, f1].map((score) => score.toFixed(3));
    return [name.replace(/\p{Cc}+/gu, ' '), columns([formatCount(support), ...scores])] as const;
  });
  return helpTable([[head[0], columns([head[1], 'precision', 'recall', 'F1'])], ...lines]);
}

function labelTable(target: Target, truth: Truth, outputs: Outputs): string[] {
  const rows = scoresByLabel(target, truth, outputs).map(
    (scores, label) => [at(target.labelNames, label), scores] as const,
  );
  return scoreTable(['label', 'rows'], rows);
}

export function describeScores(known: Target & { metric: ClassifyMetric }, rows: readonly ScoredRow[]): string[] {
  const { name, kind } = known;
  if (rows.length === 0) return [`${quote(name)}: no row has this label, so there is nothing to score.`];
  const seen = new Set(known.labelNames);
  const unseenIn = ({ label }: ScoredRow) => namesIn(label, kind).filter((own) => !seen.has(own));
  const unseen = sortLabels(new Set(rows.flatMap(unseenIn)));
  const target = { name, kind, labelNames: [...known.labelNames, ...unseen] };
  const lacksAuc = known.metric === binaryRocAuc && unseen.length > 0;
  const metric = lacksAuc ? accuracy : known.metric;

  function explain(own: ClassifyMetric, some: readonly ScoredRow[]): string {
    const { truth, outputs } = layOut(target, some);
    return explainScore(own.name, own.score(truth, outputs), counted(some.length, 'row'));
  }

  const details = (kind === 'class' ? [accuracy, macroF1] : [])
    .filter((other) => other !== metric)
    .map((other) => `Also ${explain(other, rows)}`);
  const fresh = rows.filter(({ wasTrainedOn }) => !wasTrainedOn);
  if (fresh.length > 0 && fresh.length < rows.length)
    details.push(`Without the rows trained on, ${explain(metric, fresh)}`);
  if (unseen.length > 0) {
    const affected = counted(rows.filter((row) => unseenIn(row).length > 0).length, 'row');
    const instead = lacksAuc ? ' ROC AUC takes only two labels, so it is left out.' : '';
    details.push(`The run never saw ${listNames(unseen)}, on ${affected}. They count as wrong.${instead}`);
  }
  const { truth, outputs } = layOut(target, rows);
  if (kind === 'regression') {
    details.push(`A prediction is off by ${Number(meanAbsoluteError(truth, outputs).toPrecision(3))} on average.`);
  }
  return [
    `${quote(name)}: ${explain(metric, rows)}`,
    ...details.map((line) => `  ${line}`),
    ...(kind === 'regression' ? [] : labelTable(target, truth, outputs)),
  ];
}
