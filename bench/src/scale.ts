// Does any stage grow faster than its rows? CPU time and peak memory, unlike wall time, hold on a busy machine.
import { spawnSync } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { MedalistError, writeWhole } from '@medalist/core';
import { z } from 'zod';
import { whole } from './report.ts';
import { type Kind, SETTINGS, writeData, writeTinyEncoder } from './scale-data.ts';
import { STAGES } from './scale-stages.ts';

/** About as many rows as the hallucination competition has, and as many sentences as CoNLL-2003. */
const USUAL_ROWS = { classify: 16_000, tag: 14_000 };
const FACTOR = 10;
const MAX_TIME_RATIO = 12;
/** Room for V8, which lets garbage gather for longer in a process that has run for longer. */
const MAX_STREAMING_RATIO = 1.5;
const PREDICTOR_ROWS = 2000;
const STAGE_PROCESS = join(import.meta.dirname, `scale-process${extname(import.meta.filename)}`);

const optionsSchema = z.strictObject({
  only: z.array(z.enum(['classify', 'tag'])).default(['classify', 'tag']),
  rows: z.coerce.number().int().min(100).optional(),
});
const usageSchema = z.object({ seconds: z.number(), megabytes: z.number() });
const print = (cells: readonly string[]) => void process.stdout.write(`| ${cells.join(' | ')} |\n`);

function parseOptions() {
  const options = { only: { type: 'string', multiple: true }, rows: { type: 'string' } } as const;
  const parsed = optionsSchema.safeParse(parseArgs({ options, strict: false }).values);
  if (parsed.success) return parsed.data;
  throw new MedalistError('config', `${z.prettifyError(parsed.error)}\nOptions: [--only classify|tag] [--rows N]`);
}

async function measure(kind: Kind, stage: string, { folder, rowCount }: { folder: string; rowCount: number }) {
  const resultFile = join(folder, 'usage.json');
  const args = [...process.execArgv, STAGE_PROCESS, kind, stage, String(rowCount), resultFile];
  const env = { ...process.env, INIT_CWD: folder, TURBO_HASH: undefined };
  const { status } = spawnSync(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
  if (status !== 0) throw new MedalistError('run', `The stage ${stage} of ${kind} failed; its error is above.`);
  return usageSchema.parse(JSON.parse(await readFile(resultFile, 'utf8')));
}

async function compare(kind: Kind, usualRows: number, scratchFolder: string): Promise<void> {
  async function dataOf(name: string, rowCount: number) {
    const folder = join(scratchFolder, `${kind}-${name}`);
    await writeData(folder, kind, rowCount);
    return { folder, rowCount };
  }
  await measure(kind, 'setup', await dataOf('setup', PREDICTOR_ROWS));
  const [usual, tenfold] = [await dataOf('usual', usualRows), await dataOf('tenfold', FACTOR * usualRows)];
  for (const [name, { streams }] of Object.entries(STAGES[kind])) {
    const [small, large] = [await measure(kind, name, usual), await measure(kind, name, tenfold)];
    const [time, memory] = [large.seconds / small.seconds, large.megabytes / small.megabytes];
    const faults = [time > MAX_TIME_RATIO && 'time', streams && memory > MAX_STREAMING_RATIO && 'memory'].filter(
      Boolean,
    );
    if (faults.length > 0) process.exitCode = 1;
    print([
      ...[`${kind}, ${whole(usualRows)}`, streams ? `${name} (streams)` : name],
      ...[small.seconds.toFixed(2), large.seconds.toFixed(2), time.toFixed(1)],
      ...[whole(small.megabytes), whole(large.megabytes), faults.join(', ')],
    ]);
  }
}

const scratchFolder = await mkdtemp(join(tmpdir(), 'medalist-scale-'));
try {
  const { only, rows } = parseOptions();
  await writeTinyEncoder(join(scratchFolder, 'encoder'));
  await writeWhole(join(scratchFolder, 'settings.json'), JSON.stringify(SETTINGS));
  const header = ['Rows', 'Stage', 'CPU s', `at ${FACTOR}x`, 'Ratio', 'Peak MB', `at ${FACTOR}x`, 'Grows too fast'];
  print(header);
  print(header.map(() => '---'));
  for (const kind of only) await compare(kind, rows ?? USUAL_ROWS[kind], scratchFolder);
} catch (error) {
  if (!(error instanceof MedalistError)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 1;
} finally {
  await rm(scratchFolder, { recursive: true, force: true });
}
