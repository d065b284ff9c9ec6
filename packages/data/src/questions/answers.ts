// From the answers that a file lists, as texts with offsets in code points, to ranges of the context.
import { at, MedalistError } from '@medalist/core';
import { z } from 'zod';
import { DECIMAL } from '../cells.ts';
import { quote } from '../columns.ts';
import { fromCodePoints, toCodePoints } from '../documents/code-points.ts';
import type { Annotation } from './question.ts';

export interface GivenAnswer {
  text: string;
  /** Without one, the answer is the text's first occurrence. */
  answer_start?: number | null | undefined;
}

export const offsetSchema = z.union([z.int(), z.string().regex(DECIMAL).transform(Number).pipe(z.int())]).nullish();
const oneAnswer = z.object({ text: z.string(), answer_start: offsetSchema });

/** SQuAD's list of objects, Hugging Face's object of lists, one such object, or a list of texts. */
export const answersSchema: z.ZodType<GivenAnswer[]> = z.union([
  z.array(oneAnswer),
  z
    .object({ text: z.array(z.string()), answer_start: z.array(offsetSchema) })
    .refine(({ text, answer_start }) => text.length === answer_start.length)
    .transform(({ text, answer_start }) =>
      text.map((own, index) => ({ text: own, answer_start: answer_start[index] })),
    ),
  oneAnswer.transform((answer) => [answer]),
  z.array(z.string()).transform((texts) => texts.map((text) => ({ text }))),
]);

export const ANSWERS_EXAMPLE = '[{"text": "Oslo", "answer_start": 12}]';

const isInWord = (context: string, place: number) =>
  place > 0 && /^[\p{L}\p{N}]{2}$/u.test(context.slice(place - 1, place + 1));

/** "art" is found as a word before it is found in "party". */
function firstOccurrence(context: string, text: string): number {
  const first = context.indexOf(text);
  for (let start = first; start >= 0; start = context.indexOf(text, start + 1)) {
    if (!isInWord(context, start) && !isInWord(context, start + text.length)) return start;
  }
  return first;
}

function locate({ text, answer_start: given }: GivenAnswer, context: string, where: string): number {
  const start = typeof given === 'number' ? fromCodePoints(context)(given) : firstOccurrence(context, text);
  const rest = context.slice(start).trimStart();
  if (start >= 0 && rest.startsWith(text)) return context.length - rest.length;
  const found = Array.from(new Set([context.indexOf(text, start), context.lastIndexOf(text, start)]))
    .filter((place) => place >= 0)
    .sort((a, b) => Math.abs(a - start) - Math.abs(b - start));
  if (found.length === 0) {
    throw new MedalistError(
      'input',
      `${where}: the answer ${quote(text)} is not in the context. Copy it from there, letter for letter, ` +
        `as plain text or as JSON such as ${ANSWERS_EXAMPLE}.`,
    );
  }
  throw new MedalistError(
    'input',
    `${where}: answer_start ${String(given)} points at ${quote(context.slice(Math.max(start, 0), start + text.length))}, ` +
      `not at the answer ${quote(text)}, which starts at ${toCodePoints(context)(at(found, 0))}. ` +
      'Count code points from 0, as Python does, or leave answer_start out.',
  );
}

/** One annotation for each answer, without the white space around it. A blank answer is none. */
export function annotate(answers: readonly GivenAnswer[], context: string, where: string): Annotation[] {
  return answers.flatMap((answer) => {
    const text = answer.text.trim();
    if (text === '') return [];
    const start = locate({ ...answer, text }, context, where);
    return [{ long: null, short: [{ start, end: start + text.length }], yesNo: null }];
  });
}
