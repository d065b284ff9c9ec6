import { resolve } from 'node:path';
import { MedalistError } from '@medalist/core';
import type { App } from '../app.ts';
import { existingFile } from '../data-folder.ts';
import type { RunSettings } from '../settings.ts';
import { type Command, defineCommand } from './command.ts';

export function scoreCommand<Config extends RunSettings>(app: App<Config>): Command {
  return defineCommand({
    summary: `Print a submission's ${app.task.metric} against known labels, joined by id.`,
    options: {
      truth: { value: 'FILE', help: 'The ids and their labels, as in the training file' },
      submission: { value: 'FILE', help: 'The submission to score' },
    },
    async run(options, context) {
      function required(name: 'truth' | 'submission'): string {
        const path = options.one(name);
        if (path === undefined) throw new MedalistError('config', `score needs --${name} FILE.`);
        return existingFile(resolve(context.typedIn, path), `Check the path given to --${name}.`);
      }
      const score = await app.task.score({ truth: required('truth'), submission: required('submission') });
      context.screen.line(`${app.task.metric} ${score.toFixed(6)}`);
    },
  });
}
