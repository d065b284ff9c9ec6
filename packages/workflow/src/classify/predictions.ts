import { at, MedalistError } from '@medalist/core';
import { type Outputs, outputWidth, readArrow, rowOf, type Target, writeArrow } from '@medalist/data';
import { columnsOfKind } from './examples.ts';

export interface Predictions {
  ids: readonly string[];
  /** One per target. */
  outputs: Outputs[];
}

/** Wide enough for probabilities computed in bf16. */
const SUM_TOLERANCE = 0.02;

/** For each target, the columns of `oof.arrow` and `test.arrow` that hold its outputs. */
export function outputColumns(targets: readonly Target[]): string[][] {
  return targets.map(({ name, kind, labelNames }) =>
    kind === 'regression'
      ? [`value_${name}`]
      : labelNames.map((label) => (targets.length === 1 ? `p_${label}` : `p_${name}=${label}`)),
  );
}

export async function writePredictions(
  path: string,
  { ids, outputs }: Predictions,
  targets: readonly Target[],
): Promise<void> {
  const names = outputColumns(targets);
  const schema: Record<string, 'text' | 'float32'> = { id: 'text', ...columnsOfKind(names.flat(), 'float32' as const) };
  const columns = names.flatMap((own, target) =>
    own.map((name, column) => {
      const values = Float32Array.from(ids, (_, row) => at(at(outputs, target), row * own.length + column));
      return [name, values] as const;
    }),
  );
  await writeArrow(path, { schema }, [{ id: ids, ...Object.fromEntries(columns) }]);
}

/** Labels are found by name, never by position. */
export async function readPredictions(path: string, targets: readonly Target[]): Promise<Predictions> {
  const names = outputColumns(targets);
  const ids = (await readArrow(path, { id: 'text' })).columns.id;
  const { columns } = await readArrow(path, columnsOfKind(names.flat(), 'float32' as const));
  const outputs = names.map((own) => {
    const values = new Float32Array(ids.length * own.length);
    own.forEach((name, column) => columns[name]?.forEach((value, row) => (values[row * own.length + column] = value)));
    return values;
  });
  return { ids, outputs };
}

function isProper({ kind }: Target, values: Float32Array): boolean {
  if (kind === 'regression') return values.every(Number.isFinite);
  const total = values.reduce((sum, value) => sum + value, 0);
  return (
    values.every((value) => value >= 0 && value <= 1) && (kind !== 'class' || Math.abs(total - 1) <= SUM_TOLERANCE)
  );
}

/** One model's outputs in the order of `ids`. It must give each of them once, with proper values. */
export function alignPredictions(
  ids: readonly string[],
  part: Predictions & { source: string },
  targets: readonly Target[],
): Outputs[] {
  const refuse = (id: string, problem: string) =>
    new MedalistError('run', `${part.source}: id ${JSON.stringify(id)} ${problem}. Restore the file, or train again.`);
  const aligned = targets.map((target) => new Float32Array(ids.length * outputWidth(target)));
  const waiting = new Map(ids.map((id, row) => [id, row]));
  part.ids.forEach((id, partRow) => {
    const row = waiting.get(id);
    if (row === undefined)
      throw refuse(id, ids.includes(id) ? 'is predicted twice' : 'is not one of the rows to predict');
    waiting.delete(id);
    targets.forEach((target, index) => {
      const values = rowOf(at(part.outputs, index), partRow, outputWidth(target));
      const expected = target.kind === 'regression' ? 'is no number' : 'are not probabilities over the known labels';
      if (!isProper(target, values)) throw refuse(id, `has ${values.join(', ')}, which ${expected}`);
      at(aligned, index).set(values, row * values.length);
    });
  });
  const [missing] = waiting.keys();
  if (missing !== undefined) throw refuse(missing, 'has no prediction');
  return aligned;
}

/** The weighted mean of several models' outputs for the same rows; by default they count equally. */
export function meanOutputs(
  parts: readonly (readonly Outputs[])[],
  weights: readonly number[] = parts.map(() => 1),
): Outputs[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return at(parts, 0).map((first, target) => {
    const own = parts.map((part) => at(part, target));
    return first.map(
      (_, index) => own.reduce((sum, values, part) => sum + at(weights, part) * at(values, index), 0) / total,
    );
  });
}

/** The mean of several models' predictions, joined by id. */
export function meanPredictions(
  ids: readonly string[],
  parts: readonly (Predictions & { source: string })[],
  targets: readonly Target[],
): Outputs[] {
  return meanOutputs(parts.map((part) => alignPredictions(ids, part, targets)));
}
