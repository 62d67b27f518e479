// Where a seat meets its connection. A seat sees one stream of updates on one clock, whatever happens to the sockets.

import type { Closing, Outcome, Status } from "./api.ts";
import type { Outline } from "./schema.ts";
import type { Fields, Update } from "./wire.ts";

/** One seat's connection, across any number of sockets. */
export interface Line {
  readonly outline: Outline;
  readonly instanceId: number;
  readonly bytesReceived: number;
  readonly rttMs: number | undefined;
  readonly status: Status;
  readonly reclaimed: boolean;
  /** The commands that are sent or waiting, and not yet settled. */
  readonly pending: number;
  /** Throws for params that the schema can't carry. `renderTick` is the time on screen, for a command that tells it. */
  send(name: string, params: unknown, renderTick: number): Sent;
  /** The params that `send` would send. */
  fit(name: string, params: unknown): Fields;
  close(): void;
}

export interface Sent {
  /** As the server will get them: clamped, wrapped and rounded. */
  readonly params: Fields;
  /** Set before the seat receives the update that settles it, and at once for a command that can't be sent. */
  readonly outcome: Outcome | undefined;
  readonly settled: Promise<Outcome>;
}

/** What a line tells its seat. */
export interface LineHandler {
  /** A return after a drop is an update like any other, in which all but the instance and `me` go and appear anew. */
  receive(update: Update): void;
  /** Called at each change, and with the final status before `end`. */
  noteStatus(status: Status): void;
  end(closing: Closing): void;
}
