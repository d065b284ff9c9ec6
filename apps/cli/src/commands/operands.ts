import { resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import { type Context, existingFile, isTagRun, type RunFiles, runFiles, shownPath } from '@medalist/workflow';

/** Rows predicted at once: enough to be fast, and few enough to show progress. */
export const ROWS_PER_PIECE = 4096;

export function fileOperand(typed: string, { typedIn }: Context): string {
  return existingFile(resolve(typedIn, typed), 'Check the path, which starts at the folder that you are in.');
}

export const TEXT_OPTION = {
  value: 'COLUMN',
  help: 'For a tag run: the column of texts or tokens, if it has an unusual name',
};

export function namesTagRun(operands: readonly string[], { typedIn }: Context): Promise<boolean> {
  return isTagRun(resolve(typedIn, at(operands, 0)));
}

/** A classifier reads the columns that it was trained on. */
export function refuseColumnOptions({ typed }: { typed: readonly { name: string }[] }): void {
  const option = typed.find(({ name }) => name === 'text' || name === 'label');
  if (option) throw new MedalistError('config', `--${option.name} is for tag runs. Give the file this run's columns.`);
}

/** The `RUN FILE` of a command line. */
export async function openOperands<Run extends { run: RunFiles; remarks: readonly string[] }>(
  operands: readonly string[],
  open: (run: RunFiles) => Promise<Run>,
  context: Context,
): Promise<{ opened: Run; file: string }> {
  const opened = await open(runFiles(resolve(context.typedIn, at(operands, 0))));
  const file = fileOperand(at(operands, 1), context);
  context.screen.line(`Using ${shownPath(context, opened.run.folder)}: ${opened.remarks.join(' ')}`);
  return { opened, file };
}
