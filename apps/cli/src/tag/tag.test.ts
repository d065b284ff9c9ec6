import { existsSync } from 'node:fs';
import { readFile, symlink, writeFile } from 'node:fs/promises';
import { createRandom, pick, shuffled } from '@medalist/core';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { createWorkspace, FILLER, LEARN, LINEAR, type Workspace } from '../../fixtures/workspace.ts';
import { load, loadTagger, trainTagger } from '../index.ts';

const NAMES = ['Ada', 'Grace', 'Alan'];
const CITIES = ['Oslo', 'Lima'];

/** A name of two words and a city, among other words. */
function notes(count: number, seed = 0) {
  const random = createRandom(seed, 'notes');
  return Array.from({ length: count }, () => {
    const name = [`${pick(NAMES, random)}\tB-PERSON`, 'Li\tI-PERSON'];
    const others = shuffled(FILLER, random).map((word) => [`${word}\tO`]);
    const parts = [name, [`${pick(CITIES, random)}\tB-CITY`], ['😀\tO'], ...others.slice(0, 4)];
    return shuffled(parts, random).flat();
  });
}

const asConll = (rows: string[][]) => rows.map((lines) => `${lines.join('\n')}\n\n`).join('');

function withSpans(lines: string[], id: number) {
  const text = lines.map((line) => line.split('\t')[0]).join(' ');
  const spans = Array.from(text.matchAll(/[A-Z]\w+( Li)?/g), ({ 0: value, 1: surname, index }) => {
    const start = Array.from(text.slice(0, index)).length;
    return { type: surname ? 'PERSON' : 'CITY', start, end: start + value.length, text: value };
  });
  return { id, text, spans };
}

let work: Workspace;
let trained: string;
const read = (name: string) => readFile(work.path(name), 'utf8');
const parseLines = (text: string) => text.split('\n').flatMap((line) => (line ? [JSON.parse(line) as unknown] : []));

beforeAll(async () => {
  work = await createWorkspace();
  await work.useWordsOf([...NAMES, 'Li', ...CITIES, ...FILLER].join(' '));
  await writeFile(work.path('train.conll'), asConll(notes(100)));
  await writeFile(work.path('dev.conll'), asConll(notes(20, 1)));
  await work.jsonl('spans.jsonl', notes(30, 2).map(withSpans));
  trained = await work.run(`train train.conll --valid dev.conll --out run --epochs 8 ${LEARN}`);
});
afterAll(() => work.remove());

describe('train, predict, evaluate', () => {
  test('a CoNLL file needs no --task, and the choices are printed', async () => {
    expect(trained).toContain('Task: tag. The file holds CoNLL, with words in column 1 and tags in column 2.');
    expect(trained).toMatch(/batchRows=8 +for 100 training rows/);
    expect(await work.json('run/metrics.json')).toMatchObject({ metric: 'entity_f1', oof: 1 });
  });

  test('predict adds a column to CoNLL, and entities in code points to rows', async () => {
    await work.run('predict run dev.conll --output out.conll');
    expect(await read('out.conll')).toBe((await read('dev.conll')).replace(/\t.*/g, '$&$&'));

    const rows = notes(5, 3).map(withSpans);
    await work.jsonl(
      'new.jsonl',
      rows.map(({ id, text }) => ({ id, body: text, entities: 'mine' })),
    );
    expect(await work.refusal('predict run new.jsonl --output out.jsonl')).toContain('name it with --text');
    await work.run('predict run new.jsonl --text body --output out.jsonl');
    expect(parseLines(await read('out.jsonl'))).toMatchObject(
      rows.map(({ id, text, spans }) => ({ id, body: text, entities_input: 'mine', entities: spans })),
    );
    expect(await work.refusal('predict run new.jsonl --output dev.conll')).toContain('labelled rows of this run');
  });

  test('evaluate scores any layout, and owns up to unseen types and to texts that were trained on', async () => {
    expect(await work.run('evaluate run spans.jsonl')).toContain('Entity F1 1.000 on 30 documents');
    await writeFile(work.path('mixed.conll'), asConll([...notes(1), ['today\tB-DATE']]));
    const output = await work.run('evaluate run mixed.conll');
    expect(output).toContain('trained on 1 of these 2 documents');
    expect(output).toContain('Entity F1 0.800');
    expect(output).toContain('never saw "DATE"');
  });

  test('span files train, and their runs blend', async () => {
    const line = `train spans.jsonl --epochs 1 ${LEARN}`;
    expect(await work.run(`${line} --out one`)).toContain('texts in "text" and spans in "spans"');
    await work.run(`${line} --task tag --set outsideWeight=0.2 --out two`);
    await work.run('blend --run one --run two --out both');
    expect(await work.run('predict both dev.conll --output both.json')).toMatch(/a blend of 2[^]*Wrote 20 documents/);
  });

  test('spans beside a class stay a classification, with a hint', async () => {
    const rows = notes(20).map((lines, id) => ({ ...withSpans(lines, id), label: id % 2 === 0 ? 'a' : 'b' }));
    await work.jsonl('both.jsonl', rows);
    expect(await work.run(`train both.jsonl --out classes ${LINEAR}`)).toContain('"spans" instead, add --task tag');
    expect(await work.refusal('redact classes')).toContain('not a run of tagging');
    expect(await work.refusal('predict classes both.jsonl --text text --output x.csv')).toContain('is for tag runs');
  });
});

