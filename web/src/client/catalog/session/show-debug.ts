// Shows the parts of a DEBUG block as a page gets them.

import type { Debug, Point } from "../../api.ts";
import type { CellWindow, DebugPart } from "../debug.ts";

export function showDebug(part: DebugPart): Debug {
  switch (part.part) {
    case "grid": {
      const [columns, rows] = part.dims as [number, number];
      return { cells: { origin: pointOf(part.origin), cellSize: part.cell, columns, rows } };
    }
    case "sphere": {
      const { centre, radius, slack, window } = part;
      return { view: { shape: "sphere", centre: pointOf(centre), radius, slack, delivered: cellsIn(window) } };
    }
    case "region": {
      const { vertices, entitiesHeld: held, window } = part;
      return { view: { shape: "region", vertices: vertices.map(pointOf), held, delivered: cellsIn(window) } };
    }
    case "world":
      return { view: { shape: "world" } };
  }
}

export function pointOf([x, y, z]: readonly number[]): Point {
  return (z === undefined ? { x, y } : { x, y, z }) as Point;
}

function cellsIn({ lowestCell, width, rows }: CellWindow): Point[] {
  const [x, y, z] = lowestCell as [number, number, number];
  const columns = Array.from({ length: width }, (_, column) => column);
  return rows.flatMap((bits, row) =>
    columns
      .filter((column) => ((bits[column >> 3] as number) >> (column & 7)) & 1)
      .map((column) => ({ x: x + column, y: y + (row % width), z: z + Math.floor(row / width) })),
  );
}
