import { randomBytes } from "node:crypto";
import { vi } from "vitest";
import type { ConnectOptions } from "../../src/client/api.ts";
import type { Json } from "../catalog/support/vectors.ts";
import type { Dialect, Talk } from "./dialects.ts";
import { ScriptedSocket } from "./scripted-socket.ts";

export const STEP_MS = 50;
const TICKS_PER_STEP = 3;

export interface ModelSeat {
  readonly secrets: Set<string>;
  /** Every `mark` that it has consumed, refused or not. */
  readonly marks: { serial: number; at: number }[];
  seatedAt: number;
  consumed: number;
  refused: [number, string][];
  connection?: Connection;
}

export interface Connection {
  readonly socket: ScriptedSocket;
  readonly dialledAtMs: number;
  /** Each direction may fail alone, with neither side told. */
  up: boolean;
  down: boolean;
  /** How many of the socket's messages have been read, and -1 until it has opened. */
  read: number;
  readonly pingsAtMs: number[];
  talk?: Talk;
  seat?: ModelSeat;
  first?: "new" | "resumed" | undefined;
}

export const isRefused = (serial: number) => serial % 7 === 3;

/**
 * Holds seats as a server does, on either wire and in virtual time. A connection takes one step to open, one for its
 * welcome and one for its first state, so that a test can cut it at each.
 */
export class ModelServer {
  tick = 1000;
  /** Where the player is. */
  x = 0;
  commandsPerStep = 100;
  /** Set to close each new connection with a code and reason, or to leave it unopened. */
  answer: [code: number, reason?: string] | "nothing" | undefined;
  seats: ModelSeat[] = [];
  readonly connections: Connection[] = [];
  readonly WebSocket: typeof ScriptedSocket;
  readonly #dialect: Dialect;

  constructor(dialect: Dialect) {
    const { connections } = this;
    this.#dialect = dialect;
    this.WebSocket = class extends ScriptedSocket {
      constructor(url: string, subprotocols: string[]) {
        super(url, subprotocols);
        connections.push({
          socket: this,
          dialledAtMs: performance.now(),
          up: true,
          down: true,
          read: -1,
          pingsAtMs: [],
        });
      }
    };
  }

  get latest(): Connection {
    return this.connections.at(-1) as Connection;
  }

  /** Calls `connect`. A rejection is kept for the test to await. */
  dial(options: ConnectOptions = {}, join: object = { name: "Ada" }): Promise<Json> {
    const connecting = this.#dialect.load()(join, { url: "http://game.test", WebSocket: this.WebSocket, ...options });
    connecting.catch(() => {});
    return connecting;
  }

  async join(options: ConnectOptions = {}, join?: object): Promise<Json> {
    const connecting = this.dial(options, join);
    await this.run(8 * STEP_MS);
    return connecting;
  }

  /** Lets promises settle between steps. */
  async run(ms: number): Promise<void> {
    for (let left = ms; left > 0; left -= STEP_MS) {
      this.step();
      for (let turn = 0; turn < 8; turn++) await undefined;
    }
  }

  step(): void {
    vi.advanceTimersByTime(STEP_MS);
    this.tick += TICKS_PER_STEP;
    for (const connection of [...this.connections]) {
      if (connection.up && connection.socket.closedWith === undefined) this.#serve(connection);
    }
  }

  /** Closes a connection, as the client sees it. */
  end(code = 1006, reason = "", connection = this.latest): void {
    const told = connection.down;
    this.silence(connection);
    if (told || code === 1006) connection.socket.end(code, reason);
  }

  silence(connection = this.latest): void {
    connection.up = false;
    connection.down = false;
  }

  #serve(connection: Connection): void {
    if (connection.seat) {
      this.#play(connection, connection.seat, connection.talk as Talk);
    } else if (this.answer) {
      if (this.answer !== "nothing") this.end(this.answer[0], this.answer[1], connection);
    } else if (connection.read++ < 0) {
      connection.socket.open();
    } else {
      this.#seat(connection);
    }
  }

  #seat(connection: Connection): void {
    const talk = this.#dialect.talk(connection.socket);
    const { verb, secret } = talk.asked;
    connection.talk = talk;
    let seat = verb && this.seats.find(({ secrets }) => secrets.has(secret));
    if (!seat && verb && verb !== "join") {
      this.end(4903, "the seat is gone", connection);
      return;
    }
    if (!seat) {
      seat = { secrets: new Set([secret]), marks: [], seatedAt: 0, consumed: 0, refused: [] };
      this.seats.push(seat);
    }
    if (seat.connection) this.end(4902, "replaced", seat.connection);
    if (verb !== "resume") Object.assign(seat, { seatedAt: this.tick, consumed: 0, refused: [] });
    const newSecret = randomBytes(16).toString("hex");
    seat.secrets.add(newSecret);
    seat.connection = Object.assign(connection, { seat, first: verb === "resume" ? "resumed" : "new" } as const);
    if (connection.down) connection.socket.deliver(talk.welcome(this.tick, newSecret));
  }

  #play(connection: Connection, seat: ModelSeat, talk: Talk): void {
    const { socket } = connection;
    const earlier = connection.first === "resumed" ? seat.refused.filter(([n]) => seat.consumed - n <= 255) : undefined;
    const first = connection.first && { seatedAt: seat.seatedAt, earlier };
    const [refusedBefore, limit] = [seat.refused.length, seat.consumed + this.commandsPerStep];
    while (connection.read < socket.sent.length && seat.consumed < limit) {
      const mark = talk.read(socket.sent[connection.read++] as Uint8Array);
      if (mark === "ping") connection.pingsAtMs.push(performance.now());
      if (typeof mark !== "object") continue;
      if (first) throw new Error("A command came before the connection's first state");
      if (isRefused(mark.serial)) seat.refused.push([seat.consumed, `no ${mark.serial}`]);
      seat.marks.push(mark);
      seat.consumed++;
    }
    connection.first = undefined;
    const news = { tick: this.tick, x: this.x, consumed: seat.consumed, refused: seat.refused.slice(refusedBefore) };
    if (connection.down) socket.deliver(talk.frame(first ? { ...news, first } : news));
  }
}
