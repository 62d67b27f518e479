// How a coordinate or an angle moves. Its numbers are set once for each update, which leaves a frame only arithmetic.

import { type Axis, shortWay, wrap } from "./blends.ts";
import type { Fields } from "./wire.ts";

/** Where an update puts an object's courses. A streamed one is at rest there from the update's tick. */
export interface Target {
  /** By axis. NaN for one that has no value yet. */
  readonly values: readonly number[];
  /** By axis, in units a tick. It is read only for an axis that has a velocity. */
  readonly paces: readonly number[];
  readonly fromTick: number;
}

/** A number's way through time: two straight legs that meet at a knot. A blend is the first, and a formula the second. */
export class Course {
  readonly axis: Axis;
  /** What the page sees. */
  shown = Number.NaN;
  knotTick = 0;
  /** NaN until the course has a value. */
  atKnot = Number.NaN;
  /** In units a tick. */
  before = 0;
  after = 0;
  /** An offset that shrinks by this much in each tick, until it is gone at `fadedTick`. */
  fade = 0;
  fadedTick = 0;

  constructor(axis: Axis) {
    this.axis = axis;
  }

  legAt(tick: number): number {
    return this.atKnot + (tick < this.knotTick ? this.before : this.after) * (tick - this.knotTick);
  }

  /** Heads from where it is at `startTick` for where the target puts it at `endTick`. */
  aim({ values, paces, fromTick }: Target, startTick: number, endTick: number): void {
    const { axis } = this;
    const from = this.legAt(startTick);
    this.knotTick = axis.velocity && fromTick > startTick && fromTick < endTick ? fromTick : endTick;
    this.after = axis.velocity ? (paces[axis.index] as number) : 0;
    this.atKnot = (values[axis.index] as number) + this.after * Math.max(0, this.knotTick - fromTick);
    this.before = shortWay(this.atKnot - from, axis) / (this.knotTick - startTick);
  }

  /** Takes a target whose time has come. */
  settle({ values, paces, fromTick }: Target, leadTicks = 0): void {
    const { axis } = this;
    this.before = 0;
    this.knotTick = fromTick - leadTicks;
    this.after = axis.velocity ? (paces[axis.index] as number) : 0;
    this.shown = this.atKnot = values[axis.index] as number;
  }

  place(tick: number): void {
    this.shown = wrap(this.legAt(tick) + this.fade * Math.max(0, this.fadedTick - tick), this.axis);
  }
}

/** No field of a game's has this name. */
const COURSES = "#courses";

interface Steered {
  [COURSES]: Course[];
}

/** One for each index, because objects share a shape only if they share their accessors. */
const accessors: PropertyDescriptor[] = [];

/**
 * Makes an object's field an enumerable accessor for one of its courses. So a frame writes to courses, which all have
 * one shape, and not to the page's objects: V8 boxes each number that a line of code stores into over four shapes.
 */
export function expose(object: Fields, courses: Course[], index: number): void {
  accessors[index] ??= {
    get(this: Steered) {
      return (this[COURSES][index] as Course).shown;
    },
    set(this: Steered, value: unknown) {
      (this[COURSES][index] as Course).shown = typeof value === "number" ? value : Number.NaN;
    },
    enumerable: true,
    configurable: true,
  };
  // Writable, so that a framework's proxy may wrap it.
  Object.defineProperty(object, COURSES, { value: courses, writable: true });
  Object.defineProperty(object, (courses[index] as Course).axis.name, accessors[index]);
}
