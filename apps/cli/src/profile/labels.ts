// What kind of thing each label column holds.
import { at, MedalistError } from '@medalist/core';
import { quote } from '@medalist/data';
import { cleanName, counted, formatCount } from '@medalist/workflow';
import { parseList, spellingKey, splitLabels } from '../label-cells.ts';
import type { LabelColumn, LabelKind, Settings } from '../settings.ts';
import { listNames } from '../words.ts';
import { addCount, type Counts, filled, holdsIds, isInteger, looksNumeric, sum } from './cells.ts';

/** Commas and slashes are common in the name of one class, so they part labels only when asked to. */
const SEPARATORS = ['|', ';'];
/** Whole numbers with up to this many values are classes, such as star ratings. */
const FEW_VALUES = 20;
/** More values are classes only as gapless codes, with this many rows for each on average. */
const ROWS_PER_CODE = 5;
const SHOWN_MERGES = 3;

const KIND_WORDS: Record<LabelKind, string> = {
  class: 'one class per row',
  'multi-label': 'multi-label, any number of labels per row',
  regression: 'regression, a number per row',
};

export interface ProfiledLabel extends LabelColumn {
  /** Rows by label, once spellings are merged. Empty for a regression. */
  counts: Counts;
}

interface Verdict {
  kind: LabelKind;
  reason: string;
}

/** Whether some label occurs in different cells, which one long class name with a semicolon would not give. */
function partsRecur(cells: readonly string[], separator: string): boolean {
  if (!cells.some((cell) => cell.includes(separator))) return false;
  const distinct = new Set(cells.map(spellingKey));
  const parts = [...distinct].flatMap((cell) => [...new Set(splitLabels(cell, separator))]);
  return new Set(parts).size < parts.length;
}

function findSeparator(cells: readonly string[], asked: LabelKind | 'auto', { labelSeparator }: Settings) {
  const occurs = (separator: string) => cells.some((cell) => cell.includes(separator));
  if (labelSeparator !== null) return [labelSeparator].find(occurs);
  if (asked === 'multi-label') return [...SEPARATORS, ','].find(occurs);
  return SEPARATORS.find((separator) => partsRecur(cells, separator));
}

function judgeNumbers(counts: Counts): Verdict | undefined {
  const cells = [...counts.keys()];
  const numeric = cells.filter(looksNumeric);
  // A few words among many numbers, such as N/A, are mistakes that reading reports with their row.
  if (numeric.length < cells.length && (numeric.length <= FEW_VALUES || numeric.length < 0.8 * cells.length)) return;
  if (!numeric.every(isInteger)) return { kind: 'regression', reason: 'its cells are numbers, not all of them whole' };
  const values = [...new Set(numeric.map(Number))].sort((a, b) => a - b);
  if (values.length <= FEW_VALUES) return { kind: 'class', reason: 'its cells are a few whole numbers' };
  const lowest = at(values, 0);
  const isGapless = (lowest === 0 || lowest === 1) && values.every((value, index) => value === lowest + index);
  const isCode = isGapless && sum(counts.values()) >= ROWS_PER_CODE * values.length;
  if (isCode || numeric.some((cell) => /^0\d/.test(cell)))
    return { kind: 'class', reason: 'its numbers look like codes' };
  return { kind: 'regression', reason: `its cells are ${formatCount(values.length)} different numbers` };
}

function inferKind(column: string, counts: Counts, separator: string | null): Verdict {
  const cells = [...counts.keys()];
  if (cells.some((cell) => parseList(cell))) return { kind: 'multi-label', reason: 'its cells are lists' };
  if (separator !== null) return { kind: 'multi-label', reason: `its cells are parted by ${quote(separator)}` };
  const verdict = judgeNumbers(counts) ?? { kind: 'class', reason: 'its cells are names' };
  const rows = sum(counts.values());
  const seldomRepeats = verdict.kind === 'class' && cells.length > Math.max(FEW_VALUES, rows / 2);
  if (!seldomRepeats && !holdsIds(column, counts)) return verdict;
  throw new MedalistError(
    'input',
    `The label column ${quote(column)} has ${formatCount(cells.length)} different values in ${counted(rows, 'row')}, ` +
      `such as ${listNames(cells.slice(0, 3))}, so it looks like ids or free text. Name a column whose values repeat. ` +
      'If it is the right one, set labelKinds to class, multi-label or regression.',
  );
}

/** Read as names, such lists would quietly teach the two labels 0 and 1. */
function refuseIndicators(column: string, cells: readonly string[]): void {
  const lists = cells.map((cell) => parseList(cell) ?? []);
  const isIndicator = (list: string[]) => list.length === lists[0]?.length && list.every((item) => /^[01]$/.test(item));
  if (!lists.every(isIndicator) || lists.every((list) => new Set(list).size === list.length)) return;
  throw new MedalistError(
    'input',
    `The label column ${quote(column)} holds lists of 0 and 1, such as ${at(cells, 0)}, which name no label. ` +
      'List the names of the labels that apply, or give each label a column of its own.',
  );
}

