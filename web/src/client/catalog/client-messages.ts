// The messages that a client writes. A value that the wire can't carry throws, so that it never ends the session.

import { unfit, wholeText } from "../fit.ts";
import { CloseCode, type Message, SECRET_BYTES } from "../wire.ts";
import { checkedBytes, checkedInteger, label, MAX_U16, MAX_U32 } from "./arguments.ts";
import { ByteWriter } from "./bytes.ts";
import { type Catalog, MAJOR_VERSION, MAX_KIND_BYTES, MINOR_VERSION } from "./catalog.ts";

export const SUBPROTOCOL = "typhon.2";
/** The code of a BYE that refuses the server's stream. */
export const STREAM_REFUSED = 4004;

/** The first two ask for the block of their name. `join` says that HELLO's resume token is the client's own. */
export const Capability = { stats: 1, debug: 2, join: 0x80000000 } as const;

const Type = { hello: 0x81, commands: 0x83, ping: 0x84, bye: 0x85 } as const;
const MAX_TOKEN_BYTES = 8192;
export const MAX_PAYLOAD_BYTES = 256;

export interface Hello {
  readonly caps?: number | undefined;
  readonly kind?: string | undefined;
  readonly token?: string | undefined;
  readonly resumeToken?: Uint8Array | undefined;
  /** The catalog that the client holds. If the server's has the same hash, WELCOME leaves it out. */
  readonly known?: Catalog | undefined;
  readonly payload?: Uint8Array | undefined;
}

export interface Command {
  readonly name: string;
  /** From one counter for all of the session's commands, which starts at 1 and wraps at 2^16. */
  readonly seq: number;
  readonly params?: unknown;
}

export function writeHello({ caps = 0, kind = "", token = "", resumeToken, known, payload }: Hello): Message {
  const writer = start(Type.hello);
  writer.int(MAJOR_VERSION, 16);
  writer.int(MINOR_VERSION, 16);
  writer.int(checkedInteger(caps, 0, MAX_U32, "caps"), 32);
  writer.blob(wholeText(kind, MAX_KIND_BYTES, "kind"));
  writer.blob(wholeText(token, MAX_TOKEN_BYTES, "token"));
  const resume = resumeToken ?? new Uint8Array(SECRET_BYTES);
  writer.raw(checkedBytes(resume, SECRET_BYTES, SECRET_BYTES, "resumeToken"));
  writer.u64(known?.hash ?? 0n);
  writer.blob(checkedBytes(payload ?? new Uint8Array(), 0, MAX_PAYLOAD_BYTES, "payload"));
  return writer.finish();
}

/** `clientTick` is the tick of the last frame applied. Throws `RangeError` if the server would find it too large. */
export function writeCommands(catalog: Catalog, clientTick: number, commands: readonly Command[]): Message {
  if (commands.length === 0) throw unfit("commands", commands, "at least one");
  const writer = start(Type.commands);
  writer.int(checkedInteger(clientTick, 0, MAX_U32, "clientTick"), 32);
  writer.varu(commands.length);
  for (const { name, seq, params } of commands) {
    const type = catalog.commands.get(name);
    if (!type) throw unfit("The command", name, `one of ${[...catalog.commands.keys()].map(label).join(", ")}`);
    writer.varu(type.idx);
    writer.int(checkedInteger(seq, 0, MAX_U16, "seq"), 16);
    type.section.write(writer, params);
  }
  const message = writer.finish();
  if (message.length > catalog.clientMessageBytes) {
    throw new RangeError(
      `These commands take ${message.length} bytes, and the server's limit is ${catalog.clientMessageBytes}. ` +
        "Send fewer at once, or smaller ones.",
    );
  }
  return message;
}

/** `clientMs` is any clock in milliseconds: its whole part is sent, mod 2^32. */
export function writePing(clientMs: number, lastAppliedTick: number): Message {
  const writer = start(Type.ping);
  writer.int(clientMs, 32);
  writer.int(checkedInteger(lastAppliedTick, 0, MAX_U32, "lastAppliedTick"), 32);
  return writer.finish();
}

export function writeBye(code: number): Message {
  if (code !== CloseCode.normal && !(Number.isInteger(code) && code >= 4000 && code <= 4999)) {
    throw unfit("The close code", code, "1000, or one from 4000 to 4999");
  }
  const writer = start(Type.bye);
  writer.int(code, 16);
  return writer.finish();
}

function start(type: number): ByteWriter {
  const writer = new ByteWriter();
  writer.int(type, 8);
  return writer;
}
