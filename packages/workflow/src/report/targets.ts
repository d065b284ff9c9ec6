// How one target of a classification was predicted, for each kind of target.
import { at } from '@medalist/core';
import { type Outputs, rowOf, type Target, type Truth } from '@medalist/data';
import { decide } from '@medalist/ensemble';
import { type ClassScores, fBeta, meanAbsoluteError, perClassScores, rocAuc } from '@medalist/metrics';
import { type ConfusionCell, countConfusions, type Example, type Figure } from '@medalist/report';
import { formatScore } from '../cli/format.ts';
import { MISTAKES_NOTE, noMatches, percent } from './figures.ts';

/** The validated rows that have a label for a target. */
export interface HeldOut {
  target: Target;
  truth: Truth;
  outputs: Outputs;
  /** As `predict` gives them. */
  calibrated: Outputs;
}

export interface TargetFindings {
  figures: Figure[];
  /** The F1 of each label that some row has. */
  scores: (readonly [string, number])[];
  mistakes: {
    title: string;
    note: string;
    /** Null for a row that is right. */
    rankOf(row: number): number | null;
    verdictsOf(row: number): Example['verdicts'];
  };
}

/** Their matrix is read at a glance. */
const FEW_LABELS = 8;
const SHOWN_PAIRS = 12;

const CONFIDENT = { title: 'Most confident mistakes', note: MISTAKES_NOTE };

function byLabel({ labelNames }: Target, all: readonly ClassScores[]) {
  const present = all
    .map((scores, label) => ({ ...scores, name: at(labelNames, label) }))
    .filter(({ support }) => support > 0)
    .sort((a, b) => b.support - a.support);
  const table: Figure = {
    ...{ kind: 'table', title: 'Scores by label', header: ['label', 'rows', 'precision', 'recall', 'F1'] },
    rows: present.map(({ name, support, precision, recall, f1 }) => [
      ...[name, support],
      ...[precision, recall, f1].map((share) => ({ share })),
    ]),
  };
  return { table, scores: present.map(({ name, f1 }) => [name, f1] as const) };
}

function rocFigure(truth: Truth, scores: Outputs, about: string): Figure[] {
  if (!truth.includes(0) || !truth.includes(1)) return [];
  const note = `${about} The area under it is ${formatScore(rocAuc(truth, scores))}.`;
  return [{ kind: 'roc', title: 'ROC curve', note, truth, scores }];
}

function confusedPairs(labels: readonly string[], cells: readonly ConfusionCell[]): Figure {
  const pairs = cells.filter(({ truth, predicted }) => truth !== predicted).sort((a, b) => b.count - a.count);
  return {
    ...{ kind: 'table', title: 'Most often confused', header: ['true', 'predicted', 'rows'] },
    rows: pairs
      .slice(0, SHOWN_PAIRS)
      .map(({ truth, predicted, count }) => [at(labels, truth), at(labels, predicted), count]),
  };
}

function ofClasses({ target, truth, outputs, calibrated }: HeldOut): TargetFindings {
  const { labelNames: labels } = target;
  const rowAt = (row: number) => rowOf(calibrated, row, labels.length);
  const predicted = truth.map((_, row) => at(decide(target, rowAt(row)).labels, 0));
  const confusions = countConfusions(labels.length);
  truth.forEach((label, row) => confusions.add(label, at(predicted, row)));
  const cells = confusions.cells();
  const { table, scores } = byLabel(target, perClassScores(truth, outputs));
  const note = 'Rows by their label and their likeliest prediction. The darker a cell, the more of its label it holds.';
  const matrix: Figure = { kind: 'confusion', title: 'Confusion matrix', note, labels, cells };
  const second = () => truth.map((_, row) => at(outputs, 2 * row + 1));
  const named = (row: number, label: number) => `${at(labels, label)} (${percent(at(rowAt(row), label))})`;
  return {
    scores,
    figures:
      labels.length === 2
        ? [...rocFigure(truth, second(), `For the label ${at(labels, 1)}.`), matrix, table]
        : [table, ...(labels.length > FEW_LABELS ? [confusedPairs(labels, cells)] : []), matrix],
    mistakes: {
      ...CONFIDENT,
      rankOf: (row) => (predicted[row] === truth[row] ? null : at(rowAt(row), at(predicted, row))),
      verdictsOf: (row) => [
        { tone: 'missed', text: `labelled ${named(row, at(truth, row))}` },
        { tone: 'wrong', text: `predicted ${named(row, at(predicted, row))}` },
      ],
    },
  };
}

