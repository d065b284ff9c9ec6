// The two programs that set-up needs from the machine.
import { execFile } from 'node:child_process';
import { at, MedalistError } from '@medalist/core';

export interface Program {
  /** The executable and any leading arguments. */
  readonly command: readonly string[];
  /** The first line that `--version` prints. */
  readonly version: string;
}

export interface Outcome {
  readonly ok: boolean;
  readonly stdout: string;
  /** When it failed: the end of its error output, indented, or why it did not start. */
  readonly complaint: string;
}

const COMPLAINT_LINES = 12;

/** Runs a command to its end, without a shell. Its temporary files go in `scratch`, if that is given. */
export function run(command: readonly string[], scratch = process.env.TMPDIR): Promise<Outcome> {
  const options = { maxBuffer: Infinity, env: { ...process.env, TMPDIR: scratch } };
  return new Promise((resolve) => {
    execFile(at(command, 0), command.slice(1), options, (error, stdout, stderr) => {
      const ending = error?.signal ? [`Ended by ${error.signal}.`] : [];
      const lines = [...stderr.split('\n').filter((line) => line.trim()), ...ending];
      const shown = lines.length > 0 ? lines.slice(-COMPLAINT_LINES) : [error?.message ?? ''];
      resolve({ ok: error === null, stdout, complaint: shown.map((line) => `  ${line}`).join('\n') });
    });
  });
}

/** The remedy, if a program's complaint is about a full disk. */
export function fullDiskRemedy(complaint: string): string | undefined {
  const isFull = /No space left|Disk quota exceeded/.test(complaint);
  return isFull ? 'The disk is full. Free some space, or set MEDALIST_CACHE to a larger disk.' : undefined;
}

async function firstThatRuns(candidates: readonly string[], whenNone: string): Promise<Program> {
  for (const candidate of candidates) {
    const command = candidate.trim().split(/\s+/);
    const { ok, stdout } = await run([...command, '--version']);
    if (ok) return { command, version: at(stdout.split('\n'), 0) };
  }
  throw new MedalistError('engine', whenNone);
}

export function findPip(): Promise<Program> {
  const candidates = ['python3 -m pip', 'python -m pip', 'pip3', 'pip'];
  return firstThatRuns(
    candidates,
    `TensorFlow is downloaded with Python's pip, which was not found (tried ${candidates.join(', ')}). ` +
      'Install it: `sudo apt install python3-pip` on Debian and Ubuntu, `xcode-select --install` on macOS.',
  );
}

export function findCompiler(): Promise<Program> {
  const chosen = process.env.CXX;
  if (chosen) return firstThatRuns([chosen], `CXX is "${chosen}", which does not run. Correct it or unset it.`);
  const candidates = ['c++', 'g++', 'clang++'];
  return firstThatRuns(
    candidates,
    `The TensorFlow binding needs a C++17 compiler, and none was found (tried ${candidates.join(', ')}). ` +
      'Install one (`sudo apt install g++` on Debian and Ubuntu, `xcode-select --install` on macOS) or name it in CXX.',
  );
}
