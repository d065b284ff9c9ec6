import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Target } from '@medalist/data';
import { expect, onTestFinished, test } from 'vitest';
import { findColumns } from './file-columns.ts';

const queue: Target = { name: 'queue', kind: 'class', labelNames: ['billing', 'id', 'sales'] };
const price: Target = { name: 'price', kind: 'regression', labelNames: [] };

async function outputsIn(header: string, targets: Target[]) {
  const folder = await mkdtemp(join(tmpdir(), 'medalist-test-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'oof.csv'), `${header}\n`);
  return (await findColumns(join(folder, 'oof.csv'), null, targets)).outputs;
}

test('labels are found by name, and a p_ column comes before a bare one', async () => {
  expect(await outputsIn('Sales,id,billing,p_id,p_billing,queue', [queue])).toEqual([['p_billing', 'p_id', 'Sales']]);
  await expect(outputsIn('id,billing,sales', [queue])).rejects.toThrow('no prediction for label "id"');
});

test('several targets need their names in the columns', async () => {
  const columns = ['p_queue=billing', 'queue=id', 'p_queue=sales'];
  expect(await outputsIn(`id,value_price,${columns.join()}`, [queue, price])).toEqual([columns, ['value_price']]);
  await expect(outputsIn('id,price,billing,p_id,sales', [queue, price])).rejects.toThrow('p_queue=billing');
});

test("a number is read from the one column beside the target's own", async () => {
  expect(await outputsIn('id,price,estimate,fold', [price])).toEqual([['estimate']]);
  expect(await outputsIn('id,price', [price])).toEqual([['price']]);
});
