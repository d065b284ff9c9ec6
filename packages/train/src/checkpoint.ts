import { existsSync } from 'node:fs';
import { MedalistError, messageOf } from '@medalist/core';
import type { Variable } from '@medalist/engine';
import { openSafetensors, writeSafetensors } from '@medalist/models';
import { z } from 'zod';
import { epochSummary } from './events.ts';

/** With the variables, all that a training needs to go on: the rest derives from the seed and the step. */
const progressSchema = z.object({
  step: z.int(),
  history: z.array(epochSummary),
  epochLossSum: z.number(),
  epochLabels: z.number(),
  tokens: z.number(),
  seconds: z.number(),
});

export type Progress = z.infer<typeof progressSchema>;

export async function writeCheckpoint(
  path: string,
  variables: ReadonlyMap<string, Variable>,
  progress: Progress,
): Promise<void> {
  const tensors = [...variables].map(([name, variable]) => ({
    name,
    shape: variable.shape,
    read: () => variable.save(),
  }));
  await writeSafetensors(path, { tensors, metadata: { progress: JSON.stringify(progress) } });
}

/** Loads the variables from the checkpoint, if there is one, and says how far training had come. */
export function resumeFrom(path: string, variables: ReadonlyMap<string, Variable>): Progress {
  if (!existsSync(path)) return { step: 0, history: [], epochLossSum: 0, epochLabels: 0, tokens: 0, seconds: 0 };
  try {
    const file = openSafetensors(path);
    try {
      for (const [name, variable] of variables) variable.load(file.read(name).values);
      return progressSchema.parse(JSON.parse(file.metadata.progress ?? 'null'));
    } finally {
      file.close();
    }
  } catch (cause) {
    const remedy = 'Delete it to train this fold from its start.';
    throw new MedalistError('run', `Cannot resume from ${path}. ${remedy} (${messageOf(cause)})`, { cause });
  }
}
