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
export interface Change {
  readonly key: Key;
  readonly teleported: boolean | undefined;
  /** One for each course. */
  readonly targets: readonly Target[];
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
  readonly #courses: Course[];
  #slerps = NO_SLERPS;

  constructor(type: string, motion: Motion, tickRate: number, isSampled: boolean, object: Fields = {}) {
    this.type = type;
    this.object = object;
    this.#motion = motion;
    this.#tickRate = tickRate;
    this.#isSampled = isSampled;
    this.#courses = motion.axes.map((axis) => new Course(axis));
  }

  /** Takes the newest fields at once, and returns the change for another view's body to take later. */
  receive({ key, fields, teleported }: Sighting, tick: number): Change {
    const state = this.#state;
    const { axisNames, quats, since } = this.#motion;
    const next = (name: string | undefined) =>
      (name ? (member(fields, name) ?? member(state, name)) : undefined) as number | undefined;
    const others = [];
    for (const name of Object.keys(fields)) if (!axisNames.includes(name)) others.push(name, fields[name]);
    const slerps = [];
    for (const name of quats) {
      const [from, to] = [member(state, name), member(fields, name)] as (Quat | undefined)[];
      if (from && to) slerps.push({ name, slerp: new Slerp(from, to) });
    }
    const targets = this.#courses.map(({ axis: { name, velocity }, atKnot }) => ({
      value: Number(member(fields, name) ?? atKnot),
      pace: (next(velocity) ?? 0) / this.#tickRate,
      fromTick: Number(next(velocity && since) ?? tick),
    }));
    const change = { key, teleported, targets, slerps, others };
    this.settle(change, tick);
    return change;
  }

  /** Takes a change whose time has come. */
  settle({ teleported, targets, others }: Change, tick: number): void {
    const { object } = this;
    const courses = this.#courses;
    for (let i = 0; i < courses.length; i++) {
      const course = courses[i] as Course;
      const wasUnset = Number.isNaN(course.atKnot);
      if (teleported || course.fadedTick < tick) course.fade = 0;
      course.settle(targets[i] as Target, tick, this.leadTicks);
      if (Number.isNaN(course.atKnot)) continue;
      if (!this.#isSampled) object[course.axis.name] = course.shown;
      else if (wasUnset) expose(object, courses, i);
    }
    for (let i = 0; i < others.length; i += 2) {
      const name = others[i] as string;
      object[name] = this.#state[name] = others[i + 1];
    }
    this.#slerps = NO_SLERPS;
  }

  /** Heads from where the object is at `startTick` for where the next update's change puts it. */
  aim({ targets, slerps }: Change, startTick: number, tick: number): void {
    for (let i = 0; i < targets.length; i++) this.#courses[i]?.aim(targets[i] as Target, startTick, tick);
    for (const { slerp } of slerps) {
      slerp.startTick = startTick;
      slerp.ticks = tick - startTick;
    }
    this.#slerps = slerps;
  }

  /** The next update has no place for an object that it removes, so one that was on the move keeps going. */
  coast(startTick: number): void {
    for (const course of this.#courses) {
      if (!course.axis.velocity && course.knotTick === startTick) course.after = course.before;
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

  /** Runs for every object in every frame, and allocates nothing. */
  place(tick: number): void {
    for (const course of this.#courses) {
      if (!course.moves) continue;
      course.place(tick);
      if (!this.#isSampled) this.object[course.axis.name] = course.shown;
    }
    for (const { name, slerp } of this.#slerps) this.object[name] = slerp.valueAt(tick);
  }

  /** Takes back what was shown in place of some fields. What moves is not right until the next `place`. */
  uncover(fields: Fields): void {
    for (const name in fields) this.object[name] = this.#state[name];
    for (const course of this.#courses) course.shown = course.atKnot;
  }
}
