import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import { FIRST_DOCUMENT } from './essay.ts';
import { KEY_VARIABLE } from './llm/chat.ts';

const whole = (min: number, max = 1e9) => ({
  schema: z.int().min(min).max(max),
  wanted: `a whole number from ${min} to ${max}`,
});

const NUMBERS = {
  count: { ...whole(1), value: 'N', help: 'How many essays', fallback: 1000 },
  words: { ...whole(1, 1e6), value: 'N', help: "An essay's usual length", fallback: 300 },
  'clean-share': {
    schema: z.number().min(0).max(1),
    wanted: 'a share from 0 to 1',
    value: 'SHARE',
    help: "Of essays without any detail of their author's",
    fallback: 0.4,
  },
  seed: { ...whole(0, 2 ** 32), value: 'N', help: 'Another seed gives other essays', fallback: 42 },
  first: { ...whole(0), value: 'N', help: "The first essay's document number", fallback: FIRST_DOCUMENT },
  parallel: { ...whole(1, 256), value: 'N', help: 'Requests at a time', fallback: 4 },
  timeout: {
    schema: z.number().positive().max(86_400),
    wanted: 'a number of seconds above 0, up to a day',
    value: 'SECONDS',
    help: 'For one reply',
    fallback: 300,
  },
  retries: { ...whole(0, 100), value: 'N', help: 'Of a request that failed, each after twice the wait', fallback: 6 },
};

type NumberName = keyof typeof NUMBERS;

const numberSpecs = Object.fromEntries(
  Object.entries(NUMBERS).map(([name, { value, help, fallback }]) => [
    name,
    { value, help: `${help}; default ${fallback}` },
  ]),
) as Record<NumberName, { value: string; help: string }>;

export const OPTIONS = {
  output: { value: 'FILE', help: 'The .json file to write' },
  overwrite: { help: 'Replace that file if it exists' },
  endpoint: { value: 'URL', help: `An OpenAI-compatible server, whose key is in ${KEY_VARIABLE}; default templates` },
  llm: { value: 'NAME', help: "The server's model" },
  examples: { value: 'FILE', help: 'Labelled essays, of which each prompt shows one; default template essays' },
  run: { value: 'RUN', help: "Paraphrase this run's false positives, in place of writing essays" },
  ...numberSpecs,
};

export type OptionName = keyof typeof OPTIONS;
export const SERVER_OPTIONS: readonly OptionName[] = ['llm', 'examples', 'run', 'parallel', 'timeout', 'retries'];

export function readNumber(name: NumberName, typed: string | undefined): number {
  const { schema, wanted, fallback } = NUMBERS[name];
  const value = typed === undefined ? fallback : schema.safeParse(Number(typed)).data;
  if (value === undefined) throw new MedalistError('config', `--${name} is ${JSON.stringify(typed)}. Give ${wanted}.`);
  return value;
}
