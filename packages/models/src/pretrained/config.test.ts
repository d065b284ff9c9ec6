import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyModel, fixture, scratchFolder } from '../../fixtures/folders.ts';
import { encoderConfig, newEncoderConfig, readEncoderConfig } from './config.ts';

const BERT = {
  family: 'bert',
  vocabSize: 60,
  hiddenWidth: 16,
  feedForwardWidth: 24,
  layerCount: 2,
  headCount: 2,
  maxTokens: 40,
  positionOffset: 0,
  typeCount: 2,
  normEpsilon: 1e-12,
  activation: 'gelu',
  hiddenDropout: 0.1,
  attentionDropout: 0.1,
};
const ROBERTA = { ...BERT, family: 'roberta', maxTokens: 38, positionOffset: 2, typeCount: 1, normEpsilon: 1e-5 };

test.each([
  ['bert', BERT],
  ['tinybert', BERT],
  ['distilbert', { ...BERT, family: 'distilbert', typeCount: 0 }],
  ['roberta', { ...ROBERTA, activation: 'gelu-tanh' }],
  ['xlm-roberta', { ...ROBERTA, activation: 'relu' }],
])('the config of %s', (name, expected) => {
  const config = readEncoderConfig(fixture(name));
  expect(config).toEqual(expected);
  expect(encoderConfig.parse(JSON.parse(JSON.stringify(config)))).toEqual(config);
});

test.each([
  ['bert', { hidden_dropout_prob: 0.2, attention_probs_dropout_prob: 0 }],
  ['distilbert', { dropout: 0.2, attention_dropout: 0 }],
])('the two dropout rates of %s are kept apart', (name, changes) => {
  expect(readEncoderConfig(copyModel(name, changes))).toMatchObject({ hiddenDropout: 0.2, attentionDropout: 0 });
});

test.each([
  [{ model_type: 'nezha' }, 64],
  [{ use_relative_position: true }, 64],
  [{ model_type: undefined, architectures: undefined, max_relative_position: 7 }, 7],
  [{ model_type: undefined, architectures: ['NeZhaForMaskedLM'] }, 64],
])('a BERT config with %o describes NEZHA', (changes, maxDistance) => {
  const positions = { kind: 'clipped', maxDistance };
  expect(readEncoderConfig(copyModel('bert', changes))).toEqual({ ...BERT, family: 'nezha', positions });
});

test('a new config has the defaults of a file that gives only sizes, and impossible sizes are refused', () => {
  const sizes = { vocabSize: 60, hiddenWidth: 16, feedForwardWidth: 24, layerCount: 2, headCount: 2, maxTokens: 40 };
  expect(newEncoderConfig({ ...sizes, family: 'bert' })).toEqual(BERT);
  const nezha = readEncoderConfig(copyModel('bert', { model_type: 'nezha' }));
  expect(newEncoderConfig({ ...sizes, family: 'nezha' })).toEqual(nezha);
  expect(() => newEncoderConfig({ ...sizes, family: 'bert', headCount: 3 })).toThrow(/not a multiple/);
});

test.each([
  [{ model_type: 'gpt2' }, /model_type "gpt2", which is not supported/],
  [{ model_type: undefined, architectures: ['RobertaModel'] }, /no model_type, and its architecture is RobertaModel/],
  [{ position_embedding_type: 'relative_key' }, /"relative_key"/],
  [{ is_decoder: true }, /decoder/],
  [{ add_cross_attention: true }, /decoder/],
  [{ hidden_act: 'swish' }, /activation "swish"/],
  [{ hidden_size: undefined }, /config.json is not valid \(hidden_size/],
  [{ num_attention_heads: 3 }, /not a multiple of the number of heads/],
])('a BERT config with %o is refused', (changes, message) => {
  expect(() => readEncoderConfig(copyModel('bert', changes))).toThrow(message);
});

test("ModernBERT's config reads the same in the hub's older form", () => {
  const older = { layer_types: undefined, rope_parameters: undefined, global_rope_theta: 5, local_rope_theta: 6 };
  const positions = { kind: 'rotary', globalEvery: 2, radius: 6, globalBase: 160_000, localBase: 10_000 };
  expect(readEncoderConfig(fixture('modernbert')).positions).toEqual(positions);
  expect(readEncoderConfig(copyModel('modernbert', { ...older, global_attn_every_n_layers: 3 })).positions).toEqual({
    ...positions,
    globalEvery: 3,
    globalBase: 5,
    localBase: 6,
  });
});

test("DeBERTa's positions set no limit on the length, and its terms may be a list", () => {
  const config = readEncoderConfig(copyModel('deberta', { pos_att_type: ['c2p', 'p2c'] }));
  expect(config.positions).toEqual({ kind: 'bucketed', bucketCount: 256, maxDistance: 512 });
  expect(config.maxTokens).toBeGreaterThan(4000);
});

test.each([
  ['deberta', { conv_kernel_size: 3 }],
  ['deberta', { position_biased_input: undefined }],
  ['deberta', { share_att_key: false }],
  ['deberta', { pos_att_type: 'c2p' }],
  ['modernbert', { mlp_bias: true }],
  ['modernbert', { rope_parameters: { full_attention: { rope_type: 'yarn' } } }],
  ['modernbert', { layer_types: ['sliding_attention', 'full_attention', 'full_attention', 'full_attention'] }],
])('%s with %j is refused', (name, changes) => {
  expect(() => readEncoderConfig(copyModel(name, changes))).toThrow(Object.keys(changes).join());
});

test('a byte order mark is read past, and a missing or broken file is named', () => {
  const folder = scratchFolder();
  const path = join(folder, 'config.json');
  expect(() => readEncoderConfig(folder)).toThrow(/has no config.json/);
  writeFileSync(path, '{"hidden_size": 16,');
  expect(() => readEncoderConfig(folder)).toThrow(/config.json is not JSON/);
  writeFileSync(path, `\ufeff${readFileSync(fixture('bert', 'config.json'), 'utf8')}`);
  expect(readEncoderConfig(folder)).toEqual(BERT);
});
