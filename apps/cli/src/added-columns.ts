// Names for the columns that predict adds, and for those of the input that are in their way.
import { normaliseName, quote } from '@medalist/data';

/** Gives out column names that are not yet taken, letter case aside. */
export function createNamer(names: readonly string[]): (wanted: string) => string {
  const taken = new Set(names.map(normaliseName));
  return (wanted) => {
    let name = wanted;
    for (let count = 2; taken.has(normaliseName(name)); count++) name = `${wanted}_${count}`;
    taken.add(normaliseName(name));
    return name;
  };
}

export function renameClashing(inputNames: readonly string[], added: readonly string[]): Record<string, string> {
  const besideAll = createNamer([...inputNames, ...added]);
  const clashing = inputNames.filter((name) => added.some((own) => normaliseName(own) === normaliseName(name)));
  return Object.fromEntries(clashing.map((name) => [name, besideAll(`${name}_input`)]));
}

export function describeRenaming(rename: Readonly<Record<string, string>>): string[] {
  return Object.entries(rename).map(([from, to]) => `The input's ${quote(from)} is kept as ${quote(to)}.`);
}
