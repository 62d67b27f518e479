import type { Unsubscribe } from "./api.ts";
import type { Motion } from "./blends.ts";
import { MAX_UNACKED } from "./commands.ts";
import type { Guesses } from "./guesses.ts";
import type { Line } from "./line.ts";
import type { Layer, Mirror } from "./mirror.ts";
import { shifted } from "./pose.ts";
import type { RenderClock } from "./render-clock.ts";
import { type Fields, OWN_PLAYER_KEY, PLAYER, type Update } from "./wire.ts";

/** The most time that one frame makes up for. Steps that are sent in a burst wait at the server. */
const MAX_CATCH_UP_MS = 250;
/** How far the unacknowledged steps may go beyond what the round trip explains. */
const MAX_OVERDUE_MS = 500;
/** The share of steps that are left out while the server works off a backlog. */
const SLOWING = 0.2;
/** What a report of a backlog may take, beyond a round trip and a send interval, to reflect the steps left out. */
const REPORT_SLACK_MS = 100;
/** The time constant with which a correction is smoothed away. */
const SMOOTHING_MS = 100;

interface Driven {
  readonly name: string;
  readonly input: () => Fields | undefined;
}

/** Sends one command a tick, and shows the player where those commands will have taken it. */
export class Drive {
  readonly #line: Line;
  readonly #latest: Mirror;
  readonly #guesses: Guesses;
  readonly #clock: RenderClock;
  #driven: Driven | undefined;
  #frameAtMs = 0;
  /** How much of the coming step's tick has passed. */
  #fraction = 0;
  /** The steps still to leave out, and when a report can next be believed. */
  #surplus = 0;
  #believeAtMs = 0;
  /** Where the last frame showed the player. With none, the next frame snaps. */
  #pose: Fields | undefined;

  constructor(line: Line, latest: Mirror, guesses: Guesses, clock: RenderClock) {
    this.#line = line;
    this.#latest = latest;
    this.#guesses = guesses;
    this.#clock = clock;
  }

  /** All that the guesses show. While movement is predicted, the whole of `me` is the newest there is. */
  get layers(): Layer[] {
    const { writes } = this.#guesses.draft;
    const own = (fields: Fields = {}) => new Map([[OWN_PLAYER_KEY, fields]]);
    return this.#predicts ? [own(this.#latest.view.me), writes, own(this.#pose)] : [writes];
  }

  start(driven: Driven): Unsubscribe {
    if (this.#driven) throw new Error(`"${this.#driven.name}" is already driven. Stop that first.`);
    this.#driven = driven;
    this.#frameAtMs = performance.now();
    this.#fraction = 0;
    this.#pose = undefined;
    return () => {
      if (this.#driven === driven) this.stop();
    };
  }

  stop(): void {
    this.#driven = undefined;
  }

  receive({ changed, backlogTicks }: Update): void {
    if (changed.some(({ key, teleported }) => key === OWN_PLAYER_KEY && teleported)) this.#pose = undefined;
    if (backlogTicks && performance.now() >= this.#believeAtMs) this.#surplus = backlogTicks - 1;
  }

  frame(): void {
    const driven = this.#driven;
    if (!driven) return;
    const { name, input } = driven;
    const elapsedMs = performance.now() - this.#frameAtMs;
    this.#frameAtMs += elapsedMs;
    const pose = this.#pose;
    this.#pose = undefined;
    try {
      const given = input();
      const params = given && this.#line.fit(name, given);
      // The last frame as it would be predicted now. It differs by any correction, and by any change of input.
      const revised = pose && this.#predict(name, params);
      this.#step(name, params, elapsedMs);
      const predicted = this.#predict(name, params);
      const left = Math.exp(-elapsedMs / SMOOTHING_MS);
      this.#pose = predicted && revised ? shifted(this.#motion, predicted, revised, pose, left) : predicted;
    } catch (error) {
      this.#guesses.report(input, `the input for "${name}"`, error);
    }
  }

  get #predicts(): boolean {
    return !!this.#driven && this.#guesses.predicts(this.#driven.name);
  }

  get #motion(): Motion {
    return this.#latest.motions.get(PLAYER) as Motion;
  }

  #predict(name: string, params: Fields | undefined): Fields | undefined {
    if (!this.#predicts) return undefined;
    const me = { ...this.#latest.view.me, ...this.#guesses.draft.writes.get(OWN_PLAYER_KEY) };
    const next = { ...me, ...(params && this.#guesses.preview(name, params)) };
    return shifted(this.#motion, me, me, next, this.#fraction);
  }

  #step(name: string, params: Fields | undefined, elapsedMs: number): void {
    const line = this.#line;
    const { tickMs, intervalTicks } = this.#clock;
    const explainedMs = (line.rttMs ?? 0) + intervalTicks * tickMs;
    const ticks = Math.min(elapsedMs, Math.max(MAX_CATCH_UP_MS, tickMs)) / tickMs;
    let leftOut = Math.min(this.#surplus, params ? ticks * SLOWING : ticks);
    let owed = this.#fraction + ticks - leftOut;
    const room = Math.min(
      (explainedMs + MAX_OVERDUE_MS) / tickMs - this.#guesses.pendingSteps,
      line.status === "connected" ? MAX_UNACKED - line.pending : 0,
    );
    const steps = params ? Math.max(0, Math.min(Math.floor(owed), Math.ceil(room))) : 0;
    owed -= steps;
    // A step that has to wait stays previewed in full, so that the player stops and does not slip back.
    this.#fraction = params ? Math.min(owed, 1) : owed % 1;
    leftOut += owed - this.#fraction;
    if (this.#surplus > 0) this.#believeAtMs = this.#frameAtMs + explainedMs + REPORT_SLACK_MS;
    this.#surplus = Math.max(0, this.#surplus - leftOut);
    for (let step = 0; step < steps; step++) this.#guesses.send(name, params, true);
  }
}
