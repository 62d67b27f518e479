import type { Bandwidth, FieldCost, RangeUse, TypeCost } from "../replies.ts";

/** A row's figures, in whole tenths, so that those on the page add up exactly. */
export interface Amount {
  rateTenths: number;
  percentTenths: number;
}

export interface TypeEntry {
  type: TypeCost;
  amount: Amount;
  fields: { field: FieldCost; amount: Amount }[];
}

export interface Ledger {
  total: Amount;
  overhead: Amount;
  /** The dearest first, as are their fields. */
  types: TypeEntry[];
}

const NOTHING: Amount = { rateTenths: 0, percentTenths: 0 };

/**
 * Rounds each part down, and then those with the largest fractions up until they make the whole. No part moves by a
 * whole unit, so parts that don't add up to the whole still won't.
 */
function apportion(parts: number[], whole: number): number[] {
  const short = whole - parts.reduce((sum, part) => sum + Math.floor(part), 0);
  const byFraction = parts
    .map((part, index) => ({ index, fraction: part % 1 }))
    .sort((a, b) => b.fraction - a.fraction);
  const raised = new Set(byFraction.slice(0, Math.max(short, 0)).map(({ index }) => index));
  return parts.map((part, index) => (raised.has(index) ? Math.ceil(part) : Math.floor(part)));
}

export function ledgerOf({ seconds, bytes, overheadBytes, types }: Bandwidth): Ledger {
  const tenthsPer = (amount: number, unit: number) => (unit > 0 ? (amount * 10) / unit : 0);
  const split = (whole: Amount, parts: { bytes: number }[]): Amount[] => {
    const column = (unit: number, sum: number) =>
      apportion(
        parts.map((part) => tenthsPer(part.bytes, unit)),
        sum,
      );
    const percents = column(bytes / 100, whole.percentTenths);
    return column(seconds, whole.rateTenths).map((rateTenths, at) => ({
      rateTenths,
      percentTenths: percents[at] ?? 0,
    }));
  };
  const dearestFirst = <T extends { bytes: number }>(costs: T[]) => [...costs].sort((a, b) => b.bytes - a.bytes);

  const total = { rateTenths: Math.round(tenthsPer(bytes, seconds)), percentTenths: bytes > 0 ? 1000 : 0 };
  const sorted = dearestFirst(types);
  const [overhead = NOTHING, ...amounts] = split(total, [{ bytes: overheadBytes }, ...sorted]);
  const entries = sorted.map((type, index) => {
    const amount = amounts[index] ?? NOTHING;
    const fields = dearestFirst(type.fields);
    const shares = split(amount, fields);
    return { type, amount, fields: fields.map((field, at) => ({ field, amount: shares[at] ?? NOTHING })) };
  });
  return { total, overhead, types: entries };
}

/** Every range that a value has left, with its full name. */
export function clampedIn({ types }: Bandwidth): { name: string; range: RangeUse }[] {
  return types.flatMap((type) =>
    type.fields
      .flatMap(({ ranges }) => ranges)
      .filter(({ clamped }) => clamped > 0)
      .map((range) => ({ name: `${type.name}.${range.path}`, range })),
  );
}
