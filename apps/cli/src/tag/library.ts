// Tagging from code. Like the rest of the library, it prints nothing.
import { resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import { documentOf, joinWords, type LocatedEntity, locateEntities, type TaggedDocument } from '@medalist/data';
import { type Metrics, openTagger, runFiles, type TagConfig, tagConfig } from '@medalist/workflow';
import { z } from 'zod';
import { type LoadOptions, prepareJob, type TrainOptions } from '../library.ts';
import { trainRequest } from '../training.ts';
import { findEntities } from './predict.ts';
import { openTagged } from './recipe.ts';
import { requestTagger } from './training.ts';

export interface TrainTaggerOptions extends Omit<TrainOptions, 'text' | 'label' | 'settings'> {
  /** The column of text or tokens, and that of spans or tags, where their names are not the usual ones. */
  text?: string;
  label?: string;
  /** Whatever `--set` takes. The rest is chosen from the data. */
  settings?: Partial<TagConfig>;
}

export interface TrainTaggerResult {
  /** The run's absolute path, for `loadTagger`. */
  folder: string;
  /** Entity F1, precision and recall on the held-out documents, in all and by type. */
  scores: Metrics['tagging'];
}

export async function trainTagger(options: TrainTaggerOptions): Promise<TrainTaggerResult> {
  const { text = null, label = null, id = null } = options;
  const { job, context } = await prepareJob(options, tagConfig);
  const columns = { textColumn: text, labelColumn: label, idColumn: id };
  const metrics = await trainRequest(await requestTagger({ ...job, columns }, context), job, context);
  return { folder: job.run.folder, scores: metrics.tagging };
}

/** Raw text, or words that are read as if joined by spaces. */
export type TagInput = string | { tokens: readonly string[] };

export interface FoundEntity extends LocatedEntity {
  /** `start` and `end` count code points, as files do. These count UTF-16 units, as `slice` does. */
  utf16Start: number;
  utf16End: number;
  firstWord: number;
  /** One past its last word. */
  endWord: number;
}

export interface EntityTagger {
  types: readonly string[];
  /** Many inputs in one call are much faster than one at a time. */
  tag(inputs: readonly TagInput[]): Promise<FoundEntity[][]>;
  tag(input: TagInput): Promise<FoundEntity[]>;
  /** Frees the weights. */
  close(): void;
}

function toDocument(input: unknown, place: number): TaggedDocument {
  const source = { id: String(place), where: `Input ${place + 1}` };
  if (typeof input === 'string') return documentOf(input, source);
  const tokens = z.object({ tokens: z.array(z.string()) }).safeParse(input).data?.tokens;
  if (tokens) return { ...source, ...joinWords(tokens), tags: null };
  throw new MedalistError('input', `${source.where} is not what a tagger reads. Give a string, or { tokens: [...] }.`);
}

/** Loads a tag run or a blend. It needs nothing outside its folder, and no network. */
export async function loadTagger(folder: string, { log }: Pick<LoadOptions, 'log'> = {}): Promise<EntityTagger> {
  const opened = await openTagged(runFiles(resolve(folder)));
  const tagger = await openTagger({}, opened, { note: (text) => log?.(text), resident: true });
  let isClosed = false;

  function tag(inputs: readonly TagInput[]): Promise<FoundEntity[][]>;
  function tag(input: TagInput): Promise<FoundEntity[]>;
  async function tag(given: unknown): Promise<FoundEntity[] | FoundEntity[][]> {
    if (isClosed) throw new MedalistError('run', `The tagger of ${folder} is closed. Load it again.`);
    const documents = (Array.isArray(given) ? given : [given]).map(toDocument);
    const found = (await findEntities(tagger, documents)).map((entities, place) => {
      const document = at(documents, place);
      return locateEntities(document, entities).map((located, index) => {
        const { firstWord, endWord } = at(entities, index);
        const [utf16Start, utf16End] = [at(document.starts, firstWord), at(document.ends, endWord - 1)];
        return { ...located, utf16Start, utf16End, firstWord, endWord };
      });
    });
    return Array.isArray(given) ? found : at(found, 0);
  }

  function close(): void {
    if (!isClosed) tagger.close();
    isClosed = true;
  }

  return { types: tagger.types, tag, close };
}
