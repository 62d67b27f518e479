import { clamp, MAX_INT } from "./fit.ts";

/** After a page has been blocked or frozen, an overdue timer may run before the messages that are waiting. */
const LAST_CHANCE_MS = 250;

/**
 * Tells when a server has been silent for too long. It is set anew from each message, and no interval checks it: Chrome
 * slows a hidden tab's chains of timers to one a minute, but not a timer that a message has started.
 */
export class Deadline {
  readonly #expire: (ms: number) => void;
  readonly #timers: ReturnType<typeof setTimeout>[] = [];

  constructor(expire: (ms: number) => void) {
    this.#expire = expire;
  }

  /** An earlier deadline that is already set still holds. */
  add(ms: number): void {
    const lastChance = () => this.#timers.push(setTimeout(() => this.#expire(ms), LAST_CHANCE_MS));
    // A timer whose delay is over 31 bits fires at once.
    this.#timers.push(setTimeout(lastChance, clamp(ms - LAST_CHANCE_MS, 0, MAX_INT)));
  }

  clear(): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
  }
}
