// Recognises how a file holds its questions.
import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import { nameColumns, normaliseName, requireColumns } from '../columns.ts';
import { readColumnNames } from '../rows.ts';
import { readArticles } from './articles.ts';

export interface QuestionOptions {
  /** `required` refuses an unlabelled question, and `ignored` reads no answers. By default they are `optional`. */
  labels?: 'required' | 'optional' | 'ignored';
  /** The columns of a file of rows, where their names are not the usual ones. */
  question?: string | undefined;
  context?: string | undefined;
  answers?: string | undefined;
  id?: string | undefined;
}

export interface QuestionColumns extends Record<
  'id' | 'title' | 'answers' | 'start' | 'impossible',
  string | undefined
> {
  question: string;
  context: string;
}

export type QuestionLayout = { layout: 'articles' } | { layout: 'rows'; columns: QuestionColumns };

const NAMES = {
  question: ['question', 'question_text', 'query'],
  context: ['context', 'passage', 'paragraph', 'text'],
  answers: ['answers', 'answer', 'answer_text'],
  start: ['answer_start'],
  impossible: ['is_impossible'],
  id: ['id', 'qid', 'question_id'],
  title: ['title'],
} as const;

const keyOf = (name: string) => normaliseName(name).replaceAll(' ', '_');

const articleOrRow = z.union([z.object({ paragraphs: z.array(z.unknown()) }), z.object({ context: z.string() })]);

async function holdsArticles(path: string): Promise<boolean> {
  for await (const { value } of readArticles(path)) return articleOrRow.safeParse(value).success;
  return false;
}

export async function questionLayout(path: string, options: QuestionOptions = {}): Promise<QuestionLayout> {
  if (await holdsArticles(path)) return { layout: 'articles' };
  const { question = NAMES.question, context = NAMES.context, id = NAMES.id, labels } = options;
  const answers = labels === 'ignored' ? [] : (options.answers ?? NAMES.answers);
  const names = await readColumnNames(path, [options.question ?? 'question', options.context ?? 'context']);
  if (names.length === 0) throw new MedalistError('input', `${path} has no rows. Check that it is the right file.`);
  const find = (wanted: string | readonly string[]) =>
    [wanted].flat().flatMap((own) => names.filter((name) => keyOf(name) === keyOf(own)))[0];
  function need(wanted: string | readonly string[]): string {
    const header = find(wanted) ?? [wanted].flat()[0] ?? '';
    requireColumns(names, nameColumns({ [header]: { kind: 'text' } }), path);
    return header;
  }

  const texts = { question: need(question), context: need(context) };
  const labelled = labels === 'required' || typeof answers === 'string' ? need(answers) : find(answers);
  const columns = {
    ...{ ...texts, id: typeof id === 'string' ? need(id) : find(id), title: find(NAMES.title), answers: labelled },
    start: labelled && find(NAMES.start),
    impossible: labelled && find(NAMES.impossible),
  };
  return { layout: 'rows', columns };
}
