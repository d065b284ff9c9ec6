// The competition's JSON. Generated essays add `all_labels`, which also tags the details that are not the author's.
import { at, writeWhole } from '@medalist/core';
import {
  inputExtension,
  readColumnNames,
  readDocuments,
  type TaggedDocument,
  typeOfTag,
  wordsOf,
} from '@medalist/data';
import type { TagDocument } from '@medalist/workflow';
import { UNSCORED_TYPES } from './types.ts';

const ALL_LABELS = 'all_labels';

const isUnscored = (tag: string) => UNSCORED_TYPES.includes(typeOfTag(tag) ?? '');

/** Where an essay's two lists disagree on the author's details, `labels` is right. */
export async function* readEssays(path: string): AsyncGenerator<TagDocument> {
  const hasDecoys =
    /\.jsonl?$/.test(await inputExtension(path)) && (await readColumnNames(path, [])).includes(ALL_LABELS);
  if (!hasDecoys) {
    yield* readDocuments(path);
    return;
  }
  const withDecoys = readDocuments(path, { label: ALL_LABELS });
  try {
    for await (const essay of readDocuments(path, { label: 'labels' })) {
      const next = await withDecoys.next();
      const all = next.done ? null : next.value.tags;
      if (!all || !essay.tags) yield essay;
      else {
        const tags = essay.tags.map((tag, word) => (tag === 'O' && isUnscored(at(all, word)) ? at(all, word) : tag));
        yield { ...essay, tags, labelsUnscored: true };
      }
    }
  } finally {
    await withDecoys.return(undefined);
  }
}

export type LabelledEssay = TaggedDocument & { tags: readonly string[]; labelsUnscored: boolean };

export function toRecord(essay: LabelledEssay) {
  const { id, text, starts, ends, tags } = essay;
  return {
    document: Number(id),
    full_text: text,
    tokens: wordsOf(essay),
    trailing_whitespace: Array.from(ends, (end, word) => end < (starts[word + 1] ?? text.length)),
    labels: tags.map((tag) => (isUnscored(tag) ? 'O' : tag)),
    ...(essay.labelsUnscored && { [ALL_LABELS]: tags }),
  };
}

/** One essay a line. */
export function writeEssays(
  path: string,
  essays: Iterable<LabelledEssay> | AsyncIterable<LabelledEssay>,
): Promise<void> {
  async function* chunks() {
    let separator = '';
    yield '[';
    for await (const essay of essays) {
      yield `${separator}\n${JSON.stringify(toRecord(essay))}`;
      separator = ',';
    }
    yield '\n]\n';
  }
  return writeWhole(path, chunks());
}
