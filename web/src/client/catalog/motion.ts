import type { Position } from "./catalog.ts";

/** The longest that a client draws behind the newest frame. */
const MAX_DELAY_US = 300_000;

/** Where an entity was at tick `t0`. A static position is a segment whose `t0` and `epoch` are 0. */
export interface Segment {
  readonly position: readonly number[];
  /** In units a tick. Empty unless the model is linear. */
  readonly velocity: readonly number[];
  readonly t0: number;
  /** Goes up, mod 256, at each teleport. */
  readonly epoch: number;
}

/** A tick on the wire is the low 32 bits of the server's, so a difference wraps. */
export function ticksBetween(from: number, to: number): number {
  return (to - from) | 0;
}

/** How many segments to keep for each entity, so that the one to draw is still there. */
export function segmentsToKeep(periodUs: number): number {
  return Math.min(Math.max(Math.ceil(MAX_DELAY_US / periodUs) + 2, 4), 255);
}

/** One entity's latest segments, oldest first. There is always at least one. */
export interface Track {
  readonly model: Position["model"];
  readonly segments: readonly Segment[];
}

/**
 * Finds where entities are at one render time. Set the time, and then call `sample` for each entity: it allocates
 * nothing, and its results last until the next call.
 */
export class MotionSampler {
  /** The whole part of the render time. */
  tick = 0;
  /** The rest of it, from 0 to below 1. */
  fraction = 0;
  /** x, y and z, which is 0 in two dimensions. */
  readonly position = new Float64Array(3);
  /** In units a tick. */
  readonly velocity = new Float64Array(3);
  epoch = 0;

  sample({ model, segments }: Track): void {
    let index = segments.length - 1;
    while (index > 0 && ticksBetween((segments[index] as Segment).t0, this.tick) < 0) index--;
    const from = segments[index] as Segment;
    const to = index + 1 < segments.length ? (segments[index + 1] as Segment) : from;
    const elapsed = ticksBetween(from.t0, this.tick) + this.fraction;
    const span = ticksBetween(from.t0, to.t0);
    const blends = model === "none" && elapsed >= 0 && to.epoch === from.epoch && span > 0;

    const { position, velocity } = this;
    this.epoch = from.epoch;
    position[2] = 0;
    velocity[2] = 0;
    for (let axis = 0; axis < from.position.length; axis++) {
      const start = from.position[axis] as number;
      if (model === "linear") {
        const speed = from.velocity[axis] as number;
        position[axis] = start + speed * elapsed;
        velocity[axis] = speed;
      } else if (blends) {
        const distance = (to.position[axis] as number) - start;
        position[axis] = start + distance * (elapsed / span);
        velocity[axis] = distance / span;
      } else {
        position[axis] = start;
        velocity[axis] = 0;
      }
    }
  }
}
