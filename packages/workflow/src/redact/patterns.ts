// Details that their shape gives away. Every repeat that can fail is bounded, so the time is linear in the text.

export const PATTERN_KINDS = ['email', 'url', 'phone', 'id'] as const;
export type PatternKind = (typeof PATTERN_KINDS)[number];

/** In UTF-16 units. */
export interface PatternMatch {
  kind: PatternKind;
  start: number;
  end: number;
}

const { raw } = String;
/** Not every letter, since Chinese text runs straight into an address. */
const LETTERS = raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}`;
const EMAIL = raw`[${LETTERS}\d_][${LETTERS}\d._%+'-]{0,63}@(?:[${LETTERS}\d-]{1,63}\.){1,8}[${LETTERS}]{2,24}`;

const URL_REST = raw`[^\s<>"“”\u3000-\u303f\uff00-\uffef\ud800-\udfff]`;
const HOST = raw`(?<![\w@.-])(?:[A-Za-z\d][A-Za-z\d-]{0,62}\.){1,6}`;
const URL_START = raw`(?:[Hh]ttps?|HTTPS?|ftp)://|\b(?:www|WWW)\.(?=\w)|${HOST}[a-z]{2,12}/`;

const NUMBER_START = raw`(?<![\w+]|\d[.,-])(?!\d{4}-\d\d-\d\d(?![\d-])|\d\d?[.-]\d\d?[.-]\d{4}(?!\d))`;
const GAP = raw`[ \u00a0.-]`;
const MORE_DIGITS = raw`(?:[ \u00a0.()-]{0,2}\d)`;
const PHONES = [
  raw`\(?\+\d${MORE_DIGITS}{6,14}`,
  raw`(?:(?:00)?1${GAP})?(?:\(\d{2,4}\)${GAP}?\d{3,5}${GAP}?|\d{3}${GAP}\d{3,4}${GAP})\d{4}`,
  raw`\(?0\d${MORE_DIGITS}{7,11}`,
  raw`\(\d{2,4}\)${GAP}?\d{3}${GAP}\d{3}`,
  // Without an area code. A round number is more likely the end of a range.
  raw`[2-9]\d\d-\d\d(?!00)\d\d`,
];
/** Not where all groups are short, like a list of scores, or round, like an amount. */
const SPACED_GROUPS = raw`(?=(?:\d\d ){0,3}\d{3})\d{2,3}(?: (?!000)\d{2,5}){2,5}`;
const IDS = [
  raw`[A-Z]{2}\d\d(?: [A-Z\d]{4}){2,7}(?: \d{1,3})?`,
  raw`(?!(?:(?:19|20)\d\d ){3})\d{4}(?: \d{4}){3}|\d{3} \d\d \d{4}`,
  raw`(?:[\da-fA-F]{1,4}:){7}[\da-fA-F]{1,4}`,
  raw`(?:\d{1,3}\.){3}\d{1,3}(?!\.\d)`,
];
const QUANTITY = /^(?:\d+\.\d+|\d{4}-\d{4}|\d{1,3}(?:\.\d{3})+|[\d-]*000|\d+-?[a-z]{1,12})$/;

/** A run of letters and digits is a code if it has many digits, and does not read as an amount or a range of years. */
function codeLength(run: string): number {
  const digits = run.replace(/\D/g, '').length;
  return digits >= (/[a-z]/i.test(run) ? 5 : 7) && !QUANTITY.test(run) ? run.length : 0;
}

/** Without the sentence's own punctuation. A closing bracket stays if the address opened one. */
function urlLength(url: string): number {
  const closers = `.,;:!?'’*»${url.includes('(') ? '' : ')'}${url.includes('[') ? '' : ']'}`;
  let length = url.length;
  while (closers.includes(url.charAt(length - 1))) length--;
  return length;
}

/** Of two matches of the same characters, the earlier here gives the kind. */
const PATTERNS: readonly { kind: PatternKind; pattern: RegExp; keep?: (found: string) => number }[] = [
  { kind: 'email', pattern: new RegExp(EMAIL, 'gu') },
  { kind: 'url', pattern: new RegExp(`(?:${URL_START})${URL_REST}*`, 'g'), keep: urlLength },
  { kind: 'url', pattern: new RegExp(raw`${HOST}(?:com|org|net|edu|gov|io|co)(?:\.[a-z]{2})?\b`, 'g') },
  { kind: 'id', pattern: /(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])/g },
  {
    kind: 'phone',
    pattern: new RegExp(raw`${NUMBER_START}(?:${PHONES.join('|')})(?: ?(?:x|ext\.? ?)\d{1,6})?(?!\d)`, 'g'),
  },
  { kind: 'id', pattern: new RegExp(raw`${NUMBER_START}(?:${IDS.join('|')})(?!\w)`, 'g') },
  { kind: 'phone', pattern: new RegExp(raw`${NUMBER_START}${SPACED_GROUPS}(?!\d)`, 'g') },
  {
    kind: 'id',
    pattern: new RegExp(raw`${NUMBER_START}(?<![$€£-])[A-Za-z\d]+(?:-[A-Za-z\d]+|\.\d+){0,12}`, 'g'),
    keep: codeLength,
  },
];

/** In order. Stretches that overlap become one, which is otherwise like the longest of them, or the first of those. */
export function mergeOverlaps<Stretch extends { start: number; end: number }>(
  stretches: readonly Stretch[],
): Stretch[] {
  const groups: { start: number; end: number; longest: Stretch }[] = [];
  for (const stretch of [...stretches].sort((a, b) => a.start - b.start)) {
    const { start, end } = stretch;
    const last = groups.at(-1);
    if (!last || last.end <= start) groups.push({ start, end, longest: stretch });
    else {
      last.end = Math.max(last.end, end);
      if (end - start > last.longest.end - last.longest.start) last.longest = stretch;
    }
  }
  return groups.map(({ start, end, longest }) => ({ ...longest, start, end }));
}

/** In order and apart. The digits in a URL are no phone number, even where only phone numbers are asked for. */
export function findPatterns(text: string, kinds: readonly PatternKind[] = PATTERN_KINDS): PatternMatch[] {
  const matches: PatternMatch[] = [];
  for (const { kind, pattern, keep } of PATTERNS) {
    for (const { index, 0: found } of text.matchAll(pattern)) {
      const length = keep?.(found) ?? found.length;
      if (length > 0) matches.push({ kind, start: index, end: index + length });
    }
  }
  return mergeOverlaps(matches).filter(({ kind }) => kinds.includes(kind));
}
