// Gradient-boosted trees from Yggdrasil Decision Forests (YDF), compiled to WebAssembly.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { at, MedalistError } from '@medalist/core';
import { z } from 'zod';
import type { Features, SecondLevel } from './stack.ts';

interface Handle {
  delete(): void;
}

interface Vector<Item> extends Handle {
  size(): number;
  get(index: number): Item;
}

interface Forest extends Handle {
  save(folder: string): void;
  getLabelClasses(): Vector<string>;
  getInputFeatures(): Vector<{ name: string; internalIdx: number }>;
  newBatchOfExamples(count: number): void;
  setNumerical(example: number, feature: number, value: number): void;
  predict(): Vector<number>;
}

/** The package's bindings. Its wrappers around them print to the console, and load a model only in a browser. */
interface Ydf {
  InternalLearner: new () => Handle & {
    init(learner: string, label: string, task: string): void;
    trainFromPath(path: string): Forest;
  };
  InternalLoadModel(folder: string): Forest | null;
  /** In memory. */
  FS: {
    mkdir(folder: string): void;
    rmdir(folder: string): void;
    readdir(folder: string): string[];
    readFile(path: string): Uint8Array;
    writeFile(path: string, content: string | Uint8Array): void;
    unlink(path: string): void;
  };
}

async function startYdf(): Promise<Ydf> {
  const require = createRequire(import.meta.url);
  const start = require('ydf-training') as (options: object) => Promise<Ydf>;
  // Left to itself it would fetch() this path, which Node refuses.
  const wasmBinary = await readFile(require.resolve('ydf-training/dist/training.wasm'));
  const silent = () => undefined;
  const [onError, onRejection] = [process.listeners('uncaughtException'), process.listeners('unhandledRejection')];
  const started = start({ wasmBinary, print: silent, printErr: silent });
  // It adds listeners for the whole process's uncaught errors, which are for the program around it to handle.
  for (const added of process.listeners('uncaughtException').slice(onError.length))
    process.off('uncaughtException', added);
  for (const added of process.listeners('unhandledRejection').slice(onRejection.length))
    process.off('unhandledRejection', added);
  return started;
}

let loading: Promise<Ydf> | undefined;
const loadYdf = () => (loading ??= startYdf());

const FOLDER = '/model';
const TABLE = `${FOLDER}/pairs.csv`;
const LABEL = 'wanted';
const [NO, YES] = ['no', 'yes'];
/** YDF takes a rarer answer for a stray value. */
const MIN_PAIRS_OF_ANSWER = 5;

const model = z.union([
  /** YDF's own model files, in Base64, by name. */
  z.object({ files: z.record(z.string().regex(/^\w[\w.-]*$/), z.base64()) }),
  /** Where all but a few pairs have the same answer: their mean. */
  z.object({ constant: z.number() }),
]);
type Trees = z.infer<typeof model>;

/** By name: the members' scores, and their mean, which trees could only approach by many splits. */
function columnsOf(features: Features): Map<string, Float64Array> {
  const mean = at(features, 0).map(
    (_, pair) => features.reduce((sum, own) => sum + at(own, pair), 0) / features.length,
  );
  return new Map([['mean', mean], ...features.map((values, member) => [`member${member}`, values] as const)]);
}

function toCsv(columns: ReadonlyMap<string, Float64Array>, answers: readonly string[]): string {
  const values = [...columns.values()];
  const lines = answers.map((answer, pair) => [...values.map((own) => at(own, pair).toFixed(6)), answer]);
  return [[...columns.keys(), LABEL], ...lines].join('\n');
}

function itemsOf<Item>(vector: Vector<Item>): Item[] {
  const items = Array.from({ length: vector.size() }, (_, index) => vector.get(index));
  vector.delete();
  return items;
}

const modelFiles = ({ FS }: Ydf) => FS.readdir(FOLDER).filter((name) => !name.startsWith('.'));

/** Runs `work` with an empty folder, then frees that and whatever it `own`s. */
function withFolder<T>(ydf: Ydf, work: (own: <Owned extends Handle>(handle: Owned) => Owned) => T): T {
  const handles: Handle[] = [];
  ydf.FS.mkdir(FOLDER);
  try {
    return work((handle) => {
      handles.push(handle);
      return handle;
    });
  } finally {
    for (const handle of handles) handle.delete();
    for (const name of modelFiles(ydf)) ydf.FS.unlink(`${FOLDER}/${name}`);
    ydf.FS.rmdir(FOLDER);
  }
}

async function fit(features: Features, wanted: Float64Array, isNumber: boolean): Promise<Trees> {
  const total = wanted.reduce((sum, value) => sum + value);
  const isLopsided = isNumber
    ? new Set(wanted).size === 1
    : Math.min(total, wanted.length - total) < MIN_PAIRS_OF_ANSWER;
  if (isLopsided) return { constant: total / wanted.length };
  const ydf = await loadYdf();
  const answers = Array.from(wanted, (value) => (isNumber ? value.toFixed(6) : value === 1 ? YES : NO));
  return withFolder(ydf, (own) => {
    ydf.FS.writeFile(TABLE, toCsv(columnsOf(features), answers));
    const learner = own(new ydf.InternalLearner());
    learner.init('GRADIENT_BOOSTED_TREES', LABEL, isNumber ? 'REGRESSION' : 'CLASSIFICATION');
    own(learner.trainFromPath(`csv:${TABLE}`)).save(FOLDER);
    ydf.FS.unlink(TABLE);
    const encoded = (name: string) => Buffer.from(ydf.FS.readFile(`${FOLDER}/${name}`)).toString('base64');
    return { files: Object.fromEntries(modelFiles(ydf).map((name) => [name, encoded(name)])) };
  });
}

async function predict(trees: Trees, features: Features): Promise<ArrayLike<number>> {
  if ('constant' in trees) return at(features, 0).map(() => trees.constant);
  const ydf = await loadYdf();
  return withFolder(ydf, (own) => {
    for (const [name, text] of Object.entries(trees.files))
      ydf.FS.writeFile(`${FOLDER}/${name}`, Buffer.from(text, 'base64'));
    const loaded = ydf.InternalLoadModel(FOLDER);
    if (!loaded) throw new MedalistError('run', "The blend's stored trees are damaged. Restore them, or blend again.");
    const forest = own(loaded);
    const columns = columnsOf(features);
    forest.newBatchOfExamples(at(features, 0).length);
    for (const { name, internalIdx } of itemsOf(forest.getInputFeatures())) {
      columns.get(name)?.forEach((value, pair) => forest.setNumerical(pair, internalIdx, value));
    }
    const outputs = itemsOf(forest.predict());
    // It gives the probability of its second class, which is the rarer one.
    return itemsOf(forest.getLabelClasses())[1] === NO ? outputs.map((output) => 1 - output) : outputs;
  });
}

export const trees: SecondLevel<Trees> = { minLabelledRows: 100, maxPairs: 20_000, model, fit, predict };
