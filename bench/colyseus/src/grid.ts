// Colyseus leaves it to the game to say what is in a view, so this is written to cost as little as it can.
// Every index below is in range by construction, which the casts say with no check at run time.
import type { Body, Shown } from "./rules.ts";
import { ENTER_RADIUS, LEAVE_RADIUS, type Scene } from "./scenes.ts";

const CELL = 350;

export interface Viewer<Net extends Shown> {
  body: Body<Net>;
  /** Indexes of the bodies that are in its view. */
  held: number[];
  view: { add(net: Net): unknown; remove(net: Net): unknown };
}

/** A uniform grid, rebuilt each tick by a counting sort. */
export class Grid {
  private readonly columns: number;
  private readonly rows: number;
  private readonly starts: Int32Array;
  private readonly cells: Int32Array;
  private readonly sorted: Int32Array;
  private readonly xs: Float64Array;
  private readonly ys: Float64Array;
  private readonly marks: Int32Array;
  private stamp = 0;

  constructor(scene: Scene) {
    const count = scene.players + scene.drones;
    this.columns = Math.floor(scene.width / CELL) + 1;
    this.rows = Math.floor(scene.height / CELL) + 1;
    this.starts = new Int32Array(this.columns * this.rows + 1);
    this.cells = new Int32Array(count);
    this.sorted = new Int32Array(count);
    this.xs = new Float64Array(count);
    this.ys = new Float64Array(count);
    this.marks = new Int32Array(count);
  }

  rebuild(bodies: Body[]): void {
    const { starts, cells, sorted, xs, ys, columns } = this;
    starts.fill(0);
    for (let i = 0; i < bodies.length; i++) {
      const { x, y } = bodies[i] as Body;
      const cell = ((y / CELL) | 0) * columns + ((x / CELL) | 0);
      xs[i] = x;
      ys[i] = y;
      cells[i] = cell;
      (starts[cell] as number)++;
    }
    for (let cell = 1; cell < starts.length; cell++) (starts[cell] as number) += starts[cell - 1] as number;
    for (let i = 0; i < bodies.length; i++) sorted[--(starts[cells[i] as number] as number)] = i;
  }

  /** Brings a viewer's view up to date. */
  refresh<Net extends Shown>({ body: { x, y }, held, view }: Viewer<Net>, bodies: Body<Net>[]): void {
    const { starts, sorted, xs, ys, marks, columns, rows } = this;
    const stamp = ++this.stamp;
    for (let k = held.length - 1; k >= 0; k--) {
      const i = held[k] as number;
      const dx = (xs[i] as number) - x;
      const dy = (ys[i] as number) - y;
      if (dx * dx + dy * dy <= LEAVE_RADIUS * LEAVE_RADIUS) {
        marks[i] = stamp;
        continue;
      }
      view.remove((bodies[i] as Body<Net>).net);
      held[k] = held[held.length - 1] as number;
      held.pop();
    }
    const left = Math.max(0, ((x - ENTER_RADIUS) / CELL) | 0);
    const right = Math.min(columns - 1, ((x + ENTER_RADIUS) / CELL) | 0);
    const top = Math.max(0, ((y - ENTER_RADIUS) / CELL) | 0);
    const bottom = Math.min(rows - 1, ((y + ENTER_RADIUS) / CELL) | 0);
    for (let row = top; row <= bottom; row++) {
      const end = starts[row * columns + right + 1] as number;
      for (let k = starts[row * columns + left] as number; k < end; k++) {
        const i = sorted[k] as number;
        if (marks[i] === stamp) continue;
        const dx = (xs[i] as number) - x;
        const dy = (ys[i] as number) - y;
        if (dx * dx + dy * dy > ENTER_RADIUS * ENTER_RADIUS) continue;
        view.add((bodies[i] as Body<Net>).net);
        held.push(i);
      }
    }
  }
}
