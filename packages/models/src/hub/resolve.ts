import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { MedalistError } from '@medalist/core';
import { requireWeights } from '../checkpoint/folder.ts';
import { requireConfig } from '../pretrained/config.ts';
import type { DownloadProgress } from './client.ts';
import { expandHome, readHubSettings } from './settings.ts';
import { requireSnapshot } from './snapshot.ts';

export interface ResolvedModel {
  /** The absolute path of the model's files. */
  folder: string;
  /** The hub name, or for a local model its folder. */
  name: string;
  /** The hub commit; null for a local model. */
  revision: string | null;
}

export interface ResolveOptions {
  /** Called as each file's download starts, and as its bytes arrive. Never called for a cached file. */
  onProgress?: (progress: DownloadProgress) => void;
  /** What a relative path is relative to. The working folder by default. */
  baseFolder?: string;
  /** Where the HF_ variables are read. The process's own by default. */
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** The wait before a failed request's first retry. Half a second by default. */
  retryMilliseconds?: number;
}

/** "owner/model" or "model". The hub forbids "--", which separates the two in the cache. */
const HUB_NAME = /^(?!.*(--|\.\.))(\w[\w.-]*\/)?\w[\w.-]*$/;

/** Finds a model's files: in the folder of that name if there is one, otherwise in the hub's cache or on the hub. */
export async function resolveModel(nameOrFolder: string, options: ResolveOptions = {}): Promise<ResolvedModel> {
  const { baseFolder = '.', env = process.env, ...watching } = options;
  const folder = resolve(baseFolder, expandHome(nameOrFolder));
  if (existsSync(folder)) {
    if (!statSync(folder).isDirectory()) {
      throw new MedalistError('model', `${folder} is a file. Name the folder that holds the model's config.json.`);
    }
    requireConfig(folder);
    requireWeights(folder);
    return { folder, name: folder, revision: null };
  }
  if (!HUB_NAME.test(nameOrFolder)) {
    throw new MedalistError(
      'model',
      `There is no folder ${folder}, and "${nameOrFolder}" is not a hub name. ` +
        'Check the path, or give a name such as google-bert/bert-base-uncased.',
    );
  }
  const settings = readHubSettings(env);
  const snapshot = await requireSnapshot({ ...watching, name: nameOrFolder, asFolder: folder, settings });
  return { folder: snapshot.folder, name: nameOrFolder, revision: snapshot.commit };
}
