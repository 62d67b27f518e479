import type { InstanceSummary } from "./replies.ts";

const withOptions = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat("en", options).format;
const threeDigits = withOptions({ maximumSignificantDigits: 3 });

export const count = withOptions({ maximumFractionDigits: 0 });
export const tenths = withOptions({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
/** A game's own number, without the noise of binary fractions. */
export const exact = (value: number) => (Number.isInteger(value) ? `${value}` : `${Number(value.toPrecision(7))}`);
export const millis = (ms: number) => `${threeDigits(ms)} ms`;
export const perSecond = (rate: number) => `${threeDigits(rate)}/s`;

export function plural(amount: number, noun: string): string {
  return `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function percent(share: number): string {
  return share > 0 && share < 0.0005 ? "<0.1%" : `${tenths(share * 100)}%`;
}

export function bytes(amount: number): string {
  const units = ["B", "kB", "MB", "GB", "TB"];
  let power = 0;
  while (power < units.length - 1 && amount >= 999.5 * 1000 ** power) power++;
  return `${threeDigits(amount / 1000 ** power)} ${units[power]}`;
}

export const byteRate = (rate: number) => `${bytes(rate)}/s`;

export function accessOf({ pool }: InstanceSummary): string {
  if (pool === null) return "private";
  return pool === "" ? "public" : `pool ${pool}`;
}

export function nameOf({ key, label }: { key: number; label: string | null }): string {
  return label?.trim() ? label : `Player #${key}`;
}
