export { FOLD_OPTION, withFold } from './fold.ts';
export { exportCommand } from './commands.ts';
