import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { MedalistError } from '@medalist/core';
import { describeCpu } from '@medalist/engine';
import { readEncoderConfig, resolveModel } from '@medalist/models';
import { z } from 'zod';
import { answerTimes } from './answer.ts';
import { secondsToFirstStep } from './first-step.ts';
import type { Job, Outcome } from './job.ts';
import { NEW_MODELS, writeNewModel } from './new-model.ts';
import { median, rateOf, TABLE_HEADER, tableRows, whole } from './report.ts';
import { ensurePython, measure, PEERS, type Side } from './sides.ts';
import { folderOf, type Workload, WORKLOADS, writeRows } from './workloads.ts';

const NAMES = [...Object.keys(WORKLOADS), 'start', 'answer'];
const USAGE = `pnpm bench [--data DIR] [--only ${NAMES.join('|')}]... [--device cpu|gpu]
           [--repeats N] [--rows N] [--skip ${PEERS.join('|')}]... [--compile]
DIR holds the folders hallucination, misconception, daguan and natural-questions. Without it, the generated sample is used.`;

const count = z.coerce.number().int().positive();
const optionsSchema = z.strictObject({
  data: z
    .string()
    .transform((path) => resolve(process.env.INIT_CWD ?? '.', path))
    .optional(),
  only: z.array(z.enum(NAMES)).default(NAMES),
  skip: z.array(z.enum(PEERS)).default([]),
  device: z.enum(['cpu', 'gpu']).default('cpu'),
  repeats: count.default(3),
  rows: count.optional(),
  compile: z.literal(true).optional(),
});
type Options = z.infer<typeof optionsSchema> & { scratchFolder: string; python: string };

const log = (line: string) => void process.stderr.write(`${line}\n`);
const print = (lines: readonly string[]) => void process.stdout.write(`${lines.join('\n')}\n`);

function parseOptions() {
  const [one, many] = [{ type: 'string' }, { type: 'string', multiple: true }] as const;
  const options = { data: one, only: many, skip: many, device: one, repeats: one, rows: one };
  const parsed = optionsSchema.safeParse(parseArgs({ options, strict: false }).values);
  if (!parsed.success) throw new MedalistError('config', `${z.prettifyError(parsed.error)}\n${USAGE}`);
  return parsed.data;
}

async function compare(name: string, workload: Workload, options: Options): Promise<string[]> {
  const { scratchFolder, device, python } = options;
  const csv = join(scratchFolder, 'rows.csv');
  const { texts, labels, ...about } = await writeRows(
    csv,
    { ...workload, rowCount: options.rows ?? workload.rowCount },
    options.data,
  );
  const { kind, modelName, maxTokens, batchRows } = workload;
  const configOf = NEW_MODELS[modelName];
  const modelFolder = configOf
    ? await writeNewModel(join(scratchFolder, name), texts, configOf)
    : (await resolveModel(modelName)).folder;
  const job: Job = {
    ...{ kind, csv, modelName, modelFolder, scratchFolder, maxTokens, batchRows, device, ...about },
    ...{ epochs: 1, learningRate: 1e-4, seed: 0, settings: {}, tuned: false, compile: options.compile ?? false },
    threads: describeCpu().cores,
  };
  const limitFlops = kind === 'train' ? rateOf(await measure('Medalist', { ...job, kind: 'limit' }, python)) : NaN;
  if (kind === 'train') log(`${name}: the matrix-product limit is ${whole(limitFlops / 1e9)} GFLOP/s`);

  const sides = workload.sides.filter((side) => !options.skip.some((skipped) => skipped === side));
  const outcomes = new Map<Side, Outcome[]>(sides.map((side) => [side, []]));
  for (let seed = 0; seed < options.repeats; seed++) {
    for (const [side, runs] of outcomes) {
      // These only put the tuned side in context, and one of them is the slowest by far.
      if ((side === 'default' || side === 'tuned+malloc') && seed > 0) continue;
      const outcome = await measure(side, { ...job, settings: workload.productMethod ?? {}, seed }, python);
      log(`${name}, ${side}, run ${seed + 1}: ${whole(outcome.work)} in ${outcome.seconds.toFixed(1)} s`);
      runs.push(outcome);
    }
  }
  const amounts = new Set([...outcomes.values()].flat().map(({ work }) => work));
  if (amounts.size > 1)
    throw new MedalistError('input', `The sides of ${name} did unequal work: ${[...amounts].join(', ')}.`);
  return tableRows({
    name,
    kind,
    outcomes,
    labels,
    config: readEncoderConfig(modelFolder),
    limitFlops,
    method: workload.productMethod,
  });
}

async function firstStep({ data, device, repeats, scratchFolder }: Options): Promise<string[]> {
  const times = [];
  for (let run = 0; run < repeats; run++) {
    const folders = ['--data', folderOf('pairs', data), '--out', join(scratchFolder, `run-${run}`)];
    const wholeEncoder = ['architecture=cross', 'encoderLayers=null', 'frozenLayers=0', 'pooling=cls'];
    times.push(
      await secondsToFirstStep([...folders, ...wholeEncoder.map((setting) => `--set=${setting}`), '--device', device]),
    );
  }
  return [`| start | Medalist | ${median(times).toFixed(1)} s | | | to the end of the first step |`];
}

const scratchFolder = await mkdtemp(join(tmpdir(), 'medalist-bench-'));
try {
  const options = { ...parseOptions(), scratchFolder, python: await ensurePython(log) };
  const { name: cpu, cores, hasBf16 } = describeCpu();
  print([
    `${cpu}, ${cores} cores, ${hasBf16 ? 'with' : 'without'} bf16; device ${options.device}`,
    ...(options.data === undefined
      ? ['On the generated sample, whose rows are short and repeat. Give --data for real rows.']
      : []),
    '',
    ...TABLE_HEADER,
  ]);
  for (const name of options.only) {
    const workload = WORKLOADS[name];
    if (workload) print(await compare(name, workload, options));
    else print(await (name === 'start' ? firstStep(options) : answerTimes(scratchFolder, options.device)));
  }
} catch (error) {
  if (!(error instanceof MedalistError)) throw error;
  log(error.message);
  process.exitCode = 1;
} finally {
  await rm(scratchFolder, { recursive: true, force: true });
}
