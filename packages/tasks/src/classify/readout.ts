// What lies between an encoder and any network's head: recurrent layers, and pooling that has weights.
import { type DropoutSource, gatherRows, type Tensor, tf } from '@medalist/engine';
import {
  capsule,
  createCapsule,
  createLinear,
  type EncoderConfig,
  linear,
  type Reads,
  type Scope,
  within,
} from '@medalist/models';
import { createRecurrentStack } from '../recurrent-stack.ts';
import type { Encoded } from './network.ts';
import type { ClassifySettings } from './settings.ts';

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
