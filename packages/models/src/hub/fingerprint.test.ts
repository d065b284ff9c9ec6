import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { at } from '@medalist/core';
import { expect, test } from 'vitest';
import { copyModel, fixture } from '../../fixtures/folders.ts';
import { MODEL, startHub } from '../../fixtures/mock-hub.ts';
import { fingerprintModel } from './fingerprint.ts';
import { resolveModel } from './resolve.ts';

test('it follows the config and every shard, and not the place', async () => {
  const original = await fingerprintModel(fixture('bert-sharded'));
  expect(await fingerprintModel(copyModel('bert-sharded', { layer_norm_eps: 1e-5 }))).not.toBe(original);
  const folder = copyModel('bert-sharded');
  expect(await fingerprintModel(folder)).toBe(original);
  const shard = join(folder, 'model-00003-of-00003.safetensors');
  const bytes = readFileSync(shard);
  writeFileSync(shard, bytes.with(-1, at(bytes, bytes.length - 1) ^ 1));
  expect(await fingerprintModel(folder)).not.toBe(original);
});

test('a hub snapshot has the fingerprint of a plain copy, without its weights being read', async () => {
  const { folder } = await resolveModel(MODEL, await startHub('bert'));
  writeFileSync(join(folder, 'model.safetensors'), 'Only the name of this blob is looked at.');
  expect(await fingerprintModel(folder)).toBe(await fingerprintModel(fixture('bert')));
});
