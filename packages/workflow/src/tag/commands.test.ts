import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { at } from '@medalist/core';
import { documentOf, joinWords, readArrow } from '@medalist/data';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { createSandbox, TINY } from '../../test/sandbox.ts';
import { notesApp, notesTagging, VOCABULARY, writeNotes } from '../../test/tagging.ts';
import { openMember, openTagger, openTagRun, readTaggedOutOfFold, runCommand, runFiles } from '../index.ts';

let box: Awaited<ReturnType<typeof createSandbox>>;
let output: string;

const train = (out: string, more = '') => `train --data data --out ${out} ${TINY} ${more}`.trim();
const scoreOf = async (submission: string, truth = 'data/test.json') =>
  Number((await box.run(`score --truth ${truth} --submission ${submission}`)).split(' ')[1]);
const text = (name: string) => readFile(box.path(name), 'utf8');
const metricsOf = async (run: string) =>
  z
    .looseObject({ oof: z.number(), tagging: z.looseObject({ rules: z.record(z.string(), z.number()) }) })
    .parse(await box.json(`${run}/metrics.json`));
const QUIET = { note: () => undefined, resident: true };

beforeAll(async () => {
  box = await createSandbox((invocation) => runCommand(notesApp, invocation));
  await box.useWordsOf(VOCABULARY);
  await mkdir(box.path('data'));
  await writeFile(box.path('data/train.json'), writeNotes(30, 1));
  await writeFile(box.path('data/test.json'), writeNotes(8, 2));
  output = await box.run(train('a'));
}, 120_000);

afterAll(() => box.remove());

test('train learns, scores each type in each epoch, and validates on no generated document', async () => {
  expect(output).toMatch(/Fold 1: epoch 6, .*micro_f5 [\d.]+, CITY [\d.]+, NAME [\d.]+/);
  expect((await metricsOf('a')).oof).toBeGreaterThan(0.95);
  const { columns } = await readArrow(box.path('a/fold-0/oof.arrow'), { id: 'text', p_TEACHER: 'list<float32>' });
  expect(columns.id).toHaveLength(15);
  const predictions = await readTaggedOutOfFold(notesTagging, await openMember(notesApp, runFiles(box.path('a'))));
  expect(predictions.map(({ document }) => Number(document.id))).toEqual([...Array(30).keys()].map((id) => 100 + id));
});

test('a moved run predicts afresh what it stored, with neighbours of one type apart', async () => {
  await box.run('submit --run a --output stored.csv');
  expect(await scoreOf('stored.csv')).toBeGreaterThan(0.95);
  await box.copy('a', 'moved');
  await mkdir(box.path('other'));
  await writeFile(box.path('other/test.json'), `${await text('data/test.json')}\n`);
  expect(await box.run('submit --run moved --data other --output fresh.csv')).toContain('Predicting afresh');
  expect(await text('fresh.csv')).toBe(await text('stored.csv'));
});

test('a tagger gives the unscored types when asked, and tags any document whole', async () => {
  const tagger = await openTagger({}, await openTagRun(box.path('a')), QUIET);
  try {
    const documents = [documentOf('we like hess and ana lee bo kim'), documentOf('')];
    const spansOf = async (withUnscored: boolean) =>
      (await tagger.tag(documents, { withUnscored })).map((own) => own.map((e) => [e.type, e.firstWord, e.endWord]));
    const names = [
      ['NAME', 4, 6],
      ['NAME', 6, 8],
    ];
    expect(await spansOf(false)).toEqual([names, []]);
    expect(await spansOf(true)).toEqual([[['TEACHER', 2, 3], ...names], []]);

    const words = Array.from({ length: 100_000 }, (_, word): string => (word % 1000 === 999 ? 'oslo' : 'we'));
    const long = { ...documentOf(''), ...joinWords(words.with(5, '!?'.repeat(2000)).with(6, '\u200b')) };
    const found = at(await tagger.tag([long], { threshold: 0.5 }), 0).filter(({ firstWord }) => firstWord > 6);
    expect(found.map(({ firstWord }) => words[firstWord])).toEqual(Array(100).fill('oslo'));
  } finally {
    tagger.close();
  }
}, 60_000);

test('a rule can be switched on a trained run, which is only decoded again', async () => {
  await box.copy('a', 'ruled');
  const again = await box.run(train('ruled', '--set skipRules=[]'));
  expect(again).toContain('Fold 1: already finished');
  expect(again).toMatch(/Without rules: micro_f5 (0\.9|1\.0).*\n {2}Rule no-lima: -0\.\d+/);
  expect((await metricsOf('ruled')).oof).toBeLessThan((await metricsOf('a')).oof);
  await box.run('submit --run ruled');
  expect(await scoreOf('ruled/submission.csv')).toBeLessThan(await scoreOf('stored.csv'));
  expect(await box.refusal(train('ruled', '--set skipRules=["no-lama"]'))).toContain('no-lima');
});

