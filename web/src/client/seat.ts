import type { Closing, ConnectOptions, Game, Outcome } from "./api.ts";
import type { Line, LineHandler } from "./line.ts";
import { Listeners } from "./listeners.ts";
import { Mirror } from "./mirror.ts";
import { Playback } from "./playback.ts";
import { entityTypes } from "./schema.ts";
import { type Fields, PLAYER, type Update } from "./wire.ts";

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

/** The page's `game`, the ways in which its line drives it, and what a wire's own calls build on. */
export interface Seat extends LineHandler {
  readonly game: Game<AnyShape>;
  readonly listeners: Listeners;
  /** Sends any command that the wire can write, whether or not the game has it. */
  command(name: string, params: unknown): Promise<Outcome>;
}

const MAX_DEFAULT_DELAY_MS = 250;

/** `first` holds the first state. */
export function openSeat(line: Line, first: Update, options: ConnectOptions): Seat {
  const { outline, instanceId, reclaimed } = line;
  const delayMs = options.delayMs ?? Math.min((2 * 1000) / outline.sendRate, MAX_DEFAULT_DELAY_MS);
  const listeners = new Listeners();
  const playback = new Playback(outline, delayMs, listeners, first);
  const latest = new Mirror(outline);
  latest.apply(first);

  const objectTypes = [PLAYER, ...entityTypes(outline).map(({ name }) => name)];
  const eventTypes = outline.entities.filter(({ event }) => event).map(({ name }) => name);
  const command: Seat["command"] = (name, params) => line.send(name, params, playback.mirror.view.tick).settled;
  let closedByPage = false;
  let resolveClosed: (closing: Closing) => void;

  const game: Game<AnyShape> = {
    instanceId,
    tickRate: outline.tickRate,
    send: Object.fromEntries(outline.commands.map(({ name }) => [name, (params?: unknown) => command(name, params)])),
    latest: latest.view,
    get bytesReceived() {
      return line.bytesReceived;
    },
    get rttMs() {
      return line.rttMs;
    },
    get status() {
      return line.status;
    },
    reclaimed,
    closed: new Promise((resolve) => {
      resolveClosed = resolve;
    }),
    sample: () => playback.sample(),
    on: (type, listener) => listeners.add(`event ${known(type, eventTypes, "event")}`, listener),
    onAppear: (type, listener) =>
      listeners.add(`appear ${known(type, objectTypes, "object")}`, listener, playback.mirror.objectsOf(type)),
    onGone: (type, listener) => listeners.add(`gone ${known(type, objectTypes, "object")}`, listener),
    onUpdate: (listener) => listeners.add("update", listener),
    onStatus: (listener) => listeners.add("status", listener),
    close() {
      closedByPage = true;
      line.close();
    },
  };

  return {
    game,
    listeners,
    command,
    receive(update) {
      latest.apply(update);
      playback.push(update);
      listeners.queue("update", latest.view);
      listeners.flush();
    },
    noteStatus(status) {
      listeners.queue("status", status);
      listeners.flush();
    },
    end(closing) {
      playback.finish(closedByPage, () => resolveClosed(closing));
    },
  };
}

function known(type: string, types: readonly string[], kind: string): string {
  if (types.includes(type)) return type;
  throw new TypeError(`This game has no ${kind} type "${type}". Use one of: ${types.join(", ")}.`);
}
