import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { at, createRandom, pick, shuffled } from '@medalist/core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runModel, runPipeline } from '../../../../packages/tokenize/test/served.ts';
import { createWorkspace, FILLER, LEARN, LINEAR, tickets, type Workspace } from '../../fixtures/workspace.ts';
import { load, loadAnswerer, loadTagger } from '../index.ts';

const NEW = tickets(6, 1);
/** The last two take several windows of 16 tokens, and the very last more than it may have. */
const TEXTS = [
  ...NEW.map(({ body }) => body),
  '',
  ...[5, 60].map((count) =>
    tickets(count, 2)
      .map(({ body }) => body)
      .join(' '),
  ),
];
const CLUES = ['invoice', 'refund', 'parcel'];

const near = (value: number): unknown => expect.closeTo(value, 4);

let work: Workspace;
beforeAll(async () => {
  work = await createWorkspace();
  await work.csv('tickets.csv', tickets(90));
  await work.csv('new.csv', NEW);
});
afterAll(() => work.remove());

const train = (options: string) => work.run(`train tickets.csv --text body --epochs 3 ${LEARN} ${options}`);

async function predictions(run: string, inputs: readonly (string | object)[]) {
  const model = await load(work.path(run));
  return model.predict(inputs).finally(() => model.close());
}

describe('a default classifier', () => {
  beforeAll(() => train('--label queue --out run --set maxTokens=16 --set maxWindows=4'));

  test("pipeline() gives predict's calibrated probabilities, on long texts too", async () => {
    expect(await work.run('export run --format onnx --out served')).toMatch(
      /Wrote served\. On made-up rows, .* fp32\.\n$/,
    );
    const found = await runPipeline('text-classification', work.path('served'), [TEXTS, { topk: 3 }]);
    for (const [row, { queue }] of (await predictions('run', TEXTS)).entries()) {
      if (queue?.kind !== 'class') throw new Error('queue is a class.');
      expect(at(found, row)[0]?.label).toBe(queue.label);
      for (const { label, score } of at(found, row)) expect(queue.probabilities[label]).toEqual(near(score));
    }
  });

  test('the Hugging Face folder is a standard classifier, and says what differs', async () => {
    const said = await work.run('export run --format hf --out hf');
    expect(said).toMatch(/AutoModelForSequenceClassification loads it.*beyond 16 tokens is truncated.*float32/s);
    expect(await readFile(work.path('hf/README.md'), 'utf8')).toContain('beyond 16 tokens is truncated');
    expect(await work.json('hf/config.json')).toMatchObject({
      architectures: ['BertForSequenceClassification'],
      id2label: { 0: 'billing', 1: 'login', 2: 'shipping' },
    });
    expect(await work.json('hf/tokenizer_config.json')).toMatchObject({ model_max_length: 16, pad_token: '[PAD]' });
  });

  test('the encoder alone can be trained again', async () => {
    await work.run('export run --format hf --encoder-alone --out bare');
    await work.run(
      `train tickets.csv --text body --label queue --epochs 1 --out again ${LEARN.replace('encoder', 'bare')}`,
    );
    expect(await work.json('again/metrics.json')).toMatchObject({ complete: true });
  });

  test('nothing is replaced, and a failure leaves no file', async () => {
    await mkdir(work.path('mine'));
    await writeFile(work.path('mine/README.md'), 'mine');
    const before = await work.contents('.');
    expect(await work.refusal('export run --format hf --out mine')).toContain('is not empty');
    expect(await work.refusal('export run --format hf --out new.csv')).toContain('is a file');
    expect(await work.refusal('export run --format hf --out run/tokenizer/hf')).toContain('belongs to the run');
    expect(await work.refusal('export run --format pt --out pt')).toContain('--format hf or --format onnx');
    expect(await work.contents('.')).toEqual(before);

    await work.copy('run', 'broken');
    await rm(work.path('broken/calibration.json'));
    expect(await work.refusal('export broken --format hf --out none')).toContain('calibration.json');
    expect(await readdir(work.path('none'))).toEqual([]);
  });
});

test('several targets of a pair: ONNX has them all, and the other folder holds the encoder alone', async () => {
  await train('--text id --label queue --label tags --label hours --out many');
  expect(await work.run('export many --format hf --out many-hf')).toMatch(
    /encoder alone.*cannot express several targets/,
  );
  expect(await work.run('export many --format onnx --out many-onnx')).toContain(
    'input_ids, attention_mask, token_type_ids',
  );
  const column = (name: 'body' | 'id') => NEW.map((row) => row[name]);
  const found = await runModel(work.path('many-onnx'), column('body'), column('id'));
  for (const [row, answers] of (await predictions('many', NEW)).entries()) {
    for (const [name, answer] of Object.entries(answers)) {
      if (answer.kind === 'regression')
        expect(found[`value_${name}`]?.[row]).toEqual([expect.closeTo(answer.value, 1)]);
      else expect(found[`p_${name}`]?.[row]).toEqual(Object.values(answer.probabilities).map(near));
    }
  }
});

