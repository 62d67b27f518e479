import { clouds, neon, noise, type Pen, type Point, picture, TURN } from "./paint.ts";

const SKY_SPAN = 2600;
const SKY_PIXELS = 320;
const STAR_SPAN = 1800;
const GRID = 200;

/** A layer's `depth` is how much of the camera's motion it shows. */
const STAR_LAYERS = [
  { depth: 0.15, count: 420, size: 1.5, colour: "#7f8cc9" },
  { depth: 0.35, count: 160, size: 2, colour: "#b4c2ff" },
  { depth: 0.6, count: 50, size: 2.8, colour: "#ffffff" },
].map((layer) => ({
  ...layer,
  stars: Array.from({ length: layer.count }, () => ({ x: Math.random() * STAR_SPAN, y: Math.random() * STAR_SPAN })),
}));

const nebula = picture(SKY_PIXELS, (pen) => {
  const image = pen.createImageData(SKY_PIXELS, SKY_PIXELS);
  for (let i = 0; i < SKY_PIXELS ** 2; i++) {
    const [x, y] = [(i % SKY_PIXELS) / SKY_PIXELS, Math.floor(i / SKY_PIXELS) / SKY_PIXELS];
    const band = Math.exp(-9 * (y + 0.6 * x - 0.78) ** 2); // Blue at the lower left, and pink at the upper right.
    const gas = (0.35 + band) * clouds(6 * x, 6 * y) ** 2.4;
    image.data.set([5 + 330 * gas * x ** 2, 7 + 90 * gas * (1.2 - x), 22 + 230 * gas, 255], 4 * i);
  }
  pen.putImageData(image, 0, 0);
});

const planet = picture(512, (pen) => {
  const air = pen.createRadialGradient(250, 250, 190, 250, 250, 245);
  air.addColorStop(0, neon(205, 65, 0.4));
  air.addColorStop(0.3, neon(215, 60, 0.12));
  air.addColorStop(1, neon(225, 60, 0));
  pen.fillStyle = air;
  pen.fillRect(0, 0, 512, 512);

  pen.arc(256, 256, 200, 0, TURN);
  pen.clip();
  const bands = pen.createLinearGradient(180, 56, 332, 456);
  for (let i = 0; i <= 36; i++) bands.addColorStop(i / 36, `hsl(${212 + 14 * noise(i)} 55% ${36 + 12 * noise(-i)}%)`);
  const night = pen.createRadialGradient(150, 140, 20, 190, 180, 300);
  night.addColorStop(0, "rgb(6 8 30 / 0%)");
  night.addColorStop(1, "rgb(6 8 30 / 96%)");
  for (const layer of [bands, night]) {
    pen.fillStyle = layer;
    pen.fillRect(0, 0, 512, 512);
  }
});

/** Draws what is far behind the arena. The pen's origin is the middle of the screen. */
export function drawSky(pen: Pen, camera: Point): void {
  const [skyX, skyY] = [(1600 - camera.x) * 0.08, (1200 - camera.y) * 0.08];
  pen.drawImage(nebula, skyX - SKY_SPAN / 2, skyY - SKY_SPAN / 2, SKY_SPAN, SKY_SPAN);

  const wrap = (value: number) => value - STAR_SPAN * Math.round(value / STAR_SPAN);
  for (const { depth, size, colour, stars } of STAR_LAYERS) {
    pen.fillStyle = colour;
    for (const { x, y } of stars) pen.fillRect(wrap(x - camera.x * depth), wrap(y - camera.y * depth), size, size);
  }
  pen.drawImage(planet, 220 + 2 * skyX, 20 + 2 * skyY, 560, 560);
}

/** Draws the arena's floor and walls, and dims what is beyond them. */
export function drawWalls(pen: Pen, width: number, height: number): void {
  pen.fillStyle = "rgb(120 150 255 / 7%)";
  for (let x = GRID; x < width; x += GRID) pen.fillRect(x, 0, 1.5, height);
  for (let y = GRID; y < height; y += GRID) pen.fillRect(0, y, width, 1.5);

  pen.strokeStyle = "rgb(2 2 8 / 60%)";
  pen.lineWidth = 1000;
  pen.strokeRect(-500, -500, width + 1000, height + 1000);

  for (const thickness of [44, 28, 14, 4]) {
    pen.strokeStyle = thickness > 4 ? neon(335, 60, 0.11) : neon(335, 75);
    pen.lineWidth = thickness;
    pen.strokeRect(0, 0, width, height);
  }
}
