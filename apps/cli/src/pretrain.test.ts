import { existsSync } from 'node:fs';
import { appendFile, readFile, rm, writeFile } from 'node:fs/promises';
import { at, writeWhole } from '@medalist/core';
import { rowOf } from '@medalist/data';
import { openEncoderWeights, readEncoderConfig } from '@medalist/models';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createCompetition, TINY_NEW } from '../fixtures/unlabelled-app.ts';
import { createWorkspace, tickets } from '../fixtures/workspace.ts';

const TRAIN = 'train --data data';
const PRETRAIN = 'pretrain --data data --set pretrainSaveSteps=[3]';

let space: Awaited<ReturnType<typeof createCompetition>>;

const modelsIn = async (folder: string) =>
  Object.entries(await space.contents(folder)).filter(([name]) => name.endsWith('model.safetensors'));
const wordsOf = async (folder: string) =>
  (await readFile(space.path(`${folder}/vocab.txt`), 'utf8')).trim().split('\n');

function weight(folder: string, name: string): Float32Array {
  const weights = openEncoderWeights(space.path(folder), readEncoderConfig(space.path(folder)));
  onTestFinished(() => weights.close());
  return weights.read(name).values;
}

async function interrupt(line: string): Promise<void> {
  const onOutput = (text: string) => {
    if (text.startsWith('Pre-training: epoch 1')) process.emit('SIGINT');
  };
  expect((await space.attempt(line, { onOutput })).code).toBe(130);
}

beforeAll(async () => {
  space = await createCompetition();
  await space.run(`${TRAIN} --out run`);
  await space.run(`${PRETRAIN} --out model`);
});
afterAll(() => space.remove());

describe('train', () => {
  test("makes its vocabulary of every file's texts and of no label", async () => {
    const words = await wordsOf('run/tokenizer');
    expect(words).toEqual(expect.arrayContaining(['invoice', 'testword', 'loose', 'far']));
    expect(words).not.toContain('billing');
    expect((await space.json('run/run.json')).notes).toContain(
      "Corpus: 49 distinct texts of the data's rows, and 11 of 11 unlabelled texts.",
    );
  });

  test('equals pretrain followed by train, which pre-trains no more', async () => {
    const output = await space.run(`${TRAIN} --model model --out second`);
    expect(output).toContain('model is already pre-trained');
    expect(output).not.toContain('Pre-training:');
    const folds = (await modelsIn('run')).filter(([name]) => name.startsWith('fold'));
    expect(folds).toHaveLength(2);
    expect(await modelsIn('second')).toEqual(folds);
  });

  test('resumes its pre-training, which another fine-tuning setting keeps and another seed would lose', async () => {
    await interrupt(`${TRAIN} --out stopped --epochs 5`);
    const { seconds } = await space.json('stopped/metrics.json');
    expect(seconds).toBeGreaterThan(0);
    expect(await space.refusal(`${TRAIN} --model stopped/pretrained --out other`)).toContain('is not finished');
    expect(await space.refusal(`${TRAIN} --out stopped --seed 1`)).toMatch(/seed \(42 -> 1\).*--overwrite/);
    expect(await space.run(`${TRAIN} --out stopped`)).toContain('Pre-training: Resuming after step 4.');
    expect(await modelsIn('stopped')).toEqual(await modelsIn('run'));
  });

  test('refuses before it pre-trains or removes anything', async () => {
    await space.copy('run', 'kept');
    await space.copy('data', 'changed');
    await appendFile(space.path('changed/more.json'), '{"title": "new"}\n');
    await space.copy('data', 'broken');
    await appendFile(space.path('broken/more.json'), '{"title"\n');
    const refusals = {
      'train --data changed': 'changed since: the unlabelled texts',
      'train --data broken --overwrite': 'more.json, line 12',
      [`${TRAIN} --model tfidf`]: 'the model. Choose',
      [`${TRAIN} --model kept/pretrained --overwrite`]: 'is part of the run that this one would replace',
      [`${TRAIN} --overwrite --set classWeights=[1]`]: 'classWeights needs one weight',
      [`${TRAIN} --overwrite --set newHeads=3`]: 'heads',
    };
    for (const [line, message] of Object.entries(refusals)) {
      expect(await space.refusal(`${line} --out kept`)).toContain(message);
    }
    expect(await space.contents('kept')).toEqual(await space.contents('run'));
  });

  test("removes its own pre-training with --overwrite, and never a user's folder of that name", async () => {
    await space.copy('run', 'replaced');
    await space.run(`${TRAIN} --out replaced --model tfidf --overwrite`);
    expect(['pretrained', 'corpus.arrow'].filter((name) => existsSync(space.path(`replaced/${name}`)))).toEqual([]);
    await space.copy('model', 'replaced/pretrained');
    expect(await space.refusal(`${TRAIN} --out replaced --overwrite`)).toContain('pretrained is not part of a run');
    await space.run('prepare-data --data data --out replaced --model replaced/pretrained --overwrite');
    expect(await space.contents('replaced/pretrained')).toEqual(await space.contents('model'));
  });

  test('leaves a run that submits without its pre-training', async () => {
    await space.copy('run', 'light');
    for (const name of ['pretrained', 'corpus.arrow']) await rm(space.path(`light/${name}`), { recursive: true });
    await space.copy('data', 'fresh');
    await appendFile(space.path('fresh/test.csv'), 'c,parcel\n');
    expect(await space.run('submit --run light --data fresh')).toContain('Wrote 3 rows');
  });

  test('keeps the nearest unlabelled texts, and reads those of --unlabelled', async () => {
    await writeFile(space.path('added.csv'), 'text\nmy parcel is late again added\n');
    await space.run('prepare-data --data data --out near --set nearestTexts=11 --unlabelled added.csv');
    const words = await wordsOf('near/tokenizer');
    expect(['loose', 'added', 'far'].filter((word) => words.includes(word))).toEqual(['loose', 'added']);
  });
});

