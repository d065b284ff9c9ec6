import { access, constants, mkdir, stat } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { MedalistError, messageOf } from '@medalist/core';
import { appendToArrow } from './append-arrow.ts';
import { appendToJson, appendToSpreadsheet } from './append-text.ts';
import { type AddedCell, type Appending, RowQueue } from './appending.ts';
import { type Columns, nameColumns, normaliseName, quote, type Values } from './columns.ts';
import { explainFileError } from './file-errors.ts';
import { formatOf, readerFor } from './formats.ts';
import { storedFile } from './input-file.ts';
import { readColumnNames, readRows } from './rows.ts';

const ROWS_PER_CHUNK = 16_384;

type AddedRows = readonly (readonly AddedCell[])[];

export interface AppendOptions<C extends Columns> {
  input: string;
  /** Its extension gives its format. */
  output: string;
  /** What `compute` reads of each row. */
  columns: C;
  /** The names of the new columns. */
  added: readonly string[];
  /** New names for input columns, by their present names. A name that the input lacks moves nothing. */
  rename?: Readonly<Record<string, string>>;
  /** For each row, one cell per added column. */
  compute: (rows: Values<C>[]) => AddedRows | Promise<AddedRows>;
}

function writerFor(output: string): (appending: Appending) => Promise<void> {
  // .arrows names Arrow's stream format, which is read but not written.
  const format = extname(output).toLowerCase() === '.arrows' ? undefined : formatOf(output);
  if (format === 'csv') return appendToSpreadsheet;
  if (format === 'json' || format === 'jsonl') return appendToJson;
  if (format === 'arrow') return appendToArrow;
  const problem = format === 'parquet' ? 'Parquet files are read, but not written' : 'cannot write this kind of file';
  throw new MedalistError('config', `${output}: ${problem}. End the name in .csv, .tsv, .json, .jsonl or .arrow.`);
}

export async function checkOutput(input: string, output: string): Promise<void> {
  const refusal = (problem: string, cause?: unknown) =>
    new MedalistError('config', `${output}: ${problem}. Give the output another path.`, { cause });
  try {
    await mkdir(dirname(output), { recursive: true });
    await access(dirname(output), constants.W_OK);
  } catch (cause) {
    throw refusal(`cannot write into this folder (${messageOf(cause)})`, cause);
  }
  const existing = await stat(output, { bigint: true }).catch(() => undefined);
  if (existing?.isDirectory()) throw refusal('this is a folder');
  const source = await stat(storedFile(input), { bigint: true });
  if (existing?.dev === source.dev && existing.ino === source.ino) throw refusal('this is the input file');
}

/** The output's name for each input column. Names clash as `readRows` matches them, letter case and spaces aside. */
function renameColumns(names: readonly string[], options: Pick<AppendOptions<Columns>, 'input' | 'added' | 'rename'>) {
  const { input, added, rename = {} } = options;
  const moves = new Map(Object.entries(rename).map(([from, to]) => [normaliseName(from), to]));
  const moveOf = (name: string) => moves.get(normaliseName(name));
  const taken = new Map(names.filter((name) => !moveOf(name)).map((name) => [normaliseName(name), name]));
  for (const name of [...new Set(names.flatMap((name) => moveOf(name) ?? [])), ...added]) {
    const holder = taken.get(normaliseName(name));
    if (holder !== undefined) {
      throw new MedalistError(
        'input',
        `${input}: the output cannot have a new column ${quote(name)} beside the column ${quote(holder)}. Rename one.`,
      );
    }
    taken.set(normaliseName(name), name);
  }
  return names.map((name) => moveOf(name) ?? name);
}

async function* computeChunks<C extends Columns>({ input, output, columns, added, compute }: AppendOptions<C>) {
  async function computeChecked(rows: Values<C>[]): Promise<AddedRows> {
    const rowCount = rows.length;
    const results = await compute(rows);
    if (results.length !== rowCount || results.some((cells) => cells.length !== added.length)) {
      throw new RangeError(`compute must give ${rowCount} rows of ${added.length} cells.`);
    }
    if (results.some((cells) => cells.some((cell) => typeof cell === 'number' && !Number.isFinite(cell)))) {
      throw new MedalistError('run', `${output} was not written: a new column holds a number that is not finite.`);
    }
    return results;
  }
  const pending: Values<C>[] = [];
  for await (const { values } of readRows(input, columns)) {
    if (pending.push(values) === ROWS_PER_CHUNK) yield await computeChecked(pending.splice(0));
  }
  if (pending.length > 0) yield await computeChecked(pending);
}

/**
 * Copies a file of rows with more columns, whole or not at all, and returns the number of rows. The declared columns
 * and the whole rows are read side by side, so that a chunk holds only what `compute` needs.
 */
export async function appendColumns<const C extends Columns>(options: AppendOptions<C>): Promise<number> {
  const { input, output, added } = options;
  const write = writerFor(output);
  const columns = nameColumns(options.columns);
  const inputNames = await readColumnNames(
    input,
    columns.map(({ header }) => header),
  );
  const keptNames = renameColumns(inputNames, options);
  await checkOutput(input, output);

  const reader = await readerFor(input);
  async function* readWhole() {
    try {
      yield* reader.readWhole(input, columns);
    } catch (error) {
      throw explainFileError(error, input);
    }
  }
  const computed = new RowQueue(computeChunks(options), input);
  try {
    await write({ input, output, inputNames, keptNames, added, readWhole, computed });
  } finally {
    await computed.close();
  }
  return computed.takenCount;
}
