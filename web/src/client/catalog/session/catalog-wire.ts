import type { CatalogOptions, Closing } from "../../api.ts";
import type { Outline } from "../../schema.ts";
import { CloseCode, type Command, type Message, ProtocolError, type Update, type Wire } from "../../wire.ts";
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
import { type Kick, readFirstMessage, readLaterMessage } from "../server-messages.ts";
import type { CatalogCache } from "./cache.ts";
import { fitCommand } from "./fit-command.ts";
import { Heartbeat } from "./heartbeat.ts";
import { Layout } from "./layout.ts";
import { joinPayload } from "./payload.ts";
import { UpdateMaker } from "./updates.ts";

/** What a WELCOME begins. */
export interface Session {
  readonly layout: Layout;
  readonly mirror: CatalogMirror;
  readonly updates: UpdateMaker;
  readonly heartbeat: Heartbeat;
}

/** The catalog wire's messages, for one connection. */
export class CatalogWire implements Wire {
  readonly subprotocols = [SUBPROTOCOL];
  readonly #cache: CatalogCache;
  readonly #hello: Hello;
  #session: Session | undefined;
  #kicked = false;

  constructor(cache: CatalogCache, { kind, token, stats, debug }: CatalogOptions) {
    const caps = (stats ? Capability.stats : 0) | (debug ? Capability.debug : 0);
    this.#cache = cache;
    this.#hello = { caps, kind, token: token as string | undefined, known: cache.get() };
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

  writeHello(join: unknown): Message {
    return writeHello({ ...this.#hello, payload: joinPayload(join) });
  }

  get rttMs(): number | undefined {
    return this.session.heartbeat.roundTripMs;
  }

  fitCommand(name: string, params: unknown, renderTick: number, number: number): Command {
    const { layout, mirror } = this.session;
    return fitCommand(layout, mirror.tick ?? 0, { name, seq: (number + 1) & MAX_U16, params }, renderTick);
  }

  readWelcome(message: Uint8Array, send: (message: Message) => void): void {
    const welcome = readFirstMessage(message, this.#hello);
    if (welcome.type === "KICK") throw this.#kick(welcome);
    const { catalog, catalogBytes } = welcome;
    const mirror = new CatalogMirror(catalog, welcome.periodUs);
    const layout = new Layout(catalog, { firstTick: welcome.tick, appliedTick: () => mirror.tick ?? welcome.tick });
    if (catalogBytes) this.#cache.put(catalog, catalogBytes);
    const heartbeat = new Heartbeat(catalog.pingHz, (clientMs) => send(writePing(clientMs, mirror.tick ?? 0)));
    this.#session = { layout, mirror, updates: new UpdateMaker(layout, mirror), heartbeat };
  }

  readUpdate(bytes: Uint8Array): Update | undefined {
    const { layout, updates, heartbeat } = this.session;
    const message = readLaterMessage(bytes, layout.catalog);
    if (message.type === "KICK") throw this.#kick(message);
    if (message.type === "PONG") heartbeat.answered(message.clientMs);
    const update = message.type === "TICK" ? updates.apply(message.frame) : undefined;
    heartbeat.catchUp();
    return update;
  }

  writeFarewell({ code }: Closing): Message | undefined {
    if (this.#kicked || code === CloseCode.silence) return undefined;
    return writeBye(code === CloseCode.normal ? code : STREAM_REFUSED);
  }

  stop(): void {
    this.#session?.heartbeat.stop();
  }

  #kick({ code, reason }: Kick): ProtocolError {
    this.#kicked = true;
    return new ProtocolError(reason, code);
  }
}
