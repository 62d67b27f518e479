import { useEffect, useState } from "react";

export const WINDOW_SECONDS = 120;
/** Replies may come faster, but a rate over less than this is mostly noise. */
const SPACING_MS = 900;
/** A line breaks over a longer silence, as when the tab was hidden. */
const GAP_SECONDS = 10;

interface Timed {
  nowMs: number;
}

/** Samples, oldest first, each with the time on this page's clock when it came. */
export type History<T> = { atSeconds: number; sample: T }[];

export function useHistory<R extends Timed, T extends Timed>(reply: R | null, sampleOf: (reply: R) => T): History<T> {
  const [history, setHistory] = useState<History<T>>([]);
  useEffect(() => {
    if (!reply) return;
    const atSeconds = Date.now() / 1000;
    setHistory((old) => {
      if (Math.abs(reply.nowMs - (old.at(-1)?.sample.nowMs ?? -Infinity)) < SPACING_MS) return old;
      const kept = old.filter((entry) => entry.atSeconds > atSeconds - WINDOW_SECONDS - GAP_SECONDS);
      return [...kept, { atSeconds, sample: sampleOf(reply) }];
    });
  }, [reply, sampleOf]);
  return history;
}

/** A value for each sample, from it and the one before. */
function steps<T>(history: History<T>, between: (before: T, after: T) => number): (number | null)[] {
  return history.map(({ atSeconds, sample }, index) => {
    const before = history[index - 1];
    if (!before || atSeconds - before.atSeconds > GAP_SECONDS) return null;
    const value = between(before.sample, sample);
    return Number.isFinite(value) ? value : null;
  });
}

export function levels<T>(history: History<T>, levelOf: (sample: T) => number) {
  return steps(history, (_, after) => levelOf(after));
}

/** How far one count rose for each unit of another. A count falls only when the server has restarted. */
export function ratios<T>(history: History<T>, top: (sample: T) => number, bottom: (sample: T) => number) {
  const rise = (from: number, to: number) => (to >= from ? to - from : Number.NaN);
  return steps(history, (before, after) => rise(top(before), top(after)) / rise(bottom(before), bottom(after)));
}

export function rates<T extends Timed>(history: History<T>, countOf: (sample: T) => number) {
  return ratios(history, countOf, ({ nowMs }) => nowMs / 1000);
}
