import type { Point } from "./camera.ts";

const CLICK_SLACK_PX = 4;
const KEY_STEP_PX = 60;
const LINE_PX = 20;
export const ZOOM_STEP = 1.5;

/** Every point is in the canvas's CSS pixels. */
export interface Gestures {
  pan(dxPx: number, dyPx: number): void;
  zoom(factor: number, about?: Point): void;
  fit(): void;
  hover(at: Point | null): void;
  pick(at: Point): void;
}

/** Reads drags, pinches, clicks, the wheel and the keys, until the signal is aborted. */
export function listen(canvas: HTMLCanvasElement, to: Gestures, signal: AbortSignal): void {
  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ) => canvas.addEventListener(name, listener, { signal, passive: false });
  const pointOf = ({ offsetX, offsetY }: MouseEvent) => ({ x: offsetX, y: offsetY });
  const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
  const pressed = new Map<number, Point>();
  let isClick = false;

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    isClick = pressed.size === 1;
  });
  on("pointermove", (event) => {
    const [was, now] = [pressed.get(event.pointerId), pointOf(event)];
    if (!was) return to.hover(now);
    if (isClick && distance(was, now) < CLICK_SLACK_PX) return;
    isClick = false;
    pressed.set(event.pointerId, now);
    to.pan((now.x - was.x) / pressed.size, (now.y - was.y) / pressed.size);
    const other = Array.from(pressed.values()).find((point) => point !== now);
    if (!other) return;
    const middle = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
    to.zoom((distance(now, other) || 1) / (distance(was, other) || 1), middle);
  });
  on("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && isClick) to.pick(pointOf(event));
  });
  on("pointercancel", (event) => pressed.delete(event.pointerId));
  on("pointerleave", () => to.hover(null));
  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PX);
    // A touchpad's pinch comes as a wheel with Ctrl, in far smaller steps.
    to.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), pointOf(event));
  });

  const keys: Record<string, () => void> = {
    ArrowLeft: () => to.pan(KEY_STEP_PX, 0),
    ArrowRight: () => to.pan(-KEY_STEP_PX, 0),
    ArrowUp: () => to.pan(0, KEY_STEP_PX),
    ArrowDown: () => to.pan(0, -KEY_STEP_PX),
    "+": () => to.zoom(ZOOM_STEP),
    "=": () => to.zoom(ZOOM_STEP),
    "-": () => to.zoom(1 / ZOOM_STEP),
    "0": () => to.fit(),
  };
  on("keydown", (event) => {
    const act = keys[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });
}
