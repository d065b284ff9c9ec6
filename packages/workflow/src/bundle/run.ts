// The part of a run that predicts new rows. It names what to copy, since the rest holds texts or belongs to the user.
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import type { Member } from '../app.ts';
import { copyWhole } from '../blend/folder.ts';
import { readJson, writeJson } from '../json.ts';
import { foldFiles, memberFiles, type RunFiles } from '../run/layout.ts';
import { type RunSettings, usesEncoder } from '../settings.ts';

const manifestSchema = z.looseObject({ config: z.looseObject({}), fingerprints: z.looseObject({}) });

/** The config of each trained run behind a member: its own, or those of all that it blends. */
function trainedConfigs({ run, config, blended }: Member<RunSettings>): RunSettings[] {
  if (!blended) return [config];
  return blended.flatMap((member) => {
    if (member) return trainedConfigs(member);
    throw new MedalistError(
      'run',
      `${run.folder} blends an --oof file, whose model it does not have, so it cannot predict new rows. Blend runs only.`,
    );
  });
}

/** Refuses a run that could not predict new rows. */
export const needsEngine = (member: Member<RunSettings>) => trainedConfigs(member).some(usesEncoder);

export async function copyForPrediction({ run, folds, blended }: Member<RunSettings>, to: RunFiles): Promise<void> {
  const models = folds.map((fold) => foldFiles(run, fold));
  const paths = [
    ...[run.targets, run.tokenizer, run.calibration, run.decoding, run.metrics, run.blend],
    ...models.flatMap(({ result, model, tfidf, rules }) => [result, model, tfidf, rules]),
  ];
  for (const path of paths.filter(existsSync)) await copyWhole(path, join(to.folder, relative(run.folder, path)));

  const manifest = await readJson(run.manifest, manifestSchema, 'run');
  await writeJson(to.manifest, {
    ...manifest,
    // The bundle's engine decides the device.
    config: { ...manifest.config, device: 'auto' },
    // Without its stored test predictions, it must predict even the test file that it knows.
    fingerprints: { ...manifest.fingerprints, test: null },
  });
  for (const [index, member] of (blended ?? []).entries()) {
    if (member) await copyForPrediction(member, memberFiles(to, index));
  }
}
