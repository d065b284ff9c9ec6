import { at } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLabelReader, parseList } from '../label-cells.ts';
import { askedSettings, type Settings } from '../settings.ts';
import { addCount, type Counts } from './cells.ts';
import { profileLabels } from './labels.ts';
import { foreignShare } from './language.ts';

function profile(cells: readonly (string | number)[], settings: Partial<Settings> = {}) {
  const counts: Counts = new Map();
  for (const cell of cells) addCount(counts, String(cell));
  const { labels, notes } = profileLabels(['answer'], [counts], askedSettings.parse({ model: 'any', ...settings }));
  const label = at(labels, 0);
  return { ...label, names: [...label.counts.keys()].sort(), notes: notes.join('\n') };
}

const range = (count: number) => [...Array(count).keys()];
const repeated = <T>(cells: readonly T[]) => range(5).flatMap(() => cells);

test.each([
  ['class', ['0', '1', '1.0', ''], ['0', '1']],
  ['class', ['1', '2', '5'], ['1', '2', '5']],
  ['class', ['NA', 'null'], ['NA', 'null']],
  ['class', ['Returns, refunds', 'Returns', 'I/O'], ['I/O', 'Returns', 'Returns, refunds']],
  ['class', ['Other; unsure', '[spam]'], ['Other; unsure', '[spam]']],
  ['class', ['Tech support', 'Tech support', 'tech  Support', 'b'], ['Tech support', 'b']],
  ['class', ['mail', 'mail', 'mail.', 'ｍａｉｌ', 'C', 'C++'], ['C', 'C++', 'mail']],
  ['multi-label', ['a|b', 'a', 'c | A'], ['a', 'b', 'c']],
  ['multi-label', ['a; b', 'b;c, d'], ['a', 'b', 'c, d']],
  ['multi-label', ['["a|b"]', '[]', '[1, 2]'], ['1', '2', 'a|b']],
  ['multi-label', [`['a', "it's"]`, "['a' 'b']"], ['a', 'b', "it's"]],
  ['regression', ['0.5', '1', '-2e3'], []],
  ['regression', range(30).map((row) => 100 + 7 * row), []],
])('%s: %j', (kind, cells, names) => {
  expect(profile(repeated<string | number>(cells))).toMatchObject({ kind, names });
});

test('many gapless codes are classes, and numbers that never repeat are no ids unless they count the rows', () => {
  expect(profile(repeated(range(77))).kind).toBe('class');
  expect(profile(range(50).map((row) => row * row)).kind).toBe('regression');
  expect(() => profile(range(50))).toThrow('looks like ids');
  expect(profile(range(50), { labelKinds: ['regression'] }).kind).toBe('regression');
});

test('commas part labels, and spellings stay apart, only when asked', () => {
  const cells = repeated(['a,b', 'a', 'A']);
  expect(profile(cells).notes).toContain('--set labelSeparator=,');
  expect(profile(cells, { labelSeparator: ',', mergeSpellings: false }).names).toEqual(['A', 'a', 'b']);
  expect(profile(cells, { labelKinds: ['multi-label'] }).names).toEqual(['a', 'b']);
});

test('an empty multi-label cell is explained, and read as set', () => {
  const label = profile(['a|b', 'a', '']);
  expect(label.notes).toContain('An empty cell (1 row) means that the row is unlabelled');
  expect(['', '[]'].map(createLabelReader(label, 'unlabelled'))).toEqual(['', '[]']);
  expect(createLabelReader(label, 'none')('')).toBe('[]');
});

test('lists of indicators are not read as the labels 0 and 1', () => {
  expect(() => profile(['[0, 1, 0]', '[1, 1, 0]'])).toThrow('lists of 0 and 1');
});

test('any names survive a JSON list and a Python list', () => {
  const python = (names: string[]) => `[${names.map((name) => `'${name.replace(/['\\]/g, '\\$&')}'`).join(', ')}]`;
  const property = fc.property(fc.array(fc.string()), (names) => {
    expect([parseList(JSON.stringify(names)), parseList(python(names))]).toEqual([names, names]);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [0, ['my parcel has not arrived', 'cannot log in', 'café invoice 42 is wrong', 'please reset the password for me']],
  [1, ['mein Paket ist nicht angekommen', 'ich kann mich nicht anmelden', 'die Rechnung ist falsch']],
  [1, ['mi paquete no ha llegado', 'no puedo entrar en mi cuenta', 'la factura no es correcta']],
  [1, ['我的包裹还没到', '无法登录']],
  [1, ['посылка не пришла', 'не могу войти']],
  [0, ['1234', '']],
])('the share of other languages is %d in %j', async (share, texts) => {
  expect(await foreignShare(repeated(texts))).toBe(share);
});
