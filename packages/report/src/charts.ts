import { at } from '@medalist/core';
import * as Plot from '@observablehq/plot';
import { type Drawing, element, formatCount, omitted, scrolling, shorten } from './markup.ts';
import type { Axes, Bars, Histogram, Lines, Ranking, Roc, Scatter } from './page.ts';
import { BLUE, fitNames, GREY, ORANGE, plot } from './plot.ts';
import { binsOf, rocPoints, spread } from './statistics.ts';

const COLOURS = [BLUE, ORANGE, '#2a9d6f', '#9b59c9', '#c9a11a', '#25a9c4', '#e06aa6', '#8a6240', '#5b6470', '#7fae2a'];
const MAX_LINE_POINTS = 60;
const MAX_DOTTED_POINTS = 15;
const MAX_SCATTER_POINTS = 1000;
const MAX_BARS = 70;
const MAX_FOLD_DOTS = 20;
const ROW_HEIGHT = 16;

function axes({ x, y }: Axes, more: Pick<Plot.PlotOptions, 'x' | 'y'> = {}): Plot.PlotOptions {
  return {
    marginTop: 26,
    marginLeft: 56,
    x: { label: shorten(x, 48), labelAnchor: 'center', labelArrow: 'none', ticks: 6, ...more.x },
    y: { label: shorten(y, 48), labelArrow: 'none', grid: true, nice: true, ticks: 5, tickSize: 0, ...more.y },
  };
}

/** Plot would print a lone value with all its digits, and a count as 2.5. */
const valueTicks = (value: number) => String(Number(value.toPrecision(5)));
const countTicks = (count: number) =>
  Number.isInteger(count) ? count.toLocaleString('en-US', { notation: 'compact' }) : '';

export function drawLines(chart: Lines): Drawing | null {
  const drawn = chart.lines
    .map((line) => ({ ...line, points: line.points.filter(({ y }) => Number.isFinite(y)) }))
    .filter(({ points }) => points.length > 0);
  if (drawn.length === 0) return null;
  const allNames = [...new Set(drawn.map(({ name }) => name))];
  const names = allNames.slice(0, COLOURS.length);
  const lines = drawn
    .filter(({ name }) => names.includes(name))
    .map((line) => ({ ...line, points: spread(line.points, MAX_LINE_POINTS) }));
  const marks = lines.flatMap(({ name, dashed, points }) => {
    const stroke = at(COLOURS, names.indexOf(name));
    const title = ({ y }: { y: number }) => `${shorten(name, 60)}: ${y.toPrecision(4)}`;
    return [
      Plot.line(points, { x: 'x', y: 'y', stroke, strokeWidth: 1.5, strokeDasharray: dashed ? '4 3' : undefined }),
      points.length <= MAX_DOTTED_POINTS
        ? Plot.dot(points, { x: 'x', y: 'y', r: 2.5, stroke, fill: dashed ? 'white' : stroke, title })
        : null,
    ];
  });
  const places = [...new Set(lines.flatMap(({ points }) => points.map(({ x }) => x)))];
  const x = { inset: 10, tickFormat: formatCount, ...(places.length <= 12 && { ticks: places }) };
  const keys = names.map((name, place) => element('li', shorten(name, 40), { style: `--key:${at(COLOURS, place)}` }));
  return {
    body: [
      plot({ ...axes(chart, { x, y: { tickFormat: valueTicks } }), marks }),
      element('ul', keys, { class: 'keys' }),
    ],
    omission: omitted(names.length, allNames.length),
  };
}

export function drawHistogram(chart: Histogram): Drawing | null {
  const bins = binsOf(chart.values);
  if (bins.length === 0) return null;
  const title = ({ count }: { count: number }) => formatCount(count);
  const bars = Plot.rectY(bins, { x1: 'start', x2: 'end', y2: 'count', y1: 0, fill: BLUE, insetRight: 0.5, title });
  const isByWholeNumber = bins.every(({ start, end }) => end - start === 1 && Number.isInteger(start + 0.5));
  const x = isByWholeNumber ? { tickFormat: (value: number) => (Number.isInteger(value) ? String(value) : '') } : {};
  return { body: plot({ ...axes(chart, { x, y: { tickFormat: countTicks } }), marks: [bars, Plot.ruleY([0])] }) };
}

