// A run's questions, in `examples.arrow`. Only their index is ever held whole.
import { at } from '@medalist/core';
import { type Question, readArrowBatches, toBatches, writeArrow } from '@medalist/data';
import { z } from 'zod';
import { readFolds } from '../run/folds.ts';
import type { RunFiles } from '../run/layout.ts';
import { listAt, type SplitName } from '../tag/dataset.ts';
import { GROUP_SIZES, inGroups } from './streams.ts';

/** The last three are the first row with the same question and context, the same context, and the same document. */
const INDEX = {
  id: 'text',
  split: 'text',
  firstCopy: 'int32',
  firstOfContext: 'int32',
  firstOfDocument: 'int32',
} as const;

const SCHEMA = {
  ...INDEX,
  question: 'text',
  context: 'text',
  document: 'text',
  hasUnits: 'bool',
  unitStarts: 'list<int32>',
  unitEnds: 'list<int32>',
  hasCandidates: 'bool',
  candidateStarts: 'list<int32>',
  candidateEnds: 'list<int32>',
  annotations: 'text',
} as const;

const range = z.object({ start: z.int(), end: z.int() });
const annotations = z
  .array(z.object({ long: range.nullable(), short: z.array(range), yesNo: z.enum(['YES', 'NO']).nullable() }))
  .nullable();

export interface IndexRow {
  id: string;
  split: SplitName;
  firstCopy: number;
  firstOfContext: number;
  firstOfDocument: number;
}

/** Training, extra and test questions, in that order. */
export interface SpanIndex {
  rows: IndexRow[];
  /** For the training questions. */
  foldOfRow: Int32Array;
}

export async function writeQuestions(path: string, rows: AsyncIterable<Question & IndexRow>): Promise<void> {
  async function* batches() {
    for await (const group of inGroups(rows, GROUP_SIZES.stored)) {
      const cells = group.map(({ units, candidates, ...row }) => ({
        ...{ ...row, annotations: JSON.stringify(row.annotations) },
        ...{ hasUnits: units !== null, unitStarts: units?.starts ?? [], unitEnds: units?.ends ?? [] },
        hasCandidates: candidates !== null,
        candidateStarts: candidates?.map(({ start }) => start) ?? [],
        candidateEnds: candidates?.map(({ end }) => end) ?? [],
      }));
      yield* toBatches(SCHEMA, cells);
    }
  }
  await writeArrow(path, { schema: SCHEMA }, batches());
}

export async function readIndex(run: RunFiles): Promise<SpanIndex> {
  const rows: IndexRow[] = [];
  for await (const { columns } of readArrowBatches(run.examples, INDEX)) {
    columns.id.forEach((id, place) =>
      rows.push({
        ...{ id, split: at(columns.split, place) as SplitName, firstCopy: at(columns.firstCopy, place) },
        firstOfContext: at(columns.firstOfContext, place),
        firstOfDocument: at(columns.firstOfDocument, place),
      }),
    );
  }
  return { rows, foldOfRow: await readFolds(run.folds) };
}

/** The questions of the wanted rows, or all, in the order of the file. */
export async function* readQuestions(run: RunFiles, wanted?: readonly number[]): AsyncGenerator<Question> {
  const waiting = wanted && new Set(wanted);
  let row = 0;
  for await (const { columns, rowCount } of readArrowBatches(run.examples, SCHEMA)) {
    if (waiting?.size === 0) return;
    for (let place = 0; place < rowCount; place++, row++) {
      if (waiting && !waiting.delete(row)) continue;
      const [id, ends] = [at(columns.id, place), listAt(columns.candidateEnds, place)];
      const units = { starts: listAt(columns.unitStarts, place), ends: listAt(columns.unitEnds, place) };
      const candidates = Array.from(listAt(columns.candidateStarts, place), (start, own) => ({
        start,
        end: at(ends, own),
      }));
      yield {
        ...{ id, where: id, question: at(columns.question, place), context: at(columns.context, place) },
        units: at(columns.hasUnits, place) ? units : null,
        candidates: at(columns.hasCandidates, place) ? candidates : null,
        annotations: annotations.parse(JSON.parse(at(columns.annotations, place))),
        document: at(columns.document, place),
      };
    }
  }
}

export async function* readStoredQuestions(run: RunFiles): AsyncGenerator<{ question: Question; split: SplitName }> {
  const { rows } = await readIndex(run);
  let row = 0;
  for await (const question of readQuestions(run)) yield { question, split: at(rows, row++).split };
}

export const testRowsOf = ({ rows }: SpanIndex) => [...rows.keys()].filter((row) => at(rows, row).split === 'test');

export const idsAt = ({ rows }: SpanIndex, some: readonly number[]) => some.map((row) => at(rows, row).id);

/** One key for all, such as an empty title, tells no documents apart. */
export const hasDocuments = (rows: readonly IndexRow[]) =>
  rows.some(({ firstOfDocument }) => firstOfDocument !== rows[0]?.firstOfDocument);

/** What keeps rows together: their document, or else their context. */
export function groupsOf(rows: readonly IndexRow[]): number[] {
  const key = hasDocuments(rows) ? 'firstOfDocument' : 'firstOfContext';
  return rows.map((row) => row[key]);
}
