import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export function fixture(name: string): string {
  return fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
}

/** A path in a folder that is removed after the test. */
export async function scratchFile(name: string, content?: string | Uint8Array): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'medalist-data-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, name);
  if (content !== undefined) await writeFile(path, content);
  return path;
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
