// One pass over the labelled files, for what the defaults depend on.
import { at, createRandom, MedalistError } from '@medalist/core';
import type { DataFiles } from '@medalist/workflow';
import { toSides } from '../recipe.ts';
import type { Settings } from '../settings.ts';
import { addCount, type Counts, readCells, sum } from './cells.ts';
import type { Roles } from './columns.ts';

const SAMPLE_ROWS = 1000;

export interface Profile {
  /** One per label column, over all files. */
  labelCounts: Counts[];
  /** The rows with a label in the training file, and in the extra files. */
  labelledRows: { train: number; extra: number };
  /** The encoder's texts for some rows, drawn evenly, and for the row with the most characters. */
  sample: string[][];
  longest: string[];
}

/** Keeps an even draw of the rows that it is offered in `sample`. */
export function createSampler<Row>(sample: Row[]): (row: Row) => void {
  // Not the run's seed: runs that differ only in that must get the same defaults.
  const random = createRandom(0, 'profile');
  let rowCount = 0;
  return (row) => {
    const place = ++rowCount <= SAMPLE_ROWS ? rowCount - 1 : Math.floor(random() * rowCount);
    if (place < SAMPLE_ROWS) sample[place] = row;
  };
}

const lengthOf = (sides: readonly string[]) => sum(sides.map(({ length }) => length));

export async function profileRows(
  data: DataFiles,
  { texts, labels }: Roles,
  { emptyLabels }: Settings,
): Promise<Profile> {
  const labelCounts = labels.map((): Counts => new Map());
  const profile: Profile = { labelCounts, labelledRows: { train: 0, extra: 0 }, sample: [], longest: [] };
  const offer = createSampler(profile.sample);

  async function read(path: string): Promise<number> {
    let labelledRows = 0;
    for await (const cells of readCells(path, [...labels, ...texts])) {
      const own = cells.slice(0, labels.length);
      own.forEach((cell, index) => addCount(at(labelCounts, index), cell));
      if (emptyLabels === 'unlabelled' && own.every((cell) => cell === '')) continue;
      labelledRows++;
      const sides = toSides(cells.slice(labels.length));
      offer(sides);
      if (lengthOf(sides) > lengthOf(profile.longest)) profile.longest = sides;
    }
    return labelledRows;
  }

  profile.labelledRows.train = await read(data.train);
  const columns = (names: readonly string[]) => `"${names.join('" or "')}"`;
  if (profile.labelledRows.train === 0) {
    throw new MedalistError('input', `${data.train}: no row has a label in ${columns(labels)}. Fill some in.`);
  }
  if (profile.longest.length === 0) {
    throw new MedalistError('input', `${data.train}: no labelled row has text in ${columns(texts)}. Name another.`);
  }
  if (data.valid !== null) await read(data.valid);
  for (const path of data.extra) profile.labelledRows.extra += await read(path);
  return profile;
}
