import { toBase64, wholeText } from "../fit.ts";
import { sortEvents, withoutRenderTime, withRenderTime } from "../library.ts";
import type { Outline } from "../schema.ts";
import { CloseCode, type Command, type Message, ProtocolError, type Update, type Wire } from "../wire.ts";
import { BitReader, BitWriter, width } from "./bits.ts";
import { type PackedTable, type PackedTables, VERSION } from "./tables.ts";
import { UpdateReader } from "./updates.ts";

const MAX_TOKEN_BYTES = 4096;

/** The packed wire's four messages, for one connection. */
export class PackedWire implements Wire {
  readonly subprotocols: readonly string[];
  readonly outline: Outline;
  instanceId = 0;
  rttMs: number | undefined;
  readonly #tables: PackedTables;
  readonly #updates: UpdateReader;

  constructor(tables: PackedTables, token = "") {
    this.subprotocols = token === "" ? [] : ["tickwire", `auth.${base64Url(token)}`];
    this.outline = tables.outline;
    this.#tables = tables;
    this.#updates = new UpdateReader(tables);
  }

  writeHello(join: unknown): Message {
    const writer = new BitWriter();
    writer.bits(VERSION, 8);
    writer.bits(this.#tables.hash, 32);
    this.#tables.join.write(writer, join);
    return writer.finish();
  }

  fitCommand(name: string, params: unknown, renderTick: number): Command {
    const { commands } = this.#tables;
    const index = commands.findIndex((command) => command.name === name);
    const writer = new BitWriter();
    writer.bits(index, width(commands.length));
    const { codec } = commands[index] as PackedTable;
    codec.write(writer, withRenderTime(codec.fields, params, renderTick));
    const message = writer.finish();
    const reader = new BitReader(message);
    reader.bits(width(commands.length));
    return { params: withoutRenderTime(codec.read(reader)), write: () => message };
  }

  readWelcome(message: Uint8Array): void {
    const reader = new BitReader(message);
    const hash = reader.bits(32);
    const instanceId = reader.bits(32);
    if (hash !== this.#tables.hash) {
      throw new ProtocolError(
        `the server's schema hash is ${hex(hash)} and this client's is ${hex(this.#tables.hash)}. ` +
          "Reload the page, or generate the client again",
        CloseCode.otherSchema,
      );
    }
    if (!reader.atPadding()) throw new ProtocolError("the welcome has bytes left over");
    if (instanceId === 0) throw new ProtocolError("the welcome names instance 0");
    this.instanceId = instanceId;
  }

  readUpdate(message: Uint8Array): Update {
    const update = this.#updates.read(message);
    const sorted = sortEvents(update.events);
    this.rttMs = sorted.rttMs ?? this.rttMs;
    return { ...update, ...sorted };
  }
}

/** A browser can't set a header on an upgrade, so the token travels as a subprotocol, which has a narrow alphabet. */
function base64Url(token: string): string {
  const base64 = toBase64(wholeText(token, MAX_TOKEN_BYTES, "token"));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function hex(hash: number): string {
  return hash.toString(16).padStart(8, "0");
}
