import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { createWorkspace, LINEAR, tickets, type Workspace } from '../fixtures/workspace.ts';

let space: Workspace;

beforeEach(async () => {
  space = await createWorkspace();
  await space.copy(join(import.meta.dirname, '../fixtures/run-format-3'), 'run');
});

afterEach(() => space.remove());

/** As a notebook gets a bundle: under another name, without execute bits, and with nothing in its environment. */
async function expectSameAnswers(run: string): Promise<void> {
  const moved = space.path('my $input/moved');
  await mkdir(space.path('my $input'));
  await rename(space.path('packed'), moved);
  execFileSync('find', [moved, '-type', 'f', '-exec', 'chmod', '444', '{}', '+']);
  expect(execFileSync('find', [moved, '-type', 'l'], { encoding: 'utf8' })).toBe('');
  await mkdir(space.path('tmp'));
  const env = { PATH: '/usr/bin:/bin', HOME: space.path('tmp'), TMPDIR: space.path('tmp') };
  const start = (...args: string[]) =>
    spawnSync('sh', [join(moved, 'predict.sh'), ...args], { cwd: space.path('.'), env, encoding: 'utf8' });

  expect(start('run/rows.csv', '--output', 'bundled.csv')).toMatchObject({ status: 0, stderr: '' });
  await space.run(`predict ${run} run/rows.csv --output direct.csv`);
  expect(await space.rows('bundled.csv')).toEqual(await space.rows('direct.csv'));
  const failed = start('absent.csv', '--output', 'other.csv');
  expect([failed.status, failed.stderr]).toEqual([1, expect.stringContaining('There is no file')]);
  expect(start('run/rows.csv').stderr).toMatch(/^Usage: /);
  expect(await readdir(space.path('tmp'))).toEqual([]);
}

describe.runIf(process.platform === 'linux')('a bundle', () => {
  test('predicts as its run does, and holds none of its texts', async () => {
    await space.run('bundle run --device cpu --out packed');
    expect(Object.keys(await space.contents('packed/run')).sort()).toEqual([
      ...['calibration.json', 'fold-0/model.safetensors', 'fold-0/result.json'],
      ...['metrics.json', 'run.json', 'targets.json', 'tokenizer/tokenizer_config.json', 'tokenizer/vocab.txt'],
    ]);
    await expectSameAnswers('run');
  });

  test('of a blend of TF-IDF runs needs no engine', async () => {
    await space.csv('tickets.csv', tickets(60));
    await space.run(`train tickets.csv --text body --label queue ${LINEAR} --out linear`);
    await space.copy('linear', 'other');
    await space.run('blend --run linear --run other --method mean --out blend');
    await mkdir(space.path('packed'));
    await space.run('bundle blend --out packed');
    expect(await readdir(space.path('packed'))).toEqual(['code', 'predict.sh', 'run', 'system']);
    await expectSameAnswers('blend');
  });

  test("replaces nothing of the user's", async () => {
    const rows = await readFile(space.path('run/rows.csv'));
    for (const out of ['.', 'run', 'run/rows.csv']) {
      expect(await space.refusal(`bundle run --out ${out}`)).toMatch(/a bundle replaces nothing/);
    }
    expect(await space.refusal('bundle run --out run/tokenizer/inside')).toMatch(/belongs to the run/);
    expect(await space.refusal('bundle run --out packed --device tpu')).toMatch(/auto, cpu or gpu/);
    expect(await space.refusal('bundle encoder --out packed')).toMatch(/not a run/);
    expect(await readFile(space.path('run/rows.csv'))).toEqual(rows);
    expect(existsSync(space.path('packed'))).toBe(false);
  });
});
