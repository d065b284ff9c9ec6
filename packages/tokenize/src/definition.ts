import { z } from 'zod';

/** The parts of `tokenizer.json` that decide ids and offsets. Its stored padding and truncation are not read. */

const id = z.int().nonnegative();

const normalizerStep = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('BertNormalizer'),
    clean_text: z.boolean(),
    handle_chinese_chars: z.boolean(),
    strip_accents: z.boolean().nullish(),
    lowercase: z.boolean(),
  }),
  z.object({ type: z.enum(['NFC', 'NFD', 'NFKC', 'NFKD', 'Lowercase', 'StripAccents']) }),
  z.object({ type: z.literal('Precompiled'), precompiled_charsmap: z.base64().min(1) }),
  z.object({ type: z.literal('Strip'), strip_left: z.boolean(), strip_right: z.boolean() }),
  z.object({
    type: z.literal('Replace'),
    pattern: z.union([z.object({ String: z.string() }), z.object({ Regex: z.string() })]),
    content: z.string(),
  }),
]);

const preTokenizerStep = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['BertPreTokenizer', 'WhitespaceSplit']) }),
  z.object({ type: z.literal('ByteLevel'), add_prefix_space: z.boolean(), use_regex: z.boolean().default(true) }),
  z.object({
    type: z.literal('Metaspace'),
    replacement: z.string().length(1),
    add_prefix_space: z.boolean().default(true),
    prepend_scheme: z.enum(['always', 'first', 'never']).default('always'),
    split: z.boolean().default(true),
  }),
]);

/** A missing step, one step and a `Sequence` of steps all become a flat list. */
function listOf<Step extends z.ZodType>(step: Step, key: string) {
  const flatten = (value: unknown): unknown[] => {
    const members = z.looseObject({ type: z.literal('Sequence') }).safeParse(value).data?.[key];
    if (Array.isArray(members)) return members.flatMap(flatten);
    return value === null || value === undefined ? [] : [value];
  };
  return z.preprocess(flatten, z.array(step));
}

/** Older files leave out the model's type; the other keys give it away. */
function withModelType(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  return { type: 'merges' in value ? 'BPE' : 'unk_id' in value ? 'Unigram' : 'WordPiece', ...value };
}

const model = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('WordPiece'),
    vocab: z.record(z.string(), id),
    unk_token: z.string(),
    continuing_subword_prefix: z.string(),
    max_input_chars_per_word: id,
  }),
  z.object({
    type: z.literal('BPE'),
    vocab: z.record(z.string(), id),
    merges: z.array(z.union([z.string(), z.tuple([z.string(), z.string()]).transform((pair) => pair.join(' '))])),
    unk_token: z.string().nullish(),
    ignore_merges: z.boolean().optional(),
    // Byte-level BPE uses none of these, so a file that does is refused rather than tokenized wrongly.
    continuing_subword_prefix: z.literal('').nullish(),
    end_of_word_suffix: z.literal('').nullish(),
    byte_fallback: z.literal(false).optional(),
    fuse_unk: z.literal(false).optional(),
  }),
  z.object({
    type: z.literal('Unigram'),
    vocab: z.array(z.tuple([z.string(), z.number()])),
    unk_id: id,
    byte_fallback: z.literal(false).optional(),
  }),
]);

const namedId = z.tuple([z.string(), id]);
const trimming = { trim_offsets: z.boolean().default(true), add_prefix_space: z.boolean().default(true) };
const templateItem = z.union([
  z.object({ SpecialToken: z.object({ id: z.string(), type_id: id }) }),
  z.object({ Sequence: z.object({ id: z.enum(['A', 'B']), type_id: id }) }),
]);
const templateWith = (texts: string) =>
  z.array(templateItem).refine(
    (items) =>
      items
        .map((item) => ('Sequence' in item ? item.Sequence.id : ''))
        .sort()
        .join('') === texts,
    'the template must hold each text once',
  );

const postProcessor = z.discriminatedUnion('type', [
  z.object({ type: z.literal('BertProcessing'), cls: namedId, sep: namedId }),
  z.object({ type: z.literal('RobertaProcessing'), cls: namedId, sep: namedId, ...trimming }),
  z.object({
    type: z.literal('TemplateProcessing'),
    single: templateWith('A'),
    pair: templateWith('AB'),
    special_tokens: z.record(z.string(), z.object({ ids: z.array(id) })),
  }),
]);

export const addedToken = z.object({
  id,
  content: z.string().min(1),
  single_word: z.boolean().default(false),
  lstrip: z.boolean().default(false),
  rstrip: z.boolean().default(false),
  normalized: z.boolean().default(false),
});

export const definition = z.object({
  added_tokens: z.array(addedToken).default([]),
  normalizer: listOf(normalizerStep, 'normalizers'),
  pre_tokenizer: listOf(preTokenizerStep, 'pretokenizers'),
  model: z.preprocess(withModelType, model),
  post_processor: postProcessor,
});

export type AddedToken = z.infer<typeof addedToken>;

// The second of each kind comes from an spm.model, where SentencePiece does what `tokenizers` has no step for.
export type NormalizerStep = z.infer<typeof normalizerStep> | { type: 'SentencePieceMap'; map: string };
export type PreTokenizerStep = z.infer<typeof preTokenizerStep> | { type: 'SpaceSplit' };

export interface UnigramRules {
  /** Pieces that no text matches. */
  reservedIds?: number[];
  /** Whether a character without a piece becomes the pieces of its bytes, instead of the unknown one. */
  spellsBytes?: boolean;
}

export interface Definition extends Omit<z.infer<typeof definition>, 'normalizer' | 'pre_tokenizer' | 'model'> {
  normalizer: NormalizerStep[];
  pre_tokenizer: PreTokenizerStep[];
  model: z.infer<typeof model> & UnigramRules;
}

/** The first few reasons why a file was refused. */
export function problemsOf({ issues }: z.ZodError): string {
  return issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
