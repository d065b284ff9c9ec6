// The only way from text to HTML: a string is escaped, and `Markup` is not.

/** How every page begins, by which Medalist tells its own from a user's file of the same name. */
export const PAGE_START = '<!doctype html><html lang="en"><head><meta name="generator" content="Medalist report">';

export interface Markup {
  html: string;
}

export type Content = string | Markup | false | undefined | readonly Content[];

const escape = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

export function toHtml(content: Content): string {
  if (content === false || content === undefined) return '';
  if (typeof content === 'string') return escape(content);
  return 'html' in content ? content.html : content.map(toHtml).join('');
}

export function element(tag: string, content: Content, attributes: Readonly<Record<string, string>> = {}): Markup {
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${escape(value)}"`);
  return { html: `<${tag}${written.join('')}>${toHtml(content)}</${tag}>` };
}

/** The place itself, or the one before if it parts a surrogate pair. */
export const wholeAt = (text: string, place: number) =>
  (text.codePointAt(place - 1) ?? 0) > 0xffff ? place - 1 : place;

/** Cuts out the middle, because names that are alike differ at one of their ends. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = Math.floor((length - 1) / 2);
  return `${text.slice(0, wholeAt(text, head))}…${text.slice(wholeAt(text, text.length - (length - 1 - head)))}`;
}

export const formatCount = (count: number) => count.toLocaleString('en-US');

/** A figure's body, with what it has left out. */
export interface Drawing {
  body: Content;
  omission?: string | undefined;
  /** How much of the page's width it needs. */
  span?: 'half' | 'full' | undefined;
}

export const omitted = (shown: number, all: number, which = 'first') =>
  shown < all ? `Only the ${which} ${formatCount(shown)} of ${formatCount(all)} are shown.` : undefined;

const UNSCROLLED_ROWS = 20;

/** Many rows scroll within their card, which says so since a browser may hide its scroll bar. */
export function scrolling(body: Content, rowCount: number, omission: string | undefined): Drawing {
  if (rowCount <= UNSCROLLED_ROWS) return { body, omission };
  return { body: element('div', body, { class: 'long' }), omission: omission ?? `Scroll for all ${rowCount}.` };
}
