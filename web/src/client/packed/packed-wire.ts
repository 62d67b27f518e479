import { toBase64, wholeText } from "../fit.ts";
import { withoutRenderTime, withRenderTime } from "../library.ts";
import type { Outline } from "../schema.ts";
import {
  CloseCode,
  type Command,
  type Greeting,
  type Message,
  newSecret,
  type Outlet,
  ProtocolError,
  TICKWIRE,
  type Ticket,
  type Update,
  type Wire,
} from "../wire.ts";
import { BitReader, BitWriter, width } from "./bits.ts";
import { readValue } from "./codec.ts";
import { type PackedTable, type PackedTables, VERSION } from "./tables.ts";
import { UpdateReader } from "./updates.ts";

const MAX_TOKEN_BYTES = 4096;

export function writeHello(tables: PackedTables, join: unknown): Message {
  const writer = new BitWriter();
  writer.bits(VERSION, 8);
  writer.bits(tables.hash, 32);
  tables.join.write(writer, join);
  return writer.finish();
}

/** The packed wire's four messages, for one seat. */
export class PackedWire implements Wire {
  readonly outline: Outline;
  instanceId: number;
  readonly #tables: PackedTables;
  readonly #hello: Message;
  readonly #updates: UpdateReader;
  readonly #secret: Uint8Array;
  readonly #clientName = base64Url(newSecret());
  /** How the next connection asks for the seat. With no verb, the server holds none after a drop. */
  #verb: "join" | "claim" | "resume" | undefined;
  #attempts = 0;
  #outlet: Outlet | undefined;
  #serverRttMs: number | undefined;

  constructor(tables: PackedTables, hello: Message = new Uint8Array(), returns?: boolean, ticket?: Ticket) {
    this.outline = tables.outline;
    this.instanceId = ticket?.instanceId ?? 0;
    this.#tables = tables;
    this.#hello = hello;
    this.#updates = new UpdateReader(tables);
    this.#secret = ticket?.secret ?? newSecret();
    if (returns) this.#verb = ticket ? "claim" : "join";
  }

  get ticket(): Ticket | undefined {
    return this.#verb === "resume" ? { secret: this.#secret, instanceId: this.instanceId } : undefined;
  }

  /** A browser answers the server's pings itself, so the server's measure leaves out a simulated delay. */
  get rttMs(): number | undefined {
    return this.#serverRttMs === undefined ? undefined : this.#serverRttMs + (this.#outlet?.addedRttMs ?? 0);
  }

  greet(token: string): Greeting {
    const offers = [TICKWIRE];
    if (token) offers.push(`auth.${base64Url(wholeText(token, MAX_TOKEN_BYTES, "token"))}`);
    if (this.#verb) offers.push([this.#verb, base64Url(this.#secret), this.#clientName, this.#attempts++].join("."));
    const instance = this.#verb && (this.instanceId || undefined);
    return { subprotocols: offers, hello: this.#hello, instance };
  }

  fitCommand(name: string, params: unknown, renderTick: number): Command {
    const { commands } = this.#tables;
    const index = commands.findIndex((command) => command.name === name);
    const { codec } = commands[index] as PackedTable;
    const encode = (values: unknown) => {
      const writer = new BitWriter(this.#updates.tickShift);
      writer.bits(index, width(commands.length));
      codec.write(writer, values);
      return writer.finish();
    };
    const { tickShift } = this.#updates;
    const message = encode(withRenderTime(codec.fields, params, renderTick));
    const reader = new BitReader(message, tickShift);
    reader.bits(width(commands.length));
    const fitted = readValue(codec, reader);
    // Its ticks are on the clock of the connection that it is sent on.
    const write = () => (tickShift === this.#updates.tickShift ? message : encode(fitted));
    return { params: withoutRenderTime(fitted), write };
  }

  readWelcome(message: Uint8Array, outlet?: Outlet): void {
    const reader = new BitReader(message);
    const hash = reader.bits(32);
    const instanceId = reader.bits(32);
    if (hash !== this.#tables.hash || reader.bits(8) !== VERSION) {
      throw new ProtocolError(
        "the server has another schema or version. Reload the page, or generate the client again",
        CloseCode.otherSchema,
      );
    }
    if (!reader.atPadding()) throw new ProtocolError("the welcome has bytes left over");
    if (instanceId === 0) throw new ProtocolError("the welcome names instance 0");
    this.instanceId = instanceId;
    this.#outlet = outlet;
    this.#verb &&= "resume";
    this.#updates.restart();
  }

  readUpdate(message: Uint8Array): Update {
    const update = this.#updates.read(message);
    this.#serverRttMs = update.rttMs ?? this.#serverRttMs;
    return update;
  }
}

/** A browser can't set a header on an upgrade, so secrets travel as subprotocols, which have a narrow alphabet. */
function base64Url(bytes: Uint8Array): string {
  return toBase64(bytes).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}
