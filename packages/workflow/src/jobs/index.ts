export { type Options, shellWord } from '../cli/options.ts';
export type { RunRequest } from '../run/plan.ts';
export type { RunSettings } from '../settings.ts';
export { commandsForJobs } from './commands.ts';
export { asksForJobs } from './options.ts';
export type { RequestReader } from './start.ts';
export { trainAsJobs } from './train.ts';
