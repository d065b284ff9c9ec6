// The encoder that a config names, and what is still to be done to it.
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { MedalistError, writeWhole } from '@medalist/core';
import { type EncoderConfig, newEncoderConfig, readEncoderConfig, resolveModel } from '@medalist/models';
import { tokenizerFiles } from '@medalist/tokenize';
import type { Context } from '../cli/context.ts';
import { readRecord } from './record.ts';
import { NEW_MODEL, type PretrainConfig } from './settings.ts';

export interface Origin {
  /** Null for a new model. */
  folder: string | null;
  /** A new model's `vocabSize` is not known yet. */
  architecture: EncoderConfig;
  /** Whether our pre-training wrote the folder. */
  isOurs: boolean;
  /** The settings in force: a folder of ours keeps its vocabulary and word vectors. */
  config: PretrainConfig;
}

/** BERT's. */
const NEW_POSITIONS = 512;

async function findModel(name: string, { typedIn, screen }: Context): Promise<string> {
  if ((await readRecord(resolve(typedIn, name)))?.result === null) {
    throw new MedalistError('model', `The pre-training in ${name} is not finished. Run its command again.`);
  }
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
  const { folder } = await resolveModel(name, {
    baseFolder: typedIn,
    onProgress: ({ file, bytes, total }) =>
      screen.progress(
        `Downloading ${file}`,
        total > 0 ? bytes / total : null,
        `${megabytes(bytes)} of ${megabytes(total)} MB`,
      ),
  });
  return folder;
}

/** Downloads the encoder if it must. */
export async function findOrigin(config: PretrainConfig, context: Context): Promise<Origin> {
  if (config.model === NEW_MODEL) {
    const architecture = newEncoderConfig({
      family: config.newFamily,
      vocabSize: config.vocabularySize,
      hiddenWidth: config.newWidth,
      layerCount: config.newLayers,
      headCount: config.newHeads,
      feedForwardWidth: config.newFeedForwardWidth ?? 4 * config.newWidth,
      maxTokens: Math.max(NEW_POSITIONS, config.maxTokens),
    });
    return { folder: null, architecture, isOurs: false, config };
  }
  const folder = await findModel(config.model, context);
  const isOurs = (await readRecord(folder)) !== null;
  const kept = isOurs && ({ vocabulary: 'model', wordVectors: 'none' } as const);
  return { folder, architecture: readEncoderConfig(folder), isOurs, config: { ...config, ...kept } };
}

export async function copyTokenizer(from: string, to: string): Promise<void> {
  for (const name of await tokenizerFiles(from)) await writeWhole(join(to, name), await readFile(join(from, name)));
}
