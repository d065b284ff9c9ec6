import { at, MedalistError } from '@medalist/core';
import type { Target, Truth } from '@medalist/data';
import { type DropoutSource, type Tensor, tf } from '@medalist/engine';
import {
  binaryCrossEntropy,
  classWeights,
  crossEntropy,
  focal,
  selfAdjustingDice,
  squaredError,
  supervisedContrastive,
  symmetricBinaryKl,
  symmetricKl,
} from '@medalist/losses';
import type { HeadOutput } from './network.ts';
import { countLabelsIn } from './rarity.ts';
import { type ClassifySettings, ROW_LOSSES } from './settings.ts';
import { splitByTarget, type TruthTensors } from './targets.ts';

/** From one target's logits [rows, width] and `TruthTensors.values` to [rows]. Unlabelled rows' results are dropped. */
export type RowLoss = (logits: Tensor, truth: Tensor) => Tensor;

export interface TrainedTarget extends Target {
  /** Of its mean loss in the whole. */
  weight: number;
  /** In place of the loss that its kind and the settings give. */
  loss?: RowLoss | undefined;
}

const lossWeights = ({ loss }: ClassifySettings) => (typeof loss === 'string' ? { [loss]: 1 } : loss);

export function checkLossSettings(settings: ClassifySettings, targets: readonly Target[]): void {
  const { classWeights: weights, labelSmoothing } = settings;
  const losses = lossWeights(settings);
  const classTargets = targets.filter(({ kind }) => kind === 'class');
  const needsClass = Object.entries({
    loss: settings.loss !== 'cross-entropy',
    classWeights: weights !== 'none',
    labelSmoothing: labelSmoothing > 0,
    contrastiveWeight: settings.contrastiveWeight > 0,
    sampling: settings.sampling !== 'uniform',
    augmentBelowRows: settings.augmentBelowRows !== null,
  }).find(([, isSet]) => isSet);
  if (classTargets.length === 0 && needsClass) {
    throw new MedalistError(
      'config',
      `${needsClass[0]} is for columns with one label per row, and there is none. Leave it out.`,
    );
  }
  const misfit = classTargets.find(({ labelNames }) => Array.isArray(weights) && weights.length !== labelNames.length);
  if (misfit) {
    const labels = misfit.labelNames.join(', ');
    throw new MedalistError('config', `classWeights needs one weight for each of the labels ${labels}.`);
  }
  if (labelSmoothing > 0 && !losses['cross-entropy']) {
    throw new MedalistError(
      'config',
      'Only cross-entropy has label smoothing. Set labelSmoothing=0 or loss=cross-entropy.',
    );
  }
  if (weights !== 'none' && !losses['cross-entropy'] && !losses.focal) {
    throw new MedalistError('config', 'The Dice loss has no class weights. Set classWeights=none, and use sampling.');
  }
}

function defaultLoss({ kind }: Target, settings: ClassifySettings, counts: () => number[]): RowLoss {
  if (kind === 'regression') return squaredError;
  if (kind === 'multi-label') return binaryCrossEntropy;
  const { classWeights: asked, focalGamma, labelSmoothing: smoothing, diceAlpha, diceGamma } = settings;
  const weights = asked === 'none' ? undefined : Array.isArray(asked) ? asked : classWeights(counts(), asked);
  const losses: Record<(typeof ROW_LOSSES)[number], RowLoss> = {
    'cross-entropy': (logits, labels) => crossEntropy(logits, labels, { smoothing, classWeights: weights }),
    focal: (logits, labels) => focal(logits, labels, { gamma: focalGamma, classWeights: weights }),
    dice: (logits, labels) => selfAdjustingDice(logits, labels, { alpha: diceAlpha, gamma: diceGamma }),
  };
  const shares = lossWeights(settings);
  return (logits, labels) =>
    tf.addN(ROW_LOSSES.flatMap((name) => (shares[name] ? tf.mul(losses[name](logits, labels), shares[name]) : [])));
}

/** R-Drop's measure of how far two runs' logits are apart, for each row. */
const DIVERGENCES = { class: symmetricKl, 'multi-label': symmetricBinaryKl, regression: squaredError };

const meanOf = (tensors: Tensor[]) => tf.div(tf.addN(tensors), tensors.length);

/** Runs a model under some masks, and gives each exit's result. */
type Forward = (masks: DropoutSource) => HeadOutput[];

/** Gives [targets]: each one's weighted loss, summed over a batch's labelled rows and averaged over the exits. */
export function createLoss(
  targets: readonly TrainedTarget[],
  settings: ClassifySettings,
  training: { truths: readonly Truth[]; trainRows: readonly number[] },
): (forward: Forward, masks: DropoutSource, truths: readonly TruthTensors[]) => Tensor {
  const { contrastiveWeight, contrastiveTemperature: temperature, rDropWeight } = settings;
  const losses = targets.map(
    (target, index) =>
      target.loss ??
      defaultLoss(target, settings, () => countLabelsIn(target, at(training.truths, index), training.trainRows)),
  );
  const logitsOf = (logits: Tensor, index: number) => at(splitByTarget(logits, targets), index);

  function contrastiveLoss({ vectors }: HeadOutput, index: number, labels: Tensor): Tensor {
    if (!vectors) {
      throw new MedalistError(
        'config',
        "contrastiveWeight needs the network's head to return `vectors`. Leave it out.",
      );
    }
    const classVectors = vectors.labels && tf.transpose(logitsOf(tf.transpose(vectors.labels), index));
    return supervisedContrastive(vectors.rows, labels, { temperature, classVectors });
  }

  /** [rows]: one target's loss at one exit. */
  function rowLoss(output: HeadOutput, index: number, values: Tensor): Tensor {
    const terms = output.trained.map(({ logits, weight }) =>
      tf.mul(at(losses, index)(logitsOf(logits, index), values), weight),
    );
    if (contrastiveWeight > 0 && at(targets, index).kind === 'class') {
      terms.push(tf.mul(contrastiveLoss(output, index, values), contrastiveWeight));
    }
    return tf.addN(terms);
  }

  return (forward, masks, truths) => {
    const first = forward(masks);
    const second = rDropWeight > 0 ? forward((site, rate) => masks(`again.${site}`, rate)) : [];
    const sums = targets.map(({ kind, weight }, index) => {
      const { values, isLabelled } = at(truths, index);
      let perRow = meanOf([...first, ...second].map((output) => rowLoss(output, index, values)));
      if (second.length > 0) {
        const divergences = second.map(({ logits }, exit) =>
          DIVERGENCES[kind](logitsOf(at(first, exit).logits, index), logitsOf(logits, index)),
        );
        perRow = tf.add(perRow, tf.mul(meanOf(divergences), rDropWeight));
      }
      return tf.mul(tf.sum(tf.where(isLabelled, perRow, tf.zerosLike(perRow))), weight);
    });
    return tf.stack(sums);
  };
}
