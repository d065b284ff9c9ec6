import { questionLayout, readRows } from '@medalist/data';
import type { ColumnRequest } from '../profile/columns.ts';
import { unlessRefused } from '../refusals.ts';

async function listsOffsets(file: string, header: string): Promise<boolean> {
  for await (const { values } of readRows(file, { cell: { kind: 'text', header, nullable: true, nested: true } })) {
    if (values.cell !== null && values.cell !== '[]') return values.cell.includes('answer_start');
  }
  return false;
}

/** An answer without an offset may as well be a class, such as yes or no, so that takes `--task span`. */
export async function holdsQuestions({ file, texts, labels }: ColumnRequest): Promise<boolean> {
  if (texts.length === 1 || texts.length > 2 || labels.length > 1) return false;
  const options = { question: texts[0], context: texts[1], answers: labels[0] };
  const found = await unlessRefused(questionLayout(file, options));
  if (found?.layout !== 'rows') return found !== undefined;
  const { answers, start } = found.columns;
  if (answers === undefined) return false;
  if (start !== undefined && labels.length === 0) return true;
  return (await unlessRefused(listsOffsets(file, answers))) ?? false;
}
