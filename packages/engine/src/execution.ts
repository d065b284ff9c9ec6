export type Precision = 'fp32' | 'bf16';

/** How much XLA compiles: nothing, each fused op (fastest on a CPU), or the whole recording (fastest on a GPU). */
export type XlaScope = 'off' | 'fused' | 'whole';

export interface Execution {
  precision: Precision;
  xla: XlaScope;
  /** False runs recorded functions op by op: the reference for tests and debugging. */
  replay: boolean;
  /** How many devices share each batch. */
  replicas: number;
}

let current: Execution = { precision: 'fp32', xla: 'off', replay: false, replicas: 1 };

export function execution(): Readonly<Execution> {
  return current;
}

export function setExecution(settings: Execution): void {
  current = settings;
}

/** Runs a synchronous function under other settings. */
export function withExecution<Result>(settings: Partial<Execution>, run: () => Result): Result {
  const before = current;
  current = { ...before, ...settings };
  try {
    return run();
  } finally {
    current = before;
  }
}
