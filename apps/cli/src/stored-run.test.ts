import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createWorkspace, tickets } from '../fixtures/workspace.ts';

test.each([2, 3])('a run of format %i gives its stored answers', async (format) => {
  const space = await createWorkspace();
  onTestFinished(space.remove);
  await space.copy(join(import.meta.dirname, `../fixtures/run-format-${format}`), 'run');
  await space.run('predict run run/rows.csv --output answers.csv');

  const cellsOf = async (name: string) =>
    (await space.rows(name)).flatMap((row) =>
      Object.values(row).map((cell) => (/^[\d.]+$/.test(cell) ? Number(cell) : cell)),
    );
  const stored = await cellsOf('run/answers.csv');
  expect(stored).toHaveLength(6 * 7);
  expect(await cellsOf('answers.csv')).toEqual(
    stored.map((cell): unknown => (typeof cell === 'number' ? expect.closeTo(cell, cell > 1 ? 1 : 3) : cell)),
  );
});

test('the pre-trained model of a run of format 3 is fine-tuned as it is', async () => {
  const space = await createWorkspace();
  onTestFinished(space.remove);
  await space.copy(join(import.meta.dirname, '../fixtures/run-format-3/pretrained'), 'model');
  await space.csv('tickets.csv', tickets(30));
  const options = '--model model --epochs 1 --set pretrainEpochs=1 --set xla=off';
  const output = await space.run(`train tickets.csv --text body --label queue ${options} --out run`);
  expect(output).toMatch(/model is already pre-trained[^]*Fold 0: finished/);
});
