import { MedalistError } from '@medalist/core';

/** Undefined where a file does not bear this reading. What is wrong with it is left for the next reading to report. */
export function unlessRefused<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof MedalistError) return undefined;
    throw error;
  });
}
