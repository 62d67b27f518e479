// How a coordinate or an angle moves. Its numbers are set once for each update, which leaves a frame only arithmetic.

import { type Axis, shortWay, wrap } from "./blends.ts";
import type { Fields } from "./wire.ts";

/** Where an update puts a course. A streamed one is at rest there from the update's tick. */
export interface Target {
  readonly value: number;
  /** In units a tick. */
  readonly pace: number;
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

  get moves(): boolean {
    return this.before !== 0 || this.after !== 0 || this.fade !== 0;
  }

  legAt(tick: number): number {
    return this.atKnot + (tick < this.knotTick ? this.before : this.after) * (tick - this.knotTick);
  }

  /** Heads from where it is at `startTick` for the target of the update at `tick`. */
  aim({ value, pace, fromTick }: Target, startTick: number, tick: number): void {
    const from = this.legAt(startTick);
    this.knotTick = fromTick > startTick && fromTick < tick ? fromTick : tick;
    this.after = pace;
    this.atKnot = value + pace * Math.max(0, this.knotTick - fromTick);
    this.before = shortWay(this.atKnot - from, this.axis) / (this.knotTick - startTick);
  }

  /** Takes the target of the update at `tick`, whose time has come. */
  settle({ value, pace, fromTick }: Target, tick: number, leadTicks = 0): void {
    // A streamed course keeps the leg that it has just come along, in case it has to coast.
    if (this.axis.velocity || this.knotTick !== tick) this.before = 0;
    this.knotTick = fromTick - leadTicks;
    this.after = pace;
    this.shown = this.atKnot = value;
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
