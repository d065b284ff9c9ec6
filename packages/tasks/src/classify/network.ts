import { at } from '@medalist/core';
import { dropout, type DropoutSource, type Tensor, tf } from '@medalist/engine';
import {
  createLinear,
  type EncoderConfig,
  type Layout,
  linear,
  meanOfTokens,
  type Reads,
  type Scope,
  within,
} from '@medalist/models';
import type { ClassifySettings } from './settings.ts';

export type Pooling = ClassifySettings['pooling'];

export interface HeadInput {
  /** Each encoder's result, as its head reads it. */
  encoded: { states: Tensor; layout: Layout }[];
  /** Standardised, each [rows, 1]. */
  features: Tensor[];
  /** [rows, groupCount], with a 1 for the row's group if it is a known one. Undefined where none is. */
  groups?: Tensor | undefined;
  masks: DropoutSource;
}

export interface HeadOutput {
  /** [rows, labelCount]: what predicts. With several targets, their columns stand side by side. */
  logits: Tensor;
  /** What trains: the loss is the weighted sum of these logits' losses. */
  trained: { logits: Tensor; weight: number }[];
}

export interface HeadOptions extends Pick<ClassifySettings, 'pooling' | 'classifierInit'> {
  config: EncoderConfig;
  /** The logits that all targets need together: one per label, and one for a regression. */
  labelCount: number;
  featureCount: number;
  groupCount: number;
}

/** What lies on top of the encoders. There is one encoder for each input. */
export interface ClassifyNetwork {
  /** For each input, which positions the head reads. */
  reads(pooling: Pooling): Reads[];
  createHead(scope: Scope, options: HeadOptions): (input: HeadInput) => HeadOutput;
}

export const readsOf = (pooling: Pooling): Reads => (pooling === 'cls' ? 'first' : 'tokens');

/** One vector per row from an encoder that was read as `readsOf(pooling)`. */
export function pool({ states, layout }: HeadInput['encoded'][number], pooling: Pooling): Tensor {
  return pooling === 'cls' ? states : meanOfTokens(states, layout);
}

/** Dropout on a vector [rows, width], then a linear layer over it and some features. */
export function createClassifier(scope: Scope, { config, classifierInit, labelCount, featureCount }: HeadOptions) {
  const layer = createLinear(
    { ...scope, startsAtZero: classifierInit === 'zeros' },
    config.hiddenWidth + featureCount,
    labelCount,
  );
  return (vector: Tensor, features: Tensor[], masks: DropoutSource): Tensor =>
    linear(layer, tf.concat([dropout(vector, masks(scope.name, config.hiddenDropout)), ...features], 1));
}

/** One encoder under the head of Transformers' `BertForSequenceClassification`, with any features beside the pooler. */
export const singleSequenceNetwork: ClassifyNetwork = {
  reads: (pooling) => [readsOf(pooling)],
  createHead(scope, options) {
    const { hiddenWidth } = options.config;
    const pooler = createLinear(within(scope, 'pooler'), hiddenWidth, hiddenWidth);
    const classify = createClassifier(within(scope, 'classifier'), options);
    return ({ encoded, features, masks }) => {
      const logits = classify(tf.tanh(linear(pooler, pool(at(encoded, 0), options.pooling))), features, masks);
      return { logits, trained: [{ logits, weight: 1 }] };
    };
  },
};
