import { type Motion, type Quat, Slerp } from "./blends.ts";
import { Course, expose, type Target } from "./course.ts";
import { member } from "./member.ts";
import type { Fields, Key, Sighting } from "./wire.ts";

/** The least and the most time in which an object that was guessed makes its way to where the real one is. */
const MIN_FADE_SECONDS = 0.15;
const MAX_FADE_SECONDS = 3;

/**
 * What an update does to one object. It is worked out as the update arrives, so that the frames that show it have
 * nothing to allocate: reading a fraction from fields by name would box it.
 */
export interface Change extends Target {
  readonly key: Key;
  readonly teleported: boolean | undefined;
  readonly slerps: readonly { readonly name: string; readonly slerp: Slerp }[];
  /** The fields that have no course: a name, its value, and so on. Beside the names, a number stays boxed. */
  readonly others: readonly unknown[];
}

const NO_SLERPS: Change["slerps"] = [];

/** One object in a view: what the server has said of it, and where that puts it at any tick. */
export class Body {
  readonly type: string;
  /** What the page sees. */
  readonly object: Fields;
  /** Only a guessed object has one: how many ticks ahead of the view's time its formula runs. */
  leadTicks: number | undefined;
  /** The fields that have no course, as the server sent them. */
  readonly #state: Fields = {};
  readonly #motion: Motion;
  readonly #tickRate: number;
  /** Whether it is placed in every frame. If not, its object has no accessors. */
  readonly #isSampled: boolean;
  /** There are none if it is neither sampled nor moved by a formula. */
  readonly #courses: Course[];
  #slerps = NO_SLERPS;
  /** Those of the last change that it received. */
  #values: readonly number[];
  /** Whether it is blending towards the change that it will take next. */
  #isAimed = false;
  /** When it last changed, or appeared. */
  #settledTick = 0;

  constructor(type: string, motion: Motion, tickRate: number, isSampled: boolean, object: Fields = {}) {
    this.type = type;
    this.object = object;
    this.#motion = motion;
    this.#tickRate = tickRate;
    this.#isSampled = isSampled;
    this.#courses = isSampled || motion.since ? motion.axes.map((axis) => new Course(axis)) : [];
    this.#values = motion.axes.map(() => Number.NaN);
  }

  /** Takes the newest fields at once, and returns the change for another view's body to take later. */
  receive({ key, fields, teleported }: Sighting, tick: number): Change {
    const { axes, axisNames, quats, since } = this.#motion;
    const state = this.#state;
    const values = [...this.#values];
    const others = [];
    const slerps = [];
    for (const name of Object.keys(fields)) {
      const value = fields[name];
      const index = axisNames.indexOf(name);
      if (index >= 0) {
        values[index] = Number(value);
      } else {
        const old = state[name];
        if (old && quats.includes(name)) slerps.push({ name, slerp: new Slerp(old as Quat, value as Quat) });
        others.push(name, value);
        state[name] = value;
      }
      if (!this.#isSampled) this.object[name] = value;
    }
    this.#values = values;
    const paces = since ? axes.map(({ velocity = "" }) => Number(state[velocity]) / this.#tickRate || 0) : values;
    const fromTick = Number((since && member(state, since)) ?? tick);
    const change = { key, teleported, values, paces, fromTick, slerps, others };
    this.settle(change, tick);
    return change;
  }

  /** Takes a change whose time has come. */
  settle(change: Change, tick: number): void {
    const { teleported, others } = change;
    const courses = this.#courses;
    // A streamed object's blend is left to run its course, and keeps its speed in case it has to coast.
    for (let i = 0; i < courses.length; i++) {
      const course = courses[i] as Course;
      if (this.#isAimed && !course.axis.velocity) continue;
      if (teleported) course.fade = 0;
      const wasUnset = Number.isNaN(course.atKnot);
      course.settle(change, this.leadTicks);
      if (this.#isSampled && wasUnset && !Number.isNaN(course.atKnot)) expose(this.object, courses, i);
    }
    for (let i = 0; i < others.length; i += 2) {
      const name = others[i] as string;
      this.object[name] = this.#state[name] = others[i + 1];
    }
    this.#slerps = NO_SLERPS;
    this.#isAimed = false;
    this.#settledTick = tick;
  }

  /**
   * Heads from where the object is at `startTick` for where the change at `tick` puts it. If a server may have held that
   * back for up to `holdTicks`, the blend takes as long as the change took to come.
   */
  aim(change: Change, startTick: number, tick: number, holdTicks: number): void {
    const endTick = this.#motion.since
      ? tick
      : Math.max(tick, startTick + Math.min(tick - this.#settledTick, holdTicks));
    for (const course of this.#courses) course.aim(change, startTick, endTick);
    for (const { slerp } of change.slerps) {
      slerp.startTick = startTick;
      slerp.spanTicks = tick - startTick;
    }
    this.#slerps = change.slerps;
    this.#isAimed = true;
  }

  /** The next update has no place for an object that it removes, so one that was on the move keeps going. */
  coast(startTick: number): void {
    for (const course of this.#courses) {
      if (!course.axis.velocity && course.knotTick >= startTick) course.after = course.before;
    }
  }

  /**
   * Takes over from a guessed object, closing the gap at half its speed so as not to go backwards. A gap that would take
   * too long that way, as after a drop, is closed in the least time.
   */
  succeed(guessed: Body, shown: Fields, tick: number): void {
    const position = this.#courses.slice(0, this.#motion.position.length);
    const gaps = position.map((course) => (shown[course.axis.name] as number) - course.legAt(tick) || 0);
    // An angle has no speed to add.
    const speed = Math.hypot(...guessed.#courses.map(({ after }) => after)) * this.#tickRate;
    const seconds = (2 * Math.hypot(...gaps)) / speed;
    const ticks = Math.max(seconds < MAX_FADE_SECONDS ? seconds : 0, MIN_FADE_SECONDS) * this.#tickRate;
    for (const [i, course] of position.entries()) {
      course.fade = (gaps[i] as number) / ticks;
      course.fadedTick = tick + ticks;
    }
  }

  /** Runs for every object in every frame, and allocates nothing. `onlyMoving` leaves what a guess has put at rest. */
  place(tick: number, onlyMoving?: boolean): void {
    for (const course of this.#courses) {
      if (!onlyMoving || course.after) course.place(tick);
      if (!this.#isSampled) this.object[course.axis.name] = course.shown;
    }
    for (const { name, slerp } of this.#slerps) this.object[name] = slerp.valueAt(tick);
  }

  /** Takes back what was shown in place of some fields. A coordinate or an angle is not right until the next `place`. */
  uncover(fields: Fields): void {
    for (const name in fields) this.object[name] = this.#state[name];
  }
}
