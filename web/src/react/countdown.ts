import type { Unsubscribe } from "../client/api.ts";
import type { Playable } from "./api.ts";

/** Counts down to a game's ticks. The server is silent while nothing changes, so its time is carried on from the last update. */
export class Countdowns {
  readonly #game: Playable;
  /** The page's time at the game's tick 0. */
  #zeroMs = 0;
  /** The furthest that it has got. An update that comes late must not put a second back on the screen. */
  #reachedMs = 0;

  /** Must run as soon as `connect` has resolved, while `latest` is the present. */
  constructor(game: Playable) {
    this.#game = game;
    const align = () => {
      this.#zeroMs = performance.now() - this.#msOf(game.latest.tick);
    };
    align();
    game.onUpdate(align);
  }

  secondsUntil(tick: number): number {
    return Math.ceil(this.#msUntil(tick) / 1000);
  }

  /** Calls `listener` whenever `secondsUntil(tick)` may have changed. */
  watch(tick: number, listener: () => void): Unsubscribe {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const check = () => {
      clearTimeout(timer);
      const leftMs = this.#msUntil(tick);
      if (leftMs > 0) timer = setTimeout(check, leftMs % 1000 || 1000);
      listener();
    };
    check();
    const unsubscribe = this.#game.onUpdate(check);
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }

  /** It is whole, so that a rounding error can't show a wait of 30 s as 31. */
  #msUntil(tick: number): number {
    this.#reachedMs = Math.max(this.#reachedMs, performance.now() - this.#zeroMs);
    return Math.max(0, Math.round(this.#msOf(tick) - this.#reachedMs));
  }

  #msOf(tick: number): number {
    return (1000 * tick) / this.#game.tickRate;
  }
}
