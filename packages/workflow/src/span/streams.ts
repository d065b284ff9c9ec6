// Questions are read, stored and predicted some at a time, since a file of them may be far larger than memory.
import type { Question } from '@medalist/data';
import { withUniqueIds } from '../classify/source-rows.ts';
import type { Questions } from './description.ts';

/** In characters of context, or in pieces. */
export const GROUP_SIZES = { stored: 1_000_000, predicted: 6_000_000 };

/** What a question takes beside its context, so that very short ones do not fill memory either. */
const LEAST_SIZE = 200;

export async function* inGroups<Item extends { context: { length: number } }>(
  items: Iterable<Item> | AsyncIterable<Item>,
  limit: number,
): AsyncGenerator<Item[]> {
  let [group, size]: [Item[], number] = [[], 0];
  for await (const item of items) {
    group.push(item);
    size += Math.max(item.context.length, LEAST_SIZE);
    if (size < limit) continue;
    yield group;
    [group, size] = [[], 0];
  }
  if (group.length > 0) yield group;
}

/** V8 keeps a whole line alive for as long as any slice of it is. */
const detached = (text: string) => structuredClone(text);

/** A file's questions, refusing a repeated id. Their ids can be kept without keeping their lines. */
export function uniqueQuestions(path: string, questions: Questions): AsyncGenerator<Question> {
  async function* copies() {
    for await (const own of questions) yield { ...own, id: detached(own.id), where: detached(own.where) };
  }
  return withUniqueIds(path, copies());
}