/** The names grouped by `spellingKey`, each group with its commonest spelling first. */
function groupSpellings(counts: Counts): string[][] {
  const groups = new Map<string, string[]>();
  for (const [name] of [...counts].sort((a, b) => b[1] - a[1])) {
    groups.set(spellingKey(name), [...(groups.get(spellingKey(name)) ?? []), name]);
  }
  return [...groups.values()];
}

function describeMerges(groups: readonly string[][]): string {
  const shown = groups.slice(0, SHOWN_MERGES).map(([name = '', ...rest]) => `${listNames(rest)} as ${quote(name)}`);
  const more = groups.length > SHOWN_MERGES ? `, and ${groups.length - SHOWN_MERGES} more labels likewise` : '';
  return `  Reading ${shown.join('; ')}${more}. To keep them apart: --set mergeSpellings=false`;
}

function describeEmpty(rows: number, { emptyLabels }: Settings): string {
  const start = `  An empty cell (${counted(rows, 'row')}) means that`;
  return emptyLabels === 'none'
    ? `${start} no label applies.`
    : `${start} the row is unlabelled, and [] that no label applies. To read both as []: --set emptyLabels=none`;
}

function profileLabel(
  { column, cellCounts, asked }: { column: string; cellCounts: Counts; asked: LabelKind | 'auto' },
  settings: Settings,
): { label: ProfiledLabel; reason: string; remarks: string[] } {
  const counts = filled(cellCounts);
  const cells = [...counts.keys()];
  if (cells.length === 0) throw new MedalistError('input', `The label column ${quote(column)} is empty. Fill some in.`);
  const bare = cells.filter((cell) => !parseList(cell));
  const found = findSeparator(bare, asked, settings) ?? null;
  const { kind, reason } = asked === 'auto' ? inferKind(column, counts, found) : { kind: asked, reason: 'as set' };
  const separator = kind === 'multi-label' ? found : null;
  if (kind === 'multi-label') refuseIndicators(column, cells);

  const spelled: Counts = new Map();
  for (const [cell, rows] of kind === 'regression' ? [] : counts) {
    for (const name of kind === 'class' ? [cell] : splitLabels(cell, separator))
      addCount(spelled, cleanName(name), rows);
  }
  const groups = settings.mergeSpellings ? groupSpellings(spelled) : [...spelled.keys()].map((name) => [name]);
  const merged = groups.filter((group) => group.length > 1);
  const spellings = settings.mergeSpellings ? merged.map((group) => at(group, 0)).sort() : null;
  const rowsOf = (group: string[]) => sum(group.map((name) => spelled.get(name) ?? 0));
  const commasPart = kind === 'class' && asked === 'auto' && partsRecur(bare, ',');
  return {
    label: {
      column,
      kind,
      separator,
      spellings,
      counts: new Map(groups.map((group) => [at(group, 0), rowsOf(group)])),
    },
    reason,
    remarks: [
      ...(kind === 'multi-label' ? [describeEmpty(cellCounts.get('') ?? 0, settings)] : []),
      ...(commasPart
        ? ['  A comma is read as part of a name. If it parts several labels: --set labelSeparator=,']
        : []),
      ...(merged.length > 0 ? [describeMerges(merged)] : []),
    ],
  };
}

/** Settles how each label column is read, and says so in `notes`. */
export function profileLabels(
  columns: readonly string[],
  labelCounts: readonly Counts[],
  settings: Settings,
): { labels: ProfiledLabel[]; notes: string[] } {
  const { labelKinds } = settings;
  if (labelKinds.length !== 1 && labelKinds.length !== columns.length) {
    throw new MedalistError(
      'config',
      `labelKinds has ${labelKinds.length} kinds for ${listNames(columns)}. Give one for all, or one for each in order.`,
    );
  }
  const profiled = columns.map((column, index) =>
    profileLabel(
      { column, cellCounts: at(labelCounts, index), asked: labelKinds[index] ?? at(labelKinds, 0) },
      settings,
    ),
  );
  const labels = profiled.map(({ label }) => label);
  const notes = profiled.flatMap(({ label: { column, kind, counts }, reason, remarks }) => {
    const size = kind === 'regression' ? '' : `, with ${counted(counts.size, 'label')}`;
    return [`Label ${quote(column)}: ${KIND_WORDS[kind]}${size} (${reason}).`, ...remarks];
  });
  const override = `--set labelKinds=${labels.map(({ kind }) => kind).join(',')}`;
  return {
    labels,
    notes: [...notes, `  To read labels otherwise, change ${override} (class, multi-label or regression).`],
  };
}
