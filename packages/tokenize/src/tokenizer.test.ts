import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { fingerprintTokenizer, loadTokenizer, tokenizerFiles, tokensOfSpan } from './index.ts';

const fixture = (name: string) => join(import.meta.dirname, '../fixtures', name);
const TEXT = 'The Café [MASK] in İstanbul, 北京 हिन्दी';

async function folderWith(files: Record<string, string | Uint8Array>): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'medalist-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  return folder;
}

const tokenizerJson = (name: string) => readFile(join(fixture(name), 'tokenizer.json'), 'utf8');

async function vocabularyOf(name: string): Promise<string> {
  const schema = z.object({ model: z.object({ vocab: z.record(z.string(), z.number()) }) });
  const entries = Object.entries(schema.parse(JSON.parse(await tokenizerJson(name))).model.vocab);
  return entries
    .sort(([, a], [, b]) => a - b)
    .map(([piece]) => `${piece}\n`)
    .join('');
}

async function expectSameAs(name: string, folder: string) {
  const [actual, expected] = [await loadTokenizer(folder), await loadTokenizer(fixture(name))];
  expect(actual.vocabularySize).toBe(expected.vocabularySize);
  expect(actual.encode(TEXT)).toEqual(expected.encode(TEXT));
  expect(actual.truncate([[7], [8]], { maxTokens: 9 })).toEqual(expected.truncate([[7], [8]], { maxTokens: 9 }));
}

test('a bare vocab.txt is lower-case BERT, also as Windows saves it', async () => {
  const vocabulary = await vocabularyOf('bert-uncased');
  for (const saved of [vocabulary, vocabulary.trimEnd(), `\ufeff${vocabulary.replaceAll('\n', '\r\n')}`]) {
    await expectSameAs('bert-uncased', await folderWith({ 'vocab.txt': saved }));
  }
});

test('a vocab.txt with capitals needs tokenizer_config.json to say whether it is cased', async () => {
  const folder = await folderWith({ 'vocab.txt': await vocabularyOf('bert-cased') });
  await expect(loadTokenizer(folder)).rejects.toThrow('do_lower_case');
  await writeFile(join(folder, 'tokenizer_config.json'), '{"do_lower_case": false, "cls_token": {"content": "[CLS]"}}');
  await expectSameAs('bert-cased', folder);
});

test('tokens added beside a vocab.txt keep their ids', async () => {
  const tokenizer = await loadTokenizer(
    await folderWith({
      'vocab.txt': '[UNK]\n[CLS]\n[SEP]\n',
      'added_tokens.json': '{"medal": 3}',
      'tokenizer_config.json': '{"added_tokens_decoder": {"4": {"content": "[Q]"}}}',
    }),
  );
  expect(tokenizer.ids('[Q] MEDAL x')).toEqual([4, 3, 0]);
  expect(tokenizer.vocabularySize).toBe(5);
});

test.each(['bert-uncased', 'roberta', 'xlm-roberta'])(
  '%s loads without a model type, as old files are',
  async (name) => {
    const old = (await tokenizerJson(name)).replace(/"model":\{"type":"\w+",/, '"model":{');
    expect(old).not.toBe(await tokenizerJson(name));
    await expectSameAs(name, await folderWith({ 'tokenizer.json': old }));
  },
);

test('a folder without a usable tokenizer names the file and the cause', async () => {
  const failure = async (files: Record<string, string | Uint8Array>) => loadTokenizer(await folderWith(files));
  const json = await tokenizerJson('bert-uncased');
  await expect(loadTokenizer(fixture('absent'))).rejects.toThrow(/Cannot open .*absent/);
  await expect(failure({ 'vocab.json': '' })).rejects.toThrow('neither tokenizer.json nor vocab.txt');
  await expect(failure({ 'tokenizer.json': json.slice(0, 99) })).rejects.toThrow(/Cannot read .*tokenizer\.json/);
  await expect(failure({ 'tokenizer.json': json.replace('BertPreTokenizer', 'Digits') })).rejects.toThrow(
    /tokenizer\.json is not .*pre_tokenizer/,
  );
  await expect(failure({ 'vocab.txt': 'a\nb\n' })).rejects.toThrow('has no line "[UNK]"');
  await expect(failure({ 'vocab.txt': Uint8Array.of(0xff, 0xfe) })).rejects.toThrow(/Cannot read .*vocab\.txt/);
});

test("the fingerprint follows the tokenizer's files and nothing else", async () => {
  const folder = await folderWith({ 'vocab.txt': 'a\n', 'tokenizer_config.json': '{}', 'config.json': '{}' });
  const names = await tokenizerFiles(folder);
  expect(names).toEqual(['vocab.txt', 'tokenizer_config.json']);
  const copy = await folderWith({});
  for (const name of names) await cp(join(folder, name), join(copy, name));
  expect(await fingerprintTokenizer(copy)).toBe(await fingerprintTokenizer(folder));
  await writeFile(join(copy, 'tokenizer_config.json'), '{"do_lower_case": false}');
  expect(await fingerprintTokenizer(copy)).not.toBe(await fingerprintTokenizer(folder));
});

test.each(['bert-uncased', 'xlm-roberta'])('%s takes new tokens, a line break too, longest first', async (name) => {
  const plain = await loadTokenizer(fixture(name));
  const size = plain.vocabularySize;
  const grown = await loadTokenizer(fixture(name), { addedTokens: ['\n', '\n\n', '[Q]', '\n', 'x'] });
  expect(grown.vocabularySize).toBe(size + 3);
  expect(grown.idOf('x')).toBe(plain.idOf('x'));
  expect(grown.ids('[Q]the\n\n\ndog')).toEqual([size + 2, ...plain.ids('the'), size + 1, size, ...plain.ids('dog')]);
  await expect(loadTokenizer(fixture(name), { addedTokens: [''] })).rejects.toThrow('empty');
});

test.each(['bert-uncased', 'roberta', 'unigram-nfc'])('%s finds the tokens of a span after an emoji', async (name) => {
  const text = '😀 the fox jumps';
  const encoding = (await loadTokenizer(fixture(name))).encode(text);
  const [from, to] = tokensOfSpan(text, encoding, { charStart: 6, charEnd: 11 }) ?? [0, 0];
  expect(text.slice(encoding.charStarts[from], encoding.charEnds[to - 1]).trim()).toBe('fox');
});

test('a span that no token touches has no tokens', async () => {
  const text = 'the \u200b fox';
  const encoding = (await loadTokenizer(fixture('bert-uncased'))).encode(text);
  expect(tokensOfSpan(text, encoding, { charStart: 3, charEnd: 6 })).toBeNull();
  expect(tokensOfSpan(text, encoding, { charStart: 3, charEnd: 4 })).toBeNull();
});

test('offsets stay right after a leading character that the character map removes', async () => {
  const { charStarts, charEnds } = (await loadTokenizer(fixture('xlm-roberta'))).encode('\x01the');
  expect([charStarts[0], charEnds.at(-1)]).toEqual([1, 4]);
});

test.each(['bert-uncased', 'roberta', 'xlm-roberta'])('%s takes a very long text without spaces', async (name) => {
  const text = 'fox北'.repeat(50_000);
  const { charEnds } = (await loadTokenizer(fixture(name))).encode(text);
  expect(charEnds.at(-1)).toBe(text.length);
});
