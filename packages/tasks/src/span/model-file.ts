import { encoderConfig, openSafetensors, type TensorSource, writeSafetensors } from '@medalist/models';
import { z } from 'zod';
import { descriptionReader } from '../description.ts';
import { SpanModel, type SpanPredictor } from './model.ts';
import { spanSettings } from './settings.ts';
import { windowing } from './windows.ts';

/** Stored beside the weights, so that the file alone predicts. */
const descriptionSchema = z.object({ encoder: encoderConfig, settings: spanSettings, sizes: windowing });
export type SpanDescription = z.infer<typeof descriptionSchema>;

export function writeSpanModel(path: string, tensors: TensorSource[], description: SpanDescription): Promise<void> {
  return writeSafetensors(path, { tensors, metadata: { span: JSON.stringify(description) } });
}

export const readSpanDescription = descriptionReader('span', descriptionSchema, 'model for answers');

/** Loads a stored model with its whole vocabulary, to predict any number of times. */
export function loadSpanModel(path: string): { predict: SpanPredictor; close(): void } {
  const file = openSafetensors(path);
  try {
    const { encoder: config, settings, sizes } = readSpanDescription(file, path);
    const model = new SpanModel({ config, settings, sizes, valuesOf: ({ name }) => file.read(name).values });
    return { predict: model.predict, close: () => model.dispose() };
  } finally {
    file.close();
  }
}