test('the library trains and tags without printing', async () => {
  const spies = [vi.spyOn(process.stdout, 'write'), vi.spyOn(process.stderr, 'write')];
  const { scores } = await trainTagger({
    ...{ file: work.path('spans.jsonl'), out: work.path('from-code') },
    settings: { model: work.path('encoder'), device: 'cpu', precision: 'fp32', xla: 'off', epochs: 1 },
  });
  const tagger = await loadTagger(work.path('run'));
  const one = await tagger.tag('😀 please help Ada Li today');
  const many = await tagger.tag([{ tokens: ['hello', 'Oslo', 'thanks'] }, '']);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  vi.restoreAllMocks();

  expect(scores).toMatchObject({ support: 12, types: { CITY: { support: 6 } } });
  expect(one).toMatchObject([{ type: 'PERSON', text: 'Ada Li', start: 14, end: 20, utf16Start: 15, utf16End: 21 }]);
  expect(many).toMatchObject([[{ type: 'CITY', firstWord: 1, endWord: 2 }], []]);
  tagger.close();
  await expect(tagger.tag('hello')).rejects.toThrow('is closed');
  await expect(load(work.path('run'))).rejects.toThrow('Use loadTagger');
});

describe('redact', () => {
  const text = '\ufeff😀 please help Ada Li today\r\nmy order ada@example.com thanks';
  const redact = 'redact run --threshold 0.6 --type PERSON --type EMAIL';

  test('only the result goes to standard output, with every other byte kept', async () => {
    const { code, output, error } = await work.attempt(redact, { input: text });
    expect([code, output]).toEqual([0, '\ufeff😀 please help [PERSON] today\r\nmy order [EMAIL] thanks']);
    expect(error).toContain('Found 2 details');
    expect(await work.attempt('redact run')).toMatchObject({ code: 0, output: '' });
  });

  test('JSON spans count code points', async () => {
    const { output } = await work.attempt(`${redact} --mode json`, { input: text });
    const span = z.object({ start: z.number(), end: z.number() });
    const { spans } = z.object({ spans: z.array(span) }).parse(JSON.parse(output));
    const points = Array.from(text);
    expect(spans.map(({ start, end }) => points.slice(start, end).join(''))).toEqual(['Ada Li', 'ada@example.com']);
  });

  test('files share their surrogates, and a seed repeats them', async () => {
    for (const name of ['a.txt', 'b.txt']) await writeFile(work.path(name), text);
    expect(await work.run(`${redact} a.txt b.txt --mode surrogate --seed 3 --out safe`)).toBe('');
    const result = await read('safe/a.txt');
    expect(result).toMatch(/^\ufeff😀 please help (?!Ada )\S+ \S+ today\r\nmy order (?!ada@)\S+@\S+ thanks$/);
    expect(await read('safe/b.txt')).toBe(result);
    expect(await work.run(`${redact} a.txt --mode surrogate --seed 3`)).toBe(result);
  });

  test('refuses to replace an input or the run, and text that is not UTF-8', async () => {
    await writeFile(work.path('kept.txt'), text);
    await symlink(work.path('kept.txt'), work.path('link.txt'));
    for (const target of ['--output kept.txt', '--out .'])
      expect(await work.refusal(`redact run link.txt ${target}`)).toContain('is an input');
    expect(await work.refusal('redact run kept.txt --output run/run.json')).toContain('belongs to');
    expect(await read('kept.txt')).toBe(text);
    for (const input of [Buffer.from('a\nZoë', 'latin1'), Buffer.from('\nAda', 'utf16le')]) {
      const { code, error } = await work.attempt('redact run --output none.txt', { input });
      expect([code, error]).toEqual([1, expect.stringContaining('line 2: this is not UTF-8')]);
    }
    expect(existsSync(work.path('none.txt'))).toBe(false);
  });
});
