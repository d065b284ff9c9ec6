// A run as a member of a blend.
import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { at, MedalistError } from '@medalist/core';
import { type Dataset, readDataset } from '../classify/dataset.ts';
import type { Classification } from '../classify/description.ts';
import { reported } from '../classify/labels.ts';
import { readOutOfFold } from '../classify/out-of-fold.ts';
import { alignPredictions } from '../classify/predictions.ts';
import { storedPredictions } from '../classify/submit.ts';
import { formatCount } from '../cli/format.ts';
import { foldFiles } from '../run/layout.ts';
import type { NamedRun } from './members.ts';
import { type Basis, type Contribution, differentFolds, hasSameFolds } from './rows.ts';

type Pair<Config> = readonly [first: NamedRun<Config>, other: NamedRun<Config>];

/** Each row of a split by id. Texts are left out where the files are the same, because settings may shape them. */
function contentsOf({ ids, split, texts, targets }: Dataset, wanted: string, sameFile: boolean): Map<string, string> {
  const columns = [...reported(targets).map(({ labels }) => labels), ...(sameFile ? [] : Object.values(texts))];
  const rows = [...ids.keys()].filter((row) => split[row] === wanted);
  return new Map(rows.map((row) => [at(ids, row), JSON.stringify(columns.map((column) => column[row]))]));
}

function findDifference(ours: ReadonlyMap<string, string>, theirs: ReadonlyMap<string, string>): string | undefined {
  const id = [...ours.keys(), ...theirs.keys()].find((key) => ours.get(key) !== theirs.get(key));
  if (id === undefined) return undefined;
  return `id ${JSON.stringify(id)} ${ours.has(id) && theirs.has(id) ? 'has another text or label' : 'is in only one'}`;
}

function checkData<Config>(basis: Basis, dataset: Dataset, [first, other]: Pair<Config>) {
  const [ours, theirs] = [first.manifest.fingerprints, other.manifest.fingerprints];
  const sameFiles = {
    train: ours.train === theirs.train && ours.valid === theirs.valid,
    test: ours.test === theirs.test,
  };
  for (const [split, sameFile] of Object.entries(sameFiles)) {
    const difference = findDifference(contentsOf(basis.dataset, split, sameFile), contentsOf(dataset, split, sameFile));
    if (difference === undefined) continue;
    throw new MedalistError(
      'run',
      `${other.name} and ${first.name} have different ${split === 'test' ? 'test' : 'training'} data: ${difference}. ` +
        'Train both on the same files.',
    );
  }
  reported(dataset.targets).forEach(({ name, labelNames }, index) => {
    const expected = at(basis.targets, index).labelNames;
    if (isDeepStrictEqual(labelNames, expected)) return;
    const odd = [...labelNames, ...expected].filter((label) => labelNames.includes(label) !== expected.includes(label));
    throw new MedalistError(
      'run',
      `${other.name} and ${first.name} have different labels for "${name}": ${odd.join(', ') || 'their order'}. ` +
        'Train both on the same labels, extra data included.',
    );
  });
}

/** Scores over different rows cannot be compared, and a model's own training rows would flatter it. */
function differentRows<Config>([first, other]: Pair<Config>, counts: readonly number[], sameSplit: boolean) {
  const describe = (run: NamedRun<Config>, index: number) =>
    `${run.name} has folds ${run.finished.join(', ')} of ${run.manifest.foldCount} (${formatCount(at(counts, index))} rows)`;
  return new MedalistError(
    'run',
    `These runs ${sameSplit ? 'have unequal finished folds' : 'have different folds'}, so they were not validated on ` +
      `the same rows: ${describe(first, 0)}, and ${describe(other, 1)}. ` +
      (sameSplit
        ? 'Finish the same folds of both, with train --only-fold.'
        : 'Train both with the same folds, validShare and seed.'),
  );
}

export async function readRunMember<Config>(
  description: Classification<Config>,
  basis: Basis,
  runs: Pair<Config>,
): Promise<Contribution> {
  const [first, member] = runs;
  const { name, run, finished } = member;
  const dataset = member === first ? basis.dataset : await readDataset(description, run);
  if (member !== first) checkData(basis, dataset, runs);

  const { rows, outputs } = await readOutOfFold(dataset, finished, (fold) => foldFiles(run, fold).oof);
  const ids = rows.map((row) => at(dataset.ids, row));
  const sameFolds = hasSameFolds(
    basis,
    new Map([...dataset.foldOfRow].map((fold, row) => [at(dataset.ids, row), fold])),
  );
  const validated = new Set(ids);
  if (ids.length !== basis.ids.length || !basis.ids.every((id) => validated.has(id))) {
    throw differentRows(runs, [basis.ids.length, ids.length], sameFolds);
  }

  const inherited = member.manifest.blend?.mixedFolds ? `${name} blends members with different folds` : null;
  const lacksTest = member.blended && !existsSync(foldFiles(run, at(finished, 0)).test);
  const stored = lacksTest ? null : await storedPredictions(member, basis.targets);
  return {
    name,
    foldProblem: sameFolds ? inherited : differentFolds(name, basis),
    oof: alignPredictions(basis.ids, { source: name, ids, outputs }, basis.targets),
    test: stored && alignPredictions(basis.testIds, { source: name, ...stored }, basis.targets),
  };
}
