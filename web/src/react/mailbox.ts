import { useLayoutEffect } from "react";
import type { Unsubscribe } from "../client/api.ts";
import { Listeners } from "../client/listeners.ts";
import type { Playable } from "./api.ts";
import { Cell, useCell } from "./cell.ts";

/** Holds a game's events until React has rendered the update that brought them. */
export class Mailbox {
  readonly arrivals = new Cell(0);
  readonly #listeners = new Listeners();
  readonly #waiting: { readonly type: PropertyKey; readonly fields: unknown }[] = [];

  /** Must run as soon as `connect` has resolved, to get the first update's events. */
  constructor(game: Playable) {
    game.onEvent((event) => {
      this.#waiting.push(event);
      this.arrivals.set(this.arrivals.get() + 1);
    });
  }

  listen(type: PropertyKey, listener: (event: never) => void): Unsubscribe {
    return this.#listeners.add(`event ${String(type)}`, listener);
  }

  deliver(): void {
    for (const { type, fields } of this.#waiting.splice(0)) this.#listeners.queue(`event ${String(type)}`, fields);
    this.#listeners.flush();
  }
}

/**
 * Renders in the same pass as the components that an update changes, so their listeners are the new ones. State that
 * a listener sets in a layout effect is rendered before the browser paints, and so shows together with the update.
 */
export function Delivery({ mailbox }: { readonly mailbox: Mailbox }): null {
  useCell(mailbox.arrivals);
  useLayoutEffect(() => mailbox.deliver());
  return null;
}
