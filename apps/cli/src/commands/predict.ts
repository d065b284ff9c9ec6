import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { at, hashFile, MedalistError } from '@medalist/core';
import { type AddedCell, appendColumns, readColumnNames } from '@medalist/data';
import {
  checkOutput,
  type Command,
  type Context,
  counted,
  defineCommand,
  FOLD_OPTION,
  ownedPaths,
  pretrainingPaths,
  shownPath,
} from '@medalist/workflow';
import { createNamer, describeRenaming, renameClashing } from '../added-columns.ts';
import { type Answer, openAnswerer } from '../answers.ts';
import { type OpenRun, openRun } from '../recipe.ts';
import type { LabelColumn } from '../settings.ts';
import { answerFile } from '../span/predict.ts';
import { openSpanned } from '../span/recipe.ts';
import { tagFile } from '../tag/predict.ts';
import { openTagged } from '../tag/recipe.ts';
import { listNames, roundConfidence } from '../words.ts';
import {
  openOperands,
  refuseColumnOptions,
  ROWS_PER_PIECE,
  taskOfOperand,
  TEXT_OPTION,
  typedSpanColumns,
  typedTagColumns,
} from './operands.ts';

/** The new columns, two for each label, and new names for the input's columns that are in their way. */
function planColumns(inputNames: readonly string[], labels: readonly LabelColumn[]) {
  const besideLabels = createNamer(labels.map(({ column }) => column));
  const added = labels.flatMap(({ column, kind }) => [
    column,
    besideLabels(`${column}_${kind === 'regression' ? 'margin' : 'confidence'}`),
  ]);
  return { added, rename: renameClashing(inputNames, added) };
}

/** Several labels are written as the training file had them. */
function toCells(answer: Answer, { separator }: LabelColumn): AddedCell[] {
  if (answer.kind === 'regression') return [answer.value, answer.margin];
  const confidence = roundConfidence(answer.confidence);
  if (answer.kind === 'class') return [answer.label, confidence];
  return [separator === null ? answer.labels : answer.labels.join(separator), confidence];
}

/** The run knows its labelled files only by their contents. */
async function protectRunAndLabels(
  output: string,
  { run, manifest }: Pick<OpenRun, 'run' | 'manifest'>,
): Promise<void> {
  checkOutput(output, [...ownedPaths(run, manifest.foldCount), ...pretrainingPaths(run, manifest)]);
  if (!statSync(output, { throwIfNoEntry: false })?.isFile()) return;
  const { train, valid, extra } = manifest.fingerprints;
  if (![train, valid, ...extra].includes(await hashFile(output))) return;
  throw new MedalistError('config', `${output} holds the labelled rows of this run. Choose another --output.`);
}

async function predictFile(opened: OpenRun, files: { input: string; output: string }, context: Context) {
  const { screen } = context;
  const { textColumns, labelColumns } = opened.config;
  const { added, rename } = planColumns(await readColumnNames(files.input, textColumns), labelColumns);
  const answerer = await openAnswerer(opened, screen.line);
  let [done, emptyRows] = [0, 0];

  async function compute(rows: readonly Record<string, string | null>[]): Promise<AddedCell[][]> {
    const cells: AddedCell[][] = [];
    for (let start = 0; start < rows.length; start += ROWS_PER_PIECE) {
      const piece = rows.slice(start, start + ROWS_PER_PIECE).map((values) => {
        const cell = (column: string) => values[column] ?? '';
        if (textColumns.every((column) => cell(column).trim() === '')) emptyRows++;
        return { id: String(++done), cell };
      });
      for (const answers of await answerer.answer(piece)) {
        cells.push(answers.flatMap((answer, index) => toCells(answer, at(labelColumns, index))));
      }
      if (piece.length === ROWS_PER_PIECE) screen.progress('Predicting', null, counted(done, 'row'));
    }
    return cells;
  }

  try {
    const columns = Object.fromEntries(textColumns.map((name) => [name, { kind: 'text', nullable: true } as const]));
    await appendColumns({ ...files, columns, added, rename, compute });
  } finally {
    answerer.close();
  }
  screen.line(
    `Wrote ${counted(done, 'row')} to ${shownPath(context, files.output)}, adding ${listNames(added, Infinity)}.`,
  );
  describeRenaming(rename).forEach((line) => screen.line(line));
  if (emptyRows > 0) screen.line(`${counted(emptyRows, 'row')} had no text, and got the answer for an empty one.`);
}

export function predictCommand(): Command {
  return defineCommand({
    summary: "Copy a file, adding each row's predicted labels, entities or answer, with their confidence.",
    operands: ['RUN', 'FILE'],
    options: {
      output: {
        value: 'FILE',
        help: 'Where to write: .csv, .tsv, .json, .jsonl, and .arrow (labels) or .conll (entities)',
      },
      text: TEXT_OPTION,
      fold: FOLD_OPTION,
    },
    async run(options, context) {
      const task = await taskOfOperand(options, context);
      const typed = options.one('output');
      if (typed === undefined) {
        throw new MedalistError(
          'config',
          `predict needs a file to write. Add --output out.${task === 'tag' ? 'jsonl' : 'csv'}.`,
        );
      }
      const output = resolve(context.typedIn, typed);
      if (task === 'span') {
        const { opened, file: input } = await openOperands(options, openSpanned, context);
        await protectRunAndLabels(output, opened);
        return answerFile(opened, { input, output, typed: typedSpanColumns(options) }, context);
      }
      if (task === 'tag') {
        const { opened, file: input } = await openOperands(options, openTagged, context);
        await protectRunAndLabels(output, opened);
        return tagFile(opened, { input, output, text: typedTagColumns(options).text }, context);
      }
      refuseColumnOptions(options);
      const { opened, file: input } = await openOperands(options, openRun, context);
      await protectRunAndLabels(output, opened);
      await predictFile(opened, { input, output }, context);
    },
  });
}
