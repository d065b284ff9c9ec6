// The windows that one training learns from.
import { at, createRandom, shuffled } from '@medalist/core';
import type { AnswerType, PieceRange, SpanRow, SpanTarget } from './rows.ts';
import type { SpanSettings } from './settings.ts';
import { cutContext, placesOf, type SpanWindow, targetsOf, toWindow, type Windowing } from './windows.ts';

export interface WindowLabel {
  /** Its question's, for messages. */
  name: string;
  type: AnswerType;
  places: [start: number, end: number];
}

export interface Sample {
  windows: SpanWindow[];
  labels: WindowLabel[];
  /** Kept or not. */
  answerlessCount: number;
}

interface SampleJob {
  sizes: Windowing;
  settings: Pick<SpanSettings, 'answerlessShare' | 'answerlessChoice'>;
  seed: number;
  signal?: AbortSignal;
}

/** How much of the question each range has. A piece counts for less the more of the ranges have it. */
function similarities({ question, context }: SpanRow, ranges: readonly PieceRange[]): number[] {
  const asked = new Set(question);
  const shared = ranges.map(({ from, to }) => [...new Set(context.subarray(from, to).filter((id) => asked.has(id)))]);
  const counts = new Map<number, number>();
  for (const id of shared.flat()) counts.set(id, (counts.get(id) ?? 0) + 1);
  return shared.map((ids) => ids.reduce((sum, id) => sum + Math.log((ranges.length + 1) / (counts.get(id) ?? 1)), 0));
}

/**
 * Every window with an answer, and `answerlessShare` of the others, at least one. Each question gives its own part of
 * those, so only the chosen windows are ever held.
 */
export async function sampleWindows(
  rows: AsyncIterable<SpanRow> | Iterable<SpanRow>,
  { sizes, settings: { answerlessShare, answerlessChoice }, seed, signal }: SampleJob,
): Promise<Sample> {
  const random = createRandom(seed, 'answerless windows');
  const sample: Sample = { windows: [], labels: [], answerlessCount: 0 };
  function keep(row: SpanRow, range: PieceRange, target: SpanTarget): void {
    const window = toWindow(row, range, sizes);
    sample.windows.push(window);
    sample.labels.push({ name: row.name, type: target.type, places: placesOf(target, window) });
  }

  // Systematic sampling: a window is due whenever the running share passes a whole number.
  const phase = random();
  const due = () => Math.floor(phase + answerlessShare * sample.answerlessCount);
  let spare: Parameters<typeof keep> | undefined;
  for await (const row of rows) {
    signal?.throwIfAborted();
    if (!row.target) continue;
    const ranges = cutContext(row, sizes);
    const targets = targetsOf(row.target, ranges);
    const answerless = shuffled(ranges.keys(), random).filter((index) => at(targets, index).type === 'none');
    const before = due();
    sample.answerlessCount += answerless.length;
    const quota = due() - before;
    if (answerlessChoice === 'similar' && quota < answerless.length) {
      const scores = similarities(row, ranges);
      answerless.sort((a, b) => at(scores, b) - at(scores, a));
    }
    const dropped = new Set(answerless.slice(quota));
    ranges.forEach((range, index) => {
      if (!dropped.has(index)) keep(row, range, at(targets, index));
    });
    const [first] = dropped;
    if (first !== undefined) spare ??= [row, at(ranges, first), at(targets, first)];
  }
  if (spare && due() === 0) keep(...spare);
  return sample;
}
