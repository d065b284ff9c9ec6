import { MedalistError } from '@medalist/core';
import { quote, readRows } from '@medalist/data';
import type { SpanLine, SpanSubmission } from '@medalist/workflow';

const COLUMNS = { example_id: { kind: 'text' }, PredictionString: { kind: 'text', nullable: true } } as const;

function parseAnswer(text: string, part: SpanLine['part'], where: string): SpanLine['answer'] {
  if (text === '') return null;
  if (part === 'short' && (text === 'YES' || text === 'NO')) return text;
  const [start = 0, end = 0] = /^(\d{1,9}):(\d{1,9})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (start < end) return { start, end };
  const forms = `its first token and one past its last, such as 6:18, ${part === 'short' ? 'YES, NO, ' : ''}or nothing`;
  throw new MedalistError('input', `${where}: ${quote(text)} is no ${part} answer. Write ${forms}.`);
}

/** Two rows for each question. */
export const submission: SpanSubmission = {
  header: Object.keys(COLUMNS),
  toRow: ({ id, part, answer }) => [
    `${id}_${part}`,
    answer === null || typeof answer === 'string' ? answer : `${answer.start}:${answer.end}`,
  ],
  async *read(path) {
    for await (const { values, where } of readRows(path, COLUMNS)) {
      const [, id, part] = /^(.+)_(long|short)$/.exec(values.example_id.trim()) ?? [];
      if (id === undefined || (part !== 'long' && part !== 'short')) {
        const remedy = 'Give each example two rows, ID_long and ID_short.';
        throw new MedalistError('input', `${where}: ${quote(values.example_id)} names no answer. ${remedy}`);
      }
      yield { id, part, answer: parseAnswer(values.PredictionString?.trim() ?? '', part, where), where };
    }
  },
};
