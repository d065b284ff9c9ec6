// The product's side of each measurement, through the packages' public functions.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { at } from '@medalist/core';
import { readArrow, readRows, rowOf, toBatches, writeArrow } from '@medalist/data';
import { loadTokenizer, readTokens, readTokenTable, tokenizeExamples } from '@medalist/tokenize';
import { type Job, type Outcome, serve } from './job.ts';

type Measured = Omit<Outcome, 'peakBytes'>;

const secondsSince = (start: number) => (performance.now() - start) / 1000;

const fitJob = ({ seed, scratchFolder }: Job) => ({
  seed,
  checkpointFile: join(scratchFolder, 'checkpoint.safetensors'),
  signal: new AbortController().signal,
  onEvent: () => undefined,
});

async function prepare({ csv, isPair, modelFolder, scratchFolder, maxTokens }: Job) {
  const examplesFile = join(scratchFolder, 'examples.arrow');
  const tokensFile = join(scratchFolder, 'tokens.arrow');
  const schema = { first: 'text', second: 'text?', label: 'int32', fold: 'int32' } as const;
  async function* examples() {
    for await (const { values } of readRows(csv, {
      first: { kind: 'text' },
      second: { kind: 'text', nullable: true },
      label: { kind: 'integer' },
      fold: { kind: 'integer' },
    })) {
      yield values;
    }
  }
  await writeArrow(examplesFile, { schema }, toBatches(schema, examples()));
  const inputs = [{ name: 'text', columns: isPair ? ['first', 'second'] : ['first'], maxTokens }];
  const reports = await tokenizeExamples({
    tokenizer: await loadTokenizer(modelFolder),
    examplesFile,
    tokensFile,
    inputs,
  });
  return { examplesFile, tokensFile, rowCount: at(reports, 0).rows };
}

async function tokenize(job: Job): Promise<Measured> {
  const start = performance.now();
  const { rowCount } = await prepare(job);
  return { work: rowCount, seconds: secondsSince(start), how: '' };
}

/** Loads the engine only for the measurements that need it. */
async function openModel(job: Job) {
  const { startEngine } = await import('@medalist/engine');
  const tasks = await import('@medalist/tasks');
  const { precision } = await startEngine({ device: job.device, threads: job.threads });
  const { examplesFile, tokensFile } = await prepare(job);
  const { columns } = await readArrow(examplesFile, { label: 'int32', fold: 'int32' });
  const all = [...columns.label.keys()];
  const inputs = await readTokens(tokensFile, ['text']);
  const rows = { rowIds: all.map(String), inputs, features: [], truths: [Float32Array.from(columns.label)] };
  const network = tasks.singleSequenceNetwork;
  const { modelFolder, scratchFolder, batchRows, epochs, learningRate } = job;
  const settings = tasks.classifySettings.parse({ batchRows, epochs, learningRate, ...job.settings });
  const labelNames = Array.from({ length: job.labelCount }, (_, label) => String(label));
  const targets = [{ name: 'label', kind: 'class', labelNames, weight: 1 } as const];
  const trainer = tasks.openClassifyTrainer({ modelFolder, network, settings, targets, rows, scratchFolder });
  const modelFile = join(scratchFolder, 'model.safetensors');
  async function fit(trainRows: number[], testRows: number[]) {
    const result = await trainer.fit({
      ...fitJob(job),
      trainRows,
      validRows: [],
      testRows,
      score: () => ({ score: 0 }),
      modelFile,
    });
    await rm(fitJob(job).checkpointFile);
    return result;
  }
  const load = () => tasks.loadClassifier(modelFile, network);
  return { all, rows, folds: columns.fold, tokenCount: at(inputs, 0).ids.length, fit, load, how: precision };
}

async function train(job: Job): Promise<Measured> {
  const { all, fit, how } = await openModel(job);
  const { trainTokens, trainSeconds } = await fit(all, []);
  return { work: trainTokens, seconds: trainSeconds, how };
}

/** Daguan's published model and loss, under FGM. */
function fgm(job: Job): Promise<Measured> {
  const head = { recurrent: 'lstm-gru', pooling: 'capsule', dropoutSamples: 4, dropoutMerge: 'sum' };
  return train({ ...job, settings: { ...head, loss: 'dice', contrastiveWeight: 0.1, adversary: 'fgm' } });
}

async function mlm(job: Job): Promise<Measured> {
  const { startEngine } = await import('@medalist/engine');
  const { maskedLmSettings, trainMaskedLm } = await import('@medalist/tasks');
  const { createMasking } = await import('@medalist/workflow');
  const { modelFolder, epochs: pretrainEpochs, batchRows: pretrainBatchRows } = job;
  const { precision } = await startEngine({ device: job.device, threads: job.threads });
  const { tokensFile, rowCount } = await prepare(job);
  const settings = maskedLmSettings.parse({
    pretrainEpochs,
    pretrainBatchRows,
    pretrainLearningRate: job.learningRate,
  });
  const { trainTokens, trainSeconds } = await trainMaskedLm({
    ...{ ...fitJob(job), modelFolder, settings },
    rows: { sequences: at(await readTokens(tokensFile, ['text']), 0) },
    trainRows: [...Array(rowCount).keys()],
    masking: createMasking(await readTokenTable(modelFolder), settings),
  });
  await rm(fitJob(job).checkpointFile);
  return { work: trainTokens, seconds: trainSeconds, how: precision };
}

const TAG_CLASSES = 8;

