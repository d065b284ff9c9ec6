// Far above what real files need, so that a damaged or hostile one is refused before it fills the memory.
// docs/limits.md lists them.
import { MedalistError } from '@medalist/core';
import { endOfString } from './json-parts.ts';

/** Of a line, a CSV row or a row of a JSON array. */
export const MAX_LINE_CHARACTERS = 64e6;
/** Of one document of a CoNLL file. */
export const MAX_DOCUMENT_LINES = 1e6;
const MAX_JSON_LEVELS = 100;
/** Text shrinks to about a quarter. Deflate's own limit is 1,032, and each layer of packing multiplies it. */
const MAX_UNPACKED_RATIO = 200;
const ALWAYS_UNPACKED_BYTES = 128e6;

export function lineTooLong(where: string, remedy: string): MedalistError {
  const limit = `${MAX_LINE_CHARACTERS / 1e6} million characters`;
  return new MedalistError('input', `${where}: longer than the limit of ${limit}. ${remedy}`);
}

export function checkUnpackedSize(path: string, bytes: { stored: number; unpacked: number }): void {
  if (bytes.unpacked <= Math.max(ALWAYS_UNPACKED_BYTES, MAX_UNPACKED_RATIO * bytes.stored)) return;
  throw new MedalistError(
    'input',
    `${path}: unpacks to more than ${MAX_UNPACKED_RATIO} times its size, which is the limit. ` +
      'If you trust the file, unpack it yourself.',
  );
}

/**
 * JSON.parse has no limit of its own, and its memory grows with each open bracket. Returns how many brackets are left
 * open, given how many the lines before left open.
 */
export function checkNesting(json: string, where: string, openBefore = 0): number {
  let depth = openBefore;
  for (let index = 0; index < json.length; index++) {
    const char = json[index];
    if (char === '"') index = endOfString(json, index + 1);
    else if (char === ']' || char === '}') depth--;
    else if ((char === '[' || char === '{') && ++depth > MAX_JSON_LEVELS) {
      const problem = `lists and objects are nested deeper than the limit of ${MAX_JSON_LEVELS} levels`;
      throw new MedalistError('input', `${where}: ${problem}. Flatten or remove them.`);
    }
  }
  return depth;
}
