import { setImmediate } from 'node:timers/promises';

export type TextStream = Iterable<string> | AsyncIterable<string>;

const CHARACTERS_BETWEEN_PAUSES = 200_000;

/** How often each id occurs in the texts, up to the highest that does. */
export async function countIds(
  texts: TextStream,
  idsOf: (text: string) => number[],
  signal?: AbortSignal,
): Promise<number[]> {
  const counts: number[] = [];
  let sincePause = 0;
  for await (const text of texts) {
    signal?.throwIfAborted();
    for (const id of idsOf(text)) {
      while (counts.length <= id) counts.push(0);
      counts[id] = (counts[id] ?? 0) + 1;
    }
    sincePause += text.length + 1;
    if (sincePause < CHARACTERS_BETWEEN_PAUSES) continue;
    sincePause = 0;
    await setImmediate();
  }
  return counts;
}
