import { at, MedalistError } from '@medalist/core';
import { readArrow, writeArrow } from '@medalist/data';
import { columnsOfKind } from './examples.ts';

export interface Predictions {
  ids: readonly string[];
  /** Rows x labels. */
  probabilities: Float32Array;
}

/** Wide enough for probabilities computed in bf16. */
const SUM_TOLERANCE = 0.02;

const columnOf = (label: string) => `p_${label}`;

/** `oof.arrow` or `test.arrow`: the row's id, and a column named after each label. */
export async function writePredictions(
  path: string,
  { ids, probabilities }: Predictions,
  labelNames: readonly string[],
): Promise<void> {
  const schema: Record<string, 'text' | 'float32'> = {
    id: 'text',
    ...columnsOfKind(labelNames.map(columnOf), 'float32' as const),
  };
  const columns = labelNames.map(
    (name, label) => [columnOf(name), probabilities.filter((_, index) => index % labelNames.length === label)] as const,
  );
  const metadata = { labelNames: JSON.stringify(labelNames) };
  await writeArrow(path, { schema, metadata }, [{ id: ids, ...Object.fromEntries(columns) }]);
}

/** Labels are found by name, never by position. */
export async function readPredictions(path: string, labelNames: readonly string[]): Promise<Predictions> {
  const ids = (await readArrow(path, { id: 'text' })).columns.id;
  const { columns } = await readArrow(path, columnsOfKind(labelNames.map(columnOf), 'float32' as const));
  const probabilities = new Float32Array(ids.length * labelNames.length);
  labelNames.forEach((name, label) => {
    columns[columnOf(name)]?.forEach((value, row) => (probabilities[row * labelNames.length + label] = value));
  });
  return { ids, probabilities };
}

export function probabilitiesOfRow(probabilities: Float32Array, row: number, labelCount: number): Float32Array {
  return probabilities.subarray(row * labelCount, (row + 1) * labelCount);
}

/** The mean of several models' predictions, joined by id. Each must give every id once, with proper probabilities. */
export function meanPredictions(
  ids: readonly string[],
  parts: readonly (Predictions & { source: string })[],
  labelCount: number,
): Float32Array {
  const rowOfId = new Map(ids.map((id, row) => [id, row]));
  const sums = new Float64Array(ids.length * labelCount);
  for (const part of parts) {
    const refuse = (id: string, problem: string) =>
      new MedalistError(
        'run',
        `${part.source}: id ${JSON.stringify(id)} ${problem}. No submission was written. Restore the file, or train again.`,
      );
    const waiting = new Map(rowOfId);
    part.ids.forEach((id, partRow) => {
      const row = waiting.get(id);
      if (row === undefined) throw refuse(id, rowOfId.has(id) ? 'is predicted twice' : 'is not a test id');
      waiting.delete(id);
      const values = probabilitiesOfRow(part.probabilities, partRow, labelCount);
      const total = values.reduce((sum, value) => sum + value, 0);
      if (!values.every((value) => value >= 0 && value <= 1) || Math.abs(total - 1) > SUM_TOLERANCE) {
        throw refuse(id, `has ${values.join(', ')}, which are not probabilities over the known labels`);
      }
      values.forEach((value, label) => (sums[row * labelCount + label] = at(sums, row * labelCount + label) + value));
    });
    const [missing] = waiting.keys();
    if (missing !== undefined) throw refuse(missing, 'has no prediction');
  }
  return Float32Array.from(sums, (sum) => sum / parts.length);
}
