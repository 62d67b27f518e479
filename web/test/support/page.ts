import { vi } from "vitest";

let pagesLoaded = 0;

/** Stands in for a browser's page, from now until the next one. Timers and sockets are not its concern. */
export class Page {
  readonly stored: Map<string, string>;
  readonly #document: { hidden: boolean; wasDiscarded: boolean };
  readonly #listeners = new Map<string, Set<(event: { type: string }) => void>>();
  readonly #timeOrigin = ++pagesLoaded;

  /** `stored` is its `sessionStorage`. */
  constructor(stored = new Map<string, string>(), wasDiscarded = false) {
    this.stored = stored;
    this.#document = { hidden: false, wasDiscarded };
    this.enter();
  }

  get listenerCount(): number {
    return [...this.#listeners.values()].reduce((count, { size }) => count + size, 0);
  }

  /** Makes this the page that scripts run in. */
  enter(): void {
    const of = (type: string) => this.#listeners.get(type) ?? this.#listeners.set(type, new Set()).get(type);
    Object.defineProperty(performance, "timeOrigin", { value: this.#timeOrigin, configurable: true });
    vi.stubGlobal("document", this.#document);
    vi.stubGlobal("addEventListener", (type: string, listener: () => void) => of(type)?.add(listener));
    vi.stubGlobal("removeEventListener", (type: string, listener: () => void) => of(type)?.delete(listener));
    const methods = {
      getItem: (key: string) => this.stored.get(key) ?? null,
      setItem: (key: string, text: string) => this.stored.set(key, text),
      removeItem: (key: string) => this.stored.delete(key),
    };
    // As in a browser, its own keys are those of its items.
    const storage = new Proxy(methods, {
      ownKeys: () => [...this.stored.keys()],
      getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
    });
    vi.stubGlobal("sessionStorage", storage);
  }

  fire(type: string): void {
    for (const listener of [...(this.#listeners.get(type) ?? [])]) listener({ type });
  }

  setHidden(hidden: boolean): void {
    this.#document.hidden = hidden;
    this.fire("visibilitychange");
  }
}

/** From now on every timer waits for the next whole minute. Returns the function that ends this. */
export function throttleTimers(): () => void {
  const exact = setTimeout;
  vi.stubGlobal("setTimeout", (run: () => void, ms = 0) => {
    const nowMs = performance.now();
    return exact(run, Math.ceil((nowMs + ms + 1) / 60_000) * 60_000 - nowMs);
  });
  return () => void vi.stubGlobal("setTimeout", exact);
}
