// Any tokenizer that we read, as the files that both Python's Transformers and @xenova/transformers 2.17 load.
import { join } from 'node:path';
import { at, writeWhole } from '@medalist/core';
import { addedToken, type Definition, type NormalizerStep, type PreTokenizerStep } from './definition.ts';
import { readDefinition } from './folder.ts';
import { templatesOf } from './template.ts';
import { specialId, tableOf } from './vocabulary-table.ts';
import { SPACE_TOKEN } from './word-pieces.ts';

export interface TokenizerOptions {
  /** Where it truncates. */
  maxTokens: number;
  hasTypes: boolean;
  /** For tagging, where the first word too follows a space. `spaceId` is that of a token added for white space. */
  words?: { spaceId: number | undefined } | undefined;
  /** For @xenova/transformers, which among other things gives token types only for the classes that it knows. */
  isForJavaScript?: boolean;
}

function normalizerJson(step: NormalizerStep) {
  if (step.type === 'SentencePieceMap') return { type: 'Precompiled', precompiled_charsmap: step.map };
  return step.type === 'BertNormalizer' ? { ...step, strip_accents: step.strip_accents ?? null } : step;
}

function preTokenizerJson(step: PreTokenizerStep, startsWithSpace: boolean) {
  if (step.type === 'SpaceSplit') return { type: 'WhitespaceSplit' };
  if (step.type === 'ByteLevel') {
    return { ...step, add_prefix_space: step.add_prefix_space || startsWithSpace, trim_offsets: true };
  }
  if (step.type !== 'Metaspace') return step;
  const scheme = startsWithSpace ? 'always' : step.add_prefix_space ? step.prepend_scheme : 'never';
  return { ...step, add_prefix_space: scheme !== 'never', prepend_scheme: scheme };
}

function modelJson({ model }: Definition) {
  if (model.type !== 'Unigram') return model;
  return { type: model.type, unk_id: model.unk_id, vocab: model.vocab, byte_fallback: model.spellsBytes ?? false };
}

function postProcessorJson({ post_processor: post }: Definition, tokens: readonly string[]) {
  if (post.type !== 'TemplateProcessing') return post;
  const specials = Object.entries(post.special_tokens).map(
    ([id, { ids }]) => [id, { id, ids, tokens: ids.map((one) => at(tokens, one)) }] as const,
  );
  return { ...post, special_tokens: Object.fromEntries(specials) };
}

const sequenceOf = (key: string, steps: readonly object[]) =>
  steps.length > 1 ? { type: 'Sequence', [key]: steps } : (steps[0] ?? null);

const replace = (Regex: string, content: string): NormalizerStep => ({ type: 'Replace', pattern: { Regex }, content });

/**
 * Makes WordPiece give raw text the pieces of a tagger's words. Its own cuts differ from theirs mainly in dropping
 * white space, and in "don't".
 */
function withTaggerCuts(definition: Definition, spaceId: number | undefined): Definition {
  const { model, normalizer } = definition;
  const isWordPiece = model.type === 'WordPiece';
  const space = { id: spaceId, content: SPACE_TOKEN, lstrip: true, normalized: isWordPiece };
  const added_tokens = [...definition.added_tokens, ...(spaceId === undefined ? [] : [addedToken.parse(space)])];
  if (!isWordPiece) return { ...definition, added_tokens };
  const negation = replace(String.raw`(?<=\p{L})(?=n['’]t(?!\p{L}))`, ' ');
  if (spaceId === undefined) return { ...definition, normalizer: [negation, ...normalizer] };
  const [blank, recased] = [
    replace(String.raw`\s{2,}|[^\S ]`, ` ${SPACE_TOKEN} `),
    replace(String.raw`\[space\]`, SPACE_TOKEN),
  ];
  return {
    ...{ ...definition, added_tokens, normalizer: [negation, blank, ...normalizer, recased] },
    model: { ...model, vocab: { ...model.vocab, [SPACE_TOKEN]: spaceId } },
  };
}

