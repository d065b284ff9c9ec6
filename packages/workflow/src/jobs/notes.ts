// What a job says of itself, for its parent and for `status`. Whether it is finished is read from the run alone.
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { readJson, writeJson } from '../json.ts';
import { type Job, jobFiles, type Launch } from './launch.ts';

const noteSchema = z.object({
  /** `diverged` is a failure of the settings themselves, and `killed` one that the worker could not report. */
  state: z.enum(['running', 'done', 'stopped', 'skipped', 'failed', 'diverged', 'killed']),
  detail: z.string(),
});

export type Note = z.infer<typeof noteSchema>;

export async function readNote(launch: Launch, { number }: Job): Promise<Note | null> {
  const path = jobFiles(launch, number).note;
  return existsSync(path) ? readJson(path, noteSchema, 'run') : null;
}

/** A note that cannot be written must cost no training, and hide no cause. */
export function writeNote(launch: Launch, { number }: Job, note: Note): Promise<void> {
  return writeJson(jobFiles(launch, number).note, note).catch(() => undefined);
}
