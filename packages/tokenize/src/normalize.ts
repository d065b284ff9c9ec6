import { type Aligned, derive, literal, mapCharacters, rewrite } from './aligned.ts';
import { characterMap, longestMatchMap } from './character-map.ts';
import type { NormalizerStep } from './definition.ts';

/**
 * The normalizers of Python's `tokenizers`, on aligned text. The library's own keep no offsets, and differ in ids on
 * non-Latin marks, final sigma, astral Chinese characters and the character map.
 */
export type Normalize = (text: Aligned) => Aligned;

const CONTROL = /(?![\t\n\r])[\p{Cc}\p{Cf}\p{Co}\ufffd]/gu;
const UNUSUAL_SPACE = /[^\P{White_Space} ]/gu;
// The range from U+2B920 starts 256 characters later than in Google's BERT; `tokenizers` is the reference.
const CHINESE =
  /[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu;

const remove = (text: Aligned, pattern: RegExp) => mapCharacters(text, pattern, () => '');

/** One character at a time, as Rust does it: a word's last capital sigma becomes σ, not ς. */
function lowercase(text: Aligned): Aligned {
  const lowered = text.text.replaceAll('Σ', 'σ').toLowerCase();
  if (lowered.length === text.text.length) return { ...text, text: lowered };
  return mapCharacters(text, /\p{Changes_When_Lowercased}/gu, (character) => character.toLowerCase());
}

function decompose(text: Aligned, form: 'NFD' | 'NFKD'): Aligned {
  const decomposed = text.text.normalize(form);
  if (decomposed === text.text) return text;
  // Taking the whole text's form also puts neighbouring marks in canonical order.
  return { ...mapCharacters(text, /\P{ASCII}/gu, (character) => character.normalize(form)), text: decomposed };
}

/** A composed character is aligned with its first part. */
function compose(text: Aligned): Aligned {
  return derive(text, (emit) => {
    let position = 0;
    for (const character of text.text.normalize('NFC')) {
      emit(character, position);
      position += character.normalize('NFD').length;
    }
  });
}

function bertNormalizer(step: Extract<NormalizerStep, { type: 'BertNormalizer' }>): Normalize {
  return (source) => {
    let text = source;
    if (step.clean_text) text = mapCharacters(remove(text, CONTROL), UNUSUAL_SPACE, () => ' ');
    if (step.handle_chinese_chars) text = mapCharacters(text, CHINESE, (character) => ` ${character} `);
    if (step.strip_accents ?? step.lowercase) text = remove(decompose(text, 'NFD'), /\p{Mn}/gu);
    return step.lowercase ? lowercase(text) : text;
  };
}

function normalizerOf(step: NormalizerStep): Normalize {
  switch (step.type) {
    case 'BertNormalizer':
      return bertNormalizer(step);
    case 'Precompiled':
      return characterMap(step.precompiled_charsmap);
    case 'SentencePieceMap':
      return longestMatchMap(step.map);
    case 'Lowercase':
      return lowercase;
    case 'StripAccents':
      return (text) => remove(text, /\p{M}/gu);
    case 'NFD':
      return (text) => decompose(text, 'NFD');
    case 'NFKD':
      return (text) => decompose(text, 'NFKD');
    case 'NFC':
      return (text) => compose(decompose(text, 'NFD'));
    case 'NFKC':
      return (text) => compose(decompose(text, 'NFKD'));
    case 'Strip':
      return (source) => {
        const text = step.strip_left ? remove(source, /^\p{White_Space}+/gu) : source;
        return step.strip_right ? remove(text, /(?<!\p{White_Space})\p{White_Space}+$/gu) : text;
      };
    case 'Replace': {
      const pattern = new RegExp('Regex' in step.pattern ? step.pattern.Regex : literal(step.pattern.String), 'gu');
      return (text) =>
        rewrite(text, pattern, (match, index, emit) => emit(step.content, Math.max(0, index + match.length - 1)));
    }
  }
}

export function createNormalizer(steps: readonly NormalizerStep[]): Normalize {
  const normalizers = steps.map(normalizerOf);
  return (source) => normalizers.reduce((text, normalize) => normalize(text), source);
}
