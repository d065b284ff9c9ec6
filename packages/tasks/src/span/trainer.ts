import { at, MedalistError } from '@medalist/core';
import { openEncoderWeights, readEncoderConfig } from '@medalist/models';
import { type EpochSummary, fit, type FitJob, type FitResult } from '@medalist/train';
import { fitToEncoder, startFrom, vocabularyFor } from '../fine-tuning.ts';
import { SPAN_PARTS, SpanModel, type SpanPredictor } from './model.ts';
import { writeSpanModel } from './model-file.ts';
import { ANSWER_TYPES, type SpanRow } from './rows.ts';
import { sampleWindows, type WindowLabel } from './sampling.ts';
import type { SpanSettings } from './settings.ts';
import { toTrainable } from './trainable.ts';
import { type PairFrame, windowingOf } from './windows.ts';

export interface SpanTrainerOptions {
  modelFolder: string;
  settings: SpanSettings;
  /** The length of a training window, with the question and the special tokens. */
  maxTokens: number;
  frame: PairFrame;
  /** Every id of the questions and contexts that will be trained on or predicted. */
  usedIds: Iterable<number>;
  scratchFolder: string;
}

type Verdict = { loss: number; score: number; headScores?: EpochSummary['headScores'] };

export interface SpanJob extends Omit<FitJob, 'trainRows'> {
  /** Read once, in the same order on every resume. */
  rows: AsyncIterable<SpanRow> | Iterable<SpanRow>;
  /** Judges the model after each epoch; a higher score is better. */
  validate?: ((predict: SpanPredictor) => Promise<Verdict>) | undefined;
  /** Gets the trained model. */
  finish(predict: SpanPredictor, result: FitResult): Promise<void>;
  modelFile: string;
}

export interface SpanTrainer {
  /** A longer question is cut. */
  questionRoom: number;
  /** Trains a fresh copy of the model, and stores it. */
  fit(job: SpanJob): Promise<FitResult>;
  close(): void;
}

/** Stands for the count of a type that training never shows. It is then never answered, and its bias is still finite. */
const UNSEEN = 1e-9;

/** The type head's first bias: the types' shares as the loss weighs them. Equal shares would make YES a likely answer. */
function typePriors(labels: readonly WindowLabel[], answerWeight: number): Float32Array {
  const countOf = (name: string) => labels.filter(({ type }) => type === name).length;
  const smoothed = (count: number) => (count > 0 ? count + 0.1 : UNSEEN);
  const answers = labels.length - countOf('none');
  return Float32Array.from(ANSWER_TYPES, (type) =>
    type === 'none' ? 0 : Math.log((answerWeight * smoothed(countOf(type))) / answers),
  );
}

export function openSpanTrainer(options: SpanTrainerOptions): SpanTrainer {
  const { modelFolder, maxTokens, frame, scratchFolder } = options;
  const pretrainedConfig = readEncoderConfig(modelFolder);
  const { config, settings, note } = fitToEncoder(pretrainedConfig, options.settings);
  const sizesOf = (tokens: number) => windowingOf(settings, { tokens, positions: config.maxTokens, frame });
  const [trainingSizes, sizes] = [sizesOf(maxTokens), sizesOf(settings.predictTokens ?? maxTokens)];

  const ids = Int32Array.from(new Set([...frame.ids, ...options.usedIds]));
  const used = { ids, typeIds: Uint8Array.from(frame.typeIds), offsets: Int32Array.of(0) };
  const vocabulary = vocabularyFor([used], config, settings);
  const ownIds = new Int32Array(config.vocabSize).fill(-1);
  at(vocabulary.inputs, 0).ids.forEach((own, index) => (ownIds[at(ids, index)] = own));
  const toOwnIds = (some: Int32Array) => some.forEach((id, index) => (some[index] = ownIds[id] ?? -1));

  const pretrained = openEncoderWeights(modelFolder, pretrainedConfig);
  const keepsSpanHead = pretrained.has(`${SPAN_PARTS.span}.weight`);
  function readStart(name: string, labels: readonly WindowLabel[]): Float32Array | undefined {
    const [part] = name.split('.');
    if (part === SPAN_PARTS.encoder) return pretrained.read(name.slice(part.length + 1)).values;
    if (part === SPAN_PARTS.span && keepsSpanHead) return pretrained.read(name).values;
    return name === `${SPAN_PARTS.type}.bias` ? typePriors(labels, settings.answerWeight) : undefined;
  }

  async function fitFold(job: SpanJob): Promise<FitResult> {
    const say = (text: string) => job.onEvent({ kind: 'note', text });
    if (note) say(note);
    if (keepsSpanHead) say("Keeping the checkpoint's span head.");
    const { windows, labels, answerlessCount } = await sampleWindows(job.rows, {
      ...job,
      settings,
      sizes: trainingSizes,
    });
    const kept = labels.filter(({ type }) => type === 'none').length;
    if (kept === labels.length) {
      throw new MedalistError('input', 'No question to train on has an answer. Add questions, or use fewer folds.');
    }
    say(`Windows: ${labels.length - kept} with an answer, and ${kept} of the ${answerlessCount} without.`);

    const { valuesOf, toStore } = startFrom(vocabulary, (name) => readStart(name, labels));
    const parts = { settings, sizes, toOwnIds, keepsSpanHead, config: vocabulary.config };
    const model = new SpanModel({ ...parts, valuesOf: valuesOf(job.seed) });
    const feed = model.feedOf(windows.splice(0));
    try {
      const started = performance.now();
      // Stored states pay only if a window comes again.
      const steps = Math.min(settings.epochs * labels.length, (settings.maxSteps ?? Infinity) * settings.batchRows);
      const layerCount = steps > labels.length ? settings.frozenLayers : 0;
      const { maxBatchTokens } = settings;
      await feed.freeze([model.encoder], { ...job, layerCount, scratchFolder, maxBatchTokens, serves: 'epochs' });
      const freezingSeconds = (performance.now() - started) / 1000;

      const { validate } = job;
      const result = await fit(toTrainable(model, { feed, labels, settings }), {
        ...{ ...job, settings, trainRows: [...labels.keys()] },
        validate: validate && (() => validate(model.predict)),
      });
      await writeSpanModel(job.modelFile, model.weights.map(toStore(config)), { encoder: config, settings, sizes });
      await job.finish(model.predict, result);
      return { ...result, trainSeconds: result.trainSeconds + freezingSeconds };
    } finally {
      feed.close();
      model.dispose();
    }
  }

  const questionRoom = Math.min(trainingSizes.questionRoom, sizes.questionRoom);
  return { questionRoom, fit: fitFold, close: () => pretrained.close() };
}
