import { type DropoutSource, recomputed, type Tensor } from '@medalist/engine';
import type { Layout } from '../layers/layout.ts';
import type { EncoderConfig } from '../pretrained/config.ts';
import { type Scope, within } from '../weights.ts';
import { createEmbeddings, embed, type Embeddings, type TokenTensors } from './embeddings.ts';
import { applyLayer, createLayer, type Layer, type Reads } from './layer.ts';

/** BERT, DistilBERT, RoBERTa and XLM-R: they differ only in their config. */
export interface Encoder {
  config: EncoderConfig;
  embeddings: Embeddings;
  layers: Layer[];
}

/** A batch, either as token ids or as the states [tokens, width] after some layers. */
export type EncoderInput = { layout: Layout } & ({ tokens: TokenTensors } | { states: Tensor; layersDone: number });

export interface EncodeOptions {
  masks: DropoutSource;
  reads: Reads;
  /** Stop after this many layers. */
  layerCount?: number;
  /** Keep only each layer's input for the backward pass, and run the layer again there. */
  recompute?: boolean;
}

export function createEncoder(scope: Scope, config: EncoderConfig): Encoder {
  return {
    config,
    embeddings: createEmbeddings({ ...within(scope, 'embeddings'), level: 0 }, config),
    layers: Array.from({ length: config.layerCount }, (_, index) =>
      createLayer({ ...within(scope, `layers.${index}`), level: index + 1 }, config),
    ),
  };
}

/** The last layer's states. That layer is computed only at the positions that `reads` names. */
export function encode(encoder: Encoder, input: EncoderInput, options: EncodeOptions): Tensor {
  const { masks, reads, layerCount, recompute = false } = options;
  const { layout } = input;
  const layers = encoder.layers.slice('tokens' in input ? 0 : input.layersDone, layerCount);
  let current = 'tokens' in input ? embed(encoder.embeddings, input.tokens, masks) : input.states;
  for (const layer of layers) {
    const run = (states: Tensor) =>
      applyLayer(layer, { states, layout, masks }, layer === layers.at(-1) ? reads : 'tokens');
    current = recompute ? recomputed(run, current, layer.variables) : run(current);
  }
  return current;
}
