// What a model thinks of a question, in source units, so that any two models' guesses can be mixed.
import { isDeepStrictEqual } from 'node:util';
import { at, MedalistError } from '@medalist/core';
import { readArrow, toBatches, type UnitRange, writeArrow } from '@medalist/data';
import { foldFiles, type FoldId, type RunFiles } from '../run/layout.ts';
import { listAt } from '../tag/dataset.ts';
import { idsAt, type SpanIndex, testRowsOf } from './dataset.ts';
import { keyOf } from './units.ts';

export interface Guess extends UnitRange {
  probability: number;
}

/** Lists have the likeliest first. `noLong` and `noShort` are the probabilities that a blank is right. */
export interface Guesses extends Record<'yes' | 'no' | 'noLong' | 'noShort', number> {
  longs: readonly Guess[];
  shorts: readonly Guess[];
}

/** Each range once, with the sum of its probabilities. */
export function merged(guesses: readonly Guess[]): Guess[] {
  const sums = new Map<string, Guess>();
  for (const guess of guesses) {
    const key = keyOf(guess);
    sums.set(key, { ...guess, probability: guess.probability + (sums.get(key)?.probability ?? 0) });
  }
  return [...sums.values()].sort((a, b) => b.probability - a.probability);
}

/** The weighted sum of several models' guesses for each question. By default, their mean. */
export function mix(
  members: readonly (readonly Guesses[])[],
  weightsOf: (place: number) => readonly number[] = () => members.map(() => 1 / members.length),
): Guesses[] {
  return at(members, 0).map((_, place) => {
    const weighted = weightsOf(place).map((weight, member) => ({ weight, own: at(at(members, member), place) }));
    const sum = (key: 'yes' | 'no' | 'noLong' | 'noShort') =>
      weighted.reduce((total, { weight, own }) => total + weight * own[key], 0);
    const list = (key: 'longs' | 'shorts') =>
      merged(
        weighted.flatMap(({ weight, own }) =>
          own[key].map((one) => ({ ...one, probability: weight * one.probability })),
        ),
      );
    return {
      ...{ longs: list('longs'), shorts: list('shorts'), yes: sum('yes'), no: sum('no') },
      ...{ noLong: sum('noLong'), noShort: sum('noShort') },
    };
  });
}

const SCHEMA = {
  id: 'text',
  longStarts: 'list<int32>',
  longEnds: 'list<int32>',
  p_long: 'list<float32>',
  shortStarts: 'list<int32>',
  shortEnds: 'list<int32>',
  p_short: 'list<float32>',
  p_yes: 'float32',
  p_no: 'float32',
  p_noLong: 'float32',
  p_noShort: 'float32',
} as const;

export async function writeGuesses(path: string, ids: readonly string[], guesses: readonly Guesses[]): Promise<void> {
  const cells = guesses.map(({ longs, shorts, yes, no, noLong, noShort }, place) => ({
    id: at(ids, place),
    ...{ longStarts: longs.map(({ start }) => start), longEnds: longs.map(({ end }) => end) },
    ...{ shortStarts: shorts.map(({ start }) => start), shortEnds: shorts.map(({ end }) => end) },
    ...{ p_long: longs.map(({ probability }) => probability), p_short: shorts.map(({ probability }) => probability) },
    ...{ p_yes: yes, p_no: no, p_noLong: noLong, p_noShort: noShort },
  }));
  await writeArrow(path, { schema: SCHEMA }, toBatches(SCHEMA, cells));
}

async function readGuesses(path: string, ids: readonly string[]): Promise<Guesses[]> {
  const { columns } = await readArrow(path, SCHEMA);
  if (!isDeepStrictEqual(columns.id, ids)) {
    throw new MedalistError('run', `${path} holds other questions than its run does. Train again, with --overwrite.`);
  }
  return ids.map((_, row) => {
    function list(part: 'long' | 'short'): Guess[] {
      const [starts, ends] = [listAt(columns[`${part}Starts`], row), listAt(columns[`${part}Ends`], row)];
      const probabilities = listAt(columns[`p_${part}`], row);
      return Array.from(probabilities, (probability, own) => ({
        start: at(starts, own),
        end: at(ends, own),
        probability,
      }));
    }
    return {
      ...{ longs: list('long'), shorts: list('short'), yes: at(columns.p_yes, row), no: at(columns.p_no, row) },
      ...{ noLong: at(columns.p_noLong, row), noShort: at(columns.p_noShort, row) },
    };
  });
}

/** The questions that some folds validate on, in the order of their file. */
export const validatedRows = ({ foldOfRow }: SpanIndex, folds: readonly number[]) =>
  [...foldOfRow.keys()].filter((row) => folds.includes(at(foldOfRow, row)));

/** One for each of the folds' `validatedRows`. */
export async function readOutOfFoldGuesses(
  run: RunFiles,
  index: SpanIndex,
  folds: readonly number[],
): Promise<Guesses[]> {
  const byRow: Guesses[] = [];
  for (const fold of folds) {
    const rows = validatedRows(index, [fold]);
    const guesses = await readGuesses(foldFiles(run, fold).oof, idsAt(index, rows));
    rows.forEach((row, place) => (byRow[row] = at(guesses, place)));
  }
  return validatedRows(index, folds).map((row) => at(byRow, row));
}

/** The mean over the models. */
export async function readTestGuesses(run: RunFiles, index: SpanIndex, folds: readonly FoldId[]): Promise<Guesses[]> {
  const ids = idsAt(index, testRowsOf(index));
  return mix(await Promise.all(folds.map((fold) => readGuesses(foldFiles(run, fold).test, ids))));
}
