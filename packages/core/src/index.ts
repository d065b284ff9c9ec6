export { at } from './at.ts';
export { codeOf, type ErrorCode, MedalistError, messageOf } from './errors.ts';
export { explainFullDisk, hashFile, writeWhole } from './files.ts';
export { isRunning, ownBirth } from './processes.ts';
export { createRandom, deriveSeed, normal, pick, type Random, shuffled } from './random.ts';
export { clearAbandoned, withScratchFolder, writeFolderWhole } from './scratch.ts';
