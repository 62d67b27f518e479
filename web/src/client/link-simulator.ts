import type * as api from "./api.ts";

/** The server holds the seat of a socket that closes with this. 1000 would give it up. */
const ABANDONED = 4001;

/** What all of one simulator's sockets go through. */
interface Network {
  readonly link: LinkSimulator;
  readonly Real: api.SocketClass;
  /** The sockets that are neither cut nor closed. */
  readonly whole: Set<SimulatedSocket>;
  stalledUntil: number;
  downUntil: number;
}

/** A bad link for development, which stands between a client and its real sockets. */
export class LinkSimulator implements api.LinkSimulator {
  /** The settings now in force. */
  settings: api.LinkSettings = { rttMs: 0, jitterMs: 0, stallsPerMinute: 0, stallMs: 1000, dropsPerMinute: 0 };
  /** Pass this to `connect` as the option `WebSocket`. */
  readonly WebSocket: api.SocketClass;
  readonly #network: Network;

  /** Where there is no global `WebSocket`, as on Node 20, pass the one from the `ws` package. */
  constructor({ WebSocket: Real = globalThis.WebSocket, ...settings }: api.LinkOptions = {}) {
    if (!Real) throw new Error('There is no WebSocket class here. Pass the "ws" package\'s to LinkSimulator.');
    this.set(settings);
    this.#network = { link: this, Real, whole: new Set(), stalledUntil: 0, downUntil: 0 };
    this.WebSocket = SimulatedSocket.bind(null, this.#network);
  }

  /** Changes some of the settings, for the messages from now on. */
  set(settings: Partial<api.LinkSettings>): void {
    for (const [name, value] of Object.entries(settings)) {
      if (!Object.hasOwn(this.settings, name)) throw new TypeError(`A link has no setting "${name}".`);
      amount(name, value);
    }
    this.settings = { ...this.settings, ...settings };
  }

  /** Holds up all messages for a while, and then delivers them. */
  stall(ms: number): void {
    this.#network.stalledUntil = Math.max(this.#network.stalledUntil, performance.now() + amount("ms", ms));
  }

  /** Cuts the link. If `silent`, neither end is told. For `downMs`, new connections fail. */
  drop({ silent = false, downMs = 0 } = {}): void {
    this.#network.downUntil = Math.max(this.#network.downUntil, performance.now() + amount("downMs", downMs));
    for (const socket of this.#network.whole) socket.cut(silent);
  }
}

function amount(name: string, value: number): number {
  if (Number.isFinite(value) && value >= 0) return value;
  throw new TypeError(`${name} is ${value}. Pass a number, 0 or more.`);
}

/** As much of a WebSocket as the client uses. */
class SimulatedSocket {
  onopen?: () => void;
  onmessage?: (event: object) => void;
  onerror?: (event: object) => void;
  onclose?: (event: object) => void;
  readonly #network: Network;
  readonly #up: Lane;
  readonly #down: Lane;
  readonly #real: (WebSocket & { terminate?(): void }) | undefined;
  #closing = false;

  constructor(network: Network, url: string, subprotocols: string[]) {
    this.#network = network;
    this.#up = new Lane(network);
    this.#down = new Lane(network);
    let heardAt = performance.now();
    if (heardAt < network.downUntil) {
      this.cut(false);
      return;
    }
    const real = new network.Real(url, subprotocols) as WebSocket;
    this.#real = real;
    network.whole.add(this);
    real.binaryType = "arraybuffer";
    real.onopen = () => this.#down.carry(() => this.onopen?.());
    real.onerror = (event) => this.#down.carry(() => this.onerror?.(event));
    real.onclose = (event) =>
      this.#down.carry(() => {
        network.whole.delete(this);
        this.onclose?.(event);
      });
    real.onmessage = (event) => {
      // Trouble is drawn for the time that has passed, so that the simulator has no timer to keep a process alive.
      const { link, whole } = network;
      const minutes = whole.has(this) ? (performance.now() - heardAt) / 60_000 / whole.size : 0;
      heardAt = performance.now();
      if (Math.random() < minutes * link.settings.stallsPerMinute) link.stall(link.settings.stallMs);
      if (Math.random() < minutes * link.settings.dropsPerMinute) link.drop();
      this.#down.carry(() => this.onmessage?.(event));
      this.#up.deliver(); // A hidden tab's timers may wait a minute, but its messages don't.
    };
  }

  /** The server's pings are answered below this class, so its measure of the round trip lacks this much. */
  get addedRttMs(): number {
    return this.#network.link.settings.rttMs;
  }

  send(message: Uint8Array): void {
    const copy = message.slice();
    // A browser logs an error for a send on a closed socket.
    this.#up.carry(() => this.#real?.readyState === 1 && this.#real.send(copy));
  }

  close(code: number): void {
    this.#closing = true;
    if (this.#network.whole.has(this)) this.#up.carry(() => this.#real?.close(code));
    else this.#real?.close(ABANDONED);
  }

  terminate(): void {
    this.#real?.terminate?.();
  }

  /** Loses all that is on its way, and all that follows. */
  cut(silent: boolean): void {
    this.#network.whole.delete(this);
    this.#up.cut();
    this.#down.cut();
    if (silent && !this.#closing) return;
    this.close(ABANDONED);
    setTimeout(() => this.onclose?.({ code: 1006, reason: "a simulated drop" }), 0);
  }
}

/** One direction of a socket. As on TCP, a late message holds up those behind it. */
class Lane {
  readonly #network: Network;
  #queue: { readonly dueAt: number; readonly arrive: () => void }[] | undefined = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(network: Network) {
    this.#network = network;
  }

  carry(arrive: () => void): void {
    const { rttMs, jitterMs } = this.#network.link.settings;
    this.#queue?.push({ dueAt: performance.now() + rttMs / 2 + jitterMs * (2 * Math.random() - 1), arrive });
    this.deliver();
  }

  /** What is due arrives at once, so a link with no delay costs no timer. */
  deliver(): void {
    clearTimeout(this.#timer);
    for (let next = this.#queue?.[0]; next; next = this.#queue?.[0]) {
      const waitMs = Math.max(next.dueAt, this.#network.stalledUntil) - performance.now();
      if (waitMs > 0) {
        this.#timer = setTimeout(() => this.deliver(), Math.ceil(waitMs));
        return;
      }
      this.#queue?.shift();
      next.arrive();
    }
  }

  cut(): void {
    this.#queue = undefined;
    clearTimeout(this.#timer);
  }
}
