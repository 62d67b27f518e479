/** Each face's pips, as columns and rows of a three by three grid. */
const PIPS = ["", "11", "02 20", "02 11 20", "00 02 20 22", "00 02 11 20 22", "00 01 02 20 21 22"];

/** A die. Face 0 is one that is hidden. */
export function Die({ face, className = "" }: { face: number; className?: string }) {
  const pips = PIPS[face]?.replace(/(\d)(\d)/g, (_, column, row) => `M${6 + 6 * column} ${6 + 6 * row}h0`);
  return (
    <svg className={`die face-${face} ${className}`} viewBox="0 0 24 24" role="img" aria-label={`${face || "hidden"}`}>
      <path d={pips} />
    </svg>
  );
}

/** So many of a face. */
export function Claim({ count, face }: { count: number; face: number }) {
  return (
    <span className="claim">
      {count} × <Die face={face} />
    </span>
  );
}
