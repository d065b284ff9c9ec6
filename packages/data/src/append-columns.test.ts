import { appendFile, link, mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { RecordBatchStreamWriter, tableFromArrays, tableFromIPC } from 'apache-arrow';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { collect, fixture, scratchFile } from '../test/files.ts';
import { appendColumns, type AppendOptions, readColumnNames, readRows } from './index.ts';

const COLUMNS = { text: { kind: 'text', nullable: true } } as const;
type Options = Partial<AppendOptions<typeof COLUMNS>>;

/** Adds the length of each row's text as `n`. */
async function append(input: string, outputName: string, options: Options = {}): Promise<string> {
  const output = await scratchFile(outputName);
  const compute = (rows: { text: string | null }[]) => rows.map(({ text }) => [text?.length ?? null]);
  await appendColumns({ input, output, columns: COLUMNS, added: ['n'], compute, ...options });
  return output;
}
const appended = async (...args: Parameters<typeof append>) => readFile(await append(...args), 'utf8');
const typesOf = async (path: string) => tableFromIPC(await readFile(path)).schema.fields.map(String);

describe('JSON', () => {
  const first =
    '{"text":"é\\n","2024":1.0,"id":9007199254740993,"__proto__":{"9":[1e400,-0,0.1234567890123456789],"1":{}}';
  const second = '{"late":true,"text":null';

  test.each([
    ['in.jsonl', `${first}}\r\n\r\n ${second.replace(':', ' : ')} }`],
    ['in.json', `[${first}},\n${second}}]`],
  ])('the rows of %s are kept digit for digit, with their own keys in order', async (name, content) => {
    const input = await scratchFile(name, content);
    expect(await appended(input, 'out.jsonl')).toBe(`${first},"n":2}\n${second},"n":null}\n`);
    expect(await appended(input, 'out.json')).toBe(`[\n${first},"n":2},\n${second},"n":null}\n]\n`);
  });

  test('any value survives', async () => {
    const awkward = fc.string({
      unit: fc.constantFrom(...'"\\{}[],:\n\u2028\uFEFFé'.split(''), '🍩', '\ud83c', '\udf69'),
    });
    const value = fc.oneof(fc.jsonValue({ stringUnit: 'binary' }), awkward, fc.array(awkward));
    const property = fc.asyncProperty(fc.array(value), async (values) => {
      const rows = values.map((other) => ({ other, text: 'a' }));
      const input = await scratchFile('in.json', JSON.stringify(rows, null, 1));
      expect(await appended(input, 'out.jsonl')).toBe(
        rows.map((row) => `${JSON.stringify({ ...row, n: 1 })}\n`).join(''),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('a table gets every key of any row', async () => {
    const input = await scratchFile('in.jsonl', '{"text":"=A1","id":-9007199254740993}\n{"tags":["a"],"text":"b\\tc"}');
    expect(await appended(input, 'out.csv')).toBe(
      '\uFEFFtext,id,tags,n\n\'=A1,-9007199254740993,,3\nb\tc,,"[""a""]",3\n',
    );
    expect(await appended(input, 'out.tsv')).toContain('\n"b\tc"\t\t"[""a""]"\t3\n');
  });

  test('an Arrow column gets a type that holds all its cells', async () => {
    const rows = [
      '{"text":"a","id":9007199254740993,"x":1,"ok":true,"tags":[],"mixed":1,"big":9007199254740993,"deep":[1]}',
      '{"text":"b","id":2,"x":0.5,"tags":["t"],"mixed":"one","big":0.5,"deep":null}',
    ];
    const output = await append(await scratchFile('in.jsonl', rows.join('\n')), 'out.arrow');
    expect((await typesOf(output)).join(', ')).toBe(
      'text: Utf8, id: Int64, x: Float64, ok: Bool, tags: List<Utf8>, mixed: Utf8, big: Utf8, deep: Utf8, n: Float64',
    );
    expect(await appended(output, 'out.jsonl', { added: [], compute: (all) => all.map(() => []) })).toBe(
      '{"text":"a","id":9007199254740993,"x":1,"ok":true,"tags":[],"mixed":"1","big":"9007199254740993","deep":"[1]","n":1}\n' +
        '{"text":"b","id":2,"x":0.5,"ok":null,"tags":["t"],"mixed":"one","big":"0.5","deep":null,"n":1}\n',
    );
  });
});

describe('CSV', () => {
  test('cells stay text, whatever the title, separator and empty rows', async () => {
    const input = await scratchFile('in.csv', 'Export\r\nId;Text;;\r\n007;"a;b"\r\n;;;\r\n8;NA;x;\r\n');
    expect(await appended(input, 'out.csv')).toBe('\uFEFFId,Text,,,n\n007,a;b,,,3\n8,NA,x,,2\n');
    expect(await appended(input, 'out.jsonl')).toContain(
      '{"Id":"007","Text":"a;b","column 3":"","column 4":"","n":3}\n',
    );
  });

  test('two columns of one name are kept in a CSV file, and refused where one would be lost', async () => {
    const input = await scratchFile('in.csv', 'x,text,x\n1,a,2\n');
    expect(await appended(input, 'out.csv')).toBe('\uFEFFx,text,x,n\n1,a,2,1\n');
    await expect(append(input, 'out.json')).rejects.toThrow('two columns are named "x"');
  });
});

describe('Arrow and Parquet', () => {
  const TYPED_ROW =
    '{"text":"a","unsigned":18446744073709551615,"ratio":"NaN","flag":true,"price":-0.30,' +
    '"wide":12345678901234567890.123,"day":"1969-12-31","time":"01:02:03.0004","local":"1969-12-31T23:59:59.999",' +
    '"instant":"2023-11-14T22:13:20.123456789Z","bytes":"/wA=","ids":[9007199254740993,null],"pair":[0.5,1.5],' +
    '"items":[{"on":"2024-02-29","cost":1.10}],"counts":{"k":1},"n":1}';

  test.each(['types.arrow', 'types.parquet'])('no value of %s is rounded', async (name) => {
    const names = [...(await readColumnNames(fixture(name), [])), 'n'];
    const nulls = JSON.stringify(Object.fromEntries(names.map((key) => [key, null])));
    expect(await appended(fixture(name), 'out.jsonl')).toBe(`${TYPED_ROW}\n${nulls}\n`);
  });

  test('a stream whose categories change is refused for an Arrow file, and written as JSON', async () => {
    const table = tableFromArrays({ text: ['a'] }).concat(tableFromArrays({ text: ['bc'] }));
    const input = await scratchFile('in.arrows', RecordBatchStreamWriter.writeAll(table).toUint8Array(true));
    await expect(append(input, 'out.arrow')).rejects.toThrow('categories change between batches');
    expect(await appended(input, 'out.jsonl')).toBe('{"text":"a","n":1}\n{"text":"bc","n":2}\n');
  });

  test.each(['types.arrow', 'polars.arrow', 'pandas-lz4.feather', 'pyarrow-stream.arrow'])(
    'the columns of %s keep their types and values in an Arrow file',
    async (name) => {
      const copy = async (input: string, outputName: string, added: string[]) => {
        const output = await scratchFile(outputName);
        await appendColumns({ input, output, columns: {}, added, compute: (rows) => rows.map(() => added) });
        return output;
      };
      const output = await copy(fixture(name), 'out.arrow', ['new']);
      const [direct, throughArrow] = [await copy(fixture(name), 'a.jsonl', ['new']), await copy(output, 'b.jsonl', [])];
      expect(await readFile(throughArrow, 'utf8')).toBe(await readFile(direct, 'utf8'));
      expect(await typesOf(output)).toEqual([...(await typesOf(fixture(name))), 'new: Utf8']);
    },
  );
});

describe.each(['csv', 'tsv', 'json', 'jsonl', 'arrow'])('.%s output', (extension) => {
  test('rows meet their own cells across chunks, though the first chunk gives only nulls', async () => {
    const ids = Array.from({ length: 17_000 }, (_, row) => row);
    const input = await scratchFile('in.csv', `id\n${ids.join('\n')}`);
    const output = await scratchFile(`out.${extension}`);
    const sizes: number[] = [];
    const rowCount = await appendColumns({
      input,
      output,
      columns: { id: { kind: 'integer' } },
      added: ['half', 'tags'],
      compute(rows) {
        sizes.push(rows.length);
        return Promise.resolve(rows.map(({ id }) => (id < 16_500 ? [null, []] : [id / 2, [`t${id}`]])));
      },
    });
    expect([rowCount, sizes]).toEqual([17_000, [16_384, 616]]);
    const read = await collect(
      readRows(output, {
        id: { kind: 'integer' },
        half: { kind: 'number', nullable: true },
        tags: { kind: 'text', nested: true },
      }),
    );
    expect(read.map(({ values }) => `${values.id} ${values.half} ${values.tags}`)).toEqual(
      ids.map((id) => (id < 16_500 ? `${id} null []` : `${id} ${id / 2} ["t${id}"]`)),
    );
  });

  test('an input without rows gives an output without rows', async () => {
    const compute = vi.fn();
    const output = await append(await scratchFile('in.csv', 'text\n'), `out.${extension}`, { compute });
    expect(await collect(readRows(output, { n: { kind: 'number' } }))).toEqual([]);
    expect(compute).not.toHaveBeenCalled();
  });

  test('a clash is refused unless the input column is moved', async () => {
    const input = await scratchFile('in.jsonl', '{"N":"old","text":"abc"}');
    await expect(append(input, `out.${extension}`)).rejects.toThrow('new column "n" beside the column "N"');
    await expect(append(input, `out.${extension}`, { rename: { n: 'Text' } })).rejects.toThrow(
      'beside the column "text"',
    );
    const output = await append(input, `out.${extension}`, { rename: { n: 'n_given', absent: 'text' } });
    expect(await readColumnNames(output, [])).toEqual(['n_given', 'text', 'n']);
  });

  test('a failure leaves the earlier output untouched', async () => {
    const input = await scratchFile('in.jsonl', '{"text":"a"}');
    const output = await scratchFile(`out.${extension}`, 'old');
    const run = (compute: Options['compute']) => append(input, 'unused.csv', { output, ...(compute && { compute }) });
    await expect(run(() => Promise.reject(new Error('no model')))).rejects.toThrow('no model');
    await expect(run(() => [[1, 2]])).rejects.toThrow('1 rows of 1 cells');
    await expect(run(() => [[NaN]])).rejects.toThrow('not finite');
    await writeFile(input, '{"txt":"a"}');
    await expect(run(undefined)).rejects.toThrow('The nearest is "txt"');
    await appendFile(input, '\n{"text":');
    await expect(run(undefined)).rejects.toThrow('line 2: not valid JSON');
    expect(await readFile(output, 'utf8')).toBe('old');
    expect(await readdir(dirname(output))).toEqual([`out.${extension}`]);
  });
});

test('an output that cannot be written is refused before any work', async () => {
  const input = await scratchFile('in.csv', 'text\na\n');
  const beside = (name: string) => join(dirname(input), name);
  await Promise.all([symlink(input, beside('soft.csv')), link(input, beside('hard.csv')), mkdir(beside('folder.csv'))]);
  const compute = vi.fn();
  for (const [name, message] of Object.entries({
    'in.csv': 'this is the input file',
    'soft.csv': 'this is the input file',
    'hard.csv': 'this is the input file',
    'folder.csv': 'this is a folder',
    'in.csv/out.csv': 'cannot write into this folder',
    'out.xlsx': 'End the name in .csv',
    'out.parquet': 'Parquet files are read, but not written',
  })) {
    await expect(append(input, 'unused.csv', { output: beside(name), compute })).rejects.toThrow(message);
  }
  expect(compute).not.toHaveBeenCalled();
  expect(await readFile(input, 'utf8')).toBe('text\na\n');
});
