import { biasedActivation, gatherRows, project, type Tensor, type Variable } from '@medalist/engine';
import {
  attendFromRows,
  attendWithin,
  type AttentionBlock,
  closeAttention,
  createAttention,
  type TokenStates,
} from '../layers/attention.ts';
import type { Layout } from '../layers/layout.ts';
import { createLinear, linear } from '../layers/linear.ts';
import { closeResidual, createNorm } from '../layers/norm.ts';
import { bucketedTables, type Buckets, clippedTables } from '../layers/positions.ts';
import type { EncoderConfig } from '../pretrained/config.ts';
import { type Scope, within } from '../weights.ts';

/** What a head reads: every token's state, [tokens, width], or each sequence's first, [sequences, width]. */
export type Reads = 'tokens' | 'first';

/** Or the states at some places in the flat list of tokens, int32 [places]. */
export type Selection = Reads | Tensor;

export function select(states: Tensor, layout: Layout, reads: Selection): Tensor {
  return reads === 'tokens' ? states : gatherRows(states, reads === 'first' ? layout.firstTokens : reads);
}

export interface Layer {
  /** All that `apply` reads. */
  variables: Variable[];
  apply(sequences: TokenStates, reads: Selection): Tensor;
}

function attend(
  block: AttentionBlock & { buckets: Buckets | undefined },
  sequences: TokenStates,
  reads: Selection,
): Tensor {
  const { name, config, buckets } = block;
  const { states, layout, masks } = sequences;
  const clipped = config.positions?.kind === 'clipped' ? config.positions : undefined;
  const read = (x: Tensor) => select(x, layout, reads);
  // DeBERTa's scores need every token's key, so there only what follows them can be left out.
  // NEZHA's shortcut has the row's length built in, which an exported model cannot have.
  if (reads === 'first' && !buckets && !(clipped && layout.standIns)) {
    return attendFromRows(block, read(states), { ...sequences, maxDistance: clipped?.maxDistance });
  }
  const tables = buckets
    ? bucketedTables(buckets, block, { layout, mask: masks(`${name}.positions`, config.hiddenDropout) })
    : clipped && clippedTables(config, clipped, layout);
  const context = attendWithin(block, linear(block.qkv, states), { layout, masks, tables });
  return closeAttention(block, read(context), { states: read(states), masks });
}

/** A post-norm transformer layer. */
export function createLayer(scope: Scope, config: EncoderConfig, buckets: Buckets | undefined): Layer {
  const { hiddenWidth, feedForwardWidth, normEpsilon } = config;
  const firstWeight = scope.store.all.length;
  const attention = { ...createAttention(within(scope, 'attention'), config), buckets };
  const inner = within(scope, 'feedForward');
  const feedForward = {
    input: createLinear(within(inner, 'input'), hiddenWidth, feedForwardWidth),
    output: createLinear(within(inner, 'output'), feedForwardWidth, hiddenWidth),
    norm: createNorm(within(inner, 'norm'), hiddenWidth, normEpsilon),
  };
  const shared = [buckets?.table, buckets?.norm.scale, buckets?.norm.bias].filter((variable) => variable !== undefined);
  return {
    variables: [...scope.store.all.slice(firstWeight).map(({ variable }) => variable), ...shared],
    apply(sequences, reads) {
      const attended = attend(attention, sequences, reads);
      const x = biasedActivation({
        x: project(attended, feedForward.input.weight.value()),
        bias: feedForward.input.bias.value(),
        activation: config.activation,
      });
      const mask = sequences.masks(inner.name, config.hiddenDropout);
      return closeResidual(feedForward, { x, residual: attended, mask });
    },
  };
}
