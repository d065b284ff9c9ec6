import { type DropoutSource, recomputed, type Tensor } from '@medalist/engine';
import type { Layout } from '../layers/layout.ts';
import { norm, type Norm, normOf } from '../layers/norm.ts';
import { createBuckets } from '../layers/positions.ts';
import type { EncoderConfig } from '../pretrained/config.ts';
import { type Scope, within } from '../weights.ts';
import { createEmbeddings, embed, type Embeddings, type TokenTensors } from './embeddings.ts';
import { createLayer, type Layer, type Selection } from './layer.ts';
import { createModernLayer } from './modern-layer.ts';

/** An encoder of any family: they differ only in their config. */
export interface Encoder {
  config: EncoderConfig;
  embeddings: Embeddings;
  layers: Layer[];
  /** After the last layer, where layers do not end in a norm of their own. */
  finalNorm: Norm | undefined;
}

/** A batch, either as token ids or as the states [tokens, width] after some layers. */
export type EncoderInput = { layout: Layout } & ({ tokens: TokenTensors } | { states: Tensor; layersDone: number });

export interface EncodeOptions {
  masks: DropoutSource;
  reads: Selection;
  /** Stop after this many layers. */
  layerCount?: number;
  /** Keep only each layer's input for the backward pass, and run the layer again there. */
  recompute?: boolean;
}

export function createEncoder(scope: Scope, config: EncoderConfig): Encoder {
  const { positions, layerCount } = config;
  const part = (name: string, level: number) => ({ ...within(scope, name), level });
  const embeddings = createEmbeddings(part('embeddings', 0), config);
  // Every layer reads the buckets, so they freeze with the first.
  const buckets = positions?.kind === 'bucketed' ? createBuckets(part('buckets', 0), config, positions) : undefined;
  const rotary = positions?.kind === 'rotary' ? positions : undefined;
  const layers = Array.from({ length: layerCount }, (_, index) => {
    const own = part(`layers.${index}`, index + 1);
    return rotary ? createModernLayer(own, config, { ...rotary, index }) : createLayer(own, config, buckets);
  });
  return { config, embeddings, layers, finalNorm: rotary && normOf(part('finalNorm', layerCount), config) };
}

/** The last layer's states. That layer is computed only at the positions that `reads` names. */
export function encode(encoder: Encoder, input: EncoderInput, options: EncodeOptions): Tensor {
  const { masks, reads, layerCount, recompute = false } = options;
  const { layout } = input;
  const layers = encoder.layers.slice('tokens' in input ? 0 : input.layersDone, layerCount);
  let current = 'tokens' in input ? embed(encoder.embeddings, input.tokens, masks) : input.states;
  for (const layer of layers) {
    const run = (states: Tensor) => layer.apply({ states, layout, masks }, layer === layers.at(-1) ? reads : 'tokens');
    current = recompute ? recomputed(run, current, layer.variables) : run(current);
  }
  return encoder.finalNorm && layers.at(-1) === encoder.layers.at(-1) ? norm(encoder.finalNorm, current) : current;
}
