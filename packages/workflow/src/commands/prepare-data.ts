import type { App } from '../app.ts';
import { shownPath } from '../cli/context.ts';
import { withRunFolder } from '../run/folder.ts';
import { planRun, RunConflict } from '../run/plan.ts';
import type { RunSettings } from '../settings.ts';
import { type Command, defineCommand } from './command.ts';
import { announce, describeSettings, ownOptions, readRequest, RUN_OPTIONS } from './request.ts';

export function prepareCommand<Config extends RunSettings>(app: App<Config>): Command {
  return defineCommand({
    summary: 'Check the data, choose folds and tokenize, without TensorFlow. train does this too when it must.',
    options: { ...RUN_OPTIONS, ...ownOptions(app) },
    moreHelp: describeSettings(app),
    async run(options, context) {
      const request = await readRequest(app, options, context);
      announce(request, context);
      try {
        await withRunFolder(request.run, async () => {
          const plan = await planRun(request, context);
          await plan.apply();
          for (const note of plan.manifest.notes) context.screen.line(note);
        });
        context.screen.line(`Prepared ${shownPath(context, request.run.folder)}`);
      } catch (error) {
        // Turbo gives the user's options to train alone, so only train can tell whether there is a conflict.
        if (!(error instanceof RunConflict && context.underTurbo)) throw error;
        context.screen.line('That folder was trained with other inputs or settings. It is left as it is for train.');
      }
    },
  });
}
