import { createHash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { hashInput, storedFile } from '@medalist/data';
import { fingerprintModel } from '@medalist/models';
import { fingerprintTokenizer } from '@medalist/tokenize';
import type { DataFiles } from '../app.ts';
import { unlabelledFiles } from '../pretrain/corpus.ts';
import type { Origin } from '../pretrain/origin.ts';
import { NEW_MODEL } from '../pretrain/settings.ts';
import type { Fingerprints } from './manifest.ts';

const SAMPLED_BLOCKS = 1024;

/** Beyond a gigabyte, of its size and of evenly spaced blocks: hashing 70 GB would add minutes to every resume. */
export async function hashLargeFile(path: string, { wholeBytes = 1e9, blockBytes = 65_536 } = {}): Promise<string> {
  const stored = storedFile(path);
  const { size } = await stat(stored);
  if (size <= wholeBytes) return hashInput(path);
  const hash = createHash('sha256').update(`${size}\n${stored === path ? '' : basename(path)}`);
  const file = await open(stored);
  try {
    const block = Buffer.alloc(blockBytes);
    for (let index = 0; index < SAMPLED_BLOCKS; index++) {
      await file.read(block, 0, blockBytes, Math.floor((index * (size - blockBytes)) / (SAMPLED_BLOCKS - 1)));
      hash.update(block);
    }
  } finally {
    await file.close();
  }
  return hash.digest('hex');
}

/** `origin` is null where there is no encoder. Unlabelled files count only where a corpus is read. */
export async function fingerprintInputs(
  data: DataFiles,
  origin: Origin | null,
  readsCorpus: boolean,
): Promise<Fingerprints> {
  const ifGiven = (path: string | null, hash: (given: string) => Promise<string>) =>
    path === null ? null : hash(path);
  const modelFolder = origin?.folder ?? null;
  const [train, valid, test, extra, unlabelled, tokenizer, model] = await Promise.all([
    hashInput(data.train),
    ifGiven(data.valid, hashInput),
    ifGiven(data.test, hashInput),
    Promise.all(data.extra.map((path) => hashInput(path))),
    Promise.all((origin && readsCorpus ? unlabelledFiles(data, origin.config) : []).map((path) => hashLargeFile(path))),
    ifGiven(modelFolder, fingerprintTokenizer),
    origin?.folder === null ? NEW_MODEL : ifGiven(modelFolder, fingerprintModel),
  ]);
  const corrections = data.corrections ? { corrections: await hashInput(data.corrections) } : {};
  return { train, valid, test, extra, unlabelled, ...corrections, tokenizer, model };
}
