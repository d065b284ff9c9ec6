import { MedalistError } from '@medalist/core';
import { encoderConfig, openSafetensors, type TensorSource, writeSafetensors } from '@medalist/models';
import { UsedVocabulary } from '@medalist/train';
import { z } from 'zod';
import { EncoderFeed } from '../encoder-feed.ts';
import { ClassifyModel } from './model.ts';
import type { ClassifyNetwork } from './network.ts';
import { type ClassifyRows, featureScaling } from './rows.ts';
import { classifySettings } from './settings.ts';

/** Stored beside the weights, so that the file alone predicts. */
const descriptionSchema = z.object({
  encoder: encoderConfig,
  labelNames: z.array(z.string()),
  settings: classifySettings,
  scaling: featureScaling,
});

export async function writeModel(
  path: string,
  tensors: TensorSource[],
  description: z.infer<typeof descriptionSchema>,
): Promise<void> {
  await writeSafetensors(path, { tensors, metadata: { classify: JSON.stringify(description) } });
}

/** Predicts every row with a stored model: probabilities [rows, labels], flattened. */
export async function predictClasses(options: {
  modelFile: string;
  network: ClassifyNetwork;
  rows: ClassifyRows;
}): Promise<{ labelNames: string[]; probabilities: Float32Array }> {
  const { modelFile, network, rows } = options;
  const file = openSafetensors(modelFile);
  let model: ClassifyModel | undefined;
  try {
    const parsed = descriptionSchema.safeParse(JSON.parse(file.metadata.classify ?? 'null'));
    if (!parsed.success) {
      throw new MedalistError('run', `${modelFile} is not a classifier that this version can read. Train it again.`, {
        cause: parsed.error,
      });
    }
    const { encoder, labelNames, settings, scaling } = parsed.data;
    const feed = new EncoderFeed(new UsedVocabulary(rows.inputs, encoder));
    const valuesOf = ({ name }: { name: string }) => file.read(name).values;
    model = new ClassifyModel({ network, settings, labelCount: labelNames.length, scaling, rows, feed, valuesOf });
    return { labelNames, probabilities: await model.predict([...rows.rowIds.keys()]) };
  } finally {
    model?.dispose();
    file.close();
  }
}
