import { expect, test } from 'vitest';
import { parseOptions } from './options.ts';

const specs = {
  out: { value: 'RUN', help: '' },
  set: { value: 'KEY=VALUE', repeats: true, help: '' },
  overwrite: { help: '' },
} as const;

test("both spellings, repeats, switches and pnpm's separator", () => {
  const options = parseOptions(['--', '--set', 'a=1', '--out=my run', '--set=b=2', '--overwrite'], specs);
  expect([options.all('set'), options.one('out'), options.has('overwrite')]).toEqual([['a=1', 'b=2'], 'my run', true]);
});

test.each([
  ['--ovewrite', 'Did you mean "--overwrite"?'],
  ['--out', '--out needs a value'],
  ['--out=', '--out needs a value'],
  ['--out --overwrite', '--out needs a value'],
  ['--overwrite=false', 'takes no value'],
  ['--out a --out b', 'given twice'],
  ['--set a=1 b=2', '"b=2" follows no option'],
])('%s is refused', (line, message) => {
  expect(() => parseOptions(line.split(' '), specs)).toThrow(message);
});
