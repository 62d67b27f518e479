import { mayMove } from "./address.ts";
import type { Closing, ConnectOptions, JoinError, Status, Unsubscribe } from "./api.ts";
import { describeClosing, finalStatus, isLostLink, mayRetryAfter, retryWaitMs } from "./closing.ts";
import { CommandQueue } from "./commands.ts";
import type { KeptSeat } from "./kept-seat.ts";
import type { Line, LineHandler, Sent } from "./line.ts";
import { type Fault, Link } from "./link.ts";
import { onWake } from "./page.ts";
import type { Outline } from "./schema.ts";
import { CloseCode, type Fields, type Update, type Wire } from "./wire.ts";

const MAX_FIRST_RETRIES = 3;
const MAX_HOPS = 3;

/** What a line is opened with. It calls one of the last two, once. */
interface Opening {
  readonly wire: Wire;
  readonly options: ConnectOptions;
  readonly kept: KeptSeat | undefined;
  /** Whether the wire asks for the seat of an earlier page. */
  readonly reclaims: boolean;
  /** `node` is the base URL that a server has sent the client on to. */
  url(node?: string, instance?: number): string;
  onSeated(first: Update): LineHandler;
  onRefused(error: unknown): void;
}

/** Opens one link after another, for as long as there may be a seat to go back to. */
export class LastingLine implements Line {
  status: Status = "connected";
  bytesReceived = 0;
  readonly reclaimed: boolean;
  readonly #opening: Opening;
  readonly #wire: Wire;
  readonly #commands = new CommandQueue((message) => this.#link?.send(message));
  /** Undefined between attempts. */
  #link: Link | undefined;
  #seat: LineHandler | undefined;
  /** The node of the last welcome, if a server had sent the client on to it. */
  #node: string | undefined;
  #hops = 0;
  #tries = 0;
  /** When the link was lost, if that is how the present outage began. */
  #lostAtMs = Number.NEGATIVE_INFINITY;
  #retryTimer: ReturnType<typeof setTimeout> | undefined;
  #stopWaking: Unsubscribe | undefined;

  constructor(opening: Opening) {
    this.#opening = opening;
    this.#wire = opening.wire;
    this.reclaimed = opening.reclaims;
    this.#dial(undefined);
  }

  get outline(): Outline {
    return this.#wire.outline;
  }

  get instanceId(): number {
    return this.#wire.instanceId;
  }

  get rttMs(): number | undefined {
    return this.#wire.rttMs;
  }

  get pending(): number {
    return this.#commands.pending;
  }

  send(name: string, params: unknown, renderTick: number): Sent {
    return this.#commands.send((number) => this.#wire.fitCommand(name, params, renderTick, number));
  }

  fit(name: string, params: unknown): Fields {
    return this.#wire.fitCommand(name, params, 0, 0).params;
  }

  close(): void {
    const closing = { code: CloseCode.normal, reason: "closed by the client" };
    if (this.#link) this.#link.close(closing);
    else if (this.status === "reconnecting") this.#finish(closing);
  }

  #dial(node: string | undefined): void {
    const { options, url, kept } = this.#opening;
    clearTimeout(this.#retryTimer);
    this.#link = new Link(this.#wire, options, {
      url: (instance) => url(node, instance),
      onMessageBytes: (count) => {
        this.bytesReceived += count;
      },
      onWelcome: () => {
        this.#node = node;
        if (this.#wire.ticket) kept?.hold(this.#wire.ticket);
      },
      onUpdate: (update) => this.#receive(update),
      onEnd: (closing, fault) => this.#linkEnded(closing, fault, node),
    });
  }

  #receive(update: Update): void {
    this.#tries = 0;
    this.#hops = 0;
    if (!this.#seat) {
      this.#seat = this.#opening.onSeated(update);
      if (this.#mayReturn()) this.#stopWaking = onWake(() => this.#wake());
      return;
    }
    const returns = this.status === "reconnecting";
    this.status = "connected";
    this.#commands.acknowledge(update);
    this.#seat.receive(update);
    // A listener may have closed the game.
    if (returns && this.#link) this.#seat.noteStatus("connected");
  }

  #linkEnded(closing: Closing, fault: Fault | undefined, node: string | undefined): void {
    const { code, reason } = closing;
    const seat = this.#seat;
    this.#link = undefined;
    if (seat && fault) console.error("Tickwire: the connection failed", fault.error);

    const isMove = code === CloseCode.otherNode && mayMove(this.#opening.url(), reason);
    const mayHop = isMove && (!seat || this.#mayReturn());
    if (mayHop && this.#hops++ < MAX_HOPS) {
      this.#dial(reason);
    } else if (seat ? this.#mayReturn() && mayRetryAfter(code) : !fault && this.#mayTryFirstAgain(code)) {
      if (this.status === "connected") this.#lostAtMs = isLostLink(code) ? performance.now() : Number.NEGATIVE_INFINITY;
      this.#retryLater();
    } else {
      this.#finish(closing, fault, node);
      return;
    }
    if (seat && this.status === "connected") {
      this.#commands.pause();
      this.status = "reconnecting";
      seat.noteStatus(this.status);
    }
  }

  #mayReturn(): boolean {
    return this.#opening.options.reconnect !== false && this.#wire.ticket !== undefined;
  }

  #mayTryFirstAgain(code: number): boolean {
    return this.#opening.options.reconnect !== false && isLostLink(code) && this.#tries < MAX_FIRST_RETRIES;
  }

  #retryLater(): void {
    const waitMs = retryWaitMs(this.#tries, performance.now() - this.#lostAtMs);
    // The seat's node may be the one that is down, and then only the server that named it can say so.
    const node = this.#tries++ % 2 === 0 ? this.#node : undefined;
    this.#hops = 0;
    this.#retryTimer = setTimeout(() => this.#dial(node), waitMs);
  }

  #wake(): void {
    // Once a hello is out, a second one could overtake it and then be replaced by it.
    if (this.#link?.opened) {
      this.#link.suspect();
    } else {
      this.#link?.close({ code: CloseCode.silence, reason: "" });
      this.#tries = 0;
      this.#dial(this.#node);
    }
  }

  #finish(closing: Closing, fault?: Fault, node?: string): void {
    const { kept, url, onRefused } = this.#opening;
    clearTimeout(this.#retryTimer);
    this.#stopWaking?.();
    kept?.release(!this.#seat && mayRetryAfter(closing.code));
    this.#commands.close(`the connection closed (${describeClosing(closing)})`);
    this.status = finalStatus(closing.code, fault !== undefined);
    if (this.#seat) {
      this.#seat.noteStatus(this.status);
      this.#seat.end(closing);
    } else {
      onRefused(fault && closing.code === CloseCode.broken ? fault.error : joinError(url(node), closing));
    }
  }
}

function joinError(url: string, closing: Closing): JoinError {
  const error = new Error(`Could not join ${url} (${describeClosing(closing)})`);
  return Object.assign(error, { name: "JoinError" }, closing);
}
