import { type Command, exportCommand } from '@medalist/workflow';
import { recipeOfRun } from '../recipe.ts';

export const exportCommands = (): [string, Command][] => [
  ['export', exportCommand({ recipeOf: recipeOfRun, isCalibrated: true })],
];
