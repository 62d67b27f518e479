import type { CatalogOptions, Closing } from "../../api.ts";
import type { Outline } from "../../schema.ts";
import {
  CloseCode,
  type Command,
  Dismissal,
  type Greeting,
  type Message,
  newSecret,
  type Outlet,
  ProtocolError,
  TICKWIRE,
  type Ticket,
  type Update,
  type Wire,
} from "../../wire.ts";
import { MAX_U16 } from "../arguments.ts";
import {
  Capability,
  type Hello,
  STREAM_REFUSED,
  SUBPROTOCOL,
  writeBye,
  writeHello,
  writePing,
} from "../client-messages.ts";
import { CatalogMirror } from "../mirror.ts";
import { readFirstMessage, readLaterMessage, type Welcome } from "../server-messages.ts";
import type { CatalogCache } from "./cache.ts";
import { fitCommand } from "./fit-command.ts";
import { Heartbeat } from "./heartbeat.ts";
import { Layout } from "./layout.ts";
import { UpdateMaker } from "./updates.ts";

/** What a seat's first WELCOME begins, and later ones carry on. */
export interface Session {
  readonly layout: Layout;
  readonly mirror: CatalogMirror;
  readonly updates: UpdateMaker;
}

/** The catalog wire's messages, for one seat. */
export class CatalogWire implements Wire {
  /** Holds the newest resume token. */
  ticket: Ticket | undefined;
  rttMs: number | undefined;
  readonly #cache: CatalogCache;
  /** The client's own token, by which a second try finds the seat that a first one took. */
  readonly #joinToken: Uint8Array | undefined;
  readonly #asked: Hello & { readonly caps: number };
  #hello: Hello = {};
  #session: Session | undefined;
  #heartbeat: Heartbeat | undefined;
  /** The last frame of this connection. A server takes an older connection's for lag. */
  #appliedTick = 0;

  constructor(cache: CatalogCache, payload: Uint8Array, options: CatalogOptions, ticket: Ticket | undefined) {
    const { kind, stats, debug, reconnect } = options;
    this.ticket = ticket;
    this.#cache = cache;
    this.#joinToken = reconnect === false ? undefined : newSecret();
    this.#asked = { caps: (stats ? Capability.stats : 0) | (debug ? Capability.debug : 0), kind, payload };
  }

  /** There is none before WELCOME. */
  get session(): Session {
    return this.#session as Session;
  }

  get outline(): Outline {
    return this.session.layout.outline;
  }

  get instanceId(): number {
    return this.session.updates.instanceId;
  }

  /** Tickwire's server, which alone names its instances, still answers pings when a game has hung. */
  get mayIdle(): boolean {
    return this.instanceId === 0;
  }

  greet(token: string): Greeting {
    const joins = !this.ticket && this.#joinToken;
    this.#hello = { ...this.#asked, token, known: this.#session?.layout.catalog ?? this.#cache.get() };
    const caps = this.#asked.caps + (joins ? Capability.join : 0);
    const resumeToken = this.ticket?.secret ?? this.#joinToken;
    return { subprotocols: [SUBPROTOCOL, TICKWIRE], hello: writeHello({ ...this.#hello, caps, resumeToken }) };
  }

  fitCommand(name: string, params: unknown, renderTick: number, number: number): Command {
    const { layout, mirror, updates } = this.session;
    const seq = (updates.firstSeq + number) & MAX_U16;
    return fitCommand(layout, mirror.tick ?? 0, { name, seq, params }, renderTick);
  }

  readWelcome(message: Uint8Array, outlet: Outlet): void {
    const welcome = readFirstMessage(message, this.#hello);
    if (welcome.type === "KICK") throw new Dismissal(welcome.reason, welcome.code);
    const { catalog, catalogBytes, resumeToken } = welcome;
    if (this.#session && this.ticket) resume(this.#session, welcome);
    else this.#session = begin(welcome);
    if (catalogBytes) this.#cache.put(catalog, catalogBytes);
    this.ticket = resumeToken && { secret: resumeToken, instanceId: 0 };
    this.#appliedTick = 0;
    // Its first ping tells the server that the token has arrived.
    this.#heartbeat = new Heartbeat(catalog.pingHz, (clientMs) => outlet.send(writePing(clientMs, this.#appliedTick)));
  }

  readUpdate(bytes: Uint8Array): Update | undefined {
    const { layout, updates } = this.session;
    const message = readLaterMessage(bytes, layout.catalog);
    if (message.type === "KICK") throw new Dismissal(message.reason, message.code);
    if (message.type === "PONG") this.rttMs = (Math.floor(performance.now()) - message.clientMs) >>> 0;
    const frame = message.type === "TICK" ? message.frame : undefined;
    const update = frame && updates.apply(frame);
    this.#appliedTick = frame?.tick ?? this.#appliedTick;
    this.#heartbeat?.catchUp();
    return update;
  }

  writeFarewell({ code }: Closing): Message {
    return writeBye(code === CloseCode.normal ? code : STREAM_REFUSED);
  }

  stop(): void {
    this.#heartbeat?.stop();
  }
}

function begin({ catalog, periodUs, tick }: Welcome): Session {
  const mirror = new CatalogMirror(catalog, periodUs);
  const layout = new Layout(catalog, { firstTick: tick, appliedTick: () => mirror.tick ?? tick });
  return { layout, mirror, updates: new UpdateMaker(layout, mirror) };
}

function resume({ layout, mirror, updates }: Session, { catalog, periodUs }: Welcome): void {
  if (catalog.hash !== layout.catalog.hash) {
    throw new ProtocolError("the server's catalog has changed during the game. Connect again", CloseCode.otherSchema);
  }
  mirror.periodUs = periodUs;
  updates.restart();
}
