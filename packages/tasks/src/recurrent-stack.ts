import { dropout, type DropoutSource, type Tensor } from '@medalist/engine';
import {
  createNorm,
  createRecurrent,
  type EncoderConfig,
  type Layout,
  norm,
  recurrent,
  type Scope,
  within,
} from '@medalist/models';
import type { FineTuningSettings } from './fine-tuning-settings.ts';

const CELLS = { none: [], lstm: ['lstm'], gru: ['gru'], 'lstm-gru': ['lstm', 'gru'] } as const;

/** Each cell behind a norm and before dropout, on states [tokens, width]. */
export function createRecurrentStack(scope: Scope, config: EncoderConfig, kind: FineTuningSettings['recurrent']) {
  const { hiddenWidth: width, normEpsilon, hiddenDropout } = config;
  const blocks = CELLS[kind].map((cell) => {
    const own = within(scope, cell);
    const before = createNorm(within(own, 'norm'), width, normEpsilon);
    return { name: own.name, before, layer: createRecurrent(own, { cell, width }) };
  });
  return ({ states, layout }: { states: Tensor; layout: Layout }, masks: DropoutSource): Tensor =>
    blocks.reduce(
      (x, { name, before, layer }) => dropout(recurrent(layer, norm(before, x), layout), masks(name, hiddenDropout)),
      states,
    );
}
