import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { at, createRandom } from '@medalist/core';
import { type Outputs, readArrow, type Target, writeArrow } from '@medalist/data';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { reference, referenceJob } from '../../fixtures/tfidf/reference.ts';
import { fitTfidf, predictTfidf, readTfidf, type TextRows, tfidfSettings, writeTfidf } from './index.ts';
import { LINKS } from './links.ts';
import { runPaced } from './paced.ts';
import { fitVocabulary, vectorizer } from './vocabulary.ts';

const folder = await mkdtemp(join(tmpdir(), 'tfidf-'));
afterAll(() => rm(folder, { recursive: true }));

const storedPath = fileURLToPath(new URL('../../fixtures/tfidf/format-1.arrow', import.meta.url));
const queue: Target = { name: 'queue', kind: 'class', labelNames: ['a', 'b', 'c'] };
const defaults = { settings: tfidfSettings.parse({}), seed: 0 };

const fit = (rows: TextRows, truth: number[], target = queue) =>
  fitTfidf(rows, { ...defaults, targets: [target], truths: [Float32Array.from(truth)] });

const closeTo = (values: ArrayLike<number>, digits: number) =>
  Array.from(values, (value): unknown => expect.closeTo(value, digits));

/** Probabilities within 0.005; prices, whose spread is 40, within 0.5. */
function expectOutputs(actual: readonly Outputs[], expected: readonly Outputs[]) {
  expect(actual.map((outputs) => [...outputs])).toEqual(
    expected.map((outputs, target) => closeTo(outputs, target === 2 ? 0 : 2)),
  );
}

describe('against scikit-learn', () => {
  test.each(reference.features)('TfidfVectorizer: $analyzer', async ({ rows, ...options }) => {
    const vocabulary = await runPaced(fitVocabulary(reference.texts, { field: 0, ...options }));
    const terms = [...vocabulary.indexOfTerm.keys()];
    const vectorize = vectorizer([vocabulary], [reference.texts]);
    rows.forEach((expected, row) => {
      const { columns, values } = vectorize(row);
      const actual = new Map(Array.from(columns, (column, place) => [at(terms, column), at(values, place)]));
      expect([...actual.keys()].sort()).toEqual(Object.keys(expected).sort());
      expect(Object.keys(expected).map((term) => actual.get(term))).toEqual(closeTo(Object.values(expected), 5));
    });
  });

  test('LogisticRegression and Ridge', async () => {
    const model = await fitTfidf({ fields: reference.train.fields }, referenceJob);
    expectOutputs(predictTfidf(model, reference.test), reference.outputs);
  });

  test("tfidfBalance divides a class's probabilities by its labels' counts, and leaves other targets", async () => {
    const settings = { ...referenceJob.settings, tfidfBalance: 1 };
    const model = await fitTfidf({ fields: reference.train.fields }, { ...referenceJob, settings });
    const counts = [0, 1, 2].map((label) => at(reference.truths, 0).filter((own) => own === label).length);
    const divided = at(reference.outputs, 0).map((value, index) => value / at(counts, index % 3));
    const totalAt = (index: number) =>
      divided
        .slice(index - (index % 3))
        .slice(0, 3)
        .reduce((sum, value) => sum + value);
    const expected = reference.outputs.with(
      0,
      divided.map((value, index) => value / totalAt(index)),
    );
    expectOutputs(predictTfidf(model, reference.test), expected);
  });

  test('the same, per group', async () => {
    const model = await fitTfidf(reference.train, referenceJob);
    expectOutputs(predictTfidf(model, reference.test), reference.groupedOutputs);
  });
});

