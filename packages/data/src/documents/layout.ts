// Recognises how a file holds its documents.
import { MedalistError } from '@medalist/core';
import { nameColumns, normaliseName, quote, requireColumns } from '../columns.ts';
import { inputFormat } from '../formats.ts';
import { inputExtension } from '../input-file.ts';
import { readColumnNames, readRows } from '../rows.ts';
import { type ConllColumns, findConllColumns } from './conll.ts';
import { parseList } from './list-cells.ts';
import { looksLikeSpan } from './spans.ts';

export interface DocumentOptions {
  /** `required` refuses an unlabelled document, and `ignored` reads no labels. By default they are `optional`. */
  labels?: 'required' | 'optional' | 'ignored';
  /** The column of text or of tokens. In a CoNLL file, its number from 1. */
  text?: string | undefined;
  /** The column of tags or of spans. In a CoNLL file, its number from 1. */
  label?: string | undefined;
  id?: string | undefined;
}

export type RowColumns = Record<'id' | 'text' | 'tokens' | 'spaces' | 'label', string | undefined>;

export type DocumentLayout = { labelled: boolean } & (
  | { layout: 'conll'; columns: ConllColumns }
  | { layout: 'lines'; columns: null }
  | { layout: 'tokens' | 'spans' | 'text'; columns: RowColumns }
);

const NAMES = {
  id: ['document', 'id', 'doc_id', 'document_id'],
  text: ['full_text', 'text', 'source_text', 'sentence', 'content'],
  tokens: ['tokens', 'words'],
  spaces: ['trailing_whitespace', 'spaces'],
  tags: ['ner_tags', 'labels', 'tags', 'ner', 'label'],
  spans: ['spans', 'entities', 'annotations', 'privacy_mask', 'labels', 'label'],
};
export const CONLL_EXTENSIONS = ['.conll', '.iob', '.iob2', '.bio', '.bioes'];

/** The first list in a column that is not empty, `[]` if all are, or undefined if the column holds something else. */
async function firstList(path: string, header: string): Promise<unknown[] | undefined> {
  let list: unknown[] | undefined;
  for await (const { values } of readRows(path, { cell: { kind: 'text', header, nullable: true, nested: true } })) {
    if (values.cell === null) continue;
    list = parseList(values.cell);
    if (list?.length !== 0) break;
  }
  return list;
}

async function textFileLayout(path: string, options: DocumentOptions): Promise<DocumentLayout | undefined> {
  const [extension, format] = [await inputExtension(path), await inputFormat(path)];
  if (format && extension !== '.txt' && extension !== '.tsv') return undefined;
  const found = await findConllColumns(path);
  if (found.isSpreadsheet && found.tag === undefined && extension !== '.tsv') {
    const remedy = 'Part each word from its tag by a tab or a space, and put no quotes around either.';
    throw new MedalistError('input', `${path}: its tags are quoted, or follow a comma or the like. ${remedy}`);
  }
  const isConll =
    CONLL_EXTENSIONS.includes(extension) ||
    (extension === '.txt' && found.hasManyTags) ||
    (found.tag === undefined ? extension === '.txt' && found.count === 1 : !(format && found.mayHaveHeader));
  if (!isConll) return extension === '.txt' ? { layout: 'lines', labelled: false, columns: null } : undefined;
  function column(given: string | undefined): number | undefined {
    if (given === undefined) return undefined;
    if (/^[1-9]\d*$/.test(given) && Number(given) <= found.count) return Number(given) - 1;
    const problem = `a CoNLL file has no column ${quote(given)}`;
    throw new MedalistError('config', `${path}: ${problem}. Give a column's number, from 1 to ${found.count}.`);
  }
  const tag = options.labels === 'ignored' ? undefined : (column(options.label) ?? found.tag);
  const columns = { word: column(options.text) ?? found.word, tag, count: found.count };
  return { layout: 'conll', labelled: tag !== undefined, columns };
}

async function rowLayout(path: string, options: DocumentOptions): Promise<DocumentLayout> {
  const label = options.labels === 'ignored' ? undefined : options.label;
  const asked = [options.text, label, options.id].filter((name) => name !== undefined);
  const names = await readColumnNames(path, [...asked, ...NAMES.text, ...NAMES.tokens]);
  if (names.length === 0) throw new MedalistError('input', `${path} has no rows. Check that it is the right file.`);
  requireColumns(names, nameColumns(Object.fromEntries(asked.map((name) => [name, { kind: 'text' as const }]))), path);
  const present = (given: string | undefined, usual: readonly string[]) =>
    (given === undefined ? usual : [given]).flatMap((wanted) =>
      names.filter((name) => normaliseName(name) === normaliseName(wanted)),
    );
  async function findList(candidates: readonly string[], fits: (item: unknown) => boolean) {
    for (const name of candidates) if ((await firstList(path, name))?.slice(0, 1).every(fits)) return name;
    return undefined;
  }

  const isScalar = (item: unknown) => typeof item !== 'object';
  const tokens = await findList(present(options.text, NAMES.tokens), isScalar);
  const [text] = present(tokens === undefined ? options.text : undefined, NAMES.text);
  if (tokens === undefined && text === undefined) {
    const [unlisted] = present(undefined, NAMES.tokens);
    if (unlisted !== undefined) {
      const remedy = 'Give each row a list such as ["Ada", "left"], or save one word on each line in a .conll file.';
      throw new MedalistError('input', `${path}: column ${quote(unlisted)} holds no lists of tokens. ${remedy}`);
    }
    throw new MedalistError(
      'input',
      `${path}: no column of text or tokens among ${names.slice(0, 12).map(quote).join(', ') || 'no columns'}. ` +
        'Call it "text" or "tokens", or name it with --text.',
    );
  }
  const id = present(options.id, NAMES.id).find((name) => name !== text && name !== tokens);
  const tags = tokens && (await findList(present(label, NAMES.tags), isScalar));
  const spans = text && !tags ? await findList(present(label, NAMES.spans), looksLikeSpan) : undefined;
  if (label !== undefined && !tags && !spans) {
    throw new MedalistError(
      'input',
      `${path}: column ${quote(label)} holds neither a list of tags beside a list of tokens, nor a list of spans ` +
        'beside a text. Name a column that does.',
    );
  }
  const layout = spans ? 'spans' : tokens ? 'tokens' : 'text';
  const columns = {
    id,
    text,
    tokens: spans ? undefined : tokens,
    spaces: layout === 'tokens' ? present(undefined, NAMES.spaces)[0] : undefined,
    label: options.labels === 'ignored' ? undefined : (tags ?? spans),
  };
  return { layout, labelled: columns.label !== undefined, columns };
}

export async function documentLayout(path: string, options: DocumentOptions = {}): Promise<DocumentLayout> {
  const inLines = await textFileLayout(path, options);
  if (!inLines && !(await inputFormat(path))) {
    throw new MedalistError(
      'input',
      `${path}: neither CoNLL columns with tags, nor a .json, .jsonl, .parquet, .arrow or .csv file. ` +
        'End the name in .conll if it has one word on each line.',
    );
  }
  const found = inLines ?? (await rowLayout(path, options));
  if (found.labelled || options.labels !== 'required') return found;
  const remedy = inLines
    ? 'Write one word on each line, followed by its tag, such as O or B-PERSON.'
    : 'Give each row "tokens" with "tags", or "text" with "spans", or name the labels\' column with --label.';
  throw new MedalistError('input', `${path}: no tags or spans were found. ${remedy}`);
}
