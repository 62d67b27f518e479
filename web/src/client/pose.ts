import { type Motion, type Quat, Slerp, shortWay, wrap } from "./blends.ts";
import type { Fields } from "./wire.ts";

/** The position, angles and Quats of `base`, moved by a share of the way from `from` to `to`. */
export function shifted(motion: Motion, base: Fields, from: Fields, to: Fields, share: number): Fields {
  const pose: Fields = {};
  for (const axis of motion.axes) {
    const [start, a, b] = [base, from, to].map((fields) => fields[axis.name]) as [number, number, number];
    // A NaN from one bad guess must not be carried from frame to frame.
    pose[axis.name] = wrap(start + (shortWay(b - a, axis) * share || 0), axis);
  }
  for (const name of motion.quats) {
    const [start, a, b] = [base, from, to].map((fields) => fields[name]) as [Quat, Quat, Quat];
    const turned = new Slerp(start, times(times(b, { ...a, w: -a.w }), start)).valueAt(share);
    pose[name] = Number.isNaN(turned.w) ? start : turned;
  }
  return pose;
}

function times(a: Quat, b: Quat): Quat {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}
