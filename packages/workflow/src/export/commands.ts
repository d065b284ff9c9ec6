import { join, resolve } from 'node:path';
import { at, MedalistError, writeWhole } from '@medalist/core';
import type { Recipe } from '../app.ts';
import { type Context, shownPath } from '../cli/context.ts';
import type { Options } from '../cli/options.ts';
import { type Command, defineCommand } from '../commands/command.ts';
import { startForPrediction } from '../run/engine.ts';
import { type FoldId, foldTitle, ownedPaths, pretrainingPaths, type RunFiles, runFiles } from '../run/layout.ts';
import { openMember, type OpenMember } from '../run/member.ts';
import { type RunSettings, usesEncoder } from '../settings.ts';
import { FOLD_OPTION, withFold } from './fold.ts';
import { fillFolder } from './folder.ts';
import { writeHuggingFace, writeOnnxFolder } from './formats.ts';

const OPTIONS = {
  format: { value: 'hf|onnx', help: "hf for Python's Transformers, or onnx for @xenova/transformers and ONNX Runtime" },
  out: { value: 'DIR', help: 'A new or empty folder' },
  fold: FOLD_OPTION,
  'encoder-alone': { help: 'With hf: leave out the head, for a model to train further' },
} as const;

interface Exporter<Config> {
  recipeOf(run: RunFiles): Recipe<Config> | Promise<Recipe<Config>>;
  isCalibrated: boolean;
}

function readRequest(options: Options<keyof typeof OPTIONS>, { typedIn }: Context) {
  const [format, out, isEncoderAlone] = [options.one('format'), options.one('out'), options.has('encoder-alone')];
  if (format !== 'hf' && format !== 'onnx')
    throw new MedalistError('config', 'export needs --format hf or --format onnx.');
  if (out === undefined) throw new MedalistError('config', 'export needs a folder to write. Add --out DIR.');
  if (isEncoderAlone && format === 'onnx') throw new MedalistError('config', '--encoder-alone needs --format hf.');
  return {
    run: runFiles(resolve(typedIn, at(options.operands, 0))),
    format,
    out: resolve(typedIn, out),
    isEncoderAlone,
  };
}

function onlyModel({ run, manifest, config, folds }: OpenMember<RunSettings>): FoldId {
  const refuse = (problem: string) => new MedalistError('run', `${run.folder} ${problem}`);
  if (manifest.blend)
    throw refuse(`is a blend, and an export holds one model. Export one of the runs in ${run.members}.`);
  if (!usesEncoder(config))
    throw refuse('has only a TF-IDF model, which cannot be exported. Train one with an encoder.');
  if (folds.length === 1) return at(folds, 0);
  throw refuse(
    `predicts with the mean of ${folds.length} folds, and an export holds one model. Name one with --fold ` +
      `(${folds.join(', ')}), or run its train command again with --set refit=true to add a model of all rows.`,
  );
}

async function exportRun<Config extends RunSettings>(
  exporter: Exporter<Config>,
  options: Options<keyof typeof OPTIONS>,
  context: Context,
): Promise<void> {
  const { screen } = context;
  const { run, format, out, isEncoderAlone } = readRequest(options, context);
  const recipe = await exporter.recipeOf(run);
  const whole = await openMember(recipe, run);
  const opened = withFold(whole, options.one('fold'));
  const { config, manifest } = opened;
  const fold = onlyModel(opened);
  screen.line(`Using ${shownPath(context, run.folder)}: ${opened.remarks.join(' ')}`);

  const kept = [...ownedPaths(run, manifest.foldCount), ...pretrainingPaths(run, manifest)];
  const lines = await fillFolder(out, kept, async (folder) => {
    if (format === 'onnx') await startForPrediction({ ...config, precision: 'fp32' }, screen.line);
    const exportable = await recipe.task.openExport({ run, config, fold, isCalibrated: exporter.isCalibrated });
    const destination = { folder, tokenizer: run.tokenizer };
    const writing =
      format === 'onnx'
        ? writeOnnxFolder(exportable, destination)
        : writeHuggingFace(exportable, destination, isEncoderAlone);
    const { summary, notes } = await writing.finally(() => exportable.model.close());
    if (whole.folds.join() !== String(fold)) {
      const own = exporter.isCalibrated ? `predict --fold ${fold}` : "its folder's test.arrow";
      notes.unshift(`The run predicts with other models than this one alone. Compare with ${own}.`);
    }
    const listed = notes.map((note) => `- ${note}`);
    const card = [
      `# ${foldTitle(fold)} of a run of ${recipe.name}`,
      `Exported by Medalist. ${summary}`,
      listed.join('\n'),
    ];
    await writeWhole(join(folder, 'README.md'), `${card.join('\n\n').trimEnd()}\n`);
    return [`Wrote ${shownPath(context, out)}. ${summary}`, ...listed];
  });
  for (const line of lines) screen.line(line);
}

export function exportCommand<Config extends RunSettings>(exporter: Exporter<Config>): Command {
  return defineCommand({
    summary: "Write a run's model for Python's Transformers, or as ONNX that is served without TensorFlow.",
    operands: ['RUN'],
    options: OPTIONS,
    run: (options, context) => exportRun(exporter, options, context),
  });
}
