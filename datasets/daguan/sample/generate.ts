// Writes the three files beside this one, or into the folder given as the argument.
//
// A text is clauses of made-up words, each a run of numbers. Some words go with its label, some with the label's first
// level, and the rest with any text.
import { join } from 'node:path';
import { at, createRandom, pick, type Random, shuffled, writeWhole } from '../../../packages/core/src/index.ts';
import { writeCsv } from '../../../packages/data/src/index.ts';

const ROWS = { train: 500, test: 100, unlabelled: 200 };
/** Each label, as often as it should be drawn. */
const LABELS = Object.entries({
  '1-1': 9,
  '1-4': 6,
  '2-2': 6,
  '2-3': 4,
  '2-6': 2,
  '5-30': 5,
  '5-35': 2,
  '8-18': 1,
}).flatMap(([label, weight]) => Array<string>(weight).fill(label));
const TOKENS = shuffled(Array(30_000).keys(), createRandom(0, 'tokens')).slice(0, 250);

const some = <Item>(least: number, random: Random, make: () => Item) =>
  Array.from({ length: least + Math.floor(3 * random()) }, make);

function wordsOf(topic: string, count: number): string[] {
  const random = createRandom(0, 'words', topic);
  return Array.from({ length: count }, () => some(1, random, () => pick(TOKENS, random)).join(' '));
}

function generateRow(kind: keyof typeof ROWS, id: number): [id: number, text: string, label: string] {
  const random = createRandom(0, 'daguan', kind, id);
  const label = pick(LABELS, random);
  const common = wordsOf('any', 60);
  const pools = [wordsOf(label, 6), wordsOf(at(label.split('-'), 0), 6), common, common, common];
  const clause = () => some(2, random, () => pick(pick(pools, random), random)).join(' ');
  return [id, some(2, random, clause).join(' ， '), label];
}

const rowsOf = (kind: keyof typeof ROWS) => Array.from({ length: ROWS[kind] }, (_, id) => generateRow(kind, id));
const pathOf = (name: string) => join(process.argv[2] ?? import.meta.dirname, `datagrand_2021_${name}`);

await writeCsv(pathOf('train.csv'), ['id', 'text', 'label'], rowsOf('train'));
await writeCsv(
  pathOf('test.csv'),
  ['id', 'text'],
  rowsOf('test').map(([id, text]) => [id, text]),
);
await writeWhole(
  pathOf('unlabeled_data.json'),
  rowsOf('unlabelled').map(([, content]) => `${JSON.stringify({ title: '', content })}\n`),
);
