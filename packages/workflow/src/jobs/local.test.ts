import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { at } from '@medalist/core';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { createJobsSandbox, type JobsSandbox, PATIENTLY, STAGED } from '../../test/jobs.ts';
import { readClaims } from '../run/lock.ts';

const TRAIN = `train ${STAGED} --out run --executor local --workers 2`;

let box: JobsSandbox;

beforeAll(async () => {
  box = await createJobsSandbox();
});
afterAll(() => box.remove());

const liveClaims = async () => (await readClaims(box.path('run'))).filter(({ isAlive }) => isAlive);
const text = (name: string) => readFile(box.path(name), 'utf8');

// Each test goes on with the run that the one before left.

test('a worker that the system kills costs no other job, and is named with its log and a remedy', async () => {
  await box.slowDown();
  const training = box.attempt(TRAIN);
  await box.sees('run', /First stage: finished\nFold 0: running, step \d+.*\nFold 1: running, step \d+/);
  expect(await box.refusal(TRAIN)).toContain('is in use by process');
  expect(await box.refusal(`train ${STAGED} --out run --overwrite`)).toContain('is in use by process');

  await box.kill('run', 'fold-0');
  await box.speedUp();
  const { code, output, error } = await training;
  expect(code).toBe(1);
  expect(output).toMatch(/Fold 1: finished, micro_f5 \d\.\d+/);
  expect(error).toMatch(
    /^Fold 0: failed\..*maxBatchTokens.*--workers\. Log: run\/medalist-jobs\/1\/job-2\.log\n1 of 4 jobs/,
  );
  expect(await text('run/medalist-jobs/1/job-2.log')).toContain('Fold 0: step 1/');
  expect(await box.json('run/metrics.json')).toMatchObject({ finishedFolds: [1] });
}, 240_000);

test('Ctrl+C stops the workers after a checkpoint', async () => {
  await box.slowDown();
  const training = box.attempt(TRAIN);
  await box.sees('run', /Fold 0: running, step/);
  process.emit('SIGINT');
  const { code, output } = await training;
  expect(code).toBe(130);
  expect(output).toContain('1 job to do');
  expect(existsSync(box.path('run/fold-0/checkpoint.safetensors'))).toBe(true);
  expect(await liveClaims()).toEqual([]);
  expect(await box.run('status run')).toMatch(/Fold 0: stopped\n[^]*3 of 4 jobs finished[^]*Nothing is running/);
});

test('the workers of a killed parent stop too', async () => {
  const args = [...process.execArgv, at(process.argv, 1), ...TRAIN.split(' ')];
  const parent = spawn(process.execPath, args, { env: { ...process.env, INIT_CWD: box.path('.') }, stdio: 'ignore' });
  onTestFinished(() => void parent.kill('SIGKILL'));
  await box.sees('run', /Fold 0: running, step/);
  parent.kill('SIGKILL');
  await vi.waitFor(async () => expect(await liveClaims()).toEqual([]), PATIENTLY);
  expect(await text('run/medalist-jobs/3/job-2.log')).toContain('Stopping once the checkpoint is written');
  expect(existsSync(box.path('run/fold-0/result.json'))).toBe(false);
});

test('the same command again ends with the bits of an undisturbed run in one process', async () => {
  await box.speedUp();
  expect(await box.run(TRAIN)).toMatch(/run: out-of-fold micro_f5 \d\.\d+\.\nReport: run\/report\.html/);
  await box.run(`train ${STAGED} --out plain`);
  const results = await box.results('run');
  expect(Object.keys(results)).toEqual(expect.arrayContaining(['fold-0/model.safetensors', 'fold-1/oof.arrow']));
  expect(results).toEqual(await box.results('plain'));
  expect((await readdir(box.path('run'))).filter((name) => name.startsWith('.'))).toEqual([]);
  expect(await box.run(TRAIN)).toContain('Every job is already finished');
});

test('a job left over from an earlier launch leaves a run of other settings alone', async () => {
  await box.run(`prepare-data ${STAGED} --out run --set learningRate=0.01 --overwrite`);
  expect(await box.refusal('job run/medalist-jobs/1 0')).toContain('has changed since this job was planned');
  expect(await box.run('job run/medalist-jobs/1 2')).toContain('It needs the pre-training');
  expect(existsSync(box.path('run/pretrained'))).toBe(false);
});

test('status reads a run that no executor trained', async () => {
  await rm(box.path('plain/fold-1/result.json'));
  expect(await box.run('status plain')).toMatch(/Fold 0: finished, micro_f5 \d\.\d+\nFold 1: not started\n3 of 4/);
  expect(await box.refusal('status data')).toContain('holds no run and no jobs');
});
