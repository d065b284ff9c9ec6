/** The part of a stream that output needs. */
export interface Terminal {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

/** A command's output: lines that stay, and one line of progress beneath them. */
export interface Screen {
  line: (text: string) => void;
  /** Progress of the work called `title`; `share` is null where the total is unknown. */
  progress: (title: string, share: number | null, detail: string) => void;
  /** Takes the bar off the terminal. */
  clear: () => void;
}

const BAR_WIDTH = 16;
const REDRAW_MILLISECONDS = 100;
const PLAIN_LINE_MILLISECONDS = 20_000;
const ERASE_LINE = '\r\x1b[2K';

function bar(share: number): string {
  return '█'.repeat(Math.round(Math.min(share, 1) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
}

/** On a terminal progress is a bar drawn in place. In a log it is each work's first report, then a few lines a minute. */
export function createScreen(terminal: Terminal, now: () => number = () => performance.now()): Screen {
  let last: { title: string; time: number } | undefined;
  let barShown = false;

  function clear(): void {
    if (barShown) terminal.write(ERASE_LINE);
    barShown = false;
  }

  function line(text: string): void {
    clear();
    terminal.write(`${text}\n`);
  }

  function progress(title: string, share: number | null, detail: string): void {
    const pause = terminal.isTTY ? REDRAW_MILLISECONDS : PLAIN_LINE_MILLISECONDS;
    if (last?.title === title && now() - last.time < pause) return;
    last = { title, time: now() };
    if (!terminal.isTTY) {
      line(`${title}: ${detail}`);
      return;
    }
    // A line that wraps cannot be erased, so a narrow terminal loses the bar first and then the end of the text.
    const width = (terminal.columns || 80) - 1;
    const withBar = `${title} ${bar(share ?? 0)} ${detail}`;
    const text = share !== null && withBar.length <= width ? withBar : `${title} ${detail}`;
    terminal.write(ERASE_LINE + text.slice(0, width));
    barShown = true;
  }

  return { line, progress, clear };
}
