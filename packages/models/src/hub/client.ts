// Only the hub's file addresses are used, never its listing API, so that any mirror that serves Python will do.
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { MedalistError, messageOf } from '@medalist/core';
import type { RequestInit, Response } from 'undici';
import { z } from 'zod';
import { COMMIT_PATTERN } from './cache.ts';
import type { HubSettings } from './settings.ts';
import type { Transport } from './transport.ts';

export interface DownloadProgress {
  file: string;
  bytes: number;
  total: number;
}

/** A model on a hub, and who is watching its download. */
export interface Wanted {
  name: string;
  settings: HubSettings;
  /** The folder that the name would have meant, for messages: it may be a mistyped path. */
  asFolder: string;
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
  retryMilliseconds?: number;
}

export interface Remote extends Wanted {
  transport: Transport;
}

export interface RemoteFile {
  file: string;
  commit: string;
  /** SHA-256 for a file in large-file storage, otherwise Git's SHA-1 of the blob. */
  hash: string;
  size: number;
}

const MAX_REDIRECTS = 10;

const fileHeaders = z.object({
  commit: z.string().regex(COMMIT_PATTERN),
  hash: z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/),
  size: z.string().regex(/^\d+$/).transform(Number),
});

/** What fetch throws once the retries for a status are used up. */
const exhausted = z.object({ cause: z.object({ statusCode: z.number().min(400) }) });

function fileUrl({ name, settings }: Remote, revision: string, file: string): URL {
  return new URL(`${settings.endpoint}/${name}/resolve/${revision}/${file}`);
}

/** fetch says only "fetch failed", and keeps the reason in the last `cause`. */
function reasonOf(error: unknown): string {
  return (error instanceof Error && error.cause !== undefined && reasonOf(error.cause)) || messageOf(error);
}

async function request(remote: Remote, url: URL, init: RequestInit): Promise<Response> {
  const { name, settings, signal, transport } = remote;
  const headers: Record<string, string> = { 'accept-encoding': 'identity', 'user-agent': 'medalist' };
  // fetch itself drops this header when it follows a redirect to another origin.
  if (settings.token && url.origin === new URL(settings.endpoint).origin) {
    headers.authorization = `Bearer ${settings.token}`;
  }
  try {
    return await transport.fetch(url, { ...init, headers, signal });
  } catch (error) {
    signal?.throwIfAborted();
    const status = exhausted.safeParse(error).data?.cause.statusCode;
    if (status !== undefined) throw refusal(remote, basename(url.pathname), status);
    throw new MedalistError(
      'model',
      `Cannot reach ${url.origin} for ${name} (${reasonOf(error)}), and there is no folder ${remote.asFolder}. ` +
        'Check the connection, HF_ENDPOINT and HTTPS_PROXY, set HF_HUB_OFFLINE=1 to use only the cache, or name a local folder.',
      { cause: error },
    );
  }
}

/** The error for an HTTP status other than success. */
export function refusal({ name, settings, asFolder }: Remote, file: string, status: number): MedalistError {
  const answer = `${settings.endpoint} answered ${status} for ${file} of ${name}`;
  if (![401, 403, 404].includes(status)) return new MedalistError('model', `${answer}. Try again later.`);
  // The hub answers 401 for a model that does not exist too, so as not to reveal private ones.
  const access = settings.token
    ? 'check that your token (HF_TOKEN) is valid and that its account has access'
    : 'set HF_TOKEN to the token of an account that has access';
  return new MedalistError(
    'model',
    `${answer}, and there is no folder ${asFolder}. Check the spelling. If the model is private or gated, ${access}.`,
  );
}

/** What the hub says of a file, or undefined if it has none of that name. */
export async function describeFile(remote: Remote, revision: string, file: string): Promise<RemoteFile | undefined> {
  let url = fileUrl(remote, revision, file);
  let commit: string | null = null;
  let linkedHash: string | null = null;
  // Redirects are followed by hand, since the facts are in the hub's answer and not in that of the storage behind it.
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const { status, headers } = await request(remote, url, { method: 'HEAD', redirect: 'manual' });
    if (status === 404) return undefined;
    if (status >= 400) throw refusal(remote, file, status);
    commit ??= headers.get('x-repo-commit');
    linkedHash ??= headers.get('x-linked-etag');
    const location = status >= 300 ? headers.get('location') : null;
    if (location && !headers.has('x-linked-size')) {
      url = new URL(location, url);
      continue;
    }
    const hash = (linkedHash ?? headers.get('etag'))?.replace(/^W\/|"/g, '');
    const size = headers.get('x-linked-size') ?? headers.get('content-length');
    const facts = fileHeaders.safeParse({ commit, hash, size }).data;
    if (facts) return { file, ...facts };
    break;
  }
  throw new MedalistError(
    'model',
    `${remote.settings.endpoint} did not give the commit, hash and size of ${file}, as a model hub does. ` +
      'Check HF_ENDPOINT, and whether a proxy or login page is in the way.',
  );
}

/** A file's bytes. If they are not those that the hub described, it throws in place of ending. */
export async function* downloadFile(
  remote: Remote,
  { file, commit, hash, size }: RemoteFile,
): AsyncGenerator<Uint8Array> {
  const failed = (cause: string) =>
    new MedalistError('model', `The download of ${file} of ${remote.name} ${cause}. Run the command again.`);
  const response = await request(remote, fileUrl(remote, commit, file), {});
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    throw refusal(remote, file, response.status);
  }
  const digest = hash.length === 64 ? createHash('sha256') : createHash('sha1').update(`blob ${size}\0`);
  const body: AsyncIterable<Uint8Array> = response.body;
  let bytes = 0;
  try {
    remote.onProgress?.({ file, bytes, total: size });
    for await (const chunk of body) {
      bytes += chunk.length;
      if (bytes > size) break;
      digest.update(chunk);
      yield chunk;
      remote.onProgress?.({ file, bytes, total: size });
    }
  } catch (error) {
    remote.signal?.throwIfAborted();
    throw failed(`broke off after ${bytes} of ${size} bytes (${reasonOf(error)})`);
  }
  if (bytes !== size) throw failed(`gave ${bytes} bytes in place of ${size}`);
  if (digest.digest('hex') !== hash) throw failed('does not match its checksum');
}
