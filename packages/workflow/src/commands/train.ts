import type { App } from '../app.ts';
import { shownPath } from '../cli/context.ts';
import { formatDuration, formatScore } from '../cli/format.ts';
import { asksForJobs } from '../jobs/options.ts';
import { trainAsJobs } from '../jobs/train.ts';
import { reportLines } from '../report/write.ts';
import { trainRun } from '../run/train.ts';
import type { RunSettings } from '../settings.ts';
import { type Command, defineCommand } from './command.ts';
import { announce, appTraining, describeSettings, readRequest } from './request.ts';

export function trainCommand<Config extends RunSettings>(app: App<Config>): Command {
  const training = appTraining(app);
  return defineCommand({
    summary: 'Train one model per fold. The same command again skips finished folds and resumes the rest.',
    options: training.options,
    moreHelp: describeSettings(app),
    async run(options, context) {
      if (asksForJobs(options)) return trainAsJobs(training.read, options, context);
      const request = await readRequest(app, options, context);
      announce(request, context);
      const metrics = await trainRun(request, { onlyFold: options.one('only-fold') }, context);
      const summary = `Out-of-fold ${metrics.metric} ${formatScore(metrics.oof)}, in ${formatDuration(metrics.seconds)}.`;
      context.screen.line([summary, ...metrics.notes].join(' '));
      const models = Object.entries(metrics.models).map(([name, score]) => `${name} ${formatScore(score)}`);
      if (models.length > 1) context.screen.line(`Each model alone: ${models.join(', ')}.`);
      context.screen.line(`Details: ${shownPath(context, request.run.metrics)}`);
      for (const line of reportLines(request.run, context)) context.screen.line(line);
    },
  });
}
