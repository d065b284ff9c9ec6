// What a page says. Every string here is plain text, and every list may be of any length: drawing escapes and cuts them.

/** A count, a score between 0 and 1 that also gets a bar, or text. Null is an empty cell. */
export type Cell = number | { share: number } | string | null;

export interface Table {
  kind: 'table';
  header: readonly string[];
  /** The most important first. */
  rows: readonly (readonly Cell[])[];
}

export interface Axes {
  x: string;
  y: string;
}

/** Lines of one name share a colour. */
export interface Line {
  name: string;
  dashed?: boolean;
  /** `x` is a whole number, such as an epoch. */
  points: readonly { x: number; y: number | null }[];
}

export interface Lines extends Axes {
  kind: 'lines';
  lines: readonly Line[];
}

export interface Histogram extends Axes {
  kind: 'histogram';
  values: ArrayLike<number>;
}

export interface Bars {
  kind: 'bars';
  unit: string;
  counts: readonly (readonly [name: string, count: number])[];
}

/** Each name's score, among those of its folds. */
export interface Ranking {
  kind: 'ranking';
  metric: string;
  entries: readonly { name: string; score: number | null; folds: readonly (number | null)[] }[];
}

export interface Roc {
  kind: 'roc';
  /** 1 for a positive, and otherwise 0. Both occur. */
  truth: ArrayLike<number>;
  scores: ArrayLike<number>;
}

export interface Scatter {
  kind: 'scatter';
  truth: ArrayLike<number>;
  predicted: ArrayLike<number>;
}

export interface ConfusionCell {
  truth: number;
  predicted: number;
  count: number;
}

export interface Confusion {
  kind: 'confusion';
  labels: readonly string[];
  /** Those that are not empty. */
  cells: readonly ConfusionCell[];
}

/** A stretch of a text, half-open and in UTF-16 units. Marks may overlap. */
export interface Mark {
  start: number;
  end: number;
  tone: 'right' | 'missed' | 'wrong' | 'context';
  label: string;
}

export interface Passage {
  name?: string;
  text: string;
  marks?: readonly Mark[];
}

export interface Example {
  /** Which row it is. */
  source: string;
  verdicts: readonly { tone: Mark['tone']; text: string }[];
  passages: readonly Passage[];
}

/** The only kind of figure that quotes the data. */
export interface Examples {
  kind: 'examples';
  examples: readonly Example[];
}

export type Chart = Lines | Histogram | Bars | Ranking | Roc | Scatter | Confusion;

export type Figure = (Chart | Table | Examples | { kind: 'list'; items: readonly string[] }) & {
  title: string;
  note?: string;
  /** It starts closed, behind its title. */
  folded?: boolean;
};

/** A figure with nothing in it is left out, and so is a section with no figure. */
export interface Section {
  title: string;
  figures: readonly Figure[];
}

export interface Page {
  title: string;
  subtitle: string;
  /** What the reader must know before trusting a number. */
  warnings: readonly string[];
  facts: readonly { name: string; value: string }[];
  sections: readonly Section[];
}
