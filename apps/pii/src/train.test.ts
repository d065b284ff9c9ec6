import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { at } from '@medalist/core';
import { runCommand } from '@medalist/workflow';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { createSandbox, TINY } from '../../../packages/workflow/test/sandbox.ts';
import { startChatServer } from '../fixtures/chat-server.ts';
import { markedEssay } from '../fixtures/marked.ts';
import { pii } from './app.ts';
import { writeEssays } from './essays.ts';

const SAMPLE = 'datasets/pii/sample';
const HEADER = 'row_id,document,token,label';
const set = (settings: string) => settings.replace(/\S+/g, '--set $&');

let space: Awaited<ReturnType<typeof createSandbox>>;
const read = (name: string) => readFile(space.path(name), 'utf8');

async function scoreOf(truth: string, submission: string): Promise<number> {
  return Number((await space.run(`score --truth ${truth} --submission ${submission}`)).replace('micro_f5', ''));
}

const metricsOf = async (run: string) =>
  z
    .object({
      metric: z.literal('micro_f5'),
      oof: z.number(),
      tagging: z.object({
        types: z.looseObject({}),
        rules: z.looseObject({}),
        withoutRules: z.object({ score: z.number() }),
      }),
    })
    .parse(await space.json(`${run}/metrics.json`));

beforeAll(async () => {
  space = await createSandbox((invocation) => runCommand(pii, invocation));
  await space.copy(resolve(import.meta.dirname, '../../..', SAMPLE), SAMPLE);
});
afterAll(() => space.remove());

describe('score', () => {
  async function submit(rows: readonly string[]): Promise<void> {
    await writeEssays(space.path('truth.json'), [
      markedEssay(`[NAME_STUDENT ${'Ada '.repeat(9)}Obi] or [NAME_OTHER Bo Li] .`, 7),
    ]);
    await writeFile(space.path('made.csv'), [HEADER, ...rows.map((row, index) => `${index},${row}`)].join('\n'));
  }

  test('counts a wrong type or prefix as a false positive and a false negative, and a decoy as O', async () => {
    const right = [2, 3, 4, 5, 6, 7, 8, 9].map((token) => `7,${token},I-NAME_STUDENT`);
    await submit(['7,0,B-EMAIL', '7,1,B-NAME_STUDENT', ...right, '7,11,B-NAME_STUDENT', '7,12,I-NAME_STUDENT']);
    expect(await scoreOf('truth.json', 'made.csv')).toBeCloseTo((26 * 8) / (26 * 8 + 25 * 2 + 4), 5);
  });

  test.each([
    ['7,0,B-STUDENT_NAME', /line 2: "B-STUDENT_NAME" is no label/],
    ['7,-1,B-EMAIL', /line 2: token -1/],
  ])('refuses the row %s', async (row, message) => {
    await submit([row]);
    expect(await space.refusal('score --truth truth.json --submission made.csv')).toMatch(message);
  });
});

describe('quick', () => {
  // The sandbox's encoder is too narrow to learn fifteen classes.
  const encoder = `--model new ${set('newLayers=1 newWidth=32 newFeedForwardWidth=32 pretrainEpochs=0')}`;
  const training = set(
    'generatedEssays=500 generatedWords=1 batchRows=4 firstStageLearningRate=0.01 headLearningRate=0.01',
  );
  const line = `train ${TINY.replace('--model encoder', encoder)} --folds 2 ${training}`;
  beforeAll(() => space.run(`${line} --epochs 1 --out run`));

  test('learns, and scores every type and every rule', async () => {
    const { oof, tagging } = await metricsOf('run');
    expect(Math.min(oof, tagging.withoutRules.score)).toBeGreaterThan(0.2);
    expect(Object.keys(tagging.types)).toHaveLength(7);
    expect(Object.keys(tagging.rules)).toHaveLength(12);
  });

  test('without its rules and filters, it scores what it said that it would', async () => {
    const { tagging } = await metricsOf('run');
    await space.copy('run', 'bare');
    const skips = `skipRules=${JSON.stringify(Object.keys(tagging.rules))} skipFilters=["sentence-roles","logit-trees"]`;
    await space.run(`${line} --epochs 1 --out bare ${set(skips)}`);
    expect((await metricsOf('bare')).oof).toBeCloseTo(tagging.withoutRules.score, 6);
  });

  test("submits in the competition's format, and the stored models give the same afresh", async () => {
    await space.run('submit --run run --output stored.csv');
    const [header, ...rows] = (await read('stored.csv')).trimEnd().split('\n');
    expect(header).toBe(HEADER);
    rows.forEach((row, index) => expect(row).toMatch(new RegExp(`^${index},6\\d,\\d+,[BI]-(?!\\w+OTHER)\\w+$`)));
    expect(await scoreOf(`${SAMPLE}/test.json`, 'stored.csv')).toBeGreaterThan(0.1);

    await space.copy(SAMPLE, 'other');
    await writeFile(space.path('other/test.json'), `${await read(`${SAMPLE}/test.json`)}\n`);
    expect(await space.run('submit --run run --data other --output fresh.csv')).toContain('afresh');
    expect(await read('fresh.csv')).toBe(await read('stored.csv'));
  });

  test('blends with another run', async () => {
    await space.run(`${line} --epochs 1 --out second --set generatedEssays=20`);
    await space.run('blend --run run --run second --out blended');
    expect(await space.run('submit --run blended')).toMatch(/Wrote \d+ rows/);
  });

  test("redacts somebody else's email too", async () => {
    const { output } = await space.attempt('redact run', { input: 'Her email is jo@clinic.org\n' });
    expect(output).toMatch(/\[\w+\]\n$/);
    expect(output).not.toContain('clinic');
  });

  test('has its false positives paraphrased into essays that train', async () => {
    const server = await startChatServer((prompt) => `Put simply, ${at(prompt.split('alone.\n\n'), 1)}`);
    onTestFinished(server.close);
    const output = await space.run(
      `generate --run run --count 5 --output more.json --endpoint ${server.endpoint} --llm small`,
    );
    expect(output).toMatch(/Paraphrasing \d+ false positives/);
    expect(await read('more.json')).toContain('Put simply');
    await space.run(`prepare-data ${TINY} --out more --extra-data more.json --set generatedEssays=0`);
  });
});

test('the competition preset runs every part of the published recipe on the sample', async () => {
  await space.run(`train ${TINY} --preset competition --out full --only-fold 0 ${set('generatedEssays=4 maxSteps=2')}`);
  expect(await space.run('submit --run full')).toMatch(/Wrote \d[\d,]* rows/);
});

test('pretrain gives an encoder that train takes', async () => {
  await space.run(`pretrain ${TINY} --out adapted --set pretrainMaxSteps=2`.replace(' --set frozenLayers=0', ''));
  const line = `train ${TINY.replace('encoder', 'adapted')} --out tuned --only-fold 0`;
  expect(await space.run(`${line} ${set('generatedEssays=0 firstStageEpochs=0 maxSteps=1')}`)).toContain('micro_f5');
});
