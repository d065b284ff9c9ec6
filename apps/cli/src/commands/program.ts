import { MedalistError } from '@medalist/core';
import { runDoctor } from '@medalist/engine';
import { blendCommand, type Command, defineCommand, type Program } from '@medalist/workflow';
import { openRun, recipeOf } from '../recipe.ts';
import { evaluateCommand } from './evaluate.ts';
import { predictCommand } from './predict.ts';
import { pretrainCommand } from './pretrain.ts';
import { trainCommand } from './train.ts';

const USAGES = new Map([
  ['train', 'FILE [--text COLUMN]... [--label COLUMN]... --out RUN [options]'],
  ['pretrain', 'FILE --text COLUMN... --out DIR [options]'],
  ['predict', 'RUN FILE --output FILE'],
  ['evaluate', 'RUN FILE'],
  ['blend', '--run RUN --run RUN... --out RUN [options]'],
  ['doctor', ''],
]);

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
    usage: (name) => `pnpm medalist ${name} ${USAGES.get(name) ?? '...'}`.trimEnd(),
    summary: 'Train a model on your own labelled texts, and label new ones with it. See docs/medalist.md.',
    commands: new Map([
      ['train', trainCommand()],
      ['pretrain', pretrainCommand()],
      ['predict', predictCommand()],
      ['evaluate', evaluateCommand()],
      ['blend', blendCommand(async (run) => recipeOf((await openRun(run)).config))],
      ['doctor', doctorCommand()],
    ]),
  };
}
