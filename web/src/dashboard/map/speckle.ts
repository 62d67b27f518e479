import type { Camera, Point } from "./camera.ts";

/** Draws a multitude as small squares by setting pixels, which costs a fraction of a call to the canvas for each. */
export class Speckle {
  readonly #sheet = document.createElement("canvas");
  #image = new ImageData(1, 1);

  /** @param colour as `#rrggbb` */
  paint(pen: CanvasRenderingContext2D, camera: Camera, points: Point[], colour: string, side: number): void {
    const { width, height } = camera;
    if (width === 0 || height === 0) return;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#sheet, { width, height });
    }
    const pixels = new Uint32Array(this.#image.data.buffer).fill(0);
    const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
    const [ink = 0] = new Uint32Array(Uint8Array.of(...channels, 255).buffer);
    for (const { x, y } of points) {
      const left = Math.round(camera.left(x) - side / 2);
      const top = Math.round(camera.top(y) - side / 2);
      if (left < 0 || top < 0 || left + side > width || top + side > height) continue;
      for (let row = top; row < top + side; row++) {
        for (let column = left; column < left + side; column++) pixels[row * width + column] = ink;
      }
    }
    this.#sheet.getContext("2d")?.putImageData(this.#image, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.#sheet, 0, 0);
  }
}
