import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { at } from '@medalist/core';
import { outputWidth, rowOf, takeRows, type Target, targetSchema } from '@medalist/data';
import { logLoss, macroF1, topLabels } from '@medalist/metrics';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { simulate } from '../../fixtures/blend/simulate.ts';
import { normaliseRows } from './arithmetic.ts';
import {
  applyBlend,
  BLEND_METHOD_NAMES,
  type BlendMethodName,
  type BlendRows,
  blendTraits,
  crossValidateBlend,
  fitBlend,
  fittedBlendSchema,
  rankShares,
} from './index.ts';

const floats = z.array(z.number()).transform((values) => Float32Array.from(values));
const methodName = z.enum(BLEND_METHOD_NAMES);
const fixture = (name: string): unknown =>
  JSON.parse(readFileSync(join(import.meta.dirname, '../../fixtures/blend', name), 'utf8'));

const references = z
  .array(
    z.object({
      target: targetSchema,
      truth: floats,
      members: z.array(floats),
      newMembers: z.array(floats),
      blends: z.record(z.string(), floats),
      orders: z.record(z.string(), z.array(z.array(z.int()))),
    }),
  )
  .parse(fixture('reference.json'));

const SHAPES = [
  ['class', 2],
  ['class', 6],
  ['multi-label', 6],
  ['regression', 1],
] as const;
const FITTED = BLEND_METHOD_NAMES.filter((method) => blendTraits(method).minLabelledRows > 0);
const suited = (kind: Target['kind']) =>
  BLEND_METHOD_NAMES.filter((method) => blendTraits(method).kinds.includes(kind));
const foldsOf = (rowCount: number) => Int32Array.from({ length: rowCount }, (_, row) => row % 3);

function largestGap(actual: Float32Array, expected: Float32Array): number {
  expect(actual.length).toBe(expected.length);
  return Math.max(
    ...actual.map((value, index) => Math.abs(value - at(expected, index)) / Math.max(1, Math.abs(value))),
  );
}

async function crossValidated(method: BlendMethodName, rows: BlendRows): Promise<number> {
  const rowCount = at(rows.members, 0).length / outputWidth(rows.target);
  return rows.score(rows.truth, await crossValidateBlend(method, rows, foldsOf(rowCount))) ?? NaN;
}

describe.each(references)('$target.name', ({ newMembers, blends, orders, ...given }) => {
  const blend = async (method: string) =>
    applyBlend(await fitBlend(methodName.parse(method), { ...given, score: () => null, seed: 0 }), newMembers);

  test.each(Object.entries(blends))('%s agrees with NumPy and scikit-learn', async (method, expected) => {
    expect(largestGap(await blend(method), expected)).toBeLessThan(2e-5);
  });

  test.each(Object.entries(orders))('%s orders every label as NumPy does', async (method, expected) => {
    const [outputs, width] = [await blend(method), outputWidth(given.target)];
    expect(expected.map((_, row) => topLabels(rowOf(outputs, row, width), width))).toEqual(expected);
  });
});

describe('a vote', () => {
  async function vote(method: BlendMethodName, kind: Target['kind'], ballots: number[][]) {
    const rows = simulate({ kind, labelCount: at(ballots, 0).length, rowCount: 1, skills: ballots.map(() => 1) });
    return applyBlend(
      await fitBlend(method, rows),
      ballots.map((ballot) => Float32Array.from(ballot)),
    );
  }

  test('goes to the majority, however sure the minority is', async () => {
    for (const method of ['vote-rank', 'vote-mean'] as const) {
      expect(
        topLabels(
          await vote(method, 'class', [
            [0.49, 0.51],
            [0.49, 0.51],
            [1, 0],
          ]),
          1,
        ),
      ).toEqual([1]);
    }
  });

  test('in which all disagree goes to the best rank or mean, not to the first member or the last label', async () => {
    const ballots = [
      [0.9, 0.06, 0.04],
      [0.2, 0.5, 0.3],
      [0.1, 0.4, 0.5],
    ];
    expect(topLabels(await vote('vote-rank', 'class', ballots), 3)).toEqual([1, 2, 0]);
    expect(topLabels(await vote('vote-mean', 'class', ballots), 3)).toEqual([0, 1, 2]);
  });

  test('gives each label of a multi-label target by majority, and by the mean in a tie', async () => {
    const ballots = [
      [0.6, 0.9, 0.6, 1],
      [0.6, 0.9, 0.6, 0.49],
      [0.6, 0.4, 0.1, 0.49],
      [0, 0.4, 0.1, 0.49],
    ];
    expect([...(await vote('vote-mean', 'multi-label', ballots))].map((value) => value >= 0.5)).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });
});

