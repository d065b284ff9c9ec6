import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import { type Column, quote } from '../columns.ts';
import { readRows } from '../rows.ts';
import { annotate, ANSWERS_EXAMPLE, answersSchema, type GivenAnswer, offsetSchema } from './answers.ts';
import { readArticles } from './articles.ts';
import { type QuestionColumns, questionLayout, type QuestionOptions } from './layout.ts';
import { type Question, untitledDocument } from './question.ts';

/** A question as any layout gives it. */
interface Entry {
  id?: string | null | undefined;
  title?: string | null | undefined;
  question: string;
  context: string;
  /** Null or missing when unlabelled. */
  answers?: readonly GivenAnswer[] | null | undefined;
  is_impossible?: boolean | null | undefined;
}

type Placed = Entry & { where: string };

/** An unlabelled question about a plain text. */
export function questionOf(entry: Pick<Question, 'id' | 'where' | 'question' | 'context'>): Question {
  const { id, where, question, context } = entry;
  return { id, where, question, context, units: null, candidates: null, annotations: null, document: '' };
}

function toQuestion(entry: Placed, index: number, { labels }: QuestionOptions): Question {
  const { where, context, title, answers, is_impossible: isImpossible } = entry;
  const refuse = (problem: string) => new MedalistError('input', `${where}: ${problem}`);
  const question = {
    ...questionOf({ ...entry, id: entry.id ?? String(index) }),
    document: title?.trim() ? title.trim() : untitledDocument(context),
  };
  if (labels === 'ignored') return question;
  if (!answers && !isImpossible) {
    if (labels !== 'required') return question;
    throw refuse('the question has no answers. Label it, or remove it. One that its context does not answer has [].');
  }
  const empty = (['question', 'context'] as const).find((key) => entry[key].trim() === '');
  if (empty) throw refuse(`the ${empty} is empty. Fill it in, or remove the question.`);
  const annotations = annotate(answers ?? [], context, where);
  if (isImpossible && annotations.length > 0) throw refuse('is_impossible is true beside an answer. Remove one.');
  return { ...question, annotations };
}

const name = z.union([z.string(), z.int().transform(String)], 'Write a string, in quotes').nullish();

function schemasFor({ labels }: QuestionOptions) {
  const given = z.union([answersSchema, z.null()], `Write a list such as ${ANSWERS_EXAMPLE}`).optional();
  const answers = labels === 'ignored' ? z.unknown().transform(() => null) : given;
  const qa = z.object({
    id: name,
    question: z.string(),
    answers: answers.optional(),
    is_impossible: z.boolean().nullish(),
  });
  return {
    article: z.object({ title: name, paragraphs: z.array(z.object({ context: z.string(), qas: z.array(qa) })) }),
    row: qa.extend({ title: name, context: z.string() }),
  };
}

function check<T>(schema: z.ZodType<T>, value: unknown, where: string): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  const place = `${where}.${z.core.toDotPath(issue?.path ?? [])}`.replace(/\.$/, '');
  throw new MedalistError('input', `${place} is not in the SQuAD layout. ${issue?.message ?? ''}.`);
}

/** Hugging Face's training script keeps flat rows under "data". */
async function* articleEntries(path: string, options: QuestionOptions): AsyncGenerator<Placed> {
  const schemas = schemasFor(options);
  for await (const { value, where } of readArticles(path)) {
    if (typeof value === 'object' && value !== null && 'context' in value && !('paragraphs' in value)) {
      yield { ...check(schemas.row, value, where), where };
      continue;
    }
    const { title, paragraphs } = check(schemas.article, value, where);
    for (const [paragraph, { context, qas }] of paragraphs.entries()) {
      yield* qas.map((qa, index) => ({
        ...qa,
        title,
        context,
        where: `${where}.paragraphs[${paragraph}].qas[${index}]`,
      }));
    }
  }
}

type Cells = Readonly<Record<string, string | null | undefined>>;

/** What `readRows` needs to read these columns. */
export function declareColumns(
  columns: Partial<QuestionColumns>,
): Record<string, Column & { kind: 'text'; nullable: true }> {
  const present = Object.entries<string | undefined>(columns).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  return Object.fromEntries(
    present.map(([role, header]) => [role, { kind: 'text', header, nullable: true, nested: role === 'answers' }]),
  );
}

/** Undefined where the cell is plain text. */
function parseNested(cell: string): unknown {
  try {
    return /^\s*(?:\{|\[\s*["{\]])/.test(cell) ? JSON.parse(cell) : undefined;
  } catch {
    return undefined;
  }
}

function rowEntry(cells: Cells, where: string): Placed {
  const { id, title, question, context, answers: cell } = cells;
  const refuse = (problem: string) => new MedalistError('input', `${where}: ${problem}`);
  function read<T>(role: keyof QuestionColumns, schema: z.ZodType<T>, remedy: string): T | undefined {
    const text = cells[role]?.trim();
    if (!text) return undefined;
    const { success, data } = schema.safeParse(text);
    if (success) return data;
    throw refuse(`${remedy}, not ${quote(text)}.`);
  }
  const start = read('start', offsetSchema, 'write answer_start as one whole number');
  const isImpossible = read('impossible', z.stringbool(), 'write is_impossible as true or false');
  const entry = { id, title, question: question ?? '', context: context ?? '', is_impossible: isImpossible, where };
  if (!cell?.trim()) return { ...entry, answers: start === -1 ? [] : null };
  const nested = parseNested(cell);
  if (nested === undefined) return { ...entry, answers: [{ text: cell, answer_start: start }] };
  const answers = answersSchema.safeParse(nested).data;
  if (answers) return { ...entry, answers };
  throw refuse(`the answers are ${quote(cell)}. Write a list such as ${ANSWERS_EXAMPLE}, or one answer as plain text.`);
}

async function* rowEntries(path: string, columns: QuestionColumns): AsyncGenerator<Placed> {
  for await (const { values, where } of readRows(path, declareColumns(columns))) yield rowEntry(values, where);
}

/**
 * Streams the questions of a file in the SQuAD layout (1.1 or 2.0), or of any file of rows. A question's id is the
 * file's, or else its place in the file, from 0.
 */
export async function* readQuestions(path: string, options: QuestionOptions = {}): AsyncGenerator<Question> {
  const found = await questionLayout(path, options);
  const entries = found.layout === 'rows' ? rowEntries(path, found.columns) : articleEntries(path, options);
  let index = 0;
  for await (const entry of entries) yield toQuestion(entry, index++, options);
}
