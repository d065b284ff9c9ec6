import { at, MedalistError } from '@medalist/core';
import type { Target, Truth } from '@medalist/data';
import { type Tensor, tf } from '@medalist/engine';
import { binaryCrossEntropy, classWeights, crossEntropy, focal, squaredError } from '@medalist/losses';
import type { HeadOutput } from './network.ts';
import type { ClassifySettings } from './settings.ts';
import { splitByTarget, type TruthTensors } from './targets.ts';

/** From one target's logits [rows, width] and `TruthTensors.values` to [rows]. Unlabelled rows' results are dropped. */
export type RowLoss = (logits: Tensor, truth: Tensor) => Tensor;

export interface TrainedTarget extends Target {
  /** Of its mean loss in the whole. */
  weight: number;
  /** In place of the loss that its kind and the settings give. */
  loss?: RowLoss | undefined;
}

export function checkLossSettings(settings: ClassifySettings, targets: readonly Target[]): void {
  const { classWeights: weights, loss, labelSmoothing } = settings;
  const classTargets = targets.filter(({ kind }) => kind === 'class');
  if (classTargets.length === 0 && (weights !== 'none' || loss === 'focal' || labelSmoothing > 0)) {
    throw new MedalistError(
      'config',
      'loss, classWeights and labelSmoothing are for columns with one label per row, and there is none. Leave them out.',
    );
  }
  const misfit = classTargets.find(({ labelNames }) => Array.isArray(weights) && weights.length !== labelNames.length);
  if (misfit) {
    const labels = misfit.labelNames.join(', ');
    throw new MedalistError('config', `classWeights needs one weight for each of the labels ${labels}.`);
  }
  if (loss === 'focal' && labelSmoothing > 0) {
    throw new MedalistError('config', 'Focal loss has no label smoothing. Set labelSmoothing=0 or loss=cross-entropy.');
  }
}

function defaultLoss({ kind, labelNames }: Target, settings: ClassifySettings, trainLabels: number[]): RowLoss {
  if (kind === 'regression') return squaredError;
  if (kind === 'multi-label') return binaryCrossEntropy;
  const { classWeights: asked, focalGamma: gamma, labelSmoothing: smoothing } = settings;
  const counts = labelNames.map(() => 0);
  for (const label of trainLabels) if (label >= 0) counts[label] = at(counts, label) + 1;
  const weights = asked === 'none' ? undefined : Array.isArray(asked) ? asked : classWeights(counts, asked);
  return settings.loss === 'focal'
    ? (logits, labels) => focal(logits, labels, { gamma, classWeights: weights })
    : (logits, labels) => crossEntropy(logits, labels, { smoothing, classWeights: weights });
}

/** Gives [targets]: each one's weighted loss, summed over a batch's labelled rows. */
export function createLoss(
  targets: readonly TrainedTarget[],
  settings: ClassifySettings,
  training: { truths: readonly Truth[]; trainRows: readonly number[] },
): (output: HeadOutput, truths: readonly TruthTensors[]) => Tensor {
  const labelsOf = (index: number) => training.trainRows.map((row) => at(at(training.truths, index), row));
  const losses = targets.map((target, index) => target.loss ?? defaultLoss(target, settings, labelsOf(index)));
  return ({ trained }, truths) => {
    const termsOf = ({ logits, weight }: HeadOutput['trained'][number]) =>
      splitByTarget(logits, targets).map((own, index) => {
        const { values, isLabelled } = at(truths, index);
        const perRow = at(losses, index)(own, values);
        return tf.mul(tf.sum(tf.where(isLabelled, perRow, tf.zerosLike(perRow))), weight * at(targets, index).weight);
      });
    return tf.addN(trained.map((part) => tf.stack(termsOf(part))));
  };
}
