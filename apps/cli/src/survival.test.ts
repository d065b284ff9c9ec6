// However a run is stopped, the same command again ends with the files of a run that never was.
import { readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { at, createRandom, type Random } from '@medalist/core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { canMountDisks, type Mishap, runProcess } from '../fixtures/process.ts';
import { createWorkspace, QUEUES, tickets, type Workspace } from '../fixtures/workspace.ts';

/** MEDALIST_KILLS=50 is the long version. */
const KILLS = Number(process.env.MEDALIST_KILLS ?? 1);
const OTHER_MISHAPS = Math.ceil(KILLS / 10);
const timeout = 120_000 * (1 + KILLS);

const ENGINE = '--model encoder --device cpu --set precision=fp32 --set checkpointSeconds=0.02';
const TRAINING = `${ENGINE} --folds 2 --epochs 3 --set batchRows=4 --set frozenLayers=0 --set emaDecay=0.9`;
const COMMANDS = {
  classify: `train rows.csv --text body --label queue ${TRAINING} --set adversary=fgm --set refit=true`,
  tag: `train words.conll --task tag ${TRAINING}`,
  span: `train questions.jsonl --task span ${TRAINING}`,
  pretrain: `pretrain rows.csv --text body ${ENGINE} --set pretrainEpochs=8 --set pretrainBatchRows=4`,
};

let work: Workspace;

beforeAll(async () => {
  work = await createWorkspace();
  const rows = tickets(80);
  const clueOf = ({ body, queue }: (typeof rows)[number]) => QUEUES[queue]?.find((word) => body.includes(word)) ?? '';
  await work.csv('rows.csv', rows);
  const tagged = rows.map((row) =>
    row.body.split(' ').map((word) => `${word}\t${word === clueOf(row) ? 'B-CLUE' : 'O'}\n`),
  );
  await writeFile(work.path('words.conll'), tagged.map((lines) => `${lines.join('')}\n`).join(''));
  await work.jsonl(
    'questions.jsonl',
    rows.map((row) => ({
      ...{ id: row.id, title: row.id, question: 'help with', context: row.body },
      answers: { text: [clueOf(row)], answer_start: [row.body.indexOf(clueOf(row))] },
    })),
  );
});
afterAll(() => work.remove());

/** Every file's name, so that no leftover passes, with the hashes of weights and predictions. */
async function outcome(): Promise<string[]> {
  const files = Object.entries(await work.contents('out')).filter(([name]) => !name.includes('tfevents'));
  return files.map(([name, hash]) => (/\.(safetensors|arrow)$/.test(name) ? `${name} ${hash}` : name)).sort();
}

async function kibibytesIn(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true });
  const sizes = await Promise.all(names.map(async (name) => Math.ceil((await stat(join(folder, name))).size / 4096)));
  return 4 * sizes.reduce((sum, pages) => sum + pages, 0);
}

type Attempt = Awaited<ReturnType<typeof runProcess>>;

describe.each(Object.entries(COMMANDS))('%s', (kind, command) => {
  const attempt = (mishap?: Mishap) => runProcess(`${command} --out out/run`, work.path('.'), mishap);
  const startAfresh = () => rm(work.path('out'), { recursive: true, force: true });
  let whole: { files: string[]; milliseconds: number; kibibytes: number };

  beforeAll(async () => {
    const { code, output, milliseconds } = await attempt();
    expect(code, output).toBe(0);
    whole = { files: await outcome(), milliseconds, kibibytes: await kibibytesIn(work.path('out')) };
    expect(whole.files.join()).toContain('model.safetensors');
    await startAfresh();
  });

  /** A run that ends before its mishap is compared, and another takes its place. */
  async function suffer(mishaps: { count: number; draw(random: Random): Mishap; check(stopped: Attempt): void }[]) {
    const random = createRandom(0, kind);
    const left = mishaps.flatMap((mishap) => Array<typeof mishap>(mishap.count).fill(mishap));
    for (;;) {
      const next = left[Math.floor(random() * left.length)];
      const ended = await attempt(next?.draw(random));
      if (next && ended.code !== 0) {
        next.check(ended);
        left.splice(left.indexOf(next), 1);
        continue;
      }
      expect(ended.code, ended.output).toBe(0);
      expect(await outcome()).toEqual(whole.files);
      await startAfresh();
      if (!next) return;
    }
  }

  const signalled = (signal: NodeJS.Signals, count: number) => ({
    count,
    draw: (random: Random) => ({ kill: { signal, afterMilliseconds: random() * whole.milliseconds } }),
    // Once training has begun, SIGTERM is answered with a checkpoint and an exit code.
    check: (stopped: Attempt) =>
      expect(stopped.signal ?? (stopped.code === 143 && 'SIGTERM'), stopped.output).toBe(signal),
  });

  test('survives kill -9 and SIGTERM at random moments', { timeout }, () =>
    suffer([signalled('SIGKILL', KILLS), signalled('SIGTERM', OTHER_MISHAPS)]),
  );

  test.runIf(canMountDisks())('survives a full disk', { timeout }, () =>
    suffer([
      {
        count: OTHER_MISHAPS,
        draw: (random) => ({ freeKibibytes: Math.floor(random() * whole.kibibytes) }),
        check: ({ code, output }) =>
          expect([code, at(output.trim().split('\n').slice(-1), 0)]).toEqual([
            1,
            expect.stringMatching(/^Could not write .*: the disk is full/),
          ]),
      },
    ]),
  );
});
