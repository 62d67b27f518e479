import type { Closing, ConnectOptions, JoinError } from "../client/api.ts";
import { CloseCode } from "../client/wire.ts";
import { sameContent, snapshot } from "../store/snapshot.ts";
import type { Connection, Playable } from "./api.ts";
import { Cell } from "./cell.ts";
import { Countdowns } from "./countdown.ts";
import type { Dialler, Request } from "./dialler.ts";
import { Mailbox } from "./mailbox.ts";

export interface Seated {
  readonly game: Playable;
  readonly mailbox: Mailbox;
  readonly countdowns: Countdowns;
}

/** A provider's connection for one request. Making one has no effect, since React may throw it away. */
export class Session {
  /** The provider's newest. A fresh token is no reason to give a seat up, so it is not part of the request. */
  token: ConnectOptions["token"];
  readonly connection: Cell<Connection>;
  readonly seated = new Cell<Seated | undefined>(undefined);
  readonly #dialler: Dialler;
  readonly #request: Request;
  #held = false;
  #attempt: AbortController | undefined;

  constructor(dialler: Dialler, request: Request) {
    this.#dialler = dialler;
    this.#request = snapshot(request);
    this.connection = new Cell<Connection>({ status: "connecting", retry: this.#retry });
  }

  isFor(request: Request): boolean {
    return sameContent(request, this.#request);
  }

  /** Keeps a seat until the returned function is called. */
  hold(): () => void {
    this.#setHeld(true);
    return () => this.#setHeld(false);
  }

  /** StrictMode ends an effect and starts it again in one go, so only what still holds afterwards is acted on. */
  #setHeld(held: boolean): void {
    this.#held = held;
    queueMicrotask(() => {
      if (!this.#held) this.#stop();
      else if (!this.#attempt) void this.#start();
    });
  }

  readonly #retry = (): void => {
    if (!this.connection.get().closing) return;
    this.#stop();
    this.#setHeld(this.#held);
  };

  #stop(): void {
    this.#attempt?.abort();
    this.#attempt = undefined;
    this.seated.set(undefined);
    this.connection.set({ status: "connecting", retry: this.#retry });
  }

  async #start(): Promise<void> {
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    const report = (status: Connection["status"], closing?: Closing) => {
      if (!signal.aborted) this.connection.set({ status, ...(closing && { closing }), retry: this.#retry });
    };
    try {
      const game = await this.#dialler.dial(this.#request, () => this.token, signal);
      if (signal.aborted) return;
      this.seated.set({ game, mailbox: new Mailbox(game), countdowns: new Countdowns(game) });
      // A final status waits for its closing, so that no component sees one without the other.
      const reportIfLive = () => {
        if (game.status === "connected" || game.status === "reconnecting") report(game.status);
      };
      reportIfLive();
      game.onStatus(reportIfLive);
      const closing = await game.closed;
      report(game.status, closing);
    } catch (error) {
      if (!signal.aborted) report("refused", closingOf(error));
    }
  }
}

function closingOf(error: unknown): Closing {
  if (error instanceof Error && error.name === "JoinError") {
    const { code, reason } = error as JoinError;
    return { code, reason };
  }
  // The page's own fault, such as a join field that doesn't fit, which needs its stack trace to be found.
  console.error("Tickwire: could not connect", error);
  return { code: CloseCode.broken, reason: error instanceof Error ? error.message : String(error) };
}
