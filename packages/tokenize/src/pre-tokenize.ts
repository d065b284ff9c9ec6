import { type Aligned, derive, literal, mapCharacters, matchesOf } from './aligned.ts';
import type { PreTokenizerStep } from './definition.ts';

/** Splits normalized text into words, the units that the sub-word model sees. */
export type PreTokenize = (text: Aligned) => Aligned[];

// JavaScript's \s takes in U+FEFF and leaves out U+0085; Rust's white space is Unicode's.
const BERT_WORD = /[^\p{White_Space}\p{P}!-/:-@[-`{-~]+|\P{White_Space}/gu;
const NON_SPACE = /\P{White_Space}+/gu;
const BETWEEN_SPACES = /[^ ]+/g;
const BYTE_LEVEL_WORD =
  /'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\p{White_Space}\p{L}\p{N}]+|\p{White_Space}+(?!\P{White_Space})|\p{White_Space}+/gu;

/** GPT-2's alphabet: a printable byte stands for itself, and the others take the code points from 256 on, in order. */
function byteSymbol(byte: number): string {
  if (byte <= 0x20) return String.fromCharCode(0x100 + byte);
  if (byte >= 0x7f && byte <= 0xa0) return String.fromCharCode(0x121 + byte - 0x7f);
  return String.fromCharCode(byte === 0xad ? 0x143 : byte);
}

function spellBytes(word: Aligned): Aligned {
  // Most words are ASCII behind a space, and there each character keeps its place.
  if (/^[ -~]*$/.test(word.text)) return { ...word, text: word.text.replaceAll(' ', byteSymbol(0x20)) };
  return mapCharacters(word, /[^!-~]/gu, (character) => Array.from(Buffer.from(character), byteSymbol).join(''));
}

function withPrefix(text: Aligned, prefix: string): Aligned {
  if (text.text.startsWith(prefix)) return text;
  return derive(text, (emit) => {
    emit(prefix, 0);
    for (let index = 0; index < text.text.length; index++) emit(text.text.charAt(index), index);
  });
}

function preTokenizerOf(step: PreTokenizerStep): PreTokenize {
  switch (step.type) {
    case 'BertPreTokenizer':
      return (text) => matchesOf(text, BERT_WORD);
    case 'WhitespaceSplit':
      return (text) => matchesOf(text, NON_SPACE);
    case 'SpaceSplit':
      return (text) => matchesOf(text, BETWEEN_SPACES);
    case 'ByteLevel':
      return (source) => {
        const text = step.add_prefix_space ? withPrefix(source, ' ') : source;
        return (step.use_regex ? matchesOf(text, BYTE_LEVEL_WORD) : [text]).map(spellBytes);
      };
    case 'Metaspace': {
      const mark = literal(step.replacement);
      const word = new RegExp(`${mark}[^${mark}]*|[^${mark}]+`, 'gu');
      const scheme = step.add_prefix_space ? step.prepend_scheme : 'never';
      return (source) => {
        let text = { ...source, text: source.text.replaceAll(' ', step.replacement) };
        if (scheme === 'always' || (scheme === 'first' && text.starts[0] === 0)) {
          text = withPrefix(text, step.replacement);
        }
        return step.split ? matchesOf(text, word) : [text];
      };
    }
  }
}

export function createPreTokenizer(steps: readonly PreTokenizerStep[]): PreTokenize {
  const splitters = steps.map(preTokenizerOf);
  return (text) => splitters.reduce((words, split) => words.flatMap(split), [text]);
}