test('of several folds, it takes a named one or the refit', async () => {
  const options = '--label queue --out folds --folds 2 --set tfidfShare=null';
  await train(options);
  expect(await work.refusal('export folds --format onnx --out fold')).toMatch(/--fold \(0, 1\).*refit=true/);
  expect(await work.refusal('export folds --format onnx --out fold --fold 2')).toContain('--fold takes 0, 1.');
  expect(await work.run('export folds --format onnx --out fold --fold 1')).toContain('Compare with predict --fold 1.');
  await work.run('predict folds new.csv --fold 1 --output fold.csv');
  const found = await runPipeline('text-classification', work.path('fold'), [TEXTS.slice(0, NEW.length), { topk: 2 }]);
  for (const [row, { queue, queue_confidence: confidence }] of (await work.rows('fold.csv')).entries()) {
    const { label, score } = at(at(found, row), 0);
    // The file's confidence is rounded down to four places.
    expect([label, score - 5e-5]).toEqual([queue, expect.closeTo(Number(confidence), 3.9)]);
  }
  await train(`${options} --set refit=true`);
  expect(await work.run('export folds --format hf --out refit')).toContain('the refit on all rows');
});

test('TF-IDF and blends are refused or named', async () => {
  await work.run(`train tickets.csv --text body --label queue --out linear ${LINEAR}`);
  expect(await work.refusal('export linear --format onnx --out no')).toContain('only a TF-IDF model');
  await train('--label queue --out mixed --set tfidfShare=0.5');
  expect(await work.run('export mixed --format hf --out mixed-hf')).toMatch(/TF-IDF model.*0\.5.*left out/);
  await work.run('blend --run linear --run mixed --out blend');
  expect(await work.refusal('export blend --format onnx --out no')).toContain('is a blend');
  expect(existsSync(work.path('no'))).toBe(false);
});

/** Each has one clue among other words. */
function sentences(count: number, seed: number) {
  const random = createRandom(seed);
  return Array.from({ length: count }, () => {
    const clue = pick(CLUES, random);
    return { clue, tokens: shuffled([clue, ...shuffled(FILLER, random).slice(0, 4)], random) };
  });
}

test("a tagger's pipeline() finds predict's entities", async () => {
  const rows = sentences(80, 0).map(({ clue, tokens }) => ({
    tokens,
    tags: tokens.map((word) => (word === clue ? `B-${clue}` : 'O')),
  }));
  await work.jsonl('tagged.jsonl', rows);
  await work.run(`train tagged.jsonl --task tag --out tagger --epochs 6 ${LEARN}`);
  await work.run('export tagger --format onnx --out tagger-onnx');
  const texts = sentences(5, 1).map(({ tokens }, row) => tokens.slice(row % 2).join(' '));
  const tagger = await loadTagger(work.path('tagger'));
  const expected = await tagger.tag(texts).finally(() => tagger.close());
  expect(expected.flat()).not.toEqual([]);
  const found = await runPipeline('token-classification', work.path('tagger-onnx'), [texts]);
  expect(found.map((row) => row.map(({ entity, word, score }) => [entity, word, score]))).toEqual(
    expected.map((row) =>
      row.map(({ type, text, confidence }): unknown[] => [`B-${type}`, text, expect.closeTo(confidence, 3)]),
    ),
  );
  expect(await work.run('export tagger --format hf --out tagger-hf')).toContain('AutoModelForTokenClassification');
});

test("a span model's pipeline() gives predict's answers", async () => {
  const questions = (count: number, seed: number) =>
    sentences(count, seed).map(({ clue, tokens }, id) => {
      const context = tokens.join(' ');
      return { id, question: 'help', context, answers: [{ text: clue, answer_start: context.indexOf(clue) }] };
    });
  await work.jsonl('questions.jsonl', questions(100, 0));
  await work.run(`train questions.jsonl --task span --out answers --epochs 8 ${LEARN}`);
  expect(await work.run('export answers --format onnx --out answers-onnx')).toContain('type_logits');
  const answerer = await loadAnswerer(work.path('answers'));
  const rows = questions(2, 1).map(({ question, context }) => ({ question, context }));
  const expected = await answerer.answer(rows).finally(() => answerer.close());
  for (const [row, { question, context }] of rows.entries()) {
    const { answer } = await runPipeline('question-answering', work.path('answers-onnx'), [question, context]);
    expect(answer).toBe(at(expected, row).text);
  }
  expect(await work.run('export answers --format hf --out answers-hf')).toMatch(/QuestionAnswering.*type head/s);
});
