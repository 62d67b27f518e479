import type { Outcome, Point } from "../../api.ts";
import type { Seat } from "../../seat.ts";
import type { Fields } from "../../wire.ts";
import { CLIENT_REGION, type Layout } from "./layout.ts";

/** The protocol allows five a second. Four leave room for jitter. */
const INTERVAL_MS = 250;
/** After a stall or a drop these arrive together, and a server refuses those past a burst of five: the newest. */
const MAX_UNANSWERED = 3;

/** Sends the client's region no faster than the server takes it, since a camera may move on every frame. */
export class RegionSender {
  readonly #seat: Seat;
  readonly #layout: Layout;
  #next: { params: Fields; readonly outcome: Promise<Outcome> } | undefined;
  readonly #unanswered = new Set<Promise<Outcome>>();
  #sent: Fields | undefined;
  #sentAtMs = Number.NEGATIVE_INFINITY;

  constructor(seat: Seat, layout: Layout) {
    this.#seat = seat;
    this.#layout = layout;
  }

  set(points: readonly Point[]): Promise<Outcome> {
    const form = this.#layout.commands.get(CLIENT_REGION);
    if (!form) throw new Error("This game lets no client choose its view. Its View needs orClientRegion().");
    // Fitting throws now what sending would throw later, and showing the result copies the points.
    const params = form.show(form.fit({ vertices: points ?? null }));
    if (this.#next) {
      this.#next.params = params;
      return this.#next.outcome;
    }
    const waitMs = this.#sentAtMs + INTERVAL_MS - performance.now();
    const waits: Promise<unknown>[] = [];
    if (waitMs > 0) waits.push(new Promise((resolve) => setTimeout(resolve, waitMs)));
    if (this.#unanswered.size >= MAX_UNANSWERED) waits.push(Promise.race(this.#unanswered));
    if (waits.length === 0) return this.#send(params);
    const turn = Promise.all(waits);
    const next = { params, outcome: turn.then((): Promise<Outcome> => this.#send(next.params)) };
    this.#next = next;
    return next.outcome;
  }

  #sendAgain(): void {
    if (!this.#next) this.set(this.#sent?.vertices as Point[]);
  }

  #send(params: Fields): Promise<Outcome> {
    // A server forgets a region with its connection.
    if (!this.#sent) this.#seat.game.onStatus((status) => status === "connected" && this.#sendAgain());
    this.#sent = params;
    this.#next = undefined;
    this.#sentAtMs = performance.now();
    const outcome = this.#seat.command(CLIENT_REGION, params);
    this.#unanswered.add(outcome);
    outcome.then(() => this.#unanswered.delete(outcome));
    return outcome;
  }
}
