export function Swatch({ colour }: { colour: string }) {
  return <span className="swatch" style={{ background: colour }} />;
}

/** Fills a track between two shares of its length. It repeats a figure beside it, so it has no role. */
export function Bar({ from = 0, to, colour }: { from?: number; to: number; colour?: string | undefined }) {
  const inset = (share: number) => `min(${Math.max(share, 0) * 100}%, 100% - 3px)`;
  return (
    <span className="bar">
      <span style={{ left: inset(from), right: inset(1 - to), background: colour }} />
    </span>
  );
}
