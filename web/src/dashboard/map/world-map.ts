import type { Colours } from "../colours.ts";
import type { InstanceDetail, Marker } from "../replies.ts";
import { Camera, type Point } from "./camera.ts";
import { type Gestures, listen } from "./gestures.ts";
import { paint } from "./paint.ts";
import { Scene } from "./scene.ts";

const REACH_PX = 16;

/** A canvas that shows a scene. It draws only when something has changed, and at most once a frame. */
export class WorldMap implements Gestures {
  readonly #canvas: HTMLCanvasElement;
  readonly #onPick: (key: number | null) => void;
  readonly #camera = new Camera();
  readonly #scene = new Scene();
  readonly #listening = new AbortController();
  readonly #resizes = new ResizeObserver(() => this.#redraw());
  #selected: number | null = null;
  #pointer: Point | null = null;
  #frame: number | null = null;

  constructor(canvas: HTMLCanvasElement, onPick: (key: number | null) => void) {
    this.#canvas = canvas;
    this.#onPick = onPick;
    this.#resizes.observe(canvas);
    listen(canvas, this, this.#listening.signal);
  }

  show(detail: InstanceDetail, objects: Marker[], colours: Colours): void {
    const mayGlide = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#scene.show(detail, objects, colours, performance.now(), mayGlide);
    this.#redraw();
  }

  select(key: number | null): void {
    this.#selected = key;
    this.#redraw();
  }

  pan(dxPx: number, dyPx: number): void {
    this.#camera.pan(dxPx, dyPx);
    this.hover(null);
  }

  zoom(factor: number, about?: Point): void {
    this.#camera.zoom(factor, about);
    this.#redraw();
  }

  fit(): void {
    this.#scene.forgetExtent();
    this.#camera.fit();
    this.#redraw();
  }

  hover(at: Point | null): void {
    this.#pointer = at;
    this.#redraw();
  }

  pick(at: Point): void {
    this.#onPick(this.#dotAt(at)?.key ?? null);
  }

  dispose(): void {
    this.#listening.abort();
    this.#resizes.disconnect();
    if (this.#frame !== null) cancelAnimationFrame(this.#frame);
  }

  #dotAt(pixel: Point) {
    return this.#scene.nearest(this.#camera.worldAt(pixel), REACH_PX / this.#camera.scale);
  }

  #redraw(): void {
    this.#frame ??= requestAnimationFrame(() => this.#draw());
  }

  #draw(): void {
    this.#frame = null;
    const canvas = this.#canvas;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    if (this.#scene.advance(performance.now())) this.#redraw();
    const { clientWidth, clientHeight } = canvas;
    const [width, height] = [Math.round(clientWidth * devicePixelRatio), Math.round(clientHeight * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#camera.frame(this.#scene.extent, clientWidth, clientHeight);
    const hovered = this.#pointer && this.#dotAt(this.#pointer);
    const selected = this.#selected === null ? null : this.#scene.dots.get(this.#selected);
    canvas.classList.toggle("pointing", hovered !== null);
    paint(
      pen,
      this.#camera,
      this.#scene,
      [hovered, selected].filter((dot) => !!dot),
    );
  }
}
