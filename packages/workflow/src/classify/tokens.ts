import { at, MedalistError } from '@medalist/core';
import type { ClassifyRows } from '@medalist/tasks';
import {
  InputEncoder,
  loadTokenizer,
  readTokens,
  readWindowStarts,
  type TokenInput,
  tokenizeExamples,
  type Tokenizer,
  type TruncationReport,
  windowStartsOf,
} from '@medalist/tokenize';
import { counted, formatCount } from '../cli/format.ts';
import type { RunFiles } from '../run/layout.ts';
import type { Dataset, Examples } from './dataset.ts';
import type { Classification, ClassifyConfig } from './description.ts';

/** An encoder's input, with the name of the setting that limits it. */
export type LimitedInput = TokenInput & { limitKey: string };

export function inputsOf<Config extends ClassifyConfig>(description: Classification<Config>, config: Config) {
  return description.inputs(config).map(({ name, texts, limit }): LimitedInput => ({
    ...{ name, columns: texts, maxWindows: config.maxWindows },
    ...{ maxTokens: limit.maxTokens, limitKey: limit.key },
  }));
}

export function checkLimits(inputs: readonly LimitedInput[], positions: number): void {
  const beyond = inputs.find(({ maxTokens }) => maxTokens > positions);
  if (!beyond) return;
  throw new MedalistError(
    'config',
    `${beyond.limitKey} is ${beyond.maxTokens}, but the encoder has only ${positions} positions. ` +
      `Add --set ${beyond.limitKey}=${positions}, or choose another model.`,
  );
}

/** Says how much an input's limit cut. */
export function describeCuts({ limitKey, maxWindows = 1 }: LimitedInput, report: TruncationReport): string {
  const { name, rows, truncatedRows, windowedRows, maxTokens, droppedTokens, longestTokens } = report;
  const limit = `${limitKey}=${maxTokens}${maxWindows > 1 ? ` and maxWindows=${maxWindows}` : ''}`;
  const windows = windowedRows > 0 ? `${counted(windowedRows, 'row')} read in several windows; ` : '';
  const cut =
    truncatedRows === 0
      ? `no row truncated at ${limit}`
      : `${formatCount(truncatedRows)} of ${counted(rows, 'row')} truncated at ${limit}, losing ${counted(droppedTokens, 'token')}`;
  return `Input ${name}: ${windows}${cut}; the longest has ${counted(longestTokens, 'token')}.`;
}

/** Writes `tokens.arrow`, and returns a note on each input. */
export async function writeTokens(inputs: readonly LimitedInput[], run: RunFiles): Promise<string[]> {
  const tokenizer = await loadTokenizer(run.tokenizer);
  const reports = await tokenizeExamples({ tokenizer, examplesFile: run.examples, tokensFile: run.tokens, inputs });
  return reports.map((report, index) => describeCuts(at(inputs, index), report));
}

/** A run's rows as its encoder takes them. */
export async function readEncoderRows(
  inputs: readonly LimitedInput[],
  run: RunFiles,
  { ids, split, features }: Dataset,
): Promise<ClassifyRows> {
  return {
    // Ids are unique only within a file.
    rowIds: ids.map((id, row) => (split[row] === 'train' ? id : `${id} (${at(split, row)})`)),
    inputs: await readTokens(
      run.tokens,
      inputs.map(({ name }) => name),
    ),
    windowStarts: await readWindowStarts(run.tokens, inputs),
    features,
  };
}

/** The same for rows in memory, with a note on each input that lost tokens. */
export function toEncoderRows(
  inputs: readonly LimitedInput[],
  tokenizer: Tokenizer,
  { ids, texts, features }: Examples,
): { rows: ClassifyRows; notes: string[] } {
  const notes: string[] = [];
  const encoded = inputs.map((input) => {
    const encoder = new InputEncoder(tokenizer, input);
    const sequences = encoder.encode(texts);
    if (encoder.report.truncatedRows > 0) notes.push(describeCuts(input, encoder.report));
    return sequences;
  });
  const windowStarts = windowStartsOf(at(encoded, 0).rowOfSequence);
  return { rows: { rowIds: ids, inputs: encoded, windowStarts, features }, notes };
}