describe.each(SHAPES)('%s of %i', (kind, labelCount) => {
  test.each(suited(kind))(
    '%s stores as JSON, blends a row alone as in a file, and gives proper outputs',
    async (method) => {
      const rows = simulate({ kind, labelCount, rowCount: 120, skills: [2, 1, 0.5] });
      const fitted = await fitBlend(method, rows);
      const stored = fittedBlendSchema.parse(JSON.parse(JSON.stringify(fitted)));
      const width = outputWidth(rows.target);
      const value = fc.oneof(fc.constantFrom(0, 0.5, 1), fc.float({ min: 0, max: 1, noNaN: true }));
      const member = fc
        .array(value, { minLength: 3 * width, maxLength: 3 * width })
        .map((values) =>
          kind === 'class' ? normaliseRows(Float32Array.from(values), width) : Float32Array.from(values),
        );
      const property = fc.asyncProperty(fc.tuple(member, member, member), async (members) => {
        const copies = members.map((values) => values.slice());
        const together = await applyBlend(fitted, members);
        expect(members).toEqual(copies);
        const alone = await applyBlend(
          stored,
          members.map((values) => rowOf(values, 1, width)),
        );
        expect([...alone]).toEqual([...rowOf(together, 1, width)]);
        expect(
          together.every((output) => (kind === 'regression' ? Number.isFinite(output) : output >= 0 && output <= 1)),
        ).toBe(true);
        if (kind === 'class') expect(alone.reduce((sum, output) => sum + output)).toBeCloseTo(1, 5);
      });
      await fc.assert(property, { seed: 1, numRuns: 15 });
      expect(
        await applyBlend(
          fitted,
          rows.members.map(() => new Float32Array(0)),
        ),
      ).toHaveLength(0);
    },
  );

  test.each(suited(kind).filter((method) => /weights|stack|product/.test(method)))(
    '%s sees through two useless members',
    async (method) => {
      const rows = simulate({ kind, labelCount, rowCount: 600, skills: [0, kind === 'regression' ? 1 : 2, 0] });
      if (kind === 'regression')
        rows.members = rows.members.map((member, index) => (index === 1 ? member : member.map((value) => 3 * value)));
      expect(await crossValidated(method, rows)).toBeGreaterThan((await crossValidated('mean', rows)) + 0.03);
    },
  );
});

test.each(FITTED)('%s gains nothing from pure noise when cross-validated', async (method) => {
  const scores = [];
  for (let seed = 0; seed < 8; seed++) {
    scores.push(
      await crossValidated(
        method,
        simulate({ kind: 'class', labelCount: 4, rowCount: 180, skills: [0, 0, 0, 0], seed }),
      ),
    );
  }
  // Two standard errors of 1,440 guesses.
  expect(scores.reduce((sum, score) => sum + score) / scores.length).toBeLessThan(0.25 + 0.023);
});

test.each(FITTED)("%s never sees a fold's own labels", async (method) => {
  const rows = simulate({ kind: 'class', labelCount: 3, rowCount: 180, skills: [1, 0.5] });
  const changed = { ...rows, truth: rows.truth.map((label, row) => (row % 3 === 0 ? 0 : label)) };
  const firstFold = async (given: BlendRows) =>
    (await crossValidateBlend(method, given, foldsOf(180))).filter((_, cell) => Math.floor(cell / 3) % 3 === 0);
  expect(await firstFold(changed)).toEqual(await firstFold(rows));
});

test.each(FITTED)('%s learns nothing from rows without a label, and copes with a single label', async (method) => {
  const rows = simulate({ kind: 'class', labelCount: 2, rowCount: 150, skills: [1, 0.5] });
  const apply = async (given: BlendRows) => applyBlend(await fitBlend(method, given), rows.members);
  const fewer = {
    ...rows,
    truth: rows.truth.slice(0, 120),
    members: rows.members.map((member) => member.slice(0, 240)),
  };
  expect(await apply({ ...rows, truth: rows.truth.slice().fill(NaN, 120) })).toEqual(await apply(fewer));
  for (const others of [0, 1, 5]) {
    const outputs = await apply({ ...rows, truth: rows.truth.map((_, row) => Number(row >= others)) });
    expect(outputs.every((output) => output >= 0 && output <= 1)).toBe(true);
  }
});

