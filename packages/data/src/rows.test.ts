import { mkdir, readdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import fc from 'fast-check';
import { describe, expect, expectTypeOf, test } from 'vitest';
import { collect, fixture, scratchFile } from '../test/files.ts';
import { type Columns, readColumnNames, readRows, type Values, writeCsv, writeSpreadsheet } from './index.ts';

const COLUMNS = {
  id: { kind: 'text' },
  prompt: { kind: 'text' },
  answer: { kind: 'text', nullable: true },
  label: { kind: 'integer', header: 'Target', optional: true },
} as const satisfies Columns;

const HEADER = 'Id,Prompt,Answer,Target\n';
const CLEAN = `${HEADER}007,"a, 5"" nail",NA,1\n9007199254740993,null,,0\n`;
const EXPECTED = [
  { id: '007', prompt: 'a, 5" nail', answer: 'NA', label: 1 },
  { id: '9007199254740993', prompt: 'null', answer: null, label: 0 },
];
const JSON_ROWS = [
  '{"Id": "007", "Prompt": "a, 5\\" nail", "Answer": "NA", "Target": 1, "Extra": [{"Id": 1}]}',
  '{"target": "0", "prompt": "null", "id": 9007199254740993}',
];

const rowsOf = async (name: string, content: string | Uint8Array) =>
  collect(readRows(await scratchFile(name, content), COLUMNS));
const valuesOf = async (name: string, content: string) => (await rowsOf(name, content)).map((row) => row.values);

async function expectInputError(reading: Promise<unknown>, message: string) {
  await expect(reading).rejects.toThrow(message);
  await expect(reading).rejects.toMatchObject({ name: 'MedalistError', code: 'input' });
}

test('the schema gives the type of a row', () => {
  expectTypeOf<Values<typeof COLUMNS>>().toEqualTypeOf<{
    id: string;
    prompt: string;
    answer: string | null;
    label: number | undefined;
  }>();
});

describe('CSV', () => {
  test.each(
    Object.entries({
      'a clean file': CLEAN,
      'a BOM and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
      'CR line ends': CLEAN.replaceAll('\n', '\r'),
      'mixed line ends and none at the end': CLEAN.replace('\n', '\r\n').trimEnd(),
      'another case and spaces in the header': CLEAN.replace(HEADER, ' ID ,prompt, Answer,"TARGET "\n'),
      'empty rows': `\n,,,\n${CLEAN.replaceAll('\n', '\n\n , ,,\n')}`,
      'a title': `"Export; March\nId,1"\nRows: 2,,,\n\n${CLEAN}`,
      "Excel's separator line": `sep=,\n${CLEAN}`,
      'a separator ending every line': CLEAN.replaceAll('\n', ',\n'),
      'a separator ending the header': CLEAN.replace('\n', ',\n'),
      'spaces after commas': 'Id, Prompt, Answer, Target\n007, "a, 5"" nail", NA, 1\n9007199254740993, null,, 0',
      'extra and reordered columns':
        ',Target,x,x,Id,Answer,Prompt\n0,1.0,,,007,NA,"a, 5"" nail"\n1,0.0,,,9007199254740993,,null',
      ...Object.fromEntries(
        [';', '\t', '|'].map((separator) => [
          `${JSON.stringify(separator)} as separator, with a bare quote`,
          'Id/Prompt/Answer/Target\n007/a, 5" nail/NA/1\n9007199254740993/null//0'.replaceAll('/', separator),
        ]),
      ),
    }),
  )('reads %s', async (_, content) => {
    expect(await valuesOf('rows.csv', content)).toEqual(EXPECTED);
  });

  test('an absent optional column is undefined', async () => {
    expect(await valuesOf('test.csv', 'Id,Prompt,Answer\n1,p,a')).toStrictEqual([
      { id: '1', prompt: 'p', answer: 'a', label: undefined },
    ]);
  });

  test('rows know their first line, across many reads and line breaks inside cells', async () => {
    const prompt = `${'é🍩'.repeat(20)}\r\n"more"`;
    const row = `1,"${prompt.replaceAll('"', '""')}",a,0\r\n\r\n`;
    const rows = await rowsOf('long.csv', `Title\r\n${HEADER}${row.repeat(3000)}`);
    expect(rows.map(({ position }) => position)).toEqual(Array.from({ length: 3000 }, (_, index) => 3 + 3 * index));
    expect(new Set(rows.map(({ values }) => values.prompt))).toEqual(new Set([prompt]));
  });

  test.each([
    ['', 'no header found. Start the file with the line id,prompt,answer'],
    ['Title\nId;Promt;Answer;Note\n', 'line 2: no column "prompt" among "Id", "Promt", "Answer", "Note"'],
    ['Id,Note,Promt,Answer\n', 'The nearest is "Promt"'],
    ['1,p,a,0\n', 'line 1: no column "id"'],
    ['Id,Prompt,Answer,prompt \n', 'line 1: columns 2 and 4 are both named "prompt"'],
    [`${CLEAN}3,p,a\n`, 'line 4: the header has 4 cells and this row has 3'],
    ['Id,Prompt,Answer\n1,Hello, world,\n', 'line 2: the header has 3 cells and this row has 4'],
    [`${CLEAN}3,"p,a,0\n4,p,a,1\n`, 'line 4: a quote opens a cell'],
    [`${CLEAN}3,"p,a,0\n4,"p",a,1\n`, 'line 4: a quote opens a cell'],
    [`${CLEAN}3,"say \\"p\\" now",a,0\n`, 'line 4: a quote opens a cell'],
    [CLEAN + CLEAN, 'line 4: the header appears again'],
    [`${CLEAN}3,,a,0\n`, 'line 4: column "prompt" is empty'],
    ...['NA', '0.5', '0x1', '1,000', '9007199254740993'].map((cell) => [
      `${CLEAN}3,p,a,"${cell}"\n`,
      `line 4: column "Target" holds "${cell}". Write a whole number`,
    ]),
  ])('rejects %j', async (content, message) => {
    await expectInputError(rowsOf('bad.csv', content), message);
  });

  test('names the line of bytes that are not UTF-8', async () => {
    const latin1 = Buffer.from(`${HEADER}${'1,p,a,0\n'.repeat(20_000)}2,café,a,0\n3,p,a,0\n`, 'latin1');
    await expectInputError(rowsOf('latin.csv', latin1), 'latin.csv, line 20002: this is not UTF-8');
    await expectInputError(rowsOf('wide.csv', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')), 'line 1: this is not UTF-8');
  });

  test('numbers take a decimal point and never guess at a comma', async () => {
    const read = async (content: string) =>
      collect(readRows(await scratchFile('scores.csv', content), { score: { kind: 'number', nullable: true } }));
    const rows = await read('id,score\na, .5 \nb,-1E-3\nc, ');
    expect(rows.map((row) => row.values.score)).toEqual([0.5, -0.001, null]);
    await expectInputError(read('id;score\na;1,234'), 'line 2: column "score" holds "1,234"');
    await expectInputError(read('score\n1e999'), 'holds "1e999"');
  });
});

describe('JSON', () => {
  test('lines and arrays give the rows of the CSV file, with 64-bit ids intact', async () => {
    const lines = await rowsOf('rows.jsonl', `\uFEFF${JSON_ROWS.join('\r\n\r\n')}`);
    const array = await rowsOf('rows.json', `\uFEFF\n[${JSON_ROWS.join(',\n')}]\n`);
    expect(lines.map((row) => row.values)).toEqual(EXPECTED);
    expect(array.map((row) => row.values)).toEqual(EXPECTED);
    expect(await valuesOf('lines.json', `\uFEFF\n${JSON_ROWS.join('\n')}`)).toEqual(lines.map(({ values }) => values));
    expect(lines[1]?.where).toMatch(/rows\.jsonl, line 3$/);
    expect(array[1]?.where).toMatch(/rows\.json, row 2$/);
  });

  test('a row may be longer than one read', async () => {
    const row = { id: '1', prompt: 'é🍩\\"]},'.repeat(50_000), answer: 'a' };
    expect(await valuesOf('long.jsonl', `${JSON.stringify(row)}\n`.repeat(2))).toEqual([row, row]);
    expect(await valuesOf('long.json', JSON.stringify([row, row]))).toEqual([row, row]);
  });

  test('a nested column gives lists and objects as JSON, and other cells as usual', async () => {
    const rows = ['["a", "b"]', '[ ]', '{"n": [9007199254740993]}', '"a"', '1.0', 'null'].map(
      (cell) => `{"tags": ${cell}}`,
    );
    for (const path of [
      await scratchFile('a.jsonl', rows.join('\n')),
      await scratchFile('a.json', `[${rows.join()}]`),
    ]) {
      const read = await collect(readRows(path, { tags: { kind: 'text', nested: true, nullable: true } }));
      expect(read.map(({ values }) => values.tags)).toEqual([
        '["a","b"]',
        '[]',
        '{"n":[9007199254740993]}',
        'a',
        '1',
        null,
      ]);
    }
  });

  const good = '{"id": 1, "prompt": "p", "answer": null}';
  test.each([
    ['bad.jsonl', `${good}\n{"id": 2,`, 'line 2: not valid JSON'],
    ['bad.jsonl', `${good}\n[${good}]`, 'line 2: not an object'],
    ['bad.jsonl', `${good}\n{"id": 2, "promt": "p"}`, 'line 2: no column "prompt"'],
    ['bad.jsonl', '{"id": 1, "prompt": "p", "answr": "a"}', 'The nearest is "answr"'],
    ['bad.jsonl', '{"id": 1, "prompt": ["p"], "answer": "a"}', 'column "prompt" holds a list'],
    ['bad.json', `[${good},]`, 'row 2: not valid JSON'],
    ['bad.json', `[${good} ${good}]`, 'row 1: not valid JSON'],
    ['bad.json', `[${good}}`, 'the array must end with "]"'],
    ['bad.json', `[${good}, [1]]`, 'row 2: not an object'],
    ['bad.json', `[${good}, {"id": }]`, 'row 2: not valid JSON'],
    ['bad.json', `[${good}, ${good}`, 'ends before the array is closed'],
    ['bad.json', `[${good}] [${good}]`, 'not valid JSON'],
    ['bad.json', `{\n"rows": [${good}]\n}`, 'one array of objects'],
  ])('rejects %s holding %s', async (name, content, message) => {
    await expectInputError(rowsOf(name, content), message);
  });
});

describe('Arrow and Parquet', () => {
  const files = [
    'pyarrow-file.arrow',
    'pyarrow-stream.arrow',
    'pandas-lz4.feather',
    'polars.arrow',
    'polars-lz4.arrow',
    'polars-zstd.arrow',
    'pyarrow.parquet',
    'pyarrow-gzip.parquet',
    'pyarrow-brotli.parquet',
    'pyarrow-lz4.parquet',
    'pandas.parquet',
    'polars.parquet',
  ];
  test.each(files)('reads %s', async (name) => {
    const rows = await collect(readRows(fixture(name), COLUMNS));
    expect(rows.map(({ values }) => values)).toEqual([
      { id: '9007199254740993', prompt: 'Is a café 🍩 longer than twelve bytes?', answer: 'null', label: 1 },
      { id: '2', prompt: 'NA', answer: null, label: 0 },
      { id: '3', prompt: 'ab'.repeat(200), answer: 'null', label: 1 },
    ]);
    expect(rows.map(({ position }) => position)).toEqual([1, 2, 3]);
  });

  test.each(files)('lists the columns of %s, and gives its lists as JSON only on request', async (name) => {
    expect(await readColumnNames(fixture(name), [])).toEqual(['Id', 'Prompt', 'Answer', 'Target', 'Tokens']);
    const rows = await collect(readRows(fixture(name), { tokens: { kind: 'text', nested: true } }));
    expect(rows.map(({ values }) => values.tokens)).toEqual(['["a","b"]', '[]', '["c"]']);
    const plain = collect(readRows(fixture(name), { tokens: { kind: 'text' } }));
    await expectInputError(plain, 'row 1: column "tokens" holds a list');
  });

  test.each(['large', 'views', 'deltas', 'categories'])('reads the Arrow encoding %s', async (name) => {
    const column = { kind: 'text', nullable: true, nested: true } as const;
    const rows = await collect(readRows(fixture(`encoding-${name}.arrow`), { text: column, list: column }));
    expect(rows.map(({ values }) => [values.text, values.list])).toEqual([
      ['A café 🍩 longer than twelve bytes', '["a","a token longer than twelve bytes"]'],
      ['NA', '[]'],
      [null, '["c"]'],
      ['ab'.repeat(200), null],
      ['NA', '["d"]'],
    ]);
  });

  test('a Parquet file without rows still has its columns checked', async () => {
    const path = fixture('pyarrow-empty.parquet');
    expect(await collect(readRows(path, COLUMNS))).toEqual([]);
    await expectInputError(collect(readRows(path, { promt: { kind: 'text' } })), 'The nearest is "Prompt". Correct');
  });

  test('rejects a Parquet file that is cut short or damaged', async () => {
    const bytes = await readFile(fixture('pyarrow.parquet'));
    const cut = [0, 5, 100, bytes.length - 20].map((length) => bytes.subarray(0, length));
    for (const content of [...cut, Buffer.from(bytes).fill(0xff, 4, 200), CLEAN]) {
      await expectInputError(rowsOf('bad.parquet', content), 'cannot be read as Parquet');
    }
  });

  test.each(['pyarrow-file.arrow', 'pyarrow-stream.arrow'])('rejects %s cut short', async (name) => {
    const bytes = await readFile(fixture(name));
    for (const length of [0, 5, 100, bytes.length - 100, bytes.length - 20]) {
      await expectInputError(rowsOf(name, bytes.subarray(0, length)), 'not a whole Arrow file');
    }
  });
});

test.each(['csv', 'jsonl', 'json', 'arrow', 'parquet'])(
  'a missing .%s file, or a folder, is named',
  async (extension) => {
    const path = await scratchFile(`train.${extension}`);
    await expectInputError(collect(readRows(path, COLUMNS)), `${path}: no such file`);
    await expectInputError(readColumnNames(path, []), `${path}: no such file`);
    await mkdir(path);
    await expectInputError(collect(readRows(path, COLUMNS)), `${path}: this is a folder`);
  },
);

test('another format is refused with a remedy', async () => {
  await expectInputError(rowsOf('train.xlsx', 'PK'), 'save it in one of these formats');
});

test.each([
  { name: 'a.csv', content: 'Tickets, March\nId;Body\n1;a', wanted: ['body', 'qeue'], names: ['Id', 'Body'] },
  { name: 'a.tsv', content: 'Id\tBody\n1\ta, b, c', wanted: [], names: ['Id', 'Body'] },
  { name: 'a.jsonl', content: '{"b": 1}\n{"a": 1, "b": 2}', wanted: [], names: ['b', 'a'] },
  { name: 'a.json', content: '[{"b": 1, "2024": 2}]', wanted: ['c'], names: ['b', '2024'] },
  { name: 'a.json', content: '[ ]\n', wanted: [], names: [] },
])('lists the columns of $name holding $content', async ({ name, content, wanted, names }) => {
  expect(await readColumnNames(await scratchFile(name, content), wanted)).toEqual(names);
});

test('writeSpreadsheet marks UTF-8 once, and keeps formulas as text and numbers as numbers', async () => {
  const path = await scratchFile('out.csv');
  const formulas = ['=1+1', '+A1', '-2+3', '@SUM(A1)', '\tx', ' =1', '＝1', '-'];
  const others = [-1.5, '-1.5', '+3', '-1e-3', 'a=b', 'é', ...Array.from({ length: 2000 }, () => 'x')];
  await writeSpreadsheet(
    path,
    ['=name'],
    [...formulas, ...others].map((cell) => [cell]),
  );
  const lines = ["\uFEFF'=name", ...formulas.map((text) => `'${text}`), ...others];
  expect(await readFile(path, 'utf8')).toBe(`${lines.join('\n')}\n`);
});

describe('writeCsv', () => {
  test('quotes only what needs it and copies ids as they are', async () => {
    const path = await scratchFile('out.csv');
    await writeCsv(
      path,
      ['Id', 'Target'],
      [
        ['007', 0.25],
        ['-1', null],
        ['a,"b"\r', 1e-9],
      ],
    );
    expect(await readFile(path, 'utf8')).toBe('Id,Target\n007,0.25\n-1,\n"a,""b""\r",1e-9\n');
  });

  test('any text and number come back as written', async () => {
    const path = await scratchFile('out.csv');
    const text = fc.string({ unit: fc.constantFrom(...'",;\t|\r\n \\aé'.split(''), '🍩', '\uFEFF'), minLength: 1 });
    const number = fc.double({ noNaN: true, noDefaultInfinity: true }).filter((value) => !Object.is(value, -0));
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(text, number, text)), async (rows) => {
        await writeCsv(path, ['a', 'b', 'c'], rows);
        const read = await collect(readRows(path, { a: { kind: 'text' }, b: { kind: 'number' }, c: { kind: 'text' } }));
        expect(read.map(({ values }) => [values.a, values.b, values.c])).toEqual(rows);
      }),
      { seed: 1 },
    );
  });

  test('a bad row leaves the earlier file untouched', async () => {
    const path = await scratchFile('out.csv', 'old');
    const rows = Array.from({ length: 3000 }, (_, index) => [index < 2999 ? index : NaN]);
    await expect(writeCsv(path, ['a'], rows)).rejects.toThrow('row 3000 holds a number that is not finite');
    await expect(writeCsv(path, ['a', 'b'], [[1]])).rejects.toThrow('1 cells under a header of 2');
    expect(await readFile(path, 'utf8')).toBe('old');
    expect(await readdir(dirname(path))).toEqual(['out.csv']);
  });
});
