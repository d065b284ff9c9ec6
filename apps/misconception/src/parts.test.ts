import { at } from '@medalist/core';
import type { Target } from '@medalist/data';
import { expect, test } from 'vitest';
import { combineHeads } from './heads.ts';
import { ANSWERS, EXPLANATIONS, JOINT, jointOf, partsOf, readParts } from './labels.ts';
import { questionRules } from './questions.ts';
import { plainMaths, promptOf } from './text.ts';

const JOINT_LABELS = ['False_Misconception:A', 'False_Misconception:B', 'False_Neither:NA', 'True_Correct:NA'];
const targets = Object.entries({
  [JOINT]: JOINT_LABELS,
  answer: ANSWERS,
  explanation: EXPLANATIONS,
  misconception: ['A', 'B', 'NA'],
}).map(([name, labelNames]): Target => ({ name, kind: 'class', labelNames }));

const near = (values: number[]) => values.map((value): unknown => expect.closeTo(value, 4));
const row = (category: string, name: string) => (column: string) => (column === 'Category' ? category : name);

test.each([
  ['True_Correct', 'NA', 'True_Correct:NA'],
  ['false_neither ', '', 'False_Neither:NA'],
  ['False_Misconception', 'Wrong_fraction', 'False_Misconception:Wrong_fraction'],
  ['False_Misconception', 'Wrong_Fraction', 'False_Misconception:Wrong_Fraction'],
  ['False_Misconception', '', ''],
  ['', 'A', ''],
])('Category %j with Misconception %j is the joint label %j', (category, name, joint) => {
  expect(jointOf(readParts(row(category, name)))).toBe(joint);
});

test('a row without a name still trains the other two heads', () => {
  expect(readParts(row('True_Misconception', ''))).toEqual({ ...partsOf('True_Misconception:A'), misconception: '' });
});

test.each([
  ['Right', 'NA', 'Write one of False_Correct'],
  ['True_Correct', 'A', 'cannot have the misconception A'],
  ['True_Misconception', 'two words', 'Write _ for them'],
])('Category %j with Misconception %j is refused', (category, name, message) => {
  expect(() => readParts(row(category, name))).toThrow(message);
});

test('the three heads multiply, with NA left out of the names, and share the result with the joint head', () => {
  const combined = (jointShare: number) => {
    const outputs = new Map([
      [JOINT, Float32Array.of(1, 0, 0, 0)],
      ['answer', Float32Array.of(0.8, 0.2)],
      ['explanation', Float32Array.of(0.25, 0.5, 0.25)],
      ['misconception', Float32Array.of(0.3, 0.1, 0.6)],
    ]);
    const outputsOf = (name: string) => outputs.get(name) ?? new Float32Array();
    combineHeads(jointShare, targets)(outputsOf, String);
    return [...outputsOf(JOINT)];
  };
  const product = [0.8 * 0.5 * 0.75, 0.8 * 0.5 * 0.25, 0.8 * 0.25, 0.2 * 0.25].map((value) => value / 0.65);
  expect(combined(0)).toEqual(near(product));
  expect(combined(0.25)).toEqual(near(product.map((value, label) => 0.75 * value + (label === 0 ? 0.25 : 0))));
});

test("a question's rules come from most of its rows, and an unseen question is left to the model", () => {
  const rows = [
    ['1', 'wrong', 'True_Correct:NA'],
    ['1', 'right', 'True_Correct:NA'],
    ['1', 'right', 'True_Correct:NA'],
    ['1', 'wrong', 'False_Misconception:A'],
    ['2', 'wrong', 'False_Misconception:B'],
  ].map((cells) => ({
    text: (name: string) => at(cells, name === 'questionId' ? 0 : 1),
    label: (name: string) => new Map(Object.entries(partsOf(at(cells, 2)))).get(name) ?? null,
  }));
  const adjust = questionRules.load(JSON.parse(JSON.stringify(questionRules.learn(rows))), targets);
  function ruled(questionId: string, answer: string): number[] {
    const joint = Float32Array.of(0.1, 0.2, 0.3, 0.4);
    adjust(
      () => joint,
      (name) => ({ questionId, answer })[name],
    );
    return [...joint];
  }
  expect(ruled('1', 'right')).toEqual(near([0, 0, 0, 1]));
  expect(ruled('1', 'wrong')).toEqual(near([0.25, 0, 0.75, 0]));
  expect(ruled('2', 'other')).toEqual(near([0, 2 / 9, 3 / 9, 4 / 9]));
  expect(ruled('3', 'right')).toEqual(near([0.1, 0.2, 0.3, 0.4]));
});

test.each([
  ['\\( \\frac{1}{3} \\times 2 \\)', '1/3 × 2'],
  ['\\( 3 \\frac{1}{3} \\)\nhours', '3 1/3 hours'],
  ['\\( \\frac{a+1}{2} \\div 4 \\)', '(a+1)/2 ÷ 4'],
])('%j reads as %j', (latex, plain) => {
  expect(plainMaths(latex)).toBe(plain);
});

test('the prompt has the whole question, or its first words', () => {
  expect(promptOf('Solve for k now', '\\( 7 \\)', null)).toBe('Question: Solve for k now Answer: 7');
  expect(promptOf('Solve for k now', '\\( 7 \\)', 2)).toBe('Solve for 7');
});
