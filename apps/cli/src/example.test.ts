import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { createWorkspace, LEARN, tickets } from '../fixtures/workspace.ts';

const EXAMPLE = join(import.meta.dirname, '../examples/essays.ts');

test('docs/library.md shows the sixth competition as it is', async () => {
  const page = await readFile(join(import.meta.dirname, '../../../docs/library.md'), 'utf8');
  expect(page).toContain(`\`\`\`ts\n${await readFile(EXAMPLE, 'utf8')}\`\`\``);
});

test('the sixth competition trains, submits and scores', async () => {
  const work = await createWorkspace();
  onTestFinished(work.remove);
  const essays = (count: number, seed: number) =>
    tickets(count, seed).map(({ id, body, tags }, row) => ({
      essay_id: id,
      full_text: body,
      score: 1 + 2 * (row % 3) + Number(tags.includes('urgent')),
    }));
  await work.csv('data/train.csv', essays(150, 0));
  await work.csv('data/test.csv', essays(30, 1));
  async function run(line: string): Promise<string> {
    const args = ['--conditions=medalist-source', '--import=tsx', EXAMPLE, ...line.split(' ')];
    const env = { ...process.env, INIT_CWD: work.path('.') };
    return (await promisify(execFile)(process.execPath, args, { env })).stdout;
  }
  await run(`train --data data --out run --epochs 20 ${LEARN}`);
  await run('submit --run run');
  const [metric, score] = (await run('score --truth data/test.csv --submission run/submission.csv')).split(' ');
  expect(metric).toBe('quadratic_kappa');
  expect(Number(score)).toBeGreaterThan(0.8);
});
