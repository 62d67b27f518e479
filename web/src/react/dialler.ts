import type { ConnectOptions } from "../client/api.ts";
import type { Playable } from "./api.ts";

export type Connect = (join: unknown, options: ConnectOptions) => Promise<Playable>;

/** What a provider asks for. */
export interface Request {
  readonly join: unknown;
  readonly options: Omit<ConnectOptions, "token">;
}

/** Makes the client's `connect`, which can't be called off, into one that can. */
export class Dialler {
  readonly #connect: Connect;
  /** Settles once every call that was aborted on its way to a seat has given that seat up. */
  #aborted: Promise<unknown> = Promise.resolve();

  constructor(connect: Connect) {
    this.#connect = connect;
  }

  /** The game is closed when `signal` aborts, or as it arrives if that is later. `token` is read on each attempt. */
  async dial({ join, options }: Request, token: () => ConnectOptions["token"], signal: AbortSignal): Promise<Playable> {
    // Where seats are tied to identities, an aborted call that arrived second would take this one's seat.
    await this.#aborted;
    signal.throwIfAborted();
    let dialled = false;
    const connecting = this.#connect(join, {
      ...options,
      // The client asks before it opens each socket, and stops if this throws.
      async token() {
        signal.throwIfAborted();
        const given = token() ?? "";
        const text = typeof given === "function" ? await given() : given;
        signal.throwIfAborted();
        dialled = true;
        return text;
      },
    });
    const leave = () => {
      const left = connecting.then((game) => game.close()).catch(() => {});
      if (dialled) this.#aborted = this.#aborted.then(() => left);
    };
    if (signal.aborted) leave();
    else signal.addEventListener("abort", leave);
    return connecting;
  }
}
