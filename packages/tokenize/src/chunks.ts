import { alignedFrom } from './aligned.ts';
import { cached } from './cache.ts';
import type { Definition } from './definition.ts';
import type { Encoding } from './encode.ts';
import { createNormalizer } from './normalize.ts';

/**
 * The fast path for ids alone. Text is cut before each space that follows a non-space, and each chunk's ids are
 * remembered. That is exact when no stage of the tokenizer can look across such a cut.
 */

const SPACE = /\p{White_Space}/u;

function chunksAreIndependent({ normalizer, pre_tokenizer, added_tokens }: Definition): boolean {
  // These two match over any distance; the others rewrite one character and its marks at a time.
  if (normalizer.some((step) => step.type === 'Replace' || step.type === 'Strip')) return false;
  if (pre_tokenizer.some((step) => step.type === 'Metaspace' && step.prepend_scheme === 'first')) return false;
  const normalize = createNormalizer(normalizer);
  const normalized = (text: string) => normalize(alignedFrom(text)).text;
  if (normalized(' ') !== ' ') return false;

  // These two only ever turn white space into white space, so a cut still follows a non-space afterwards.
  const keepsSpacing = normalizer.every((step) => step.type === 'NFC' || step.type === 'Lowercase');
  const crossesCuts = added_tokens.some((token) => {
    if (token.normalized && !keepsSpacing) return token.rstrip || SPACE.test(normalized(token.content));
    return token.rstrip || /\P{White_Space} /u.test(token.content);
  });
  const [first] = pre_tokenizer;
  if (crossesCuts || first === undefined) return false;
  switch (first.type) {
    case 'BertPreTokenizer':
    case 'WhitespaceSplit':
    case 'SpaceSplit':
      return true;
    case 'ByteLevel':
      return first.use_regex && keepsSpacing;
    case 'Metaspace':
      return first.split && keepsSpacing;
  }
}

/** Gives `encode(text).ids`, from the cache wherever that is exact. */
export function createIdsEncoder(
  definition: Definition,
  encode: (text: string) => Encoding,
): (text: string) => number[] {
  if (!chunksAreIndependent(definition)) return (text) => encode(text).ids;
  // Copied, because an array that was pushed to holds spare room.
  const idsOf = cached((chunk) => encode(chunk).ids.slice());
  return (text) => {
    const ids: number[] = [];
    let start = 0;
    for (let cut = text.indexOf(' ', 1); cut >= 0; cut = text.indexOf(' ', cut + 1)) {
      const before = text.charCodeAt(cut - 1);
      if ((before <= 0x20 || before >= 0x7f) && SPACE.test(text.charAt(cut - 1))) continue;
      for (const id of idsOf(text.slice(start, cut))) ids.push(id);
      start = cut;
    }
    for (const id of idsOf(text.slice(start))) ids.push(id);
    return ids;
  };
}