test('the bias search undoes a bias against one label', async () => {
  const fair = { ...simulate({ kind: 'class', labelCount: 4, rowCount: 900, skills: [1.5, 1.5] }), score: macroF1 };
  const members = fair.members.map((member) =>
    normaliseRows(
      member.map((value, cell) => (cell % 4 === 2 ? value / 10 : value)),
      4,
    ),
  );
  const unbiased = await crossValidated('mean', fair);
  expect(await crossValidated('mean', { ...fair, members })).toBeLessThan(unbiased - 0.1);
  expect(await crossValidated('bias', { ...fair, members })).toBeGreaterThan(unbiased - 0.03);
});

test('product-f1 finds rare labels that the likeliest label passes over', async () => {
  const even = simulate({ kind: 'class', labelCount: 5, rowCount: 15_000, skills: [1, 1] });
  const kept = [...even.truth.keys()].filter((row) => at(even.truth, row) < 2 || row % 20 === 0);
  const members = even.members.map((member) => takeRows(member, kept, 5));
  const rows = { ...even, members, truth: takeRows(even.truth, kept, 1), score: macroF1 };
  const likeliest = await crossValidated('product', rows);
  expect(likeliest).toBeGreaterThan(await crossValidated('mean', rows));
  expect(await crossValidated('product-f1', rows)).toBeGreaterThan(likeliest + 0.02);
});

test('product-f1 does not give unsure rows to a label that no row has', async () => {
  const all = simulate({ kind: 'class', labelCount: 4, rowCount: 300, skills: [1] });
  const fitted = await fitBlend('product-f1', { ...all, truth: all.truth.map((label) => label % 3) });
  expect(topLabels(await applyBlend(fitted, [Float32Array.of(0.25, 0.25, 0.25, 0.25)]), 1)).not.toEqual([3]);
});

test('product settles where a member is certain, and sometimes wrong', async () => {
  const rows = simulate({ kind: 'class', labelCount: 60, rowCount: 600, skills: [4] });
  const certain = normaliseRows(
    at(rows.members, 0).map((value) => value ** 20),
    60,
  );
  const given = { ...rows, members: [certain] };
  const outputs = await applyBlend(await fitBlend('product', given), given.members);
  expect(logLoss(rows.truth, outputs)).toBeLessThan(logLoss(rows.truth, certain));
});

test('blends stored by an earlier version give the same outputs', async () => {
  const { members, blends } = z
    .object({ members: z.array(floats), blends: z.array(z.object({ fitted: fittedBlendSchema, outputs: floats })) })
    .parse(fixture('stored.json'));
  expect(blends.map(({ fitted }) => fitted.method)).toEqual(BLEND_METHOD_NAMES);
  for (const { fitted, outputs } of blends)
    expect(largestGap(await applyBlend(fitted, members), outputs)).toBeLessThan(1e-6);
});

test('the trees leave no listener on the process, and damaged ones are refused', async () => {
  const rows = simulate({ kind: 'class', labelCount: 2, rowCount: 100, skills: [1, 1] });
  const fitted = await fitBlend('stack-trees', rows);
  expect(process.listeners('uncaughtException').join()).not.toContain('ExitStatus');
  const damaged = { ...fitted, state: { scale: null, model: { files: { 'header.pb': 'AAAA' } } } };
  await expect(applyBlend(damaged, rows.members)).rejects.toThrow('damaged');
});

test('what a method cannot do is refused', async () => {
  const rows = simulate({ kind: 'regression', labelCount: 1, rowCount: 20, skills: [1, 1] });
  await expect(fitBlend('vote-rank', rows)).rejects.toThrow('does not suit "target", a regression');
  await expect(fitBlend('stack-trees', rows)).rejects.toThrow('needs 100 or more rows');
  const fitted = await fitBlend('weights', rows);
  await expect(applyBlend(fitted, rows.members.slice(1))).rejects.toThrow('2 members');
  expect(fittedBlendSchema.safeParse({ ...fitted, method: 'bias' }).success).toBe(false);
});

test('equal values share their rank', () => {
  expect(rankShares([7, -3, 7, 100])).toEqual([0.5, 0.125, 0.5, 0.875]);
});
