import { at, MedalistError } from '@medalist/core';
import { type Aligned, derive, rewrite } from './aligned.ts';

/**
 * A character with the marks that extend it. Only graphemes under six bytes are ever looked up whole, and for those
 * this agrees with Unicode's segmentation at a fraction of the cost of `Intl.Segmenter`.
 */
const GRAPHEME =
  /\r\n|[\p{Cc}\p{Zl}\p{Zp}]|(?![\u200c\u200d])\p{Cf}|.(?:[\p{Grapheme_Extend}\p{Mc}\p{Emoji_Modifier}\u0e33\u0eb3]|\u200d)*/gsu;
const MAX_WHOLE_GRAPHEME_BYTES = 5;

interface Rule {
  byteLength: number;
  replacement: string;
}

/**
 * Reads SentencePiece's precompiled character map: the byte length of a Darts-clone double-array trie, the trie, then
 * the replacements as NUL-terminated strings. The result gives the rules that match at `start`, shortest first.
 */
function ruleFinder(base64: string): (bytes: Buffer, start: number) => Rule[] {
  const blob = Buffer.from(base64, 'base64');
  const replacements = blob.subarray(4 + blob.readUInt32LE(0));
  const unitCount = Math.floor((blob.length - replacements.length - 4) / 4);
  function unitAt(node: number): number {
    if (node >= 0 && node < unitCount) return blob.readUInt32LE(4 + 4 * node);
    throw new MedalistError('model', "The tokenizer's character map is damaged. Download or copy its files again.");
  }
  const childOffset = (unit: number) => (unit >>> 10) << ((unit & 0x200) >>> 6);

  return (bytes, start) => {
    const rules: Rule[] = [];
    let node = childOffset(unitAt(0));
    for (let index = start; index < bytes.length; index++) {
      const byte = at(bytes, index);
      node ^= byte;
      const unit = unitAt(node);
      if (byte === 0 || (unit & 0x800000ff) !== byte) break;
      node ^= childOffset(unit);
      if (unit & 0x100) {
        const from = unitAt(node) & 0x7fffffff;
        const replacement = replacements.toString('utf8', from, replacements.indexOf(0, from));
        rules.push({ byteLength: index + 1 - start, replacement });
      }
    }
    return rules;
  };
}

/** The map as SentencePiece applies it: at each place, the longest rule. */
export function longestMatchMap(base64: string): (text: Aligned) => Aligned {
  const rulesAt = ruleFinder(base64);
  return (source) =>
    derive(source, (emit) => {
      const bytes = Buffer.from(source.text);
      for (let [index, start] = [0, 0]; index < source.text.length;) {
        const rule = rulesAt(bytes, start).at(-1);
        const matched = rule
          ? bytes.toString('utf8', start, start + rule.byteLength)
          : String.fromCodePoint(source.text.codePointAt(index) ?? 0);
        emit(rule?.replacement ?? matched, index, index + matched.length - 1);
        index += matched.length;
        start += Buffer.byteLength(matched);
      }
    });
}

/** The map as Python's `tokenizers` applies it: to each grapheme, the shortest rule. */
export function characterMap(base64: string): (text: Aligned) => Aligned {
  const rulesAt = ruleFinder(base64);
  const lookUp = (key: Buffer) => rulesAt(key, 0)[0]?.replacement;

  return (text) =>
    rewrite(text, GRAPHEME, (grapheme, index, emit) => {
      const bytes = Buffer.from(grapheme);
      const whole = bytes.length <= MAX_WHOLE_GRAPHEME_BYTES ? lookUp(bytes) : undefined;
      let position = index;
      if (whole === undefined) {
        for (const character of grapheme) {
          emit(lookUp(Buffer.from(character)) ?? character, position);
          position += character.length;
        }
        return;
      }
      // Old and new characters pair up in order; surplus new ones belong to the last old one.
      for (const character of whole) {
        emit(character, position);
        position = Math.min(position + 1, index + grapheme.length - 1);
      }
    });
}
