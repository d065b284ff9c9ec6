// `tokens.arrow`: each document's pieces, and where its words end among them.
import { readArrow, toBatches, writeArrow } from '@medalist/data';
import type { WordPieces } from '@medalist/tokenize';
import { listAt } from './dataset.ts';

const SCHEMA = { ids: 'list<int32>', wordEnds: 'list<int32>' } as const;

export async function writePieces(path: string, documents: readonly WordPieces[]): Promise<void> {
  await writeArrow(path, { schema: SCHEMA }, toBatches(SCHEMA, documents));
}

export async function readPieces(path: string): Promise<WordPieces[]> {
  const { columns, rowCount } = await readArrow(path, SCHEMA);
  return Array.from({ length: rowCount }, (_, row) => ({
    ids: listAt(columns.ids, row),
    wordEnds: listAt(columns.wordEnds, row),
  }));
}
