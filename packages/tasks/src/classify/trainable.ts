// A classifier and its rows, as the training loop takes them.
import { at } from '@medalist/core';
import { hasLabel, type Truth } from '@medalist/data';
import type { Trainable } from '@medalist/train';
import { learningWeights } from '../fine-tuning.ts';
import { createAlteration, isAugmented, type TokenMarks } from './augment.ts';
import { createLoss, type TrainedTarget } from './loss.ts';
import { capacityOf, type ClassifyInput, type ClassifyModel, type FedRows } from './model.ts';
import { createLabelSize } from './rarity.ts';
import type { ClassifySettings } from './settings.ts';
import { type ScaledTarget, type TruthTensors, truthTensors } from './targets.ts';

interface Parts {
  data: FedRows;
  settings: ClassifySettings;
  targets: readonly (TrainedTarget & ScaledTarget)[];
  truths: readonly Truth[];
  trainRows: readonly number[];
  marks: TokenMarks;
}

const SAMPLING_POWER = { uniform: 0, sqrt: -0.5, balanced: -1 };

export function toTrainable(
  model: ClassifyModel,
  { data, settings, targets, truths, trainRows, marks }: Parts,
): Trainable<{ input: ClassifyInput; known: TruthTensors[] }> {
  const { frozenLayers, sampling, augmentBelowRows: rareBelow } = settings;
  const loss = createLoss(targets, settings, { truths, trainRows });
  const labelSize =
    sampling !== 'uniform' || rareBelow !== null ? createLabelSize(targets, truths, trainRows) : () => 0;
  const applies = (row: number) => labelSize(row) < (rareBelow ?? Infinity);
  const augmenting = { ...settings, inputs: data.rows.inputs, marks, applies };
  return {
    weights: learningWeights(model.weights, frozenLayers),
    lengths: data.feed.lengths,
    windowStarts: data.feed.windowStarts,
    sampleWeight: sampling === 'uniform' ? undefined : (row) => labelSize(row) ** SAMPLING_POWER[sampling],
    labelCounts: (rows) =>
      targets.map((target, index) => rows.filter((row) => hasLabel(target, at(truths, index), row)).length),
    describeRow: (row) => at(data.rows.rowIds, row),
    collate(batch, random) {
      const input = model.collate(
        data,
        batch,
        isAugmented(settings) ? createAlteration(augmenting, random) : undefined,
      );
      const place = { rows: batch.rows, rowCount: capacityOf(input) };
      return { input, known: targets.map((target, index) => truthTensors(target, at(truths, index), place)) };
    },
    loss: ({ input, known }, masks) => loss((own) => model.forward(input, own), masks, known),
  };
}
