import { at, MedalistError } from '@medalist/core';
import { fill, type ModelInput, type Template, type Templates, type TokenRange } from './template.ts';

/** Fits one text or a pair into a model's length limit, by truncating or by windows. */

/** The ids of one text or of a pair, without special tokens. */
export type Texts = readonly (readonly number[])[];

export type Truncation = 'longest-first' | 'only-first' | 'only-second';

export interface TruncateOptions {
  /** Special tokens included. */
  maxTokens: number;
  /** Which text of a pair gives way; `longest-first` by default. */
  truncation?: Truncation;
}

export interface WindowOptions {
  /** Special tokens included. */
  maxTokens: number;
  /** How many tokens each window shares with the one before. */
  overlap: number;
}

export interface CoverOptions extends TruncateOptions {
  /** Above 1, a row that is too long is cut into windows, and only what lies beyond the last is dropped. */
  maxWindows?: number;
}

/** The template for this many texts, and how many of their tokens it has room for. */
function roomFor(templates: Templates, texts: Texts, maxTokens: number): { template: Template; room: number } {
  if (texts.length !== 1 && texts.length !== 2) {
    throw new MedalistError('config', `An input is one text or a pair, not ${texts.length}. Join the extra texts.`);
  }
  const template = texts.length === 1 ? templates.single : templates.pair;
  if (!Number.isInteger(maxTokens) || maxTokens < template.length) {
    throw new MedalistError(
      'config',
      `maxTokens is ${maxTokens}. Give a whole number of at least ${template.length}: ` +
        'the special tokens and one token of each text.',
    );
  }
  return { template, room: maxTokens - (template.length - texts.length) };
}

function keptLengths(lengths: number[], room: number, truncation: Truncation): number[] {
  const [first = 0, second] = lengths;
  if (second === undefined) {
    if (truncation !== 'only-second') return [Math.min(first, room)];
    throw new MedalistError('config', 'only-second truncation needs a pair of texts. Use longest-first.');
  }
  if (first + second <= room) return lengths;
  if (truncation === 'longest-first') {
    // The shorter text keeps up to half. An odd token goes to the longer one, or to the second of two equals.
    const shorter = Math.min(first, second, Math.floor(room / 2));
    return first > second ? [room - shorter, shorter] : [shorter, room - shorter];
  }
  const [name, whole] = truncation === 'only-first' ? ['second', second] : ['first', first];
  if (whole >= room) {
    throw new MedalistError(
      'input',
      `${truncation} truncation keeps the ${name} text whole, but its ${whole} tokens leave none of the ${room} ` +
        'places for the other. Raise maxTokens or use longest-first.',
    );
  }
  return truncation === 'only-first' ? [room - second, second] : [first, room - first];
}

export function truncate(
  templates: Templates,
  texts: Texts,
  { maxTokens, truncation = 'longest-first' }: TruncateOptions,
): ModelInput & { droppedTokens: number } {
  const { template, room } = roomFor(templates, texts, maxTokens);
  const lengths = texts.map((ids) => ids.length);
  const ranges = keptLengths(lengths, room, truncation).map((kept): TokenRange => [0, kept]);
  const droppedTokens = Math.max(0, lengths.reduce((sum, length) => sum + length) - room);
  const { ids, typeIds, sides } = fill(template, texts, ranges);
  return { ids, typeIds, sides, droppedTokens };
}

export function windows(templates: Templates, texts: Texts, { maxTokens, overlap }: WindowOptions): ModelInput[] {
  const { template, room } = roomFor(templates, texts, maxTokens);
  if (!Number.isInteger(overlap) || overlap < 0 || overlap >= room) {
    throw new MedalistError(
      'config',
      `overlap is ${overlap}. With maxTokens ${maxTokens}, give a whole number from 0 to ${room - 1}.`,
    );
  }
  const repeated = texts.slice(0, -1).map((ids): TokenRange => [0, ids.length]);
  const width = room - (repeated[0]?.[1] ?? 0);
  const { length } = at(texts, texts.length - 1);
  if (length > width && overlap >= width) {
    throw new MedalistError(
      'input',
      `The first text takes ${room - width} of ${room} places, so windows over the second cannot advance with an ` +
        `overlap of ${overlap}. Shorten the first text, lower overlap or raise maxTokens.`,
    );
  }
  const result: ModelInput[] = [];
  for (let from = 0; ; from += width - overlap) {
    const to = Math.min(from + width, length);
    result.push(fill(template, texts, [...repeated, [from, to]]));
    if (to === length) return result;
  }
}

/** The share of a window that `cover` repeats in the next, so that a phrase on the border is whole in one of them. */
const OVERLAP_SHARE = 1 / 8;

/** As few model inputs as hold a row. Windows move over its longer text, and each has the start of the other. */
export function cover(
  templates: Templates,
  texts: Texts,
  options: CoverOptions,
): { windows: ModelInput[]; droppedTokens: number } {
  const { maxTokens, maxWindows = 1 } = options;
  const whole = truncate(templates, texts, options);
  if (maxWindows === 1 || whole.droppedTokens === 0) return { windows: [whole], droppedTokens: whole.droppedTokens };

  const { template, room } = roomFor(templates, texts, maxTokens);
  const lengths = texts.map((ids) => ids.length);
  const moving = lengths.indexOf(Math.max(...lengths));
  const [length, other] = [at(lengths, moving), lengths[1 - moving] ?? 0];
  const repeated = Math.min(other, Math.floor(room / 2));
  const width = room - repeated;
  const result: ModelInput[] = [];
  for (let from = 0; ; from += width - Math.floor(width * OVERLAP_SHARE)) {
    const to = Math.min(from + width, length);
    const ranges = lengths.map((_, text): TokenRange => (text === moving ? [from, to] : [0, repeated]));
    if (result.push(fill(template, texts, ranges)) === maxWindows || to === length) {
      return { windows: result, droppedTokens: length - to + other - repeated };
    }
  }
}
