import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitRows } from '../run/folds.ts';

const text = fc.nat(8);

test('extra rows train in every fold but that of their copy, and are never validated on', () => {
  const training = fc.array(fc.record({ text, fold: fc.nat(2) }), { minLength: 1 });
  fc.assert(
    fc.property(training, fc.array(text), fc.constantFrom(0, 1, 2, 'refit' as const), (train, extra, fold) => {
      const rows = [
        ...train.map((row) => ({ ...row, split: 'train' })),
        ...extra.map((value) => ({ text: value, fold: null, split: 'extra' })),
        { text: 0, fold: null, split: 'test' },
      ];
      const examples = {
        split: rows.map((row) => row.split),
        firstCopy: Int32Array.from(rows, (row) => rows.findIndex((other) => other.text === row.text)),
      };
      const { trainRows, validRows, testRows } = splitRows(
        examples,
        Int32Array.from(train, (row) => row.fold),
        fold,
      );

      rows.forEach((row, index) => {
        const copiesValidated = train.some((other) => other.fold === fold && other.text === row.text);
        expect(validRows.includes(index)).toBe(row.fold === fold);
        expect(testRows.includes(index)).toBe(row.split === 'test');
        expect(trainRows.includes(index)).toBe(
          row.split === 'train' ? row.fold !== fold : row.split === 'extra' && !copiesValidated,
        );
      });
    }),
    { seed: 1 },
  );
});
