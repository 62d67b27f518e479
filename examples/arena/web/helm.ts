import type { FlyParams as Controls } from "/arena/client.js";

export type Action = "left" | "right" | "thrust" | "fire" | "boost" | "beam";

/** A tap can begin and end between two ticks, so the trigger stays down for two. */
const TAP_MS = 34;

/** What the player is doing. Keys and thumbs write it as things happen, and the game reads it in every frame. */
export class Helm {
  /** Where the stick points, while a thumb pushes it. */
  stick: { readonly course: number; readonly thrust: boolean } | undefined;
  readonly #onPress: (action: Action) => void;
  /** By the key or button that holds each, since an action has several. */
  readonly #held = new Map<string, Action>();
  #tapLeftMs = 0;
  #readAt = performance.now();

  constructor(onPress: (action: Action) => void) {
    this.#onPress = onPress;
  }

  press(source: string, action: Action): void {
    if (this.#held.has(source)) return;
    this.#held.set(source, action);
    if (action === "fire") this.#tapLeftMs = TAP_MS;
    this.#onPress(action);
  }

  release(source: string): void {
    this.#held.delete(source);
  }

  read(): Controls {
    const active = new Set(this.#held.values());
    if (this.#tapLeftMs > 0) active.add("fire");
    this.#tapLeftMs -= performance.now() - this.#readAt;
    this.#readAt = performance.now();
    return {
      turn: +active.has("right") - +active.has("left"),
      aiming: this.stick !== undefined,
      course: this.stick?.course ?? 0,
      thrust: this.stick?.thrust || active.has("thrust"),
      fire: active.has("fire"),
    };
  }
}
