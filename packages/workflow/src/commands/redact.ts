import { randomInt } from 'node:crypto';
import { resolve } from 'node:path';
import { at, MedalistError, writeWhole } from '@medalist/core';
import { toCodePoints } from '@medalist/data';
import { type Context, docsPage, shownPath } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { didYouMean } from '../cli/nearest.ts';
import type { Options, OptionSpecs } from '../cli/options.ts';
import { createScreen } from '../cli/screen.ts';
import { pathsIn, protectSources, readSource, type Source, sourcesOf, writeResult } from '../redact/files.ts';
import { findDetails, REDACT_THRESHOLD, type RedactOptions } from '../redact/find.ts';
import type { Findings } from '../redact/kinds.ts';
import { createSurrogates, mask, replaceDetails } from '../redact/surrogates.ts';
import { checkOutput } from '../run/folder.ts';
import { ownedPaths, pretrainingPaths, type RunFiles } from '../run/layout.ts';
import type { Manifest } from '../run/manifest.ts';
import { openTagger, openTagRun, type Tagger } from '../tag/tagger.ts';
import { type Command, defineCommand } from './command.ts';

const MODES = ['mask', 'surrogate', 'json'] as const;

const OPTIONS = {
  mode: { value: MODES.join('|'), help: 'Write [TYPE] (the default), invented values, or the spans as JSON lines' },
  output: { value: 'FILE', help: 'Write here instead of to standard output' },
  out: { value: 'DIR', help: 'Write each file into this folder, under its own name' },
  type: { value: 'TYPE', repeats: true, help: "Only this type of the run's, or the pattern EMAIL, URL, PHONE or ID" },
  scored: { help: "Only what the run is scored on, such as an author's own details, and no patterns" },
  threshold: { value: 'P', help: `Hide a word that is this likely to be a detail; default ${REDACT_THRESHOLD}` },
  seed: { value: 'N', help: 'Draw the same surrogates again; by default they differ on every call' },
} satisfies OptionSpecs<string>;

type RedactLine = Options<keyof typeof OPTIONS>;
type OpenTagger = (run: RunFiles, options: Parameters<typeof openTagger>[2]) => Promise<Tagger>;

const usageError = (message: string) => new MedalistError('config', message);

function readSettings(options: RedactLine): RedactOptions & { mode: (typeof MODES)[number]; seed: number } {
  const typedMode = options.one('mode') ?? 'mask';
  const mode = MODES.find((name) => name === typedMode);
  if (!mode) throw usageError(`Unknown --mode "${typedMode}". ${didYouMean(typedMode, MODES)}`);
  const threshold = options.has('threshold') ? Number(options.one('threshold')) : undefined;
  if (threshold !== undefined && !(threshold > 0 && threshold <= 1)) {
    throw usageError('--threshold takes a probability above 0 and up to 1, such as 0.05.');
  }
  const seed = Number(options.one('seed') ?? randomInt(2 ** 32));
  if (!Number.isSafeInteger(seed)) throw usageError('--seed takes a whole number.');
  return { mode, seed, threshold, scored: options.has('scored'), types: options.all('type') };
}

/** None for standard output, one for all sources together, or one for each. */
function outputsOf(options: RedactLine, sources: readonly Source[], { typedIn }: Context): string[] {
  const [output, folder] = [options.one('output'), options.one('out')];
  if (folder === undefined) return output === undefined ? [] : [resolve(typedIn, output)];
  if (output !== undefined) throw usageError('--output names one file, and --out a folder of them. Choose one.');
  return pathsIn(resolve(typedIn, folder), sources, options.one('mode') === 'json' ? '.json' : '');
}

function checkOutputs(outputs: readonly string[], { run, manifest }: { run: RunFiles; manifest: Manifest }): void {
  const kept = [...ownedPaths(run, manifest.foldCount), ...pretrainingPaths(run, manifest)];
  for (const output of outputs) checkOutput(output, kept);
}

function toJsonLine({ text, details }: Findings, file: string): string {
  const convert = toCodePoints(text);
  const spans = details.map(({ type, start, end, confidence, source }) => ({
    ...{ type, start: convert(start), end: convert(end), text: text.slice(start, end) },
    ...{ confidence: Number(confidence.toFixed(4)), source },
  }));
  return `${JSON.stringify({ file, spans })}\n`;
}

/** An app gives `open` so that its own rules apply. Without it, any tag run is opened from its folder alone. */
export function redactCommand(open?: OpenTagger): Command {
  return defineCommand({
    summary: 'Hide names and other personal details in plain text, from files or standard input.',
    operands: ['RUN', '[FILE...]'],
    options: OPTIONS,
    moreHelp: [
      '',
      `It takes RUN, then any text files. No model finds everything: read the result. See ${docsPage('redact')}.`,
    ],
    async run(options, context) {
      const { stdio } = context;
      if (!stdio) throw new TypeError('redact needs the streams of its invocation.');
      const note = createScreen(stdio.stderr).line;
      const settings = readSettings(options);
      const member = await openTagRun(resolve(context.typedIn, at(options.operands, 0)));
      const sources = sourcesOf(options.operands.slice(1), context);
      const outputs = outputsOf(options, sources, context);
      checkOutputs(outputs, member);
      protectSources(outputs, sources);
      const texts: string[] = [];
      for (const source of sources) texts.push(await readSource(source, context));

      note(`Using ${shownPath(context, member.run.folder)}: ${member.remarks.join(' ')}`);
      const opening = { note, resident: false };
      const tagger = await (open ? open(member.run, opening) : openTagger({}, member, opening));
      const found = await findDetails(texts, tagger, settings).finally(() => tagger.close());
      const replace = settings.mode === 'surrogate' ? await createSurrogates(found, settings.seed) : mask;
      const results = found.map((one, index) =>
        settings.mode === 'json' ? toJsonLine(one, at(sources, index).name) : replaceDetails(one, replace),
      );

      if (outputs.length === 0) for (const result of results) await writeResult(stdio.stdout, result);
      for (const [index, output] of outputs.entries()) {
        await writeWhole(output, outputs.length === 1 ? results : at(results, index));
      }
      const total = found.reduce((sum, { details }) => sum + details.length, 0);
      note(`Found ${counted(total, 'detail')} in ${counted(sources.length, 'text')}.`);
    },
  });
}
