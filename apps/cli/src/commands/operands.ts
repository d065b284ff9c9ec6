import { resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import type { DocumentOptions, QuestionOptions } from '@medalist/data';
import {
  type Context,
  existingFile,
  type Options,
  type OptionSpecs,
  type RunFiles,
  runFiles,
  shownPath,
  withFold,
} from '@medalist/workflow';
import { type TaskName, taskOfRun } from '../recipe.ts';
import { optionsOf, typedColumns } from '../span/recipe.ts';

/** Rows predicted at once: enough to be fast, and few enough to show progress. */
export const ROWS_PER_PIECE = 4096;

export function fileOperand(typed: string, { typedIn }: Context): string {
  return existingFile(resolve(typedIn, typed), 'Check the path, which starts at the folder that you are in.');
}

export const TEXT_OPTION: OptionSpecs<'text'>['text'] = {
  value: 'COLUMN',
  repeats: true,
  help: 'Unusually named columns: for a tag run the texts or tokens; for a span run the question, then the context',
};

export function taskOfOperand({ operands }: Options<string>, { typedIn }: Context): Promise<TaskName> {
  return taskOfRun(resolve(typedIn, at(operands, 0)));
}

/** A classifier reads the columns that it was trained on. */
export function refuseColumnOptions({ typed }: Options<string>): void {
  const option = typed.find(({ name }) => name === 'text' || name === 'label');
  if (!option) return;
  throw new MedalistError(
    'config',
    `--${option.name} is for tag runs and span runs. Give the file this run's columns.`,
  );
}

export function typedTagColumns(options: Options<string>): DocumentOptions {
  if (options.all('text').length > 1) throw new MedalistError('config', 'A tag run reads one text. Give --text once.');
  return { text: options.one('text'), label: options.one('label') };
}

export function typedSpanColumns(options: Options<string>): QuestionOptions {
  return optionsOf(typedColumns(options.all('text'), options.all('label')));
}

/** The `RUN FILE [--fold I]` of a command line. */
export async function openOperands<Run extends Parameters<typeof withFold>[0]>(
  options: Options<string>,
  open: (run: RunFiles) => Promise<Run>,
  context: Context,
): Promise<{ opened: Run; file: string }> {
  const { operands } = options;
  const opened = withFold(await open(runFiles(resolve(context.typedIn, at(operands, 0)))), options.one('fold'));
  const file = fileOperand(at(operands, 1), context);
  context.screen.line(`Using ${shownPath(context, opened.run.folder)}: ${opened.remarks.join(' ')}`);
  return { opened, file };
}