test('a first stage and augmented folds, interrupted in each, end as an unbroken run does', async () => {
  const more =
    '--epochs 2 --only-fold 0 --set firstStageEpochs=4 --set mixedExtra=4 --set swapShare=0.5 --set maskPieces=0.05 ' +
    '--set dropout=0.1 --set recurrent=lstm-gru --set loss=focal --set outsideWeight=0.5 --set adversary=fgm';
  expect(await box.run(train('whole', more))).toContain('First stage: finished');
  for (const stopAt of ['First stage: epoch 1', 'Fold 0: epoch 1']) {
    const onOutput = (line: string) => line.includes(stopAt) && process.emit('SIGINT', 'SIGINT');
    expect((await box.attempt(train('broken', more), { onOutput })).code).not.toBe(0);
  }
  expect(await box.run(train('broken', more))).toMatch(/^(?![^]*First stage)[^]*Fold 0: Resuming/);
  const [whole, broken] = [await box.contents('whole'), await box.contents('broken')];
  for (const file of ['first-stage/model.safetensors', 'fold-0/model.safetensors', 'fold-0/oof.arrow']) {
    expect(broken[file]).toBe(z.string().parse(whole[file]));
  }
}, 120_000);

test('a blend favours the better run, and predicts afresh without its members', async () => {
  await box.run(train('weak', '--epochs 1 --set learningRate=0.001 --set frozenLayers=1 --set spaceToken=false'));
  await box.copy('a', 'strong');
  await box.run('blend --run weak --run strong --method weights --out blend');
  const { weights } = z.object({ weights: z.array(z.number()) }).parse(await box.json('blend/blend.json'));
  expect(weights[1]).toBeGreaterThan(0.9);
  expect((await metricsOf('blend')).oof).toBeGreaterThan(0.95);
  expect(await box.refusal('blend --run a --run whole --out no')).toContain('not validated on the same documents');
  await rm(box.path('strong'), { recursive: true });
  await rename(box.path('blend'), box.path('blend-moved'));
  await box.run('submit --run blend-moved --output blend-stored.csv');
  await box.run('submit --run blend-moved --data other --output blend-fresh.csv');
  expect(await text('blend-fresh.csv')).toBe(await text('blend-stored.csv'));
}, 60_000);

test('score counts a wrong prefix twice, and a vote keeps what half of the submissions have', async () => {
  const truth = [{ document: 7, tokens: ['ana', 'lee', 'in', 'oslo'], labels: ['B-NAME', 'I-NAME', 'O', 'B-CITY'] }];
  await writeFile(box.path('truth.json'), JSON.stringify(truth));
  const write = (name: string, lines: string) => writeFile(box.path(name), `document,token,label\n${lines}`);
  await write('1.csv', '7,0,B-NAME\n7,1,B-NAME\n7,2,B-CITY\n');
  await write('2.csv', '7,0,B-NAME\n7,1,I-NAME\n7,3,B-CITY\n');
  await write('3.csv', '7,1,I-NAME\n7,3,B-CITY\n');
  await write('beyond.csv', '7,4,B-NAME\n');
  expect(await scoreOf('1.csv', 'truth.json')).toBeCloseTo(26 / (26 + 25 * 2 + 2), 5);
  await box.run('blend --submission 1.csv --submission 2.csv --submission 3.csv --output vote.csv');
  expect(await scoreOf('vote.csv', 'truth.json')).toBe(1);
  expect(await box.refusal('score --truth truth.json --submission beyond.csv')).toContain('has 4 tokens');
});

test('corrections change the labels, and count as an input of the run', async () => {
  await writeFile(box.path('fix.csv'), 'document,token,label\n100,0,B-PET\n');
  expect(await box.run(`prepare-data --data data --out fixed ${TINY} --corrections fix.csv`)).toMatch(
    /corrections changed 1 label.\nEntities: .*PET 1/,
  );
  expect(await box.refusal(train('a', '--corrections fix.csv'))).toContain('changed since: the corrections');
  await writeFile(box.path('fix.csv'), 'document,token,label\n9,0,O\n');
  expect(await box.refusal(train('b', '--corrections fix.csv'))).toContain('has no document "9"');
});

test('a new encoder is made from the documents, and settings that cannot work are refused', async () => {
  const made = '--set model=new --set newLayers=1 --set newWidth=8 --set newHeads=1 --set pretrainEpochs=1';
  expect(await box.run(train('new', `${made} --epochs 1 --folds 1`))).toMatch(
    /Pre-training: finished[^]*Fold 0: finished/,
  );
  expect(await box.refusal(train('b', '--set overlap=22'))).toContain('would not advance');
  expect(await box.refusal(train('b', '--set model=tfidf'))).toContain('TF-IDF cannot tag');
  expect(await box.refusal(train('b', '--set swapTypes=["NAMES"]'))).toContain('NAME');
}, 60_000);
