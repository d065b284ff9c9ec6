import { isUtf8 } from 'node:buffer';
import { MedalistError } from '@medalist/core';
import { readBytes } from './input-file.ts';
import { lineTooLong, MAX_LINE_CHARACTERS } from './limits.ts';

export const LINE_BREAK = /\r\n|\n|\r/g;

async function firstInvalidLine(path: string): Promise<number> {
  let [line, unfinished] = [1, ''];
  for await (const bytes of readBytes(path)) {
    const text = unfinished + bytes.toString('latin1');
    // The piece may end inside a character, or between a carriage return and its line feed.
    const whole = text.replace(/(?:\r|[\xc0-\xff][\x80-\xbf]{0,3})$/, '');
    unfinished = text.slice(whole.length);
    const lines = whole.split(LINE_BREAK);
    const invalid = lines.findIndex((one) => !isUtf8(Buffer.from(one, 'latin1')));
    if (invalid >= 0) return line + invalid;
    line += lines.length - 1;
  }
  return line;
}

/** A UTF-8 file in pieces, without its byte order mark. */
export async function* readText(path: string): AsyncGenerator<string, void> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const bytes of readBytes(path)) yield decoder.decode(bytes, { stream: true });
    decoder.decode();
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    throw new MedalistError(
      'input',
      `${path}, line ${await firstInvalidLine(path)}: this is not UTF-8 text. ` +
        'Save the file as UTF-8 (in Excel, "CSV UTF-8").',
      { cause },
    );
  }
}

/** Python's csv module writes \r\r\n on Windows unless it is told not to. */
const LINE_END = /\r{0,2}\n|\r/;

/** A UTF-8 file's lines in batches, without their endings. Nothing follows a final line ending. */
export async function* readLines(path: string): AsyncGenerator<string[], void> {
  let [unfinished, heldReturns, count] = ['', '', 0];
  for await (const piece of readText(path)) {
    const text = heldReturns + piece;
    heldReturns = /\r*$/.exec(text.slice(-2))?.[0] ?? '';
    const whole = text.slice(0, text.length - heldReturns.length);
    const [first = '', ...rest] = whole.includes('\r') ? whole.split(LINE_END) : whole.split('\n');
    if (unfinished.length + first.length > MAX_LINE_CHARACTERS) {
      throw lineTooLong(`${path}, line ${count + 1}`, 'Put each row or word on a line of its own.');
    }
    const lines = [unfinished + first, ...rest];
    unfinished = lines.pop() ?? '';
    count += lines.length;
    yield lines;
  }
  if (unfinished + heldReturns !== '') yield [unfinished];
}
