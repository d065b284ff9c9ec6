import { at, MedalistError } from '@medalist/core';
import { readArrow } from '@medalist/data';
import { readEncoderConfig } from '@medalist/models';
import type { ClassifyRows } from '@medalist/tasks';
import { loadTokenizer, readTokens, tokenizeExamples } from '@medalist/tokenize';
import { counted, formatCount } from '../cli/format.ts';
import type { RunFiles } from '../run/layout.ts';
import type { Classification, EncoderInput } from './description.ts';
import { columnsOfKind, EXAMPLE_COLUMNS } from './examples.ts';

export function checkLimits<Config>(inputs: readonly EncoderInput<Config>[], modelFolder: string): void {
  const positions = readEncoderConfig(modelFolder).maxTokens;
  const beyond = inputs.find(({ limit }) => limit.maxTokens > positions)?.limit;
  if (!beyond) return;
  throw new MedalistError(
    'config',
    `${beyond.key} is ${beyond.maxTokens}, but the encoder has only ${positions} positions. ` +
      `Add --set ${beyond.key}=${positions}, or choose another model.`,
  );
}

/** Writes `tokens.arrow`, and says for each input how much its limit cut. */
export async function writeTokens<Config>(
  inputs: readonly EncoderInput<Config>[],
  files: Pick<RunFiles, 'tokenizer' | 'examples' | 'tokens'>,
): Promise<string[]> {
  const reports = await tokenizeExamples({
    tokenizer: await loadTokenizer(files.tokenizer),
    examplesFile: files.examples,
    tokensFile: files.tokens,
    inputs: inputs.map(({ name, texts, limit }) => ({ name, columns: texts, maxTokens: limit.maxTokens })),
  });
  return reports.map(({ name, rows, truncatedRows, maxTokens, droppedTokens, longestTokens }, index) => {
    const limit = `${at(inputs, index).limit.key}=${maxTokens}`;
    const cut =
      truncatedRows === 0
        ? `no row truncated at ${limit}`
        : `${formatCount(truncatedRows)} of ${counted(rows, 'row')} truncated at ${limit}, losing ${counted(droppedTokens, 'token')}`;
    return `Input ${name}: ${cut}; the longest has ${counted(longestTokens, 'token')}.`;
  });
}

/** The prepared files as the trainer takes them, and the examples' own columns. */
export async function readPrepared<Config>(
  description: Classification<Config>,
  config: Config,
  files: Pick<RunFiles, 'examples' | 'tokens'>,
) {
  const { columns: examples } = await readArrow(files.examples, EXAMPLE_COLUMNS);
  const features = await readArrow(
    files.examples,
    columnsOfKind(Object.keys(description.features), 'float32' as const),
  );
  const rows: ClassifyRows = {
    // Ids are unique only within a file.
    rowIds: examples.id.map((id, row) => (examples.split[row] === 'train' ? id : `${id} (${at(examples.split, row)})`)),
    inputs: await readTokens(
      files.tokens,
      description.inputs(config).map(({ name }) => name),
    ),
    features: Object.values(features.columns),
    labels: Int32Array.from(examples.label, (label) => (label === null ? -1 : description.labelNames.indexOf(label))),
  };
  return { examples, rows };
}
