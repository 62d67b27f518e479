import type { AnyShape, Bytes, CatalogClient, Grid } from "../../api.ts";
import type { Seat } from "../../seat.ts";
import { checkedInteger, MAX_U32 } from "../arguments.ts";
import type { Grid as GridLayout, Metric } from "../catalog.ts";
import { FrameFlag } from "../frame.ts";
import type { Session } from "./catalog-wire.ts";
import { bytesEvent } from "./events.ts";
import { RegionSender } from "./region.ts";
import { pointOf } from "./show-debug.ts";

type Client = CatalogClient<AnyShape>;

/** Adds to a seat's game what only this wire has. */
export function catalogClient(seat: Seat, { layout, mirror, updates }: Session): Client {
  const { grids, metrics } = layout.catalog;
  const region = new RegionSender(seat, layout);
  const extras: Omit<Client, keyof Seat["game"]> = {
    get viewComplete() {
      return (mirror.flags & FrameFlag.viewComplete) !== 0;
    },
    get overloaded() {
      return (mirror.flags & FrameFlag.overload) !== 0;
    },
    get anomalies() {
      return mirror.anomalies;
    },
    get stats() {
      return statsOf(metrics, mirror.metrics);
    },
    grids: Object.fromEntries(
      mirror.grids.map((counts, idx) => [layout.gridNames[idx], countGrid(grids[idx] as GridLayout, counts)]),
    ),
    debug: updates.debug,
    setRegion: (points) => region.set(points),
    onBytes(type, listener) {
      const event = bytesEvent(checkedInteger(type, 0, MAX_U32, "The type of the bytes"));
      return seat.listeners.add(`event ${event}`, ({ bytes }: { bytes: Bytes }) => listener(bytes));
    },
  };
  // Spreading would read the getters just once.
  return Object.defineProperties(seat.game, Object.getOwnPropertyDescriptors(extras)) as Client;
}

function statsOf(metrics: readonly Metric[], readings: ReadonlyMap<string, readonly number[]>): Client["stats"] {
  return Object.fromEntries(
    metrics.flatMap(({ name, labels }) => {
      const values = readings.get(name);
      return values ? [[name, labels ? byName(labels, values) : values[0]]] : [];
    }),
  );
}

function countGrid({ origin, cell, dims, archetypes }: GridLayout, held: ReadonlyMap<number, readonly number[]>): Grid {
  const types = archetypes.map(({ name }) => name);
  const corner = (number: number) => {
    let rest = number;
    const axes = dims.map((dim, axis) => {
      const index = rest % dim;
      rest = Math.floor(rest / dim);
      return (origin[axis] as number) + index * cell;
    });
    return pointOf(axes);
  };
  return {
    origin: corner(0),
    cellSize: cell,
    columns: dims[0] as number,
    rows: dims[1] as number,
    types,
    cells: () => Array.from(held, ([number, counts]) => ({ ...corner(number), counts: byName(types, counts) })),
  };
}

function byName(names: readonly string[], values: readonly number[]): Record<string, number> {
  return Object.fromEntries(names.map((name, i) => [name, values[i] as number]));
}
