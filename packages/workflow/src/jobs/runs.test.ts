import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { at } from '@medalist/core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { createJobsSandbox, type JobsSandbox, NOTES } from '../../test/jobs.ts';

let box: JobsSandbox;

beforeAll(async () => {
  box = await createJobsSandbox();
});
afterAll(() => box.remove());

const trial = z.object({
  ...{ run: z.string(), settings: z.record(z.string(), z.string()), state: z.string() },
  ...{ oof: z.number().nullable(), firstFold: z.number().nullable() },
});
const trialsOf = async (out: string) => z.array(trial).parse((await box.json(`${out}/sweep.json`)).trials);

test('seeds times models are runs on the same folds, which the printed command blends', async () => {
  await box.copy('encoder', 'other/encoder');
  const options = `${NOTES.replace('--model encoder ', '')} --epochs 1`;
  const output = await box.run(`train ${options} --out many --seeds 1,2 --models encoder,other/encoder`);
  const names = ['encoder-seed-1', 'encoder-seed-2', 'other-encoder-seed-1', 'other-encoder-seed-2'];
  const [first, second] = [await box.results(`many/${at(names, 0)}`), await box.results(`many/${at(names, 1)}`)];
  expect(second['folds.arrow']).toBe(first['folds.arrow']);
  expect(second['fold-0/model.safetensors']).not.toBe(first['fold-0/model.safetensors']);

  await box.run(at(/To combine them: (.*)/.exec(output) ?? [], 1));
  const members = names.map((name) => ({ name: `many/${name}` }));
  expect(await box.json('many/blend/run.json')).toMatchObject({ blend: { mixedFolds: false, members } });
});

const SWEEP = `sweep ${NOTES} --out sweep --set pretrainEpochs=1 --epochs 4 --keep 2`;

test('a sweep pre-trains once, drops its losers after one fold, and ranks the rest', async () => {
  const output = await box.run(`${SWEEP} --vary learningRate=1e-6,0.03,1e30,0.003`);
  expect(output.match(/Pre-training: finished/g)).toHaveLength(1);
  expect(output).toMatch(/Best: sweep\/trial-\w+, with --set learningRate=0\.03\nIts score is optimistic/);
  expect(output).toMatch(/Fold 0 of trial-\w+: failed\..*learningRate/);

  const trials = await trialsOf('sweep');
  expect(trials.map(({ settings, state }) => [settings.learningRate, state])).toEqual([
    ['0.03', 'complete'],
    ['0.003', 'complete'],
    ['1e-6', 'dropped'],
    ['1e30', 'unfinished'],
  ]);
  expect(await box.json(`sweep/${at(trials, 0).run}/metrics.json`)).toMatchObject({ oof: at(trials, 0).oof });
  expect(existsSync(box.path(`sweep/${at(trials, 2).run}/fold-1`))).toBe(false);
  expect(await box.run('status sweep')).toContain('Best: ');

  // The winner borrowed its prepared files and its pre-training.
  await box.run(`train ${NOTES} --out alone --set pretrainEpochs=1 --epochs 4 --set learningRate=0.03`);
  expect(await box.results(`sweep/${at(trials, 0).run}`)).toEqual(await box.results('alone'));
});

test('a wider sweep trains only what is new', async () => {
  const output = await box.run(`${SWEEP} --vary learningRate=2e-6,1e-6,0.03,0.003`);
  expect(output.match(/^(Fold \d|Pre-training): finished/gm)).toEqual(['Fold 0: finished']);
  expect((await trialsOf('sweep')).map(({ state }) => state)).toEqual(['complete', 'complete', 'dropped', 'dropped']);
});

test.each([
  ['train --executor locl', 'Did you mean'],
  ['train --devices 0', '--devices is for --executor local'],
  ['train --executor local --slurm time=5', '--slurm is for --executor slurm'],
  ['train --executor local --devices 0', 'device is cpu'],
  ['train --executor local --workers 0', 'a whole number from 1'],
  ['train --executor slurm --slurm output=x', 'Medalist sets output itself'],
  ['train --seeds 1,1', 'name each seed once'],
  ['train --seeds 1,x', 'seed cannot be "x"'],
  ['train --seeds 1,2 --seed 3', 'not both'],
  ['sweep --vary epoch=1,2', 'there is no setting "epoch"'],
])('%s is refused before anything is written', async (line, message) => {
  expect(await box.refusal(`${line} ${NOTES} --out refused`)).toContain(message);
  expect(existsSync(box.path('refused'))).toBe(false);
});

test('trials on different folds are refused', async () => {
  expect(await box.refusal(`sweep ${NOTES} --out folds --vary folds=2,3`)).toContain('cannot be compared');
});

test("a run, and a file of the user's, are left as they are", async () => {
  const before = await box.contents('alone');
  expect(await box.refusal(`train ${NOTES} --out alone --seeds 1,2`)).toContain('needs a folder for several');
  const bad = `train ${NOTES} --out alone --executor local --overwrite --set swapTypes=["PET"]`;
  expect(await box.refusal(bad)).toContain('swapTypes names "PET"');
  expect(await box.contents('alone')).toEqual(before);

  await mkdir(box.path('mine'));
  await writeFile(box.path('mine/sweep.json'), 'mine');
  expect(await box.refusal(`sweep ${NOTES} --out mine --vary epochs=1,2`)).toContain('would replace it');
  expect([await readdir(box.path('mine')), await readFile(box.path('mine/sweep.json'), 'utf8')]).toEqual([
    ['sweep.json'],
    'mine',
  ]);
});
