export interface Finding {
  /** `note` is worth reading but does not stop training. */
  readonly status: 'ok' | 'note' | 'FAIL';
  readonly topic: string;
  /** What was found and, unless all is well, what to do. */
  readonly text: string;
}

const STATUS_WIDTH = 6;
const TOPIC_WIDTH = 14;

/** Lines set under the text column. */
export function indented(text: string): string {
  return text.replace(/^/gm, ' '.repeat(STATUS_WIDTH + TOPIC_WIDTH));
}

export function formatFinding({ status, topic, text }: Finding): string {
  return `${status.padEnd(STATUS_WIDTH)}${topic.padEnd(TOPIC_WIDTH)}${indented(text).trimStart()}`;
}
