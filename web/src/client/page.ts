// The parts of a browser that the client uses where they exist, and does without elsewhere.

import type { Unsubscribe } from "./api.ts";

/** Listens at the window, which the document's `visibilitychange` reaches too. */
export function onPageEvents(types: readonly string[], listener: (event: Event) => void): Unsubscribe {
  for (const type of types) globalThis.addEventListener?.(type, listener);
  return () => {
    for (const type of types) globalThis.removeEventListener?.(type, listener);
  };
}

/** Listens for the moments at which a link may have died unseen, or a failed one may work again. */
export function onWake(listener: () => void): Unsubscribe {
  return onPageEvents(["online", "visibilitychange"], ({ type }) => {
    if (type === "online" || !document.hidden) listener();
  });
}

/** Storage may be forbidden, full or damaged, and then there is no result. Node's complains when it is touched. */
export function withStorage<Result>(use: () => Result): Result | undefined {
  try {
    return globalThis.document && use();
  } catch {
    return undefined;
  }
}
