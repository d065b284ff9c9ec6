import { at } from '@medalist/core';
import { type Outputs, outputWidth, rowOf } from '@medalist/data';
import { z } from 'zod';
import { isGiven, likeliest } from './decide.ts';
import { type HeldOut, labelledRows, takeHeldOut } from './labelled-rows.ts';
import { type Choices, fitTemperature } from './temperature.ts';

const scalingSchema = z.object({
  kind: z.enum(['class', 'multi-label']),
  labelCount: z.int().min(1),
  temperature: z.number().positive(),
  /** The share of the probability that is spread evenly. */
  doubt: z.number().min(0).lt(1),
});

export const calibrationSchema = z.discriminatedUnion('kind', [
  scalingSchema,
  z.object({
    kind: z.literal('regression'),
    /** The absolute error that 90% of the rows stay within. */
    margin: z.number().min(0),
  }),
]);

export type Calibration = z.infer<typeof calibrationSchema>;
type Scaling = z.infer<typeof scalingSchema>;

const MARGIN_PERCENT = 90;
/** The gap between 1 and the float32 below it. */
const FLOAT32_STEP = 2 ** -24;

/** A probability of 0 counts as the least by which one can fall short of 1. */
const logOf = (probability: number) => Math.log(Math.max(probability, 0) + FLOAT32_STEP);

function choicesOf({ target, truth, outputs }: HeldOut): Choices {
  if (target.kind === 'class') return { logs: outputs.map(logOf), width: outputWidth(target), right: truth };
  // Each label is a choice between no and yes.
  const logs = new Float32Array(2 * outputs.length);
  outputs.forEach((probability, index) => {
    logs[2 * index] = logOf(1 - probability);
    logs[2 * index + 1] = logOf(probability);
  });
  return { logs, width: 2, right: truth };
}

/** Fits on the rows that have a label. */
export function fitCalibration(heldOut: HeldOut): Calibration {
  const rows = labelledRows(heldOut);
  const labelled = takeHeldOut(heldOut, rows);
  const { target, truth, outputs } = labelled;
  if (target.kind === 'regression') {
    const errors = Float64Array.from(outputs, (output, row) => Math.abs(output - at(truth, row))).sort();
    return { kind: 'regression', margin: at(errors, Math.ceil((MARGIN_PERCENT * rows.length) / 100) - 1) };
  }
  // Platt's use of Laplace's rule: n rows support a yes-or-no confidence of (n + 1) / (n + 2). A row's labels share it.
  const smoothing = 2 / (rows.length + 2) / (target.kind === 'class' ? 1 : outputWidth(target));
  return {
    kind: target.kind,
    labelCount: outputWidth(target),
    temperature: fitTemperature(choicesOf(labelled), smoothing),
    // Just enough that no probability rounds to 0 or 1. An exported model can carry only the temperature.
    doubt: 4 * FLOAT32_STEP,
  };
}

function scaleClasses({ temperature, doubt, labelCount }: Scaling, row: Float32Array): void {
  const best = likeliest(row);
  const highest = logOf(at(row, best));
  const powers: number[] = [];
  for (const probability of row) powers.push(Math.exp((logOf(probability) - highest) / temperature));
  const total = powers.reduce((sum, power) => sum + power);
  powers.forEach((power, label) => (row[label] = ((1 - doubt) * power) / total + doubt / labelCount));
  // Rounding can tie two close labels, and a tie goes to the first.
  if (likeliest(row) !== best) row[best] = at(row, best) * (1 + 2 * FLOAT32_STEP);
}

function scaleLabel({ temperature, doubt, labelCount }: Scaling, probability: number): number {
  const scaled = 1 / (1 + Math.exp((logOf(1 - probability) - logOf(probability)) / temperature));
  // The labels share the doubt, so that a row's whole decision bears it once.
  const doubted = scaled + (doubt / labelCount) * (0.5 - scaled);
  // Rounding must not carry a label up to one half.
  return isGiven(probability) ? doubted : Math.min(doubted, 0.5 - FLOAT32_STEP);
}

/** Calibrated outputs for any number of rows. Each row's decision stays as it was. */
export function calibrate(calibration: Calibration, outputs: Outputs): Outputs {
  if (calibration.kind === 'regression') return outputs;
  const { kind, labelCount } = calibration;
  if (outputs.length % labelCount !== 0) {
    throw new RangeError(`${outputs.length} outputs are not whole rows of ${labelCount} labels.`);
  }
  if (kind === 'multi-label') return outputs.map((probability) => scaleLabel(calibration, probability));
  const scaled = outputs.slice();
  for (let row = 0; row < outputs.length / labelCount; row++) scaleClasses(calibration, rowOf(scaled, row, labelCount));
  return scaled;
}
