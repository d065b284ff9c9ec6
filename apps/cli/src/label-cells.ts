// The ways in which people write labels into a cell.
import { z } from 'zod';
import type { Config, LabelColumn } from './settings.ts';

const jsonList = z.array(z.union([z.string(), z.number(), z.boolean()]).transform(String));
const PYTHON_ITEM = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|(-?\d+)/g;

const isBracketed = (cell: string) => cell.startsWith('[') && cell.endsWith(']');

/** The items of a list as JSON writes it, or as pandas saves a Python list or a NumPy array in a CSV file. */
export function parseList(cell: string): string[] | undefined {
  if (!isBracketed(cell)) return undefined;
  try {
    return jsonList.safeParse(JSON.parse(cell)).data;
  } catch {
    if (!/^\[[\s,]*\]$/.test(cell.replace(PYTHON_ITEM, ''))) return undefined;
    return Array.from(cell.matchAll(PYTHON_ITEM), ([, single, double, number]) =>
      (single ?? double ?? number ?? '').replace(/\\(['"\\])/g, '$1'),
    );
  }
}

/** The labels in a multi-label cell. */
export function splitLabels(cell: string, separator: string | null): string[] {
  const parts = parseList(cell) ?? (separator === null ? [cell] : cell.split(separator));
  return parts.map((part) => part.trim()).filter((part) => part !== '');
}

/** Equal for names that differ only in letter case, letter width, spacing or a final full stop. */
export function spellingKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{L})\.$/u, '');
}

/** From a cell to what a target's `read` gives: a label, a JSON list of labels or a number, and '' for none. */
export function createLabelReader(
  { kind, separator, spellings }: LabelColumn,
  emptyLabels: Config['emptyLabels'],
): (cell: string) => string {
  const spellingOf = new Map(spellings?.map((name) => [spellingKey(name), name]));
  const respell = (name: string) => spellingOf.get(spellingKey(name)) ?? name;
  return (raw) => {
    const cell = raw.trim();
    if (kind !== 'multi-label') return respell(cell);
    if (cell === '' && emptyLabels === 'unlabelled') return '';
    // A broken list goes on as it is, to be refused with its row, instead of becoming one strange label.
    if (separator === null && isBracketed(cell) && !parseList(cell)) return cell;
    return JSON.stringify(splitLabels(cell, separator).map(respell));
  };
}
