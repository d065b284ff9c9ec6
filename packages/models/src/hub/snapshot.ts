// Which of a model's files are needed, and getting them into the cache.
import { statSync } from 'node:fs';
import { clearAbandoned, MedalistError } from '@medalist/core';
import { hasWeights, tensorFilesOf, WEIGHT_ENTRY_FILES } from '../checkpoint/folder.ts';
import { CONFIG_FILE, readEncoderConfig } from '../pretrained/config.ts';
import { mainSnapshot, modelCacheFolder, type Snapshot, snapshotOf } from './cache.ts';
import { describeFile, downloadFile, refusal, type Remote, type RemoteFile, type Wanted } from './client.ts';
import { openTransport } from './transport.ts';

/** A model needs one of these. */
const VOCABULARY_FILES = ['tokenizer.json', 'vocab.txt'];
const TOKENIZER_FILES = [...VOCABULARY_FILES, 'tokenizer_config.json', 'special_tokens_map.json', 'added_tokens.json'];

/** Read, and so fetched, only where there is no other vocabulary. */
const SENTENCEPIECE_FILE = 'spm.model';
const ANY_VOCABULARY = [...VOCABULARY_FILES, SENTENCEPIECE_FILE];

const hasVocabulary = (snapshot: Snapshot) => ANY_VOCABULARY.some((file) => snapshot.has(file));

/** What a snapshot lacks before it can be used at all. */
function lacksOf(snapshot: Snapshot): string[] {
  return [
    ...(snapshot.has(CONFIG_FILE) ? [] : [CONFIG_FILE]),
    ...(hasVocabulary(snapshot) ? [] : ['the tokenizer']),
    ...(hasWeights(snapshot.folder) ? [] : ['the weights']),
  ];
}

/** Python may have fetched only some files, and a tokenizer without its settings can give other ids. */
function isComplete(snapshot: Snapshot): boolean {
  const isSettled = (file: string) => snapshot.has(file) || snapshot.isKnownAbsent(file);
  return TOKENIZER_FILES.every(isSettled) && lacksOf(snapshot).length === 0;
}

async function store(remote: Remote, snapshot: Snapshot, source: RemoteFile): Promise<void> {
  if (statSync(snapshot.blobPath(source.hash), { throwIfNoEntry: false })?.size !== source.size) {
    await snapshot.storeBlob(source.hash, downloadFile(remote, source));
  }
  await snapshot.link(source.file, source.hash);
}

/** Brings a file into the snapshot. False if the model has no such file. */
async function obtain(remote: Remote, snapshot: Snapshot, file: string): Promise<boolean> {
  if (snapshot.has(file)) return true;
  const source = await describeFile(remote, snapshot.commit, file);
  await (source ? store(remote, snapshot, source) : snapshot.markAbsent(file));
  return source !== undefined;
}

async function obtainWeights(remote: Remote, snapshot: Snapshot): Promise<void> {
  for (const entryFile of WEIGHT_ENTRY_FILES) {
    if (!(await obtain(remote, snapshot, entryFile))) continue;
    for (const file of tensorFilesOf(snapshot.folder, entryFile)) {
      if (await obtain(remote, snapshot, file)) continue;
      throw new MedalistError('model', `${remote.name} lacks ${file}, which its index lists. Choose another model.`);
    }
    return;
  }
  throw new MedalistError(
    'model',
    `${remote.name} has neither model.safetensors nor pytorch_model.bin. Choose a model with PyTorch weights.`,
  );
}

async function download(remote: Remote, root: string): Promise<Snapshot> {
  const config = await describeFile(remote, 'main', CONFIG_FILE);
  if (!config) throw refusal(remote, CONFIG_FILE, 404);
  // Every other file comes from this commit, even if the branch moves meanwhile.
  const snapshot = snapshotOf(root, config.commit);
  if (!snapshot.has(CONFIG_FILE)) await store(remote, snapshot, config);
  // An unsupported model is refused before its weights are downloaded.
  readEncoderConfig(snapshot.folder);
  for (const file of TOKENIZER_FILES) await obtain(remote, snapshot, file);
  if (!hasVocabulary(snapshot) && !(await obtain(remote, snapshot, SENTENCEPIECE_FILE))) {
    throw new MedalistError(
      'model',
      `${remote.name} has neither ${ANY_VOCABULARY.join(' nor ')}. ` +
        'In Python, write the model and its fast tokenizer to a folder with save_pretrained, and name that folder.',
    );
  }
  if (!hasWeights(snapshot.folder)) await obtainWeights(remote, snapshot);
  await snapshot.markAsMain();
  return snapshot;
}

/** A snapshot with the model's config, tokenizer and weights. The hub is asked only if the cache lacks some of them. */
export async function requireSnapshot(remote: Wanted): Promise<Snapshot> {
  const { cacheFolder, offline } = remote.settings;
  const root = modelCacheFolder(cacheFolder, remote.name);
  await clearAbandoned(root);
  const cached = mainSnapshot(root);
  if (cached && isComplete(cached)) return cached;
  if (!offline) {
    const transport = await openTransport(remote.settings, remote.retryMilliseconds);
    return download({ ...remote, transport }, root)
      .finally(() => transport.close())
      .catch((error: unknown) => {
        // `writeWhole` explains a full disk by the file, and here the folder and its variable say more.
        const cause = error instanceof MedalistError && error.code === 'run' ? error.cause : error;
        if (!(cause instanceof Error && 'syscall' in cause)) throw error;
        throw new MedalistError(
          'model',
          `Cannot store ${remote.name} in ${cacheFolder} (${cause.message}). Make room, or set HF_HOME to another folder.`,
          { cause },
        );
      });
  }
  const lacks = cached ? lacksOf(cached) : ['all files'];
  if (cached && lacks.length === 0) return cached;
  throw new MedalistError(
    'model',
    `HF_HUB_OFFLINE is set, the cache ${cacheFolder} lacks ${lacks.join(' and ')} of ${remote.name}, and there is ` +
      `no folder ${remote.asFolder}. Run once without HF_HUB_OFFLINE, or name a local folder.`,
  );
}
