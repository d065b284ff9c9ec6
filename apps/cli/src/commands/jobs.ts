import { commandsForJobs } from '@medalist/workflow';
import { recipeOfRun } from '../recipe.ts';
import { readTraining, TRAINING_OPTIONS } from './train.ts';

export const jobCommands = () =>
  commandsForJobs({ operands: ['FILE'], options: TRAINING_OPTIONS, read: readTraining }, recipeOfRun);
