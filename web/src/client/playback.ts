import { type Blend, BlendPlanner, blendedValue } from "./blends.ts";
import type { Listeners } from "./listeners.ts";
import { Mirror, type MirrorView, type Watcher } from "./mirror.ts";
import { RenderClock } from "./render-clock.ts";
import type { Outline } from "./schema.ts";
import type { Update } from "./wire.ts";

interface Step {
  readonly update: Update;
  readonly blends: readonly Blend[];
  readonly blendStartTick: number;
}

/** Shows updates a little after they arrive, blended, and fires the listeners as each is shown. */
export class Playback {
  readonly mirror: Mirror;
  readonly #listeners: Listeners;
  readonly #planner: BlendPlanner;
  readonly #clock: RenderClock;
  readonly #sendIntervalTicks: number;
  readonly #waiting: Step[] = [];
  #newestTick: number;
  #timer: ReturnType<typeof setTimeout>;
  /**
   * The events shown before the page has had its turn to subscribe, and undefined after that. Several messages can
   * be handled before `await connect()` returns, so the turn lasts until a timer has run or a listener is there.
   */
  #earlyEvents: Update["events"] | undefined;
  #showing = false;
  #onFinished: (() => void) | undefined;

  /** `first` holds the first state, which is shown at once. */
  constructor(outline: Outline, delayMs: number, listeners: Listeners, first: Update) {
    this.mirror = new Mirror(outline);
    this.#listeners = listeners;
    this.#planner = new BlendPlanner(outline);
    this.#clock = new RenderClock(outline.tickRate, delayMs, first.tick, performance.now());
    this.#sendIntervalTicks = Math.ceil(outline.tickRate / outline.sendRate);
    this.#newestTick = first.tick;
    this.#earlyEvents = first.events;
    this.#planner.plan(first);
    this.mirror.apply(first);
    this.#timer = setTimeout(() => this.#drive(), 0);
  }

  push(update: Update): void {
    // The server is silent while nothing changes, so a change after a gap happened in its last send interval.
    const blendStartTick = Math.max(this.#newestTick, update.tick - this.#sendIntervalTicks);
    this.#waiting.push({ update, blends: this.#planner.plan(update), blendStartTick });
    this.#newestTick = update.tick;
    this.#clock.arrive(update.tick, performance.now(), update.tickMs);
    if (!this.#earlyEvents || this.#listeners.used) this.#drive();
  }

  sample(): MirrorView {
    const { view } = this.mirror;
    if (this.#showing) return view;
    const tick = this.#clock.read(performance.now());
    this.#showUntil(tick);
    if (!this.#onFinished) view.tick = Math.max(view.tick, this.#clock.coastingTick);
    const next = this.#waiting[0];
    if (next && tick > next.blendStartTick) {
      const progress = (tick - next.blendStartTick) / (next.update.tick - next.blendStartTick);
      for (const blend of next.blends) this.mirror.object(blend.key)[blend.field.name] = blendedValue(blend, progress);
    }
    return view;
  }

  /** Shows all that waits, stops the timer, and then calls `onFinished`. */
  finish(byPage: boolean, onFinished: () => void): void {
    this.#onFinished = onFinished;
    if (!this.#earlyEvents || this.#listeners.used || byPage) this.#drive();
  }

  /** Keeps the listeners firing and the buffer short when nothing calls `sample`. */
  #drive(): void {
    clearTimeout(this.#timer);
    const early = this.#earlyEvents;
    this.#earlyEvents = undefined;
    if (!this.#showing) this.#showUntil(this.#clock.read(performance.now()), early);
    else if (early) this.#fire(early);
    const next = this.#waiting[0];
    if (this.#onFinished) this.#onFinished();
    else if (next) this.#timer = setTimeout(() => this.#drive(), Math.ceil(this.#clock.msUntil(next.update.tick)) || 1);
  }

  /** A listener may call `sample` or close the game. Neither starts a second pass, which would reorder the calls. */
  #showUntil(tick: number, early?: Update["events"]): void {
    this.#showing = true;
    if (early) this.#fire(early);
    for (let step = this.#waiting[0]; step && (step.update.tick <= tick || this.#onFinished); step = this.#waiting[0]) {
      this.#waiting.shift();
      this.mirror.apply(step.update, this.#watcher);
      this.#fire(step.update.events);
    }
    this.#showing = false;
  }

  readonly #watcher: Watcher = (what, type, object) => this.#listeners.queue(`${what} ${type}`, object);

  #fire(events: Update["events"]): void {
    if (this.#earlyEvents) this.#earlyEvents = [...this.#earlyEvents, ...events];
    else for (const { type, fields } of events) this.#listeners.queue(`event ${type}`, fields);
    this.#listeners.flush();
  }
}
