// The messages that a client reads. Whatever is wrong with one is a `ProtocolError` that carries the close code.

import { CloseCode, ProtocolError, SECRET_BYTES } from "../wire.ts";
import { ByteReader } from "./bytes.ts";
import { type Catalog, hashText, MAJOR_VERSION } from "./catalog.ts";
import type { Hello } from "./client-messages.ts";
import type { Frame } from "./frame.ts";
import { readCatalog } from "./read-catalog.ts";
import { readFrame } from "./read-frame.ts";

const Type = { welcome: 0x01, tick: 0x02, pong: 0x03, kick: 0x04 } as const;
const MAX_WELCOME_BYTES = 1_048_576;
const MAX_REASON_BYTES = 123;

export interface Welcome {
  readonly type: "WELCOME";
  readonly minor: number;
  readonly capsGranted: number;
  readonly sessionId: number;
  readonly resumeToken: Uint8Array | undefined;
  readonly tick: number;
  readonly periodUs: number;
  /** The catalog that was sent, or else the one that the client said it held. */
  readonly catalog: Catalog;
  /** What to store under the catalog's hash. Undefined if it was left out. */
  readonly catalogBytes: Uint8Array | undefined;
}

interface Tick {
  readonly type: "TICK";
  readonly frame: Frame;
}

interface Pong {
  readonly type: "PONG";
  readonly clientMs: number;
  readonly tick: number;
  readonly usIntoTick: number;
}

interface Kick {
  readonly type: "KICK";
  readonly code: number;
  readonly reason: string;
}

/** Reads the server's answer to `hello`. */
export function readFirstMessage(message: Uint8Array, hello: Hello): Welcome | Kick {
  const type = typeOf(message, MAX_WELCOME_BYTES);
  if (type === Type.welcome) return readBody(message, "WELCOME", (reader) => readWelcome(reader, hello));
  if (type === Type.kick) return readBody(message, "KICK", readKick);
  throw wrongMessage(`a message of type ${type} came before WELCOME`);
}

/** Reads any message after WELCOME. */
export function readLaterMessage(message: Uint8Array, catalog: Catalog): Tick | Pong | Kick {
  const type = typeOf(message, catalog.frameBytes);
  if (type === Type.tick) return { type: "TICK", frame: readBody(message, "TICK", (body) => readFrame(body, catalog)) };
  if (type === Type.pong) return readBody(message, "PONG", readPong);
  if (type === Type.kick) return readBody(message, "KICK", readKick);
  throw wrongMessage(`a message of type ${type} came after WELCOME`);
}

function typeOf(message: Uint8Array, maxBytes: number): number {
  if (message.length > maxBytes) {
    throw new ProtocolError(`a message has ${message.length} bytes, over the limit of ${maxBytes}`, CloseCode.tooLarge);
  }
  if (message.length === 0) throw wrongMessage("a message is empty");
  return message[0] as number;
}

function readBody<Body>(message: Uint8Array, name: string, read: (reader: ByteReader) => Body): Body {
  const reader = new ByteReader(message.subarray(1), name);
  const body = read(reader);
  reader.end();
  return body;
}

function readWelcome(reader: ByteReader, { caps = 0, known }: Hello): Welcome {
  // Another major version may have another layout, so nothing more is read of it.
  const major = reader.unsigned(16);
  if (major !== MAJOR_VERSION) {
    throw wrongMessage(`the server speaks version ${major}, and this client ${MAJOR_VERSION}`);
  }
  const minor = reader.unsigned(16);
  const capsGranted = reader.unsigned(32);
  const sessionId = reader.unsigned(32);
  const token = reader.raw(SECRET_BYTES);
  const tick = reader.unsigned(32);
  const periodUs = reader.unsigned(32);
  const hash = reader.u64();
  const sent = reader.raw(reader.varu());
  reader.end();

  if (capsGranted & ~caps) {
    throw wrongMessage(`WELCOME grants the capabilities ${capsGranted}, and HELLO asked for ${caps}`);
  }
  const catalogBytes = sent.length > 0 ? sent : undefined;
  const catalog = catalogBytes ? readCatalog(catalogBytes, hash) : heldCatalog(known, hash);
  const resumeToken = token.some((byte) => byte !== 0) ? token : undefined;
  return { type: "WELCOME", minor, capsGranted, sessionId, resumeToken, tick, periodUs, catalog, catalogBytes };
}

/** A hash of 0 names no catalog, so two that have it may differ. */
function heldCatalog(known: Catalog | undefined, hash: bigint): Catalog {
  if (known?.hash === hash && hash !== 0n) return known;
  throw wrongMessage(`WELCOME leaves out the catalog ${hashText(hash)}, which this client lacks`);
}

function readPong(reader: ByteReader): Pong {
  return { type: "PONG", clientMs: reader.unsigned(32), tick: reader.unsigned(32), usIntoTick: reader.unsigned(32) };
}

function readKick(reader: ByteReader): Kick {
  return { type: "KICK", code: reader.unsigned(16), reason: reader.str(MAX_REASON_BYTES, "KICK's reason") };
}

function wrongMessage(reason: string): ProtocolError {
  return new ProtocolError(reason, CloseCode.wrongMessage);
}
