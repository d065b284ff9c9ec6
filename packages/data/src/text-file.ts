import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { MedalistError } from '@medalist/core';

async function firstInvalidLine(path: string): Promise<number> {
  const input = createReadStream(path, 'latin1');
  let line = 0;
  for await (const bytes of createInterface({ input, crlfDelay: Infinity })) {
    line++;
    if (!isUtf8(Buffer.from(bytes, 'latin1'))) break;
  }
  input.destroy();
  return line;
}

/** A UTF-8 file in pieces, without its byte order mark. */
export async function* readText(path: string): AsyncGenerator<string, void> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const bytes of createReadStream(path)) yield decoder.decode(bytes as Buffer, { stream: true });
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

/** A UTF-8 file's lines in batches, cut at line feeds. Nothing follows a final line feed. */
export async function* readLines(path: string): AsyncGenerator<string[], void> {
  let unfinished = '';
  for await (const piece of readText(path)) {
    const [first = '', ...rest] = piece.split('\n');
    const lines = [unfinished + first, ...rest];
    unfinished = lines.pop() ?? '';
    yield lines;
  }
  if (unfinished !== '') yield [unfinished];
}
