// Copies a file of documents with the entities that were found in them.
import { extname } from 'node:path';
import { at, MedalistError, writeWhole } from '@medalist/core';
import { appendColumns, checkOutput } from '../append-columns.ts';
import type { AddedCell } from '../appending.ts';
import type { Columns } from '../columns.ts';
import { formatOf } from '../formats.ts';
import { JsonText } from '../json-text.ts';
import { locateEntities } from './code-points.ts';
import { holdsWords, readBlocks } from './conll.ts';
import { inBatches, type TaggedDocument, wordsOf } from './document.ts';
import { CONLL_EXTENSIONS, documentLayout, type DocumentOptions, type RowColumns } from './layout.ts';
import { readDocuments } from './read-documents.ts';
import { type Entity, tagsOf, toBio } from './tags.ts';

export interface EntityWriting extends Pick<DocumentOptions, 'text'> {
  input: string;
  /** Its extension gives its format. */
  output: string;
  /** Gives new names to the input's columns that are in the way of these. */
  rename?: (added: readonly string[]) => Promise<Record<string, string>>;
  /** Each document's entities. */
  find: (documents: readonly TaggedDocument[]) => Promise<readonly (readonly Entity[])[]>;
}

interface Found {
  document: TaggedDocument;
  entities: readonly Entity[];
}

const tagsIn = ({ document, entities }: Found) => tagsOf(entities, document.starts.length);

async function* findAll({ input, text, find }: EntityWriting): AsyncGenerator<Found, void> {
  for await (const documents of inBatches(readDocuments(input, { text, labels: 'ignored' }))) {
    const entities = await find(documents);
    yield* documents.map((document, index) => ({ document, entities: at(entities, index) }));
  }
}

async function takeNext(found: AsyncIterator<Found, void>, input: string): Promise<Found> {
  const { done, value } = await found.next();
  if (!done) return value;
  throw new MedalistError('input', `${input} changed while it was read. Try again once it is complete.`);
}

async function* withOneMoreColumn(found: AsyncIterator<Found, void>, input: string): AsyncGenerator<string> {
  for await (const block of readBlocks(input)) {
    const tags = holdsWords(block) ? tagsIn(await takeNext(found, input)) : null;
    const lines = block.map(({ text, cells }, word) => {
      if (!tags) return text;
      return [...cells, at(tags, word)].join(text.includes('\t') || cells.length === 1 ? '\t' : ' ');
    });
    yield `${lines.join('\n')}\n`;
  }
}

/** A line cannot hold a word of white space, so those are left out. */
async function* asConll(found: AsyncIterable<Found>): AsyncGenerator<string> {
  for await (const one of found) {
    const words = wordsOf(one.document).map((word) => word.trim().replace(/\s+/g, ' '));
    const tags = toBio(tagsIn(one).filter((_, word) => words[word] !== ''));
    const lines = words.filter((word) => word !== '').map((word, index) => `${word}\t${at(tags, index)}\n`);
    yield `${lines.join('')}\n`;
  }
}

async function* asJson(found: AsyncIterable<Found>, { isArray, hasTokens }: { isArray: boolean; hasTokens: boolean }) {
  let count = 0;
  if (isArray) yield '[';
  for await (const one of found) {
    const { document, entities } = one;
    const tokens = hasTokens ? { tokens: wordsOf(document), predicted_tags: tagsIn(one) } : {};
    const row = JSON.stringify({ text: document.text, ...tokens, entities: locateEntities(document, entities) });
    yield isArray ? `${count++ > 0 ? ',' : ''}\n${row}` : `${row}\n`;
  }
  if (isArray) yield '\n]\n';
}

async function addToRows(found: AsyncIterator<Found, void>, { text, tokens }: RowColumns, writing: EntityWriting) {
  const { input, output } = writing;
  const cells = new Map<string, (one: Found) => AddedCell>();
  if (text === undefined) cells.set('text', ({ document }) => document.text);
  if (tokens !== undefined) cells.set('predicted_tags', tagsIn);
  cells.set('entities', ({ document, entities }) => new JsonText(JSON.stringify(locateEntities(document, entities))));
  const added = [...cells.keys()];
  // Declared only to find a CSV file's header.
  const columns: Columns = { [text ?? tokens ?? '']: { kind: 'text', nullable: true, nested: true } };
  async function compute({ length }: readonly unknown[]): Promise<AddedCell[][]> {
    const rows: AddedCell[][] = [];
    while (rows.length < length) {
      const one = await takeNext(found, input);
      rows.push([...cells.values()].map((cellOf) => cellOf(one)));
    }
    return rows;
  }
  await appendColumns({ input, output, columns, added, rename: (await writing.rename?.(added)) ?? {}, compute });
}

/** Writes whole or not at all. Rows keep their fields, and CoNLL lines their columns. */
export async function writeEntities(writing: EntityWriting): Promise<void> {
  const { input, output, text } = writing;
  const { layout, columns } = await documentLayout(input, { text, labels: 'ignored' });
  const hasRows = layout !== 'conll' && layout !== 'lines';
  const extension = extname(output).toLowerCase();
  const isConll = [...CONLL_EXTENSIONS, '.txt'].includes(extension) || (extension === '.tsv' && !hasRows);
  const format = formatOf(output);
  if (!isConll && format !== 'json' && format !== 'jsonl' && !(hasRows && format === 'csv')) {
    const endings = `.json, .jsonl${hasRows ? ', .csv, .tsv' : ''} or .conll`;
    throw new MedalistError(
      'config',
      `${output}: cannot write entities to this kind of file. End the name in ${endings}.`,
    );
  }
  await checkOutput(input, output);
  const found = findAll(writing);
  try {
    if (isConll) await writeWhole(output, layout === 'conll' ? withOneMoreColumn(found, input) : asConll(found));
    else if (hasRows) await addToRows(found, columns, writing);
    else await writeWhole(output, asJson(found, { isArray: format === 'json', hasTokens: layout === 'conll' }));
  } finally {
    await found.return();
  }
}
