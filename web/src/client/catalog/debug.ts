// The DEBUG block, in which a server shows how it works out this session's view.

import { ByteReader } from "./bytes.ts";

const GRID = 0x01;
const GEOMETRY = 0x80;
const Shape = { sphere: 0, world: 1, region: 2 } as const;
const MAX_VERTICES = 16;
const MAX_WINDOW_WIDTH = 64;
const MAX_WINDOW_ROWS = 196;
const THREE_DIMENSIONAL = 2;

/** Counting from the lowest cell, bit x of row y + width · z is set if that cell has been delivered. */
export interface CellWindow {
  lowestCell: number[];
  width: number;
  rows: Uint8Array[];
}

type Geometry =
  | { part: "sphere"; centre: number[]; radius: number; slack: number; detailLevel: number; window: CellWindow }
  | { part: "world"; cursor: bigint }
  | { part: "region"; vertices: number[][]; entitiesHeld: number; entityBudget: number; window: CellWindow };

export type DebugPart =
  { part: "grid"; origin: number[]; cell: number; dims: number[] } | (Geometry & { flags: number });

/** Leaves out the sub-blocks of unknown types, and geometry of unknown shapes. */
export function readDebugParts(block: ByteReader): DebugPart[] {
  const parts: DebugPart[] = [];
  while (block.bytesLeft > 0) {
    const subType = block.unsigned(8);
    const content = block.borrow(block.varu());
    if (subType !== GRID && subType !== GEOMETRY) continue;
    const reader = new ByteReader(content, `the DEBUG block's ${subType === GRID ? "grid" : "geometry"}`);
    const part = subType === GRID ? readGrid(reader) : readGeometry(reader);
    if (!part) continue;
    reader.end();
    parts.push(part);
  }
  return parts;
}

function readGrid(reader: ByteReader): DebugPart {
  return {
    part: "grid",
    origin: readPoint(reader, 3),
    cell: reader.f64(),
    dims: reader.repeat(3, () => reader.varu()),
  };
}

function readGeometry(reader: ByteReader): DebugPart | undefined {
  const shape = reader.unsigned(8);
  const flags = reader.unsigned(8);
  switch (shape) {
    case Shape.sphere:
      return {
        part: "sphere",
        flags,
        centre: readPoint(reader, 3),
        radius: reader.f32(),
        slack: reader.f32(),
        detailLevel: reader.unsigned(8),
        window: readWindow(reader, flags),
      };
    case Shape.world:
      return { part: "world", flags, cursor: reader.u64() };
    case Shape.region:
      return {
        part: "region",
        flags,
        vertices: readVertices(reader),
        entitiesHeld: reader.varu(),
        entityBudget: reader.varu(),
        window: readWindow(reader, flags),
      };
    default:
      return undefined;
  }
}

function readVertices(reader: ByteReader): number[][] {
  const axes = reader.unsigned(8);
  if (axes !== 2 && axes !== 3) throw reader.fault(`has a region of ${axes} dimensions`);
  return reader.repeat(reader.length(MAX_VERTICES, "the DEBUG block's region"), () => readPoint(reader, axes));
}

function readPoint(reader: ByteReader, axes: number): number[] {
  return reader.repeat(axes, () => reader.f64());
}

function readWindow(reader: ByteReader, flags: number): CellWindow {
  const lowestCell = reader.repeat(3, () => reader.vari());
  const width = reader.unsigned(8);
  const rowCount = flags & THREE_DIMENSIONAL ? width * width : width;
  if (width > MAX_WINDOW_WIDTH || rowCount > MAX_WINDOW_ROWS) throw reader.fault(`has too wide a window: ${width}`);
  return { lowestCell, width, rows: reader.repeat(rowCount, () => reader.raw(Math.ceil(width / 8))) };
}
