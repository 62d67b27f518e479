// How one field moves between updates. Its numbers are set once for each update, which leaves a frame only arithmetic.

import type { Hint } from "./schema.ts";

export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** A coordinate or an angle. */
export interface Axis {
  readonly name: string;
  /** A whole turn for an angle, and 0 for a coordinate. */
  readonly period: number;
  /** Where the turn starts, for an angle that has a range to stay in. */
  readonly min?: number | undefined;
  /** The field that holds a coordinate's velocity, in units a second, if it moves by formula. */
  readonly velocity?: string | undefined;
}

/** The fields of one type that move smoothly. */
export interface Motion {
  readonly position: readonly Axis[];
  readonly angles: readonly Axis[];
  readonly quats: readonly string[];
  /** The field that holds the tick from which a formula counts. */
  readonly since: string | undefined;
}

export function motionOf(hints: readonly Hint[]): Motion {
  const marked = (as: string) => hints.filter((hint) => hint.as === as);
  const nameOf = (as: string) => marked(as)[0]?.name;
  return {
    position: ["x", "y", "z"].flatMap((as) =>
      marked(as).map(({ name }) => ({ name, period: 0, min: undefined, velocity: nameOf(`v${as}`) })),
    ),
    angles: marked("angle")
      .filter(({ type }) => type === "number" || type === "int")
      .map(({ name, min, max }) => {
        return {
          name,
          period: min === undefined || max === undefined ? 2 * Math.PI : max - min,
          min,
          velocity: undefined,
        };
      }),
    quats: marked("quat")
      .filter(({ type }) => type === "record")
      .map(({ name }) => name),
    since: nameOf("since"),
  };
}

/** A number's way through time: two straight legs that meet at a knot. A blend is the first, and a formula the second. */
export class Course {
  readonly axis: Axis;
  knotTick = 0;
  atKnot = 0;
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

  valueAt(tick: number): number {
    return this.legAt(tick) + this.fade * Math.max(0, this.fadedTick - tick);
  }
}

/** A Quat's way from one value to another, at an even pace along the shorter arc. */
export class Slerp {
  readonly #value: Quat = { x: 0, y: 0, z: 0, w: 1 };
  readonly #from: Quat;
  readonly #to: Quat;
  readonly #sign: number;
  readonly #arc: number;
  readonly #start: number;
  readonly #end: number;

  constructor(from: Quat, to: Quat, start = 0, end = 1) {
    const cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    this.#from = from;
    this.#to = to;
    this.#sign = cosine < 0 ? -1 : 1;
    // Never 0, where both weights would vanish.
    this.#arc = Math.acos(Math.min(Math.abs(cosine), 1)) || 1e-6;
    this.#start = start;
    this.#end = end;
  }

  /** Returns the same object each time. */
  valueAt(time: number): Quat {
    const value = this.#value;
    const from = this.#from;
    const to = this.#to;
    const progress = (time - this.#start) / (this.#end - this.#start);
    const a = Math.sin((1 - progress) * this.#arc);
    const b = Math.sin(progress * this.#arc) * this.#sign;
    const x = a * from.x + b * to.x;
    const y = a * from.y + b * to.y;
    const z = a * from.z + b * to.z;
    const w = a * from.w + b * to.w;
    const length = Math.sqrt(x * x + y * y + z * z + w * w) || 1;
    value.x = x / length;
    value.y = y / length;
    value.z = z / length;
    value.w = w / length;
    return value;
  }
}

export function shortWay(distance: number, { period }: Axis): number {
  return period === 0 ? distance : distance - period * Math.round(distance / period);
}

export function wrap(value: number, { min, period }: Axis): number {
  return min === undefined || value === min + period ? value : value - period * Math.floor((value - min) / period);
}
