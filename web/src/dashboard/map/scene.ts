import type { Colours } from "../colours.ts";
import type { InstanceDetail, Marker } from "../replies.ts";
import type { Box, Point } from "./camera.ts";

/** More than this many jump to their places, so that an idle map of a huge world draws once for each reply. */
const MOST_GLIDING = 2000;
const LONGEST_GLIDE_MS = 600;
/** A move of more than this share of the world is a teleport. */
const LEAP = 0.15;
/** A declared range this many times the size of what is in it would leave everything in one spot. */
const ROOMY = 16;

/** `x` and `y` are where it is drawn, on its way `from` one place `to` the newest. */
interface Glider extends Point {
  from: Point;
  to: Point;
}

export interface Dot extends Glider {
  key: number;
  type: string;
  label: string | null;
}

export interface Layer {
  colour: string;
  isPlayers: boolean;
  dots: Dot[];
}

/** What the map shows, moving smoothly from one reply to the next. */
export class Scene {
  /** In the order that they are drawn: the most numerous first, and the players last. */
  layers: Layer[] = [];
  dots = new Map<number, Dot>();
  view: (Glider & { radius: number }) | null = null;
  bounds: Box | null = null;
  /** All that has been seen since `forgetExtent`. It only grows, so that the fitted map holds still. */
  #seen: Box | null = null;
  #shownAtMs = 0;
  #glideMs = 0;

  show({ bounds, view }: InstanceDetail, objects: Marker[], colours: Colours, nowMs: number, mayGlide: boolean): void {
    this.#glideMs =
      mayGlide && objects.length <= MOST_GLIDING ? Math.min(nowMs - this.#shownAtMs, LONGEST_GLIDE_MS) : 0;
    this.#shownAtMs = nowMs;
    this.bounds = bounds;
    const leap = sizeOf(this.extent) * LEAP;
    const startOf = (old: Point | null | undefined, to: Point) =>
      old && this.#glideMs > 0 && Math.hypot(to.x - old.x, to.y - old.y) < leap ? { x: old.x, y: old.y } : to;

    const layers = new Map<string, Layer>();
    const dots = new Map<number, Dot>();
    for (const { key, type, label, x, y } of objects) {
      if (x === null || y === null) continue;
      const to = { x, y };
      const dot = { key, type, label, x, y, from: startOf(this.dots.get(key), to), to };
      const layer = layers.get(type) ?? { colour: colours(type), isPlayers: type === "player", dots: [] };
      layers.set(type, layer);
      layer.dots.push(dot);
      dots.set(key, dot);
      this.#include(to);
    }
    this.dots = dots;
    this.layers = Array.from(layers.values()).sort(
      (a, b) => Number(a.isPlayers) - Number(b.isPlayers) || b.dots.length - a.dots.length,
    );
    this.view = view && { ...view, from: startOf(this.view, view), to: view };
  }

  /** Moves everything to where it is drawn at this time, and says whether it has further to go. */
  advance(nowMs: number): boolean {
    if (this.#glideMs === 0) return false;
    const share = Math.min(Math.max((nowMs - this.#shownAtMs) / this.#glideMs, 0), 1);
    let isMoving = false;
    const move = (glider: Glider) => {
      const { from, to } = glider;
      glider.x = from.x + (to.x - from.x) * share;
      glider.y = from.y + (to.y - from.y) * share;
      isMoving ||= glider.x !== to.x || glider.y !== to.y;
    };
    this.dots.forEach(move);
    if (this.view) move(this.view);
    return isMoving && share < 1;
  }

  /** What a fitted map shows. */
  get extent(): Box {
    const { bounds } = this;
    const seen = this.#seen;
    if (!seen) return bounds ?? { minX: -1, minY: -1, maxX: 1, maxY: 1 };
    if (!bounds || (sizeOf(seen) > 0 && sizeOf(bounds) > sizeOf(seen) * ROOMY)) return seen;
    return bounds;
  }

  forgetExtent(): void {
    this.#seen = null;
    for (const { to } of this.dots.values()) this.#include(to);
  }

  /** The dot nearest to a place, if one is within reach. */
  nearest({ x, y }: Point, reach: number): Dot | null {
    let best: Dot | null = null;
    let leastSquared = reach ** 2;
    for (const dot of this.dots.values()) {
      const squared = (dot.x - x) ** 2 + (dot.y - y) ** 2;
      if (squared >= leastSquared) continue;
      best = dot;
      leastSquared = squared;
    }
    return best;
  }

  #include({ x, y }: Point): void {
    this.#seen ??= { minX: x, minY: y, maxX: x, maxY: y };
    const seen = this.#seen;
    seen.minX = Math.min(seen.minX, x);
    seen.minY = Math.min(seen.minY, y);
    seen.maxX = Math.max(seen.maxX, x);
    seen.maxY = Math.max(seen.maxY, y);
  }
}

function sizeOf({ minX, minY, maxX, maxY }: Box): number {
  return Math.max(maxX - minX, maxY - minY);
}
