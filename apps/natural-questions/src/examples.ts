// The simplified layout of Natural Questions.
import { at, MedalistError } from '@medalist/core';
import { type Annotation, type Question, quote, readRows, type Row, type UnitRange } from '@medalist/data';
import { z } from 'zod';
import { stripTags, titleOf } from './page.ts';

const COLUMNS = {
  example_id: { kind: 'text' },
  question_text: { kind: 'text' },
  document_text: { kind: 'text' },
  document_url: { kind: 'text', nullable: true, optional: true },
  long_answer_candidates: { kind: 'text', nested: true },
  annotations: { kind: 'text', nested: true, nullable: true, optional: true },
} as const;

const range = z.object({ start_token: z.int(), end_token: z.int() });

const LISTS = {
  long_answer_candidates: z.array(range.extend({ top_level: z.boolean() })),
  annotations: z.array(
    z.object({
      long_answer: range,
      short_answers: z.array(range),
      yes_no_answer: z
        .string()
        .toUpperCase()
        .pipe(z.enum(['YES', 'NO', 'NONE'])),
    }),
  ),
};

/** As a spreadsheet or a data frame writes a 64-bit number. */
const ROUNDED = /^-?\d+(?:\.\d+|(?:\.\d+)?e[+-]?\d+)$/i;

function checkId(id: string, where: string): string {
  if (!ROUNDED.test(id)) return id;
  throw new MedalistError('input', `${where}: the id ${quote(id)} has lost digits. Save the ids as text.`);
}

function parseList<T>(cell: string, schema: z.ZodType<T>, place: string): T {
  try {
    return schema.parse(JSON.parse(cell));
  } catch (cause) {
    const issue = cause instanceof z.ZodError ? at(cause.issues, 0) : { path: [], message: 'It is not JSON' };
    const remedy = 'Write it as in the simplified Natural Questions files.';
    throw new MedalistError('input', `${place}${z.core.toDotPath(issue.path)}: ${issue.message}. ${remedy}`, { cause });
  }
}

function toQuestion({ values, where }: Row<typeof COLUMNS>): Question {
  const page = values.document_text;
  const { context, units } = stripTags(page);
  function toRange({ start_token: start, end_token: end }: z.infer<typeof range>, name: string): UnitRange {
    if (start >= 0 && start < end && end <= units.starts.length) return { start, end };
    throw new MedalistError(
      'input',
      `${where}: ${name} ${start}:${end} is no stretch of the ${units.starts.length} tokens of document_text. ` +
        'Count from 0 between single spaces, tags included, and end one past the last token.',
    );
  }
  function toAnnotation(given: z.infer<typeof LISTS.annotations>[number]): Annotation {
    const { long_answer: long, short_answers: short, yes_no_answer: yesNo } = given;
    return {
      long: long.start_token === -1 && long.end_token === -1 ? null : toRange(long, 'the long answer'),
      short: short.map((own) => toRange(own, 'the short answer')),
      yesNo: yesNo === 'NONE' ? null : yesNo,
    };
  }

  const candidates = parseList(
    values.long_answer_candidates,
    LISTS.long_answer_candidates,
    `${where}, long_answer_candidates`,
  );
  const annotations = values.annotations && parseList(values.annotations, LISTS.annotations, `${where}, annotations`);
  return {
    ...{ id: checkId(values.example_id.trim(), where), where, question: values.question_text, context, units },
    candidates: candidates
      .filter(({ top_level: isTopLevel }) => isTopLevel)
      .map((own) => toRange(own, 'the candidate'))
      .sort((a, b) => a.start - b.start),
    annotations: annotations ? annotations.map(toAnnotation) : null,
    document: titleOf(page, values.document_url),
  };
}

/** Streams a training or a test file. */
export async function* readExamples(path: string): AsyncGenerator<Question> {
  for await (const row of readRows(path, COLUMNS)) yield toQuestion(row);
}
