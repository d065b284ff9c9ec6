export { reportCommand } from './commands.ts';
export { reportLines } from './write.ts';
