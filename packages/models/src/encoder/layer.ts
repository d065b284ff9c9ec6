import { biasedActivation, gatherRows, project, type Tensor, type Variable } from '@medalist/engine';
import {
  attendFromRows,
  type AttentionBlock,
  createAttention,
  selfAttention,
  type TokenStates,
} from '../layers/attention.ts';
import { createLinear, type Linear } from '../layers/linear.ts';
import { closeResidual, createNorm, type Norm } from '../layers/norm.ts';
import type { EncoderConfig } from '../pretrained/config.ts';
import { type Scope, within } from '../weights.ts';

/** What a head reads: every token's state, [tokens, width], or each sequence's first, [sequences, width]. */
export type Reads = 'tokens' | 'first';

/** A post-norm transformer layer. */
export interface Layer {
  config: EncoderConfig;
  attention: AttentionBlock;
  feedForward: { name: string; input: Linear; output: Linear; norm: Norm };
  variables: Variable[];
}

export function createLayer(scope: Scope, config: EncoderConfig): Layer {
  const { hiddenWidth, feedForwardWidth, normEpsilon } = config;
  const firstWeight = scope.store.all.length;
  const attention = createAttention(within(scope, 'attention'), config);
  const inner = within(scope, 'feedForward');
  const feedForward = {
    name: inner.name,
    input: createLinear(within(inner, 'input'), hiddenWidth, feedForwardWidth),
    output: createLinear(within(inner, 'output'), feedForwardWidth, hiddenWidth),
    norm: createNorm(within(inner, 'norm'), hiddenWidth, normEpsilon),
  };
  const variables = scope.store.all.slice(firstWeight).map(({ variable }) => variable);
  return { config, attention, feedForward, variables };
}

export function applyLayer({ config, attention, feedForward }: Layer, sequences: TokenStates, reads: Reads): Tensor {
  const attended =
    reads === 'tokens'
      ? selfAttention(attention, sequences)
      : attendFromRows(attention, gatherRows(sequences.states, sequences.layout.firstTokens), sequences);
  const x = biasedActivation({
    x: project(attended, feedForward.input.weight.value()),
    bias: feedForward.input.bias.value(),
    activation: config.activation,
  });
  const mask = sequences.masks(feedForward.name, config.hiddenDropout);
  return closeResidual(feedForward, { x, residual: attended, mask });
}
