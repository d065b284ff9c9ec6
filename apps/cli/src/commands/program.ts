import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { MedalistError } from '@medalist/core';
import { runDoctor } from '@medalist/engine';
import { blendCommand, type Command, defineCommand, isTagRun, type Program, redactCommand } from '@medalist/workflow';
import { openRun, recipeOf } from '../recipe.ts';
import { openTagged, tagRecipeOf } from '../tag/recipe.ts';
import { evaluateCommand } from './evaluate.ts';
import { predictCommand } from './predict.ts';
import { pretrainCommand } from './pretrain.ts';
import { trainCommand } from './train.ts';

const USAGES = new Map([
  ['train', 'FILE [--task classify|tag] [--text COLUMN]... [--label COLUMN]... --out RUN [options]'],
  ['pretrain', 'FILE --text COLUMN... --out DIR [options]'],
  ['predict', 'RUN FILE --output FILE'],
  ['evaluate', 'RUN FILE'],
  ['redact', 'RUN [FILE...] [options]'],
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

/** The first run's task is the blend's. */
function anyBlendCommand(): Command {
  const classifying = blendCommand(async (run) => recipeOf((await openRun(run)).config));
  const tagging = blendCommand(async (run) => tagRecipeOf((await openTagged(run)).columns));
  return {
    ...classifying,
    async run(args, context) {
      const options = { run: { type: 'string', multiple: true } } as const;
      const [first] = parseArgs({ args: args.filter((arg) => arg !== '--'), options, strict: false }).values.run ?? [];
      const isTagging = typeof first === 'string' && (await isTagRun(resolve(context.typedIn, first)));
      await (isTagging ? tagging : classifying).run(args, context);
    },
  };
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
      ['redact', redactCommand()],
      ['blend', anyBlendCommand()],
      ['doctor', doctorCommand()],
    ]),
  };
}