/** BERT's cuts, but for that token: @xenova/transformers looks for added tokens only before it normalizes. */
const KEEPING_SPACE_TOKEN = {
  ...{ type: 'Split', behavior: 'Removed', invert: true },
  pattern: { Regex: String.raw`\[SPACE\]|[^\s\p{P}$+<=>^\x60|~]+|\S` },
};

function tokenizerJson(definition: Definition, { words, isForJavaScript }: TokenizerOptions) {
  const { model } = definition;
  const keepsSpace = isForJavaScript && words?.spaceId !== undefined;
  const { tokens, isSpecial } = tableOf(definition);
  const steps = definition.pre_tokenizer.map((step) =>
    keepsSpace && step.type === 'BertPreTokenizer' ? KEEPING_SPACE_TOKEN : preTokenizerJson(step, words !== undefined),
  );
  const added = definition.added_tokens.map((token) => ({
    ...token,
    special: at(isSpecial, token.id) === 1 && token.content !== SPACE_TOKEN,
  }));
  return {
    ...{ version: '1.0', truncation: null, padding: null },
    added_tokens: added.sort((a, b) => a.id - b.id),
    normalizer: sequenceOf('normalizers', definition.normalizer.map(normalizerJson)),
    pre_tokenizer: sequenceOf('pretokenizers', steps),
    post_processor: postProcessorJson(definition, tokens),
    decoder:
      model.type === 'WordPiece'
        ? { type: 'WordPiece', prefix: model.continuing_subword_prefix, cleanup: true }
        : (steps.find(({ type }) => type === 'ByteLevel' || type === 'Metaspace') ?? null),
    model: modelJson(definition),
  };
}

/** Python builds a named class's normalizer from these, whatever tokenizer.json says. */
function bertFields({ normalizer }: Definition) {
  const step = normalizer.find((one) => one.type === 'BertNormalizer');
  return {
    tokenizer_class: 'BertTokenizer',
    do_lower_case: step?.lowercase ?? false,
    strip_accents: step?.strip_accents ?? null,
    tokenize_chinese_chars: step?.handle_chinese_chars ?? false,
  };
}

function configJson(definition: Definition, { maxTokens, hasTypes, isForJavaScript }: TokenizerOptions) {
  const { tokens } = tableOf(definition);
  const frame = templatesOf(definition.post_processor).single.flatMap((slot) => ('id' in slot ? slot.id : []));
  const named = (id: number | undefined) => (id === undefined ? undefined : at(tokens, id));
  return {
    ...(isForJavaScript && hasTypes ? bertFields(definition) : { tokenizer_class: 'PreTrainedTokenizerFast' }),
    model_max_length: maxTokens,
    model_input_names: ['input_ids', ...(hasTypes ? ['token_type_ids'] : []), 'attention_mask'],
    padding_side: 'right',
    cls_token: named(frame[0]),
    sep_token: named(frame.at(-1)),
    // The attention mask hides padding, so any token serves.
    pad_token: named(specialId(tokens, '[PAD]') ?? 0),
    unk_token: named(specialId(tokens, '[UNK]')),
    mask_token: named(specialId(tokens, '[MASK]')),
  };
}

/** Writes tokenizer.json and tokenizer_config.json into `folder`, for the tokenizer in `source`. */
export async function writeTokenizer(folder: string, source: string, options: TokenizerOptions): Promise<void> {
  const stored = await readDefinition(source);
  const definition = options.words ? withTaggerCuts(stored, options.words.spaceId) : stored;
  await writeWhole(join(folder, 'tokenizer.json'), JSON.stringify(tokenizerJson(definition, options)));
  const config = JSON.stringify(configJson(definition, options), null, 2);
  await writeWhole(join(folder, 'tokenizer_config.json'), `${config}\n`);
}
