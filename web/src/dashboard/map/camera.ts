import type { InstanceDetail } from "../replies.ts";

export type Box = NonNullable<InstanceDetail["bounds"]>;

export interface Point {
  x: number;
  y: number;
}

const MARGIN_PX = 22;
/** How far the reader may zoom, as multiples of the scale that fits. */
const LEAST_ZOOM = 1 / 8;
const MOST_ZOOM = 4096;

/** Maps the world to the canvas's CSS pixels, with y downwards. It keeps the world fitted until it is moved. */
export class Camera {
  width = 1;
  height = 1;
  /** Pixels for each of the world's units. */
  scale = 1;
  #centre: Point = { x: 0, y: 0 };
  #fittingScale = 1;
  #isMoved = false;

  frame({ minX, minY, maxX, maxY }: Box, width: number, height: number): void {
    this.width = width;
    this.height = height;
    const room = (pixels: number) => Math.max(pixels - 2 * MARGIN_PX, 1);
    this.#fittingScale = Math.min(room(width) / (maxX - minX || 1), room(height) / (maxY - minY || 1));
    if (this.#isMoved) return;
    this.scale = this.#fittingScale;
    this.#centre = { x: (minX + maxX) / 2, y: (minY + maxY) / 2 };
  }

  /** Takes effect at the next `frame`. */
  fit(): void {
    this.#isMoved = false;
  }

  pan(dxPx: number, dyPx: number): void {
    this.#isMoved = true;
    this.#centre = { x: this.#centre.x - dxPx / this.scale, y: this.#centre.y - dyPx / this.scale };
  }

  /** What is at the pixel stays there. */
  zoom(factor: number, pixel: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const held = this.worldAt(pixel);
    const zoom = Math.min(Math.max((this.scale * factor) / this.#fittingScale, LEAST_ZOOM), MOST_ZOOM);
    this.scale = zoom * this.#fittingScale;
    this.pan(pixel.x - this.left(held.x), pixel.y - this.top(held.y));
  }

  left(x: number): number {
    return (x - this.#centre.x) * this.scale + this.width / 2;
  }

  top(y: number): number {
    return (y - this.#centre.y) * this.scale + this.height / 2;
  }

  worldAt({ x, y }: Point): Point {
    return {
      x: (x - this.width / 2) / this.scale + this.#centre.x,
      y: (y - this.height / 2) / this.scale + this.#centre.y,
    };
  }
}
