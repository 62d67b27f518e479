// Which fields move smoothly between updates, and the ways in which they turn.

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
  /** Its place among its type's axes. */
  readonly index: number;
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
  /** The position's, and then the angles. */
  readonly axes: readonly Axis[];
  readonly axisNames: readonly string[];
  readonly quats: readonly string[];
  /** The field that holds the tick from which a formula counts. */
  readonly since: string | undefined;
}

export function motionOf(hints: readonly Hint[]): Motion {
  const marked = (as: string) => hints.filter((hint) => hint.as === as);
  const nameOf = (as: string) => marked(as)[0]?.name;
  const axes: Axis[] = [];
  for (const as of "xyz") {
    for (const { name } of marked(as))
      axes.push({ name, index: axes.length, period: 0, min: undefined, velocity: nameOf(`v${as}`) });
  }
  const position = [...axes];
  for (const { name, type, min, max } of marked("angle")) {
    const period = min === undefined || max === undefined ? 2 * Math.PI : max - min;
    if (type === "number" || type === "int") axes.push({ name, index: axes.length, period, min, velocity: undefined });
  }
  return {
    position,
    axes,
    axisNames: axes.map(({ name }) => name),
    quats: marked("quat")
      .filter(({ type }) => type === "record")
      .map(({ name }) => name),
    since: nameOf("since"),
  };
}

/** A Quat's way from one value to another, at an even pace along the shorter arc. */
export class Slerp {
  startTick = 0;
  spanTicks = 1;
  readonly #value: Quat = { x: 0, y: 0, z: 0, w: 1 };
  readonly #from: Quat;
  readonly #to: Quat;
  readonly #sign: number;
  readonly #arc: number;

  constructor(from: Quat, to: Quat) {
    const cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    this.#from = from;
    this.#to = to;
    this.#sign = cosine < 0 ? -1 : 1;
    // Never 0, where both weights would vanish.
    this.#arc = Math.acos(Math.min(Math.abs(cosine), 1)) || 1e-6;
  }

  /** Returns the same object each time. */
  valueAt(tick: number): Quat {
    const value = this.#value;
    const from = this.#from;
    const to = this.#to;
    const progress = (tick - this.startTick) / this.spanTicks;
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
