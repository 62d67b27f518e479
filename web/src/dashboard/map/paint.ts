import { colourAt, NEUTRAL } from "../colours.ts";
import { exact } from "../format.ts";
import type { Camera } from "./camera.ts";
import type { Dot, Layer, Scene } from "./scene.ts";
import { Speckle } from "./speckle.ts";

const TURN = 2 * Math.PI;
const GRID_PX = 70;
/** Beyond this many in sight, a type's markers are specks. */
const MOST_CIRCLES = 1000;
const MOST_LABELS = 40;
const LABEL_CHARACTERS = 24;

const speckle = new Speckle();

type Pen = CanvasRenderingContext2D;

/** Draws in CSS pixels, and takes its ink, ground and font from the canvas's style. */
export function paint(pen: Pen, camera: Camera, scene: Scene, ringed: Dot[]): void {
  const { color: ink, backgroundColor: ground, fontFamily } = getComputedStyle(pen.canvas);
  pen.clearRect(0, 0, camera.width, camera.height);
  pen.font = `10px ${fontFamily}`;
  paintGrid(pen, camera);
  paintLimits(pen, camera, scene);

  const named = scene.layers.flatMap((layer) => {
    const inSight = paintLayer(pen, camera, layer);
    return layer.isPlayers && inSight.length <= MOST_LABELS ? inSight : [];
  });

  pen.strokeStyle = ink;
  pen.lineWidth = 1.5;
  for (const { x, y } of ringed) {
    pen.beginPath();
    pen.arc(camera.left(x), camera.top(y), 9, 0, TURN);
    pen.stroke();
  }

  pen.font = `500 11px ${fontFamily}`;
  Object.assign(pen, { fillStyle: ink, strokeStyle: ground, lineWidth: 3, lineJoin: "round", textAlign: "center" });
  const captions = [
    ...ringed.map((dot) => ({ dot, text: dot.label || `${dot.type} #${dot.key}` })),
    ...named.map((dot) => ({ dot, text: dot.label ?? "" })),
  ];
  paintCaptions(pen, camera, captions);
}

function paintGrid(pen: Pen, camera: Camera): void {
  const least = GRID_PX / camera.scale;
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((times) => times * decade >= least) ?? 10);
  const corner = camera.worldAt({ x: 0, y: 0 });
  const marks = (from: number, pixels: number) =>
    Array.from({ length: Math.ceil(pixels / GRID_PX) }, (_, index) => (Math.ceil(from / step) + index) * step);
  const rule = (left: number, top: number, width: number, height: number) => {
    pen.fillStyle = `${NEUTRAL}24`;
    pen.fillRect(Math.round(left), Math.round(top), width, height);
    pen.fillStyle = NEUTRAL;
  };
  pen.textAlign = "left";
  for (const x of marks(corner.x, camera.width)) {
    rule(camera.left(x), 0, 1, camera.height);
    pen.fillText(exact(x), camera.left(x) + 4, camera.height - 5);
  }
  for (const y of marks(corner.y, camera.height)) {
    rule(0, camera.top(y), camera.width, 1);
    if (camera.top(y) < camera.height - 16) pen.fillText(exact(y), 4, camera.top(y) - 4);
  }
}

/** The declared range of positions, and the viewer's circle. */
function paintLimits(pen: Pen, camera: Camera, { bounds, view }: Scene): void {
  pen.lineWidth = 1;
  if (bounds) {
    const { minX, minY, maxX, maxY } = bounds;
    pen.strokeStyle = `${NEUTRAL}90`;
    pen.strokeRect(camera.left(minX), camera.top(minY), (maxX - minX) * camera.scale, (maxY - minY) * camera.scale);
  }
  if (view) {
    pen.beginPath();
    pen.arc(camera.left(view.x), camera.top(view.y), view.radius * camera.scale, 0, TURN);
    pen.fillStyle = `${colourAt(0)}1a`;
    pen.strokeStyle = colourAt(0);
    pen.fill();
    pen.stroke();
  }
}

/** Returns the dots that are in sight. */
function paintLayer(pen: Pen, camera: Camera, { colour, isPlayers, dots }: Layer): Dot[] {
  const radius = isPlayers ? 5 : 3.5;
  const first = camera.worldAt({ x: -radius, y: -radius });
  const last = camera.worldAt({ x: camera.width + radius, y: camera.height + radius });
  const inSight = dots.filter(({ x, y }) => x >= first.x && x <= last.x && y >= first.y && y <= last.y);
  if (inSight.length > MOST_CIRCLES) {
    speckle.paint(pen, camera, inSight, colour, isPlayers ? 4 : 2);
    return inSight;
  }
  pen.fillStyle = colour;
  for (const { x, y } of inSight) {
    pen.beginPath();
    pen.arc(camera.left(x), camera.top(y), radius, 0, TURN);
    pen.fill();
  }
  return inSight;
}

/** One that would cover an earlier one is left out. */
function paintCaptions(pen: Pen, camera: Camera, captions: { dot: Dot; text: string }[]): void {
  const taken: { x: number; y: number; half: number }[] = [];
  for (const { dot, text } of captions) {
    const characters = Array.from(text);
    const short = characters.length > LABEL_CHARACTERS ? `${characters.slice(0, LABEL_CHARACTERS).join("")}…` : text;
    const [x, y, half] = [camera.left(dot.x), camera.top(dot.y) - 13, pen.measureText(short).width / 2];
    if (taken.some((other) => Math.abs(other.y - y) < 12 && Math.abs(other.x - x) < other.half + half + 2)) continue;
    taken.push({ x, y, half });
    pen.strokeText(short, x, y);
    pen.fillText(short, x, y);
  }
}
