import type { Change } from "./body.ts";
import type { Listeners } from "./listeners.ts";
import type { Layer, Mirror, MirrorView } from "./mirror.ts";
import type { RenderClock } from "./render-clock.ts";
import { OWN_PLAYER_KEY, type Update } from "./wire.ts";

/** A frame that is older than this is no longer what the player is looking at. */
const STALE_MS = 250;

interface Step {
  readonly update: Update<Change>;
  /** What stays on show until the clock reaches the update. */
  readonly held: Layer;
  /** When the blend towards the update starts. */
  readonly startTick: number;
  /** The objects whose formulas begin within that blend, in the order that they do. `add` takes each only once. */
  readonly early: { readonly since: number; readonly appearance: Update["appear"][number] }[];
  hasBegun: boolean;
}

/** Shows updates a little after they arrive, blended, and fires the listeners as each is shown. */
export class Playback {
  readonly mirror: Mirror;
  readonly clock: RenderClock;
  interpolation = true;
  /** What the guesses show on top of the updates. */
  guessed: () => Layer[] = () => [];
  readonly #listeners: Listeners;
  readonly #waiting: Step[] = [];
  #newestTick: number;
  #drawnTick = 0;
  #drawnAtMs = Number.NEGATIVE_INFINITY;
  #timer: ReturnType<typeof setTimeout>;
  /**
   * The events shown before the page has had its turn to subscribe, and undefined after that. Several messages can
   * be handled before `await connect()` returns, so the turn lasts until a timer has run or a listener is there.
   */
  #earlyEvents: Update["events"] | undefined;
  #showing = false;
  #onFinished: (() => void) | undefined;

  /** `mirror` holds the state that `first` has brought. */
  constructor(mirror: Mirror, clock: RenderClock, listeners: Listeners, first: Update) {
    this.mirror = mirror;
    this.clock = clock;
    this.#listeners = listeners;
    this.#newestTick = first.tick;
    this.#earlyEvents = first.events;
    mirror.watcher = (what, type, object) => listeners.queue(`${what} ${type}`, object);
    this.#timer = setTimeout(() => this.#wake(), 0);
  }

  /** The time on screen: that of the last frame, or the clock's own if nothing is drawing. */
  get renderTick(): number {
    return performance.now() - this.#drawnAtMs < STALE_MS ? this.#drawnTick : this.#read();
  }

  /** All the events that have arrived, until the page has had its turn to subscribe. */
  get unheard(): Update["events"] {
    return this.#earlyEvents?.concat(...this.#waiting.map(({ update }) => update.events)) ?? [];
  }

  push(update: Update<Change>, held: Layer): void {
    // The server is silent while nothing changes, so a change after a gap happened in its last send interval.
    const startTick = Math.max(this.#newestTick, update.tick - this.clock.intervalTicks);
    const early = update.appear
      .map((appearance) => ({
        appearance,
        since: appearance.fields[this.mirror.motions.get(appearance.type)?.since ?? ""] as number,
      }))
      .filter(({ since }) => since >= startTick)
      .sort((a, b) => a.since - b.since);
    this.#waiting.push({ update, held, startTick, early, hasBegun: false });
    this.#newestTick = update.tick;
    this.clock.arrive(update.tick, performance.now(), update.tickMs);
    if (!this.#earlyEvents || this.#listeners.used) this.#wake();
  }

  /** Brings the view to the clock's time. `beforeDrawing` may send commands, which are issued at that time. */
  sample(beforeDrawing?: () => void): MirrorView {
    this.#exclusively(() => {
      const { mirror } = this;
      const tick = this.#read();
      this.#applyUntil(tick);
      this.#drawnTick = mirror.view.tick = Math.max(mirror.view.tick, tick);
      this.#drawnAtMs = performance.now();
      const next = this.#waiting[0];
      if (next && tick > next.startTick) {
        this.#startBlend(next);
        for (const { since, appearance } of next.early) if (since <= tick) mirror.add(appearance, next.update.tick);
      }
      beforeDrawing?.();
      this.redraw();
    });
    return this.mirror.view;
  }

  /** Shows a change in the guesses. */
  redraw(): void {
    this.mirror.draw([...this.#waiting.map(({ held }) => held), ...this.guessed()]);
    this.announce();
  }

  /** Calls the listeners that are queued, unless one is running: then they come after it. */
  announce(): void {
    this.#exclusively();
  }

  /** Shows all that waits, stops the timer, and then calls `onFinished`. */
  finish(byPage: boolean, onFinished: () => void): void {
    this.#onFinished = onFinished;
    if (!this.#earlyEvents || this.#listeners.used || byPage) this.#wake();
  }

  get #isBlending(): boolean {
    return this.interpolation && !this.#onFinished;
  }

  #read(): number {
    const wanted = this.#isBlending ? this.clock.read(performance.now()) : this.#newestTick;
    return Math.max(this.mirror.view.tick, wanted);
  }

  /** Keeps the listeners firing and the buffer short when nothing calls `sample`. */
  #wake(): void {
    clearTimeout(this.#timer);
    const early = this.#earlyEvents;
    this.#earlyEvents = undefined;
    if (early) this.#fire(early);
    this.#exclusively(() => {
      this.#listeners.flush();
      this.#showUntil(this.#read());
    });
    const next = this.#waiting[0];
    if (this.#onFinished) this.#onFinished();
    else if (next)
      this.#timer = setTimeout(() => this.#wake(), Math.max(1, Math.ceil(this.clock.msUntil(next.update.tick))));
  }

  /** A listener may sample, send or close the game. None of those starts a second pass, which would reorder the calls. */
  #exclusively(show?: () => void): void {
    if (this.#showing) return;
    this.#showing = true;
    try {
      show?.();
      this.#listeners.flush();
      if (this.#onFinished) this.#showUntil(this.#newestTick);
    } finally {
      this.#showing = false;
    }
  }

  #showUntil(tick: number): void {
    if (this.#applyUntil(tick)) this.#drawAndTell();
  }

  /** Tells whether any update was due. The last is left for the caller to draw, so that a frame is drawn once. */
  #applyUntil(tick: number): boolean {
    let applied = false;
    for (let step = this.#waiting[0]; step && step.update.tick <= tick; step = this.#waiting[0]) {
      if (applied) this.#drawAndTell();
      if (step.startTick < step.update.tick) this.#startBlend(step);
      this.#waiting.shift();
      this.mirror.apply(step.update);
      this.#fire(step.update.events);
      applied = true;
    }
    return applied;
  }

  #drawAndTell(): void {
    this.redraw();
    this.#listeners.flush();
  }

  #startBlend(step: Step): void {
    if (step.hasBegun) return;
    step.hasBegun = true;
    const { update, startTick } = step;
    const { bodies } = this.mirror;
    for (const key of update.gone) bodies.get(key)?.coast(startTick);
    for (const change of update.changed) {
      const body = bodies.get(change.key);
      if (change.teleported || body?.leadTicks !== undefined) continue;
      body?.aim(
        change,
        startTick,
        update.tick,
        this.#isBlending && change.key !== OWN_PLAYER_KEY ? this.clock.holdTicks : 0,
      );
    }
  }

  #fire(events: Update["events"]): void {
    if (this.#earlyEvents) this.#earlyEvents = this.#earlyEvents.concat(events);
    else for (const { type, fields } of events) this.#listeners.queue(`event ${type}`, fields);
  }
}
