import type { App } from '../app.ts';
import type { Command } from '../commands/command.ts';
import { appTraining } from '../commands/request.ts';
import type { RunSettings } from '../settings.ts';
import { jobCommand } from './job-command.ts';
import type { RecipeOf } from './parts.ts';
import { statusCommand } from './status.ts';
import { sweepCommand, type Training } from './sweep.ts';

export function commandsForJobs(training: Training, recipeOf: RecipeOf): [string, Command][] {
  return [
    ['sweep', sweepCommand(training)],
    ['status', statusCommand()],
    ['job', jobCommand(recipeOf)],
  ];
}

export const jobCommands = <Config extends RunSettings>(app: App<Config>) =>
  commandsForJobs(appTraining(app), () => app);
