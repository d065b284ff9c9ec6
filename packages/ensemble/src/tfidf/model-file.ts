import { at, MedalistError, messageOf } from '@medalist/core';
import {
  type ArrowRow,
  outputWidth,
  readArrow,
  type Target,
  targetSchema,
  toBatches,
  writeArrow,
} from '@medalist/data';
import { z } from 'zod';
import type { Part, TfidfModel } from './model.ts';
import { analyzerSchema } from './terms.ts';
import { featureCount, indexTerms } from './vocabulary.ts';

const FORMAT_VERSION = 1;

/** One row for the model of all rows, then one for each group. */
const SCHEMA = {
  /** JSON, as in `layoutSchema`. */
  layout: 'text',
  /** Each vocabulary's idf, then each head's weights and intercepts. */
  numbers: 'list<float32>',
} as const;

const headerSchema = z.object({ targets: z.array(targetSchema), fieldCount: z.int().min(1) });

const layoutSchema = z.object({
  group: z.string().nullable(),
  vocabularies: z.array(z.object({ field: z.int().min(0), analyzer: analyzerSchema, terms: z.array(z.string()) })),
  /** Each head's outputs. */
  heads: z.array(z.array(z.int().min(0)).readonly().nullable()),
});

function encodePart(group: string | null, { vocabularies, heads }: Part): ArrowRow<typeof SCHEMA> {
  const layout: z.infer<typeof layoutSchema> = {
    group,
    vocabularies: vocabularies.map(({ field, analyzer, indexOfTerm }) => ({
      field,
      analyzer,
      terms: [...indexOfTerm.keys()],
    })),
    heads: heads.map((head) => head?.outputs ?? null),
  };
  const runs = [
    ...vocabularies.map(({ idf }) => idf),
    ...heads.flatMap((head) => (head ? [head.weights, head.intercepts] : [])),
  ];
  const numbers = new Float32Array(runs.reduce((total, run) => total + run.length, 0));
  let end = 0;
  for (const run of runs) {
    numbers.set(run, end);
    end += run.length;
  }
  return { layout: JSON.stringify(layout), numbers };
}

function decodePart(layout: z.infer<typeof layoutSchema>, numbers: Float32Array, targets: readonly Target[]): Part {
  let end = 0;
  const take = (count: number) => numbers.subarray(end, (end += count));
  const vocabularies = layout.vocabularies.map(({ field, analyzer, terms }) => ({
    field,
    analyzer,
    indexOfTerm: indexTerms(terms),
    idf: take(terms.length),
  }));
  const heads = targets.map((target, index) => {
    const outputs = at(layout.heads, index);
    if (!outputs) return null;
    if (outputs.some((output) => output >= outputWidth(target))) throw new Error(`"${target.name}" lacks labels`);
    return { outputs, weights: take(featureCount(vocabularies) * outputs.length), intercepts: take(outputs.length) };
  });
  if (end !== numbers.length) throw new Error(`it has ${numbers.length} numbers where ${end} belong`);
  return { vocabularies, heads };
}

type EncodedPart = ArrowRow<typeof SCHEMA>;

function* encodeParts({ overall, groups }: TfidfModel): Generator<EncodedPart> {
  yield encodePart(null, overall);
  for (const [group, part] of groups) yield encodePart(group, part);
}

function decodeModel(header: unknown, parts: readonly { layout: string; numbers: Float32Array }[]): TfidfModel {
  const { targets, fieldCount } = headerSchema.parse(header);
  const groups = new Map<string, Part>();
  let overall: Part | undefined;
  for (const { layout: text, numbers } of parts) {
    const layout = layoutSchema.parse(JSON.parse(text));
    if (layout.group === null) overall = decodePart(layout, numbers, targets);
    else groups.set(layout.group, decodePart(layout, numbers, targets));
  }
  if (!overall) throw new Error('it lacks the model of all rows');
  return { targets, fieldCount, overall, groups };
}

const jsonSchema = z.object({
  format: z.literal(FORMAT_VERSION),
  header: z.unknown(),
  parts: z.array(
    z.object({ layout: z.string(), numbers: z.array(z.number()).transform((all) => Float32Array.from(all)) }),
  ),
});

/** For a small model that is kept inside another file. */
export function tfidfToJson(model: TfidfModel): z.input<typeof jsonSchema> {
  const parts = Array.from(encodeParts(model), ({ layout, numbers }) => ({ layout, numbers: Array.from(numbers) }));
  return { format: FORMAT_VERSION, header: { targets: model.targets, fieldCount: model.fieldCount }, parts };
}

export function tfidfFromJson(json: unknown): TfidfModel {
  const { header, parts } = jsonSchema.parse(json);
  return decodeModel(header, parts);
}

export async function writeTfidf(path: string, model: TfidfModel): Promise<void> {
  const { targets, fieldCount } = model;
  const metadata = { tfidfFormat: String(FORMAT_VERSION), header: JSON.stringify({ targets, fieldCount }) };
  await writeArrow(path, { schema: SCHEMA, metadata }, toBatches(SCHEMA, encodeParts(model)));
}

export async function readTfidf(path: string): Promise<TfidfModel> {
  // The version is read before any column, because another format may have other columns.
  const { tfidfFormat, header = '' } = (await readArrow(path, {})).metadata;
  if (tfidfFormat !== String(FORMAT_VERSION)) {
    const problem =
      tfidfFormat === undefined
        ? 'not a TF-IDF model. Check the path.'
        : `a TF-IDF model in format ${tfidfFormat}, but this version reads format ${FORMAT_VERSION}. Update Medalist.`;
    throw new MedalistError('model', `${path}: ${problem}`);
  }
  const { layout: layouts, numbers } = (await readArrow(path, SCHEMA)).columns;
  try {
    const parts = layouts.map((layout, row) => ({
      layout,
      numbers: numbers.values.subarray(at(numbers.offsets, row), at(numbers.offsets, row + 1)),
    }));
    return decodeModel(JSON.parse(header), parts);
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause);
    throw new MedalistError('model', `${path}: a damaged TF-IDF model (${problem}). Train it again.`, { cause });
  }
}
