// From a target's logits to what the run predicts, as a graph and as a linear layer.
import type { Target } from '@medalist/data';
import type { Calibration } from '@medalist/ensemble';
import type { Dense, OnnxGraph } from '@medalist/models';

export interface CalibratedTarget extends Target {
  /** Of a regression. */
  scale?: { mean: number; deviation: number } | undefined;
  scaling: Exclude<Calibration, { kind: 'regression' }> | undefined;
}

/** What `calibrate` adds to a probability before it takes the logarithm. */
const FLOOR = 2 ** -24;
/** Keeps a logarithm finite, and changes no probability that float32 can tell from 0. */
export const TINY = 1e-37;

/** The predictions, and logits whose softmax or sigmoid gives them. A regression's two are the same. */
export function calibrateInGraph(graph: OnnxGraph, logits: string, { kind, scale, scaling }: CalibratedTarget) {
  if (scale) {
    const values = graph.op('Add', [graph.op('Mul', [logits, scale.deviation]), scale.mean]);
    return { values, logits: values };
  }
  // ONNX Runtime's own Sigmoid is too coarse near 0 and 1 to take a logarithm of.
  const toProbabilities = (x: string) =>
    kind === 'class'
      ? graph.op('Softmax', [x])
      : graph.op('Div', [1, graph.op('Add', [graph.op('Exp', [graph.op('Neg', [x])]), 1])]);
  function toLogits(probabilities: string, floor: number): string {
    const log = (x: string) => graph.op('Log', [graph.op('Add', [x, floor])]);
    return kind === 'class'
      ? log(probabilities)
      : graph.op('Sub', [log(probabilities), log(graph.op('Sub', [1, probabilities]))]);
  }
  const raw = toProbabilities(logits);
  if (!scaling) return { values: raw, logits };
  const { temperature, doubt, labelCount } = scaling;
  const scaled = toProbabilities(graph.op('Div', [toLogits(raw, FLOOR), temperature]));
  const [share, even] = kind === 'class' ? [doubt, 1 / labelCount] : [doubt / labelCount, 0.5];
  const values = graph.op('Add', [graph.op('Mul', [scaled, 1 - share]), share * even]);
  return { values, logits: toLogits(values, TINY) };
}

/** All but the calibration's `doubt`, which comes after the softmax. */
export function calibrateLayer({ weight, bias }: Dense, { scale, scaling }: CalibratedTarget): Dense {
  const factor = scale?.deviation ?? 1 / (scaling?.temperature ?? 1);
  return {
    weight: weight.map((value) => value * factor),
    bias: bias.map((value) => value * factor + (scale?.mean ?? 0)),
  };
}
