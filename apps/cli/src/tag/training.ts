// What `train --task tag` and the library's `trainTagger` share.
import { documentLayout } from '@medalist/data';
import type { Context, RunRequest } from '@medalist/workflow';
import { announceJob, type JobWith, requestOf } from '../training.ts';
import { chooseTagDefaults } from './defaults.ts';
import { describeLayout, optionsOf, type TagColumns, tagRecipeOf, type TagRunConfig } from './recipe.ts';

export async function requestTagger(job: JobWith<TagColumns>, context: Context): Promise<RunRequest<TagRunConfig>> {
  const { data, columns } = job;
  const { line } = context.screen;
  announceJob(job, context);
  const layout = await documentLayout(data.train, { ...optionsOf(columns), labels: 'required' });
  line(`Task: tag. The file holds ${describeLayout(layout)}.`);
  const { settings, reasons } = await chooseTagDefaults(job, context);
  if (reasons !== null) line(reasons);
  return requestOf(job, tagRecipeOf(columns), { ...settings, ...columns });
}
