import type { Closing, ConnectError, ConnectOptions, Status } from "./api.ts";
import { CommandQueue } from "./commands.ts";
import type { Line } from "./line.ts";
import { Link } from "./link.ts";
import { openSeat, type Seat } from "./seat.ts";
import { CloseCode, type Wire } from "./wire.ts";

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
    let status: Status = "connected";
    const commands = new CommandQueue((message) => link.send(message));
    const openLine = (): Line => ({
      outline: wire.outline,
      instanceId: wire.instanceId,
      reclaimed: false,
      get bytesReceived() {
        return bytesReceived;
      },
      get rttMs() {
        return wire.rttMs;
      },
      get status() {
        return status;
      },
      get pending() {
        return commands.pending;
      },
      send: (name, params, renderTick) => commands.send((number) => wire.fitCommand(name, params, renderTick, number)),
      close: () => link.close({ code: CloseCode.normal, reason: "closed by the client" }),
    });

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
          commands.acknowledge(update);
          seat.receive(update);
        } else if (update.appear.length > 0) {
          seat = openSeat(openLine(), update, options);
          resolve(seat);
        }
      },
      onEnd(closing) {
        if (!seat) return reject(connectError(url, closing));
        commands.close(`the connection closed (${describeClosing(closing)})`);
        status = "closed";
        seat.noteStatus(status);
        seat.end(closing);
      },
    });
  });
}

function describeClosing({ code, reason }: Closing): string {
  return reason ? `${code}: ${reason}` : String(code);
}

function connectError(url: string, closing: Closing): ConnectError {
  const error = new Error(`Could not join ${url} (${describeClosing(closing)})`);
  return Object.assign(error, { name: "ConnectError" }, closing);
}