/** Tagging under a BiLSTM and a BiGRU. Each token is a word, and its class follows from its id. */
async function tag(job: Job): Promise<Measured> {
  const { startEngine } = await import('@medalist/engine');
  const { openTagTrainer, tagSettings } = await import('@medalist/tasks');
  const { modelFolder, scratchFolder, maxTokens, batchRows, epochs, learningRate } = job;
  const { precision } = await startEngine({ device: job.device, threads: job.threads });
  const { ids, offsets } = at(await readTokens((await prepare(job)).tokensFile, ['text']), 0);
  const rows = Array.from(offsets.subarray(1), (end, row) => {
    const own = ids.subarray(at(offsets, row) + 1, end - 1);
    const labels = {
      classes: own.map((id) => id % TAG_CLASSES),
      begins: new Uint8Array(own.length),
      labelsUnscored: true,
    };
    return { name: String(row), ids: own, wordEnds: own.map((_, word) => word + 1), labels, isPredicted: false };
  });
  const trainer = openTagTrainer({
    ...{ modelFolder, scratchFolder, maxTokens, rows, classes: { scored: TAG_CLASSES - 1, unscored: 0 } },
    settings: tagSettings.parse({ batchRows, epochs, learningRate, recurrent: 'lstm-gru', loss: 'focal' }),
    marks: { before: [at(ids, 0)], after: [at(ids, ids.length - 1)], maskId: undefined, added: undefined },
  });
  const { trainTokens, trainSeconds } = await trainer.fit({
    ...{ ...fitJob(job), trainRows: [...rows.keys()], validRows: [], testRows: [], modelFile: null },
    score: () => ({ loss: 0, score: 0 }),
  });
  await rm(fitJob(job).checkpointFile);
  return { work: trainTokens, seconds: trainSeconds, how: precision };
}

/** Each pair is one window. One with an even label has a short answer: its context's last token. */
async function span(job: Job): Promise<Measured> {
  const { startEngine } = await import('@medalist/engine');
  const { NO_ANSWER, openSpanTrainer, spanSettings } = await import('@medalist/tasks');
  const { modelFolder, scratchFolder, maxTokens, batchRows, epochs, learningRate } = job;
  const { precision } = await startEngine({ device: job.device, threads: job.threads });
  const { examplesFile, tokensFile } = await prepare(job);
  const { ids, offsets } = at(await readTokens(tokensFile, ['text']), 0);
  const [first, separator] = [at(ids, 0), at(ids, ids.length - 1)];
  const rows = Array.from((await readArrow(examplesFile, { label: 'int32' })).columns.label, (label, row) => {
    const pair = ids.subarray(at(offsets, row) + 1, at(offsets, row + 1) - 1);
    const middle = pair.indexOf(separator);
    const [question, context] = [pair.subarray(0, middle), pair.subarray(middle + 1)];
    const target =
      label % 2 === 0 ? ({ type: 'short', from: context.length - 1, to: context.length } as const) : NO_ANSWER;
    return { name: String(row), question, context, candidates: null, target };
  });
  const trainer = openSpanTrainer({
    ...{ modelFolder, scratchFolder, maxTokens, usedIds: ids },
    settings: spanSettings.parse({ batchRows, epochs, learningRate, questionTokens: maxTokens }),
    frame: { ids: [first, 0, separator, 0, separator], typeIds: [0, 0, 0, 0, 0], question: 1, context: 3 },
  });
  const { trainTokens, trainSeconds } = await trainer.fit({
    ...{ ...fitJob(job), rows, modelFile: join(scratchFolder, 'model.safetensors') },
    finish: () => Promise.resolve(),
  });
  await rm(fitJob(job).checkpointFile);
  return { work: trainTokens, seconds: trainSeconds, how: precision };
}

async function folds(job: Job): Promise<Measured> {
  const model = await openModel(job);
  const start = performance.now();
  const probabilities: number[][] = [];
  for (const fold of new Set(model.folds)) {
    const held = model.all.filter((row) => model.folds[row] === fold);
    const { testOutputs } = await model.fit(
      model.all.filter((row) => model.folds[row] !== fold),
      held,
    );
    held.forEach((row, index) => {
      probabilities[row] = [...rowOf(at(testOutputs, 0), index, job.labelCount)];
    });
  }
  return { work: model.tokenCount, seconds: secondsSince(start), how: model.how, probabilities };
}

/** From a loaded model, as for the peers. Recording is included. */
async function predict(job: Job): Promise<Measured> {
  const model = await openModel(job);
  await model.fit([0], []);
  const classifier = model.load();
  const start = performance.now();
  await classifier.predict(model.rows);
  return { work: model.tokenCount, seconds: secondsSince(start), how: model.how };
}

/** The best rate of one large matrix product. */
async function limit({ device, threads }: Job): Promise<Measured> {
  const { forProduct, project, record, startEngine, tf } = await import('@medalist/engine');
  const { precision } = await startEngine({ device, threads });
  const side = device === 'gpu' ? 8192 : 2048;
  const matrix = forProduct(tf.randomUniform([side, side]));
  const multiply = record((x: typeof matrix) => tf.sum(project(x, x)));
  const times = Array.from({ length: 20 }, () => {
    const start = performance.now();
    tf.tidy(() => void multiply(matrix).dataSync());
    return secondsSince(start);
  });
  return { work: 2 * side ** 3, seconds: Math.min(...times), how: precision };
}

await serve((job) => ({ train, mlm, fgm, tag, span, folds, predict, tokenize, limit })[job.kind](job));
