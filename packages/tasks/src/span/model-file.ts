import { MedalistError } from '@medalist/core';
import {
  encoderConfig,
  openSafetensors,
  type Safetensors,
  type TensorSource,
  writeSafetensors,
} from '@medalist/models';
import { z } from 'zod';
import { SpanModel, type SpanPredictor } from './model.ts';
import { spanSettings } from './settings.ts';
import { windowing } from './windows.ts';

/** Stored beside the weights, so that the file alone predicts. */
const descriptionSchema = z.object({ encoder: encoderConfig, settings: spanSettings, sizes: windowing });
export type SpanDescription = z.infer<typeof descriptionSchema>;

export function writeSpanModel(path: string, tensors: TensorSource[], description: SpanDescription): Promise<void> {
  return writeSafetensors(path, { tensors, metadata: { span: JSON.stringify(description) } });
}

export function readSpanDescription({ metadata }: Safetensors, path: string): SpanDescription {
  const { data, error } = descriptionSchema.safeParse(JSON.parse(metadata.span ?? 'null'));
  if (data) return data;
  const problem = `${path} is not a model for answers that this version can read. Train it again.`;
  throw new MedalistError('run', problem, { cause: error });
}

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
