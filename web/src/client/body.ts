import { Course, type Motion, type Quat, Slerp, shortWay, wrap } from "./blends.ts";
import { member } from "./member.ts";
import type { Fields } from "./wire.ts";

/** The least and the most time in which an object that was guessed makes its way to where the real one is. */
const MIN_FADE_SECONDS = 0.15;
const MAX_FADE_SECONDS = 3;

/** One object in a view: what the server has said of it, and where that puts it at any tick. */
export class Body {
  readonly type: string;
  /** As the server sent them. A formula's position is its origin here. */
  readonly state: Fields;
  /** What the page sees. */
  readonly object: Fields;
  /** Only a guessed object has one: how many ticks ahead of the view's time its formula runs. */
  leadTicks: number | undefined;
  readonly #motion: Motion;
  readonly #tickRate: number;
  readonly #position: Course[];
  readonly #angles: Course[];
  readonly #courses: Course[];
  #slerps: { readonly name: string; readonly slerp: Slerp }[] = [];

  constructor(type: string, motion: Motion, tickRate: number, object: Fields = {}) {
    this.type = type;
    this.state = {};
    this.object = object;
    this.#motion = motion;
    this.#tickRate = tickRate;
    this.#position = motion.position.map((axis) => new Course(axis));
    this.#angles = motion.angles.map((axis) => new Course(axis));
    this.#courses = [...this.#position, ...this.#angles];
  }

  /** Takes the fields of an update whose time has come. */
  settle(fields: Fields, tick: number, teleported?: boolean): void {
    const { state, object } = this;
    Object.assign(state, fields);
    Object.assign(object, fields);
    for (const { name } of this.#slerps.splice(0)) object[name] = state[name];
    for (const course of this.#courses) {
      const { name, velocity } = course.axis;
      if (!Object.hasOwn(state, name)) continue;
      if (teleported || course.fadedTick < tick) course.fade = 0;
      // A streamed course keeps the leg that it has just come along, for `coast`.
      if (velocity || course.knotTick !== tick) course.before = 0;
      course.knotTick = (velocity ? this.#since(fields, tick) : tick) - (this.leadTicks ?? 0);
      course.after = this.#pace(fields, velocity);
      object[name] = course.atKnot = state[name] as number;
    }
  }

  /** Heads from where the object is at `startTick` for where the next update's fields put it. */
  aim(fields: Fields, startTick: number, tick: number): void {
    for (const course of this.#courses) {
      const { name, velocity } = course.axis;
      if (!velocity && !Object.hasOwn(fields, name)) continue;
      const since = velocity ? this.#since(fields, tick) : tick;
      const from = course.legAt(startTick);
      course.knotTick = since > startTick && since < tick ? since : tick;
      course.after = this.#pace(fields, velocity);
      course.atKnot = this.#next(fields, name) + course.after * Math.max(0, course.knotTick - since);
      course.before = shortWay(course.atKnot - from, course.axis) / (course.knotTick - startTick);
    }
    for (const name of this.#motion.quats) {
      const to = member(fields, name) as Quat | undefined;
      if (to) this.#slerps.push({ name, slerp: new Slerp(this.state[name] as Quat, to, startTick, tick) });
    }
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
    const gaps = this.#position.map((course) => (shown[course.axis.name] as number) - course.legAt(tick) || 0);
    const speed = Math.hypot(...guessed.#position.map(({ after }) => after)) * this.#tickRate;
    const seconds = (2 * Math.hypot(...gaps)) / speed;
    const ticks = Math.max(seconds < MAX_FADE_SECONDS ? seconds : 0, MIN_FADE_SECONDS) * this.#tickRate;
    for (const [i, course] of this.#position.entries()) {
      course.fade = (gaps[i] as number) / ticks;
      course.fadedTick = tick + ticks;
    }
  }

  /** Runs for every object in every frame, and allocates nothing. */
  place(tick: number): void {
    const { object } = this;
    const position = this.#position;
    // Not a loop: V8 stores a number without boxing it only where the code always meets the same field name.
    const x = position[0];
    const y = position[1];
    const z = position[2];
    if (x?.moves) object[x.axis.name] = x.valueAt(tick);
    if (y?.moves) object[y.axis.name] = y.valueAt(tick);
    if (z?.moves) object[z.axis.name] = z.valueAt(tick);
    for (const angle of this.#angles) if (angle.moves) object[angle.axis.name] = wrap(angle.valueAt(tick), angle.axis);
    for (const { name, slerp } of this.#slerps) object[name] = slerp.valueAt(tick);
  }

  #next(fields: Fields, name: string | undefined, otherwise = 0): number {
    return name ? ((member(fields, name) ?? this.state[name] ?? otherwise) as number) : otherwise;
  }

  #since(fields: Fields, tick: number): number {
    return this.#next(fields, this.#motion.since, tick);
  }

  #pace(fields: Fields, velocity: string | undefined): number {
    return this.#next(fields, velocity) / this.#tickRate;
  }
}
