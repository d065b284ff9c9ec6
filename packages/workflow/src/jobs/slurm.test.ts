// Against a real Slurm, which scripts/slurm.sh starts. Set MEDALIST_SLURM=1 to run it.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { at } from '@medalist/core';
import { ensureBinding } from '@medalist/engine';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { createJobsSandbox, type JobsSandbox, NOTES, STAGED } from '../../test/jobs.ts';

// The placeholder GPUs are not worth the download of the CUDA build.
vi.mock(import('@medalist/engine'), async (original) => ({ ...(await original()), ensureBinding: vi.fn() }));

const SCRIPT = join(import.meta.dirname, '../../../../scripts/slurm.sh');
/** A shell, or Slurm's patterns for file names, would make something else of it. */
const OUT = `run's%j$(touch\${IFS}ran)";`;

/** Slurm looks at time limits only twice a minute. */
const LONG = `${STAGED} --set epochs=50`;

const call = (command: string, ...args: string[]) => execFileSync(command, args, { encoding: 'utf8' }).trim();

describe.runIf(process.env.MEDALIST_SLURM)('on Slurm', { timeout: 600_000 }, () => {
  let box: JobsSandbox;

  beforeAll(async () => {
    box = await createJobsSandbox();
    vi.stubEnv('SLURM_CONF', box.path('slurm/slurm.conf'));
    call(SCRIPT, 'start', box.path('slurm'));
  });
  afterAll(async () => {
    call(SCRIPT, 'stop', box.path('slurm'));
    await box.remove();
  });

  const text = (name: string) => readFile(box.path(name), 'utf8');

  test('it listens on the loopback interface only', () => {
    const sockets = call('ss', '-Hltnp')
      .split('\n')
      .filter((line) => line.includes('"slurm'));
    expect(sockets.map((line) => line.split(/\s+/)[3]?.split(':')[0])).toEqual(['127.0.0.1', '127.0.0.1']);
  });

  test('pre-empted, timed-out and killed jobs end with the bits of the local executor', async () => {
    const train = `train ${LONG} --out ${OUT} --executor slurm --slurm partition=low --slurm time=30`;
    await box.slowDown();
    const folds = at(/Slurm jobs \d+, \d+, (\d+)/.exec(await box.run(train)) ?? [], 1);
    await box.sees(OUT, /Fold 0: running, step.*\nFold 1: running, step/);
    expect(await box.refusal(train)).toContain('is in use by process');
    await box.kill(OUT, 'fold-0');

    const urgent = call(
      'sbatch',
      '--parsable',
      '--partition=high',
      '--cpus-per-task=2',
      '--output=/dev/null',
      '--wrap=sleep 600',
    );
    await box.sees(OUT, /Fold 0: failed.*--slurm mem=.*\nFold 1: waiting/);
    expect(existsSync(box.path(`${OUT}/fold-1/checkpoint.safetensors`))).toBe(true);
    // To this host the killed job's lock is another host's, so this waits for it to end.
    expect(await box.refusal(train)).toContain('Slurm still has jobs');
    call('scancel', urgent);

    await box.sees(OUT, /Fold 1: running, step/);
    call('scontrol', 'update', `JobId=${folds}_3`, 'TimeLimit=2');
    await box.sees(OUT, /Fold 1: waiting/);
    call('scontrol', 'update', `JobId=${folds}_3`, 'TimeLimit=30');
    await box.speedUp();
    await box.sees(OUT, /Fold 0: failed.*\nFold 1: finished[^]*Nothing is running/);
    const log = await text(`${OUT}/medalist-jobs/1/job-3.log`);
    expect(log).toMatch(/DUE TO PREEMPTION[^]*Resuming[^]*goes back to the queue[^]*Resuming[^]*Fold 1: finished/i);
    expect(await text(`${OUT}/medalist-jobs/1/job-gather.log`)).toContain('1 of 4 jobs did not finish');

    expect(await box.run(train)).toContain('Submitted 1 job');
    await box.sees(OUT, /4 of 4 jobs finished\.\n.*out-of-fold/);
    await box.run(`train ${LONG} --out local --executor local`);
    expect(await box.results(OUT)).toHaveProperty(['fold-0/model.safetensors']);
    expect(await box.results(OUT)).toEqual(await box.results('local'));
    expect(existsSync('ran')).toBe(false);
  });

  test('a sweep ranks as it does in one process', async () => {
    const sweep = `sweep ${NOTES} --vary learningRate=1e-6,0.03,0.003 --keep 1`;
    expect(await box.run(`${sweep} --out sweep --executor slurm`)).toContain('Submitted 4 jobs');
    await box.sees('sweep', /Best: /);
    await box.run(`${sweep} --out sweep-here`);
    expect(await text('sweep/sweep.json')).toBe(await text('sweep-here/sweep.json'));
  });

  test('each job asks for a GPU per replica, and options are checked before any run is touched', async () => {
    const train = `train ${NOTES.replace('--device cpu ', '')} --out gpus --executor slurm --set replicas=2`;
    expect(await box.refusal(`${train} --slurm partition=none`)).toMatch(/invalid partition/i);
    expect(existsSync(box.path('gpus'))).toBe(false);
    const name = at(/scancel --name (\S+)/.exec(await box.run(`${train} --slurm hold`)) ?? [], 1);
    expect(ensureBinding).toHaveBeenLastCalledWith(expect.objectContaining({ build: 'cuda' }));
    const asked = call('squeue', '--noheader', '--array', `--name=${name}`, '--format=%K %b').split('\n').sort();
    expect(asked).toEqual([expect.stringMatching(/^0 .*gpu:2$/), expect.stringMatching(/^1 .*gpu:2$/), 'N/A N/A']);
  });
});
