// Arrow and Parquet store dates, times and decimals as integers. A Date or a float would round them.
import { JsonText } from './json-text.ts';

const SECONDS_PER_DAY = 86_400n;

/** `units / 10 ** scale` */
export function formatDecimal(units: bigint, scale: number): JsonText {
  if (scale <= 0) return new JsonText(String(units * 10n ** BigInt(-scale)));
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  return new JsonText(`${units < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`);
}

/**
 * ISO 8601 without a zone, from a count of `10 ** -scale` seconds since 1970. A count beyond any date, which some
 * databases use for "never", stays a count.
 */
export function formatTimestamp(units: bigint, scale: number): string {
  const perSecond = 10n ** BigInt(scale);
  const fraction = ((units % perSecond) + perSecond) % perSecond;
  const date = new Date(Number((units - fraction) / perSecond) * 1000);
  if (Number.isNaN(date.getTime())) return String(units);
  const seconds = date.toISOString().slice(0, -'.000Z'.length);
  return fraction === 0n ? seconds : `${seconds}.${String(fraction).padStart(scale, '0').replace(/0+$/, '')}`;
}

export function formatDate(days: number): string {
  return formatTimestamp(BigInt(days) * SECONDS_PER_DAY, 0).replace(/T.*/, '');
}

export function formatTimeOfDay(units: bigint, scale: number): string {
  return formatTimestamp(units, scale).replace(/.*T/, '');
}
