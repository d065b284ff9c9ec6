import { MedalistError } from '@medalist/core';
import { type Command, reportCommand } from '@medalist/workflow';
import { recipeOfRun } from '../recipe.ts';

const defaultRun = () => Promise.reject(new MedalistError('config', 'report needs a RUN, or several to compare.'));

export const reportCommands = (): [string, Command][] => [
  ['report', reportCommand({ recipeOf: recipeOfRun, defaultRun })],
];
