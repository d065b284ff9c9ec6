import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { at, writeWhole } from '@medalist/core';
import { type CsvRow, readArrow, writeCsv } from '@medalist/data';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { createWorkspace, TINY, TRAIN_HEADER, type Workspace } from '../fixtures/workspace.ts';

const PREPARE = `prepare-data ${TINY} --data data --out run`;

let space: Workspace;
const writeTrain = (rows: readonly CsvRow[], header = TRAIN_HEADER) =>
  writeCsv(space.path('data/train.csv'), header, rows);
const storedFolds = async () => (await readArrow(space.path('run/folds.arrow'), { fold: 'int32' })).columns.fold;

beforeEach(async () => {
  space = await createWorkspace();
});
afterEach(() => space.remove());

describe('reading', () => {
  test('only an empty answer is missing', async () => {
    const answers = ['', 'NA', 'null', 'two\n words'];
    await writeTrain([...answers.map((answer, row) => [`x${row}`, 'a b c', answer, '1.0']), ...space.trainRows]);
    await space.run(PREPARE);
    const { columns } = await readArrow(space.path('run/examples.arrow'), {
      answer: 'text',
      label: 'text?',
      promptWords: 'float32',
      answerWords: 'float32',
      answerMissing: 'float32',
    });
    expect(Object.values(columns).map((column) => [...column.slice(0, 4)])).toEqual([
      ['NAN', 'NA', 'null', 'two\n words'],
      ['1', '1', '1', '1'],
      [3, 3, 3, 3],
      [0, 1, 1, 2],
      [1, 0, 0, 0],
    ]);
  });

  test.each<[string, CsvRow[], RegExp]>([
    [
      'a repeated id',
      [
        [1, 'p', 'a', 0],
        [1, 'q', 'b', 1],
      ],
      /train\.csv, line 3: id "1" is already used at .*line 2/,
    ],
    ['an unknown label', [[1, 'p', 'a', 'yes']], /train\.csv, line 2: column "Target" holds "yes"\. Write 0 or 1/],
    ['an empty label', [[1, 'p', 'a', '']], /train\.csv, line 2: column "Target" is empty/],
    ['an empty id', [['', 'p', 'a', 1]], /train\.csv, line 2: column "Id" is empty/],
    ['no rows', [], /train\.csv.* no rows/],
    [
      'one label',
      [
        [1, 'p', 'a', 0],
        [2, 'q', 'b', 0],
      ],
      /train\.csv: every row is labelled 0/,
    ],
  ])('%s is refused, and leaves no folder', async (_, rows, message) => {
    await writeTrain(rows);
    expect(await space.refusal(PREPARE)).toMatch(message);
    expect(existsSync(space.path('run'))).toBe(false);
  });

  test('a file saved with a byte order mark and CRLF gives the same tokens and folds', async () => {
    await space.run(PREPARE);
    const before = await space.contents('run');
    const text = await readFile(space.path('data/train.csv'), 'utf8');
    await writeFile(space.path('data/train.csv'), `\ufeff${text.replaceAll('\n', '\r\n')}`);
    await space.run(PREPARE);
    expect(await space.contents('run')).toMatchObject({
      'tokens.arrow': before['tokens.arrow'],
      'folds.arrow': before['folds.arrow'],
    });
  });
});

describe('folds', () => {
  test('identical rows share one, and a rare label is reported', async () => {
    const copies = ['a', 'b', 'c'].map((id) => [id, 'same', 'row', 1]);
    await writeTrain([...copies, ...space.trainRows.map((row) => [...row.slice(0, 3), 0])]);
    expect(await space.run(PREPARE)).toContain('Rare label 1: 3 rows, in 1 of 5 folds');
    expect(new Set((await storedFolds()).slice(0, 3)).size).toBe(1);
  });

  test("a user's column is followed", async () => {
    await writeTrain(
      space.trainRows.map((row, index) => [...row, (index % 3) + 1]),
      [...TRAIN_HEADER, 'kfold'],
    );
    await space.run(`${PREPARE} --set foldColumn=kfold`);
    expect([...(await storedFolds())]).toEqual(space.trainRows.map((_, index) => index % 3));
  });
});

describe('length limits', () => {
  test('maxTokens cuts the answer in dual and the pair in cross, and says so', async () => {
    const dual = await space.run(`${PREPARE} --set maxTokens=12`);
    expect(dual).toMatch(/Input prompt: no row truncated at maxPromptTokens=\d+/);
    expect(dual).toMatch(/Input answer: \d+ of 48 rows truncated at maxTokens=12/);
    const cross = await space.run(`${PREPARE} --set maxTokens=12 --set architecture=cross`);
    expect(cross).toContain('Input pair: 48 of 48 rows truncated at maxTokens=12');
    const { columns } = await readArrow(space.path('run/tokens.arrow'), { pair_ids: 'list<int32>' });
    expect(columns.pair_ids.values).toHaveLength(48 * 12);
  });

  test("one beyond the encoder's positions is refused", async () => {
    expect(await space.refusal(`${PREPARE} --set maxPromptTokens=513`)).toContain(
      'maxPromptTokens is 513, but the encoder has only 512',
    );
  });
});

describe('folders', () => {
  test('without real files the sample is used, under its own name, and the first line says so', async () => {
    expect(at((await space.run(`prepare-data ${TINY}`)).split('\n'), 0)).toContain('generated sample');
    expect(await space.json('runs/hallucination/quick-sample/run.json')).toMatchObject({ sample: true });
    await space.copy('data', 'datasets/hallucination');
    expect(await space.run(`prepare-data ${TINY}`)).not.toContain('sample');
    expect(await space.json('runs/hallucination/quick/run.json')).toMatchObject({ sample: false });
  });

  test('one real file without the other is an error', async () => {
    await space.copy('data/train.csv', 'datasets/hallucination/train.csv');
    expect(await space.refusal(`prepare-data ${TINY}`)).toMatch(/no file .*datasets.hallucination.test\.csv/);
    await rm(space.path('data/train.csv'));
    expect(await space.refusal(PREPARE)).toMatch(/no file .*data.train\.csv/);
  });

  test('paths start where the command was typed, and at the root under turbo', async () => {
    const env = { INIT_CWD: space.path('data') };
    await space.attempt('prepare-data --model ../encoder --data . --out here', { env });
    expect(existsSync(space.path('data/here/run.json'))).toBe(true);
    await space.attempt(PREPARE, { env: { ...env, TURBO_HASH: 'abc' } });
    expect(existsSync(space.path('run/run.json'))).toBe(true);
  });

  test.each(['metrics.json', 'run.json', 'tokenizer/mine.txt', 'fold-1/model.safetensors'])(
    "a user's own %s is never replaced",
    async (name) => {
      await writeWhole(space.path(`run/${name}`), '{}');
      const before = await space.contents('run');
      expect(await space.refusal(`${PREPARE} --overwrite`)).toMatch(/not part of a run|not written by Medalist/);
      expect(await space.contents('run')).toEqual(before);
    },
  );
});

test('every command has help, and a mistyped one gets the nearest', async () => {
  expect(await space.run('--help')).toMatch(/prepare-data[^]*train[^]*submit[^]*score/);
  expect(await space.run('train --help')).toMatch(/--only-fold I[^]*maxPromptTokens/);
  expect(await space.run('submit -h')).toContain('--output FILE');
  expect(await space.refusal('trian')).toBe('Unknown command "trian". Did you mean "train"?\n');
});
