import { existsSync } from 'node:fs';
import { at, MedalistError } from '@medalist/core';
import { normaliseName, outputWidth, quote, readColumnNames, rowOf } from '@medalist/data';
import {
  type Command,
  type Context,
  counted,
  defineCommand,
  FOLD_OPTION,
  formatCount,
  labelText,
  openPredictor,
  type Predictor,
  readDataset,
  readSourceRows,
  type SourceRow,
  splitRows,
} from '@medalist/workflow';
import { describeScores, type ScoredRow } from '../evaluation.ts';
import { describe, describeTarget, type OpenRun, openRun, toSides } from '../recipe.ts';
import { evaluateAnswers } from '../span/evaluate.ts';
import { openSpanned } from '../span/recipe.ts';
import { evaluateTags } from '../tag/evaluate.ts';
import { openTagged } from '../tag/recipe.ts';
import {
  openOperands,
  refuseColumnOptions,
  ROWS_PER_PIECE,
  taskOfOperand,
  TEXT_OPTION,
  typedSpanColumns,
  typedTagColumns,
} from './operands.ts';

const keyOf = (sides: readonly string[]) => JSON.stringify(sides.map((text) => text.trim()));

/** The texts that any of the run's models trained on. Null if the run's copy of them has been removed. */
async function readTrainedTexts({ run, config, folds }: OpenRun): Promise<Set<string> | null> {
  if (!existsSync(run.examples)) return null;
  const dataset = await readDataset(describe(config), run);
  const rows = new Set(folds.flatMap((fold) => splitRows(dataset, dataset.foldOfRow, fold).trainRows));
  return new Set([...rows].map((row) => keyOf(Object.values(dataset.texts).map((column) => at(column, row)))));
}

/** The run's targets that the file has a column for, read with the run's spellings. */
async function targetsIn(file: string, { config }: OpenRun, predictor: Predictor) {
  const all = predictor.targets.map((known, index) => {
    const label = at(config.labelColumns, index);
    const reading = describeTarget({ ...label, spellings: label.spellings && known.labelNames }, config);
    return { index, known, reading, rows: new Array<ScoredRow>() };
  });
  const names = await readColumnNames(file, [...config.textColumns, ...all.map(({ known }) => known.name)]);
  const present = all.filter(({ known }) => names.map(normaliseName).includes(normaliseName(known.name)));
  // With none of them there, reading the file names the nearest column.
  return present.length > 0 ? present : all;
}

async function evaluate(
  { opened, file }: { opened: OpenRun; file: string },
  predictor: Predictor,
  { screen }: Context,
) {
  const { textColumns } = opened.config;
  const targets = await targetsIn(file, opened, predictor);
  const trainedTexts = await readTrainedTexts(opened);
  const pending: (SourceRow & { labels: (string | null)[] })[] = [];
  const counts = { scored: 0, unlabelled: 0, trainedOn: 0 };

  async function scorePending(): Promise<void> {
    const piece = pending.splice(0);
    const outputs = await predictor.predict(piece);
    piece.forEach(({ cell, labels }, row) => {
      const wasTrainedOn = trainedTexts?.has(keyOf(toSides(textColumns.map((column) => cell(column))))) ?? false;
      counts.scored++;
      if (wasTrainedOn) counts.trainedOn++;
      targets.forEach(({ index, known, rows }, place) => {
        const label = at(labels, place);
        if (label !== null)
          rows.push({ label, wasTrainedOn, outputs: rowOf(at(outputs, index), row, outputWidth(known)) });
      });
    });
  }

  const readings = targets.map(({ reading }) => reading);
  for await (const row of readSourceRows(file, null, { columns: textColumns, targets: readings })) {
    const labels = readings.map((reading) => labelText(row, reading));
    if (labels.every((label) => label === null)) counts.unlabelled++;
    else if (pending.push({ ...row, labels }) === ROWS_PER_PIECE) {
      await scorePending();
      screen.progress('Predicting', null, counted(counts.scored, 'row'));
    }
  }
  if (pending.length > 0) await scorePending();
  if (counts.scored === 0) throw new MedalistError('input', `${file}: no row has a label. To label it, use predict.`);

  if (counts.unlabelled > 0) screen.line(`${counted(counts.unlabelled, 'row')} without a label, set aside.`);
  if (!trainedTexts) screen.line('The run has no examples.arrow, so it cannot tell whether it trained on these rows.');
  if (counts.trainedOn > 0) {
    const share = `${formatCount(counts.trainedOn)} of these ${counted(counts.scored, 'row')}`;
    screen.line(`Warning: the run was trained on ${share}, so the scores are better than new rows will get.`);
  }
  for (const known of predictor.targets) {
    const rows = targets.find((target) => target.known === known)?.rows;
    const lines = rows ? describeScores(known, rows) : [`${quote(known.name)}: the file has no such column.`];
    screen.line(['', ...lines].join('\n'));
  }
}

export function evaluateCommand(): Command {
  return defineCommand({
    summary: 'Score a run on a file of labelled rows, as a whole and label by label.',
    operands: ['RUN', 'FILE'],
    options: {
      text: TEXT_OPTION,
      label: { value: 'COLUMN', help: 'For a tag or span run: the column of spans, tags or answers' },
      fold: FOLD_OPTION,
    },
    moreHelp: [
      "A label's precision is the share that is right of the rows given it. Its recall is the share found of the rows",
      'that have it. F1 weighs the two.',
    ],
    async run(options, context) {
      const task = await taskOfOperand(options, context);
      if (task === 'tag') {
        return evaluateTags(await openOperands(options, openTagged, context), typedTagColumns(options), context);
      }
      if (task === 'span') {
        return evaluateAnswers(await openOperands(options, openSpanned, context), typedSpanColumns(options), context);
      }
      refuseColumnOptions(options);
      const given = await openOperands(options, openRun, context);
      const { opened } = given;
      const predictor = await openPredictor(describe(opened.config), opened, {
        note: context.screen.line,
        resident: true,
      });
      await evaluate(given, predictor, context).finally(() => predictor.close());
    },
  });
}
