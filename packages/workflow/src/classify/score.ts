import { at, MedalistError } from '@medalist/core';
import { readArrow } from '@medalist/data';
import { foldFiles, type RunFiles } from '../run/layout.ts';
import type { Classification } from './description.ts';
import { EXAMPLE_COLUMNS } from './examples.ts';
import { probabilitiesOfRow, readPredictions } from './predictions.ts';
import { labelOf, readSourceRows, withUniqueIds } from './source-rows.ts';

/** The metric over the pooled out-of-fold predictions of `folds`. */
export async function scoreFolds<Config>(
  { labelNames, metric }: Classification<Config>,
  run: RunFiles,
  folds: readonly number[],
): Promise<number | null> {
  const { columns } = await readArrow(run.examples, EXAMPLE_COLUMNS);
  const labelOfId = new Map<string, number>();
  columns.id.forEach((id, row) => {
    if (columns.split[row] === 'train') labelOfId.set(id, labelNames.indexOf(at(columns.label, row) ?? ''));
  });
  const labels: number[] = [];
  const scores: number[] = [];
  for (const fold of folds) {
    const path = foldFiles(run, fold).oof;
    const { ids, probabilities } = await readPredictions(path, labelNames);
    ids.forEach((id, row) => {
      const label = labelOfId.get(id);
      if (label === undefined) {
        throw new MedalistError('run', `${path}: id ${id} is not a training row. Train again with --overwrite.`);
      }
      labels.push(label);
      scores.push(...probabilitiesOfRow(probabilities, row, labelNames.length));
    });
  }
  return metric.score(labels, scores);
}

/** The metric of a submission, which must have exactly the ids of the truth, in any order. */
export async function scoreSubmission<Config>(
  description: Classification<Config>,
  { truth, submission }: { truth: string; submission: string },
): Promise<number> {
  const waiting = new Map<string, { label: number; where: string }>();
  for await (const row of readSourceRows(truth, description.idColumn, [description.labelColumn])) {
    waiting.set(row.id, { label: labelOf(row, description), where: row.where });
  }
  const unmatched = (where: string, id: string, other: string) =>
    new MedalistError('input', `${where}: id ${JSON.stringify(id)} is not in ${other}. Both files need the same ids.`);

  const labels: number[] = [];
  const scores: number[] = [];
  for await (const row of withUniqueIds(submission, description.submission.read(submission))) {
    const known = waiting.get(row.id);
    if (!known) throw unmatched(row.where, row.id, truth);
    waiting.delete(row.id);
    labels.push(known.label);
    scores.push(...row.scores);
  }
  const [missing] = waiting;
  if (missing) throw unmatched(missing[1].where, missing[0], submission);

  const score = description.metric.score(labels, scores);
  if (score !== null) return score;
  throw new MedalistError(
    'input',
    `${truth}: ${description.metric.name} is undefined here. Score rows of every label.`,
  );
}
