// SQuAD's own files are one object, often on one line, whose "data" lists the articles. They are read one at a time.
import { MedalistError, messageOf } from '@medalist/core';
import { explainFileError } from '../file-errors.ts';
import { inputFormat } from '../formats.ts';
import { JsonCutter } from '../json-parts.ts';
import { checkNesting, lineTooLong, MAX_LINE_CHARACTERS } from '../limits.ts';
import { readText } from '../text-file.ts';

const DATA_KEY = /"data"\s*:\s*\[/g;
/** What comes before "data" is a version, or a few words on the source. */
const MAX_HEAD_CHARACTERS = 1 << 16;

function parse(text: string, where: string): unknown {
  checkNesting(text, where);
  try {
    return JSON.parse(text);
  } catch (cause) {
    const remedy = 'The SQuAD layout is one object, {"data": [{…}, {…}]}.';
    throw new MedalistError('input', `${where}: not valid JSON (${messageOf(cause)}). ${remedy}`, { cause });
  }
}

/** Where the list starts: at the first "data" that would complete the file's first object. */
function findList(head: string): number | undefined {
  if (!head.trimStart().startsWith('{')) return undefined;
  for (const { index, 0: key } of head.matchAll(DATA_KEY)) {
    const cutter = new JsonCutter('');
    cutter.cut(`${head.slice(0, index)}${key}]}`);
    if (cutter.rest === '}') return index + key.length - 1;
  }
  return undefined;
}

async function* readItems(path: string): AsyncGenerator<{ value: unknown; where: string }> {
  const cutter = new JsonCutter(',');
  let [head, isOpen, count] = ['', false, 0];
  for await (let piece of readText(path)) {
    if (!isOpen) {
      head += piece;
      const start = findList(head);
      if (start === undefined && head.length > MAX_HEAD_CHARACTERS) return;
      if (start === undefined) continue;
      [head, piece, isOpen] = [head.slice(0, start), head.slice(start), true];
    }
    for (const text of cutter.cut(piece)) {
      if (count === 0 && cutter.rest !== undefined && text.trim() === '') continue;
      const where = `${path}, data[${count++}]`;
      yield { value: parse(text, where), where };
    }
    if (cutter.heldCharacters > MAX_LINE_CHARACTERS) throw lineTooLong(`${path}, data[${count}]`, 'Split the article.');
  }
  if (!isOpen) return;
  if (cutter.rest !== undefined) return void parse(`${head}[${cutter.rest}`, path);
  throw new MedalistError('input', `${path}, data[${count}]: the file ends before "data" is closed. Get it again.`);
}

/** The items of the file's "data". A file without such a list has none. */
export async function* readArticles(path: string): AsyncGenerator<{ value: unknown; where: string }> {
  const format = await inputFormat(path);
  if (format !== 'json' && format !== 'jsonl') return;
  try {
    yield* readItems(path);
  } catch (error) {
    throw explainFileError(error, path);
  }
}
