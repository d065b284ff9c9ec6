// What lies between an encoder and any network's head: recurrent layers, and pooling that has weights.
import { dropout, type DropoutSource, gatherRows, type Tensor, tf } from '@medalist/engine';
import {
  capsule,
  createCapsule,
  createLinear,
  createNorm,
  createRecurrent,
  type EncoderConfig,
  linear,
  norm,
  type Reads,
  recurrent,
  type Scope,
  within,
} from '@medalist/models';
import type { Encoded } from './network.ts';
import type { ClassifySettings } from './settings.ts';

const CELLS = { none: [], lstm: ['lstm'], gru: ['gru'], 'lstm-gru': ['lstm', 'gru'] } as const;

/** Each cell behind a norm and before dropout, on states [tokens, width]. */
function createRecurrentStack(scope: Scope, config: EncoderConfig, kind: ClassifySettings['recurrent']) {
  const { hiddenWidth: width, normEpsilon, hiddenDropout } = config;
  const blocks = CELLS[kind].map((cell) => {
    const own = within(scope, cell);
    const before = createNorm(within(own, 'norm'), width, normEpsilon);
    return { name: own.name, before, layer: createRecurrent(own, { cell, width }) };
  });
  return ({ states, layout }: Encoded, masks: DropoutSource): Tensor =>
    blocks.reduce(
      (x, { name, before, layer }) => dropout(recurrent(layer, norm(before, x), layout), masks(name, hiddenDropout)),
      states,
    );
}

export interface Readout {
  /** What it needs of the encoder. */
  reads: Reads;
  apply(encoded: Encoded, masks: DropoutSource): Encoded;
}

/** `headReads` is what the head asked for. `hasTokens` says that the encoder gives every token in any case. */
export function createReadout(
  scope: Scope,
  options: { config: EncoderConfig; settings: ClassifySettings; headReads: Reads; hasTokens: boolean },
): Readout {
  const { config, settings, headReads, hasTokens } = options;
  const width = config.hiddenWidth;
  const runRecurrent = createRecurrentStack(scope, config, settings.recurrent);
  const pooling = settings.pooling === 'capsule' && {
    pooler: createLinear(within(scope, 'pooler'), width, width),
    capsules: createCapsule(within(scope, 'capsule'), width),
  };
  if (!hasTokens && !pooling && settings.recurrent === 'none') return { reads: headReads, apply: (encoded) => encoded };
  return {
    reads: 'tokens',
    apply(encoded, masks) {
      const { layout } = encoded;
      const first = (tokens: Tensor) => gatherRows(tokens, layout.firstTokens);
      const states = runRecurrent(encoded, masks);
      const pooled = pooling
        ? tf.add(tf.tanh(linear(pooling.pooler, first(encoded.states))), capsule(pooling.capsules, states, layout))
        : undefined;
      return { layout, states: headReads === 'first' ? first(states) : states, pooled };
    },
  };
}
