import type { Unsubscribe } from "./api.ts";
import type { Body, Change } from "./body.ts";
import { copy } from "./content.ts";
import { Draft, type DraftView, type Effect, type Spawn } from "./draft.ts";
import type { Line, Sent } from "./line.ts";
import { findReal } from "./matching.ts";
import type { Layer, Mirror } from "./mirror.ts";
import type { Playback } from "./playback.ts";
import { type Fields, type Key, OWN_PLAYER_KEY, type Update } from "./wire.ts";

export type Guess = (view: DraftView, params: Fields) => void;

interface Issued {
  readonly name: string;
  readonly sent: Pick<Sent, "params" | "outcome">;
  /** Whether it is one of `drive`'s, of which the server runs one a tick. */
  readonly isStep: boolean;
  /** The tick on which it would run with nothing waiting ahead of it. */
  readonly dueTick: number;
  spawns: readonly Spawn[];
}

/** Sends commands, and keeps their guessed effects on top of the newest state until the server has answered them. */
export class Guesses {
  readonly draft: Draft;
  /** True while a guess runs, when the view is in no state to be drawn. */
  guessing = false;
  readonly #line: Line;
  readonly #latest: Mirror;
  readonly #playback: Playback;
  readonly #byName = new Map<string, Guess>();
  readonly #reported = new WeakSet<object>();
  #pending: Issued[] = [];
  /** The tick on which the last pending command is expected to run, and the first that is free for a step. */
  #lastTick = 0;
  #freeTick = 0;
  #enabled = true;

  constructor(line: Line, latest: Mirror, playback: Playback) {
    this.draft = new Draft(latest);
    this.#line = line;
    this.#latest = latest;
    this.#playback = playback;
    this.#replay();
  }

  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    this.#enabled = enabled;
    this.refresh();
  }

  get pendingSteps(): number {
    return this.#pending.filter(({ isStep }) => isStep).length;
  }

  predicts(name: string): boolean {
    return this.#enabled && this.#byName.has(name);
  }

  add(name: string, guess: Guess): Unsubscribe {
    this.#byName.set(name, guess);
    this.refresh();
    return () => {
      if (this.#byName.get(name) === guess) this.#byName.delete(name);
      this.refresh();
    };
  }

  send(name: string, params: unknown, isStep = false): Sent {
    if (this.guessing) throw new Error(`A guess may run many times, so it can't send "${name}". Send it outside.`);
    const sent = this.#line.send(name, params, this.#playback.renderTick);
    if (sent.outcome) return sent;
    const issued = this.#issue(name, sent, isStep);
    this.#pending.push(issued);
    this.#apply(issued);
    if (!isStep && this.predicts(name)) this.#playback.redraw();
    return sent;
  }

  /** What one more step would write to `me`. */
  preview(name: string, params: Fields): Fields | undefined {
    const issued = this.#issue(name, { params, outcome: undefined }, true);
    return this.#run(issued, this.#tickOf(issued))?.writes.get(OWN_PLAYER_KEY);
  }

  /** Retires the commands that an update settles, replays the rest, and hands the update on to be shown. */
  receive(update: Update<Change>): void {
    // A guessed field keeps this update's value until the clock gets there, or it would flicker back to an older one.
    const held: Layer = new Map();
    for (const [key, fields] of this.draft.writes) {
      const newest = this.#latest.bodies.get(key)?.object ?? fields;
      held.set(key, Object.fromEntries(Object.keys(fields).map((name) => [name, newest[name]])));
    }
    const unmatched = this.#handOver(update);
    this.#replay();
    this.#playback.push({ ...update, gone: [...update.gone, ...unmatched] }, held);
    if (held.size + this.draft.writes.size > 0) this.#playback.redraw();
  }

  refresh(): void {
    if (this.guessing) return;
    this.#replay();
    this.#playback.redraw();
  }

  /** Logs the first error of a page's function, which runs many times a second. */
  report(culprit: object, what: string, error: unknown): void {
    if (!this.#reported.has(culprit)) console.error(`Tickwire: ${what} threw`, error);
    this.#reported.add(culprit);
  }

  /** Gives each guessed object of an applied command its real one's key, and returns the keys of those that have none. */
  #handOver({ appear }: Update<Change>): Key[] {
    const { bodies } = this.#playback.mirror;
    const unmatched = [];
    for (const issued of this.#pending) {
      if (!issued.sent.outcome?.ok) continue;
      for (const spawn of issued.spawns) {
        const candidates = appear
          .filter(({ key, type }) => type === spawn.type && !bodies.has(key))
          .map(({ key }) => key);
        const key = findReal(spawn, candidates, this.#latest);
        if (key === undefined) {
          unmatched.push(spawn.key);
        } else {
          bodies.set(key, bodies.get(spawn.key) as Body);
          bodies.delete(spawn.key);
        }
      }
      issued.spawns = [];
    }
    return unmatched;
  }

  #replay(): void {
    this.draft.reset();
    this.#lastTick = this.#freeTick = this.#latest.view.tick + 1;
    for (const issued of this.#pending) {
      if (issued.sent.outcome) this.#show(issued, [], 0);
      else this.#apply(issued);
    }
    this.#pending = this.#pending.filter(({ sent }) => !sent.outcome);
  }

  #issue(name: string, sent: Issued["sent"], isStep: boolean): Issued {
    return {
      name,
      sent,
      isStep,
      dueTick: this.#playback.clock.dueTick(performance.now(), this.#line.rttMs),
      spawns: [],
    };
  }

  #tickOf({ dueTick, isStep }: Issued): number {
    return Math.max(dueTick, this.#lastTick, isStep ? this.#freeTick : dueTick);
  }

  #apply(issued: Issued): void {
    const tick = this.#tickOf(issued);
    this.#lastTick = tick;
    if (issued.isStep) this.#freeTick = tick + 1;
    const effect = this.#run(issued, tick);
    if (effect) this.draft.keep(effect);
    this.#show(issued, effect?.spawns ?? [], tick);
  }

  #run({ name, sent, spawns }: Issued, tick: number): Effect | undefined {
    const guess = this.#enabled && this.#byName.get(name);
    if (!guess) return undefined;
    this.guessing = true;
    try {
      return this.draft.run((view) => guess(view, copy(sent.params)), tick, spawns);
    } catch (error) {
      this.report(guess, `the guess for "${name}"`, error);
      return undefined;
    } finally {
      this.guessing = false;
    }
  }

  /** Makes `spawns` a command's guessed objects. A new one starts moving now, though its `since` is still to come. */
  #show(issued: Issued, spawns: readonly Spawn[], tick: number): void {
    const { mirror } = this.#playback;
    const keys = spawns.map(({ key }) => key);
    mirror.remove(issued.spawns.map(({ key }) => key).filter((key) => !keys.includes(key)));
    for (const spawn of spawns) {
      if (!mirror.bodies.has(spawn.key)) mirror.add(spawn, tick, tick - this.#playback.renderTick);
    }
    issued.spawns = spawns;
  }
}
