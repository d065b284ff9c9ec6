import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { resolveConfig } from './config.ts';
import { runSettings } from './settings.ts';

const settings = runSettings.extend({
  rate: z.number().default(1),
  weights: z.union([z.enum(['none', 'balanced']), z.array(z.number())]).default('none'),
});
const app = {
  settings,
  presets: { quick: { model: 'small', folds: 3, seed: 1, rate: 2 }, competition: { model: 'large' } },
};

async function resolve(values: Record<string, string>, fileText?: string) {
  const folder = await mkdtemp(join(tmpdir(), 'config-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const file = join(folder, 'my.json');
  await writeFile(file, fileText ?? '{}');
  const assignments = Object.entries(values).map(([key, text]) => ({ source: '--set', key, text }));
  return resolveConfig(app, { preset: 'quick', file, assignments });
}

test('the preset beats defaults, the file the preset, and the command line the file', async () => {
  const config = await resolve({ rate: '4' }, '\ufeff{"seed": 2, "rate": 3}');
  expect(config).toMatchObject({ maxTokens: 256, folds: 3, seed: 2, rate: 4 });
});

test.each([
  ['rate', '5e-5', 5e-5],
  ['rate', '.5', 0.5],
  ['refit', 'true', true],
  ['threads', 'null', null],
  ['weights', '[1,17.5]', [1, 17.5]],
  ['weights', 'balanced', 'balanced'],
  ['foldColumn', '2024', '2024'],
])('%s=%s takes the type of its setting', async (key, text, value) => {
  expect(await resolve({ [key]: text })).toHaveProperty(key, value);
});

test('an unknown key or preset gets the nearest match', async () => {
  await expect(resolve({ max_tokens: '9' })).rejects.toThrow('no setting "max_tokens". Did you mean "maxTokens"?');
  await expect(resolve({}, '{"fold": 2}')).rejects.toThrow(
    /my\.json: there is no setting "fold". Did you mean "folds"/,
  );
  await expect(resolve({ constructor: '1' })).rejects.toThrow('no setting "constructor"');
  await expect(resolveConfig(app, { preset: 'quik', file: undefined, assignments: [] })).rejects.toThrow('"quick"?');
});

test('a bad value names where it came from, and what would do', async () => {
  await expect(resolve({ folds: '0' })).rejects.toThrow(/--set: folds cannot be 0\..*>=1/);
  await expect(resolve({ seed: '' })).rejects.toThrow('seed cannot be ""');
  await expect(resolve({ weights: 'even' })).rejects.toThrow(/"balanced".*array/);
  await expect(resolve({}, '{"refit": "yes"}')).rejects.toThrow(/my\.json: refit cannot be "yes"/);
  await expect(resolve({}, 'seed: 1')).rejects.toThrow(/Cannot read .*my\.json/);
});
