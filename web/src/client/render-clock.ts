import { clamp } from "./fit.ts";
import type { Outline } from "./schema.ts";

/** The most that steering speeds the clock up, and slows it down: running out of updates is the worse fault. */
const MAX_HURRY = 0.05;
const MAX_DAWDLE = 0.2;
/** The time constant with which an error is steered out. */
const STEERING_MS = 500;
/** How many arrivals the estimate of the server's time averages. */
const AVERAGED = 10;
/** An update that is later than this is not jitter: the link has stalled, or the server has lost time. */
const LATE_MS = 250;
/** What the buffer keeps in hand beyond the worst jitter. */
const MARGIN_MS = 15;
/** How long the worst jitter is remembered in full, and the time constant with which it is then forgotten. */
const MEMORY_MS = 6000;
/** The longest that a server with nothing to say stays silent. */
const MAX_QUIET_MS = 1000;

/** Follows the server's time through the arrivals of its updates, and stays a buffer behind it. */
export class RenderClock {
  tickMs: number;
  readonly intervalTicks: number;
  /** The longest that a budget holds an object's changes back. */
  readonly holdTicks: number;
  readonly #fixedTicks: number | undefined;
  /** The tick that would arrive now, by the average arrival. */
  #arrivingTick = 0;
  #arrivals = 0;
  #jitterTicks: number;
  #jitterAtMs: number;
  #stalledAtMs: number | undefined;
  #tick = 0;
  #newestTick: number;
  #readAtMs: number;

  /** With no `delayMs` the buffer starts at two send intervals, and follows the jitter. */
  constructor(
    { tickRate, sendRate, holdTicks = 0 }: Outline,
    delayMs: number | undefined,
    firstTick: number,
    nowMs: number,
  ) {
    this.tickMs = 1000 / tickRate;
    this.intervalTicks = Math.ceil(tickRate / sendRate);
    this.holdTicks = holdTicks;
    this.#fixedTicks = delayMs === undefined ? undefined : delayMs / this.tickMs;
    this.#jitterTicks = Math.max(0, Math.min(1000 / sendRate, LATE_MS - 1000 / sendRate) - MARGIN_MS) / this.tickMs;
    this.#newestTick = firstTick;
    this.#readAtMs = this.#jitterAtMs = nowMs;
    this.#restart();
  }

  /** `tickMs` changes the clock's pace. The buffer stays the same in ticks, since updates are as many ticks apart. */
  arrive(tick: number, nowMs: number, tickMs?: number): void {
    this.#run(nowMs);
    if (tickMs) this.tickMs = tickMs;
    this.#newestTick = tick;
    const lateTicks = this.#arrivingTick - tick;
    if (lateTicks * this.tickMs > LATE_MS) this.#stalledAtMs ??= nowMs;
    const stalledMs = nowMs - (this.#stalledAtMs ?? Number.NaN);
    if (stalledMs >= 0 && lateTicks > this.#jitterTicks) {
      // What a stall has held up comes in a burst, and says nothing of the link. Lateness that lasts is lost time.
      if (stalledMs > LATE_MS) this.#restart();
      return;
    }
    this.#stalledAtMs = undefined;
    this.#arrivingTick -= lateTicks / Math.min(++this.#arrivals, AVERAGED);
    if (lateTicks > this.#jitterTicks) {
      this.#jitterTicks = lateTicks;
      this.#jitterAtMs = nowMs;
    }
    // Keeping the lag under twice the buffer is what bounds the updates that wait.
    if (tick - this.#tick > 2 * this.#bufferTicks) this.#restart();
  }

  /** The tick to show. It runs on through a quiet spell, and falls only when the server has lost time. */
  read(nowMs: number): number {
    this.#run(nowMs);
    return Math.min(this.#tick, this.#newestTick + MAX_QUIET_MS / this.tickMs);
  }

  /** The tick on which the server would run a command that is sent now. */
  dueTick(nowMs: number, rttMs = 0): number {
    this.#run(nowMs);
    return Math.floor(this.#arrivingTick + rttMs / this.tickMs) + 1;
  }

  /** The time from the last reading until `tick`, steering aside. */
  msUntil(tick: number): number {
    return (tick - this.#tick) * this.tickMs;
  }

  /** An update is needed one interval before its tick, when the blend towards it starts. */
  get #bufferTicks(): number {
    const { intervalTicks, tickMs } = this;
    return this.#fixedTicks ?? Math.min(intervalTicks, LATE_MS / tickMs) + this.#jitterTicks + MARGIN_MS / tickMs;
  }

  #restart(): void {
    this.#arrivingTick = this.#newestTick;
    this.#tick = this.#newestTick - this.#bufferTicks;
    this.#arrivals = 1;
    this.#stalledAtMs = undefined;
  }

  #run(nowMs: number): void {
    const elapsedMs = nowMs - this.#readAtMs;
    const ticks = elapsedMs / this.tickMs;
    if (nowMs - this.#jitterAtMs > MEMORY_MS) this.#jitterTicks *= Math.exp(-elapsedMs / MEMORY_MS);
    const wanted = (this.#arrivingTick - this.#bufferTicks - this.#tick) * (1 - Math.exp(-elapsedMs / STEERING_MS));
    this.#tick += ticks + clamp(wanted, -MAX_DAWDLE * ticks, MAX_HURRY * ticks);
    this.#arrivingTick += ticks;
    this.#readAtMs = nowMs;
  }
}
