/** What a failure is about: the user's data, their settings, a model's files, the machine, a run folder or training. */
export type ErrorCode = 'input' | 'config' | 'model' | 'engine' | 'run' | 'training';

/** A failure that the user can act on. Its message says what was wrong, where, and what to do; commands print it alone. */
export class MedalistError extends Error {
  override readonly name = 'MedalistError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The text of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of anything thrown, such as `ENOENT`; empty where it has none. */
export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}
