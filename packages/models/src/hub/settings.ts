import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { MedalistError } from '@medalist/core';

export interface HubSettings {
  cacheFolder: string;
  /** With no slash at the end. */
  endpoint: string;
  token: string | undefined;
  offline: boolean;
  /** Each is empty where it is not set. */
  proxies: { httpProxy: string; httpsProxy: string; noProxy: string };
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, () => homedir());
}

/** Reads the variables that Python's huggingface_hub reads, with its defaults. An empty one counts as unset. */
export function readHubSettings(env: NodeJS.ProcessEnv): HubSettings {
  const variable = (name: string) => env[name]?.trim() || undefined;
  const path = (name: string, fallback: string) => resolve(expandHome(variable(name) ?? fallback));
  const home = path('HF_HOME', join(path('XDG_CACHE_HOME', '~/.cache'), 'huggingface'));

  const endpoint = (variable('HF_ENDPOINT') ?? 'https://huggingface.co').replace(/\/+$/, '');
  // fetch refuses a user name in an address, and would quote the password in its error.
  if (!/^https?:\/\/[^/@]+(\/|$)/.test(endpoint) || !URL.canParse(endpoint)) {
    throw new MedalistError('config', 'HF_ENDPOINT must be an address such as https://huggingface.co, with no login.');
  }

  const tokenFile = path('HF_TOKEN_PATH', join(home, 'token'));
  const token = variable('HF_TOKEN') ?? (existsSync(tokenFile) ? readFileSync(tokenFile, 'utf8').trim() : '');
  if (/[^!-~]/.test(token)) {
    throw new MedalistError('config', `The token in HF_TOKEN or ${tokenFile} has a stray character. Copy it again.`);
  }

  const either = (name: string) => variable(name.toLowerCase()) ?? variable(name) ?? '';
  const proxy = (name: string) => either(name).replace(/^(?!\w+:\/\/|$)/, 'http://');
  return {
    proxies: { httpProxy: proxy('HTTP_PROXY'), httpsProxy: proxy('HTTPS_PROXY'), noProxy: either('NO_PROXY') },
    cacheFolder: path('HF_HUB_CACHE', join(home, 'hub')),
    endpoint,
    token: token || undefined,
    offline: /^(1|on|yes|true)$/i.test(variable('HF_HUB_OFFLINE') ?? ''),
  };
}
