import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at } from '@medalist/core';
import { startEngine, tf } from '@medalist/engine';
import { OnnxGraph, readEncoderConfig, runOnnx, tokenPorts, writeOnnx } from '@medalist/models';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { type Case, CASES, exportCase, ROWS, writeCase } from '../../fixtures/export-cases.ts';
import { loadClassifier } from '../classify/model-file.ts';
import { type ClassifyNetwork, singleSequenceNetwork } from '../classify/network.ts';
import { loadTagModel } from '../tag/model-file.ts';
import { openStoredClassifier, openStoredSpanModel, openStoredTagger } from './index.ts';

const references = z
  .record(z.string(), z.object({ hash: z.string(), outputs: z.array(z.number()).nullable() }))
  .parse(JSON.parse(readFileSync(new URL('../../fixtures/export.json', import.meta.url), 'utf8')));

const root = mkdtempSync(join(tmpdir(), 'medalist-export-'));
beforeAll(() => startEngine({ device: 'cpu', precision: 'fp32', xla: 'off' }));
afterAll(() => rmSync(root, { recursive: true }));

/** A second input has rows of other lengths. */
const INPUTS = [ROWS, ROWS.map((row, index) => at(ROWS, (index + 1) % 3).slice(0, row.length + 3))];
const FEATURES = [1, 4, 9];
const FEEDS = {
  ...Object.fromEntries(
    INPUTS.flatMap((rows, input) => [
      [`${input}input_ids`, rows] as const,
      [`${input}attention_mask`, rows.map((row) => row.map(() => 1))] as const,
    ]),
  ),
  features: FEATURES.map((value) => [value]),
  group: [1, -1, 0],
};

/** Each adds the model to the graph with the output `out`, and gives the engine's values for it, row by row. */
type Build = (path: string, graph: OnnxGraph, network: ClassifyNetwork) => Promise<number[][]>;

const BUILDS: Record<Case['task'], Build> = {
  async classify(path, graph, network) {
    const [model, engine] = [openStoredClassifier(path, network), loadClassifier(path, network)];
    onTestFinished(() => [model.close, () => engine.dispose()].forEach((close) => close()));
    const isOwn = model.scaling.length > 0;
    const logits = model.trace(graph, {
      tokens: model.encoders.map((_, input) => tokenPorts(graph, { prefix: String(input) })),
      features: isOwn ? graph.input({ name: 'features', type: 'float32', shape: ['batch', 1] }) : undefined,
      group: isOwn ? graph.input({ name: 'group', type: 'int64', shape: ['batch'] }) : undefined,
    });
    graph.output('out', graph.op('Softmax', [logits]), ['batch', 3]);
    const inputs = INPUTS.slice(0, model.encoders.length).map((rows) => ({
      ids: Int32Array.from(rows.flat()),
      typeIds: new Uint8Array(rows.flat().length),
      offsets: Int32Array.from([0, 1, 2, 3], (count) => rows.slice(0, count).flat().length),
    }));
    const features = isOwn ? [Float32Array.from(FEATURES)] : [];
    const outputs = await engine.predict({
      rowIds: ['0', '1', '2'],
      inputs,
      features,
      groups: ['second', '', 'first'],
    });
    return ROWS.map((_, row) => [...at(outputs, 0).subarray(3 * row, 3 * row + 3)]);
  },
  async tag(path, graph) {
    const [model, engine] = [openStoredTagger(path), loadTagModel(path)];
    onTestFinished(() => [model.close, () => engine.close()].forEach((close) => close()));
    graph.output('out', model.trace(graph, tokenPorts(graph, { prefix: '0' })), ['batch', '0length', 4]);
    const words = ROWS.map((ids) => ({
      ids: Int32Array.from(ids),
      wordEnds: Int32Array.from(ids, (_, piece) => piece + 1),
    }));
    return (await engine.predict(words)).map((values) => [...values]);
  },
  span(path, graph) {
    const model = openStoredSpanModel(path);
    onTestFinished(model.close);
    const { span, inEngine } = model.trace(graph, tokenPorts(graph, { prefix: '0' }));
    graph.output('out', span, ['batch', '0length', 2]);
    const logitsOf = (ids: number[]) => at(inEngine({ ids: Int32Array.from(ids), typeIds: [] }), 0);
    return Promise.resolve(ROWS.map((ids) => [...logitsOf(ids).subarray(0, 2 * ids.length)]));
  },
};

function largestDifference(found: readonly number[], expected: readonly number[]): number {
  expect(found).toHaveLength(expected.length);
  return Math.max(...found.map((value, index) => Math.abs(value - at(expected, index))));
}

async function onnxDifference(path: string, graph: OnnxGraph, expected: number[][]): Promise<number> {
  const outputOf = await runOnnx(path, graph.inputs, FEEDS);
  const found = expected.flatMap(({ length }, row) => [...outputOf('out', row).subarray(0, length)]);
  return largestDifference(found, expected.flat());
}

test.each(CASES)('$name: ONNX Runtime and Transformers agree with the engine', async (own) => {
  const [folder, graph] = [join(root, own.name), new OnnxGraph()];
  const expected = await BUILDS[own.task](await exportCase(folder, own), graph, own.network);
  const path = join(folder, 'model.onnx');
  await writeOnnx(path, graph);
  expect(await onnxDifference(path, graph, expected)).toBeLessThan(2e-5);

  // The very files from which Transformers, with no weight missing or left over, computed the reference.
  const files = ['config.json', 'model.safetensors'].map((name) => readFileSync(join(folder, name)));
  const { hash, outputs } = references[own.name] ?? {};
  expect(createHash('sha256').update(Buffer.concat(files)).digest('hex').slice(0, 16)).toBe(hash);
  if (outputs) expect(largestDifference(outputs, expected.flat())).toBeLessThan(2e-5);
});

test('weights past the limit of one file go into a second', async () => {
  const [folder, graph] = [join(root, 'large'), new OnnxGraph()];
  const expected = await BUILDS.classify(await exportCase(folder, at(CASES, 0)), graph, singleSequenceNetwork);
  const path = join(folder, 'model.onnx');
  expect(existsSync((await writeOnnx(path, graph, 10_000)) ?? '')).toBe(true);
  expect(await onnxDifference(path, graph, expected)).toBeLessThan(2e-5);
});

test('a folder whose weights only serve to predict is not trained from', async () => {
  await exportCase(join(root, 'mean'), { ...at(CASES, 0), settings: { pooling: 'mean' } });
  expect(() => readEncoderConfig(join(root, 'mean'))).toThrow('--encoder-alone');
});

test('an op without a translation is named', async () => {
  const network: ClassifyNetwork = {
    ...singleSequenceNetwork,
    createHead(scope, options) {
      const head = singleSequenceNetwork.createHead(scope, options);
      return (input) => ({ logits: tf.atan(head(input).logits), trained: [] });
    },
  };
  const path = join(root, 'atan.safetensors');
  await writeCase(path, { ...at(CASES, 0), network });
  await expect(BUILDS.classify(path, new OnnxGraph(), network)).rejects.toThrow("TensorFlow's Atan has no translation");
});
