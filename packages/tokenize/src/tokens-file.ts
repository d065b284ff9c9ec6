import { at, MedalistError } from '@medalist/core';
import { type ListColumn, readArrow, readArrowBatches, writeArrow } from '@medalist/data';
import type { TruncateOptions } from './fit.ts';
import type { Tokenizer } from './tokenizer.ts';

/** `tokens.arrow` holds, for each input, `<name>_ids` (list of int32) and `<name>_type_ids` (list of uint8). */

/** One of a model's inputs: a text column, or a pair of them. */
export interface TokenInput extends TruncateOptions {
  name: string;
  columns: readonly string[];
}

/** What the length limit did to one input. Token counts include special tokens. */
export interface TruncationReport {
  name: string;
  maxTokens: number;
  rows: number;
  truncatedRows: number;
  keptTokens: number;
  droppedTokens: number;
  /** The longest row before truncation: the `maxTokens` that would lose nothing. */
  longestTokens: number;
}

/** Row i's tokens are `ids[offsets[i]]` to `ids[offsets[i + 1] - 1]`, special tokens included. */
export interface Sequences {
  ids: Int32Array;
  typeIds: Uint8Array;
  offsets: Int32Array;
}

export interface TokenizeJob {
  tokenizer: Tokenizer;
  examplesFile: string;
  tokensFile: string;
  inputs: readonly TokenInput[];
}

const idsColumn = (name: string) => `${name}_ids`;
const typeIdsColumn = (name: string) => `${name}_type_ids`;

function checkInputs({ tokenizer, inputs }: TokenizeJob): void {
  const stored = inputs.flatMap(({ name }) => [idsColumn(name), typeIdsColumn(name)]);
  if (stored.length === 0 || new Set(stored).size < stored.length) {
    throw new MedalistError('config', `Give one or more inputs with distinct columns, not [${stored.join(', ')}].`);
  }
  // A setting that no row could meet fails here, so that its message does not blame a row.
  for (const input of inputs) {
    tokenizer.truncate(
      input.columns.map(() => []),
      input,
    );
  }
}

function grown<T extends Int32Array | Uint8Array>(values: T, larger: T): T {
  larger.set(values);
  return larger;
}

/** Tokenizes one input over a batch's text columns, and adds to its report. */
function tokenizeBatch(
  { tokenizer, examplesFile }: TokenizeJob,
  { input, report }: { input: TokenInput; report: TruncationReport },
  columns: readonly (readonly (string | null)[])[],
): Sequences {
  const rowCount = at(columns, 0).length;
  const offsets = new Int32Array(rowCount + 1);
  let [ids, typeIds, end] = [new Int32Array(0), new Uint8Array(0), 0];
  try {
    for (let row = 0; row < rowCount; row++) {
      const tokens = tokenizer.truncate(
        columns.map((column) => tokenizer.ids(column[row] ?? '')),
        input,
      );
      const { length } = tokens.ids;
      if (end + length > ids.length) {
        ids = grown(ids, new Int32Array(2 * (end + length)));
        typeIds = grown(typeIds, new Uint8Array(ids.length));
      }
      ids.set(tokens.ids, end);
      typeIds.set(tokens.typeIds, end);
      offsets[row + 1] = end += length;
      report.rows++;
      report.truncatedRows += Math.sign(tokens.droppedTokens);
      report.keptTokens += length;
      report.droppedTokens += tokens.droppedTokens;
      report.longestTokens = Math.max(report.longestTokens, length + tokens.droppedTokens);
    }
  } catch (cause) {
    if (!(cause instanceof MedalistError)) throw cause;
    const place = `${examplesFile}, row ${report.rows + 1}, input "${input.name}"`;
    throw new MedalistError(cause.code, `${place}: ${cause.message}`, { cause });
  }
  return { ids: ids.subarray(0, end), typeIds: typeIds.subarray(0, end), offsets };
}

/**
 * Streams `examples.arrow` into `tokens.arrow`, row for row, and reports what was cut from each input.
 * A missing text is tokenized as an empty one.
 */
export async function tokenizeExamples(job: TokenizeJob): Promise<TruncationReport[]> {
  checkInputs(job);
  const counts = { rows: 0, truncatedRows: 0, keptTokens: 0, droppedTokens: 0, longestTokens: 0 };
  const tallies = job.inputs.map((input) => ({
    input,
    report: { name: input.name, maxTokens: input.maxTokens, ...counts },
  }));
  const texts = Object.fromEntries(
    job.inputs.flatMap(({ columns }) => columns.map((name) => [name, 'text?' as const])),
  );
  const schema = schemaOf(job.inputs.map(({ name }) => name));

  async function* batches() {
    for await (const batch of readArrowBatches(job.examplesFile, texts)) {
      const stored: Record<string, ListColumn<Int32Array> | ListColumn<Uint8Array>> = {};
      for (const tally of tallies) {
        const columns = tally.input.columns.map((name) => batch.columns[name] ?? []);
        const { ids, typeIds, offsets } = tokenizeBatch(job, tally, columns);
        stored[idsColumn(tally.input.name)] = { values: ids, offsets };
        stored[typeIdsColumn(tally.input.name)] = { values: typeIds, offsets };
      }
      yield stored;
    }
  }
  await writeArrow(job.tokensFile, { schema }, batches());
  return tallies.map(({ report }) => report);
}

function schemaOf(names: readonly string[]): Record<string, 'list<int32>' | 'list<uint8>'> {
  return Object.fromEntries(
    names.flatMap((name): [string, 'list<int32>' | 'list<uint8>'][] => [
      [idsColumn(name), 'list<int32>'],
      [typeIdsColumn(name), 'list<uint8>'],
    ]),
  );
}

/** The named inputs of a `tokens.arrow`, in the order asked for. */
export async function readTokens(tokensFile: string, names: readonly string[]): Promise<Sequences[]> {
  const { columns } = await readArrow(tokensFile, schemaOf(names));
  return names.map((name) => {
    const [ids, typeIds] = [columns[idsColumn(name)], columns[typeIdsColumn(name)]];
    if (!(ids?.values instanceof Int32Array && typeIds?.values instanceof Uint8Array)) {
      throw new TypeError(`The columns of input ${name} were not read as their schema says.`);
    }
    return { ids: ids.values, typeIds: typeIds.values, offsets: ids.offsets };
  });
}
