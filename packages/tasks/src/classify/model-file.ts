import { type Outputs, type Target, targetSchema } from '@medalist/data';
import { encoderConfig, openSafetensors, type TensorSource, writeSafetensors } from '@medalist/models';
import { checkFits } from '@medalist/train';
import { z } from 'zod';
import { descriptionReader } from '../description.ts';
import { EncoderFeed, MIN_RECORDED_TOKENS } from '../encoder-feed.ts';
import { ClassifyModel, SHORT_LENGTHS } from './model.ts';
import type { ClassifyNetwork } from './network.ts';
import { type ClassifyRows, scaleSchema } from './rows.ts';
import { classifySettings } from './settings.ts';

/** Stored beside the weights, so that the file alone predicts. */
const descriptionSchema = z.object({
  encoder: encoderConfig,
  targets: z.array(targetSchema.extend({ scale: scaleSchema.optional() })),
  settings: classifySettings,
  scaling: z.array(scaleSchema),
  groupNames: z.array(z.string()).default([]),
});

/** Run format 1 knew one target, a class, and gave it no name. */
const format1Schema = descriptionSchema
  .omit({ targets: true })
  .extend({ labelNames: z.array(z.string()) })
  .transform(({ labelNames, ...rest }) => ({ ...rest, targets: [{ name: '', kind: 'class' as const, labelNames }] }));

export async function writeModel(
  path: string,
  tensors: TensorSource[],
  description: z.infer<typeof descriptionSchema>,
): Promise<void> {
  await writeSafetensors(path, { tensors, metadata: { classify: JSON.stringify(description) } });
}

export const readClassifyDescription = descriptionReader<z.infer<typeof descriptionSchema>>(
  'classify',
  descriptionSchema.or(format1Schema),
  'classifier',
);

export interface LoadedClassifier {
  targets: readonly Target[];
  /** Each target's outputs for every row. */
  predict(rows: ClassifyRows, signal?: AbortSignal): Promise<Outputs[]>;
  /** Records the shapes of single short texts now, so that none of them has to wait for it. */
  warmUp(): Promise<void>;
  dispose(): void;
}

/** Loads a stored model with its whole vocabulary, to predict any number of times. */
export function loadClassifier(modelFile: string, network: ClassifyNetwork): LoadedClassifier {
  const file = openSafetensors(modelFile);
  try {
    const { encoder: config, ...parts } = readClassifyDescription(file, modelFile);
    const model = new ClassifyModel({ ...parts, network, config, valuesOf: ({ name }) => file.read(name).values });
    async function predict(rows: ClassifyRows, signal?: AbortSignal): Promise<Outputs[]> {
      const { inputs, windowStarts, rowIds } = rows;
      for (const input of inputs) checkFits(input, config);
      const feed = new EncoderFeed({ config, inputs }, windowStarts);
      const small = inputs.reduce((sum, { ids }) => sum + ids.length, 0) < MIN_RECORDED_TOKENS;
      return model.predict({ rows, feed }, [...rowIds.keys()], { signal, small });
    }

    async function warmUp(): Promise<void> {
      for (const total of SHORT_LENGTHS) {
        const length = Math.min(Math.floor(total / model.encoders.length), config.maxTokens);
        const input = {
          ids: new Int32Array(length),
          typeIds: new Uint8Array(length),
          offsets: Int32Array.of(0, length),
        };
        const features = parts.scaling.map(({ mean }) => Float32Array.of(mean));
        await predict({ rowIds: ['warm-up'], inputs: model.encoders.map(() => input), features });
      }
    }

    return { targets: parts.targets, predict, warmUp, dispose: () => model.dispose() };
  } finally {
    file.close();
  }
}
