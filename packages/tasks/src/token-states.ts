import type { DropoutSource, Tensor } from '@medalist/engine';
import { createEncoder, encode, type EncoderConfig, type EncoderInput, type Scope } from '@medalist/models';
import { throughFrozen } from './fine-tuning.ts';
import type { FineTuningSettings } from './fine-tuning-settings.ts';
import { createRecurrentStack } from './recurrent-stack.ts';

/** What lies under a head that reads every token: an encoder, named by `scope`, and any recurrent layers. */
export function createTokenStates(scope: Scope, config: EncoderConfig, settings: FineTuningSettings) {
  const { frozenLayers, gradientCheckpointing: recompute } = settings;
  const encoder = createEncoder(scope, config);
  const runRecurrent = createRecurrentStack({ ...scope, name: 'recurrent' }, config, settings.recurrent);
  /** [tokens, width] */
  function statesOf(input: EncoderInput, masks: DropoutSource): Tensor {
    const states = encode(encoder, throughFrozen(encoder, input, frozenLayers), { masks, reads: 'tokens', recompute });
    return runRecurrent({ states, layout: input.layout }, masks);
  }
  return { encoder, statesOf };
}
