// What `train --task tag` and the library's `trainTagger` share.
import { documentLayout } from '@medalist/data';
import { type Context, formatDuration, type Metrics, shownPath, trainRun } from '@medalist/workflow';
import type { TrainingJob } from '../training.ts';
import { chooseTagDefaults } from './defaults.ts';
import { describeLayout, optionsOf, type TagColumns, tagRecipeOf } from './recipe.ts';

export async function trainTagOnFiles(
  job: Omit<TrainingJob, 'columns'> & { columns: TagColumns },
  context: Context,
): Promise<Metrics> {
  const { data, columns, run, overwrite, onlyFold, signal } = job;
  const { line } = context.screen;
  line(`Reading ${shownPath(context, data.train)}. Run folder: ${shownPath(context, run.folder)}`);
  line(
    `Task: tag. The file holds ${describeLayout(await documentLayout(data.train, { ...optionsOf(columns), labels: 'required' }))}.`,
  );
  const { settings, reasons } = await chooseTagDefaults(job, context);
  if (reasons !== null) line(reasons);
  signal?.throwIfAborted();
  const request = {
    app: tagRecipeOf(columns),
    config: { ...settings, ...columns },
    data,
    sample: false,
    run,
    overwrite,
  };
  const metrics = await trainRun(request, { onlyFold, signal }, context);
  line(['', `Trained in ${formatDuration(metrics.seconds)}.`, ...metrics.notes].join('\n'));
  return metrics;
}
