import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { at } from '@medalist/core';
import { runCommand } from '@medalist/workflow';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createSandbox } from '../../../../packages/workflow/test/sandbox.ts';
import { type Answer, startChatServer } from '../../fixtures/chat-server.ts';
import { markedEssay, shown } from '../../fixtures/marked.ts';
import { pii } from '../app.ts';
import { readEssays, toRecord, writeEssays } from '../essays.ts';
import { joinNames, locate } from './llm/locate.ts';
import { paraphrase } from './llm/write.ts';

const DATASET = resolve(import.meta.dirname, '../../../../datasets/pii');
const KEY = 'key-for-tests';

let space: Awaited<ReturnType<typeof createSandbox>>;
beforeEach(async () => {
  space = await createSandbox((invocation) => runCommand(pii, invocation));
  vi.stubEnv('MEDALIST_LLM_KEY', KEY);
});
afterEach(() => space.remove());

async function read(name: string) {
  const essays = [];
  for await (const essay of readEssays(space.path(name))) essays.push(essay);
  return essays;
}

test("the sample is what its README's commands write", async () => {
  const commands = (await readFile(`${DATASET}/README.md`, 'utf8')).match(/generate --.*/g) ?? [];
  for (const command of commands) await space.run(command);
  await space.copy(`${DATASET}/sample`, 'committed');
  expect(await space.contents('datasets/pii/sample')).toEqual(await space.contents('committed'));
});

test("decoys are read back with their types, and a corrected label wins over the other list's", async () => {
  const essay = markedEssay('[NAME_STUDENT Ada] met [NAME_OTHER Bo] and [NAME_OTHER Cy]');
  const corrected = { ...toRecord(essay), labels: ['O', 'O', 'B-NAME_STUDENT', 'O', 'O'] };
  const plain = toRecord({ ...essay, labelsUnscored: false });
  await writeFile(space.path('mixed.json'), JSON.stringify([toRecord(essay), corrected, plain]));
  expect((await read('mixed.json')).map((own) => [own.labelsUnscored, ...shown(own)])).toEqual([
    [true, 'NAME_STUDENT Ada', 'NAME_OTHER Bo', 'NAME_OTHER Cy'],
    [true, 'NAME_STUDENT Bo', 'NAME_OTHER Cy'],
    [undefined, 'NAME_STUDENT Ada'],
  ]);
});

test.each([
  ['--count 2', 'needs --output'],
  ['--output encoder/config.json', '--overwrite'],
  ['--output a.json --count 1.5', '--count is "1.5"'],
  ['--output a.json --clean-share 2', 'a share from 0 to 1'],
  ['--output a.json --llm small', 'Name its server with --endpoint'],
  ['--output a.json --endpoint nowhere', 'needs --llm'],
  ['--output a.json --endpoint nowhere --llm small', 'no web address'],
])('generate %s is refused', async (options, message) => {
  expect(await space.refusal(`generate ${options}`)).toContain(message);
});

test('a value is found whole, at its longest, and never inside a word', () => {
  const values = ['Al', 'Al Ng', 'al+1@x.org'].map((text) => ({ text, type: 'T' }));
  const found = locate("Also Al Ng, Al's 😀 al+1@x.org. Ala", values).filter(({ type }) => type);
  expect(found.map(({ text }) => text)).toEqual(['Al Ng', 'Al', 'al+1@x.org']);
});

test("a name's parts that follow each other are one name, unless they are two people's", () => {
  const values = Object.entries({ Al: 'NAME_STUDENT', Ng: 'NAME_STUDENT', Bo: 'NAME_OTHER' });
  const pieces = joinNames(
    locate(
      'Al Ng-Ng, Al Bo',
      values.map(([text, type]) => ({ text, type })),
    ),
  );
  expect(pieces.filter(({ type }) => type).map(({ text }) => text)).toEqual(['Al Ng-Ng', 'Al', 'Bo']);
});

test('a paraphrase keeps the false positive, and is shown no part of a true detail', async () => {
  const essay = markedEssay('I live at [STREET_ADDRESS 4 Rue Haute. Lyon] near Rosa Park. That is all.');
  const prompts: string[] = [];
  const replies = ['By the gardens.', 'Rosa Park is close.'];
  const chat = ({ prompt }: { prompt: string }) => Promise.resolve(at(replies, prompts.push(prompt) - 1));
  const entity = { type: 'NAME_STUDENT', firstWord: 9, endWord: 11 };
  const written = await paraphrase(0, { essay, entity }, { chat, seed: 1 });
  expect(written).toMatchObject({ text: 'Rosa Park is close.', tags: Array(5).fill('O'), labelsUnscored: false });
  expect(at(prompts, 0)).toMatch(/near Rosa Park\.$/);
  expect(at(prompts, 0)).not.toMatch(/Lyon|Haute/);
});

