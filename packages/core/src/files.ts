import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf, MedalistError } from './errors.ts';

type Chunk = string | Uint8Array;

/** Node's own message for a full disk names no file. Any other error is returned as it is. */
export function explainFullDisk(error: unknown, path: string): unknown {
  // Node knows Linux's EDQUOT by its number only.
  if (!/^(ENOSPC|EDQUOT|Unknown system error -122)$/.test(codeOf(error))) return error;
  const remedy = 'Free some space and run the same command again: what was finished is kept.';
  return new MedalistError('run', `Could not write ${path}: the disk is full. ${remedy}`, { cause: error });
}

/** Writes a file whole or not at all: under a temporary name, flushed to disk, then renamed. Creates its folder. */
export async function writeWhole(path: string, content: Chunk | Iterable<Chunk> | AsyncIterable<Chunk>): Promise<void> {
  const temporary = `${path}.${randomUUID().slice(0, 8)}.partial`;
  await mkdir(dirname(path), { recursive: true });
  try {
    const file = await open(temporary, 'wx');
    try {
      await writeFile(file, content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, path);
  } catch (error) {
    throw explainFullDisk(error, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** The SHA-256 of a file's bytes, in hex. */
export async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}
