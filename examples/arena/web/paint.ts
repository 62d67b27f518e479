export type Pen = CanvasRenderingContext2D;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export const TURN = 2 * Math.PI;

export function neon(hue: number, lightness = 65, alpha = 1): string {
  return `hsl(${hue} 100% ${lightness}% / ${alpha})`;
}

/** A number from 0 to 1 that looks random and depends only on its seed. */
export function noise(seed: number): number {
  return Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;
}

/** Smooth noise from 0 to 1, with finer and fainter copies of itself laid over it. */
export function clouds(x: number, y: number, layers = 5): number {
  if (layers === 0) return 0.5;
  const mix = (a: number, b: number, t: number) => a + (b - a) * t * t * (3 - 2 * t);
  const cell = Math.floor(x) + 157 * Math.floor(y);
  const top = mix(noise(cell), noise(cell + 1), x % 1);
  const bottom = mix(noise(cell + 157), noise(cell + 158), x % 1);
  return 0.45 * mix(top, bottom, y % 1) + 0.55 * clouds(2 * x + 7.3, 2 * y + 3.7, layers - 1);
}

/** Paints a square picture once, to be stamped many times. */
export function picture(size: number, paint: (pen: Pen) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  paint(canvas.getContext("2d") as Pen);
  return canvas;
}

/** Traces a closed shape, ready to be filled or stroked. */
export function outline(pen: Pen, corners: readonly (readonly [number, number])[]): void {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.closePath();
}

const glows: HTMLCanvasElement[] = [];

/** Adds soft light. Stamping a picture is far cheaper than the canvas's own blur. */
export function glow(pen: Pen, x: number, y: number, radius: number, hue: number, strength: number): void {
  glows[hue] ??= picture(64, (stamp) => {
    const fade = stamp.createRadialGradient(32, 32, 0, 32, 32, 32);
    for (let step = 0; step <= 1; step += 1 / 8) fade.addColorStop(step, neon(hue, 60, (1 - step) ** 2));
    stamp.fillStyle = fade;
    stamp.fillRect(0, 0, 64, 64);
  });
  pen.save();
  pen.globalCompositeOperation = "lighter";
  pen.globalAlpha = strength;
  pen.drawImage(glows[hue], x - radius, y - radius, 2 * radius, 2 * radius);
  pen.restore();
}
