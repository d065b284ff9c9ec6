import { MedalistError } from '@medalist/core';
import { entitiesOf, readRows, tagsOf } from '@medalist/data';
import type { TagDocument, TagLine } from './description.ts';

const COLUMNS = { document: { kind: 'text' }, token: { kind: 'integer' }, label: { kind: 'text' } } as const;

/** Writes each line's tag into its document's, and counts those that differed. */
export async function applyLines(
  tagsById: ReadonlyMap<string, string[]>,
  lines: AsyncIterable<TagLine & { where: string }>,
  source: string,
): Promise<number> {
  const seen = new Map<string, string>();
  let changed = 0;
  for await (const { document, word, tag, where } of lines) {
    const refuse = (problem: string) => new MedalistError('input', `${where}: ${problem}`);
    const [tags, name] = [tagsById.get(document), `document ${JSON.stringify(document)}`];
    if (!tags) throw refuse(`${source} has no ${name}. Check that the two files belong together.`);
    if (tags[word] === undefined) throw refuse(`${name} has ${tags.length} tokens. Give a token's number, from 0.`);
    if (!/^(O|[BI]-.+)$/.test(tag)) throw refuse(`"${tag}" is no label. Write O, B-TYPE or I-TYPE.`);
    const first = seen.get(`${word} ${document}`);
    if (first !== undefined) throw refuse(`token ${word} of ${name} is already given at ${first}. Keep one.`);
    seen.set(`${word} ${document}`, where);
    if (tags[word] !== tag) changed++;
    tags[word] = tag;
  }
  return changed;
}

async function* readCorrections(path: string) {
  for await (const { values, where } of readRows(path, COLUMNS)) {
    yield { document: values.document, word: values.token, tag: values.label.trim(), where };
  }
}

/** The documents with a file's corrections. An entity that loses its first word begins at its next. */
export async function correct(documents: readonly TagDocument[], files: { train: string; corrections: string }) {
  const tagsById = new Map(documents.map(({ id, tags }) => [id, [...(tags ?? [])]]));
  const changed = await applyLines(tagsById, readCorrections(files.corrections), files.train);
  const corrected = documents.map((document) => ({
    ...document,
    tags: tagsOf(entitiesOf(tagsById.get(document.id) ?? []), document.starts.length),
  }));
  return { documents: corrected, changed };
}
