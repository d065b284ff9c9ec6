// Finds what each column means in a file of predictions made elsewhere.
import { at, MedalistError } from '@medalist/core';
import { readColumnNames, type Target } from '@medalist/data';

export interface FileColumns {
  id: string;
  fold: string | undefined;
  /** For each target, the column of each output. Of two labels, one may have none: it takes the rest. */
  outputs: (string | undefined)[][];
}

/** As a reader compares names. pandas writes label 1 as `1.0` if its column ever had a gap. */
const keyOf = (name: string) =>
  name
    .trim()
    .normalize('NFC')
    .toLowerCase()
    .replace(/(?<=^(?:p_)?-?\d+)\.0+$/, '');

/** The row numbers that pandas writes by default, also after a second round trip. */
const INDEX_COLUMN = /^(?:unnamed: \d+)?$/;

/** The names that each output's column may have, by preference. */
function namesOfOutputs({ name, kind, labelNames }: Target, isOnlyTarget: boolean): string[][] {
  if (kind === 'regression') return [[`value_${name}`, ...(isOnlyTarget ? [] : [name])]];
  return labelNames.map((label) =>
    [`${name}=${label}`, ...(isOnlyTarget ? [label] : [])].flatMap((bare) => [`p_${bare}`, bare]),
  );
}

export async function findColumns(
  path: string,
  idColumn: string | null,
  targets: readonly Target[],
): Promise<FileColumns> {
  const wanted = targets.map((target) => namesOfOutputs(target, targets.length === 1));
  const idNames = idColumn === null || keyOf(idColumn) === 'id' ? [idColumn ?? 'id'] : [idColumn, 'id'];
  const names = await readColumnNames(path, idNames);
  const spare = new Map(names.map((name) => [keyOf(name), name] as const).filter(([key]) => !INDEX_COLUMN.test(key)));
  function claim(choices: readonly string[]): string | undefined {
    const key = choices.map(keyOf).find((choice) => spare.has(choice)) ?? '';
    const name = spare.get(key);
    spare.delete(key);
    return name;
  }
  const refuse = (problem: string, remedy: string) =>
    new MedalistError(
      'input',
      `${path}: ${problem}, among the columns ${names.slice(0, 12).join(', ')}${names.length > 12 ? ', …' : ''}. ${remedy}`,
    );

  const id = claim(idNames);
  if (id === undefined) throw refuse(`no column "${at(idNames, 0)}"`, "Add one with each row's id.");
  const fold = claim(['fold', 'kfold']);

  /** The one column left, or the one beside the target's own, which is then the truth. */
  function claimOnly({ name }: Target): string | undefined {
    const others = spare.size > 1 ? [...spare.keys()].filter((key) => key !== keyOf(name)) : [...spare.keys()];
    return targets.length === 1 && others.length === 1 ? claim(others) : undefined;
  }

  const outputs = targets.map((target, index) => {
    const found = at(wanted, index).map(claim);
    const isBinary = target.kind === 'class' && found.length === 2;
    if ((isBinary || target.kind === 'regression') && !found.some(Boolean)) found[found.length - 1] = claimOnly(target);
    if (isBinary ? found.some(Boolean) : found.every(Boolean)) return found;
    const missing = isBinary ? 1 : found.indexOf(undefined);
    const [what, column] =
      target.kind === 'regression'
        ? [`"${target.name}"`, `value_${target.name}`]
        : [
            `label "${at(target.labelNames, missing)}"`,
            at(at(at(wanted, index), missing), targets.length === 1 ? 2 : 0),
          ];
    throw refuse(`no prediction for ${what}`, `Name its column ${column}. The file needs the labels of the run.`);
  });
  const unknown = [...spare].find(([key]) => key.startsWith('p_'));
  if (unknown) throw refuse(`"${unknown[1]}" is no label of the run`, 'Remove it, or predict the same labels.');
  return { id, fold, outputs };
}
