import { at, MedalistError } from '@medalist/core';
import type { Folds } from '@medalist/data';
import type { Preparation } from '../app.ts';
import { counted } from '../cli/format.ts';
import { writeStratifiedFolds } from '../run/folds.ts';
import type { RunSettings } from '../settings.ts';
import type { TrainingRows } from './examples.ts';

const REGRESSION_STRATA = 10;
/** With more rare labels than this, one note names the first few. */
const MAX_RARE_NOTES = 5;

/** What to spread evenly over the folds: a label, a set of labels, or the decile of a number. */
function strataOf({ kind, labels }: TrainingRows): string[] {
  if (kind !== 'regression') return labels.map((label) => label ?? '');
  const sorted = Float64Array.from(labels.filter((label) => label !== null)).sort();
  const edges = Array.from(
    { length: REGRESSION_STRATA },
    (_, edge) => sorted[Math.floor((edge * sorted.length) / REGRESSION_STRATA)] ?? 0,
  );
  return labels.map((label) => (label === null ? '' : String(edges.findLastIndex((edge) => edge <= Number(label)))));
}

function describeRare({ foldCount, rareClasses }: Folds<string>): string[] {
  const rare = rareClasses.filter(({ label }) => label !== '');
  const notes = rare.map(
    (found) =>
      `Rare label ${found.label}: ${counted(found.rowCount, 'row')}, in ${found.foldCount} of ${foldCount} folds.`,
  );
  if (rare.length <= MAX_RARE_NOTES) return notes;
  const some = rare.slice(0, MAX_RARE_NOTES).map(({ label }) => label);
  return [`${rare.length} labels are too rare to be in every fold, such as ${some.join(', ')}. See tables/split.csv.`];
}

/** Gives each training row a fold, stratified by label and with identical rows together, or as the user says. */
export async function writeFolds(
  path: string,
  training: TrainingRows,
  { config, trainFile }: { config: RunSettings; trainFile: string },
): Promise<Preparation> {
  const distinct = [...new Set(training.labels)].filter((label) => label !== null);
  if (distinct.length < 2) {
    const found = distinct.length === 0 ? 'no row has the first label' : `every row is labelled ${at(distinct, 0)}`;
    throw new MedalistError('input', `${trainFile}: ${found}. Add rows of another label to learn from.`);
  }
  const folds = await writeStratifiedFolds(path, { ...training, strata: strataOf(training) }, { config, trainFile });
  return {
    foldCount: folds.foldCount,
    notes: [...folds.notes, ...(training.kind === 'class' ? describeRare(folds) : [])],
  };
}
