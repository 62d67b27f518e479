import type { Closing, Game, Outcome } from "./api.ts";
import { CommandQueue } from "./commands.ts";
import type { Link } from "./link.ts";
import { Listeners } from "./listeners.ts";
import { Mirror } from "./mirror.ts";
import { Playback } from "./playback.ts";
import { entityTypes } from "./schema.ts";
import { CloseCode, type Fields, PLAYER, type Update, type Wire } from "./wire.ts";

/** The shape of a game that is known only by its schema. */
export interface AnyShape {
  join: Fields;
  instance: Fields;
  player: Fields;
  owner: Fields;
  entities: Record<string, Fields>;
  events: Record<string, Fields>;
  commands: Record<string, Fields | undefined>;
}

/** What a finished handshake leaves. */
export interface Seating {
  readonly link: Link;
  readonly wire: Wire;
  readonly first: Update;
  readonly bytesReceived: () => number;
}

/** The page's `game`, the two ways in which its connection drives it, and what a wire's own calls build on. */
export interface Seat {
  readonly game: Game<AnyShape>;
  readonly listeners: Listeners;
  /** Sends any command that the wire can write, whether or not the game has it. */
  command(name: string, params: unknown): Promise<Outcome>;
  receive(update: Update): void;
  end(closing: Closing): void;
}

export function openSeat(delayMs: number, seating: Seating): Seat {
  const { link, wire, first, bytesReceived } = seating;
  const { outline, instanceId } = wire;
  const listeners = new Listeners();
  const commands = new CommandQueue((message) => link.send(message));
  const playback = new Playback(outline, delayMs, listeners, first);
  const latest = new Mirror(outline);
  latest.apply(first);

  const objectTypes = [PLAYER, ...entityTypes(outline).map(({ name }) => name)];
  const eventTypes = outline.entities.filter(({ event }) => event).map(({ name }) => name);
  const command: Seat["command"] = (name, params) => commands.send((number) => wire.writeCommand(name, params, number));
  let closedByPage = false;
  let resolveClosed: (closing: Closing) => void;

  const game: Game<AnyShape> = {
    instanceId,
    tickRate: outline.tickRate,
    send: Object.fromEntries(outline.commands.map(({ name }) => [name, (params?: unknown) => command(name, params)])),
    latest: latest.view,
    get bytesReceived() {
      return bytesReceived();
    },
    closed: new Promise((resolve) => {
      resolveClosed = resolve;
    }),
    sample: () => playback.sample(),
    on: (type, listener) => listeners.add(`event ${known(type, eventTypes, "event")}`, listener),
    onAppear: (type, listener) =>
      listeners.add(`appear ${known(type, objectTypes, "object")}`, listener, playback.mirror.objectsOf(type)),
    onGone: (type, listener) => listeners.add(`gone ${known(type, objectTypes, "object")}`, listener),
    onUpdate: (listener) => listeners.add("update", listener),
    close() {
      closedByPage = true;
      link.close({ code: CloseCode.normal, reason: "closed by the client" });
    },
  };

  return {
    game,
    listeners,
    command,
    receive(update) {
      latest.apply(update);
      commands.acknowledge(update);
      playback.push(update);
      listeners.queue("update", latest.view);
      listeners.flush();
    },
    end(closing) {
      commands.close(`the connection closed (${describeClosing(closing)})`);
      playback.finish(closedByPage, () => resolveClosed(closing));
    },
  };
}

export function describeClosing({ code, reason }: Closing): string {
  return reason ? `${code}: ${reason}` : String(code);
}

function known(type: string, types: readonly string[], kind: string): string {
  if (types.includes(type)) return type;
  throw new TypeError(`This game has no ${kind} type "${type}". Use one of: ${types.join(", ")}.`);
}
