import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { at } from '@medalist/core';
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
  ['nezha', ['pooler', 'maskedLm', 'nextSentence']],
  ['deberta', []],
  ['modernbert', ['maskedLm']],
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

test("the biases that ModernBERT's head lacks are written so that they still count", async () => {
  const { weights, source } = open(fixture('modernbert'));
  const shift = new Float32Array(16).fill(2, 3, 4);
  const extra = ['maskedLm.norm.bias', 'maskedLm.transform.bias'];
  const read = (name: string) => (extra.includes(name) ? shift : source.read(name));
  const folder = scratchFolder();
  await writeEncoderFolder(folder, { ...source, read, names: [...weights.names, ...extra] });
  const copy = open(folder).source;
  const words = source.read('embeddings.words');
  const expected = source.read('maskedLm.bias').map((bias, word) => bias + 2 * at(words, 16 * word + 3));
  expect(copy.read('maskedLm.bias')).toEqual(expected);
  expect(copy.read('maskedLm.transform.bias')).toEqual(shift);
  expect(readFileSync(join(folder, 'config.json'), 'utf8')).toContain('"classifier_bias": true');
});

test('an unknown name or a weight of the wrong size leaves nothing behind', async () => {
  const { source } = open(fixture('bert'));
  const folder = scratchFolder();
  await expect(writeEncoderFolder(folder, { ...source, names: ['head.weight'] })).rejects.toThrow('head.weight');
  await expect(writeEncoderFolder(folder, { ...source, read: () => new Float32Array(3) })).rejects.toThrow('3 values');
  expect(readdirSync(folder)).toEqual([]);
});
