import { resolve } from 'node:path';
import { at } from '@medalist/core';
import { type Context, existingFile, runFiles, shownPath } from '@medalist/workflow';
import { type OpenRun, openRun } from '../recipe.ts';

/** Rows predicted at once: enough to be fast, and few enough to show progress. */
export const ROWS_PER_PIECE = 4096;

export function fileOperand(typed: string, { typedIn }: Context): string {
  return existingFile(resolve(typedIn, typed), 'Check the path, which starts at the folder that you are in.');
}

/** The `RUN FILE` of a command line. */
export async function openOperands(
  operands: readonly string[],
  context: Context,
): Promise<{ opened: OpenRun; file: string }> {
  const opened = await openRun(runFiles(resolve(context.typedIn, at(operands, 0))));
  const file = fileOperand(at(operands, 1), context);
  context.screen.line(`Using ${shownPath(context, opened.run.folder)}: ${opened.remarks.join(' ')}`);
  return { opened, file };
}
