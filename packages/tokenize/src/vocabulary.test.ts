import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at, writeWhole } from '@medalist/core';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import {
  buildVocabulary,
  loadTokenizer,
  mapByRank,
  type RankOptions,
  readTokenTable,
  writeVocabulary,
} from './index.ts';

const FIXTURES = join(import.meta.dirname, '../fixtures');
const SPECIAL = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]'];
const strings = z.array(z.string());
const encodings = z.array(z.object({ text: z.string(), ids: z.array(z.number()) }));
const { vocabulary: python } = z
  .object({ vocabulary: z.object({ texts: strings, tokens: strings, config: z.unknown(), encodings }) })
  .parse(JSON.parse(readFileSync(join(FIXTURES, 'corpus.json'), 'utf8')));

const scratch = mkdtempSync(join(tmpdir(), 'vocabulary-'));
afterAll(() => rmSync(scratch, { recursive: true }));

async function written(tokens: string[]): Promise<string> {
  const folder = mkdtempSync(join(scratch, 'tokenizer-'));
  await writeVocabulary(folder, { tokens });
  return folder;
}

describe('a built vocabulary', () => {
  test("has the words that Transformers counts, and gives AutoTokenizer's ids", async () => {
    const { tokens } = await buildVocabulary(python.texts);
    expect(tokens).toEqual(python.tokens);
    const folder = await written(tokens);
    expect(JSON.parse(readFileSync(join(folder, 'tokenizer_config.json'), 'utf8'))).toEqual(python.config);
    const tokenizer = await loadTokenizer(folder);
    for (const { text, ids } of python.encodings) expect([2, ...tokenizer.ids(text), 3], text).toEqual(ids);
  });

  test('makes a rare or unseen number one [UNK]', async () => {
    const vocabulary = await buildVocabulary(['2 1 12 ， 1', '2 1 7 ， 5 5'], { maxSize: 8 });
    expect(vocabulary).toEqual({ tokens: [...SPECIAL, '1', '2', '5'], counts: [0, 4, 0, 0, 0, 3, 2, 2] });
    expect((await loadTokenizer(await written(vocabulary.tokens))).ids('12 121 1')).toEqual([1, 1, 5]);
  });

  test('counts what its tokenizer gives, whatever the order of the texts', async () => {
    const fragment = fc.oneof(
      fc.constantFrom(
        ' ',
        ' ',
        '\n',
        '\u200b',
        '\u0301',
        '1',
        '2',
        'É',
        'Σ',
        '北',
        '，',
        '##',
        '[MASK]',
        '[UNK]',
        '\ud83d',
      ),
      fc.string({ unit: 'binary', maxLength: 2 }),
    );
    const texts = fc.array(
      fc.array(fragment).map((fragments) => `${fragments.join('')} a a`),
      { minLength: 1 },
    );
    const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 2 }), async (texts, minCount) => {
      const vocabulary = await buildVocabulary(texts, { minCount });
      const { encode } = await loadTokenizer(await written(vocabulary.tokens));
      const ids = texts.flatMap((text) => encode(text).ids);
      expect(vocabulary.counts).toEqual(vocabulary.tokens.map((_, id) => ids.filter((each) => each === id).length));
      expect(await buildVocabulary(texts.toReversed(), { minCount })).toEqual(vocabulary);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test('can be stopped while it reads texts that never wait', async () => {
    function* endless() {
      for (;;) yield '1 2 3';
    }
    await expect(buildVocabulary(endless(), { signal: AbortSignal.timeout(1) })).rejects.toThrow(/aborted/);
  });

  test("names bad limits, too little text, and another tokenizer's folder", async () => {
    await expect(buildVocabulary(['a a'], { minCount: 0 })).rejects.toThrow('from 1 up, not 0');
    await expect(buildVocabulary(['a a'], { maxSize: 5 })).rejects.toThrow('above 5, not 5');
    await expect(buildVocabulary(['a b'])).rejects.toThrow('2 words occurs 2 or more times');
    await writeWhole(join(scratch, 'taken/tokenizer.json'), '{}');
    await expect(writeVocabulary(join(scratch, 'taken'), python)).rejects.toThrow('has a tokenizer.json');
  });
});

describe('readTokenTable', () => {
  test.each([
    ['bert-uncased', ['##er', '##00'], ['the', ',', '北', '[MASK]']],
    // à¤ and ¤ï are parts of characters, and so is ðŁ, which begins an emoji.
    ['roberta', ['er', '00', 'Ã©', 'à¤', '¤ï'], ['Ġthe', 'Ġ', 'Ċ', ',', 'ðŁ', '<mask>']],
    ['xlm-roberta', ['er', '0', 'ा'], ['▁of', '▁', ',', '北', '<mask>']],
  ])('knows which tokens of %s continue a word, and which are special', async (name, continuing, starting) => {
    const { tokens, continuesWord, isSpecial, maskId } = await readTokenTable(join(FIXTURES, name));
    const continues = (token: string) => at(continuesWord, tokens.indexOf(token)) === 1;
    expect([...continuing, ...starting].filter(continues)).toEqual(continuing);
    expect([...isSpecial.keys()].filter((id) => isSpecial[id])).toEqual([0, 1, 2, 3, 4]);
    expect(maskId).toBe(4);
  });

  test('takes an added word for text, and a token that is matched raw for a special one', async () => {
    const { tokens, isSpecial } = await readTokenTable(join(FIXTURES, 'bert-added'));
    expect(['doggy', '<tag>'].map((token) => isSpecial[tokens.indexOf(token)])).toEqual([0, 1]);
  });
});

describe('mapByRank', () => {
  async function mapped(words: string[], folder: string, options?: RankOptions): Promise<string> {
    const { tokens } = await readTokenTable(folder);
    const rows = await mapByRank({ tokens: [...SPECIAL, ...words] }, folder, options);
    return Array.from(rows, (row) => at(tokens, row)).join(' ');
  }

  test.each([
    ['bert-uncased', '[PAD] [UNK] [CLS] [SEP] [MASK] an , th and'],
    ['roberta', '<pad> <unk> <s> </s> <mask> Ġo , Ġs Ġt'],
    ['xlm-roberta', '<pad> <unk> <s> </s> <mask> ▁t , ▁s 京'],
  ])('keeps special tokens and punctuation, and gives the rest the first whole words of %s', async (name, expected) => {
    // None of these models has one token for the section sign.
    expect(await mapped(['17', ',', '§', '4'], join(FIXTURES, name))).toBe(expected);
  });

  test("takes a Chinese model's characters first, and by their scores", async () => {
    const folder = await written([...SPECIAL, '[unused1]', 'a', '。', '一', '丁', '的', 'www', '##的']);
    const words = ['9', '8', '。', '7', '6', '5', '4'];
    expect(await mapped(words, folder)).toBe(`${SPECIAL.join(' ')} 一 丁 。 的 a www ##的`);
    const scores = (await readTokenTable(folder)).tokens.map((token) => ['丁', '的', '。'].indexOf(token));
    expect(await mapped(words, folder, { scores })).toBe(`${SPECIAL.join(' ')} 的 丁 。 一 a www ##的`);
  });

  test('names a model with too few tokens, or without a mask', async () => {
    await expect(mapped(['1', '2'], await written([...SPECIAL, 'a']))).rejects.toThrow(/2 words to map.*only 1/);
    await expect(mapped([], await written(SPECIAL.slice(0, 4)))).rejects.toThrow('no token like [MASK]');
  });
});
