// What a graph does around the model is written a second time, so each part is held to the run's own code.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at, createRandom } from '@medalist/core';
import { calibrate } from '@medalist/ensemble';
import { type OnnxFeeds, OnnxGraph, runOnnx, tokenPorts, writeOnnx } from '@medalist/models';
import { loadTokenizer } from '@medalist/tokenize';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { findCandidates, joinCandidates } from '../tag/entities.ts';
import { calibrateInGraph, calibrateLayer } from './calibration.ts';
import { decodeInGraph, tagLayer, tagsOf } from './tag-labels.ts';
import { checkOnnx, tokenFeeds } from './trial.ts';
import { cutWindows, planWindows } from './windows.ts';

const folder = await mkdtemp(join(tmpdir(), 'medalist-graphs-'));
const path = join(folder, 'model.onnx');
afterAll(() => rm(folder, { recursive: true }));

const RUNS = { seed: 1, numRuns: 25 };

async function run(graph: OnnxGraph, feeds: OnnxFeeds) {
  await writeOnnx(path, graph);
  return runOnnx(path, graph.inputs, feeds);
}

const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));
const shares = (weights: number[]) => weights.map((weight) => weight / weights.reduce((sum, one) => sum + one));
const softmax = (logits: Iterable<number>) => shares(Array.from(logits, Math.exp));
const near = (values: Iterable<number>) => Array.from(values, (value): unknown => expect.closeTo(value, 4));

