/** The most that steering speeds the clock up or slows it down. */
const MAX_SLEW = 0.1;
/** The time constant with which an error is steered out: long enough to average the jitter of several arrivals. */
const STEERING_MS = 500;
/** An update that is later than this, and than the delay, means that the server or the link has lost time. */
const LATE_MS = 250;
/** The longest that a server with nothing to say stays silent. */
const MAX_QUIET_MS = 1000;

/** The tick to show. It never runs backwards and never passes the newest update. */
export class RenderClock {
  #ticksPerMs: number;
  readonly #delayTicks: number;
  /** Runs on past the newest update, so that after a quiet spell it is already where the next one wants it. */
  #freeTick: number;
  #errorTicks = 0;
  #shownTick: number;
  #newestTick: number;
  #readAtMs: number;

  /** Starts at the first state's tick, and stays there until the delay has built up. */
  constructor(tickRate: number, delayMs: number, firstTick: number, nowMs: number) {
    this.#ticksPerMs = tickRate / 1000;
    this.#delayTicks = delayMs * this.#ticksPerMs;
    this.#freeTick = firstTick - this.#delayTicks;
    this.#shownTick = firstTick;
    this.#newestTick = firstTick;
    this.#readAtMs = nowMs;
  }

  /** `tickMs` changes the clock's pace. The delay stays the same in ticks, since updates are as many ticks apart. */
  arrive(tick: number, nowMs: number, tickMs?: number): void {
    this.#run(nowMs);
    if (tickMs) this.#ticksPerMs = 1 / tickMs;
    this.#newestTick = tick;
    const wantedTick = tick - this.#delayTicks;
    this.#errorTicks = wantedTick - this.#freeTick;
    const lateTicks = Math.max(this.#delayTicks, LATE_MS * this.#ticksPerMs);
    // Snapping forward keeps the lag under twice the delay, which is what bounds the updates that wait.
    if (this.#errorTicks > this.#delayTicks || this.#errorTicks < -lateTicks) {
      this.#freeTick = wantedTick;
      this.#errorTicks = 0;
    }
  }

  read(nowMs: number): number {
    this.#run(nowMs);
    this.#shownTick = Math.min(Math.max(this.#shownTick, this.#freeTick), this.#newestTick);
    return this.#shownTick;
  }

  /** The last reading, but running on through a quiet spell, so that what a page draws from the tick stays smooth. */
  get coastingTick(): number {
    return Math.max(this.#shownTick, Math.min(this.#freeTick, this.#newestTick + MAX_QUIET_MS * this.#ticksPerMs));
  }

  /** The time from the last reading until `tick`, steering aside. */
  msUntil(tick: number): number {
    return (tick - this.#freeTick) / this.#ticksPerMs;
  }

  #run(nowMs: number): void {
    const elapsedMs = nowMs - this.#readAtMs;
    const elapsedTicks = elapsedMs * this.#ticksPerMs;
    const wantedTicks = this.#errorTicks * (1 - Math.exp(-elapsedMs / STEERING_MS));
    const steeredTicks = Math.sign(wantedTicks) * Math.min(Math.abs(wantedTicks), elapsedTicks * MAX_SLEW);
    this.#freeTick += elapsedTicks + steeredTicks;
    this.#errorTicks -= steeredTicks;
    this.#readAtMs = nowMs;
  }
}
