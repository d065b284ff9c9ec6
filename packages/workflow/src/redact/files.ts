// Where redact reads and writes.
import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { at, MedalistError } from '@medalist/core';
import type { Context } from '../cli/context.ts';
import type { Terminal } from '../cli/screen.ts';
import { existingFile } from '../data-folder.ts';

export const STANDARD_INPUT = '-';

export interface Source {
  /** As typed. */
  name: string;
  /** Null for standard input. */
  path: string | null;
}

export function sourcesOf(typed: readonly string[], { typedIn, stdio }: Context): Source[] {
  if (typed.length === 0 && (stdio?.stdin?.isTTY ?? false)) {
    throw new MedalistError('config', 'redact needs text. Name a file after the run, or pipe text in.');
  }
  if (typed.indexOf(STANDARD_INPUT) !== typed.lastIndexOf(STANDARD_INPUT)) {
    throw new MedalistError('config', `Standard input can be read only once. Give "${STANDARD_INPUT}" once.`);
  }
  return (typed.length === 0 ? [STANDARD_INPUT] : typed).map((name) => ({
    name,
    path: name === STANDARD_INPUT ? null : existingFile(resolve(typedIn, name), 'Check the path.'),
  }));
}

/** Keeps a byte order mark. UTF-16 can pass for UTF-8, with a NUL between letters that would hide every name. */
export async function readSource({ name, path }: Source, { stdio }: Context): Promise<string> {
  const stdin = stdio?.stdin;
  const bytes = path !== null ? await readFile(path) : stdin ? await buffer(stdin) : Buffer.alloc(0);
  const isText = (some: Buffer) => isUtf8(some) && !some.includes(0);
  if (isText(bytes)) return bytes.toString('utf8');
  const lines = bytes.toString('latin1').split('\n');
  const line = lines.findIndex((text) => !isText(Buffer.from(text, 'latin1'))) + 1;
  throw new MedalistError(
    'input',
    `${path === null ? 'Standard input' : name}, line ${line}: this is not UTF-8 text. Save it as plain text in UTF-8.`,
  );
}

function identityOf(path: string): string | undefined {
  const found = statSync(path, { bigint: true, throwIfNoEntry: false });
  return found?.isFile() ? `${found.dev}:${found.ino}` : undefined;
}

/** One path for each source. */
export function pathsIn(folder: string, sources: readonly Source[], suffix: string): string[] {
  const owners = new Map<string, string>();
  return sources.map(({ name, path }) => {
    if (path === null) throw new MedalistError('config', 'Standard input has no name to keep in --out. Use --output.');
    const output = join(folder, basename(path) + suffix);
    const owner = owners.get(output);
    if (owner !== undefined) {
      throw new MedalistError('config', `${owner} and ${name} would both be written to ${output}. Rename one.`);
    }
    owners.set(output, name);
    return output;
  });
}

/** By identity rather than by name, which sees through links and a redirected standard input. */
export function protectSources(outputs: readonly string[], sources: readonly Source[]): void {
  const inputs = sources.map(({ path }) => identityOf(path ?? '/dev/stdin'));
  const taken = new Set(inputs.filter((identity) => identity !== undefined));
  const clash = outputs.findIndex((output) => taken.has(identityOf(output) ?? ''));
  if (clash < 0) return;
  throw new MedalistError('config', `${at(outputs, clash)} is an input, which redact never replaces. Write elsewhere.`);
}

/** Waits for a real stream, so that a full disk is an error rather than a shorter text. */
export async function writeResult(stdout: Terminal, text: string): Promise<void> {
  if (!(stdout instanceof Writable)) return void stdout.write(text);
  await new Promise<void>((done, fail) => stdout.write(text, (error) => (error ? fail(error) : done())));
}
