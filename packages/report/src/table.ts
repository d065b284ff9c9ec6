import { type Drawing, element, formatCount, omitted, scrolling, shorten } from './markup.ts';
import type { Cell, Table } from './page.ts';

const MAX_ROWS = 200;
const MAX_COLUMNS = 41;
const MAX_CHARACTERS = 200;

/** A browser may break a long name after these, rather than anywhere. */
const breakable = (text: string) =>
  shorten(text, MAX_CHARACTERS)
    .split(/(?<=[:/,])/)
    .flatMap((part, place) => (place > 0 ? [{ html: '<wbr>' }, part] : [part]));

const isFigure = (cell: Cell | undefined) => typeof cell !== 'string' || /^-?\d[\d.,hms]*( of \d+)?$/.test(cell);

function drawCell(cell: Cell, attributes: Record<string, string>) {
  if (cell === null || typeof cell === 'string') return element('td', breakable(cell ?? ''), attributes);
  if (typeof cell === 'number') return element('td', formatCount(cell), attributes);
  return element('td', cell.share.toFixed(3), {
    class: 'figure share',
    style: `--share:${Math.round(100 * cell.share)}%`,
  });
}

export function drawTable(table: Table): Drawing | null {
  if (table.rows.length === 0) return null;
  const rows = table.rows.slice(0, MAX_ROWS).map((cells) => cells.slice(0, MAX_COLUMNS));
  const header = table.header.slice(0, MAX_COLUMNS);
  const alignment = header.map((_, column): Record<string, string> =>
    column > 0 && rows.every((cells) => isFigure(cells[column])) ? { class: 'figure' } : {},
  );
  const head = header.map((name, column) => element('th', breakable(name), alignment[column]));
  const body = rows.map((cells) =>
    element(
      'tr',
      cells.map((cell, column) => drawCell(cell, alignment[column] ?? {})),
    ),
  );
  const drawn = element('table', [element('thead', element('tr', head)), element('tbody', body)]);
  const cut = omitted(rows.length, table.rows.length) ?? omitted(header.length, table.header.length);
  return {
    ...scrolling(drawn, rows.length, cut),
    span: header.length > 7 ? 'full' : header.length > 3 ? 'half' : undefined,
  };
}
