// `tokens.arrow`: what training reads of each question, row for row with `examples.arrow`.
import { at } from '@medalist/core';
import { readArrowBatches, toBatches, writeArrow } from '@medalist/data';
import { ANSWER_TYPES, type SpanRow } from '@medalist/tasks';
import { listAt } from '../tag/dataset.ts';
import { GROUP_SIZES, inGroups } from './streams.ts';

const PIECES = { question: 'list<int32>', context: 'list<int32>' } as const;

/** Ranges count in the context's pieces. Type -1 is no target. */
const SCHEMA = {
  id: 'text',
  ...PIECES,
  candidateStarts: 'list<int32>',
  candidateEnds: 'list<int32>',
  type: 'int32',
  start: 'int32',
  end: 'int32',
} as const;

export async function writeSpanRows(path: string, rows: AsyncIterable<SpanRow>): Promise<void> {
  async function* batches() {
    for await (const group of inGroups(rows, GROUP_SIZES.stored)) {
      const cells = group.map(({ name, question, context, candidates, target }) => ({
        ...{ id: name, question, context },
        candidateStarts: candidates?.map(({ from }) => from) ?? [],
        candidateEnds: candidates?.map(({ to }) => to) ?? [],
        ...{ type: target ? ANSWER_TYPES.indexOf(target.type) : -1, start: target?.from ?? 0, end: target?.to ?? 0 },
      }));
      yield* toBatches(SCHEMA, cells);
    }
  }
  await writeArrow(path, { schema: SCHEMA }, batches());
}

/** For training, where no candidates and null ones are alike. */
export async function* readSpanRows(path: string, wanted: ReadonlySet<number>): AsyncGenerator<SpanRow> {
  let row = 0;
  for await (const { columns, rowCount } of readArrowBatches(path, SCHEMA)) {
    for (let place = 0; place < rowCount; place++, row++) {
      if (!wanted.has(row)) continue;
      const [type, ends] = [ANSWER_TYPES[at(columns.type, place)], listAt(columns.candidateEnds, place)];
      yield {
        name: at(columns.id, place),
        ...{ question: listAt(columns.question, place), context: listAt(columns.context, place) },
        candidates: Array.from(listAt(columns.candidateStarts, place), (from, own) => ({ from, to: at(ends, own) })),
        target: type ? { type, from: at(columns.start, place), to: at(columns.end, place) } : null,
      };
    }
  }
}

/** Every id in the file, and the length of each question. */
export async function surveyPieces(path: string): Promise<{ usedIds: Set<number>; questionLengths: number[] }> {
  const [usedIds, questionLengths] = [new Set<number>(), Array<number>()];
  for await (const { columns, rowCount } of readArrowBatches(path, PIECES)) {
    for (const { values } of [columns.question, columns.context]) for (const id of values) usedIds.add(id);
    for (let place = 0; place < rowCount; place++) questionLengths.push(listAt(columns.question, place).length);
  }
  return { usedIds, questionLengths };
}
