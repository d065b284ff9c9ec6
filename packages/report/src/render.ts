import { drawBars, drawHistogram, drawLines, drawRanking, drawRoc, drawScatter } from './charts.ts';
import { drawConfusion } from './confusion.ts';
import { drawExamples } from './examples.ts';
import { type Drawing, element, type Markup, PAGE_START, shorten, toHtml } from './markup.ts';
import type { Figure, Page } from './page.ts';
import { STYLE } from './style.ts';
import { drawTable } from './table.ts';

/** The policy is a second guard: were any text not escaped, a browser would still run and fetch nothing. */
const HEAD =
  '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">' +
  `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">` +
  `<style>${STYLE}</style>`;

const MAX_NAME = 120;
const MAX_SENTENCES = 600;

function draw(figure: Figure): Drawing | null {
  switch (figure.kind) {
    case 'lines':
      return drawLines(figure);
    case 'histogram':
      return drawHistogram(figure);
    case 'bars':
      return drawBars(figure);
    case 'ranking':
      return drawRanking(figure);
    case 'roc':
      return drawRoc(figure);
    case 'scatter':
      return drawScatter(figure);
    case 'confusion':
      return drawConfusion(figure);
    case 'table':
      return drawTable(figure);
    case 'examples':
      return drawExamples(figure);
    case 'list': {
      const items = figure.items.map((item) => element('li', shorten(item, MAX_SENTENCES)));
      return items.length > 0 ? { body: element('ul', items) } : null;
    }
  }
}

const paragraph = (text: string, kind: string) => element('p', shorten(text, MAX_SENTENCES), { class: kind });

function card(figure: Figure): Markup[] {
  const drawing = draw(figure);
  if (!drawing) return [];
  const note = [figure.note ?? [], drawing.omission ?? []].flat().join(' ');
  const content = [
    element(figure.folded ? 'summary' : 'h3', shorten(figure.title, MAX_NAME)),
    note !== '' && paragraph(note, 'note'),
    element('div', drawing.body, { class: 'body' }),
  ];
  return [element(figure.folded ? 'details' : 'div', content, { class: `card ${drawing.span ?? ''}`.trim() })];
}

export function render({ title, subtitle, warnings, facts, sections }: Page): string {
  const drawn = sections
    .map((section, place) => ({
      id: `part-${place}`,
      name: shorten(section.title, MAX_NAME),
      cards: section.figures.flatMap(card),
    }))
    .filter(({ cards }) => cards.length > 0);
  const tiles = facts.map(({ name, value }) =>
    element('div', [element('dt', shorten(name, MAX_NAME)), element('dd', shorten(value, MAX_NAME))]),
  );
  const main = element('main', [
    element('h1', shorten(title, MAX_NAME)),
    paragraph(subtitle, 'note'),
    warnings.map((warning) => paragraph(warning, 'warning')),
    element('dl', tiles),
    element(
      'nav',
      drawn.map(({ id, name }) => element('a', name, { href: `#${id}` })),
    ),
    drawn.map(({ id, name, cards }) =>
      element('section', [element('h2', name), element('div', cards, { class: 'cards' })], { id }),
    ),
  ]);
  const name = toHtml(element('title', shorten(title, MAX_NAME)));
  return `${PAGE_START}${HEAD}${name}</head><body>${main.html}</body></html>\n`;
}
