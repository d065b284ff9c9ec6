// Predictions made elsewhere as a member of a blend.
import { at, MedalistError } from '@medalist/core';
import { type Column, type Outputs, outputWidth, readRows, rowOf, type Target } from '@medalist/data';
import type { BlendJob } from '../app.ts';
import { takeTruth } from '../classify/dataset.ts';
import { withUniqueIds } from '../classify/source-rows.ts';
import { type Context, shownPath } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { type FileColumns, findColumns } from './file-columns.ts';
import { type Basis, type Contribution, differentFolds, hasSameFolds } from './rows.ts';

/** Probabilities that were rounded for printing miss 1 by a little. */
const SUM_TOLERANCE = 0.05;

/** One row's outputs for a target, from its cells. Null is the one of two labels that has no column. */
function toOutputs({ kind }: Target, cells: readonly (number | null)[], where: string): number[] {
  const given = cells.filter((cell) => cell !== null);
  const refuse = (problem: string) => new MedalistError('input', `${where}: ${problem}`);
  if (kind === 'regression') {
    if (Number.isFinite(Math.fround(at(given, 0)))) return given;
    throw refuse(`${at(given, 0)} is too large. Check the column.`);
  }
  const improper = given.find((value) => value < 0 || value > 1);
  if (improper !== undefined)
    throw refuse(`${improper} is not a probability. Turn logits or scores into values from 0 to 1.`);
  const total = given.reduce((sum, value) => sum + value, 0);
  if (kind === 'multi-label' || given.length < cells.length) return cells.map((cell) => cell ?? 1 - total);
  if (Math.abs(total - 1) <= SUM_TOLERANCE) return given.map((value) => value / total);
  throw refuse(
    `the probabilities sum to ${total.toFixed(3)}, not 1. Check that the file has exactly the run's labels.`,
  );
}

async function* linesOf(path: string, { id, fold, outputs }: FileColumns, targets: readonly Target[]) {
  const columns: Record<string, Column> = { id: { kind: 'text', header: id } };
  if (fold !== undefined) columns.fold = { kind: 'text', header: fold };
  const keyOf = (header: string) => `output ${header}`;
  for (const header of outputs.flat()) if (header !== undefined) columns[keyOf(header)] = { kind: 'number', header };
  const keys = outputs.map((headers) => headers.map((header) => (header === undefined ? null : keyOf(header))));
  for await (const { values, where } of readRows(path, columns)) {
    const cellsOf = (index: number) => at(keys, index).map((key) => (key === null ? null : Number(values[key])));
    yield {
      ...{ id: String(values.id), fold: String(values.fold).trim(), where },
      outputs: targets.map((target, index) => toOutputs(target, cellsOf(index), where)),
    };
  }
}

interface Wanted {
  /** Each must be in the file. */
  ids: readonly string[];
  /** Any other id is refused. */
  known: ReadonlySet<string>;
  /** What the known ids are, for messages. */
  role: string;
}

async function readFile(
  path: string,
  { columns, targets }: { columns: FileColumns; targets: readonly Target[] },
  wanted: Wanted,
) {
  const waiting = new Map(wanted.ids.map((id, row) => [id, row]));
  const outputs = targets.map((target) => new Float32Array(wanted.ids.length * outputWidth(target)));
  const foldOfId = new Map<string, string>();
  for await (const line of withUniqueIds(path, linesOf(path, columns, targets))) {
    if (!wanted.known.has(line.id)) {
      throw new MedalistError(
        'input',
        `${line.where}: id ${JSON.stringify(line.id)} is not a ${wanted.role}. Predict the same rows, under the same ids.`,
      );
    }
    foldOfId.set(line.id, line.fold);
    const row = waiting.get(line.id);
    if (row !== undefined) line.outputs.forEach((values, index) => at(outputs, index).set(values, row * values.length));
    waiting.delete(line.id);
  }
  const [missing] = waiting.keys();
  if (missing === undefined) return { outputs, foldOfId };
  throw new MedalistError(
    'input',
    `${path} lacks ${counted(waiting.size, 'row')}, such as id ${JSON.stringify(missing)}, a ${wanted.role}. Add their predictions.`,
  );
}

/** A column of true labels looks just like a perfect model's predictions. */
function isTruth({ targets, rows }: Basis, oof: readonly Outputs[]): boolean {
  return targets.some((target, index) =>
    takeTruth(target, rows).every((value, place) =>
      target.kind === 'class'
        ? rowOf(at(oof, index), place, outputWidth(target))[value] === 1
        : at(oof, index)[place] === value,
    ),
  );
}

export async function readFileMember(
  files: BlendJob<never>['files'][number],
  { basis, idColumn }: { basis: Basis; idColumn: string | null },
  context: Context,
): Promise<Contribution> {
  const { targets, dataset, testIds } = basis;
  const name = shownPath(context, files.oof);
  async function read(path: string, wanted: Wanted) {
    const columns = await findColumns(path, idColumn, targets);
    columns.outputs.forEach((headers, index) => {
      if (!headers.includes(undefined)) return;
      const label = headers.findIndex(Boolean);
      const meaning = `the probability of label ${at(at(targets, index).labelNames, label)}`;
      context.screen.line(`${shownPath(context, path)}: column "${at(headers, label)}" is read as ${meaning}.`);
    });
    return { hasFolds: columns.fold !== undefined, ...(await readFile(path, { columns, targets }, wanted)) };
  }

  const known = new Set(dataset.ids.slice(0, dataset.foldOfRow.length));
  const oof = await read(files.oof, { ids: basis.ids, known, role: `training row of ${basis.name}` });
  const testRows = { ids: testIds, known: new Set(testIds), role: `test row of ${basis.name}` };
  const test = files.test === null ? null : await read(files.test, testRows);

  const remarks = [
    !oof.hasFolds && `has no fold column, so it is taken on trust that it was made on the folds of ${basis.name}`,
    isTruth(basis, oof.outputs) &&
      'equals the true labels on every row. If it holds them, no score below means anything',
    !test && testIds.length > 0 && 'has no --test file, so the blend can be scored but not submitted',
  ];
  for (const remark of remarks) if (remark) context.screen.line(`${name} ${remark}.`);
  return {
    name,
    oof: oof.outputs,
    test: test?.outputs ?? (testIds.length === 0 ? targets.map(() => new Float32Array(0)) : null),
    foldProblem: !oof.hasFolds || hasSameFolds(basis, oof.foldOfId) ? null : differentFolds(name, basis),
  };
}
