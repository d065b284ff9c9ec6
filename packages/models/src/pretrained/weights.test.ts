import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { at } from '@medalist/core';
import { expect, test } from 'vitest';
import { copyModel, fixture } from '../../fixtures/folders.ts';
import { openSafetensors, writeSafetensors } from '../checkpoint/safetensors.ts';
import type { HostTensor } from '../checkpoint/tensors.ts';
import { readEncoderConfig } from './config.ts';
import { type EncoderWeights, openEncoderWeights } from './weights.ts';

const open = (folder: string) => openEncoderWeights(folder, readEncoderConfig(folder));

function readAll(source: Omit<EncoderWeights, 'has'>): Map<string, HostTensor> {
  const tensors = new Map(source.names.map((name) => [name, source.read(name)]));
  source.close();
  return tensors;
}

/** A copy of the BERT fixture whose stored tensors have been edited. */
async function editedBert(edit: (tensors: Map<string, HostTensor>) => unknown): Promise<string> {
  const folder = copyModel('bert');
  const path = join(folder, 'model.safetensors');
  const stored = readAll(openSafetensors(path));
  edit(stored);
  const tensors = [...stored].map(([name, { shape, values }]) => ({ name, shape, read: () => values }));
  await writeSafetensors(path, { tensors });
  return folder;
}

const VECTOR = { shape: [16], values: new Float32Array(16) };

test.each([
  ['bert', true],
  ['distilbert', false],
  ['roberta', false],
  ['xlm-roberta', true],
  ['nezha', true],
  ['deberta', false],
  ['modernbert', false],
])("%s has a weight for each of Transformers' gradients, of its shape", (name, hasPooler) => {
  const weights = open(fixture(name));
  expect([weights.has('pooler.weight'), weights.has('pooler.bias')]).toEqual([hasPooler, hasPooler]);
  const shapes = (tensors: Map<string, HostTensor>, prefix: string) =>
    Object.fromEntries(
      [...tensors]
        .filter(([key]) => key.startsWith(prefix) && !/^(pooler|maskedLm|nextSentence)\./.test(key))
        .map(([key, { shape }]) => [key.slice(prefix.length), shape]),
    );
  const reference = readAll(openSafetensors(fixture(name, 'reference.safetensors')));
  expect(shapes(readAll(weights), '')).toEqual(shapes(reference, 'gradient.'));
});

test('query, key and value are stacked in that order', () => {
  const stored = openSafetensors(fixture('bert', 'model.safetensors'));
  const weights = open(fixture('bert'));
  for (const kind of ['weight', 'bias']) {
    const part = (name: string) => [...stored.read(`encoder.layer.1.attention.self.${name}.${kind}`).values];
    expect([...weights.read(`layers.1.attention.qkv.${kind}`).values]).toEqual(['query', 'key', 'value'].flatMap(part));
  }
  stored.close();
  weights.close();
});

test.each(['bert-sharded', 'bert-gamma-beta', 'bert-bin', 'bert-bin-sharded', 'tinybert'])(
  '%s gives the same weights as the plain file',
  (name) => {
    const withoutHeads = [...readAll(open(fixture(name)))].filter(([key]) => !/^(maskedLm|nextSentence)\./.test(key));
    expect(new Map(withoutHeads)).toEqual(readAll(open(fixture('bert'))));
  },
);

test.each([
  ['bert-fp16', 2 ** -11],
  ['bert-bf16', 2 ** -8],
])('%s gives the same weights, rounded', (name, precision) => {
  const rounded = open(fixture(name));
  for (const [key, { values }] of readAll(open(fixture('bert')))) {
    const excess = (value: number, index: number) =>
      Math.abs(value - at(values, index)) - precision * Math.abs(at(values, index));
    expect(Math.max(...rounded.read(key).values.map(excess)), key).toBeLessThan(2 ** -24);
  }
  rounded.close();
});

test("Huawei's NEZHA gives the same weights as Transformers'", () => {
  expect(readEncoderConfig(fixture('nezha-huawei'))).toEqual(readEncoderConfig(fixture('nezha')));
  expect(readAll(open(fixture('nezha-huawei')))).toEqual(readAll(open(fixture('nezha'))));
});

test('a missing weight is an error on opening', async () => {
  for (const name of ['encoder.layer.1.attention.self.key.bias', 'embeddings.LayerNorm.weight', 'pooler.dense.bias']) {
    const folder = await editedBert((tensors) => tensors.delete(name));
    expect(() => open(folder)).toThrow(`lacks the weight "${name}"`);
  }
});

test("gamma and beta stand in only for a norm's weights", async () => {
  const folder = await editedBert((tensors) => {
    tensors.delete('encoder.layer.0.output.dense.bias');
    tensors.set('encoder.layer.0.output.dense.beta', VECTOR);
  });
  expect(() => open(folder)).toThrow(/lacks the weight "encoder.layer.0.output.dense.bias"/);
});

test("NEZHA's weights are refused even under a plain BERT config", async () => {
  const name = 'encoder.layer.0.attention.self.relative_positions_encoding.positions_encoding';
  const withTable = await editedBert((tensors) => tensors.set(name, VECTOR));
  expect(() => open(withTable)).toThrow(`has the encoder weight "${name}"`);
  const withoutPositions = await editedBert((tensors) => tensors.delete('embeddings.position_embeddings.weight'));
  expect(() => open(withoutPositions)).toThrow(/lacks the weight "embeddings.position_embeddings.weight"/);
});

test.each([
  ['bert', { vocab_size: 61 }, /word_embeddings.weight" as \[60, 16\], where the config needs \[61, 16\]/],
  ['bert', { num_hidden_layers: 3 }, /lacks the weight "encoder.layer.2/],
  ['bert', { num_hidden_layers: 1 }, /has the encoder weight "encoder.layer.1/],
  ['bert', { model_type: 'nezha' }, /has the encoder weight "embeddings.position_embeddings.weight"/],
  ['modernbert', { num_hidden_layers: 3 }, /has the encoder weight "model.layers.3/],
  ['roberta', { model_type: 'bert' }, /lacks the weight "embeddings.word_embeddings.weight"/],
])('the weights of %s under a config with %o are refused', (name, changes, message) => {
  expect(() => open(copyModel(name, changes))).toThrow(message);
});

test('missing weights, and missing, repeated or outlying shards, are named', () => {
  const folder = copyModel('bert-sharded');
  const [first, second] = ['model-00001-of-00003.safetensors', 'model-00002-of-00003.safetensors'];
  const index = join(folder, 'model.safetensors.index.json');
  rmSync(join(folder, second));
  // Weights in another format may be older, so they do not stand in.
  cpSync(fixture('bert-bin', 'pytorch_model.bin'), join(folder, 'pytorch_model.bin'));
  expect(() => open(folder)).toThrow(`lacks ${second}, which model.safetensors.index.json lists`);
  cpSync(join(folder, first), join(folder, second));
  expect(() => open(folder)).toThrow(/Two shards/);
  writeFileSync(index, JSON.stringify({ weight_map: { a: `../${first}` } }));
  expect(() => open(folder)).toThrow(/plain file name/);
  rmSync(index);
  rmSync(join(folder, 'pytorch_model.bin'));
  expect(() => open(folder)).toThrow(/lacks weights: model.safetensors or pytorch_model.bin/);
});
