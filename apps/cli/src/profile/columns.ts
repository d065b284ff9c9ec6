// Which columns are the texts, the labels and the id.
import { at, MedalistError } from '@medalist/core';
import { normaliseName, quote, readColumnNames } from '@medalist/data';
import { didYouMean } from '@medalist/workflow';
import { parseList } from '../label-cells.ts';
import { listNames } from '../words.ts';
import { addCount, type Counts, filled, holdsIds, readCells, sum } from './cells.ts';

export interface Roles {
  texts: readonly string[];
  labels: readonly string[];
  id: string | null;
}

export interface ColumnRequest extends Roles {
  file: string;
  foldColumn: string | null;
  /** How to ask again with these columns. */
  example: (roles: Roles) => string;
}

const SURVEYED_ROWS = 1000;
const LISTED_COLUMNS = 40;
const TITLE_HINT = 'A title above the header is passed over once the text and label columns are named.';
const LABEL_NAMES = ['label', 'labels', 'target'];
/** Scripts without spaces, in which a word has about two characters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;

interface Surveyed {
  name: string;
  counts: Counts;
}

function countWords(text: string): number {
  return text.split(/\s+/).filter((piece) => /\p{L}/u.test(piece)).length + (text.match(UNSPACED)?.length ?? 0) / 2;
}

const holdsObjects = ({ counts }: Surveyed) => [...filled(counts).keys()].every((cell) => /^\[?\s*\{/.test(cell));
const holdsLists = ({ counts }: Surveyed) => [...filled(counts).keys()].every((cell) => parseList(cell));

/** Sentences, or at least phrases that seldom repeat. A label may be a phrase too, but it repeats. */
function holdsProse(column: Surveyed): boolean {
  if (holdsLists(column)) return false;
  const counts = filled(column.counts);
  const rows = sum(counts.values());
  const meanWords = sum([...counts].map(([cell, count]) => count * countWords(cell))) / rows;
  return meanWords >= 6 || (meanWords >= 2.5 && counts.size > rows / 2);
}

async function survey(file: string, names: readonly string[]): Promise<Surveyed[]> {
  const columns = names.map((name) => ({ name, counts: new Map<string, number>() }));
  let rows = 0;
  for await (const cells of readCells(file, names)) {
    cells.forEach((cell, index) => addCount(at(columns, index).counts, cell));
    if (++rows === SURVEYED_ROWS) break;
  }
  if (rows === 0) throw new MedalistError('input', `${file} has no rows. Check that it is the right file.`);
  return columns.filter((column) => !holdsObjects(column));
}

/** The columns that could fill each role left open. */
async function findCandidates({ file, foldColumn }: ColumnRequest, names: readonly string[], given: Roles) {
  const taken = [...given.texts, ...given.labels, given.id ?? '', foldColumn ?? '', ''].map(normaliseName);
  const normalised = names.map(normaliseName);
  const isFree = (name: string) => !taken.includes(name) && normalised.indexOf(name) === normalised.lastIndexOf(name);
  const free = names.filter((name) => isFree(normaliseName(name)));
  const columns = free.length === 0 ? [] : await survey(file, free);
  const named = (wanted: readonly string[]) => columns.filter(({ name }) => wanted.includes(normaliseName(name)));

  const namedLabels = named(LABEL_NAMES);
  const prose = columns.filter((column) => !namedLabels.includes(column) && holdsProse(column));
  const texts = prose.length > 0 ? prose : named(['text']);
  const others = columns.filter((column) => !texts.includes(column) && !holdsIds(column.name, column.counts));
  const labels = namedLabels.length > 0 ? namedLabels : others;
  return { texts: texts.map(({ name }) => name), labels: labels.map(({ name }) => name) };
}

function checkDistinct({ texts, labels, id }: Roles): void {
  const repeated = (names: readonly string[]) => names.find((name, index) => names.indexOf(name) < index);
  const twice = repeated(texts) ?? repeated(labels);
  if (twice !== undefined)
    throw new MedalistError('config', `The column ${quote(twice)} is given twice. Give it once.`);
  const both = labels.find((label) => texts.includes(label) || label === id);
  if (both === undefined) return;
  const clash = both === id ? 'the id, which no two rows share' : 'a text, so the model would only copy the answer';
  throw new MedalistError('config', `The column ${quote(both)} is a label and also ${clash}. Give it one role.`);
}

/** The columns as the file spells them. A role left open is filled only where one column fits it. */
export async function chooseColumns(request: ColumnRequest): Promise<Roles> {
  const { file, texts, labels, id } = request;
  const names = await readColumnNames(file, [...texts, ...labels, ...(id === null ? [] : [id])]);
  if (names.length === 0) throw new MedalistError('input', `${file} has no rows. Check that it is the right file.`);
  const listing = `Its columns are ${listNames(names, LISTED_COLUMNS)}.`;
  function find(typed: string): string {
    const name = names.find((candidate) => normaliseName(candidate) === normaliseName(typed));
    if (name !== undefined) return name;
    throw new MedalistError('input', `${file} has no column ${quote(typed)}. ${didYouMean(typed, names)} ${listing}`);
  }
  const given = { texts: texts.map(find), labels: labels.map(find), id: id === null ? null : find(id) };
  checkDistinct(given);
  if (texts.length > 0 && labels.length > 0) return given;

  // With no name to look for, the reader takes the first line as the header, and a title has few cells.
  const mayHaveTitle = texts.length + labels.length === 0 && names.filter((name) => name.trim() !== '').length <= 2;
  const candidates = await findCandidates(request, names, given).catch((cause: unknown) => {
    if (!(cause instanceof MedalistError && mayHaveTitle)) throw cause;
    throw new MedalistError(cause.code, `${cause.message} ${TITLE_HINT}`, { cause });
  });
  const roles = { ...given };
  const doubts: string[] = [];
  for (const [role, noun] of [['texts', 'the text to read'] as const, ['labels', 'the label to predict'] as const]) {
    if (given[role].length > 0) continue;
    const found = candidates[role];
    roles[role] = [found[0] ?? 'COLUMN'];
    if (found.length === 0) doubts.push(`No column looks like ${noun}.`);
    if (found.length > 1) doubts.push(`Any of ${listNames(found)} could be ${noun}.`);
  }
  if (doubts.length === 0) return roles;
  if (mayHaveTitle) doubts.push(TITLE_HINT);
  const remedy = `Name the columns, one or more of each, for example:\n  ${request.example(roles)}`;
  throw new MedalistError('config', `${file}: ${doubts.join(' ')} ${listing} ${remedy}`);
}
