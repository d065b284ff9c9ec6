// A stored blend, predicting rows that it has not seen.
import { isDeepStrictEqual } from 'node:util';
import { at, MedalistError } from '@medalist/core';
import type { Outputs } from '@medalist/data';
import { applyBlend, type FittedBlend, fittedBlendSchema } from '@medalist/ensemble';
import { z } from 'zod';
import type { Member } from '../app.ts';
import type { Predictor } from '../classify/predictor.ts';
import { readJson } from '../json.ts';

/** `fitted` has one entry per target, and so has each member. */
export async function applyToTargets(fitted: readonly FittedBlend[], members: readonly (readonly Outputs[])[]) {
  const blended: Outputs[] = [];
  for (const [index, blend] of fitted.entries()) {
    blended.push(
      await applyBlend(
        blend,
        members.map((outputs) => at(outputs, index)),
      ),
    );
  }
  return blended;
}

export async function openBlendPredictor<Config>(
  { run, blended }: Required<Pick<Member<Config>, 'run' | 'blended'>>,
  targets: Predictor['targets'],
  open: (member: Member<Config>) => Promise<Predictor>,
): Promise<Predictor> {
  const runs = blended.filter((member) => member !== null);
  if (runs.length < blended.length) {
    throw new MedalistError(
      'run',
      `${run.folder} cannot predict new rows: it blends an --oof file, whose model it does not have. ` +
        'Blend runs only, or blend again with runs and --test files for these rows.',
    );
  }
  const fitted = await readJson(run.blend, z.array(fittedBlendSchema), 'run');
  const expected = targets.map(({ labelNames }) => [labelNames, runs.length]);
  if (
    !isDeepStrictEqual(
      fitted.map(({ target, memberCount }) => [target.labelNames, memberCount]),
      expected,
    )
  ) {
    throw new MedalistError('run', `${run.blend} was fitted to other members or labels. Restore it, or blend again.`);
  }

  const predictors: Predictor[] = [];
  const close = () => predictors.splice(0).forEach((predictor) => predictor.close());
  try {
    for (const member of runs) predictors.push(await open(member));
  } catch (error) {
    close();
    throw error;
  }

  async function predict(rows: Parameters<Predictor['predict']>[0]): Promise<Outputs[]> {
    const members = [];
    for (const predictor of predictors) members.push(await predictor.predict(rows));
    return applyToTargets(fitted, members);
  }

  return { targets, predict, close };
}
