// One of a run's models, in place of their mean.
import { existsSync } from 'node:fs';
import { MedalistError } from '@medalist/core';
import type { OptionSpec } from '../cli/options.ts';
import { foldFiles, foldIds } from '../run/layout.ts';
import type { OpenMember } from '../run/member.ts';

export const FOLD_OPTION: OptionSpec = { value: 'I', help: "Use only this fold's model, counted from 0, or refit" };

/** The run as if the typed fold were its only model. */
export function withFold<Opened extends OpenMember<unknown>>(opened: Opened, typed: string | undefined): Opened {
  if (typed === undefined) return opened;
  const { run, manifest, remarks } = opened;
  if (manifest.blend) {
    throw new MedalistError('config', `${run.folder} is a blend, so --fold needs one of the runs in ${run.members}.`);
  }
  const finished = foldIds(manifest.foldCount).filter((fold) => existsSync(foldFiles(run, fold).result));
  const fold = finished.find((id) => String(id) === typed);
  if (fold === undefined) {
    throw new MedalistError(
      'config',
      `${run.folder} has no finished fold "${typed}". --fold takes ${finished.join(', ')}.`,
    );
  }
  const used = fold === 'refit' ? 'the refit on all rows.' : `fold ${fold} alone.`;
  return { ...opened, folds: [fold], remarks: [used, ...(manifest.sample ? remarks.slice(-1) : [])] };
}
