import { type Dropout, layerNorm, project, type Tensor, type Variable } from '@medalist/engine';
import type { EncoderConfig } from '../pretrained/config.ts';
import { addWeight, type Scope, within } from '../weights.ts';
import type { Linear } from './linear.ts';

export interface Norm {
  scale: Variable;
  bias: Variable | undefined;
  epsilon: number;
}

export function createNorm(scope: Scope, width: number, epsilon: number): Norm {
  return {
    scale: addWeight(within(scope, 'scale'), 'scale', [width]),
    bias: addWeight(within(scope, 'bias'), 'bias', [width]),
    epsilon,
  };
}

/** A norm as this encoder has them: ModernBERT's have no bias. */
export function normOf(scope: Scope, { family, hiddenWidth, normEpsilon: epsilon }: EncoderConfig): Norm {
  if (family !== 'modernbert') return createNorm(scope, hiddenWidth, epsilon);
  return { scale: addWeight(within(scope, 'scale'), 'scale', [hiddenWidth]), bias: undefined, epsilon };
}

const valuesOf = ({ scale, bias, epsilon }: Norm) => ({ scale: scale.value(), bias: bias?.value(), epsilon });

export function norm(weights: Norm, x: Tensor): Tensor {
  return layerNorm({ x, ...valuesOf(weights) });
}

/** How both halves of a post-norm layer end: norm(residual + dropout(output(x))). */
export function closeResidual(
  block: { output: Linear; norm: Norm },
  { x, residual, mask }: { x: Tensor; residual: Tensor; mask: Dropout | undefined },
): Tensor {
  const branch = { value: project(x, block.output.weight.value()), bias: block.output.bias.value(), mask };
  return layerNorm({ x: residual, ...valuesOf(block.norm), branch });
}
