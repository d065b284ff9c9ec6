export { appendColumns, type AppendOptions } from './append-columns.ts';
export type { AddedCell } from './appending.ts';
export { type ArrowTable, readArrow, readArrowBatches } from './arrow-reader.ts';
export type { ArrowColumns, ArrowKind, ArrowRow, ArrowSchema, ListColumn } from './arrow-schema.ts';
export { toBatches, writeArrow } from './arrow-writer.ts';
export { type Column, type Columns, normaliseName, quote, type Values } from './columns.ts';
export { type CsvRow, writeCsv, writeSpreadsheet } from './csv-writer.ts';
export { fromCodePoints, type LocatedEntity, locateEntities, toCodePoints } from './documents/code-points.ts';
export { documentOf, inBatches, joinWords, type TaggedDocument, wordsOf } from './documents/document.ts';
export { type DocumentLayout, documentLayout, type DocumentOptions } from './documents/layout.ts';
export { readDocuments } from './documents/read-documents.ts';
export { documentFromSpans, type Span } from './documents/spans.ts';
export { splitWords, type Words } from './documents/split-words.ts';
export { writeEntities } from './documents/write-entities.ts';
export { entitiesOf, type Entity, isTag, tagsOf, typeOfTag } from './documents/tags.ts';
export { assignFolds, type FoldRows, type Folds, foldsFromColumn, type GivenFolds } from './folds.ts';
export { holdOut } from './hold-out.ts';
export { filesInZip, hashInput, inputExtension, isPacked, isZip, storedFile } from './input-file.ts';
export { checkNesting } from './limits.ts';
export { readColumnNames, readRows, type Row } from './rows.ts';
export {
  countLabels,
  hasLabel,
  type Outputs,
  outputWidth,
  rowOf,
  takeRows,
  type Target,
  targetSchema,
  type Truth,
  truthWidth,
} from './target.ts';
export { readLines, readText } from './text-file.ts';
export * from './questions/index.ts';
