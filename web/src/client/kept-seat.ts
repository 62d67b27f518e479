import type { Unsubscribe } from "./api.ts";
import { onPageEvents, withStorage } from "./page.ts";
import { SECRET_BYTES, type Ticket } from "./wire.ts";

const VERSION = 1;

interface Stored {
  readonly version: number;
  /** The `performance.timeOrigin` of the page that wrote it. */
  readonly page: number;
  /** Whether that page has stopped playing. */
  readonly left: boolean;
  readonly instanceId: number;
  readonly secret: readonly number[];
}

/**
 * A seat's ticket in `sessionStorage`, for the next page in this tab. A duplicated tab and a window that the page opens
 * get a copy of that storage, so a ticket may be taken only once its page has left.
 */
export class KeptSeat {
  readonly #key: string;
  #ticket: Ticket | undefined;
  #left = false;
  #stopWatching: Unsubscribe | undefined;

  /** `key` holds all that must be the same for a seat to be taken back. */
  constructor(key: string) {
    this.#key = key;
  }

  /** Returns the ticket that an earlier page has left. */
  peek(): Ticket | undefined {
    const stored = this.#read();
    // A tab that the browser discards to save memory gets no `pagehide`.
    const discarded = (globalThis.document as { wasDiscarded?: boolean } | undefined)?.wasDiscarded;
    if (!stored || !(stored.left || (discarded && !this.#isOurs()))) return undefined;
    return { instanceId: stored.instanceId, secret: new Uint8Array(stored.secret) };
  }

  /** Marks a ticket as in use. */
  hold(ticket: Ticket): void {
    this.#ticket = ticket;
    this.#stopWatching ??= onPageEvents(["pagehide", "pageshow"], ({ type }) => {
      this.#left = type === "pagehide";
      // While this page was in the back/forward cache, another may have taken the seat and left a newer ticket.
      if (this.#left || this.#isOurs()) this.#write();
    });
    this.#write();
  }

  /** `stillHeld` says that the server may yet have the seat, so that a later `connect` should ask for it. */
  release(stillHeld: boolean): void {
    this.#stopWatching?.();
    this.#left = true;
    if (!this.#ticket || !this.#isOurs()) return;
    if (stillHeld) this.#write();
    else this.forget();
  }

  forget(): void {
    withStorage(() => sessionStorage.removeItem(this.#key));
  }

  #isOurs(): boolean {
    return this.#read()?.page === performance.timeOrigin;
  }

  #read(): Stored | undefined {
    return withStorage(() => {
      const stored: Stored = JSON.parse(sessionStorage.getItem(this.#key) ?? "");
      const { version, instanceId, secret } = stored;
      const isSecret = secret.length === SECRET_BYTES && secret.every((byte) => byte === (byte & 0xff));
      return version === VERSION && instanceId === instanceId >>> 0 && isSecret ? stored : undefined;
    });
  }

  #write(): void {
    const { instanceId, secret } = this.#ticket as Ticket;
    const page = performance.timeOrigin;
    const stored: Stored = { version: VERSION, page, left: this.#left, instanceId, secret: [...secret] };
    withStorage(() => sessionStorage.setItem(this.#key, JSON.stringify(stored)));
  }
}
