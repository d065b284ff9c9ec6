import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fixture, scratchFolder } from '../../fixtures/folders.ts';
import { openCheckpoint } from '../checkpoint/folder.ts';
import { readEncoderConfig } from './config.ts';
import { encoderShapes } from './names.ts';
import { openEncoderWeights } from './weights.ts';
import { writeEncoderFolder } from './write.ts';

function open(folder: string) {
  const config = readEncoderConfig(folder);
  const [weights, stored] = [openEncoderWeights(folder, config), openCheckpoint(folder)];
  onTestFinished(() => [weights, stored].forEach((file) => file.close()));
  const source = { config, names: weights.names, read: (name: string) => weights.read(name).values };
  return { config, weights, stored, source };
}

test.each([
  ['tinybert', ['pooler', 'maskedLm', 'nextSentence']],
  ['distilbert', ['maskedLm']],
  ['roberta', ['maskedLm']],
])('%s is written back as Transformers had it, with %j', async (name, groups) => {
  const original = open(fixture(name));
  const folder = scratchFolder();
  await writeEncoderFolder(folder, original.source);
  const copy = open(folder);
  expect(copy.config).toEqual(original.config);
  expect(copy.weights.names).toEqual(original.weights.names);
  for (const key of copy.stored.names) expect(copy.stored.read(key), key).toEqual(original.stored.read(key));
  const shapes = encoderShapes(copy.config);
  for (const [key, shape] of shapes) expect(copy.weights.read(key).shape, key).toEqual(shape);
  const optional = copy.weights.names.filter((key) => !shapes.has(key));
  expect([...new Set(optional.map((key) => key.split('.')[0]))]).toEqual(groups);
});

test('only the optional weights that are named are written', async () => {
  const { config, source } = open(fixture('tinybert'));
  const folder = join(scratchFolder(), 'new');
  await writeEncoderFolder(folder, { ...source, names: ['pooler.weight', 'pooler.bias'] });
  expect(open(folder).weights.names).toEqual([...encoderShapes(config).keys(), 'pooler.weight', 'pooler.bias']);
});

test('an unknown name or a weight of the wrong size leaves nothing behind', async () => {
  const { source } = open(fixture('bert'));
  const folder = scratchFolder();
  await expect(writeEncoderFolder(folder, { ...source, names: ['head.weight'] })).rejects.toThrow('head.weight');
  await expect(writeEncoderFolder(folder, { ...source, read: () => new Float32Array(3) })).rejects.toThrow('3 values');
  expect(readdirSync(folder)).toEqual([]);
});
