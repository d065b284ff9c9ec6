// What `train --task span` and the library's `trainAnswerer` share.
import { questionLayout } from '@medalist/data';
import type { Context, RunRequest } from '@medalist/workflow';
import { announceJob, type JobWith, requestOf } from '../training.ts';
import { chooseSpanDefaults } from './defaults.ts';
import { describeLayout, optionsOf, type SpanColumns, spanRecipeOf, type SpanRunConfig } from './recipe.ts';

export async function requestAnswerer(job: JobWith<SpanColumns>, context: Context): Promise<RunRequest<SpanRunConfig>> {
  const { line } = context.screen;
  announceJob(job, context);
  const layout = await questionLayout(job.data.train, { ...optionsOf(job.columns), labels: 'required' });
  line(`Task: span. The file holds ${describeLayout(layout)}.`);
  const { settings, reasons } = await chooseSpanDefaults(job, context);
  if (reasons !== null) line(reasons);
  const config = { ...settings, ...job.columns };
  return requestOf(job, spanRecipeOf(config), config);
}
