import type { Page } from './page.ts';

export { type EventLog, openEventLog, readScalars } from './events.ts';
export { PAGE_START } from './markup.ts';
export type {
  Cell,
  Confusion,
  ConfusionCell,
  Example,
  Figure,
  Line,
  Mark,
  Page,
  Passage,
  Ranking,
  Section,
} from './page.ts';
export { countConfusions } from './statistics.ts';

/** One HTML file that needs no other, and no script. The plotting library loads here, so that no command starts slower. */
export async function renderPage(page: Page): Promise<string> {
  return (await import('./render.ts')).render(page);
}
