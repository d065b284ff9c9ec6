export function formatCount(count: number): string {
  return Math.round(count).toLocaleString('en-US');
}

/** Such as `1 row` or `2,048 rows`. */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as `42s`, `3m07s` or `1h05m`. */
export function formatDuration(seconds: number): string {
  const whole = Math.round(seconds);
  const minutes = Math.floor(whole / 60);
  const padded = (value: number) => String(value % 60).padStart(2, '0');
  if (minutes === 0) return `${whole}s`;
  return minutes < 60 ? `${minutes}m${padded(whole)}s` : `${Math.floor(minutes / 60)}h${padded(minutes)}m`;
}

export function formatScore(score: number | null): string {
  return score === null ? 'undefined' : score.toFixed(4);
}
