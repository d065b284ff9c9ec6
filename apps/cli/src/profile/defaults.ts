// The settings that are chosen from the data. They depend on nothing else, so that the same command resumes its run.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import { quote } from '@medalist/data';
import { buildVocabulary, loadTokenizer, type Tokenizer, writeVocabulary } from '@medalist/tokenize';
import {
  buildsVocabulary,
  type Choices,
  type Context,
  counted,
  findOrigin,
  findPreset,
  formatCount,
  type Origin,
  pretrainConfig,
  usesEncoder,
} from '@medalist/workflow';
import { askedSettings, type Settings } from '../settings.ts';
import { percent } from '../words.ts';
import { sum } from './cells.ts';
import { Chooser, type SharedChooser } from './chooser.ts';
import type { ProfiledLabel } from './labels.ts';
import { foreignShare } from './language.ts';
import type { Profile } from './rows.ts';

export const PRESETS = {
  quick: {
    english: 'sentence-transformers/all-MiniLM-L6-v2',
    multilingual: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
    folds: 1,
    /** Epochs are cut to stay near this many tokens a fold. */
    tokenBudget: 2e6,
  },
  competition: {
    english: 'FacebookAI/roberta-base',
    multilingual: 'FacebookAI/xlm-roberta-base',
    folds: 5,
    tokenBudget: Infinity,
  },
};

/** The defaults that no data changes. TF-IDF is only scored, so that the model is one standard classifier. */
export const FIXED_DEFAULTS = { model: PRESETS.quick.english, pooling: 'mean', tfidfShare: 0 } as const;

export const DATA_DEPENDENT_KEYS = [
  ...['model', 'metric', 'folds', 'validShare', 'maxWindows'],
  ...['batchRows', 'epochs', 'learningRate', 'headLearningRate'],
];

const MAX_FOREIGN_SHARE = 0.15;
/** From here, always giving the commonest label has an accuracy that looks good. */
const LOPSIDED_SHARE = 0.8;
const ENOUGH_VALID_ROWS = 5000;
const MAX_WINDOWS = 16;
/** A new head has not settled after fewer steps. */
const MIN_STEPS = 200;
const MAX_EPOCHS = 20;

export interface Facts {
  profile: Profile;
  labels: readonly ProfiledLabel[];
  hasValidFile: boolean;
  preset: string;
}

function chooseMetric(chooser: Chooser<Settings>, labels: readonly ProfiledLabel[]): void {
  const classes = labels.filter(({ kind }) => kind === 'class');
  if (classes.length === 0) {
    if (chooser.isOpen('metric')) return;
    throw new MedalistError('config', 'metric is for columns with one class per row, and there is none. Leave it out.');
  }
  const topShare = ({ counts }: ProfiledLabel) =>
    [...counts.values()].reduce((a, b) => Math.max(a, b)) / sum(counts.values());
  const lopsided = classes.find((label) => topShare(label) >= LOPSIDED_SHARE);
  if (lopsided) {
    const reason = `one label has ${percent(topShare(lopsided))} of ${quote(lopsided.column)}, so accuracy would flatter`;
    chooser.offer('metric', 'macro_f1', reason);
  } else chooser.offer('metric', 'accuracy', 'no label dominates');

  const misfit = classes.find(({ counts }) => counts.size !== 2);
  if (chooser.settings.metric !== 'roc_auc' || !misfit) return;
  const found = `${quote(misfit.column)} has ${misfit.counts.size}`;
  throw new MedalistError('config', `roc_auc needs two labels, and ${found}. Set metric to accuracy or macro_f1.`);
}

/** Returns how many rows a model trains on. */
export function chooseSplit(
  chooser: SharedChooser,
  { train, extra }: Profile['labelledRows'],
  { hasValidFile, preset }: Pick<Facts, 'hasValidFile' | 'preset'>,
): number {
  const hasFoldColumn = chooser.settings.foldColumn !== null;
  if (hasValidFile) {
    chooser.offer('folds', 1, 'one model, scored on the validation file');
    if (chooser.settings.folds === 1 && !hasFoldColumn && chooser.isOpen('validShare')) return train + extra;
    throw new MedalistError(
      'config',
      'A validation file replaces folds, foldColumn and validShare. Leave out one side.',
    );
  }
  if (!hasFoldColumn) {
    const { folds } = findPreset(PRESETS, preset);
    chooser.offer(
      'folds',
      folds,
      folds === 1 ? 'one validation split and one model' : 'every row is validated on once',
    );
  }
  const { folds, validShare: usualShare } = chooser.settings;
  if (folds === 1 && train * usualShare > ENOUGH_VALID_ROWS) {
    const share = Number((ENOUGH_VALID_ROWS / train).toPrecision(2));
    chooser.offer('validShare', share, `about ${formatCount(ENOUGH_VALID_ROWS)} rows are enough to score on`);
  }
  return Math.max(1, Math.round(train * (1 - (folds === 1 ? chooser.settings.validShare : 1 / folds)))) + extra;
}

/** The encoder that suits the texts' language. */
export async function suggestModel(texts: readonly string[], preset: string): Promise<[model: string, reason: string]> {
  const { english, multilingual } = findPreset(PRESETS, preset);
  const share = await foreignShare(texts);
  if (share <= MAX_FOREIGN_SHARE) return [english, 'the text is English'];
  return [multilingual, `about ${Math.round(100 * share)}% of the text is not English`];
}

