import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { MedalistError, messageOf } from '@medalist/core';

let folder: string | undefined;
let count = 0;

function ownFolder(): string {
  const made = mkdtempSync(join(tmpdir(), 'medalist-'));
  process.once('exit', () => {
    rmSync(made, { recursive: true, force: true });
  });
  return made;
}

/** Writes the bytes of `path` to a file that lasts as long as the process. No part of its name comes from `path`. */
export async function temporaryCopy(path: string, bytes: AsyncIterable<Buffer>): Promise<string> {
  let copy: string | undefined;
  try {
    copy = join((folder ??= ownFolder()), String(count++));
    await pipeline(bytes, createWriteStream(copy));
    return copy;
  } catch (cause) {
    if (copy !== undefined) rmSync(copy, { force: true });
    if (cause instanceof MedalistError) throw cause;
    const remedy = 'Unpack it yourself, or set TMPDIR to a folder with room for it.';
    throw new MedalistError('input', `${path}: cannot be unpacked (${messageOf(cause)}). ${remedy}`, { cause });
  }
}
