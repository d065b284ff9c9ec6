import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type App, runCommand, type RunSettings } from '../src/index.ts';
import { createSandbox, TINY } from './sandbox.ts';

/** Trains a tiny run of a test app, and keeps it in the fixtures with its test file and submission. */
export async function storeRun<Config extends RunSettings>(
  app: App<Config>,
  name: string,
  { vocabulary, train, test, options }: Record<'vocabulary' | 'train' | 'test' | 'options', string>,
): Promise<void> {
  const target = join(import.meta.dirname, '../fixtures', name);
  const box = await createSandbox((invocation) => runCommand(app, invocation));
  try {
    await box.useWordsOf(vocabulary);
    await mkdir(box.path('data'));
    await writeFile(box.path('data/train.json'), train);
    await writeFile(box.path('data/test.json'), test);
    await box.run(`train --data data --out run ${TINY} ${options}`);
    await box.run('submit --run run');
    await box.copy('data/test.json', 'run/test.json');
    await rm(box.path('run/report.html'));
    await rm(target, { recursive: true, force: true });
    await box.copy('run', target);
  } finally {
    await box.remove();
  }
}
