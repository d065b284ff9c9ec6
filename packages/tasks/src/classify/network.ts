import { at } from '@medalist/core';
import { type DropoutSource, type Tensor, tf } from '@medalist/engine';
import {
  createLinear,
  type Layout,
  linear,
  maxOfTokens,
  meanOfTokens,
  type Reads,
  type Scope,
  within,
} from '@medalist/models';
import { type ClassifierOptions, createClassifier } from '../classifier.ts';
import type { ClassifySettings } from './settings.ts';

export type Pooling = ClassifySettings['pooling'];

export interface Encoded {
  states: Tensor;
  layout: Layout;
  /** [rows, width], where the pooling has weights of its own. */
  pooled?: Tensor | undefined;
}

export interface HeadInput {
  /** Each encoder's result, as its head reads it. */
  encoded: Encoded[];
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
  /** For the contrastive loss: each row's vector [rows, width], and the classifier's for each logit [labelCount, width]. */
  vectors?: { rows: Tensor; labels?: Tensor | undefined } | undefined;
}

export interface HeadOptions extends ClassifierOptions, Pick<ClassifySettings, 'pooling' | 'pooler'> {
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
export function pool({ states, layout, pooled }: Encoded, pooling: Pooling): Tensor {
  if (pooled) return pooled;
  if (pooling === 'cls') return states;
  return (pooling === 'max' ? maxOfTokens : meanOfTokens)(states, layout);
}

/** One encoder under the head of Transformers' `BertForSequenceClassification`, with any features beside the pooler. */
export const singleSequenceNetwork: ClassifyNetwork = {
  reads: (pooling) => [readsOf(pooling)],
  createHead(scope, options) {
    const { config, pooling } = options;
    // The capsules' vector already holds a pooler's.
    const hasPooler = options.pooler && pooling !== 'capsule';
    const pooler = hasPooler && createLinear(within(scope, 'pooler'), config.hiddenWidth, config.hiddenWidth);
    const classify = createClassifier(within(scope, 'classifier'), options);
    return ({ encoded, features, masks }) => {
      const pooled = pool(at(encoded, 0), pooling);
      const rows = pooler ? tf.tanh(linear(pooler, pooled)) : pooled;
      const logits = classify(rows, features, masks);
      return { logits, trained: [{ logits, weight: 1 }], vectors: { rows, labels: classify.labelVectors() } };
    };
  },
};
