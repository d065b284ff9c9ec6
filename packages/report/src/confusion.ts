import { at } from '@medalist/core';
import * as Plot from '@observablehq/plot';
import { type Drawing, element, formatCount, shorten } from './markup.ts';
import type { Confusion } from './page.ts';
import { BLUE, fitNames, FONT_SIZE, ORANGE, plot, WIDTH } from './plot.ts';
import { mergeRareLabels, rowTotals } from './statistics.ts';

const MAX_LABELS = 70;
/** What a laptop has for a figure that takes the page's width. */
const PAGE_WIDTH = 1160;
const TITLE_ROOM = 18;

function countWithin(size: number, count: number): string {
  if (size > 50 || count < 1000) return formatCount(count);
  return count.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: size < 24 ? 1 : 2 });
}

/** A wide matrix scrolls on a phone, where shrinking it would leave nothing to read. */
export function drawConfusion(given: Confusion): Drawing | null {
  if (given.cells.length === 0) return null;
  const matrix = mergeRareLabels(given, MAX_LABELS);
  const { labels } = matrix;
  const totals = rowTotals(matrix);
  const { shown, margin } = fitNames(labels, labels.length > 6 ? 215 : 110);
  const marginLeft = margin + TITLE_ROOM;
  const sizeWithin = (width: number) => Math.floor((width - marginLeft) / labels.length);
  const size = sizeWithin(WIDTH) >= 28 ? Math.min(sizeWithin(WIDTH), 110) : Math.min(sizeWithin(PAGE_WIDTH), 30);
  const isUpright = margin - 8 <= size;
  const marginTop = (isUpright ? 22 : margin) + TITLE_ROOM;
  const cells = matrix.cells.map(({ truth, predicted, count }) => {
    const share = count / at(totals, truth);
    const pair = [truth, predicted].map((label) => shorten(at(labels, label), 60)).join(' → ');
    return {
      ...{ truth, predicted, fill: truth === predicted ? BLUE : ORANGE, ink: share > 0.6 ? 'white' : 'currentColor' },
      opacity: Number((0.08 + 0.92 * share ** 0.75).toFixed(2)),
      text: countWithin(size, count),
      title: `${pair}: ${formatCount(count)} (${Math.round(100 * share)}%)`,
    };
  });
  const axis = {
    ...{ domain: [...labels.keys()], padding: 0, tickSize: 0, tickPadding: 5, grid: labels.length > 12 },
    tickFormat: (label: number) => at(shown, label),
  };
  const place = { x: 'predicted', y: 'truth' };
  const width = marginLeft + size * labels.length + 1;
  const fontSize = Math.min(FONT_SIZE + 1, Math.max(0.42 * size, 7));
  const svg = plot({
    ...{ width, height: marginTop + size * labels.length + 1, marginLeft, marginTop, marginRight: 1, marginBottom: 1 },
    x: { ...axis, axis: 'top', label: 'predicted', tickRotate: isUpright ? 0 : -90 },
    y: { ...axis, label: 'true' },
    ...{ color: { type: 'identity' }, opacity: { type: 'identity' } },
    marks: [
      Plot.frame({ strokeOpacity: 0.2 }),
      Plot.cell(cells, { ...place, fill: 'white' }),
      Plot.cell(cells, { ...place, fill: 'fill', fillOpacity: 'opacity', title: 'title', inset: 0.5 }),
      Plot.text(cells, { ...place, text: 'text', fill: 'ink', fontSize, pointerEvents: 'none' }),
    ],
  });
  const merged = given.labels.length - labels.length + 1;
  return {
    body: width > WIDTH ? element('div', svg, { style: `min-width:${Math.round(0.85 * width)}px` }) : svg,
    span: width > 640 ? 'full' : width > 1.2 * WIDTH ? 'half' : undefined,
    omission: merged > 1 ? `The rarest ${formatCount(merged)} labels count as one.` : undefined,
  };
}
