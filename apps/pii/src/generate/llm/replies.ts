import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeWhole } from '@medalist/core';
import type { Chat } from './chat.ts';

/** Keeps each reply under the hash of its request. Requests are seeded, so a repeated command asks only for what is new. */
export function keepingReplies(chat: Chat, { folder, model }: { folder: string; model: string }): Chat {
  return async (request) => {
    const hash = createHash('sha256').update(JSON.stringify([model, request]));
    const path = join(folder, `${hash.digest('hex').slice(0, 32)}.txt`);
    if (existsSync(path)) return readFile(path, 'utf8');
    const reply = await chat(request);
    await writeWhole(path, reply);
    return reply;
  };
}