describe('pretrain', () => {
  test('resumes to the same bits, and leaves only the models and their scalars', async () => {
    await interrupt(`${PRETRAIN} --out halted`);
    expect(await space.run(`${PRETRAIN} --out halted`)).toContain('Resuming after step 4.');
    expect(await modelsIn('halted')).toEqual(await modelsIn('model'));
    const files = ['config.json', 'model.safetensors', 'pretraining.json', 'tokenizer_config.json', 'vocab.txt'];
    const events = 'events.out.tfevents.medalist';
    const expected = [...files, events, ...files.map((name) => `step-3/${name}`)];
    const tag = 'epoch/masked-token accuracy';
    expect((await readFile(space.path(`halted/${events}`), 'latin1')).split(tag).length - 1).toBe(2);
    expect(Object.keys(await space.contents('halted')).sort()).toEqual(expected.sort());
  });

  test('replaces only its own work, and only when told to', async () => {
    await space.copy('model', 'again');
    await writeWhole(space.path('again/notes.txt'), 'mine');
    const before = await space.contents('again');
    expect(await space.run(`${PRETRAIN} --out again`)).toContain('already finished');
    expect(await space.refusal(`${PRETRAIN} --out again --epochs 1`)).toContain('pretrainEpochs (2 -> 1)');
    expect(await space.refusal(`${PRETRAIN} --out again --model again/step-3 --overwrite`)).toContain('would be lost');
    expect(await space.refusal(`${PRETRAIN} --out again --model tfidf`)).toContain('cannot be pre-trained');
    for (const out of ['encoder', 'run', 'run/pretrained', 'again/step-3']) {
      expect(await space.refusal(`${PRETRAIN} --out ${out} --overwrite`)).toContain('this command did not write');
    }
    expect(await space.contents('again')).toEqual(before);

    await space.run('pretrain --data data --out again --epochs 0 --set wordVectors=word2vec --overwrite');
    expect((await modelsIn('again')).map(([name]) => name)).toEqual(['model.safetensors']);
    expect(existsSync(space.path('again/notes.txt'))).toBe(true);
    expect(Object.keys(await space.contents('again')).join()).not.toContain('tfevents');
    await space.run('pretrain --data data --out random --epochs 0');
    expect(weight('again', 'embeddings.words')).not.toEqual(weight('random', 'embeddings.words'));
  });

  test('goes on from a model of its own, with that vocabulary', async () => {
    const options = '--set pretrainLearningRate=1e-12 --set nearestTexts=0 --set wordVectors=word2vec';
    await space.run(`pretrain --data data --model model/step-3 --out on --epochs 1 ${options} --set vocabulary=corpus`);
    expect(await wordsOf('on')).toContain('far');
    const start = [...weight('model/step-3', 'embeddings.words')];
    expect([...weight('on', 'embeddings.words')]).toEqual(start.map((value): unknown => expect.closeTo(value, 6)));
  });

  test("lends a new vocabulary a pretrained model's vectors, each to one word", async () => {
    await space.run('pretrain --data data --model encoder --out mapped --epochs 0 --set vocabulary=corpus');
    const { hiddenWidth, vocabSize } = readEncoderConfig(space.path('encoder'));
    const rowsOf = (folder: string, count: number) => {
      const table = weight(folder, 'embeddings.words');
      return Array.from({ length: count }, (_, id) => rowOf(table, id, hiddenWidth).join());
    };
    const [theirs, words] = [rowsOf('encoder', vocabSize), await wordsOf('mapped')];
    const lenders = rowsOf('mapped', words.length).map((row) => theirs.indexOf(row));
    expect(words).toContain('testword');
    expect(new Set(lenders.filter((id) => id >= 0)).size).toBe(words.length);
    expect(at(await wordsOf('encoder'), at(lenders, words.indexOf('[MASK]')))).toBe('[MASK]');
  });
});

test('medalist pre-trains a NEZHA on a file without labels, and fine-tunes it', async () => {
  const own = await createWorkspace();
  onTestFinished(own.remove);
  await own.csv(
    'texts.csv',
    tickets(200, 1).map(({ body }) => ({ body })),
  );
  await own.csv('tickets.csv', tickets(90));
  await writeFile(own.path('tiny.json'), JSON.stringify({ ...TINY_NEW, newFamily: 'nezha', pretrainTask: 'simcse' }));
  expect(await own.refusal('pretrain texts.csv --text bod --out model --config tiny.json')).toContain('"body"');
  const output = await own.run(
    'pretrain texts.csv --text body --out model --config tiny.json --set pretrainLearningRate=0.01',
  );
  const losses = [...output.matchAll(/train loss ([\d.]+).*masked-token accuracy/g)].map(([, loss]) => Number(loss));
  expect(losses).toHaveLength(10);
  expect(at(losses, 9)).toBeLessThan(0.8 * at(losses, 0));
  await own.run(
    'train tickets.csv --text body --label queue --config tiny.json --model model --out run --set learningRate=0.003',
  );
  expect((await own.scores('run')).queue?.oof).toBeGreaterThan(0.8);
});
