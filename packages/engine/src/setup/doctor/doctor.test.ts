import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { diskFinding, hubFinding, nodeFinding } from './machine.ts';

function runDoctor(env: NodeJS.ProcessEnv) {
  const args = ['--conditions=medalist-source', '--import=tsx', join(import.meta.dirname, 'main.ts')];
  return spawnSync(process.execPath, args, { env: { ...process.env, ...env }, encoding: 'utf8' });
}

test('runs a real op and succeeds', () => {
  const { stdout, status } = runDoctor({});
  expect(stdout).toMatch(/^ok +Engine +multiplied two matrices/m);
  expect(status).toBe(0);
});

test('on a bare machine, names every missing program and fails', () => {
  const empty = mkdtempSync(join(tmpdir(), 'medalist-doctor-'));
  onTestFinished(() => rmSync(empty, { recursive: true }));
  const { stdout, status } = runDoctor({ PATH: empty, MEDALIST_CACHE: empty, CXX: '' });
  expect(stdout).toMatch(/^FAIL +pip .*apt install python3-pip/m);
  expect(stdout).toMatch(/^FAIL +Compiler .*apt install g\+\+/m);
  expect(status).toBe(1);
});

test('shows the Hugging Face variables but no secret', () => {
  const { text } = hubFinding({ HF_HOME: '/hf', HF_TOKEN: 'hidden', HF_ENDPOINT: 'https://me:hidden@mirror.example' });
  expect(text.split('\n')).toEqual([
    'models are cached in /hf/hub',
    'HF_ENDPOINT=https://***@mirror.example',
    'HF_HOME=/hf',
    'HF_TOKEN is set',
  ]);
});

test('fails an old Node and a full disk', () => {
  const statuses = ['18.20.0', '20.18.3', '20.19.0', '22.0.0'].map((version) => nodeFinding(version).status);
  expect(statuses).toEqual(['FAIL', 'FAIL', 'ok', 'ok']);
  expect(diskFinding(join(tmpdir(), 'not/made/yet'), 1e20).status).toBe('FAIL');
});
