export type { App, Task } from './app.ts';
export { binaryProbabilityFormat, binaryRocAuc } from './classify/binary.ts';
export type { Classification } from './classify/description.ts';
export { classifyTask } from './classify/task.ts';
export { type Invocation, main, runCommand } from './commands/main.ts';
export { runSettings } from './settings.ts';
