import { count, exact, percent } from "../format.ts";
import { Bar } from "../parts/marks.tsx";
import type { RangeUse } from "../replies.ts";

type Span = RangeUse["used"];

export function spanOf(span: Span, of: RangeUse["of"]): string {
  if (!span) return "–";
  // The larger end gets five digits, and the smaller no more decimals than it.
  const magnitude = Math.floor(Math.log10(Math.max(Math.abs(span.min), Math.abs(span.max))));
  const short = (value: number) => exact(Number(value.toFixed(Math.min(Math.max(4 - magnitude, 0), 12))));
  const ends = span.min === span.max ? short(span.min) : `${short(span.min)} to ${short(span.max)}`;
  return of === "bytes" || of === "items" ? `${ends} ${of}` : ends;
}

/** Declared, used, a picture of the one within the other, and clamped. */
export function RangeCells({ range }: { range: RangeUse | undefined }) {
  if (!range) return <td colSpan={4} />;
  const { declared, used, of, samples, clamped } = range;
  const along = (value: number) => (declared ? (value - declared.min) / (declared.max - declared.min || 1) : 0);
  return (
    <>
      <td>{declared ? spanOf(declared, of) : <span className="muted">any</span>}</td>
      <td className="used">{spanOf(used, of)}</td>
      <td className="gauge range">
        {declared && used && (
          <Bar from={along(used.min)} to={along(used.max)} colour={clamped > 0 ? "var(--bad)" : undefined} />
        )}
      </td>
      <td className="number" title={`${count(clamped)} of ${count(samples)} samples`}>
        {clamped > 0 ? (
          <span className="badge alarm">
            {count(clamped)} · {percent(clamped / samples)}
          </span>
        ) : (
          <span className="muted">{of === "angle" ? "wraps" : declared && used ? "0" : "–"}</span>
        )}
      </td>
    </>
  );
}
