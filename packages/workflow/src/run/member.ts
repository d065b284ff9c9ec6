import { existsSync } from 'node:fs';
import { MedalistError } from '@medalist/core';
import type { Member, Recipe } from '../app.ts';
import { counted } from '../cli/format.ts';
import type { RunSettings } from '../settings.ts';
import { memberFiles, type RunFiles } from './layout.ts';
import { type Manifest, readManifest, storedConfig } from './manifest.ts';
import { partialNote, SAMPLE_NOTE } from './metrics.ts';
import { numberedFolds, readResults } from './results.ts';

export interface OpenMember<Config> extends Member<Config> {
  manifest: Manifest;
  /** The folds that have out-of-fold predictions. */
  finished: readonly number[];
  remarks: string[];
}

/** A run's refit if it asks for one and has it; otherwise its finished folds. A blend comes with its members. */
export async function openMember<Config extends RunSettings>(
  app: Pick<Recipe<Config>, 'name' | 'settings'>,
  run: RunFiles,
): Promise<OpenMember<Config>> {
  const manifest = await readManifest(run, app.name);
  if (!manifest) throw new MedalistError('run', `${run.folder} is not a run: it has no run.json. Check the path.`);
  const { blend } = manifest;
  if (blend && !existsSync(run.metrics)) {
    throw new MedalistError('run', `${run.folder} is a blend that was not finished. Run its blend command again.`);
  }
  const config = storedConfig(run, manifest, app.settings);
  const results = await readResults(run, manifest.foldCount);
  const finished = numberedFolds(results);
  const useRefit = config.refit && results.has('refit');
  if (!useRefit && finished.length === 0) {
    throw new MedalistError('run', `${run.folder} has no finished fold. Run its train command to the end first.`);
  }
  const trained = useRefit ? 'the refit on all rows.' : `the mean of ${counted(finished.length, 'fold')}.`;
  const remarks = [
    blend ? `a blend of ${counted(blend.members.length, 'member')} by ${blend.method}.` : trained,
    ...(!useRefit && finished.length < manifest.foldCount ? [partialNote(finished, manifest.foldCount)] : []),
    ...(config.refit && !useRefit && !blend ? ['Its refit is not finished.'] : []),
    ...(manifest.sample ? [SAMPLE_NOTE] : []),
  ];
  const member = { run, manifest, finished, remarks, config, folds: useRefit ? ['refit' as const] : finished };
  if (!blend) return member;
  const blended = [];
  for (const [index, { kind }] of blend.members.entries()) {
    blended.push(kind === 'run' ? await openMember(app, memberFiles(run, index)) : null);
  }
  return { ...member, blended };
}
