// A small game on a model of a server and a link, in virtual time. It plugs in as a seat's line, so it serves for both wires.

import type { Client, Outcome, Status } from "../../src/client/api.ts";
import type { Quat } from "../../src/client/blends.ts";
import type { Line } from "../../src/client/line.ts";
import type { Hint, Outline } from "../../src/client/schema.ts";
import { openSeat, type Seat } from "../../src/client/seat.ts";
import type { Fields, Update } from "../../src/client/wire.ts";
import { pass } from "../support/arena.ts";

export interface Ship {
  id: number;
  x: number;
  y: number;
  angle: number;
  facing: Quat;
}

export interface Bullet {
  x: number;
  y: number;
  vx: number;
  vy: number;
  since: number;
  owner: number;
}

export interface SkyShape {
  join: object;
  instance: { scores: { name: string; points: number }[] };
  player: Ship;
  owner: { fuel: number };
  entities: { Drone: Ship; Bullet: Bullet };
  events: { Hit: object };
  commands: { fire: undefined; fly: { speed: number; turn?: number } };
}

export interface Conditions {
  tickRate?: number;
  sendRate?: number;
  rttMs?: number;
  jitterMs?: number;
  /** How much longer the server's milliseconds are than the client's. */
  drift?: number;
  delayMs?: number;
  seed?: number;
  holdTicks?: number;
  /** False streams the position of a bullet. */
  formulas?: boolean;
}

interface Call {
  readonly name: string;
  readonly params: Fields;
  readonly renderTick: number;
  outcome: Outcome | undefined;
}

const hint = (as: string): Hint => ({ name: as, type: "number", as });
const SHIP: Hint[] = [
  hint("x"),
  hint("y"),
  { ...hint("angle"), min: 0, max: 360 },
  { name: "facing", type: "record", as: "quat" },
];

/** A turn about the z axis. */
export function turned(degrees: number): Quat {
  const half = (degrees * Math.PI) / 360;
  return { x: 0, y: 0, z: Math.sin(half), w: Math.cos(half) };
}

export const degreesOf = ({ z, w }: Quat) => ((Math.atan2(z, w) * 360) / Math.PI + 720) % 360;
export const ship = (id: number, x = 0): Ship => ({ id, x, y: 0, angle: 0, facing: turned(0) });
export const stepsOf = (values: number[]) => values.slice(1).map((value, i) => value - (values[i] as number));

export class Sky {
  readonly game: Client<SkyShape>;
  readonly me = { ...ship(1), fuel: 100 };
  readonly instance: SkyShape["instance"] = { scores: [{ name: "Ada", points: 0 }] };
  /** Every command that the client has sent, and those that wait at the server. */
  readonly sent: Call[] = [];
  readonly inbox: Call[] = [];
  tick = 0;
  status: Status = "connected";
  onTick = () => {};
  /** Runs a command, and may return the reason for refusing it. */
  onCommand = (_name: string, _params: Fields): unknown => undefined;
  readonly #conditions: Required<Omit<Conditions, "delayMs">>;
  readonly #seat: Seat;
  readonly #objects = new Map<number, { type: string; fields: object; told?: Fields }>();
  readonly #teleported = new Set<object>();
  readonly #pipes = { up: [] as (() => void)[], down: [] as (() => void)[] };
  #answers: [Call, Outcome][] = [];
  #gone: number[] = [];
  #nextKey = 2;
  #toldAtTick = 0;
  #leastWaiting = Number.POSITIVE_INFINITY;
  #backlogTicks: number | undefined;
  #stalledUntilMs = 0;
  #settled = 0;

  constructor({ delayMs, ...given }: Conditions = {}) {
    const defaults = {
      tickRate: 60,
      sendRate: 20,
      rttMs: 150,
      jitterMs: 0,
      drift: 0,
      seed: 1,
      holdTicks: 0,
      formulas: true,
    };
    this.#conditions = { ...defaults, ...given };
    const { tickRate, rttMs, drift } = this.#conditions;
    this.#objects.set(0, { type: "", fields: this.instance, told: {} }).set(1, { type: "player", fields: this.me });
    this.#seat = openSeat(this.#line(), this.#difference(), delayMs === undefined ? {} : { delayMs });
    this.game = this.#seat.game as unknown as Client<SkyShape>;
    // The first state has just arrived, so the server is half a round trip on.
    const startMs = performance.now() - rttMs / 2;
    const run = () => {
      const dueMs = () => startMs + ((this.tick + 1) * 1000 * (1 + drift)) / tickRate;
      while (dueMs() <= performance.now()) this.#step(performance.now() - dueMs());
      setTimeout(run, Math.ceil(dueMs() - performance.now()));
    };
    run();
  }

  add<T extends object>(type: string, fields: T): T {
    this.#objects.set(this.#nextKey++, { type, fields });
    return fields;
  }

