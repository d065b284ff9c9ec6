import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { documentOf, wordsOf } from '@medalist/data';
import { expect, onTestFinished, test } from 'vitest';
import { servedTokenizer } from '../test/served.ts';
import { loadTokenizer, loadWordEncoder, writeTokenizer } from './index.ts';

const FIXTURES = join(import.meta.dirname, '../fixtures');
const TEXTS = ["The quick brown fox doesn't jump, 1000 times.", 'over the lazy dog'] as const;

async function scratchWith(name: string) {
  const folder = await mkdtemp(join(tmpdir(), 'medalist-tokenizer-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const source = join(folder, 'source');
  if (name === 'spm') await cp(join(FIXTURES, 'spm.models/plain.model'), join(source, 'spm.model'));
  else await cp(join(FIXTURES, name), source, { recursive: true });
  return { source, out: join(folder, 'out') };
}

const NAMES = ['bert-added', 'bert-cased', 'roberta', 'xlm-roberta', 'unigram-nfkc', 'spm'];

test.each(NAMES)('%s gives the same ids once written, here and in @xenova/transformers', async (name) => {
  const { source, out } = await scratchWith(name);
  await writeTokenizer(out, source, { maxTokens: 99, hasTypes: false });
  const [before, after] = await Promise.all(
    [source, out].map(async (folder) => {
      const { truncate, ids } = await loadTokenizer(folder);
      return truncate(TEXTS.map(ids), { maxTokens: 99 }).ids;
    }),
  );
  expect(after).toEqual(before);
  expect((await servedTokenizer(out))(...TEXTS)).toEqual(before);
});

test.each(NAMES)("%s gives a tagger's pieces for words parted by spaces", async (name) => {
  const { source, out } = await scratchWith(name);
  const encoder = await loadWordEncoder(source, { spaceToken: true, transliterate: false });
  const { before, after, added } = encoder.marks;
  await writeTokenizer(out, source, { maxTokens: 99, hasTypes: false, words: { spaceId: added?.id } });
  const { ids } = encoder.encode(['The', 'fox', ',', '\n\n', 'over', 'it']);
  expect((await servedTokenizer(out))('The fox , [SPACE] over it')).toEqual([...before, ...ids, ...after]);
});

test.each(['bert-cased', 'bert-uncased'])("%s gives a tagger's pieces for raw text", async (name) => {
  const { source, out } = await scratchWith(name);
  const encoder = await loadWordEncoder(source, { spaceToken: true, transliterate: false });
  const { before, after, added } = encoder.marks;
  const text = "The fox doesn't jump.\n\n(It's  $10, or\t1=2) \n";
  const { ids } = encoder.encode(wordsOf(documentOf(text)));
  const options = { maxTokens: 99, hasTypes: false, words: { spaceId: added?.id } };
  await writeTokenizer(out, source, options);
  expect((await loadTokenizer(out)).ids(text)).toEqual([...ids]);
  await writeTokenizer(out, source, { ...options, isForJavaScript: true });
  expect((await servedTokenizer(out))(text)).toEqual([...before, ...ids, ...after]);
});
