// From a run's outputs to labels, confidences and numbers.
import { at, MedalistError } from '@medalist/core';
import { type Outputs, outputWidth, quote, rowOf, type Target } from '@medalist/data';
import { calibrate, type Calibration, decide } from '@medalist/ensemble';
import { type Cell, openPredictor, readCalibrations } from '@medalist/workflow';
import { describe, type OpenRun } from './recipe.ts';
import { roundNumber } from './words.ts';

interface Decision {
  /** The calibrated probability that the answer is right. */
  confidence: number;
  /** Of every label, calibrated. */
  probabilities: Record<string, number>;
}

/** The answer for one label column, by the column's kind. */
export interface Answers {
  class: Decision & { kind: 'class'; label: string };
  'multi-label': Decision & { kind: 'multi-label'; labels: string[] };
  /** On held-out rows, nine values in ten were within `margin` of the truth. It is null if none had a value. */
  regression: { kind: 'regression'; value: number; margin: number | null };
}

export type Answer = Answers[keyof Answers];

function toAnswer(target: Target, calibration: Calibration | null, raw: Outputs): Answer {
  const { kind, labelNames } = target;
  if (kind === 'regression') {
    const margin = calibration?.kind === 'regression' ? roundNumber(calibration.margin) : null;
    return { kind, value: roundNumber(at(raw, 0)), margin };
  }
  const outputs = calibration ? calibrate(calibration, raw) : raw;
  const { labels: indices, confidence } = decide(target, outputs);
  const labels = indices.map((index) => at(labelNames, index));
  const probabilities = Object.fromEntries(labelNames.map((name, index) => [name, at(outputs, index)]));
  return { confidence, probabilities, ...(kind === 'class' ? { kind, label: at(labels, 0) } : { kind, labels }) };
}

export interface Answerer {
  targets: readonly Target[];
  /** For each row, one answer per target. */
  answer(rows: readonly { id: string; cell: Cell }[]): Promise<Answer[][]>;
  close(): void;
}

export async function openAnswerer(opened: OpenRun, note: (text: string) => void): Promise<Answerer> {
  const calibrations = await readCalibrations(opened.run);
  if (calibrations.length !== opened.config.labelColumns.length) {
    throw new MedalistError('run', `${opened.run.calibration} is not this run's. Run its train command again.`);
  }
  const predictor = await openPredictor(describe(opened.config), opened, { note, resident: true });
  const { targets } = predictor;
  for (const [index, { name }] of targets.entries()) {
    if (!calibrations[index]) note(`No held-out row had a label for ${quote(name)}, so it is not calibrated.`);
  }
  return {
    targets,
    async answer(rows) {
      if (rows.length === 0) return [];
      const outputs = await predictor.predict(rows);
      return rows.map((_, row) =>
        targets.map((target, index) =>
          toAnswer(target, calibrations[index] ?? null, rowOf(at(outputs, index), row, outputWidth(target))),
        ),
      );
    },
    close: () => predictor.close(),
  };
}
