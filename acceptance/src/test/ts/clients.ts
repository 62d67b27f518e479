// The TypeScript clients of CrossLanguageTest. Each line in is a request for one client, and gets one line back.

import { deepStrictEqual } from "node:assert";
import { createInterface } from "node:readline";
import { setImmediate, setTimeout } from "node:timers/promises";
import type {
  AnyShape,
  CatalogClient,
  Client,
  Closing,
  ConnectOptions,
  Outcome,
} from "../../../../web/src/client/api.ts";
import { createConnect as createCatalogConnect } from "../../../../web/src/client/catalog/index.ts";
import { createConnect } from "../../../../web/src/client/index.ts";
import { Mirror } from "../../../../web/src/client/mirror.ts";
import type { Schema } from "../../../../web/src/client/schema.ts";
import type { Fields } from "../../../../web/src/client/wire.ts";
import { fromHex, toHex } from "../../../../web/test/support/frames.ts";
import { ScriptedSocket } from "../../../../web/test/support/scripted-socket.ts";

type Request = { client: number } & (
  | { do: "connect"; schema: string; events: string[]; join: Fields }
  | { do: "connectCatalog"; game: string; events: string[]; join: Fields }
  | { do: "send"; commands: { name: string; params: Fields }[] }
  | { do: "receive"; message: Uint8Array }
  | { do: "close" }
);

type Seat = Client<AnyShape> & Partial<CatalogClient<AnyShape>>;
type Connect = (join: Fields, options: ConnectOptions) => Promise<Seat>;

/** The serials of the objects that the last update brought into each view, and of the others that it said not to blend. */
const arrivals = new WeakMap<object, { appeared: unknown[]; teleported: unknown[] }>();

// A page sees a teleport only between two updates, and these clients draw with no delay.
const { receive } = Mirror.prototype;
Mirror.prototype.receive = function (given) {
  const update = receive.call(this, given);
  const serials = (objects: readonly { key: number }[]) =>
    objects.flatMap(({ key }) => this.bodies.get(key)?.object.serial ?? []);
  const appeared = serials(update.appear);
  const teleported = serials(update.changed.filter((change) => change.teleported));
  arrivals.set(this.view, { appeared, teleported: teleported.filter((serial) => !appeared.includes(serial)) });
  return update;
};

class Player {
  readonly #socket: ScriptedSocket;
  readonly #events: { type: string; fields: Fields }[] = [];
  readonly #outcomes: Outcome[] = [];
  #game: Seat | undefined;
  #closing: Closing | undefined;

  constructor(connect: Connect, eventTypes: string[], join: Fields) {
    const options = { url: "ws://scripted.test", delayMs: 0, WebSocket: ScriptedSocket };
    connect(join, options).then(
      (game) => this.#play(eventTypes, game),
      (error) => {
        this.#closing = { code: error.code, reason: error.message };
      },
    );
    this.#socket = ScriptedSocket.latest;
    this.#socket.open();
  }

  #play(eventTypes: string[], game: Seat): void {
    this.#game = game;
    for (const type of eventTypes) game.on(type, (fields) => this.#events.push({ type, fields }));
    game.closed.then((closing) => {
      this.#closing = closing;
    });
  }

  send(name: string, params: Fields): void {
    const send = this.#game?.send[name] as (params: Fields) => Promise<Outcome>;
    send(params).then((outcome) => this.#outcomes.push(outcome));
  }

  async receive(message: Uint8Array): Promise<object> {
    const wasSeated = this.#game !== undefined;
    this.#socket.deliver(message);
    // The first state's events fire from a timer, once the page has had its turn to listen.
    await (wasSeated ? setImmediate() : setTimeout(1));
    if (this.#closing) throw new Error(`The client closed with ${this.#closing.code}: ${this.#closing.reason}`);
    if (!this.#game) return {};
    const { latest, anomalies, viewComplete } = this.#game;
    // With no delay, the two must be the same.
    deepStrictEqual(this.#game.sample(), latest);
    const news = { events: this.#events.splice(0), outcomes: this.#outcomes.splice(0), ...arrivals.get(latest) };
    return { latest, ...news, anomalies, viewComplete };
  }

  close(): void {
    this.#game?.close();
  }

  takeSent(): Uint8Array[] {
    return this.#socket.sent.splice(0);
  }
}

const clients = new Map<number, Player>();
/** One for each game, so that its later clients find the catalog cached. */
const catalogConnects = new Map<string, Connect>();

async function answer(request: Request): Promise<object> {
  if (request.do === "connect") {
    const { schema, hash }: { schema: Schema; hash: number } = JSON.parse(request.schema);
    clients.set(request.client, new Player(createConnect(schema, hash), request.events, request.join));
  }
  if (request.do === "connectCatalog") {
    const connect = catalogConnects.get(request.game) ?? createCatalogConnect(request.game);
    catalogConnects.set(request.game, connect);
    clients.set(request.client, new Player(connect, request.events, request.join));
  }
  const client = clients.get(request.client) as Player;
  if (request.do === "send") for (const { name, params } of request.commands) client.send(name, params);
  if (request.do === "close") {
    client.close();
    clients.delete(request.client);
  }
  const seen = request.do === "receive" ? await client.receive(request.message) : {};
  return { ...seen, sent: client.takeSent() };
}

/** The forms are those of Java's `Plain`. */
function toPlain(value: unknown): unknown {
  if (value instanceof Uint8Array) return { hex: toHex(value) };
  if (value instanceof Map) return { entries: [...value] };
  return value === null ? { absent: true } : value;
}

function fromPlain(value: { hex?: unknown; entries?: unknown; absent?: unknown } | null): unknown {
  if (typeof value?.hex === "string") return fromHex(value.hex);
  if (Array.isArray(value?.entries)) return new Map(value.entries);
  return value?.absent ? null : value;
}

// The games run in virtual time, so real time must not move the render clock, or count towards a link's deadline.
const { setTimeout: realTimeout } = globalThis;
globalThis.performance.now = () => 0;
Object.assign(globalThis, { setTimeout: (task: () => void, ms = 0) => (ms <= 1 ? realTimeout(task, ms) : undefined) });

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line, (_, value) => fromPlain(value));
  const reply = await answer(request).catch((error) => ({ error: error.stack }));
  console.log(JSON.stringify(reply, (_, value) => toPlain(value)));
}
