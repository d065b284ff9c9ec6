import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import {
  type Command,
  type Context,
  counted,
  defineCommand,
  existingFile,
  type Recipe,
  shownPath,
  type Tagging,
} from '@medalist/workflow';
import { type LabelledEssay, writeEssays } from '../essays.ts';
import type { Config } from '../settings.ts';
import { createChat, KEY_VARIABLE } from './llm/chat.ts';
import { keepingReplies } from './llm/replies.ts';
import { readExamples, readFalsePositives } from './llm/sources.ts';
import { llmEssay, paraphrase, TRIES, type Written } from './llm/write.ts';
import { type OptionName, OPTIONS, readNumber, SERVER_OPTIONS } from './options.ts';
import { templateEssays } from './templates.ts';

function checkedOutput(typed: string | undefined, overwrite: boolean, context: Context): string {
  if (!typed?.endsWith('.json')) throw new MedalistError('config', 'generate needs --output FILE, ending in .json.');
  const output = resolve(context.typedIn, typed);
  if (existsSync(output) && !overwrite) {
    throw new MedalistError('input', `${output} exists. Name another file, or replace it with --overwrite.`);
  }
  return output;
}

function checkCombination(has: (name: OptionName) => boolean): void {
  const idle = has('endpoint') ? undefined : SERVER_OPTIONS.find(has);
  if (idle) throw new MedalistError('config', `--${idle} is for a language model. Name its server with --endpoint.`);
  const forEssays = has('run') ? (['examples', 'words', 'clean-share'] as const).find(has) : undefined;
  if (forEssays)
    throw new MedalistError('config', `--${forEssays} is for essays, and --run writes paraphrases. Drop one.`);
}

/** In order. After a failure no new one starts, and those under way finish, so that their replies are kept. */
async function writeAll(
  writeOne: (index: number) => Promise<Written>,
  { count, parallel }: { count: number; parallel: number },
  { screen }: Context,
): Promise<LabelledEssay[]> {
  const written: Written[] = [];
  let [next, done] = [0, 0];
  async function work(): Promise<void> {
    while (next < count) {
      const index = next++;
      written[index] = await writeOne(index).catch((error: unknown) => {
        next = count;
        throw error;
      });
      done++;
      screen.progress('Writing', done / count, `${done} of ${count}`);
    }
  }
  for (const result of await Promise.allSettled(Array.from({ length: parallel }, work))) {
    if (result.status === 'rejected') throw result.reason;
  }
  const essays = written.filter((essay) => essay !== null);
  const why = `In ${TRIES} tries the model left out the details that it was given, or made up others.`;
  if (essays.length === 0) throw new MedalistError('input', `No essay could be labelled. ${why} Use a larger model.`);
  if (essays.length < count) screen.line(`Left out ${counted(count - essays.length, 'essay')}. ${why}`);
  return essays;
}

export function generateCommand(recipe: Recipe<Config>, tagging: Tagging<Config>): Command {
  return defineCommand({
    summary: "Write labelled essays in the competition's format, from templates or with a language model.",
    options: OPTIONS,
    async run(options, context) {
      const number = (name: Parameters<typeof readNumber>[0]) => readNumber(name, options.one(name));
      const path = (name: 'examples' | 'run') => resolve(context.typedIn, options.one(name) ?? '');
      checkCombination((name) => options.has(name));
      const output = checkedOutput(options.one('output'), options.has('overwrite'), context);
      const [count, first] = [number('count'), number('first')];
      const style = { seed: number('seed'), words: number('words'), cleanShare: number('clean-share') };

      async function fromServer(endpoint: string): Promise<LabelledEssay[]> {
        const model = options.one('llm');
        if (!model) throw new MedalistError('config', "--endpoint needs --llm NAME, the server's name for its model.");
        const server = createChat({
          endpoint,
          model,
          key: process.env[KEY_VARIABLE],
          timeoutSeconds: number('timeout'),
          retries: number('retries'),
          onRetry: (problem) => context.screen.line(`Trying again after: ${problem}`),
        });
        const chat = keepingReplies(server, { folder: `${output}.replies`, model });
        const job = { count, parallel: number('parallel') };
        if (options.has('run')) {
          const mistakes = await readFalsePositives(path('run'), recipe, tagging);
          context.screen.line(`Paraphrasing ${counted(mistakes.length, 'false positive')} in turn.`);
          const mistake = (index: number) => at(mistakes, index % mistakes.length);
          return writeAll((index) => paraphrase(first + index, mistake(index), { ...style, chat }), job, context);
        }
        const examples = options.has('examples')
          ? await readExamples(existingFile(path('examples'), 'Check the path given to --examples.'))
          : [];
        return writeAll((index) => llmEssay(first + index, { ...style, chat, examples }), job, context);
      }

      const endpoint = options.one('endpoint');
      const essays = endpoint === undefined ? null : await fromServer(endpoint);
      await writeEssays(output, essays ?? templateEssays({ ...style, count, first }));
      context.screen.line(`Wrote ${counted(essays?.length ?? count, 'essay')} to ${shownPath(context, output)}`);
    },
  });
}
