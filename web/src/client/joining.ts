import type { Closing, ConnectOptions } from "./api.ts";
import { unfit } from "./fit.ts";
import { KeptSeat } from "./kept-seat.ts";
import { LastingLine } from "./lasting-line.ts";
import { openSeat, type Seat } from "./seat.ts";
import { CloseCode, type Ticket, type Wire } from "./wire.ts";

/** What one call of `connect` asks for, on one wire. */
export interface Joining<Format extends Wire> {
  /** The same text only for the same wire and join fields. */
  readonly name: string;
  url(options: ConnectOptions): string;
  /** With a ticket, the wire asks for that seat and for no other. */
  openWire(ticket: Ticket | undefined): Format;
}

interface Seated<Format> {
  readonly seat: Seat;
  readonly wire: Format;
}

const NO_SEAT_TO_CLAIM: readonly unknown[] = [CloseCode.noInstance, CloseCode.replaced, CloseCode.seatGone];

/** How the key of a kept seat begins: with its server, game and place. It is undefined if the options keep none. */
export function keyPrefix(joining: Joining<Wire>, options: ConnectOptions): string | undefined {
  const { room, reclaim, reconnect } = options;
  if (reclaim === false || reconnect === false) return undefined;
  return `tickwire:seat:${joining.url({ ...options, room: room && String(room).trim().toLowerCase() })} `;
}

/**
 * Takes back the seat that this tab's last page had, or else a new one. `options` must be a copy, since later attempts
 * must not see what the page does to its object in the meantime.
 */
export async function takeSeat<Format extends Wire>(
  joining: Joining<Format>,
  options: ConnectOptions,
): Promise<Seated<Format>> {
  const { delayMs = 0, silenceMs = 1 } = options;
  if (!(Number.isFinite(delayMs) && delayMs >= 0)) throw unfit("options.delayMs", delayMs, "0 or more");
  if (!(silenceMs > 0)) throw unfit("options.silenceMs", silenceMs, "more than 0");
  const prefix = keyPrefix(joining, options);
  const keep = () => (prefix ? new KeptSeat(prefix + joining.name) : undefined);

  const kept = keep();
  const ticket = kept?.peek();
  if (ticket) kept?.hold(ticket);
  try {
    return await openLine(joining, options, kept, ticket);
  } catch (error) {
    if (!ticket || !NO_SEAT_TO_CLAIM.includes((error as Closing | undefined)?.code)) throw error;
    return openLine(joining, options, keep(), undefined);
  }
}

function openLine<Format extends Wire>(
  joining: Joining<Format>,
  options: ConnectOptions,
  kept: KeptSeat | undefined,
  ticket: Ticket | undefined,
): Promise<Seated<Format>> {
  const wire = joining.openWire(ticket);
  return new Promise((resolve, reject) => {
    const line: LastingLine = new LastingLine({
      wire,
      options,
      kept,
      reclaims: ticket !== undefined,
      url: (node, instance) =>
        joining.url({
          ...options,
          // A return is to a room that is there already.
          ...((ticket || wire.ticket) && { createRoom: false }),
          ...(instance && { room: undefined, instance }),
          ...(node && { url: node }),
        }),
      onSeated(first) {
        const seat = openSeat(line, first, options);
        resolve({ seat, wire });
        return seat;
      },
      onRefused: reject,
    });
  });
}