test("a row's windows are those of cover, even where its closing token was cut off", async () => {
  const tokenizer = await loadTokenizer(join(import.meta.dirname, '../../fixtures/encoder'));
  const limits = fc.record({ maxTokens: fc.integer({ min: 8, max: 24 }), maxWindows: fc.integer({ min: 1, max: 4 }) });
  const texts = fc.array(fc.array(fc.integer({ min: 10, max: 99 }), { maxLength: 90, size: 'max' }), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.asyncProperty(limits, texts, async (limit, rows) => {
    const [graph, plan] = [new OnnxGraph(), planWindows(tokenizer, limit)];
    const { tokens, meanByRow } = cutWindows(graph, tokenPorts(graph), plan);
    graph.output('out', meanByRow(graph.cast(graph.op('Mul', [tokens.ids, tokens.mask]), 'float32')), [
      'batch',
      'width',
    ]);
    const cut = rows.map((text) => tokenizer.truncate([text], { maxTokens: 999 }).ids.slice(0, plan.longest));
    const outputOf = await run(graph, tokenFeeds(cut.map((ids) => ({ ids, typeIds: [] }))));
    rows.forEach((text, row) => {
      const { windows } = tokenizer.cover([text], limit);
      const found = [...outputOf('out', row)];
      const means = found.map(
        (_, place) => windows.reduce((sum, { ids }) => sum + (ids[place] ?? 0), 0) / windows.length,
      );
      expect(found.length).toBeGreaterThanOrEqual(at(windows, 0).ids.length);
      expect(found).toEqual(near(means));
    });
  });
  await fc.assert(property, RUNS);
});

test.each(['class', 'multi-label'] as const)('a %s calibration is that of calibrate', async (kind) => {
  const logits = fc.array(fc.double({ min: -9, max: 9, noNaN: true }), { minLength: 3, maxLength: 3 });
  const drawn = fc.record({ temperature: fc.constantFrom(0.05, 0.7, 2), doubt: fc.constantFrom(2 ** -22, 0.1) });
  const toProbabilities = (values: Iterable<number>) =>
    kind === 'class' ? softmax(values) : Array.from(values, sigmoid);
  const property = fc.asyncProperty(logits, drawn, async (row, own) => {
    const [graph, scaling] = [new OnnxGraph(), { kind, labelCount: 3, ...own }];
    const input = graph.input({ name: 'x', type: 'float32', shape: ['batch', 3] });
    const results = calibrateInGraph(graph, input, { name: 'y', kind, labelNames: ['a', 'b', 'c'], scaling });
    for (const [name, value] of Object.entries(results)) graph.output(name, value, ['batch', 3]);
    const outputOf = await run(graph, { x: [row] });
    const expected = near(calibrate(scaling, Float32Array.from(toProbabilities(row))));
    expect([...outputOf('values', 0)]).toEqual(expected);
    expect(toProbabilities(outputOf('logits', 0))).toEqual(expected);
  });
  await fc.assert(property, RUNS);
});

test("a linear layer takes in a temperature, or a regression's scale", () => {
  const layer = { weight: Float32Array.of(2, -1), bias: Float32Array.of(0.5, 1) };
  const logitsOf = ({ weight, bias }: Record<keyof typeof layer, Float32Array>) =>
    Array.from(bias, (start, row) => start + 0.7 * at(weight, row));
  const target = { name: 'y', kind: 'class' as const, labelNames: ['a', 'b'] };
  const scaling = { kind: target.kind, labelCount: 2, temperature: 1.7, doubt: 0 };
  const expected = calibrate(scaling, Float32Array.from(softmax(logitsOf(layer))));
  expect(softmax(logitsOf(calibrateLayer(layer, { ...target, scaling })))).toEqual(near(expected));
  const scaled = calibrateLayer(layer, { ...target, scaling: undefined, scale: { mean: 10, deviation: 3 } });
  expect(logitsOf(scaled)).toEqual(near([15.7, 10.9]));
});

const TYPES = { types: ['A', 'B'], unscoredTypes: ['C'] };

test("every piece's likeliest tag is its word's, whatever the thresholds", async () => {
  const threshold = fc.constantFrom(0.04, 0.5, 0.8);
  const drawn = fc.record({
    shared: threshold,
    byType: fc.record({ B: threshold }),
    begins: fc.constantFrom(0.3, 0.5, 1),
  });
  const property = fc.asyncProperty(drawn, fc.nat(), async (thresholds, seed) => {
    const random = createRandom(seed);
    // Id 0 frames the row, 1 starts a word and 2 continues one.
    const words = Array.from({ length: 30 }, () => [1, 2, 2].slice(0, 1 + Math.floor(3 * random())));
    const draw = () => [...shares([0, 1, 2, 3].map(() => random() ** 3)), random()];
    const pieces = words.map((ids) => ids.map(draw));
    const graph = new OnnxGraph();
    const given = graph.floats([draw(), ...pieces.flat(), draw()].flat(), [1, words.flat().length + 2, 5]);
    const tables = { continues: Uint8Array.of(0, 0, 1), isFrame: Uint8Array.of(1, 0, 0) };
    const { logits } = decodeInGraph(
      graph,
      { tokens: tokenPorts(graph), pieces: given },
      { ...TYPES, thresholds, ...tables },
    );
    graph.output('out', graph.cast(graph.op('ArgMax', [logits], { axis: 2 }), 'float32'), ['batch', 'length', 1]);
    const outputOf = await run(graph, tokenFeeds([{ ids: [0, ...words.flat(), 0], typeIds: [] }]));

    const means = pieces.flatMap((own) =>
      at(own, 0).map((_, column) => own.reduce((sum, piece) => sum + at(piece, column), 0) / own.length),
    );
    const candidates = findCandidates(
      { classes: ['O', 'A', 'B', 'C'], values: Float32Array.from(means) },
      { typeCount: 2, floor: 0 },
    );
    const entities = joinCandidates(candidates, thresholds);
    const expected = words.flatMap((ids, word) => {
      const entity = entities.find(({ firstWord, endWord }) => firstWord <= word && word < endWord);
      return ids.map((id) => (entity ? `${id === 1 && word === entity.firstWord ? 'B' : 'I'}-${entity.type}` : 'O'));
    });
    expect(Array.from(outputOf('out', 0).subarray(1, -1), (tag) => tagsOf(TYPES.types)[tag])).toEqual(expected);
  });
  await fc.assert(property, RUNS);
});

test("the linear layer's softmax is the product of a class's probability and a beginning's, after the biases", () => {
  const [weight, bias] = [Float32Array.of(0.5, -1, 2, 0.3, 0.8), Float32Array.of(1, 0.2, -0.4, 0, -0.5)];
  const { output, labels } = tagLayer(
    { weight, bias },
    { ...TYPES, thresholds: { shared: 0.5, byType: { B: 0.2 }, begins: 0.75 } },
  );
  const logitsOf = (layer: typeof output) =>
    Array.from(layer.bias, (start, row) => start + 0.7 * at(layer.weight, row));
  const own = logitsOf({ weight, bias });
  const [outside, a, b, c] = softmax(own.slice(0, 4).with(2, at(own, 2) + Math.log(4))) as [
    number,
    number,
    number,
    number,
  ];
  const begins = sigmoid(at(own, 4) - Math.log(3));
  const sides = (probability: number) => [probability * begins, probability * (1 - begins)];
  expect(labels).toEqual(['O', 'B-A', 'I-A', 'B-B', 'I-B', 'O', 'O', 'O']);
  expect(softmax(logitsOf(output))).toEqual(
    near([outside * (1 - begins), ...sides(a), ...sides(b), outside * begins, ...sides(c)]),
  );
});

test.each([1.5, NaN])('the check refuses a graph that gives %f for 1', async (value) => {
  const graph = new OnnxGraph();
  graph.output('out', graph.input({ name: 'x', type: 'float32', shape: ['batch', 1] }), ['batch', 1]);
  await writeOnnx(path, graph);
  const trial = { feeds: { x: [[value]] }, expected: [{ output: 'out', row: 0, values: [1] }] };
  await expect(checkOnnx(path, graph, trial)).rejects.toThrow('so it was not kept');
});
