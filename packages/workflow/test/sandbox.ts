// For the tests of apps: a temporary stand-in for the repository, in which commands run.
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { hashFile } from '@medalist/core';
import { z } from 'zod';
import type { Invocation } from '../src/index.ts';

const TINY_ENCODER = join(import.meta.dirname, '../fixtures/encoder');

/** Options under which a run takes moments, and gives the same numbers on a CPU with or without bf16. */
export const TINY = '--model encoder --device cpu --set precision=fp32 --set xla=off --set frozenLayers=0';

export interface AttemptOptions {
  env?: NodeJS.ProcessEnv;
  /** Standard input. */
  input?: string | Uint8Array;
  onOutput?: (text: string) => void;
}

/** The sandbox holds `encoder/`, a tiny BERT with random weights. */
export async function createSandbox(execute: (invocation: Invocation) => Promise<number>) {
  const root = await mkdtemp(join(tmpdir(), 'medalist-test-'));
  const path = (name: string) => join(root, name);
  await cp(TINY_ENCODER, path('encoder'), { recursive: true });

  /** Gives the encoder the commonest words of `text` in place of its own, so that it can learn from them. */
  async function useWordsOf(text: string): Promise<void> {
    const old = (await readFile(path('encoder/vocab.txt'), 'utf8')).trimEnd().split('\n');
    const counts = new Map<string, number>();
    for (const word of text.toLowerCase().match(/[a-z]+|\d+/g) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
    const words = [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
    const vocabulary = [...old.filter((token) => /^\[.+\]$/.test(token)), ...words].slice(0, old.length);
    await writeFile(path('encoder/vocab.txt'), `${vocabulary.join('\n')}\n`);
  }

  /** Runs a command line as if typed in `root`. `onOutput` sees each piece of output as it is written. */
  async function attempt(line: string, { env = {}, input = '', onOutput }: AttemptOptions = {}) {
    let [output, error] = ['', ''];
    const code = await execute({
      args: line.split(' '),
      root,
      env: { INIT_CWD: root, ...env },
      stdin: Readable.from([Buffer.from(input)]),
      stdout: {
        write(text) {
          output += text;
          onOutput?.(text);
        },
      },
      stderr: { write: (text) => (error += text) },
    });
    return { code, output, error };
  }

  return {
    path,
    useWordsOf,
    attempt,
    /** The output of a command that must succeed. */
    async run(line: string): Promise<string> {
      const { code, output, error } = await attempt(line);
      if (code !== 0) throw new Error(`"${line}" failed: ${error}`);
      return output;
    },
    /** The message of a command that must fail. */
    async refusal(line: string): Promise<string> {
      const { code, output, error } = await attempt(line);
      if (code !== 1) throw new Error(`"${line}" exited with ${code}: ${output}`);
      return error;
    },
    copy: (from: string, to: string) => cp(resolve(root, from), resolve(root, to), { recursive: true }),
    json: async (name: string) => z.looseObject({}).parse(JSON.parse(await readFile(path(name), 'utf8'))),
    /** The hash of every file under a folder. */
    async contents(name: string): Promise<Record<string, string>> {
      const hashes: Record<string, string> = {};
      for (const entry of await readdir(path(name), { recursive: true, withFileTypes: true })) {
        const file = join(entry.parentPath, entry.name);
        if (entry.isFile()) hashes[file.slice(path(name).length + 1)] = await hashFile(file);
      }
      return hashes;
    },
    remove: () => rm(root, { recursive: true, force: true }),
  };
}
