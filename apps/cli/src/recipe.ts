// From a run's config to the task that it stands for.
import { at, MedalistError } from '@medalist/core';
import {
  accuracy,
  binaryRocAuc,
  type Cell,
  type Classification,
  type ClassifyMetric,
  classifyTask,
  isSpanRun,
  isTagRun,
  macroF1,
  microF1,
  openMember,
  readManifest,
  type Recipe,
  rSquared,
  type RunFiles,
  type RunSettings,
  storedConfig,
  type TargetDescription,
} from '@medalist/workflow';
import { createLabelReader } from './label-cells.ts';
import { type Config, type LabelColumn, storedSettings } from './settings.ts';
import { SPAN_APP, spanRecipeOf, storedSpanSettings } from './span/recipe.ts';
import { storedTagSettings, TAG_APP, tagRecipeOf } from './tag/recipe.ts';

const APP = { name: 'medalist', settings: storedSettings };

/** The name of the encoder's one input. */
export const INPUT_NAME = 'text';

const CLASS_METRICS: Record<Config['metric'], ClassifyMetric> = {
  accuracy,
  macro_f1: macroF1,
  roc_auc: binaryRocAuc,
};

/** What the encoder reads of a row's text cells: one text, or the first paired with the rest. */
export function toSides([first = '', ...rest]: readonly string[]): string[] {
  return rest.length === 0 ? [first] : [first, rest.filter((text) => text !== '').join('\n')];
}

export function describeTarget(label: LabelColumn, config: Config): TargetDescription {
  const { column, kind } = label;
  const read = createLabelReader(label, config.emptyLabels);
  const metrics = { class: CLASS_METRICS[config.metric], 'multi-label': microF1, regression: rSquared };
  return { name: column, kind, optional: true, read: (cell) => read(cell(column)), metric: metrics[kind] };
}

export function describe(config: Config): Classification<Config> {
  const { textColumns, idColumn, labelColumns } = config;
  const side = (index: number) => (cell: Cell) => at(toSides(textColumns.map((column) => cell(column))), index);
  const names = textColumns.length === 1 ? (['text'] as const) : (['text', 'second_text'] as const);
  return {
    idColumn,
    columns: textColumns,
    texts: Object.fromEntries(names.map((name, index) => [name, side(index)])),
    targets: labelColumns.map((label) => describeTarget(label, config)),
    inputs: ({ maxTokens }) => [{ name: INPUT_NAME, texts: names, limit: { key: 'maxTokens', maxTokens } }],
  };
}

export function recipeOf(config: Config): Recipe<Config> {
  return { ...APP, task: classifyTask(describe(config)) };
}

export type OpenRun = Awaited<ReturnType<typeof openRun>>;

/** A trained run or a blend, with its config. */
export function openRun(run: RunFiles) {
  return openMember(APP, run);
}

export const TASK_NAMES = ['classify', 'tag', 'span'] as const;
export type TaskName = (typeof TASK_NAMES)[number];

/** Whatever is no run counts as a classification, whose opening says what is wrong. */
export async function taskOfRun(folder: string): Promise<TaskName> {
  if (await isTagRun(folder)) return 'tag';
  return (await isSpanRun(folder)) ? 'span' : 'classify';
}

const APP_NAMES: Record<TaskName, string> = { classify: APP.name, tag: TAG_APP, span: SPAN_APP };

/** The recipe of a run or a blend of any task, finished or not. */
export async function recipeOfRun(run: RunFiles): Promise<Recipe<RunSettings>> {
  const task = await taskOfRun(run.folder);
  const manifest = await readManifest(run, APP_NAMES[task]);
  if (!manifest) throw new MedalistError('run', `${run.folder} is not a run: it has no run.json. Check the path.`);
  if (task === 'tag') return tagRecipeOf(storedConfig(run, manifest, storedTagSettings));
  if (task === 'span') return spanRecipeOf(storedConfig(run, manifest, storedSpanSettings));
  return recipeOf(storedConfig(run, manifest, storedSettings));
}
