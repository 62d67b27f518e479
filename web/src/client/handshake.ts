import type { Closing, ConnectError, ConnectOptions } from "./api.ts";
import { Link } from "./link.ts";
import type { Outline } from "./schema.ts";
import { describeClosing, openSeat, type Seat } from "./seat.ts";
import type { Wire } from "./wire.ts";

const MAX_DEFAULT_DELAY_MS = 250;

/** Opens a link, says hello, and hands the link's updates to a seat from the first state on. */
export function takeSeat(wire: Wire, url: string, join: unknown, options: ConnectOptions): Promise<Seat> {
  return new Promise((resolve, reject) => {
    const { delayMs } = options;
    if (delayMs !== undefined && !(Number.isFinite(delayMs) && delayMs >= 0)) {
      throw new TypeError(`options.delayMs is ${delayMs}. Pass 0 or more milliseconds.`);
    }
    let welcomed = false;
    let seat: Seat | undefined;
    let bytesReceived = 0;

    const link: Link = new Link(url, options.WebSocket, wire, join, {
      onMessage(message) {
        bytesReceived += message.length;
        if (!welcomed) {
          wire.readWelcome(message, (own) => link.send(own));
          welcomed = true;
          return;
        }
        const update = wire.readUpdate(message);
        if (!update) return;
        if (seat) {
          seat.receive(update);
        } else if (update.appear.length > 0) {
          const seating = { link, wire, first: update, bytesReceived: () => bytesReceived };
          seat = openSeat(delayMs ?? defaultDelayMs(wire.outline), seating);
          resolve(seat);
        }
      },
      onEnd(closing) {
        if (seat) seat.end(closing);
        else reject(connectError(url, closing));
      },
    });
  });
}

function defaultDelayMs({ sendRate }: Outline): number {
  return Math.min((2 * 1000) / sendRate, MAX_DEFAULT_DELAY_MS);
}

function connectError(url: string, closing: Closing): ConnectError {
  const error = new Error(`Could not join ${url} (${describeClosing(closing)})`);
  return Object.assign(error, { name: "ConnectError" }, closing);
}
