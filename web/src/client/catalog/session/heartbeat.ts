/** Pings at the catalog's rate, which is how a server knows that its client is alive. */
export class Heartbeat {
  readonly #intervalMs: number;
  readonly #ping: (clientMs: number) => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #dueAtMs = 0;

  /** Sends the first ping at once. */
  constructor(pingHz: number, ping: (clientMs: number) => void) {
    this.#intervalMs = 1000 / pingHz;
    this.#ping = ping;
    this.#beat();
  }

  /** Call this at each message: a hidden tab's timers stall, while its messages still arrive. */
  catchUp(): void {
    if (performance.now() >= this.#dueAtMs) this.#beat();
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #beat(): void {
    const nowMs = performance.now();
    this.stop();
    this.#dueAtMs = nowMs + this.#intervalMs;
    this.#timer = setTimeout(() => this.#beat(), this.#intervalMs);
    this.#ping(nowMs);
  }
}
