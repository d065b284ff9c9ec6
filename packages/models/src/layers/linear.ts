import { addBias, project, type Tensor, type Variable } from '@medalist/engine';
import { addWeight, type Scope, within } from '../weights.ts';

export interface Linear {
  /** [out, in] */
  weight: Variable;
  bias: Variable;
}

export function createLinear(scope: Scope, inputWidth: number, outputWidth: number): Linear {
  return {
    weight: addWeight(within(scope, 'weight'), 'matrix', [outputWidth, inputWidth]),
    bias: addWeight(within(scope, 'bias'), 'bias', [outputWidth]),
  };
}

/** [rows, in] -> [rows, out] */
export function linear({ weight, bias }: Linear, x: Tensor): Tensor {
  return addBias(project(x, weight.value()), bias.value());
}
