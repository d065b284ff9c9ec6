import { createRandom, MedalistError, shuffled } from '@medalist/core';
import { outputWidth, rowOf } from '@medalist/data';
import { calibrate, type Calibration, fitCalibration } from './calibration.ts';
import { decide } from './decide.ts';
import { type HeldOut, labelledRows, takeHeldOut } from './labelled-rows.ts';

const FOLD_COUNT = 5;

interface Verdict {
  confidence: number;
  isRight: boolean;
}

interface DecidableShare {
  /** Decide a row when its calibrated confidence is at least this. Null if no confidence is safe enough. */
  threshold: number | null;
  /** The share of the labelled rows that were decided. */
  share: number;
  /** The share of those that were right. Null if there were none. */
  precision: number | null;
}

function judge(calibration: Calibration, { target, truth, outputs }: HeldOut): Verdict[] {
  const width = outputWidth(target);
  const calibrated = calibrate(calibration, outputs);
  return Array.from({ length: outputs.length / width }, (_, row) => {
    const { labels, confidence } = decide(target, rowOf(calibrated, row, width));
    const isRight =
      target.kind === 'class'
        ? labels[0] === truth[row]
        : rowOf(truth, row, width).every((value, label) => labels.includes(label) === (value === 1));
    return { confidence, isRight };
  });
}

/** A calibration, and the lowest confidence at which the rows from there up are right often enough. */
function fitRule(heldOut: HeldOut, precision: number): { calibration: Calibration; threshold: number | null } {
  const calibration = fitCalibration(heldOut);
  const verdicts = judge(calibration, heldOut).sort((first, second) => second.confidence - first.confidence);
  let threshold: number | null = null;
  let rightCount = 0;
  for (const [place, { confidence, isRight }] of verdicts.entries()) {
    if (isRight) rightCount++;
    const endsTie = verdicts[place + 1]?.confidence !== confidence;
    // One more row is counted as wrong, so that a few lucky rows set no threshold: 95% takes at least 19.
    if (endsTie && rightCount / (place + 2) >= precision) threshold = confidence;
  }
  return { calibration, threshold };
}

/**
 * How many rows can be decided at a given precision. `outputs` are not yet calibrated; the threshold applies to the
 * calibration that `fitCalibration` gives for the same rows. The share and its precision are cross-validated.
 */
export function decidableShare(job: HeldOut & { precision: number; seed: number }): DecidableShare {
  const { precision, seed } = job;
  if (!(precision > 0 && precision < 1)) {
    throw new MedalistError('config', `A precision of ${precision} cannot be asked for. Give one between 0 and 1.`);
  }
  const rows = labelledRows(job);
  const { threshold } = fitRule(takeHeldOut(job, rows), precision);
  const decided: Verdict[] = [];
  if (threshold !== null && rows.length > 1) {
    const order = shuffled(rows, createRandom(seed, 'decidable share'));
    for (let fold = 0; fold < FOLD_COUNT; fold++) {
      const inFold = order.filter((_, place) => place % FOLD_COUNT === fold);
      const others = order.filter((_, place) => place % FOLD_COUNT !== fold);
      const rule = fitRule(takeHeldOut(job, others), precision);
      for (const verdict of judge(rule.calibration, takeHeldOut(job, inFold))) {
        if (verdict.confidence >= (rule.threshold ?? Infinity)) decided.push(verdict);
      }
    }
  }
  return {
    threshold,
    share: decided.length / rows.length,
    precision: decided.length === 0 ? null : decided.filter(({ isRight }) => isRight).length / decided.length,
  };
}
