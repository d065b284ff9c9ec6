// One word on each line, with its tag in a later column, and a blank line after each document.
import { at, MedalistError } from '@medalist/core';
import { quote } from '../columns.ts';
import { MAX_DOCUMENT_LINES } from '../limits.ts';
import { readLines } from '../text-file.ts';
import { joinWords, type TaggedDocument } from './document.ts';
import { checkTag, isTag, toBio } from './tags.ts';

/** Columns count from 0. */
export interface ConllColumns {
  word: number;
  tag: number | undefined;
  count: number;
}

interface ConllDoubts {
  /** The first line has no tag. */
  mayHaveHeader: boolean;
  /** The tags of a few lines of prose could be chance. */
  hasManyTags: boolean;
  /** The tags are there, but not as a column of their own. */
  isSpreadsheet: boolean;
}

export interface ConllLine {
  text: string;
  number: number;
  /** Empty for a blank line, a comment and `-DOCSTART-`. */
  cells: string[];
}

const SAMPLE_LINES = 2000;
const MAX_COLUMNS = 100;
/** A word and its tag as a spreadsheet saves them: `Ada,B-PER` or `"Ada" "B-PER"`. */
const SPREADSHEET_TAG = /[,;|"](?:O|[BI]-[^,;|"]+)"?$/;

function cellsOf(text: string, isFirst: boolean): string[] {
  if (/^[ \t]*$/.test(text) || text.startsWith('-DOCSTART-')) return [];
  const cells = text.includes('\t')
    ? text.split('\t').map((cell) => cell.trim() || cell)
    : text.split(' ').filter((cell) => cell !== '');
  while (cells.at(-1) === '') cells.pop();
  // "#" is also a word, as in "# O".
  const isComment =
    isFirst && text.startsWith('# ') && (cells.length !== 2 || text.includes('=')) && !cells.some(isTag);
  return isComment ? [] : cells;
}

/**
 * Every line of the file, in blocks: the lines of one document, or one line that holds no word. It ends with the first
 * block that reaches `cutAt` lines.
 */
export async function* readBlocks(path: string, cutAt = Infinity): AsyncGenerator<ConllLine[]> {
  let block: ConllLine[] = [];
  let number = 0;
  for await (const lines of readLines(path)) {
    for (const text of lines) {
      const line = { text, number: ++number, cells: cellsOf(text, block.length === 0) };
      if (line.cells.length > 0) {
        if (block.push(line) === cutAt) {
          yield block;
          return;
        }
        if (block.length <= MAX_DOCUMENT_LINES) continue;
        const limit = `the limit of ${MAX_DOCUMENT_LINES.toLocaleString('en')} lines`;
        const problem = `this document is longer than ${limit}. Put a blank line after each sentence or document.`;
        throw new MedalistError('input', `${path}, line ${at(block, 0).number}: ${problem}`);
      }
      if (block.length > 0) yield block;
      block = [];
      yield [line];
    }
  }
  if (block.length > 0) yield block;
}

export const holdsWords = (block: readonly ConllLine[]) => at(block, 0).cells.length > 0;

/** The tags are in the last column that is mostly tags. A first column that counts the words is passed over. */
export async function findConllColumns(path: string): Promise<ConllColumns & ConllDoubts> {
  const rows: string[][] = [];
  let isNumbered = true;
  for await (const block of readBlocks(path, SAMPLE_LINES)) {
    if (!holdsWords(block)) continue;
    isNumbered &&= at(block, 0).cells[0] === '1' && block.every(({ cells }) => /^[1-9#]/.test(at(cells, 0)));
    for (const { cells } of block) rows.push(cells);
    if (rows.length >= SAMPLE_LINES) break;
  }
  const widths = rows.map(({ length }) => length).sort((a, b) => a - b);
  const count = widths[widths.length >> 1] ?? 1;
  const holdsTags = (column: number) => {
    const tagged = rows.filter((cells) => isTag(cells[column] ?? '')).length;
    // A sentence may well start with "O" or "E-mail".
    return column === 0 ? tagged === rows.length && count === 2 : 2 * tagged >= rows.length;
  };
  const tag =
    count > 1 && count <= MAX_COLUMNS
      ? Array.from({ length: count }, (_, column) => column).findLast(holdsTags)
      : undefined;
  const mayHaveHeader = !isTag(rows[0]?.[tag ?? 0] ?? '');
  const isSpreadsheet = 2 * rows.filter((cells) => SPREADSHEET_TAG.test(cells.at(-1) ?? '')).length > rows.length;
  const hasManyTags = tag !== undefined && rows.filter((cells) => isTag(cells[tag] ?? '')).length > 2;
  const word = tag === 0 || (isNumbered && (tag ?? count) > 1) ? 1 : 0;
  return { word, tag, count, mayHaveHeader, hasManyTags, isSpreadsheet };
}

function conllDocument(
  block: readonly ConllLine[],
  { word, tag, count }: ConllColumns,
  { path, id }: { path: string; id: string },
): TaggedDocument {
  const whereIs = ({ number }: ConllLine) => `${path}, line ${number}`;
  const ragged = block.find(({ cells }) => cells.length !== count);
  if (ragged) {
    throw new MedalistError(
      'input',
      `${whereIs(ragged)}: ${quote(ragged.text)} has ${ragged.cells.length} of the file's ${count} columns. ` +
        'Give every word the same columns, and separate them by tabs if a word holds a space.',
    );
  }
  const tags = tag === undefined ? null : toBio(block.map((line) => checkTag(at(line.cells, tag), whereIs(line))));
  return { id, where: whereIs(at(block, 0)), ...joinWords(block.map(({ cells }) => at(cells, word))), tags };
}

export async function* readConll(path: string, columns: ConllColumns): AsyncGenerator<TaggedDocument> {
  let count = 0;
  for await (const block of readBlocks(path)) {
    if (holdsWords(block)) yield conllDocument(block, columns, { path, id: String(count++) });
  }
}
