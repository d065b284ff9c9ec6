import { isDeepStrictEqual } from 'node:util';
import { at, MedalistError } from '@medalist/core';
import { readArrow, writeCsv } from '@medalist/data';
import { startEngine } from '@medalist/engine';
import { predictClasses } from '@medalist/tasks';
import type { Member, SubmitJob } from '../app.ts';
import { foldFiles, foldTitle, runFiles } from '../run/layout.ts';
import type { Classification, ClassifyConfig } from './description.ts';
import { EXAMPLE_COLUMNS, writeExamples } from './examples.ts';
import { meanPredictions, probabilitiesOfRow, type Predictions, readPredictions } from './predictions.ts';
import { readPrepared, writeTokens } from './rows.ts';

async function storedPredictions<Config>(
  { labelNames }: Classification<Config>,
  { run, folds }: Member<Config>,
): Promise<Predictions> {
  const { columns } = await readArrow(run.examples, EXAMPLE_COLUMNS);
  const ids = columns.id.filter((_, row) => columns.split[row] === 'test');
  const parts = await Promise.all(
    folds.map(async (fold) => {
      const source = foldFiles(run, fold).test;
      return { source, ...(await readPredictions(source, labelNames)) };
    }),
  );
  return { ids, probabilities: meanPredictions(ids, parts, labelNames.length) };
}

async function freshPredictions<Config extends ClassifyConfig>(
  description: Classification<Config>,
  { run, config, folds, testFile }: Member<Config> & { testFile: string },
  { scratchFolder, note }: SubmitJob<Config>,
): Promise<Predictions> {
  const files = { ...runFiles(scratchFolder), tokenizer: run.tokenizer };
  const { notes } = await writeExamples(files.examples, description, [{ path: testFile, split: 'test' }]);
  for (const text of [...notes, ...(await writeTokens(description.inputs(config), files))]) note(text);
  const { examples, rows } = await readPrepared(description, config, files);

  // The run may have left the machine that it was trained on, so only choices that every machine has are kept.
  await startEngine({
    device: config.device === 'cpu' ? 'cpu' : 'auto',
    precision: config.precision === 'fp32' ? 'fp32' : 'auto',
    log: note,
  });
  const parts = [];
  for (const fold of folds) {
    note(`Predicting afresh with ${foldTitle(fold).toLowerCase()}.`);
    const modelFile = foldFiles(run, fold).model;
    const { labelNames, probabilities } = await predictClasses({
      modelFile,
      network: description.network(config),
      rows,
    });
    if (!isDeepStrictEqual(labelNames, description.labelNames)) {
      throw new MedalistError(
        'run',
        `${modelFile} predicts the labels ${labelNames.join(', ')}, not ${description.labelNames.join(', ')}. Train again.`,
      );
    }
    parts.push({ source: modelFile, ids: examples.id, probabilities });
  }
  return { ids: examples.id, probabilities: meanPredictions(examples.id, parts, description.labelNames.length) };
}

/** Writes the mean of the members, each counting equally, in the order of the test file. */
export async function submit<Config extends ClassifyConfig>(
  description: Classification<Config>,
  job: SubmitJob<Config>,
): Promise<number> {
  const parts = [];
  for (const member of job.members) {
    const testFile = member.freshTestFile;
    const predictions = await (testFile === null
      ? storedPredictions(description, member)
      : freshPredictions(description, { ...member, testFile }, job));
    parts.push({ source: member.run.folder, ...predictions });
  }
  const { submission, labelNames } = description;
  const { ids } = at(parts, 0);
  const mean = meanPredictions(ids, parts, labelNames.length);
  const lines = ids.map((id, row) => submission.toRow(id, probabilitiesOfRow(mean, row, labelNames.length)));
  await writeCsv(job.output, submission.header, lines);
  return lines.length;
}
