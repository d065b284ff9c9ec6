import { MedalistError } from '@medalist/core';
import { type ListColumn, readArrow, readArrowBatches, writeArrow } from '@medalist/data';
import { InputEncoder, type Sequences, type TokenInput, type TruncationReport, windowStartsOf } from './sequences.ts';
import type { Tokenizer } from './tokenizer.ts';

/**
 * `tokens.arrow` holds, for each input, `<name>_ids` (list of int32) and `<name>_type_ids` (list of uint8). It has one
 * row per example, unless its input may have windows: then it has one per window, and `example` gives the example's row.
 */

export interface TokenizeJob {
  tokenizer: Tokenizer;
  examplesFile: string;
  tokensFile: string;
  inputs: readonly TokenInput[];
}

const idsColumn = (name: string) => `${name}_ids`;
const typeIdsColumn = (name: string) => `${name}_type_ids`;

const WINDOW_SCHEMA = { example: 'int32' } as const;

const mayHaveWindows = (inputs: readonly TokenInput[]) => inputs.some(({ maxWindows = 1 }) => maxWindows > 1);

function checkInputs(inputs: readonly TokenInput[]): void {
  const stored = inputs.flatMap(({ name }) => [idsColumn(name), typeIdsColumn(name)]);
  if (stored.length === 0 || new Set(stored).size < stored.length) {
    throw new MedalistError('config', `Give one or more inputs with distinct columns, not [${stored.join(', ')}].`);
  }
  if (inputs.length > 1 && mayHaveWindows(inputs)) {
    throw new MedalistError('config', `Windows need a model with one encoder, not ${inputs.length}. Set maxWindows=1.`);
  }
}

/** Streams `examples.arrow` into `tokens.arrow`, and reports what was cut from each input. */
export async function tokenizeExamples(job: TokenizeJob): Promise<TruncationReport[]> {
  const { tokenizer, examplesFile, inputs } = job;
  checkInputs(inputs);
  const encoders = inputs.map((input) => new InputEncoder(tokenizer, input));
  const texts = Object.fromEntries(inputs.flatMap(({ columns }) => columns.map((name) => [name, 'text?' as const])));
  const schema: Record<string, 'int32' | 'list<int32>' | 'list<uint8>'> = {
    ...schemaOf(inputs.map(({ name }) => name)),
    ...(mayHaveWindows(inputs) && WINDOW_SCHEMA),
  };

  function encode(columns: Record<string, readonly (string | null)[]>) {
    const stored: Record<string, Int32Array | ListColumn<Int32Array> | ListColumn<Uint8Array>> = {};
    try {
      for (const encoder of encoders) {
        const { ids, typeIds, offsets, rowOfSequence } = encoder.encode(columns);
        stored[idsColumn(encoder.input.name)] = { values: ids, offsets };
        stored[typeIdsColumn(encoder.input.name)] = { values: typeIds, offsets };
        stored.example = rowOfSequence;
      }
    } catch (cause) {
      if (!(cause instanceof MedalistError)) throw cause;
      throw new MedalistError(cause.code, `${examplesFile}, ${cause.message}`, { cause });
    }
    return stored;
  }

  async function* batches() {
    for await (const { columns } of readArrowBatches(examplesFile, texts)) yield encode(columns);
  }
  await writeArrow(job.tokensFile, { schema }, batches());
  return encoders.map(({ report }) => report);
}

/** Which sequences of a `tokens.arrow` that was written for these inputs are each example's. */
export async function readWindowStarts(tokensFile: string, inputs: readonly TokenInput[]) {
  if (!mayHaveWindows(inputs)) return undefined;
  return windowStartsOf((await readArrow(tokensFile, WINDOW_SCHEMA)).columns.example);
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
