import { at, MedalistError } from '@medalist/core';
import {
  type Command,
  DEFAULT_PRESET,
  DEFAULT_PRETRAIN_EPOCHS,
  defineCommand,
  docsPage,
  helpTable,
  parseChoices,
  PRETRAIN_OPTIONS,
  pretrainConfig,
  pretrainInto,
  readChoices,
  readPretrainOptions,
  readSourceRows,
  runSettings,
  shownPath,
  typedFiles,
} from '@medalist/workflow';
import { z } from 'zod';
import { FIXED_DEFAULTS, suggestModel } from '../profile/defaults.ts';
import { fileOperand } from './operands.ts';

const { device, threads, replicas, xla, precision, seed, maxTokens, model } = runSettings.shape;
const settings = z.strictObject({
  ...pretrainConfig.shape,
  ...{ device, threads, replicas, xla, precision, seed, maxTokens, model },
});

const DEFAULTS = { model: FIXED_DEFAULTS.model, pretrainEpochs: DEFAULT_PRETRAIN_EPOCHS };
const SAMPLE_ROWS = 1000;

async function firstTexts(file: string, columns: readonly string[]): Promise<string[]> {
  const texts: string[] = [];
  for await (const { cell } of readSourceRows(file, null, { columns })) {
    if (texts.push(columns.map((column) => cell(column)).join(' ')) === SAMPLE_ROWS) break;
  }
  return texts;
}

export function pretrainCommand(): Command {
  const defaults = Object.entries(settings.parse(DEFAULTS));
  return defineCommand<string>({
    summary: 'Pre-train an encoder on texts without labels. The same command again resumes.',
    operands: ['FILE'],
    options: { text: { value: 'COLUMN', repeats: true, help: 'A column of texts to learn from' }, ...PRETRAIN_OPTIONS },
    moreHelp: [
      '',
      `Settings and their defaults (see ${docsPage('pretraining')}):`,
      ...helpTable(
        defaults.map(([key, value]) => [key, key === 'model' ? 'chosen from the data' : JSON.stringify(value)]),
      ),
    ],
    async run(options, context) {
      const train = fileOperand(at(options.operands, 0), context);
      const columns = options.all('text');
      if (columns.length === 0) throw new MedalistError('config', 'pretrain needs the texts. Add --text COLUMN.');
      const { sources, ...target } = readPretrainOptions(options, context);
      const choices = await readChoices(settings, { source: 'Defaults', values: {} }, sources);
      const asked = parseChoices(settings, choices, DEFAULTS);
      context.screen.line(`Reading ${shownPath(context, train)}. Model folder: ${shownPath(context, target.out)}`);
      if (!choices.has('model')) {
        const [suggested, reason] = await suggestModel(await firstTexts(train, columns), DEFAULT_PRESET);
        context.screen.line(`Starting from ${suggested}, because ${reason}. --model names another.`);
        asked.model = suggested;
      }
      await pretrainInto(
        {
          ...target,
          config: { ...runSettings.parse({ model: asked.model }), ...asked },
          textSettings: { textColumns: columns },
          data: { train, valid: null, test: null, extra: [], unlabelled: typedFiles(options, 'unlabelled', context) },
          rows: { columns, read: (cell) => columns.map((column) => cell(column)) },
          unlabelled: undefined,
        },
        context,
      );
    },
  });
}
