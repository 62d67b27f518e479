import type { Closing, ConnectError, ConnectOptions, Game } from "./api.ts";
import { Link } from "./link.ts";
import type { Schema } from "./schema.ts";
import { type AnyShape, describeClosing, openSeat, type Seat } from "./seat.ts";
import type { Wire } from "./wire.ts";

const MAX_DEFAULT_DELAY_MS = 250;

/** Opens a link, says hello, and hands the link's updates to a seat from the first state on. */
export function takeSeat(
  schema: Schema,
  wire: Wire,
  url: string,
  join: unknown,
  options: ConnectOptions,
): Promise<Game<AnyShape>> {
  return new Promise((resolve, reject) => {
    const delayMs = renderDelayMs(schema, options);
    let instanceId: number | undefined;
    let seat: Seat | undefined;
    let bytesReceived = 0;

    const link = new Link(url, options.WebSocket, wire.writeHello(join), {
      onMessage(message) {
        bytesReceived += message.length;
        if (instanceId === undefined) {
          instanceId = wire.readWelcome(message);
          return;
        }
        const update = wire.readUpdate(message);
        if (seat) {
          seat.receive(update);
        } else if (update.appear.length > 0) {
          seat = openSeat(schema, delayMs, {
            link,
            wire,
            instanceId,
            first: update,
            bytesReceived: () => bytesReceived,
          });
          resolve(seat.game);
        }
      },
      onEnd(closing) {
        if (seat) seat.end(closing);
        else reject(connectError(url, closing));
      },
    });
  });
}

function renderDelayMs({ sendRate }: Schema, { delayMs }: ConnectOptions): number {
  if (delayMs === undefined) return Math.min((2 * 1000) / sendRate, MAX_DEFAULT_DELAY_MS);
  if (Number.isFinite(delayMs) && delayMs >= 0) return delayMs;
  throw new TypeError(`options.delayMs is ${delayMs}. Pass 0 or more milliseconds.`);
}

function connectError(url: string, closing: Closing): ConnectError {
  const error = new Error(`Could not join ${url} (${describeClosing(closing)})`);
  return Object.assign(error, { name: "ConnectError" }, closing);
}