const SHOWN_SLIPS = 4;

function ofLabelSets({ target, truth, outputs, calibrated }: HeldOut): TargetFindings {
  const { labelNames: labels } = target;
  const counts = labels.map(noMatches);
  /** Each label that a row has or is given, but not both. */
  const slipsOf = (row: number, onRight?: (label: number) => void) => {
    const [has, probabilities] = [rowOf(truth, row, labels.length), rowOf(calibrated, row, labels.length)];
    const given = new Set(decide(target, probabilities).labels);
    for (const label of given) if (has[label] === 1) onRight?.(label);
    return [...labels.keys()]
      .filter((label) => given.has(label) !== (has[label] === 1))
      .map((label) => ({ label, isMissed: !given.has(label), probability: at(probabilities, label) }))
      .map((slip) => ({ ...slip, confidence: slip.isMissed ? 1 - slip.probability : slip.probability }))
      .sort((a, b) => b.confidence - a.confidence);
  };
  const ranks = Array.from({ length: truth.length / labels.length }, (_, row) => {
    const slips = slipsOf(row, (label) => at(counts, label).truePositives++);
    for (const { label, isMissed } of slips) at(counts, label)[isMissed ? 'falseNegatives' : 'falsePositives']++;
    return slips[0]?.confidence ?? null;
  });
  const { table, scores } = byLabel(
    target,
    counts
      .map((own) => fBeta(own, 1))
      .map((own) => ({ ...own, f1: own.f, support: own.truePositives + own.falseNegatives })),
  );
  return {
    scores,
    figures: [table, ...rocFigure(truth, outputs, 'Over every pair of a row and a label.')],
    mistakes: {
      ...CONFIDENT,
      rankOf: (row) => ranks[row] ?? null,
      verdictsOf: (row) =>
        slipsOf(row)
          .slice(0, SHOWN_SLIPS)
          .map(({ label, isMissed, probability }) => ({
            tone: isMissed ? 'missed' : 'wrong',
            text: `${isMissed ? 'missed' : 'added'} ${at(labels, label)} (${percent(probability)})`,
          })),
    },
  };
}

function ofNumbers({ truth, outputs }: HeldOut): TargetFindings {
  const errors = outputs.map((value, row) => value - at(truth, row));
  const rounded = (value: number, digits: number) => String(Number(value.toPrecision(digits)));
  const note = `A prediction is off by ${rounded(meanAbsoluteError(truth, outputs), 3)} on average.`;
  return {
    scores: [],
    figures: [
      { kind: 'scatter', title: 'Predicted and true values', truth, predicted: outputs },
      { kind: 'histogram', title: 'Errors', note, values: errors, x: 'prediction less true value', y: 'rows' },
    ],
    mistakes: {
      title: 'Largest errors',
      note: 'Check these first for label errors. They quote your data.',
      rankOf: (row) => Math.abs(at(errors, row)) || null,
      verdictsOf: (row) => [
        { tone: 'missed', text: `labelled ${rounded(at(truth, row), 7)}` },
        { tone: 'wrong', text: `predicted ${rounded(at(outputs, row), 4)}` },
      ],
    },
  };
}

const BY_KIND = { class: ofClasses, 'multi-label': ofLabelSets, regression: ofNumbers };

export const judgeTarget = (heldOut: HeldOut) => BY_KIND[heldOut.target.kind](heldOut);
