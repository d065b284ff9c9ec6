// Cuts raw text much as spaCy's English tokenizer does, because tagged English data mostly has its tokens: punctuation
// comes off both ends of a run of characters, and what remains is cut inside unless it is an address. Unlike spaCy, it
// keeps a joined emoji whole, cuts at a double quote anywhere, and cuts scripts without spaces into characters.

/** Word `i` is `text.slice(starts[i], ends[i])`. Words are in order and never overlap. */
export interface Words {
  starts: Int32Array;
  ends: Int32Array;
}

const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar']
  .map((script) => String.raw`\p{sc=${script}}`)
  .join('');
const ALONE = String.raw`[${UNSPACED}\p{So}\p{ExtPict}"“”、-〿・ー！-／：-？]`;
const MODIFIER = String.raw`[\p{M}\p{EMod}]|\u200d\p{ExtPict}`;
/** White space is Python's and JavaScript's together. */
const BREAK = new RegExp(String.raw`([\s\x1c-\x1f\x85]+)|\p{RI}{2}|${ALONE}(?:${MODIFIER}){0,16}`, 'gu');

const QUOTES = "'`‘’´‚„«»";
const MARKS = String.raw`…,:;!?¿¡؟()\[\]{}<>_#*&·।،۔؛—–${QUOTES}`;
const PREFIX = new RegExp(String.raw`^(?:\.{2,}|[${MARKS}§%=\p{Sc}]|\+(?!\d))`, 'u');
const UNITS = String.raw`[kcm]?m|[km]?g|lb|oz|ft|mph|km/h|[KMGT]B?|[kmgt]b|[ap]m|[%+\p{Sc}]`;
const SUFFIX = new RegExp(
  String.raw`(?:\.{2,}|['’][sS]|[${MARKS}]|(?<=\d)(?:${UNITS})|(?<=[\d\p{Ll}\p{Lo}\p{M}%²+/\-${MARKS}]|\p{Lu}{2})\.)$`,
  'u',
);
const CLITIC =
  /(?<=\p{L})(?:n['’]t|['’](?:m|re|ve|ll))$|(?<=^(?:i|you|s?he|it|we|they|who|that))['’]d$|(?<=^can)not$/iu;
const INFIX = new RegExp(
  [
    String.raw`\.{2,}|…`,
    String.raw`(?<=\d)[-+*^](?=[\d-])`,
    String.raw`(?<=[\p{Ll}${QUOTES}])\.(?=[\p{Lu}${QUOTES}])`,
    String.raw`(?<=\p{L}),(?=\p{L})`,
    String.raw`(?<=[\p{L}\d])(?:-{1,3}|[–—~:<>=/])(?=\p{L})`,
  ].join('|'),
  'gu',
);
const ABBREVIATION = new RegExp(
  '^(?:(?:[A-Z]\\.){1,4}|[a-z]\\.|e\\.g\\.|i\\.e\\.|[ap]\\.m\\.|Ph\\.D\\.|and/or|[:;]-?[()]|' +
    '(?:Mrs?|Ms|Dr|Prof|St|Mt|Jr|Gen|Gov|Rev|Sen|Rep|Inc|Ltd|Co|Corp|Bros|vs|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec)\\.)$',
);
const ADDRESS =
  /^(?:[\w+.-]{2,20}:\/\/|(?:[^@]{1,64}@)?(?:[\p{L}\d][\p{L}\d_-]{0,62}\.){1,8}\p{Ll}{2,24}(?:$|[:/?#]))/u;
/** Affixes are sought this far from an end, which keeps the time linear in a run of any length. */
const REACH = 16;

/** Where one run of characters is cut, in order, ending with its length. */
function cutsOf(run: string): number[] {
  const [front, back]: [number[], number[]] = [[], []];
  let [start, end] = [0, run.length];
  const isOpen = () => end - start > REACH || (start < end && !ABBREVIATION.test(run.slice(start, end)));
  while (isOpen()) {
    const prefix = PREFIX.exec(run.slice(start, Math.min(end, start + REACH)))?.[0];
    if (prefix === undefined) break;
    front.push((start += prefix.length));
  }
  while (isOpen()) {
    const tail = run.slice(Math.max(start, end - REACH), end);
    const suffix = (SUFFIX.exec(tail) ?? CLITIC.exec(tail))?.[0];
    if (suffix === undefined) break;
    back.push(end);
    end -= suffix.length;
  }
  const core = run.slice(start, end);
  if (isOpen() && !ADDRESS.test(core)) {
    for (const { index, 0: infix } of core.matchAll(INFIX)) front.push(start + index, start + index + infix.length);
  }
  return [...front, end, ...back.reverse()];
}

/** Every character is in one word, except a single space after a word. Other white space is a word of its own. */
export function splitWords(text: string): Words {
  const [starts, ends]: [number[], number[]] = [[], []];
  let done = 0;
  function addUpTo(end: number): void {
    if (end <= done) return;
    starts.push(done);
    ends.push((done = end));
  }
  function addRun(end: number): void {
    const [start, run] = [done, text.slice(done, end)];
    if (/[^a-z]/i.test(run) || CLITIC.test(run)) for (const cut of cutsOf(run)) addUpTo(start + cut);
    else addUpTo(end);
  }
  for (const { index, 0: found, 1: space } of text.matchAll(BREAK)) {
    addRun(index);
    if (index > 0 && space?.startsWith(' ')) done++;
    addUpTo(index + found.length);
  }
  addRun(text.length);
  return { starts: Int32Array.from(starts), ends: Int32Array.from(ends) };
}
