import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { at, MedalistError } from '@medalist/core';
import { outputWidth, readArrow, rowOf, type Target, writeCsv } from '@medalist/data';
import type { Member, SubmitJob } from '../app.ts';
import { counted } from '../cli/format.ts';
import { foldFiles } from '../run/layout.ts';
import type { Classification, ClassifyConfig } from './description.ts';
import { EXAMPLE_COLUMNS } from './examples.ts';
import { readTargets, reported } from './labels.ts';
import { meanPredictions, outputColumns, type Predictions, readPredictions } from './predictions.ts';
import { openPredictor } from './predictor.ts';
import { submissionOf } from './score.ts';
import { readSourceRows } from './source-rows.ts';

/** A run's prediction for its own test rows. */
export async function storedPredictions<Config>(
  { run, folds, blended }: Member<Config>,
  targets: readonly Target[],
): Promise<Predictions> {
  if (blended && !existsSync(foldFiles(run, at(folds, 0)).test)) {
    throw new MedalistError(
      'run',
      `${run.folder} has no test predictions, because an --oof file was blended without its --test. ` +
        'Blend again with both.',
    );
  }
  const { columns } = await readArrow(run.examples, EXAMPLE_COLUMNS);
  const ids = columns.id.filter((_, row) => columns.split[row] === 'test');
  const parts = await Promise.all(
    folds.map(async (fold) => {
      const source = foldFiles(run, fold).test;
      return { source, ...(await readPredictions(source, targets)) };
    }),
  );
  return { ids, outputs: meanPredictions(ids, parts, targets) };
}

async function freshPredictions<Config extends ClassifyConfig>(
  description: Classification<Config>,
  member: Member<Config>,
  { testFile, note }: { testFile: string; note: SubmitJob<Config>['note'] },
): Promise<Predictions> {
  const rows = [];
  for await (const row of readSourceRows(testFile, description.idColumn, { columns: description.columns }))
    rows.push(row);
  note(`Predicting afresh: ${counted(rows.length, 'row')}.`);
  const predictor = await openPredictor(description, member, { note, resident: false });
  try {
    return { ids: rows.map(({ id }) => id), outputs: await predictor.predict(rows) };
  } finally {
    predictor.close();
  }
}

/** Writes the mean of the members, each counting equally, in the order of the test file. */
export async function submit<Config extends ClassifyConfig>(
  description: Classification<Config>,
  { members, output, note }: SubmitJob<Config>,
): Promise<number> {
  const submission = submissionOf(description);
  const first = at(members, 0).run;
  const targets = reported(await readTargets(description, first));
  const parts = [];
  for (const member of members) {
    const { run, freshTestFile: testFile } = member;
    if (!isDeepStrictEqual(outputColumns(reported(await readTargets(description, run))), outputColumns(targets))) {
      throw new MedalistError('run', `${run.folder} and ${first.folder} have different labels. Submit them apart.`);
    }
    const predictions = await (testFile === null
      ? storedPredictions(member, targets)
      : freshPredictions(description, member, { testFile, note }));
    parts.push({ source: run.folder, ...predictions });
  }
  const { ids } = at(parts, 0);
  const mean = meanPredictions(ids, parts, targets);
  const outputsOf = (row: number) => targets.map((target, index) => rowOf(at(mean, index), row, outputWidth(target)));
  const lines = ids.map((id, row) => submission.toRow(id, outputsOf(row), targets));
  await writeCsv(output, submission.header, lines);
  return lines.length;
}