describe('fitting', () => {
  test.each(['class', 'multi-label', 'regression'] as const)("a %s row's dual step is exact", (kind) => {
    const outputs = fc.array(fc.record({ score: fc.integer({ min: -400, max: 400 }), guess: fc.nat(2) }), {
      minLength: 1,
    });
    fc.assert(
      fc.property(outputs, fc.constantFrom(0.01, 1, 40, 2000), (drawn, stiffness) => {
        const total = drawn.reduce((sum, { guess }) => sum + guess, 0) || 1;
        const solved = Float64Array.from(drawn, ({ guess }) => guess / total);
        const scores = Float64Array.from(drawn, ({ score }, index) => score / 10 + stiffness * at(solved, index));
        LINKS[kind].solve(scores, stiffness, solved);
        const implied = scores.map((score, index) => score - stiffness * at(solved, index));
        LINKS[kind].apply(implied);
        expect([...solved]).toEqual(closeTo(implied, 3));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('any texts, groups and labels give probabilities, the same each time and after a round trip', async () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('', ' ', 'NA', '__proto__', '\ud83d', '\ufeffa'),
    );
    const row = fc.record({ text, group: fc.constantFrom('', 'null', '__proto__'), label: fc.nat(2) });
    await fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 1 }), async (drawn) => {
        const rows = { fields: [drawn.map(({ text }) => text)], groups: drawn.map(({ group }) => group) };
        const truth = drawn.map(({ label }) => label);
        const outputs = at(predictTfidf(await fit(rows, truth), rows), 0);
        expect(outputs.reduce((sum, value) => sum + value)).toBeCloseTo(drawn.length, 4);
        const path = join(folder, 'any.arrow');
        await writeTfidf(path, await fit(rows, truth));
        expect(predictTfidf(await readTfidf(path), rows)).toEqual([outputs]);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test.each([
    ['Chinese', ['请给我退款', '退款还没到账', '程序崩溃了', '一打开就崩溃'], '怎么退款'],
    ['integers', ['7 120 33', '33 7 9', '120 8 33', '8 9'], '7 5000'],
    ['operators', ['1+2', '3 + 4', '1-2', '3 - 4'], '5+6'],
  ])('learns from %s', async (_, texts, unseen) => {
    const model = await fit({ fields: [texts] }, [0, 0, 1, 1]);
    expect(at(predictTfidf(model, { fields: [[unseen]] }), 0)[0]).toBeGreaterThan(0.65);
  });

  test('skips unlabelled rows, and keeps a label without rows near 0', async () => {
    const rows = { fields: [['', '', '', '', '', '']] };
    const predict = async (truth: number[], target: Target) => [
      ...at(predictTfidf(await fit(rows, truth, target), { fields: [['']] }), 0),
    ];
    expect(await predict([2, NaN, 0, 2, NaN, 2], queue)).toEqual([
      ...closeTo([0.25], 2),
      expect.closeTo(0, 8),
      ...closeTo([0.75], 2),
    ]);
    const tags = [1, 0, 1, 1, 0, 0, ...Array<number>(12).fill(NaN)];
    expect(await predict(tags, { ...queue, kind: 'multi-label' })).toEqual(closeTo([1, 0, 0.5], 1));
    expect(await predict([7, 7, NaN, 7, 7, 7], { ...queue, kind: 'regression' })).toEqual([7]);
  });

  test('a group has its own labels; one that is new or unlabelled gets the model of all rows', async () => {
    const rows = { fields: [['yes', 'no', 'yes', 'no', 'no']], groups: ['p', 'p', 'q', 'q', 'unlabelled'] };
    const model = await fit(rows, [0, 1, 2, 1, NaN]);
    const predict = (group: string) => [...at(predictTfidf(model, { fields: [['yes']], groups: [group] }), 0)];
    expect(predict('p')).toEqual(closeTo([0.9, 0.1, 0], 1));
    expect(predict('q')).toEqual(closeTo([0, 0.1, 0.9], 1));
    expect(Math.min(...predict('new'))).toBeGreaterThan(0.1);
    expect(predict('unlabelled')).toEqual(predict('new'));
  });

  test("a tiny group's weights cover only its own terms and labels", async () => {
    const texts = Array.from({ length: 2000 }, (_, row) => `row ${row}`);
    const groups = texts.map((_, row) => String(row >> 1));
    const truth = texts.map((_, row) => row % 3);
    const model = await fit({ fields: [texts], groups }, truth);
    expect(model.groups.size).toBe(1000);
    for (const { heads } of model.groups.values()) expect(heads[0]?.weights.length).toBeLessThan(100);
  });

  test('keeps exact counts of common terms while it forgets millions of rare ones', async () => {
    const random = createRandom(1);
    const noise = () =>
      String.fromCodePoint(...Array.from({ length: 1000 }, () => 0x4e00 + Math.floor(random() * 20_000)));
    const texts = Array.from({ length: 550 }, () => `ok ${noise()}`);
    const analyzer = { unit: 'char', min: 2, max: 5 } as const;
    const { indexOfTerm, idf } = await runPaced(
      fitVocabulary(texts, { field: 0, analyzer, maxTerms: 6, useIdf: true }),
    );
    expect([...indexOfTerm.keys()]).toEqual([' o', ' ok', ' ok ', 'ok', 'ok ', 'k ']);
    expect([...idf]).toEqual([1, 1, 1, 1, 1, 1]);
  });

  test('an abort from the event loop stops work that is under way', async () => {
    const controller = new AbortController();
    function* endless() {
      setTimeout(() => controller.abort(new Error('stopped')));
      for (;;) yield;
    }
    await expect(runPaced(endless(), controller.signal)).rejects.toThrow('stopped');
    await expect(fitTfidf(reference.train, { ...referenceJob, signal: controller.signal })).rejects.toThrow('stopped');
  });

  test('explains what it cannot fit or predict', async () => {
    const rows = { fields: [['a', 'b']] };
    const fitWith = (settings: object) =>
      fitTfidf(reference.train, { ...referenceJob, settings: tfidfSettings.parse(settings) });
    await expect(fit(rows, [NaN, NaN])).rejects.toThrow('No training row has a value for "queue"');
    await expect(fit(rows, [0, 3])).rejects.toThrow('Row 2 of class target "queue" cannot hold 3');
    await expect(fit(rows, [0])).rejects.toThrow('1 values for 2 rows');
    await expect(fit({ ...rows, groups: ['p'] }, [0, 1])).rejects.toThrow('of one length');
    await expect(fitWith({ tfidfMinChars: 6 })).rejects.toThrow('tfidfMinChars (6) is above tfidfMaxChars (5)');
    await expect(fitWith({ tfidfMaxWords: 0, tfidfMaxChars: 0 })).rejects.toThrow('leaves no n-grams');
    const model = await readTfidf(storedPath);
    expect(() => predictTfidf(model, rows)).toThrow('reads 2 texts a row, but got 1');
    expect(() => predictTfidf(model, { fields: reference.test.fields })).toThrow('trained per group');
  });
});

describe('the file', () => {
  test('format 1 still opens, with its label names and its predictions', async () => {
    const model = await readTfidf(storedPath);
    expect(model.targets).toEqual(referenceJob.targets);
    expectOutputs(predictTfidf(model, reference.test), reference.groupedOutputs);
  });

  test('a foreign, newer, damaged or cut-off file is refused', async () => {
    const path = join(folder, 'bad.arrow');
    const schema = { layout: 'text', numbers: 'list<float32>' } as const;
    const { columns, metadata } = await readArrow(storedPath, schema);
    await writeArrow(path, { schema: { id: 'text' } }, [{ id: ['1'] }]);
    await expect(readTfidf(path)).rejects.toThrow('not a TF-IDF model');
    await writeArrow(path, { schema, metadata: { ...metadata, tfidfFormat: '2' } }, [columns]);
    await expect(readTfidf(path)).rejects.toThrow('in format 2');
    await writeArrow(path, { schema, metadata }, [{ ...columns, layout: columns.layout.toReversed() }]);
    await expect(readTfidf(path)).rejects.toThrow('a damaged TF-IDF model');
    await writeFile(path, (await readFile(storedPath)).subarray(0, 1000));
    await expect(readTfidf(path)).rejects.toThrow('not a whole Arrow file');
  });
});