/** One row for each name. Rows go by number, since two names can be equal once they are shortened. */
function namedRows(names: readonly string[], rowHeight: number): Plot.PlotOptions {
  const { shown, margin } = fitNames(names, 190);
  return {
    ...{ marginLeft: margin, marginTop: 4, height: rowHeight * names.length + 42 },
    y: { domain: [...names.keys()], label: null, tickSize: 0, tickFormat: (row: number) => at(shown, row) },
  };
}

export function drawBars({ counts, unit }: Bars): Drawing | null {
  if (counts.length === 0) return null;
  const shown = counts.toSorted((a, b) => b[1] - a[1]).slice(0, MAX_BARS);
  const rows = shown.map(([name, count], row) => ({ row, count, title: shorten(name, 200) }));
  const body = plot({
    ...namedRows(
      shown.map(([name]) => name),
      shown.length > 12 ? ROW_HEIGHT : 1.5 * ROW_HEIGHT,
    ),
    ...{ marginRight: 52, marginBottom: 36 },
    x: { label: unit, labelAnchor: 'center', labelArrow: 'none', ticks: 3, tickFormat: countTicks },
    marks: [
      Plot.barX(rows, { x: 'count', y: 'row', fill: BLUE, title: 'title' }),
      Plot.text(rows, {
        x: 'count',
        y: 'row',
        text: rows.map(({ count }) => formatCount(count)),
        textAnchor: 'start',
        dx: 4,
      }),
    ],
  });
  return scrolling(body, shown.length, omitted(shown.length, counts.length, 'commonest'));
}

export function drawRanking({ entries, metric }: Ranking): Drawing | null {
  const scored = entries.filter(({ score }) => score !== null);
  if (scored.length === 0) return null;
  const shown = scored.slice(0, MAX_BARS);
  const rows = shown.map(({ score }, row) => ({ row, score, text: score?.toFixed(4) }));
  const folds = shown.flatMap((entry, row) => entry.folds.slice(0, MAX_FOLD_DOTS).map((score) => ({ row, score })));
  const layout = namedRows(
    shown.map(({ name }) => name),
    1.6 * ROW_HEIGHT,
  );
  const body = plot({
    ...{ ...layout, marginRight: 54, y: { ...layout.y, type: 'point', grid: true } },
    x: { label: metric, labelAnchor: 'center', labelArrow: 'none', ticks: 3, inset: 8, tickFormat: valueTicks },
    marks: [
      Plot.dot(folds, { x: 'score', y: 'row', r: 2.5, stroke: GREY, strokeWidth: 1 }),
      Plot.dot(rows, { x: 'score', y: 'row', r: 4.5, fill: BLUE }),
      Plot.text(rows, { y: 'row', text: 'text', frameAnchor: 'right', textAnchor: 'start', dx: 6 }),
    ],
  });
  return { body, omission: omitted(shown.length, scored.length) };
}

/** A chart whose axes share a scale, with the diagonal. */
function square(names: Axes, domain: [number, number], mark: Plot.Markish): Drawing {
  const diagonal = Plot.line(
    domain.map((end) => [end, end]),
    { stroke: GREY, strokeDasharray: '4 3', strokeWidth: 1 },
  );
  const scale = { domain, nice: true, grid: true, ticks: 5 };
  return { body: plot({ ...axes(names, { x: scale, y: scale }), height: 320, marks: [diagonal, mark] }) };
}

export function drawRoc(chart: Roc): Drawing {
  const curve = Plot.line(rocPoints(chart), { x: 'x', y: 'y', stroke: BLUE, strokeWidth: 2 });
  return square({ x: 'false positive rate', y: 'true positive rate' }, [0, 1], curve);
}

export function drawScatter({ truth, predicted }: Scatter): Drawing | null {
  if (truth.length === 0) return null;
  const [x, y] = [spread(truth, MAX_SCATTER_POINTS), spread(predicted, MAX_SCATTER_POINTS)];
  const dots = Plot.dot(x, { x, y, r: 2.2, fill: BLUE, fillOpacity: x.length > 200 ? 0.35 : 0.7 });
  return {
    ...square({ x: 'true value', y: 'prediction' }, [Math.min(...x, ...y), Math.max(...x, ...y)], dots),
    omission: x.length < truth.length ? `An even sample of ${formatCount(x.length)} rows.` : undefined,
  };
}
