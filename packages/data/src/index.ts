export { type ArrowTable, readArrow, readArrowBatches } from './arrow-reader.ts';
export type { ArrowColumns, ArrowKind, ArrowRow, ArrowSchema, ListColumn } from './arrow-schema.ts';
export { toBatches, writeArrow } from './arrow-writer.ts';
export type { Column, Columns, Values } from './columns.ts';
export { type CsvRow, writeCsv } from './csv-writer.ts';
export { assignFolds, type FoldRows, type Folds, foldsFromColumn, type GivenFolds } from './folds.ts';
export { readRows, type Row } from './rows.ts';
