import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import { readJson } from './json.ts';
import { openSafetensors } from './safetensors.ts';
import { type Checkpoint, entryOf } from './tensors.ts';
import { openTorchCheckpoint } from './torch.ts';

/** The file that holds or lists the weights in each format, in Transformers' order of preference. */
export const WEIGHT_ENTRY_FILES = [
  'model.safetensors',
  'model.safetensors.index.json',
  'pytorch_model.bin',
  'pytorch_model.bin.index.json',
];

const shardName = z.string().regex(/^\w[\w.-]*$/, 'a shard must be a plain file name');
const shardIndex = z.object({ weight_map: z.record(z.string(), shardName) });

/** The files that hold the tensors: an index's shards, or else the entry file itself. */
export function tensorFilesOf(folder: string, entryFile: string): string[] {
  if (!entryFile.endsWith('.index.json')) return [entryFile];
  return [...new Set(Object.values(readJson(join(folder, entryFile), shardIndex).weight_map))].sort();
}

/** The best format that the folder has, and which of that format's files it lacks. */
function findWeights(folder: string): { entryFile: string; files: string[]; missing: string[] } | undefined {
  const exists = (file: string) => existsSync(join(folder, file));
  const entryFile = WEIGHT_ENTRY_FILES.find(exists);
  if (!entryFile) return undefined;
  const files = tensorFilesOf(folder, entryFile);
  return { entryFile, files, missing: files.filter((file) => !exists(file)) };
}

export function hasWeights(folder: string): boolean {
  return findWeights(folder)?.missing.length === 0;
}

/** The weight files of a model folder. A folder without all of them is an error that names what it lacks. */
export function requireWeights(folder: string): { entryFile: string; files: string[] } {
  const weights = findWeights(folder);
  if (weights?.missing.length === 0) return weights;
  const lack = weights
    ? `${weights.missing.join(', ')}, which ${weights.entryFile} lists`
    : 'weights: model.safetensors or pytorch_model.bin, whole or sharded';
  throw new MedalistError('model', `${folder} lacks ${lack}. Copy or download the whole model.`);
}

/** Opens the weights of a model folder, in whichever format it has them. */
export function openCheckpoint(folder: string): Checkpoint {
  const { entryFile, files } = requireWeights(folder);
  const open = entryFile.includes('.safetensors') ? openSafetensors : openTorchCheckpoint;
  const shards: Checkpoint[] = [];
  const owners = new Map<string, Checkpoint>();
  const close = () => shards.forEach((shard) => shard.close());
  try {
    for (const file of files) {
      const shard = open(join(folder, file));
      shards.push(shard);
      for (const name of shard.names) {
        if (owners.has(name)) {
          throw new MedalistError('model', `Two shards in ${folder} hold "${name}". Copy or download the model again.`);
        }
        owners.set(name, shard);
      }
    }
  } catch (error) {
    close();
    throw error;
  }
  return {
    names: [...owners.keys()],
    shapeOf: (name) => entryOf(owners, name, folder).shapeOf(name),
    read: (name) => entryOf(owners, name, folder).read(name),
    close,
  };
}
