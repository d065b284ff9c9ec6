// From `--vary` to a sweep's trials.
import { createHash } from 'node:crypto';
import { createRandom, MedalistError, pick, type Random } from '@medalist/core';
import { z } from 'zod';
import { formatCount } from '../cli/format.ts';

type Values = Record<string, string>;

/** A range has no `choices`. */
interface Axis {
  key: string;
  choices: readonly string[] | null;
  draw(random: Random): string;
}

export const MAX_TRIALS = 1000;
/** Draws for each trial asked for, before the space is taken to hold no more. */
const DRAWS_PER_TRIAL = 100;

const NUMBER = String.raw`-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?`;
const RANGE = new RegExp(String.raw`^(${NUMBER})\.\.(${NUMBER})(:log)?$`, 'i');

function rangeOf(text: string, refuse: (problem: string) => Error): Axis['draw'] | null {
  const [, from, to, logarithmic] = RANGE.exec(text) ?? [];
  if (from === undefined || to === undefined) return null;
  const [low, high] = [Number(from), Number(to)];
  if (!(low < high && Number.isFinite(high - low))) throw refuse('a range goes from the lower number to the higher');
  if (logarithmic && low <= 0) throw refuse('a range with :log starts above 0');
  const isWhole = /^-?\d+$/.test(from) && /^-?\d+$/.test(to);
  const end = isWhole ? high + 1 : high;
  return (random) => {
    const value = logarithmic ? low * (end / low) ** random() : low + (end - low) * random();
    return String(Math.min(Math.max(isWhole ? Math.floor(value) : Number(value.toPrecision(3)), low), high));
  };
}

/** A JSON list, for values that hold commas themselves. */
function choicesOf(text: string, refuse: (problem: string) => Error): string[] {
  if (!text.startsWith('[')) return text.split(',').map((value) => value.trim());
  try {
    const values = z.array(z.unknown()).parse(JSON.parse(text));
    return values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value)));
  } catch {
    throw refuse('values that start with [ are one JSON list, such as [[2,4],[3]]');
  }
}

function axisOf(typed: string): Axis {
  const refuse = (problem: string) => new MedalistError('config', `--vary ${typed}: ${problem}.`);
  const [, key, text] = /^([^=]+)=(.+)$/s.exec(typed) ?? [];
  if (key === undefined || text === undefined) throw refuse('write KEY=A,B,C or KEY=LOW..HIGH');
  const draw = rangeOf(text, refuse);
  if (draw) return { key, choices: null, draw };
  const choices = choicesOf(text, refuse);
  if (choices.length === 0 || choices.includes('') || new Set(choices).size < choices.length) {
    throw refuse('name each value once, parted by commas');
  }
  return { key, choices, draw: (random) => pick(choices, random) };
}

/** By the values alone, so that a wider search finds the trials of a narrower one. */
function nameOf(values: Values): string {
  const sorted = Object.keys(values)
    .sort()
    .map((key) => [key, values[key]]);
  return `trial-${createHash('sha256').update(JSON.stringify(sorted)).digest('hex').slice(0, 10)}`;
}

function gridOf(axes: readonly Axis[]): Values[] {
  let grid: Values[] = [{}];
  for (const { key, choices } of axes) {
    if (!choices)
      throw new MedalistError('config', `${key} is a range, which has no grid. Add --trials 20, or list values.`);
    if (grid.length * choices.length > MAX_TRIALS) {
      throw new MedalistError(
        'config',
        `This grid has over ${formatCount(MAX_TRIALS)} trials. Add --trials 50 to draw some.`,
      );
    }
    grid = grid.flatMap((values) => choices.map((choice) => ({ ...values, [key]: choice })));
  }
  return grid;
}

/** No trial twice, and a larger count only adds to those of a smaller one. */
function drawFrom(axes: readonly Axis[], count: number, seed: number): Values[] {
  if (count > MAX_TRIALS)
    throw new MedalistError('config', `A sweep has at most ${formatCount(MAX_TRIALS)} trials. Lower --trials.`);
  const drawn = new Map<string, Values>();
  for (let index = 0; drawn.size < count && index < count * DRAWS_PER_TRIAL; index++) {
    const values = Object.fromEntries(axes.map((axis) => [axis.key, axis.draw(createRandom(seed, axis.key, index))]));
    drawn.set(nameOf(values), values);
  }
  return [...drawn.values()];
}

/** Every combination, or with a `count`, that many at random. */
export function trialsOf(typed: readonly string[], { count, seed }: { count: number | undefined; seed: number }) {
  if (typed.length === 0)
    throw new MedalistError('config', 'sweep needs something to vary, such as --vary epochs=2,3,4.');
  const axes = typed.map(axisOf);
  const repeated = axes.find(({ key }, index) => axes.findIndex((other) => other.key === key) < index);
  if (repeated) throw new MedalistError('config', `--vary ${repeated.key} is given twice. List its values in one.`);
  return (count === undefined ? gridOf(axes) : drawFrom(axes, count, seed)).map((values) => ({
    name: nameOf(values),
    values,
  }));
}
