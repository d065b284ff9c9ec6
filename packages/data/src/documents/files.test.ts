import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { collect, fixture, scratchFile } from '../../test/files.ts';
import {
  documentLayout,
  type DocumentOptions,
  readDocuments,
  type TaggedDocument,
  wordsOf,
  writeEntities,
} from '../index.ts';

const lines = (...rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** Each document as `word/tag` pairs. */
async function show(path: string, options?: DocumentOptions): Promise<string[]> {
  const withTags = (document: TaggedDocument) =>
    wordsOf(document).map((word, index) => (document.tags ? `${word}/${document.tags[index] ?? ''}` : word));
  return (await collect(readDocuments(path, options))).map((document) => withTags(document).join(' '));
}

describe('reading', () => {
  test.each([
    ['a.conll', '\ufeffAda\tB-PER\r\nLi\tI-PER\r\n\t\r\n#\tO\r\n'],
    ['eng.train', '-DOCSTART- -X- O O\n\nAda NNP I-NP I-PER\nLi NNP I-NP I-PER\n\n\n# SYM O O'],
    ['a.txt', 'Ada B-PER\nLi E-PER\n \n# O\n'],
    ['a.iob2', '# sent_id = 1\n1\tAda\tB-PER\t-\n2\tLi\tL-PER\t-\n\n# text = #\n1\t#\tO\t-\n'],
    ['a.jsonl', lines({ tokens: ['Ada', 'Li'], tags: ['B-PER', 'I-PER'] }, { tokens: ['#'], tags: ['O'] })],
    ['a.jsonl', lines({ text: 'Ada Li ', label: [[0, 7, 'PER']] }, { text: '#', label: [] })],
    ['a.csv', 'text,spans\nAda Li,"[{""start"":0,""end"":6,""label"":""PER""}]"\n#,[]\n'],
  ])('%s: %j', async (name, content) => {
    expect(await show(await scratchFile(name, content))).toEqual(['Ada/B-PER Li/I-PER', '#/O']);
  });

  test.each(['tokens.parquet', 'tokens.arrow'])('%s, as pyarrow writes it', async (name) => {
    expect(await show(fixture(name))).toEqual(['Zoë/B-PER Li/I-PER 😀/O', '']);
    expect(await collect(readDocuments(fixture(name)))).toMatchObject([{ id: '7', text: 'Zoë Li 😀' }, { id: '9' }]);
  });

  test.each([[{ trailing_whitespace: [false, true, false, false] }], [{}]])(
    'tokens lie in their text',
    async (more) => {
      const row = { document: 3, full_text: '😀Ada \n\nleft', tokens: ['😀', 'Ada', '\n\n', 'left'], ...more };
      expect(await collect(readDocuments(await scratchFile('a.json', JSON.stringify([row]))))).toMatchObject([
        {
          id: '3',
          text: row.full_text,
          starts: Int32Array.of(0, 2, 6, 8),
          ends: Int32Array.of(2, 5, 8, 12),
          tags: null,
        },
      ]);
    },
  );

  test('spans count code points, and cut the words that they end in', async () => {
    const span = { entity_type: 'PER', entity_value: 'Ada', start_position: 3, end_position: 6 };
    const path = await scratchFile('a.jsonl', lines({ full_text: '😀 @Ada99', spans: [span, span] }));
    expect(await show(path)).toEqual(['😀/O @/O Ada/B-PER 99/O']);
    expect(await show(path, { labels: 'ignored' })).toEqual(['😀 @Ada99']);
  });

  test('columns can be named, and in CoNLL numbered', async () => {
    const rows = await scratchFile('a.jsonl', lines({ parts: ['Ada'], tags: ['O'], fine: ['S-PER'] }));
    expect(await show(rows, { text: 'parts', label: 'fine' })).toEqual(['Ada/B-PER']);
    const conll = await scratchFile('a.conll', 'Ada B-NP B-PER\n');
    expect(await show(conll, { label: '2' })).toEqual(['Ada/B-NP']);
    await expect(show(conll, { label: '4' })).rejects.toThrow('from 1 to 3');
  });

  test.each([
    ['a.conll', 'Ada\nLi\n', 'conll'],
    ['a.txt', 'Ada Li left.\nShe came back.\n', 'lines'],
    ['a.tsv', 'text\tlabel\nblood\tO\nmore\tO\n', 'text'],
    ['a.jsonl', lines({ text: 'hi', labels: ['a', 'b'], tokens: [{ id: 0 }] }), 'text'],
  ])('%s %j has no tags', async (name, content, layout) => {
    const path = await scratchFile(name, content);
    expect(await documentLayout(path)).toMatchObject({ layout, labelled: false });
    await expect(show(path, { labels: 'required' })).rejects.toThrow('no tags or spans were found');
  });

  const spansOf = (...spans: unknown[]) => lines({ text: '😀 Ada Li', spans });
  test.each([
    ['a.conll', 'a O\nb O\nc PER\n', /line 3: "PER" is not a tag/],
    ['a.conll', 'a O\nb O\nc\n', /line 3: "c" has 1 of the file's 2 columns/],
    ['a.xyz', 'some prose\n', /neither CoNLL/],
    ['a.jsonl', lines({ body: 'hi' }), /no column of text or tokens among "body"/],
    ['a.jsonl', lines({ tokens: ['a', 'b'], tags: ['O'] }), /line 1: column "tags" has 1 items for 2 tokens/],
    ['a.jsonl', lines({ tokens: ['a'], ner_tags: [0] }), /holds "\[0\]". Write a list of tags by name/],
    ['a.jsonl', lines({ text: 'a c', tokens: ['a', 'b'], tags: ['O', 'O'] }), /token 1 \(from 0\) is "b"/],
    ['a.jsonl', lines({ text: 'a c', tokens: ['a'], tags: ['O'] }), /the tokens end, but the text goes on/],
    ['a.jsonl', spansOf() + lines({ text: 'b' }), /line 2: column "spans" is empty/],
    ['a.jsonl', spansOf({ start: 3, end: 6, type: 'P', text: 'Ada' }), /"da " and not "Ada". Its offsets count UTF-16/],
    ['a.jsonl', spansOf([2, 9, 'P']), /span 1 runs from 2 to 9, past the end/],
    ['a.jsonl', spansOf([2, 2, 'P']), /it is empty/],
    ['a.jsonl', spansOf([1, 2, 'P']), /is blank/],
    ['a.jsonl', spansOf([2, 5, 'P'], { start: 6, end: 8 }), /span 2 is not a span/],
    ['a.jsonl', spansOf([2, 8, 'P'], [6, 8, 'Q']), /P "Ada Li" and Q "Li" overlap/],
  ])('refuses %s %j', async (name, content, message) => {
    await expect(show(await scratchFile(name, content), { labels: 'required' })).rejects.toThrow(message);
  });
});

describe('writing', () => {
  const find = (documents: readonly TaggedDocument[]) =>
    Promise.resolve(
      documents.map((document) =>
        wordsOf(document).flatMap((word, at) =>
          word === 'Ada' ? [{ type: 'PER', firstWord: at, endWord: at + 1, confidence: 0.5 }] : [],
        ),
      ),
    );
  const entities = [{ type: 'PER', start: 2, end: 5, text: 'Ada', confidence: 0.5 }];
  const tokens = ['😀', 'Ada'];
  const found = { predicted_tags: ['O', 'B-PER'], entities };

  test.each([
    ['a.conll', '-DOCSTART- O\n\n😀 O\nAda O\n\t\nb O', 'b.conll', '-DOCSTART- O\n\n😀 O O\nAda O B-PER\n\t\nb O O\n'],
    ['a.conll', '😀\nAda\n', 'b.jsonl', lines({ text: '😀 Ada', tokens, ...found })],
    ['a.txt', '😀 Ada\r\n\r\n', 'b.jsonl', lines({ text: '😀 Ada', entities }, { text: '', entities: [] })],
    ['a.jsonl', lines({ n: 1, tokens }), 'b.jsonl', lines({ n: 1, tokens, text: '😀 Ada', ...found })],
    ['a.csv', 'n,text\n01,😀 Ada\n', 'b.json', `[\n${lines({ n: '01', text: '😀 Ada', entities })}]\n`],
    ['a.jsonl', lines({ text: 'Hi\n\nAda' }), 'b.conll', 'Hi\tO\nAda\tB-PER\n\n'],
  ])('%s %j to %s', async (...[name, content, outputName, expected]) => {
    const input = await scratchFile(name, content);
    const output = join(dirname(input), outputName);
    await writeEntities({ input, output, find });
    expect(await readFile(output, 'utf8')).toBe(expected);
  });

  test('never replaces the input, and leaves nothing after an error', async () => {
    const input = await scratchFile('a.conll', 'a O\nb O\n\nc\n');
    const output = join(dirname(input), 'b.conll');
    await expect(writeEntities({ input, output: input, find })).rejects.toThrow('this is the input file');
    await expect(writeEntities({ input, output: `${output}.arrow`, find })).rejects.toThrow('.json, .jsonl or .conll');
    await expect(writeEntities({ input, output, find })).rejects.toThrow('line 4');
    expect(existsSync(output)).toBe(false);
  });
});
