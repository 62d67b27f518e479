import type { Closing, ConnectOptions } from "./api.ts";
import { CloseCode, type Message, ProtocolError, type Wire } from "./wire.ts";

export interface LinkHandler {
  /** May throw `ProtocolError`, which ends the link. */
  onMessage(message: Uint8Array): void;
  /** Called once, and no message follows it. */
  onEnd(closing: Closing): void;
}

/** A server sends an update at least once a second, so a link that is silent for this long is dead. */
const MAX_SILENT_SECONDS = 10;

/** `terminate` is the `ws` package's. */
type Socket = WebSocket & { terminate?(): void };

/** One WebSocket, from the hello to its end. */
export class Link {
  readonly #socket: Socket;
  readonly #wire: Wire;
  readonly #handler: LinkHandler;
  readonly #watchdog: ReturnType<typeof setInterval>;
  #silentSeconds = 0;
  #ended = false;

  constructor(url: string, socketClass: ConnectOptions["WebSocket"], wire: Wire, join: unknown, handler: LinkHandler) {
    const hello = wire.writeHello(join);
    const SocketClass = socketClass ?? globalThis.WebSocket;
    if (!SocketClass) {
      throw new Error('There is no WebSocket class here. Pass the "ws" package\'s: connect(join, { WebSocket }).');
    }
    const socket = new SocketClass(url, [...wire.subprotocols]) as Socket;
    this.#socket = socket;
    this.#wire = wire;
    this.#handler = handler;
    let failure = "";
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.send(hello);
    socket.onmessage = ({ data }) => this.#receive(data);
    // Never removed: `ws` throws an error that has no listener, even after a close. Browsers give no message.
    socket.onerror = (event) => {
      failure = (event as ErrorEvent).message || "the connection failed";
    };
    socket.onclose = ({ code, reason }) => this.#end({ code, reason: reason || failure });
    // Counted and not timed: after a page has been blocked, a single long timer could fire before the waiting messages.
    this.#watchdog = setInterval(() => {
      if (++this.#silentSeconds < MAX_SILENT_SECONDS) return;
      this.close({ code: CloseCode.silence, reason: `the server sent nothing for ${MAX_SILENT_SECONDS} s` });
    }, 1000);
  }

  send(message: Message): void {
    if (!this.#ended) this.#socket.send(message);
  }

  /** Ends the link now, without waiting for the server's answer. */
  close(closing: Closing): void {
    if (this.#ended) return;
    const farewell = this.#wire.writeFarewell?.(closing);
    if (farewell) this.send(farewell);
    this.#end(closing);
    // A browser lets a script send only 1000 or 3000 to 4999. 1000 also frees the seat, which nothing will resume.
    this.#socket.close(closing.code >= 3000 && closing.code <= 4999 ? closing.code : CloseCode.normal);
    // `ws` would keep Node alive for 30 s, waiting for a silent server to answer.
    if (closing.code === CloseCode.silence) this.#socket.terminate?.();
  }

  #receive(data: ArrayBuffer | string): void {
    if (this.#ended) return;
    this.#silentSeconds = 0;
    try {
      if (typeof data === "string") throw new ProtocolError("the server sent a text message", CloseCode.textMessage);
      this.#handler.onMessage(new Uint8Array(data));
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.close({ code: error.code, reason: error.message });
    }
  }

  #end(closing: Closing): void {
    if (this.#ended) return;
    this.#ended = true;
    clearInterval(this.#watchdog);
    this.#wire.stop?.();
    this.#handler.onEnd(closing);
  }
}
