import { createHash } from 'node:crypto';

/** Half-open, in a question's source units. */
export interface UnitRange {
  start: number;
  end: number;
}

/** What one annotator marked. With nothing marked, it says that there is no answer. */
export interface Annotation {
  long: UnitRange | null;
  short: readonly UnitRange[];
  yesNo: 'YES' | 'NO' | null;
}

export interface Question {
  id: string;
  /** For messages, such as `train.jsonl, line 12`. */
  where: string;
  question: string;
  /** Plain text. */
  context: string;
  /**
   * Where each unit that the file counts lies in `context`, in UTF-16 units and in order. A stripped tag is empty.
   * Null where the source units are the context's own UTF-16 units.
   */
  units: { starts: Int32Array; ends: Int32Array } | null;
  /** The top-level candidates for the long answer, in order. Null where the layout has no long answers. */
  candidates: readonly UnitRange[] | null;
  /** Null when unlabelled. Empty where there is no answer. */
  annotations: readonly Annotation[] | null;
  /** Questions with the same key share a fold. */
  document: string;
}

/** The key of a document that has no title. */
export function untitledDocument(context: string): string {
  return createHash('sha256').update(context).digest('base64url').slice(0, 22);
}
