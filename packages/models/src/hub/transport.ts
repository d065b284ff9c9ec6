// How requests reach the hub: through the user's proxy, and again after a failure that may pass.
import { MedalistError } from '@medalist/core';
import type { RequestInit, Response } from 'undici';
import type { HubSettings } from './settings.ts';

export interface Transport {
  fetch(url: URL, init: RequestInit): Promise<Response>;
  close(): Promise<void>;
}

const RETRIES = 5;

/** A refused connection or an unknown host is reported at once: the machine is offline, or the address is wrong. */
const PASSING_ERRORS = [
  ...['ECONNRESET', 'EPIPE', 'ETIMEDOUT'],
  ...['UND_ERR_SOCKET', 'UND_ERR_CONNECT_TIMEOUT', 'UND_ERR_HEADERS_TIMEOUT', 'UND_ERR_BODY_TIMEOUT'],
];

/** A connection that says nothing for this long is made again. */
const SILENCE_MILLISECONDS = 120_000;

/** 429 and 5xx are tried again too, and a download that broke off goes on from its last byte. The wait doubles. */
export async function openTransport({ proxies }: HubSettings, firstWaitMilliseconds = 500): Promise<Transport> {
  // The library's own error would quote the address, with its password.
  if ([proxies.httpProxy, proxies.httpsProxy].some((proxy) => proxy !== '' && !URL.canParse(proxy))) {
    throw new MedalistError(
      'config',
      'HTTPS_PROXY and HTTP_PROXY must be addresses such as http://proxy.example:3128.',
    );
  }
  const { EnvHttpProxyAgent, fetch, RetryAgent } = await import('undici');
  const dispatcher = new RetryAgent(
    new EnvHttpProxyAgent({ ...proxies, headersTimeout: SILENCE_MILLISECONDS, bodyTimeout: SILENCE_MILLISECONDS }),
    { maxRetries: RETRIES, minTimeout: firstWaitMilliseconds, errorCodes: PASSING_ERRORS },
  );
  return { fetch: (url, init) => fetch(url, { ...init, dispatcher }), close: () => dispatcher.destroy() };
}
