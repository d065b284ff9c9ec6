import { dropout, type DropoutSource, type Tensor, tf } from '@medalist/engine';
import { createLinear, type EncoderConfig, linear, type Scope } from '@medalist/models';
import type { FineTuningSettings } from './fine-tuning-settings.ts';

export interface ClassifierOptions extends Pick<
  FineTuningSettings,
  'classifierInit' | 'dropoutSamples' | 'dropoutMerge'
> {
  config: EncoderConfig;
  /** The logits that all targets need together: one per label, and one for a regression. */
  labelCount: number;
  featureCount: number;
}

/**
 * The logits of `layer`, which is linear, over a vector after dropout and some features. The mean over several dropout
 * masks then needs the layer only once.
 */
export function withDropout(site: string, options: ClassifierOptions, layer: (input: Tensor) => Tensor) {
  const { config, dropoutSamples, dropoutMerge } = options;
  return (vector: Tensor, features: Tensor[], masks: DropoutSource): Tensor => {
    const samples = Array.from({ length: dropoutSamples }, (_, sample) =>
      dropout(vector, masks(sample === 0 ? site : `${site}.${sample}`, config.hiddenDropout)),
    );
    if (dropoutSamples === 1) return layer(tf.concat([...samples, ...features], 1));
    const mean = layer(tf.concat([tf.div(tf.addN(samples), dropoutSamples), ...features], 1));
    return dropoutMerge === 'sum' ? tf.mul(mean, dropoutSamples) : mean;
  };
}

/** Dropout on a vector [rows, width], then a linear layer over it and some features. */
export function createClassifier(scope: Scope, options: ClassifierOptions) {
  const { config, classifierInit, labelCount, featureCount } = options;
  const layer = createLinear(
    { ...scope, startsAtZero: classifierInit === 'zeros' },
    config.hiddenWidth + featureCount,
    labelCount,
  );
  const labelVectors = () => tf.slice(layer.weight.value(), [0, 0], [labelCount, config.hiddenWidth]);
  return Object.assign(
    withDropout(scope.name, options, (input) => linear(layer, input)),
    { labelVectors },
  );
}
