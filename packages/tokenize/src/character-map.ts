import { type Aligned, rewrite } from './aligned.ts';

/**
 * A character with the marks that extend it. Only graphemes under six bytes are ever looked up whole, and for those
 * this agrees with Unicode's segmentation at a fraction of the cost of `Intl.Segmenter`.
 */
const GRAPHEME =
  /\r\n|[\p{Cc}\p{Zl}\p{Zp}]|(?![\u200c\u200d])\p{Cf}|.(?:[\p{Grapheme_Extend}\p{Mc}\p{Emoji_Modifier}\u0e33\u0eb3]|\u200d)*/gsu;
const MAX_WHOLE_GRAPHEME_BYTES = 5;

/**
 * SentencePiece's precompiled character map, applied as Python's `tokenizers` applies it. The blob is the byte length
 * of a Darts-clone double-array trie, the trie, then the replacements as NUL-terminated strings.
 */
export function characterMap(base64: string): (text: Aligned) => Aligned {
  const blob = Buffer.from(base64, 'base64');
  const replacements = blob.subarray(4 + blob.readUInt32LE(0));
  const unitAt = (node: number) => blob.readUInt32LE(4 + 4 * node);
  const childOffset = (unit: number) => (unit >>> 10) << ((unit & 0x200) >>> 6);

  /** The replacement of the shortest prefix of `key` that has one. */
  function lookUp(key: Buffer): string | undefined {
    let node = childOffset(unitAt(0));
    for (const byte of key) {
      node ^= byte;
      const unit = unitAt(node);
      if (byte === 0 || (unit & 0x800000ff) !== byte) return undefined;
      node ^= childOffset(unit);
      if (unit & 0x100) {
        const start = unitAt(node) & 0x7fffffff;
        return replacements.toString('utf8', start, replacements.indexOf(0, start));
      }
    }
    return undefined;
  }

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
