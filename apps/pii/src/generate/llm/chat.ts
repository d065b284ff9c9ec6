// One chat completion from an OpenAI-compatible server.
import { setTimeout as sleep } from 'node:timers/promises';
import { MedalistError, messageOf } from '@medalist/core';
import pRetry, { AbortError } from 'p-retry';
import { z } from 'zod';

export const KEY_VARIABLE = 'MEDALIST_LLM_KEY';

export interface ChatRequest {
  prompt: string;
  maxTokens: number;
  seed: number;
}

export type Chat = (request: ChatRequest) => Promise<string>;

export interface Server {
  /** Such as http://localhost:8000/v1. */
  endpoint: string;
  model: string;
  key: string | undefined;
  timeoutSeconds: number;
  retries: number;
  onRetry: (problem: string) => void;
}

const replySchema = z.object({
  choices: z.array(z.object({ message: z.object({ content: z.string().nullish() }) })).min(1),
});

const FIRST_WAIT_MS = 500;
const MAX_WAIT_MS = 60_000;
const MAX_QUOTED_CHARACTERS = 300;

const isPassing = (status: number) => status === 408 || status === 429 || status >= 500;

function chatUrl(endpoint: string): URL {
  const url = URL.parse(endpoint);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new MedalistError('config', '--endpoint is no web address. Write one such as http://localhost:8000/v1.');
  }
  if (url.username || url.password) {
    throw new MedalistError('config', `--endpoint holds a password. Remove it, and put the key in ${KEY_VARIABLE}.`);
  }
  url.pathname = url.pathname.replace(/(?:\/chat\/completions)?\/*$/, '/chat/completions');
  return url;
}

export function createChat({ endpoint, model, key, timeoutSeconds, retries, onRetry }: Server): Chat {
  const url = chatUrl(endpoint);
  if (key && !/^[!-~]+$/.test(key)) {
    throw new MedalistError('config', `${KEY_VARIABLE} holds a space or a character that no key has. Set it again.`);
  }
  /** Some servers repeat the key when they refuse it. */
  const quoted = (text: string) => (key ? text.replaceAll(key, '[key]') : text).slice(0, MAX_QUOTED_CHARACTERS).trim();

  async function attempt({ prompt, maxTokens, seed }: ChatRequest): Promise<string> {
    const messages = [{ role: 'user', content: prompt }];
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model, messages, max_tokens: maxTokens, temperature: 0.9, seed }),
      // The prompts hold the user's essays, which go to the address that they gave and nowhere else.
      redirect: 'manual',
      signal: AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000)),
    });
    const body = await response.text();
    if (!response.ok) {
      const problem = new Error(`status ${response.status} ${quoted(body)}`.trim());
      if (!isPassing(response.status)) throw new AbortError(problem);
      await sleep(Math.min(Math.max(Number(response.headers.get('retry-after')) * 1000 || 0, 0), MAX_WAIT_MS));
      throw problem;
    }
    try {
      return replySchema.parse(JSON.parse(body)).choices[0]?.message.content ?? '';
    } catch {
      throw new AbortError(`the reply is no chat completion: ${quoted(body)}`);
    }
  }

  function problemOf(error: unknown): string {
    if (error instanceof Error && error.name === 'TimeoutError') return `no answer in ${timeoutSeconds} s`;
    return messageOf(error instanceof TypeError ? (error.cause ?? error) : error) || 'no connection';
  }

  return (request) =>
    pRetry(() => attempt(request), {
      retries,
      minTimeout: FIRST_WAIT_MS,
      maxTimeout: MAX_WAIT_MS,
      onFailedAttempt({ error, retriesLeft }) {
        if (retriesLeft > 0) onRetry(problemOf(error));
      },
    }).catch((error: unknown) => {
      throw new MedalistError(
        'input',
        `${url.origin}${url.pathname} failed (${problemOf(error)}). Check the server, --endpoint, --llm, --timeout and ` +
          `${KEY_VARIABLE}. The same command then continues where this one stopped.`,
      );
    });
}
