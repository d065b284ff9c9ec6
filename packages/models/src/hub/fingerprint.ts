import { createHash } from 'node:crypto';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { hashFile } from '@medalist/core';
import { requireWeights } from '../checkpoint/folder.ts';
import { requireConfig } from '../pretrained/config.ts';

/** A file's SHA-256. The hub's cache names each large file after it, which saves reading the file. */
async function contentHash(path: string): Promise<string> {
  const blobName = /\/models--[^/]+\/blobs\/([0-9a-f]{64})$/.exec(await realpath(path))?.[1];
  return blobName ?? hashFile(path);
}

/** A SHA-256 in hex of a model's config and weights. Copies of a model have the same one, wherever they are. */
export async function fingerprintModel(folder: string): Promise<string> {
  const paths = [requireConfig(folder), ...requireWeights(folder).files.map((file) => join(folder, file))];
  const hashes = await Promise.all(paths.map(contentHash));
  return createHash('sha256').update(hashes.join('\n')).digest('hex');
}
