import { parseArgs } from 'node:util';
import { MedalistError } from '@medalist/core';
import { didYouMean } from './nearest.ts';

export interface OptionSpec {
  help: string;
  /** The value's name in the help. Without one the option is a switch. */
  value?: string;
  repeats?: true;
}

export type OptionSpecs<Name extends string> = Record<Name, OptionSpec>;

export interface Options<Name extends string> {
  /** In the order typed. A switch has the value ''. */
  typed: readonly { name: Name; value: string }[];
  /** The values that follow no option: as many as the command names. */
  operands: readonly string[];
  all(name: Name): string[];
  one(name: Name): string | undefined;
  has(name: Name): boolean;
}

/** A last operand such as `[FILE...]` stands for any number of values. */
const ANY_NUMBER = /^\[.+\.\.\.\]$/;

function usageError(message: string): MedalistError {
  return new MedalistError('config', `${message} --help lists the options.`);
}

export function toOptions<Name extends string>(
  typed: Options<Name>['typed'],
  operands: readonly string[],
): Options<Name> {
  const all = (name: Name) => typed.filter((option) => option.name === name).map((option) => option.value);
  return { typed, operands, all, one: (name) => all(name)[0], has: (name) => all(name).length > 0 };
}

export function parseOptions<Name extends string>(
  args: readonly string[],
  specs: OptionSpecs<Name>,
  operandNames: readonly string[] = [],
): Options<Name> {
  const neededNames = operandNames.filter((name) => !ANY_NUMBER.test(name));
  const maxOperands = neededNames.length < operandNames.length ? Infinity : neededNames.length;
  const entries = Object.entries<OptionSpec>(specs);
  const isKnown = (name: string): name is Name => Object.hasOwn(specs, name);
  const { tokens } = parseArgs({
    // pnpm hands a script the `--` that npm and turbo need before its options.
    args: args.filter((arg) => arg !== '--'),
    options: Object.fromEntries(entries.map(([name, spec]) => [name, { type: spec.value ? 'string' : 'boolean' }])),
    strict: false,
    tokens: true,
  });

  const typed: { name: Name; value: string }[] = [];
  const operands: string[] = [];
  const options = toOptions(typed, operands);
  for (const token of tokens) {
    if (token.kind === 'option-terminator') continue;
    if (token.kind === 'positional') {
      if (operands.push(token.value) > maxOperands) throw usageError(`"${token.value}" follows no option.`);
      continue;
    }
    const { name, rawName, value } = token;
    if (!isKnown(name)) {
      const known = entries.map(([option]) => `--${option}`);
      throw usageError(`Unknown option ${rawName}. ${didYouMean(rawName, known)}`);
    }
    const spec = specs[name];
    if (!spec.value && value !== undefined) throw usageError(`${rawName} takes no value.`);
    if (spec.value && (!value || value.startsWith('--'))) throw usageError(`${rawName} needs a value: ${spec.value}.`);
    if (spec.value && !spec.repeats && options.has(name)) throw usageError(`${rawName} is given twice.`);
    typed.push({ name, value: value ?? '' });
  }
  if (operands.length < neededNames.length) {
    const found = operands.length === 0 ? '' : `, and was given only "${operands.join('" and "')}"`;
    throw usageError(`This command needs ${neededNames.join(' and ')}${found}.`);
  }
  return options;
}

/** Text that a POSIX shell reads back as one word, unchanged. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{N}_./,=-]+$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The value of an option that counts something. */
export function countOption<Name extends string>(options: Options<Name>, name: Name, least = 1): number | undefined {
  const typed = options.one(name);
  if (typed === undefined) return undefined;
  if (/^\d{1,9}$/.test(typed) && Number(typed) >= least) return Number(typed);
  throw usageError(`--${name} ${typed}: give a whole number from ${least}.`);
}

/** Two aligned columns. */
export function helpTable(rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}

export function describeOptions(specs: OptionSpecs<string>): string[] {
  return helpTable(
    Object.entries(specs).map(([name, { value, repeats, help }]) => [
      `--${name}${value ? ` ${value}` : ''}`,
      repeats ? `${help} (may repeat)` : help,
    ]),
  );
}