export async function chooseModel(chooser: SharedChooser, texts: readonly string[], preset: string): Promise<void> {
  if (chooser.isOpen('model')) chooser.offer('model', ...(await suggestModel(texts, preset)));
}

/** A vocabulary made from the corpus has a token for each word, so one without any words counts as many. */
export async function countingTokenizer({ folder, config }: Origin): Promise<Tokenizer> {
  if (folder !== null && !buildsVocabulary(config)) return loadTokenizer(folder);
  const scratch = await mkdtemp(join(tmpdir(), 'medalist-'));
  try {
    await writeVocabulary(scratch, await buildVocabulary(['word'], { minCount: 1 }));
    return await loadTokenizer(scratch);
  } finally {
    await rm(scratch, { recursive: true });
  }
}

export function fitMaxTokens(chooser: SharedChooser, origin: Origin): void {
  const positions = origin.architecture.maxTokens;
  if (positions < chooser.settings.maxTokens) chooser.offer('maxTokens', positions, 'the most that this encoder reads');
}

/** Returns the mean number of tokens that the encoder reads of a row. */
async function chooseLengths(
  chooser: Chooser<Settings>,
  { sample, longest }: Profile,
  origin: Origin,
): Promise<number> {
  fitMaxTokens(chooser, origin);
  const { maxTokens } = chooser.settings;
  const tokenizer = await countingTokenizer(origin);
  const rows = [...sample, longest].map((sides) => sides.map((text) => tokenizer.ids(text)));
  if (rows.some((ids) => tokenizer.cover(ids, { maxTokens }).droppedTokens > 0)) {
    chooser.offer('maxWindows', MAX_WINDOWS, `a text beyond ${maxTokens} tokens is read in several windows`);
  }
  const { maxWindows } = chooser.settings;
  const windows = rows.slice(0, -1).flatMap((ids) => tokenizer.cover(ids, { maxTokens, maxWindows }).windows);
  return sum(windows.map(({ ids }) => ids.length)) / sample.length;
}

export function chooseSchedule(
  chooser: SharedChooser,
  { rows, tokens }: { rows: number; tokens: number },
  preset: string,
): void {
  const { tokenBudget } = findPreset(PRESETS, preset);
  const batchRows = rows < 500 ? 8 : rows < 5000 ? 16 : 32;
  chooser.offer('batchRows', batchRows, `for ${counted(rows, 'training row')}`);
  const stepsPerEpoch = Math.ceil(rows / chooser.settings.batchRows);
  // Steps grow with the square root of the rows: 10 epochs of 1,600 rows, 4 of 10,000 and 1 of 100,000.
  const byRows = Math.round(400 / Math.sqrt(rows));
  const affordable = Math.min(byRows, Math.floor(tokenBudget / tokens));
  const epochs = Math.min(Math.max(affordable, Math.ceil(MIN_STEPS / stepsPerEpoch)), MAX_EPOCHS);
  const why = epochs < Math.min(byRows, MAX_EPOCHS) ? 'long texts take time' : 'the more rows, the fewer passes';
  chooser.offer('epochs', epochs, `${counted(epochs * stepsPerEpoch, 'step')}; ${why}`);
}

/** By the encoder's width: a wider one is thrown off by a rate that a narrow one needs. */
const RATES = [
  { maxWidth: 512, learningRate: 1e-4, size: 'small' },
  { maxWidth: 768, learningRate: 3e-5, size: 'base-size' },
  { maxWidth: Infinity, learningRate: 1e-5, size: 'large' },
];

export function chooseRates(chooser: SharedChooser, { architecture: { hiddenWidth } }: Origin): void {
  const { learningRate, size } = at(
    RATES.filter(({ maxWidth }) => hiddenWidth <= maxWidth),
    0,
  );
  chooser.offer('learningRate', learningRate, `suits a ${size} encoder`);
  const headRate = Number((10 * chooser.settings.learningRate).toPrecision(6));
  chooser.offer('headLearningRate', headRate, 'the head is new, so it learns ten times as fast');
}

/** Fills in what the user's choices leave open, with a reason for each. Downloads the encoder if it must. */
export async function chooseDefaults(choices: Choices, facts: Facts, context: Context) {
  findPreset(PRESETS, facts.preset);
  const chooser = new Chooser(askedSettings, choices, FIXED_DEFAULTS);
  await chooseModel(
    chooser,
    facts.profile.sample.map((sides) => sides.join(' ')),
    facts.preset,
  );
  chooseMetric(chooser, facts.labels);
  const rows = chooseSplit(chooser, facts.profile.labelledRows, facts);
  if (usesEncoder(chooser.settings)) {
    const origin = await findOrigin(pretrainConfig.parse(chooser.settings), context);
    const tokensPerRow = await chooseLengths(chooser, facts.profile, origin);
    chooseSchedule(chooser, { rows, tokens: rows * tokensPerRow }, facts.preset);
    chooseRates(chooser, origin);
  }
  return { settings: chooser.settings, reasons: chooser.describe() };
}
