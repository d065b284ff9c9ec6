import { dropout, gatedActivation, project, rotateQueriesAndKeys, type Tensor, tf } from '@medalist/engine';
import { attendWithin } from '../layers/attention.ts';
import { norm, normOf } from '../layers/norm.ts';
import { rotaryAngles } from '../layers/positions.ts';
import type { EncoderConfig, Positions } from '../pretrained/config.ts';
import { addWeight, type Scope, within } from '../weights.ts';
import { type Layer, select } from './layer.ts';

/** ModernBERT's layer: norms come first, nothing has a bias, and the feed-forward half is gated. */
export function createModernLayer(
  scope: Scope,
  config: EncoderConfig,
  { index, globalEvery, globalBase, localBase, radius }: Positions<'rotary'> & { index: number },
): Layer {
  const { hiddenWidth: width, feedForwardWidth: inner, activation } = config;
  const firstWeight = scope.store.all.length;
  const matrix = (name: string, shape: number[]) => addWeight(within(scope, `${name}.weight`), 'matrix', shape);
  // The embeddings end in a norm, which serves the first layer.
  const attentionNorm = index > 0 ? normOf(within(scope, 'attention.norm'), config) : undefined;
  const qkv = matrix('attention.qkv', [3 * width, width]);
  const attentionOutput = matrix('attention.output', [width, width]);
  const feedForwardNorm = normOf(within(scope, 'feedForward.norm'), config);
  const input = matrix('feedForward.input', [2 * inner, width]);
  const output = matrix('feedForward.output', [width, inner]);
  const block = { name: `${scope.name}.attention`, config };
  const isGlobal = index % globalEvery === 0;

  return {
    variables: scope.store.all.slice(firstWeight).map(({ variable }) => variable),
    apply({ states, layout, masks }, reads) {
      const projected = project(attentionNorm ? norm(attentionNorm, states) : states, qkv.value());
      const rotated = rotateQueriesAndKeys(projected, rotaryAngles(config, isGlobal ? globalBase : localBase, layout));
      const context = attendWithin(block, rotated, { layout, masks, radius: isGlobal ? undefined : radius });
      const read = (x: Tensor) => select(x, layout, reads);
      const mask = masks(`${block.name}.output`, config.attentionDropout);
      const attended = tf.add(read(states), dropout(project(read(context), attentionOutput.value()), mask));

      const gated = gatedActivation({ x: project(norm(feedForwardNorm, attended), input.value()), activation });
      const kept = dropout(gated, masks(`${scope.name}.feedForward`, config.hiddenDropout));
      return tf.add(attended, project(kept, output.value()));
    },
  };
}
