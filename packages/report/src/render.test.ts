import { at } from '@medalist/core';
import fc from 'fast-check';
import { type DefaultTreeAdapterMap, parse } from 'parse5';
import { expect, test } from 'vitest';
import { type Figure, type Mark, type Page, renderPage } from './index.ts';

type Node = DefaultTreeAdapterMap['node'];

const childrenOf = (node: Node): Node[] => ('childNodes' in node ? node.childNodes : []);
const nodesOf = (node: Node): Node[] => [node, ...childrenOf(node).flatMap(nodesOf)];
const textOf = (node: Node): string => ('value' in node ? node.value : childrenOf(node).map(textOf).join(''));
const named = (page: Node, name: string) => nodesOf(page).filter(({ nodeName }) => nodeName === name);

/** Every element and the names of its attributes, as a browser parses them. */
const structureOf = (page: Node) =>
  nodesOf(page).flatMap((node) =>
    'attrs' in node && node.tagName !== 'wbr' ? [[node.tagName, ...node.attrs.map(({ name }) => name)].join(' ')] : [],
  );

const pageOf = (figures: Figure[], text = 'run'): Page => ({
  ...{ title: text, subtitle: text, warnings: [text], facts: [{ name: text, value: text }] },
  sections: [{ title: text, figures }],
});

/** One figure of each kind, with `text` wherever one takes text, and `count` of whatever one lists. */
function everyFigure(text: string, count: number): Figure[] {
  const [places, about] = [[...Array(count).keys()], { title: text, note: text }];
  const [names, few] = [places.map(() => text), places.slice(0, 100)];
  const marks = few
    .map((start): Mark => ({ start: 2 * start, end: 2 * start + 2, tone: 'wrong', label: text }))
    .slice(0, count - 1);
  const passages = few.map(() => ({ name: text, text: `ab${text}`, marks }));
  const points = places.map((x) => ({ x, y: Math.sin(x) }));
  return [
    { ...about, kind: 'table', header: [text, text], rows: names.map((name) => [name, { share: 0.5 }]) },
    { ...about, kind: 'list', items: [text], folded: true },
    { ...about, kind: 'lines', x: text, y: text, lines: few.map((line) => ({ name: `${line}${text}`, points })) },
    { ...about, kind: 'histogram', x: text, y: text, values: places },
    { ...about, kind: 'bars', unit: text, counts: names.map((name) => [name, 3]) },
    { ...about, kind: 'ranking', metric: text, entries: names.map((name) => ({ name, score: 0.5, folds: few })) },
    { ...about, kind: 'roc', truth: places.map((row) => row % 2), scores: places },
    { ...about, kind: 'scatter', truth: places, predicted: places },
    {
      ...about,
      kind: 'confusion',
      labels: names,
      cells: places.map((truth) => ({ truth, predicted: (7 * truth) % count, count: 2 })),
    },
    {
      ...about,
      kind: 'examples',
      examples: few.map(() => ({ source: text, verdicts: [{ tone: 'right', text }], passages })),
    },
  ];
}

const draw = async (text: string) => parse(await renderPage(pageOf(everyFigure(text, 2), text)));

test.each(['<b>"\'&amp;', '</title><img>', '</text></svg>', '" onload="x', '<!--', ']]><script>'])(
  'the text %s stays text, in HTML and in SVG',
  async (text) => {
    const [page, plain] = [await draw(text), await draw('x'.repeat(text.length))];
    expect(structureOf(page)).toEqual(structureOf(plain));
    for (const name of ['title', 'h1', 'h3', 'td', 'text', 'li']) expect(named(page, name).map(textOf)).toContain(text);
  },
);

test('a page has no script, and refers to no other file', async () => {
  const html = await renderPage(pageOf(everyFigure('text', 2)));
  expect(html.match(/<svg/g)).toHaveLength(7);
  expect(html).not.toMatch(/<script|<link|<img|@import|url\(|src=|href="[^#]/);
});

test('a page stays small, and says what it leaves out', async () => {
  const html = await renderPage(pageOf(everyFigure('😀'.repeat(400), 5000)));
  expect(html.length).toBeLessThan(1_500_000);
  expect(Buffer.from(html).toString() === html).toBe(true);
  for (const note of ['first 200 of 5,000', 'commonest 70 of 5,000', 'rarest 4,931', 'sample of 1,000']) {
    expect(html).toContain(note);
  }
});

test('exactly the marked characters are marked, however long the text and however marks overlap', async () => {
  const text = Array.from({ length: 2000 }, (_, place) => String.fromCharCode(0x4e00 + place)).join('');
  const mark = fc.tuple(fc.nat(text.length - 1), fc.integer({ min: 1, max: 150 })).map(([start, length]): Mark => ({
    start,
    end: Math.min(start + length, text.length),
    tone: 'missed',
    label: 'x',
  }));
  await fc.assert(
    fc.asyncProperty(fc.array(mark, { minLength: 1, maxLength: 6 }), async (marks) => {
      const examples = [{ source: '', verdicts: [], passages: [{ text, marks }] }];
      const article = at(
        named(parse(await renderPage(pageOf([{ kind: 'examples', title: '', examples }]))), 'article'),
        0,
      );
      const isMarked = (_: string, place: number) => marks.some(({ start, end }) => start <= place && place < end);
      expect(named(article, 'mark').map(textOf).join('')).toBe(Array.from(text).filter(isMarked).join(''));
      expect(textOf(article).match(/x/g)).toHaveLength(marks.length);
    }),
    { seed: 1, numRuns: 50 },
  );
});
