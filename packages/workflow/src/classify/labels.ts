// A label is text in a user's file and in `examples.arrow`, and numbers everywhere else.
import { existsSync } from 'node:fs';
import { at, MedalistError } from '@medalist/core';
import { type Target, targetSchema, type Truth, truthWidth } from '@medalist/data';
import { z } from 'zod';
import { readJson } from '../json.ts';
import type { RunFiles } from '../run/layout.ts';
import { columnsOf, type TargetDescription } from './description.ts';
import type { SourceRow } from './source-rows.ts';

/** A description, with the labels that its run found. */
export type KnownTarget<Config = never> = Omit<TargetDescription<Config>, keyof Target> & Target;

/** Those that a run predicts and is scored on. */
export function reported<Described extends { auxiliary?: boolean }>(targets: readonly Described[]): Described[] {
  return targets.filter(({ auxiliary }) => !auxiliary);
}

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const labelList = z.array(z.union([z.string(), z.number(), z.boolean()]).transform(String));

/** As NumPy's `savetxt` and spreadsheets write it. A code such as `1E5` has no sign. */
const SCIENTIFIC = /^-?\d(?:\.\d+)?e\+0\d$/i;

/** `1.0` is `1`, as pandas saves a column that once held a gap, and so is `1.0e+00`. */
export function cleanName(text: string, { labelNames }: Pick<TargetDescription, 'labelNames'> = {}): string {
  const name = text.trim();
  if (labelNames?.includes(name)) return name;
  return SCIENTIFIC.test(name) && Number.isInteger(Number(name))
    ? String(Number(name))
    : name.replace(/^(-?\d+)\.0+$/, '$1');
}

function parseList(text: string): string[] | undefined {
  try {
    return labelList.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function readLabel({ cell, where }: SourceRow, target: TargetDescription): string {
  try {
    return (target.read?.(cell) ?? cell(at(columnsOf(target), 0))).trim();
  } catch (cause) {
    throw cause instanceof MedalistError
      ? new MedalistError(cause.code, `${where}: ${cause.message}`, { cause })
      : cause;
  }
}

/** A row's label as `examples.arrow` holds it: a name, a JSON list of names, or a number. Null where it has none. */
export function labelText(row: SourceRow, target: TargetDescription): string | null {
  const { kind = 'class', labelNames, optional } = target;
  const text = readLabel(row, target);
  function refuse(remedy: string): never {
    const found = text === '' ? 'is empty' : `holds ${JSON.stringify(text.slice(0, 60))}`;
    throw new MedalistError('input', `${row.where}: column "${columnsOf(target).join('" or "')}" ${found}. ${remedy}`);
  }
  const choices = labelNames ? `Write ${labelNames.join(' or ')}.` : 'Fill it in, or remove the row.';
  if (text === '') return optional ? null : refuse(choices);
  if (kind === 'regression') {
    if (DECIMAL.test(text) && Number.isFinite(Math.fround(Number(text)))) return text;
    refuse('Write a number with a decimal point and no thousands separator, such as 1234.5.');
  }
  const listed = kind === 'class' ? [text] : (parseList(text) ?? refuse('Write a list, such as ["a", "b"].'));
  const names = listed.map((name) => cleanName(name, target)).filter((name) => name !== '');
  if (labelNames && names.some((name) => !labelNames.includes(name))) refuse(choices);
  return kind === 'class' ? at(names, 0) : JSON.stringify([...new Set(names)].sort());
}

/** The label names in a `labelText`. */
export function namesIn(text: string | null, kind: TargetDescription['kind']): string[] {
  if (text === null || kind === 'regression') return [];
  return kind === 'multi-label' ? labelList.parse(JSON.parse(text)) : [text];
}

/** In the order that people expect, with 2 before 10, and the same on every machine. */
export function sortLabels(names: Iterable<string>): string[] {
  const sorted = [...names].sort();
  return sorted.every((name) => DECIMAL.test(name)) ? sorted.sort((a, b) => Number(a) - Number(b)) : sorted;
}

export function toTruth(texts: readonly (string | null)[], target: Target): Truth {
  const width = truthWidth(target);
  const indexOf = new Map(target.labelNames.map((name, index) => [name, index]));
  const truth = new Float32Array(texts.length * width);
  texts.forEach((text, row) => {
    if (text === null) truth.fill(NaN, row * width, (row + 1) * width);
    else if (target.kind === 'regression') truth[row] = Number(text);
    for (const name of namesIn(text, target.kind)) {
      const index = indexOf.get(name);
      if (index === undefined) throw new MedalistError('run', `${target.name} has no label "${name}". Train again.`);
      if (target.kind === 'class') truth[row] = index;
      else truth[row * width + index] = 1;
    }
  });
  return truth;
}

/** A run's targets. Run format 1 has no file of them: there the app named every label. */
export async function readTargets<Config>(
  { targets }: { targets: readonly TargetDescription<Config>[] },
  run: RunFiles,
): Promise<KnownTarget<Config>[]> {
  const stored = existsSync(run.targets) ? await readJson(run.targets, z.array(targetSchema), 'run') : [];
  return targets.map((target) => {
    const labelNames = stored.find(({ name }) => name === target.name)?.labelNames ?? target.labelNames;
    if (labelNames) return { ...target, kind: target.kind ?? 'class', labelNames };
    throw new MedalistError('run', `${run.targets} lacks the labels of ${target.name}. Restore it, or train again.`);
  });
}
