// SentencePiece's own model file, which is all that DeBERTa-v3 ships.
import { readFile, stat } from 'node:fs/promises';
import { MedalistError, messageOf } from '@medalist/core';
import { z } from 'zod';
import { type Definition, problemsOf } from './definition.ts';

/** The fields of SentencePiece's ModelProto that decide ids. */
const SCHEMA = `
  syntax = "proto2";
  message Piece { optional string text = 1; optional float score = 2; optional int32 kind = 3; }
  message Trainer { optional int32 modelType = 3; optional bool byteFallback = 35; }
  message Normalizer {
    optional bytes characterMap = 2; optional bool addDummyPrefix = 3;
    optional bool removeExtraWhitespaces = 4; optional bool escapeWhitespaces = 5;
  }
  message Model { repeated Piece pieces = 1; optional Trainer trainer = 2; optional Normalizer normalizer = 3; }`;

const KINDS = { normal: 1, unknown: 2, control: 3, userDefined: 4, unused: 5, byte: 6 };
const UNIGRAM = 1;
/** The largest vocabularies, of 250,000 pieces, take 5 MB. */
const MAX_BYTES = 16e6;
const MAX_PIECES = 1e6;
/** SentencePiece's own limit when it trains. */
const MAX_PIECE_CHARACTERS = 512;
const SPACE_MARK = '▁';

const piece = z.object({
  // Words are split at spaces before the search, so it would never find such a piece.
  text: z
    .string()
    .min(1)
    .max(2 * MAX_PIECE_CHARACTERS)
    .refine((text) => !text.includes(SPACE_MARK, 1), 'a piece spans a space'),
  score: z.number().default(0),
  kind: z.enum(KINDS).default(KINDS.normal),
});
const isOn = z.literal(true).optional();
const holdsItsTrie = (map: Buffer) => map.length === 0 || (map.length > 4 && 4 + map.readUInt32LE(0) <= map.length);

const model = z
  .object({
    pieces: z.array(piece),
    trainer: z.object({
      modelType: z.literal(UNIGRAM, 'only Unigram models are read').optional(),
      byteFallback: z.boolean().default(false),
    }),
    normalizer: z.object({
      characterMap: z
        .base64()
        .refine((map) => holdsItsTrie(Buffer.from(map, 'base64')), 'it is cut short')
        .default(''),
      addDummyPrefix: isOn,
      removeExtraWhitespaces: isOn,
      escapeWhitespaces: isOn,
    }),
  })
  .refine(({ pieces }) => pieces.some(({ kind }) => kind === KINDS.unknown), 'it has no unknown piece')
  .refine(
    ({ pieces, trainer }) => !trainer.byteFallback || pieces.filter(({ kind }) => kind === KINDS.byte).length === 256,
    'it lacks a piece for some byte',
  );

async function decode(path: string): Promise<unknown> {
  const { default: protobuf } = await import('protobufjs');
  const type = protobuf.parse(SCHEMA).root.lookupType('Model');
  const found = await stat(path);
  if (!found.isFile() || found.size > MAX_BYTES) throw new Error(`the limit is a file of ${MAX_BYTES / 1e6} MB`);
  const message = type.decode(await readFile(path));
  if ('pieces' in message && Array.isArray(message.pieces) && message.pieces.length > MAX_PIECES) {
    throw new Error(`the limit is ${MAX_PIECES.toLocaleString('en')} pieces`);
  }
  return type.toObject(message, { bytes: String });
}

async function readModel(path: string): Promise<z.output<typeof model>> {
  const fields = await decode(path).catch((cause: unknown) => {
    throw new MedalistError('model', `Cannot read ${path}: ${messageOf(cause)}. Download or copy it again.`, {
      cause,
    });
  });
  const result = model.safeParse(fields);
  if (result.success) return result.data;
  throw new MedalistError(
    'model',
    `${path} is not a SentencePiece model that Medalist supports (${problemsOf(result.error)}). ` +
      "Download it again, or put the model's tokenizer.json beside it.",
  );
}

/** The steps that give SentencePiece's ids. */
export async function readSentencePiece(path: string) {
  const { pieces, trainer, normalizer } = await readModel(path);
  const idsOf = (...kinds: number[]) => pieces.flatMap(({ kind }, id) => (kinds.includes(kind) ? id : []));
  return {
    normalizer: normalizer.characterMap ? [{ type: 'SentencePieceMap', map: normalizer.characterMap }] : [],
    pre_tokenizer: [
      { type: 'SpaceSplit' },
      { type: 'Metaspace', replacement: SPACE_MARK, add_prefix_space: true, prepend_scheme: 'always', split: true },
    ],
    model: {
      type: 'Unigram',
      vocab: pieces.map(({ text, score }): [string, number] => [text, score]),
      unk_id: pieces.findIndex(({ kind }) => kind === KINDS.unknown),
      reservedIds: idsOf(KINDS.unknown, KINDS.control, KINDS.unused, KINDS.byte),
      spellsBytes: trainer.byteFallback,
    },
  } satisfies Partial<Definition>;
}
