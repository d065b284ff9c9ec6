import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { loadTokenizer, tokenizerFiles } from './index.ts';

const fixture = (name: string) => readFile(join(import.meta.dirname, '../fixtures/spm.models', name));
const reference = z.object({
  pieceCount: z.int(),
  cases: z.array(z.object({ text: z.string(), ids: z.array(z.int()) })),
});
const python = z
  .record(z.enum(['bytes', 'plain']), reference)
  .parse(JSON.parse((await fixture('expected.json')).toString()));

/** The two files that the hub has for DeBERTa-v3. */
async function folderWith(model: Uint8Array, settings: object = {}): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'medalist-spm-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'spm.model'), model);
  const config = { do_lower_case: false, vocab_type: 'spm', ...settings };
  await writeFile(join(folder, 'tokenizer_config.json'), JSON.stringify(config));
  return folder;
}

const load = async (settings?: object) => loadTokenizer(await folderWith(await fixture('bytes.model'), settings));

test.each(['bytes', 'plain'] as const)("the model %s gives SentencePiece's ids", async (name) => {
  const { ids, encode } = await loadTokenizer(await folderWith(await fixture(`${name}.model`)));
  for (const { text, ids: expected } of python[name].cases) {
    expect.soft(encode(text).ids, JSON.stringify(text)).toEqual(expected);
    expect.soft(ids(text), JSON.stringify(text)).toEqual(expected);
  }
});

test("the special tokens are DeBERTa's, and the mask and added tokens follow the pieces", async () => {
  const folder = await folderWith(await fixture('bytes.model'));
  const { ids, truncate, vocabularySize } = await loadTokenizer(folder, { addedTokens: ['[SPACE]'] });
  const { pieceCount } = python.bytes;
  expect(await tokenizerFiles(folder)).toEqual(['spm.model', 'tokenizer_config.json']);
  expect(ids('the [MASK][SPACE]fox')).toEqual([...ids('the'), pieceCount, pieceCount + 1, ...ids('fox')]);
  expect(vocabularySize).toBe(pieceCount + 2);
  expect(truncate([[7], [8]], { maxTokens: 9 })).toMatchObject({ ids: [1, 7, 2, 8, 2], typeIds: [0, 0, 0, 1, 1] });
});

test('do_lower_case lowers the text first', async () => {
  const [cased, lowering] = [await load(), await load({ do_lower_case: true })];
  expect(cased.ids('The FOX')).not.toEqual(cased.ids('the fox'));
  expect(lowering.ids('The FOX')).toEqual(cased.ids('the fox'));
});

test('each byte has the offsets of its character, and a composed letter those of its parts', async () => {
  const text = ' 🦄 e\u0301';
  const { charStarts, charEnds } = (await load()).encode(text);
  const spans = charStarts.map((start, index) => text.slice(start, charEnds[index]));
  expect(spans.slice(0, 5)).toEqual(Array(5).fill('🦄'));
  expect(new Set(spans.slice(5))).toEqual(new Set(['e\u0301']));
});

test('cached chunks give the same ids, and offsets never go back', async () => {
  const { ids, encode } = await load();
  const fragment = fc.constantFrom(' ', '\n', '\u0085', '\x01', '\u0301', 'e', 'the', '´', 'ﬁ', '▁', '🦄', '[MASK]');
  fc.assert(
    fc.property(fc.string({ unit: fc.oneof(fragment, fc.string({ unit: 'binary', maxLength: 2 })) }), (text) => {
      const encoding = encode(text);
      expect(ids(text)).toEqual(encoding.ids);
      expect(encoding.charStarts).toEqual(encoding.charStarts.toSorted((a, b) => a - b));
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('a file that is damaged, or asks for what is not computed, is refused by name', async () => {
  const model = await fixture('plain.model');
  const failure = async (bytes: Uint8Array) => loadTokenizer(await folderWith(bytes));
  // A later field of a protobuf message overrides an earlier one.
  const withFields = (...bytes: number[]) => Buffer.concat([model, Buffer.from(bytes)]);
  await expect(failure(Buffer.alloc(0))).rejects.toThrow(/spm\.model is not a SentencePiece model/);
  await expect(failure(model.subarray(0, -3))).rejects.toThrow(/Cannot read .*spm\.model/);
  await expect(failure(withFields(0x12, 2, 0x18, 2))).rejects.toThrow('only Unigram');
  await expect(failure(withFields(0x1a, 2, 0x18, 0))).rejects.toThrow('addDummyPrefix');
  await expect(failure(withFields(0x1a, 3, 0x12, 1, 9))).rejects.toThrow('cut short');
  await expect(load({ split_by_punct: true })).rejects.toThrow('split_by_punct');
});

test('a model over the limits is refused', async () => {
  const failure = async (bytes: Uint8Array) => loadTokenizer(await folderWith(bytes));
  await expect(failure(Buffer.alloc(16e6 + 1))).rejects.toThrow('the limit is a file of 16 MB');
  await expect(failure(Buffer.alloc(2e6 + 2, '\x0a\0'))).rejects.toThrow('the limit is 1,000,000 pieces');
});

test.each(['bytes', 'plain'])('fuzz: the model %s, damaged, gives ids or a message', async (name) => {
  const original = await fixture(`${name}.model`);
  const folder = await folderWith(original);
  const edit = fc.tuple(fc.noBias(fc.nat(original.length - 1)), fc.uint8Array({ minLength: 1, maxLength: 8 }));
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
    const bytes = Buffer.from(original);
    for (const [start, values] of edits) Buffer.from(values).copy(bytes, start);
    await writeFile(join(folder, 'spm.model'), bytes);
    try {
      const { encode, vocabularySize } = await loadTokenizer(folder);
      const { ids } = encode('The ﬁrst fox, e\u0301 ½ Ａ 🦄\n');
      expect(ids.filter((id) => !(id >= 0 && id < vocabularySize))).toEqual([]);
    } catch (error) {
      if (!(error instanceof MedalistError)) throw error;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 60) });
});

test('a character map that leads outside itself is refused', async () => {
  const map = [4, 0, 0, 0, 0, 0xfc, 0xff, 0xff];
  const model = Buffer.concat([await fixture('plain.model'), Buffer.from([0x1a, 10, 0x12, 8, ...map])]);
  await expect(loadTokenizer(await folderWith(model))).rejects.toThrow('character map is damaged');
});
