import { join, resolve } from 'node:path';
import { MedalistError } from '@medalist/core';
import type { App } from '../app.ts';
import { type Command, defineCommand } from '../commands/command.ts';
import type { RunSettings } from '../settings.ts';
import { BUNDLE_OPTIONS, bundleRun } from './bundle.ts';

export function bundleCommand<Config extends RunSettings>(app: App<Config>): Command {
  return defineCommand({
    summary: "Write one folder that makes a run's submission with no network, Node or compiler.",
    options: { run: { value: 'RUN', help: 'Run folder, or a blend' }, ...BUNDLE_OPTIONS },
    async run(options, context) {
      const typed = options.one('run');
      if (typed === undefined) throw new MedalistError('config', 'bundle needs a trained run. Add --run RUN.');
      const [folder, appFolder] = [resolve(context.typedIn, typed), join(context.root, 'apps', app.name)];
      await bundleRun({ recipe: app, folder, appFolder, entry: 'submit' }, options, context);
    },
  });
}