  destroy(object: object): void {
    for (const [key, { fields, told }] of this.#objects) {
      if (fields === object && this.#objects.delete(key) && told) this.#gone.push(key);
    }
  }

  teleport(object: Ship, x: number): void {
    object.x = x;
    this.#teleported.add(object);
  }

  /** Changes the link from now on. */
  degrade(link: Pick<Conditions, "rttMs" | "jitterMs">): void {
    Object.assign(this.#conditions, link);
  }

  /** Holds up both directions. */
  stall(ms: number): void {
    this.#stalledUntilMs = performance.now() + ms;
  }

  /** Draws for a while, and returns what `look` saw in each frame. */
  film<T>(ms: number, look: (view: ReturnType<Client<SkyShape>["sample"]>) => T, frameMs = 16): T[] {
    return Array.from({ length: Math.floor(ms / frameMs) }, () => {
      pass(frameMs);
      return look(this.game.sample());
    });
  }

  #line(): Line {
    const { tickRate, sendRate, rttMs, holdTicks, formulas } = this.#conditions;
    const bullet = (formulas ? ["x", "y", "vx", "vy", "since"] : ["x", "y"]).map(hint);
    const outline: Outline = {
      holdTicks,
      ...{ tickRate, sendRate, instance: [], player: SHIP, owner: [], commands: [{ name: "fire" }, { name: "fly" }] },
      entities: [
        { name: "Drone", fields: SHIP },
        { name: "Bullet", fields: bullet },
      ],
    };
    const sky = this;
    return {
      ...{ outline, rttMs, instanceId: 1, bytesReceived: 0, reclaimed: false, close() {} },
      get status() {
        return sky.status;
      },
      get pending() {
        return sky.sent.length - sky.#settled;
      },
      fit: (_, params) => params as Fields,
      send: (name, params, renderTick) => {
        const call: Call = { name, params: { ...(params as Fields) }, renderTick, outcome: undefined };
        this.sent.push(call);
        this.#carry("up", 0, () => this.inbox.push(call));
        return Object.assign(call, { settled: new Promise<Outcome>(() => {}) });
      },
    };
  }

  #step(lateMs: number): void {
    const { tickRate, sendRate } = this.#conditions;
    this.tick++;
    for (let flown = false; this.inbox[0] && !(flown && this.inbox[0].name === "fly"); ) {
      const call = this.inbox.shift() as Call;
      flown ||= call.name === "fly";
      const reason = this.onCommand(call.name, call.params);
      this.#answers.push([
        call,
        typeof reason === "string" ? { ok: false, status: "refused", reason } : { ok: true, status: "applied" },
      ]);
    }
    this.onTick();
    this.#leastWaiting = Math.min(this.#leastWaiting, this.inbox.length);
    if (this.tick % (tickRate / 2) === 0) {
      if (this.#leastWaiting >= 2) this.#backlogTicks = this.#leastWaiting;
      this.#leastWaiting = Number.POSITIVE_INFINITY;
    }
    if (this.tick % (tickRate / sendRate) !== 0) return;
    const update = this.#difference();
    const answers = this.#answers.splice(0);
    const news = answers.length + update.gone.length + update.appear.length + update.changed.length;
    if (news === 0 && this.tick - this.#toldAtTick < tickRate) return;
    this.#toldAtTick = this.tick;
    this.#carry("down", lateMs, () => {
      for (const [call, outcome] of answers) call.outcome = outcome;
      this.#settled += answers.length;
      this.#seat.receive(update);
    });
  }

  #difference(): Update {
    const appear = [];
    const changed = [];
    for (const [key, object] of this.#objects) {
      const { type, told } = object;
      const now = JSON.parse(JSON.stringify(object.fields));
      const news = Object.entries(now).filter(
        ([name, value]) => JSON.stringify(told?.[name]) !== JSON.stringify(value),
      );
      const fields = JSON.parse(JSON.stringify(Object.fromEntries(news)));
      if (!told) appear.push({ key, type, fields });
      else if (news.length > 0) changed.push({ key, fields, teleported: this.#teleported.delete(object.fields) });
      object.told = now;
    }
    const backlogTicks = this.#backlogTicks;
    this.#backlogTicks = undefined;
    return { tick: this.tick, ack: 0, gone: this.#gone.splice(0), appear, changed, events: [], backlogTicks };
  }

  /** Like TCP, it keeps the order: a message that is slow holds up those behind it. */
  #carry(way: "up" | "down", lateMs: number, deliver: () => void): void {
    const conditions = this.#conditions;
    conditions.seed = (conditions.seed * 48_271) % 2_147_483_647;
    const jitterMs = (conditions.seed / 2 ** 30 - 1) * conditions.jitterMs;
    const pipe = this.#pipes[way];
    const entry = Object.assign(deliver, { isDue: false });
    pipe.push(entry);
    const arrive = () => {
      const stalledMs = this.#stalledUntilMs - performance.now();
      if (stalledMs > 0) return void setTimeout(arrive, stalledMs);
      entry.isDue = true;
      while ((pipe[0] as typeof entry | undefined)?.isDue) pipe.shift()?.();
    };
    setTimeout(arrive, Math.max(0, Math.round(conditions.rttMs / 2 + jitterMs - lateMs)));
  }
}
