import { MedalistError } from '@medalist/core';
import { runDoctor } from '@medalist/engine';
import {
  blendCommand,
  type Command,
  defineCommand,
  docsPage,
  exportCommand,
  medalistCommand,
  type Program,
  redactCommand,
  reportCommand,
} from '@medalist/workflow';
import { recipeOfRun } from '../recipe.ts';
import { bundleCommand } from './bundle.ts';
import { evaluateCommand } from './evaluate.ts';
import { jobCommands } from './jobs.ts';
import { predictCommand } from './predict.ts';
import { pretrainCommand } from './pretrain.ts';
import { trainCommand } from './train.ts';

const USAGES = new Map([
  ['train', 'FILE [--task classify|tag|span] [--text COLUMN]... [--label COLUMN]... --out RUN [options]'],
  ['pretrain', 'FILE --text COLUMN... --out DIR [options]'],
  ['predict', 'RUN FILE --output FILE'],
  ['evaluate', 'RUN FILE'],
  ['redact', 'RUN [FILE...] [options]'],
  ['blend', '--run RUN --run RUN... --out RUN [options]'],
  ['report', 'RUN... [--output FILE]'],
  ['export', 'RUN --format hf|onnx --out DIR [options]'],
  ['bundle', 'RUN --out DIR [options]'],
  ['status', 'FOLDER'],
  ['sweep', 'FILE --out DIR [options]'],
  ['job', 'FOLDER NUMBER'],
  ['doctor', ''],
]);

const defaultRun = () => Promise.reject(new MedalistError('config', 'report needs a RUN, or several to compare.'));

function doctorCommand(): Command {
  return defineCommand({
    summary: 'Check that this machine can train, and say how to put right what is missing.',
    options: {},
    async run(_, { screen }) {
      if (!(await runDoctor(screen.line))) throw new MedalistError('engine', 'Then run this command again.');
    },
  });
}

export function program(): Program {
  return {
    usage: (name) => `${medalistCommand()} ${name} ${USAGES.get(name) ?? '...'}`.trimEnd(),
    summary: `Train a model on your own labelled texts, and label new ones with it. See ${docsPage('medalist')}.`,
    commands: new Map([
      ['train', trainCommand()],
      ['pretrain', pretrainCommand()],
      ['predict', predictCommand()],
      ['evaluate', evaluateCommand()],
      ['redact', redactCommand()],
      ['blend', blendCommand(recipeOfRun)],
      ['report', reportCommand({ recipeOf: recipeOfRun, defaultRun })],
      ['export', exportCommand({ recipeOf: recipeOfRun, isCalibrated: true })],
      ['bundle', bundleCommand()],
      ...jobCommands(),
      ['doctor', doctorCommand()],
    ]),
  };
}
