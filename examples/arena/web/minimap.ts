import type { CatalogClient, GameView, Grid } from "/arena/catalog-client.js";
import { byId, setText } from "./dom.ts";
import { glow, neon, outline, type Pen, type Point, TURN } from "./paint.ts";

const SHIP_HUE = 345;
const PICKUP_HUE = 160;
/** The time constant with which a cell lights up and fades, so that a ship seems to drift from one to the next. */
const FADE_MS = 220;

/** The whole arena, from the server's counts of what is in each cell. Most of it is far outside the view. */
export class Minimap {
  readonly #game: CatalogClient;
  readonly #canvas = byId<HTMLCanvasElement>("map");
  readonly #pen = this.#canvas.getContext("2d") as Pen;
  /** The ships that each cell is shown to hold, by its corner. */
  readonly #heat = new Map<string, Point & { ships: number }>();
  #drawnAt = performance.now();

  constructor(game: CatalogClient) {
    this.#game = game;
    byId("minimap").hidden = false;
  }

  draw({ instance, me }: GameView): void {
    const grid = this.#game.grids.minimap;
    if (!grid) return;
    const cells = grid.cells();
    const total = (type: string) => cells.reduce((sum, { counts }) => sum + (counts[type] ?? 0), 0);
    setText("map-ships", counted(total("player"), "ship"));
    setText("map-pickups", counted(total("Pickup"), "pickup"));

    const pen = this.#pen;
    const pixel = this.#fit(instance.width, instance.height);
    this.#drawLines(grid, instance.width, instance.height, pixel);
    this.#drawView(me, instance.viewRadius, pixel);
    this.#warm(cells);
    pen.save();
    pen.translate(grid.cellSize / 2, grid.cellSize / 2);
    for (const cell of this.#heat.values()) this.#drawShips(cell, grid.cellSize);
    for (const cell of cells) if (cell.counts.Pickup) this.#drawPickup(cell, grid.cellSize);
    for (const cell of cells) this.#drawCount(cell, cell.counts.player ?? 0, grid.cellSize);
    pen.restore();

    pen.translate(me.x, me.y);
    pen.rotate(me.angle);
    pen.scale(pixel, pixel);
    outline(pen, [
      [7, 0],
      [-5, 5],
      [-2.5, 0],
      [-5, -5],
    ]);
    Object.assign(pen, { fillStyle: "white", strokeStyle: "#060818", lineWidth: 2.5, lineJoin: "round" });
    pen.stroke();
    pen.fill();
  }

  /** Clears the canvas, and has the arena fill it. Returns the size of a CSS pixel. */
  #fit(width: number, height: number): number {
    const canvas = this.#canvas;
    const scale = (canvas.clientWidth * Math.min(devicePixelRatio, 3)) / width;
    const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    this.#pen.setTransform(scale, 0, 0, scale, 0, 0);
    this.#pen.clearRect(0, 0, width, height);
    return width / canvas.clientWidth;
  }

  #drawLines({ cellSize }: Grid, width: number, height: number, pixel: number): void {
    const pen = this.#pen;
    pen.fillStyle = "rgb(140 165 255 / 9%)";
    for (let x = cellSize; x < width; x += cellSize) pen.fillRect(x - pixel / 2, 0, pixel, height);
    for (let y = cellSize; y < height; y += cellSize) pen.fillRect(0, y - pixel / 2, width, pixel);
  }

  #drawView({ x, y }: Point, radius: number, pixel: number): void {
    const pen = this.#pen;
    pen.beginPath();
    pen.arc(x, y, radius, 0, TURN);
    Object.assign(pen, { fillStyle: neon(191, 68, 0.08), strokeStyle: neon(191, 68, 0.45), lineWidth: pixel });
    pen.fill();
    pen.stroke();
  }

  /** Moves what each cell shows towards what it holds. */
  #warm(cells: ReturnType<Grid["cells"]>): void {
    const now = performance.now();
    const kept = Math.exp((this.#drawnAt - now) / FADE_MS);
    this.#drawnAt = now;
    for (const cell of this.#heat.values()) cell.ships *= kept;
    for (const { x, y, counts } of cells) {
      const ships = (this.#heat.get(`${x} ${y}`)?.ships ?? 0) + (counts.player ?? 0) * (1 - kept);
      this.#heat.set(`${x} ${y}`, { x, y, ships });
    }
    for (const [key, { ships }] of this.#heat) if (ships < 0.001) this.#heat.delete(key);
  }

  #drawShips({ x, y, ships }: Point & { ships: number }, cellSize: number): void {
    const pen = this.#pen;
    const side = 0.84 * cellSize;
    glow(pen, x, y, 1.5 * cellSize, SHIP_HUE, Math.min(0.3 * ships, 0.9));
    pen.fillStyle = neon(SHIP_HUE, 62, Math.min(0.5 * ships, 0.95));
    pen.beginPath();
    pen.roundRect(x - side / 2, y - side / 2, side, side, side / 4);
    pen.fill();
  }

  #drawPickup({ x, y }: Point, cellSize: number): void {
    const reach = 0.2 * cellSize;
    outline(this.#pen, [
      [x, y - reach],
      [x + reach, y],
      [x, y + reach],
      [x - reach, y],
    ]);
    this.#pen.fillStyle = neon(PICKUP_HUE);
    this.#pen.fill();
  }

  #drawCount({ x, y }: Point, ships: number, cellSize: number): void {
    if (ships < 2) return;
    const font = `700 ${0.7 * cellSize}px system-ui, sans-serif`;
    Object.assign(this.#pen, { font, fillStyle: "white", textAlign: "center", textBaseline: "middle" });
    this.#pen.fillText(`${ships}`, x, y + 0.04 * cellSize);
  }
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
