import { join } from 'node:path';
import { at } from '@medalist/core';
import { type Outputs, outputWidth, takeRows } from '@medalist/data';
import { fitBlend, type FittedBlend } from '@medalist/ensemble';
import type { BlendJob } from '../app.ts';
import { readDataset } from '../classify/dataset.ts';
import type { Classification, ClassifyConfig } from '../classify/description.ts';
import { writePredictions } from '../classify/predictions.ts';
import type { Context } from '../cli/context.ts';
import { writeJson } from '../json.ts';
import { checkNoForeignFiles, withRunFolder } from '../run/folder.ts';
import { foldFiles, memberFiles, type RunFiles, runFiles } from '../run/layout.ts';
import { blendRowsOf, compareMethods, scoreAt } from './compare.ts';
import { readFileMember } from './file-member.ts';
import { checkOut, copyMember, copyWhole } from './folder.ts';
import { finishBlend, manifestOf, type NamedRun, NO_TRAINING, openRuns } from './members.ts';
import { applyToTargets } from './predictor.ts';
import { describeComparison } from './report.ts';
import { type Basis, type Contribution, toBasis } from './rows.ts';
import { readRunMember } from './run-member.ts';

/** Every fold gets the same test predictions: those of the method fitted on all the rows, as for fresh ones. */
async function writeFolds(
  run: RunFiles,
  basis: Basis,
  { oof, test }: Pick<Contribution, 'oof' | 'test'>,
): Promise<void> {
  const { targets, rows, dataset } = basis;
  const foldOf = rows.map((row) => at(dataset.foldOfRow, row));
  for (const fold of new Set(foldOf)) {
    const files = foldFiles(run, fold);
    const places = [...foldOf.keys()].filter((place) => foldOf[place] === fold);
    const outputs = targets.map((target, index) => takeRows(at(oof, index), places, outputWidth(target)));
    await writePredictions(files.oof, { ids: places.map((place) => at(basis.ids, place)), outputs }, targets);
    if (test) await writePredictions(files.test, { ids: basis.testIds, outputs: test }, targets);
    await writeJson(files.result, { score: scoreAt(basis, oof, places), ...NO_TRAINING });
  }
}

async function writeFileMember({ folder }: RunFiles, { ids, testIds, targets }: Basis, { oof, test }: Contribution) {
  await writePredictions(join(folder, 'oof.arrow'), { ids, outputs: oof }, targets);
  if (test) await writePredictions(join(folder, 'test.arrow'), { ids: testIds, outputs: test }, targets);
}

async function blendTest(fitted: readonly FittedBlend[], members: readonly Contribution[]): Promise<Outputs[] | null> {
  const tests = members.map(({ test }) => test).filter((test) => test !== null);
  return tests.length === members.length ? applyToTargets(fitted, tests) : null;
}

async function blend<Config extends ClassifyConfig>(
  description: Classification<Config>,
  job: BlendJob<Config> & { opened: readonly NamedRun<Config>[] },
  context: Context,
): Promise<void> {
  const { app, out, opened: runs } = job;
  const { screen } = context;
  const start = performance.now();
  const first = at(runs, 0);
  const before = await checkOut(job);
  checkNoForeignFiles(out, before, manifestOf(runs, [], ''));

  const basis = toBasis(first.name, await readDataset(description, first.run), first.finished);
  const members: Contribution[] = [];
  for (const run of runs) members.push(await readRunMember(description, basis, [first, run]));
  for (const files of job.files)
    members.push(await readFileMember(files, { basis, idColumn: description.idColumn }, context));

  const contest = { basis, members, method: job.method, seed: first.config.seed };
  const { table, oof } = await compareMethods(contest, screen);
  for (const line of describeComparison(table, app.task.metric)) screen.line(line);
  const fitted = [];
  for (const rows of blendRowsOf(contest)) fitted.push(await fitBlend(table.kept, rows));

  const staged = runFiles(join(out.scratch, 'blend'));
  for (const name of ['examples', 'folds'] as const) await copyWhole(first.run[name], staged[name]);
  await writeJson(
    staged.targets,
    basis.dataset.targets.map(({ name, kind, labelNames }) => ({ name, kind, labelNames })),
  );
  await writeJson(staged.blend, fitted);
  await writeJson(staged.methods, { metric: app.task.metric, ...table });
  await writeFolds(staged, basis, { oof, test: await blendTest(fitted, members) });
  for (const [index, member] of members.entries()) {
    const [run, copy] = [runs[index], memberFiles(staged, index)];
    await (run ? copyMember(run, copy) : writeFileMember(copy, basis, member));
  }
  const manifest = manifestOf(runs, members, table.kept);
  await finishBlend(job, { staged, before, manifest, config: first.config, start }, context);
}

export async function blendRuns<Config extends ClassifyConfig>(
  description: Classification<Config>,
  job: BlendJob<Config>,
  context: Context,
): Promise<void> {
  const opened = await openRuns(job, context);
  await withRunFolder(job.out, () => blend(description, { ...job, opened }, context));
}
