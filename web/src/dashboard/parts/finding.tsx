import { useState } from "react";
import { count } from "../format.ts";

const PAGE = 50;

export function FindBox({ label, text, onChange }: { label: string; text: string; onChange(text: string): void }) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={text}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

/** Cuts a list of any length down to the first matches, since it is drawn again several times a second. */
export function useFinding<T>(label: string, all: T[], textOf: (item: T) => string) {
  const [text, setText] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const wanted = text.trim().toLowerCase();
  const found = wanted ? all.filter((item) => textOf(item).toLowerCase().includes(wanted)) : all;
  return {
    shown: found.slice(0, limit),
    box: <FindBox label={label} text={text} onChange={setText} />,
    more: found.length > limit && (
      <button type="button" className="more" onClick={() => setLimit(limit + PAGE)}>
        Show more of the other {count(found.length - limit)}
      </button>
    ),
  };
}
