import type { Closing, ConnectOptions } from "./api.ts";
import { mayRetryAfter } from "./closing.ts";
import { Deadline } from "./deadline.ts";
import { unfit } from "./fit.ts";
import { CloseCode, type Dismissal, type Message, type Outlet, ProtocolError, type Update, type Wire } from "./wire.ts";

interface LinkHandler {
  /** `instance` is set if the wire asks for the one that holds its seat. */
  url(instance: number | undefined): string;
  onMessageBytes(count: number): void;
  onWelcome(): void;
  /** The first holds a whole state. */
  onUpdate(update: Update): void;
  /** Called once, and nothing follows it. */
  onEnd(closing: Closing, fault?: Fault): void;
}

/** What was thrown on this side: with 1006 by dialling, and with any other code by reading a message. */
export interface Fault {
  readonly error: unknown;
}

const CLOSING = 2;
const DEFAULT_SILENCE_MS = 5000;
const FIRST_STATE_MS = 10_000;
/** A server sends something at least once a second. */
const SUSPECT_SILENCE_MS = 2000;

/** `terminate` is the `ws` package's, and `addedRttMs` a link simulator's. */
type Socket = WebSocket & { terminate?(): void; readonly addedRttMs?: number };

/** One attempt to connect: from asking for the token to the end of its WebSocket. */
export class Link implements Outlet {
  opened = false;
  readonly #wire: Wire;
  readonly #options: ConnectOptions;
  readonly #handler: LinkHandler;
  readonly #deadline = new Deadline((ms) => {
    const failure = this.#socket ? `the server sent ${this.#playing ? "nothing" : "no state"}` : "no token came";
    this.close({ code: CloseCode.silence, reason: `${failure} for ${ms / 1000} s` });
  });
  #socket: Socket | undefined;
  #welcomed = false;
  #playing = false;
  #ended = false;

  constructor(wire: Wire, options: ConnectOptions, handler: LinkHandler) {
    this.#wire = wire;
    this.#options = options;
    this.#handler = handler;
    this.#deadline.add(FIRST_STATE_MS);
    this.#dial().catch((error) => this.#end({ code: CloseCode.broken, reason: "the connection failed" }, { error }));
  }

  get addedRttMs(): number {
    return this.#socket?.addedRttMs ?? 0;
  }

  send(message: Message): void {
    // A browser logs an error for each send between the server's close frame and its own `close` event.
    if (!this.#ended && this.#socket?.readyState !== CLOSING) this.#socket?.send(message);
  }

  /** Gives a link that may have died less time than usual to show that it has not. */
  suspect(): void {
    if (!this.#ended) this.#deadline.add(SUSPECT_SILENCE_MS);
  }

  /** Ends the link now, without waiting for the server's answer. */
  close(closing: Closing, fault?: Fault): void {
    const farewell = this.opened && !mayRetryAfter(closing.code) && this.#wire.writeFarewell?.(closing);
    if (farewell) this.send(farewell);
    this.#hangUp(closing, fault);
  }

  async #dial(): Promise<void> {
    const { token: given = "", WebSocket: SocketClass = globalThis.WebSocket } = this.#options;
    const token = typeof given === "function" ? await given() : given;
    if (this.#ended) return;
    if (typeof token !== "string") throw unfit("token", token, "a string");
    const { subprotocols, hello, instance } = this.#wire.greet(token);
    if (!SocketClass) throw unfit("options.WebSocket", SocketClass, 'the class from the package "ws"');
    const socket = new SocketClass(this.#handler.url(instance), subprotocols) as Socket;
    this.#socket = socket;
    let failure = "";
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.opened = true;
      this.send(hello);
    };
    socket.onmessage = ({ data }) => this.#receive(data);
    // Never removed: `ws` throws an error that has no listener, even after a close. Browsers give no message.
    socket.onerror = (event) => {
      failure = (event as ErrorEvent).message || "the connection failed";
    };
    socket.onclose = ({ code, reason }) => this.#end({ code, reason: reason || failure });
  }

  #receive(data: ArrayBuffer | string): void {
    if (this.#ended) return;
    try {
      if (typeof data === "string") throw new ProtocolError("the server sent a text message", CloseCode.wrongMessage);
      this.#handler.onMessageBytes(data.byteLength);
      this.#read(new Uint8Array(data));
    } catch (error) {
      // Whatever was thrown, the client's state is no longer the server's, and playing on would hide that.
      const code = error instanceof ProtocolError ? error.code : CloseCode.badMessage;
      const closing = { code, reason: (error as Error).message };
      if ((error as Dismissal).isDismissal) this.#hangUp(closing);
      else this.close(closing, { error });
    }
  }

  #read(message: Uint8Array): void {
    if (!this.#welcomed) {
      this.#wire.readWelcome(message, this);
      this.#welcomed = true;
      this.#handler.onWelcome();
      return;
    }
    const update = this.#wire.readUpdate(message);
    if (update || (this.#playing && this.#wire.mayIdle)) {
      this.#playing = true;
      this.#deadline.clear();
      this.#deadline.add(this.#options.silenceMs ?? DEFAULT_SILENCE_MS);
    }
    if (update) this.#handler.onUpdate(update);
  }

  #hangUp(closing: Closing, fault?: Fault): void {
    const { code } = closing;
    const socket = this.#socket;
    if (this.#ended) return;
    if (socket) socket.onclose = null;
    if (mayRetryAfter(code)) {
      // Any code but 1000 leaves the seat held. `ws` would keep Node alive for 30 s, waiting for an answer.
      socket?.close(CloseCode.silence);
      socket?.terminate?.();
    } else {
      // A browser lets a script send only 1000 or 3000 to 4999.
      socket?.close(code >= 3000 ? code : CloseCode.normal);
    }
    this.#end(closing, fault);
  }

  #end(closing: Closing, fault?: Fault): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#deadline.clear();
    this.#wire.stop?.();
    this.#handler.onEnd(closing, fault);
  }
}
