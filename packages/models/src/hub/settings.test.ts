import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../fixtures/folders.ts';
import { readHubSettings } from './settings.ts';

/** Settings that never read the token file of whoever runs the tests. */
const settingsOf = (env: NodeJS.ProcessEnv) =>
  readHubSettings({ HF_TOKEN_PATH: join(scratchFolder(), 'token'), ...env });

test.each([
  [{}, join(homedir(), '.cache/huggingface/hub')],
  [{ XDG_CACHE_HOME: '/xdg', HF_HOME: '' }, '/xdg/huggingface/hub'],
  [{ XDG_CACHE_HOME: '/xdg', HF_HOME: '~/hf' }, join(homedir(), 'hf/hub')],
  [{ HF_HOME: '/hf', HF_HUB_CACHE: '/models' }, '/models'],
])('the cache folder for %o', (env, folder) => {
  expect(settingsOf(env).cacheFolder).toBe(folder);
});

test('HF_TOKEN wins over the token file', () => {
  const HF_TOKEN_PATH = join(scratchFolder(), 'token');
  expect(settingsOf({ HF_TOKEN_PATH }).token).toBeUndefined();
  writeFileSync(HF_TOKEN_PATH, 'from-file\r\n');
  expect(settingsOf({ HF_TOKEN_PATH }).token).toBe('from-file');
  expect(settingsOf({ HF_TOKEN_PATH, HF_TOKEN: 'from-variable' }).token).toBe('from-variable');
});

test("offline mode takes Python's spellings", () => {
  const offline = ['1', 'TRUE', 'yes', 'On', '0', 'false', ''].map((v) => settingsOf({ HF_HUB_OFFLINE: v }).offline);
  expect(offline).toEqual([true, true, true, true, false, false, false]);
});

test('a mirror may have a path, and a malformed endpoint or token is refused without being quoted', () => {
  expect(settingsOf({ HF_ENDPOINT: 'https://mirror.example/hf/' }).endpoint).toBe('https://mirror.example/hf');
  expect(() => settingsOf({ HF_ENDPOINT: 'mirror.example' })).toThrow(/HF_ENDPOINT must be an address/);
  expect(() => settingsOf({ HF_ENDPOINT: 'https://me:secret@mirror.example' })).toThrow(/^(?!.*secret).*no login/);
  expect(() => settingsOf({ HF_TOKEN: '“secret”' })).toThrow(/^(?!.*secret).*stray character/);
});
