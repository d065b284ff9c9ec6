// Observable Plot, drawing into a document that no browser holds. It writes text as text nodes, which serialising escapes.
import * as Plot from '@observablehq/plot';
// The same library in one file, which loads five times as fast.
import { parseHTML } from 'linkedom/worker';
import { type Markup, shorten } from './markup.ts';

/** A chart fits a phone as it is, and a laptop has room for three. */
export const WIDTH = 360;
export const FONT_SIZE = 11;

export const BLUE = '#2f63c8';
export const ORANGE = '#d9581e';
export const GREY = '#8b93a1';

interface Drawn {
  outerHTML: string;
  setAttribute(name: string, value: string): void;
}

export function plot(options: Plot.PlotOptions): Markup {
  const { document } = parseHTML('<html></html>') as { document: never };
  const { width = WIDTH } = options;
  const svg = Plot.plot({ document, width, height: 230, marginBottom: 36, ...options }) as Drawn;
  svg.setAttribute(
    'style',
    `font-size:${FONT_SIZE}px;font-family:inherit;width:100%;max-width:${Math.round(1.15 * width)}px`,
  );
  return { html: svg.outerHTML };
}

/** There is no font to measure with. East Asian characters and emoji are square, and capitals are wide. */
function textWidth(text: string): number {
  const widthOf = (character: string) => (character >= '\u2e80' ? 1.05 : /[A-Z@%mw]/.test(character) ? 0.78 : 0.56);
  return FONT_SIZE * Array.from(text, widthOf).reduce((sum, width) => sum + width, 0);
}

/** Names for an axis, each on one line within `room`, and the margin that they need. */
export function fitNames(names: readonly string[], room: number): { shown: string[]; margin: number } {
  const shown = names.map((name) => {
    const fit = (length: number): string => {
      const short = shorten(name, length).replace(/[\s\p{Cc}]+/gu, ' ');
      return textWidth(short) <= room ? short : fit(Math.min(length, short.length) - 1);
    };
    return fit(Math.ceil(room / 5));
  });
  return { shown, margin: Math.ceil(Math.max(0, ...shown.map(textWidth))) + 12 };
}
