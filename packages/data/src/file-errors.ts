import { codeOf, MedalistError } from '@medalist/core';

const REMEDIES = new Map([
  ['ENOENT', 'no such file. Check the path.'],
  ['ENOTDIR', 'no such file. Check the path.'],
  ['EISDIR', 'this is a folder. Name a file inside it.'],
  ['EACCES', 'no permission to read this file. Check its owner and mode.'],
]);

/** A failure to open `path` as a message for the user. Any other error is returned as it is. */
export function explainFileError(error: unknown, path: string): unknown {
  const remedy = REMEDIES.get(codeOf(error));
  return remedy ? new MedalistError('input', `${path}: ${remedy}`, { cause: error }) : error;
}
