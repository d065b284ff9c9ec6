import { messageOf, writeWhole } from '@medalist/core';
import { type Page, renderPage } from '@medalist/report';
import { type Context, shownPath } from '../cli/context.ts';
import type { RunFiles } from '../run/layout.ts';
import { checkReplaceable, isOurPage, removeReport } from './file.ts';
import { readRunRecord, type ReportJob } from './record.ts';
import { runPage } from './run-page.ts';

export async function writePage(path: string, page: Page): Promise<void> {
  const html = await renderPage(page);
  checkReplaceable(path);
  await writeWhole(path, html);
}

/** Draws a run's `report.html` again. A failure is only told, since the run is whole without it. */
export async function refreshReport<Config>(
  job: ReportJob<Config>,
  { screen }: Pick<Context, 'screen'>,
): Promise<void> {
  try {
    // First, so that a failure leaves no page with an earlier score.
    await removeReport(job.run);
    await writePage(job.run.report, await runPage(await readRunRecord(job)));
  } catch (error) {
    screen.line(`No report was written: ${messageOf(error)}`);
  }
}

export function reportLines({ report }: RunFiles, context: Context): string[] {
  return isOurPage(report) ? [`Report: ${shownPath(context, report)}`] : [];
}
