import { resolve } from 'node:path';
import { at } from '@medalist/core';
import { BUNDLE_OPTIONS, bundleRun, type Command, defineCommand, runFiles } from '@medalist/workflow';
import { recipeOfRun } from '../recipe.ts';

export function bundleCommand(): Command {
  return defineCommand({
    summary: 'Write one folder that predicts with a run where there is no network, Node or compiler.',
    operands: ['RUN'],
    options: BUNDLE_OPTIONS,
    async run(options, context) {
      const folder = resolve(context.typedIn, at(options.operands, 0));
      const recipe = await recipeOfRun(runFiles(folder));
      const appFolder = resolve(import.meta.dirname, '../..');
      await bundleRun({ recipe, folder, appFolder, entry: 'predict' }, options, context);
    },
  });
}