describe('with a language model', () => {
  const givenIn = (prompt: string) =>
    Array.from(prompt.matchAll(/^- [\w ]+: (.*(?:\n(?!- ).+)?)/gm), (match) => at(match, 1));
  const obedient: Answer = (prompt) =>
    prompt.includes('Invent a person') ? 'A retired beekeeper.' : `Note ${givenIn(prompt).join(' and then ')} today.`;

  async function serve(answer: Answer) {
    const { endpoint, requests, close } = await startChatServer(answer);
    onTestFinished(close);
    return { requests, line: `generate --output out.json --endpoint ${endpoint} --llm small --clean-share 0` };
  }

  test('a persona comes first, and each value that the essay was given is labelled', async () => {
    const { requests, line } = await serve(obedient);
    await space.run(`${line} --count 8 --parallel 1`);
    expect(at(requests, 0)).toMatchObject({
      path: '/v1/chat/completions',
      model: 'small',
      authorization: `Bearer ${KEY}`,
    });
    const essays = await read('out.json');
    expect(essays).toHaveLength(8);
    essays.forEach((essay, index) => {
      const { prompt } = at(requests, 2 * index + 1);
      expect(prompt).toContain('A retired beekeeper.');
      expect(shown(essay).map((value) => value.replace(/^\S+ /, ''))).toEqual(givenIn(prompt));
      expect(shown(essay).filter((value) => value.startsWith('NAME_'))).toEqual([
        expect.stringMatching(/^NAME_STUDENT/),
        expect.stringMatching(/^NAME_OTHER/),
      ]);
    });
  });

  test("an example's details never reach the server, and what is copied from it is labelled", async () => {
    const example = 'On bees, by [NAME_STUDENT Quilla Zorbek], [EMAIL qz@hive.org]. Zorbek thanks vet@hive.org.';
    await writeEssays(space.path('real.json'), [markedEssay(example)]);
    const { requests, line } = await serve((prompt) => /"""\n(.*)\n"""/.exec(prompt)?.[1] ?? 'A copyist.');
    await space.run(`${line} --count 1 --examples real.json`);
    expect(JSON.stringify(requests)).not.toMatch(/Quilla|Zorbek|hive/);
    const essay = at(await read('out.json'), 0);
    expect(essay.text).toMatch(/^On bees, by /);
    expect(shown(essay).map((value) => value.split(' ')[0])).toEqual([
      'NAME_STUDENT',
      'EMAIL',
      'NAME_STUDENT',
      'EMAIL_OTHER',
    ]);
  });

  test('an essay with a detail that the model made up is not kept', async () => {
    const { requests, line } = await serve((prompt, response) => `${obedient(prompt, response) ?? ''} Or me@made.up`);
    expect(await space.refusal(`${line} --count 1`)).toContain('No essay could be labelled');
    expect(requests).toHaveLength(4);
  });

  test('a busy server and a silent one are asked again', async () => {
    const { requests, line } = await serve((prompt, response) => {
      if (requests.length === 1) response.writeHead(429).end();
      return requests.length === 1 || requests.length === 3 ? undefined : obedient(prompt, response);
    });
    const output = await space.run(`${line} --count 1 --timeout 2`);
    expect(output).toMatch(/status 429[^]*no answer in 2 s[^]*Wrote 1 essay/);
  });

  test('a refusal stops it without showing the key, and the same command then asks only for the rest', async () => {
    const { requests, line } = await serve((prompt, response) => {
      if (requests.length !== 4) return obedient(prompt, response);
      response.writeHead(401).end(`Bad key ${KEY}`);
      return undefined;
    });
    expect(await space.refusal(`${line} --count 3 --parallel 1`)).toContain('status 401 Bad key [key]');
    expect(existsSync(space.path('out.json'))).toBe(false);
    await space.run(`${line} --count 3`);
    expect(requests).toHaveLength(7);
    await space.run(`${line.replace('out.json', 'straight.json')} --count 3`);
    expect(await readFile(space.path('out.json'), 'utf8')).toBe(await readFile(space.path('straight.json'), 'utf8'));
    for (const name of await readdir(space.path('out.json.replies'))) {
      expect(await readFile(space.path(`out.json.replies/${name}`), 'utf8')).not.toContain(KEY);
    }
  });

  test('a redirect is not followed', async () => {
    const { requests, line } = await serve((_, response) => void response.writeHead(307, { location: '/other' }).end());
    expect(await space.refusal(`${line} --count 1`)).toContain('status 307');
    expect(requests).toHaveLength(1);
  });
});
