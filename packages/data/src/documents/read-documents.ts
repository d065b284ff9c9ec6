import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import { type Column, quote } from '../columns.ts';
import { readRows } from '../rows.ts';
import { readLines } from '../text-file.ts';
import { readConll } from './conll.ts';
import { documentOf, type TaggedDocument } from './document.ts';
import { documentLayout, type DocumentOptions, type RowColumns } from './layout.ts';
import { parseList } from './list-cells.ts';
import { documentFromSpans, parseSpans } from './spans.ts';
import { checkTag, toBio } from './tags.ts';
import { placeTokens } from './token-lists.ts';

type Cells = Readonly<Record<string, string | null | undefined>>;

const LISTS = {
  tokens: { schema: z.array(z.string()), example: 'a list of strings, such as ["Ada", "left"]' },
  spaces: { schema: z.array(z.boolean()), example: 'a list of true and false' },
  tags: { schema: z.array(z.string()), example: 'a list of tags by name, such as ["B-PERSON", "O"]' },
  spans: { schema: z.array(z.unknown()), example: 'a list of spans, or [] for none' },
};

/** What `readRows` needs to read these columns. Only a row's tokens must be there. */
function declareColumns(columns: RowColumns): Record<string, Column & { kind: 'text'; nullable: boolean }> {
  return Object.fromEntries(
    Object.entries(columns).flatMap(([key, header]) => {
      const nested = key !== 'id' && key !== 'text';
      return header === undefined ? [] : [[key, { kind: 'text', header, nested, nullable: key !== 'tokens' }]];
    }),
  );
}

function rowDocument(cells: Cells, columns: RowColumns, place: { where: string; index: number }): TaggedDocument {
  const { where } = place;
  const id = cells.id ?? String(place.index);
  function list<T>(key: keyof RowColumns, kind: { schema: z.ZodType<T[]>; example: string }, length?: number) {
    const cell = cells[key] ?? undefined;
    if (cell === undefined) return undefined;
    const invalid = (problem: string) =>
      new MedalistError('input', `${where}: column ${quote(columns[key] ?? key)} ${problem}`);
    const items = kind.schema.safeParse(parseList(cell)).data;
    if (!items) throw invalid(`holds ${quote(cell)}. Write ${kind.example}.`);
    if (items.length === (length ?? items.length)) return items;
    throw invalid(`has ${items.length} items for ${length ?? 0} tokens. Give one for each token.`);
  }

  const tokens = list('tokens', LISTS.tokens);
  if (!tokens) {
    const source = { id, where, text: cells.text ?? '' };
    const spans = list('label', LISTS.spans);
    return spans ? documentFromSpans(source, parseSpans(spans, source)) : documentOf(source.text, source);
  }
  const spaces = list('spaces', LISTS.spaces, tokens.length);
  const tags = list('label', LISTS.tags, tokens.length)?.map((tag, word) => checkTag(tag, `${where}, token ${word}`));
  const words = placeTokens({ where, tokens, spaces, text: cells.text ?? undefined });
  return { id, where, ...words, tags: tags ? toBio(tags) : null };
}

async function* readRowDocuments(
  path: string,
  columns: RowColumns,
  options: DocumentOptions,
): AsyncGenerator<TaggedDocument> {
  let index = 0;
  for await (const { values, where } of readRows(path, declareColumns(columns))) {
    const document = rowDocument(values, columns, { where, index: index++ });
    if (document.tags === null && options.labels === 'required') {
      throw new MedalistError(
        'input',
        `${where}: column ${quote(columns.label ?? '')} is empty. Label the row, or remove it.` +
          (columns.tokens === undefined ? ' A text without entities has [].' : ''),
      );
    }
    yield document;
  }
}

async function* readTextLines(path: string): AsyncGenerator<TaggedDocument> {
  let count = 0;
  for await (const lines of readLines(path)) {
    for (const line of lines) yield documentOf(line, { id: String(count), where: `${path}, line ${++count}` });
  }
}

/**
 * Streams the documents of a file of CoNLL columns, token lists, character spans or plain texts. A document's id is
 * that of its row, or else its place in the file, from 0.
 */
export async function* readDocuments(path: string, options: DocumentOptions = {}): AsyncGenerator<TaggedDocument> {
  const { layout, columns } = await documentLayout(path, options);
  if (layout === 'conll') yield* readConll(path, columns);
  else if (layout === 'lines') yield* readTextLines(path);
  else yield* readRowDocuments(path, columns, options);
}
