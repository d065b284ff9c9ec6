// `pretraining.json`: what a folder's model was made from. It also tells `train` that the model needs no more.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import { epochSummary } from '@medalist/tasks';
import { z } from 'zod';
import { readJson, writeJson } from '../json.ts';
import { EVENTS_NAME } from '../run/layout.ts';
import { fingerprintsSchema } from '../run/manifest.ts';

const FORMAT_VERSION = 1;

const recordSchema = z.object({
  /** The command that owns the folder, or `step` for a model stored on the way. */
  madeBy: z.enum(['pretrain', 'train', 'step']),
  config: z.record(z.string(), z.unknown()),
  fingerprints: fingerprintsSchema,
  /** Null until the model is whole. */
  result: z.looseObject({ steps: z.int(), history: z.array(epochSummary).optional() }).nullable(),
});

export type PretrainRecord = z.infer<typeof recordSchema>;

export type PretrainFiles = ReturnType<typeof pretrainFiles>;

/** What pre-training keeps in its folder, beside Transformers' files. */
export function pretrainFiles(folder: string) {
  return {
    folder,
    record: join(folder, 'pretraining.json'),
    checkpoint: join(folder, 'checkpoint.safetensors'),
    events: join(folder, EVENTS_NAME),
    afterStep: (step: number) => join(folder, `step-${step}`),
  };
}

/** Null for a folder that no pre-training wrote. */
export async function readRecord(folder: string): Promise<PretrainRecord | null> {
  const path = pretrainFiles(folder).record;
  if (!existsSync(path)) return null;
  const { medalistFormat } = await readJson(path, z.object({ medalistFormat: z.int().optional() }), 'run');
  if (medalistFormat === undefined) return null;
  if (medalistFormat <= FORMAT_VERSION) return readJson(path, recordSchema, 'run');
  throw new MedalistError('run', `${path} was written by a later version. Update Medalist.`);
}

export function writeRecord(folder: string, record: PretrainRecord): Promise<void> {
  return writeJson(pretrainFiles(folder).record, { medalistFormat: FORMAT_VERSION, ...record });
}

/** Whether a folder holds steps of pre-training, or their result. */
export async function hasPretrainedWork(folder: string): Promise<boolean> {
  const record = await readRecord(folder);
  if (!record) return false;
  const { checkpoint, afterStep } = pretrainFiles(folder);
  return record.result ? true : [checkpoint, ...savedSteps(record).map(afterStep)].some((path) => existsSync(path));
}

export function savedSteps({ config }: PretrainRecord): number[] {
  return z.array(z.int()).catch([]).parse(config.pretrainSaveSteps);
}
