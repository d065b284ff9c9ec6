import { MedalistError } from '@medalist/core';
import { type Tensor, tf } from '@medalist/engine';
import { classWeights, crossEntropy, focal } from '@medalist/losses';
import type { HeadOutput } from './network.ts';
import type { ClassifySettings } from './settings.ts';

export function checkLossSettings(settings: ClassifySettings, labelNames: readonly string[]): void {
  if (Array.isArray(settings.classWeights) && settings.classWeights.length !== labelNames.length) {
    throw new MedalistError('config', `classWeights needs one weight for each of the labels ${labelNames.join(', ')}.`);
  }
  if (settings.loss === 'focal' && settings.labelSmoothing > 0) {
    throw new MedalistError('config', 'Focal loss has no label smoothing. Set labelSmoothing=0 or loss=cross-entropy.');
  }
}

/** The loss summed over a batch's rows. `counts` are the training rows of each class. */
export function createLoss(settings: ClassifySettings, counts: readonly number[]) {
  const { classWeights: asked, focalGamma: gamma, labelSmoothing: smoothing } = settings;
  const weights = asked === 'none' ? undefined : Array.isArray(asked) ? asked : classWeights(counts, asked);
  const perRow = (logits: Tensor, labels: Tensor) =>
    settings.loss === 'focal'
      ? focal(logits, labels, { gamma, classWeights: weights })
      : crossEntropy(logits, labels, { smoothing, classWeights: weights });
  return ({ trained }: HeadOutput, labels: Tensor): Tensor =>
    tf.addN(trained.map(({ logits, weight }) => tf.mul(tf.sum(perRow(logits, labels)), weight)));
}
