/** Writes a figure to three significant digits, or as a whole number if it has more. */
export function written(value: number | undefined): string {
  if (value === undefined) return "–";
  const digits =
    value >= 100 ? { maximumFractionDigits: 0 } : { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };
  return value === 0 ? "0" : value.toLocaleString("en-US", digits);
}

export const counted = (value: number | undefined) => value?.toLocaleString("en-US") ?? "–";
