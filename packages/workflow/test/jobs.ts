// For the tests of executors: a sandbox of the notes app, whose workers are real processes.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { runCommand } from '../src/index.ts';
import { readClaims } from '../src/run/lock.ts';
import { createSandbox, TINY } from './sandbox.ts';
import { notesApp, VOCABULARY, writeNotes } from './tagging.ts';

export const NOTES = `--data data ${TINY} --set threads=1`;

/** A pre-training and a first stage come before its two folds. */
export const STAGED = `${NOTES} --set pretrainEpochs=1 --set firstStageEpochs=1 --set dropout=0.1 --epochs 12`;

export const PATIENTLY = { timeout: 110_000, interval: 200 };

export type JobsSandbox = Awaited<ReturnType<typeof createJobsSandbox>>;

export async function createJobsSandbox() {
  const box = await createSandbox((invocation) => runCommand(notesApp, invocation));
  await box.useWordsOf(VOCABULARY);
  await mkdir(box.path('data'));
  await writeFile(box.path('data/train.json'), writeNotes(30, 1));
  await writeFile(box.path('data/test.json'), writeNotes(8, 2));
  // Workers are started as this process seems to have been.
  process.execArgv = ['--import=tsx', '--conditions=medalist-source'];
  process.argv[1] = join(import.meta.dirname, 'slow-notes.ts');
  vi.stubEnv('MEDALIST_SLOW', box.path('slow'));
  return {
    ...box,
    slowDown: () => writeFile(box.path('slow'), ''),
    speedUp: () => rm(box.path('slow')),
    /** Ends the worker that holds a part of a run, as the system does when memory runs out. */
    async kill(run: string, part: string) {
      const claim = (await readClaims(box.path(run))).find((held) => held.part === part);
      if (!claim) throw new Error(`No process holds ${part}.`);
      process.kill(Number(/\d+/.exec(claim.owner)), 'SIGKILL');
    },
    /** Waits until `status` shows something. */
    sees: (out: string, pattern: RegExp) =>
      vi.waitFor(async () => expect(await box.run(`status ${out}`)).toMatch(pattern), PATIENTLY),
    /** The hashes of a run's weights, predictions and decoding. */
    async results(run: string) {
      const all = Object.entries(await box.contents(run));
      return Object.fromEntries(all.filter(([name]) => /(\.safetensors|\.arrow|decoding\.json)$/.test(name)));
    },
  };
}
