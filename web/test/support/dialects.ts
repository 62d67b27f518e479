// The model server's half of each wire.

import { hashText } from "../../src/client/catalog/catalog.ts";
import { createConnect as catalogConnect } from "../../src/client/catalog/index.ts";
import { readCatalog } from "../../src/client/catalog/read-catalog.ts";
import { createConnect as packedConnect } from "../../src/client/index.ts";
import { BitReader } from "../../src/client/packed/bits.ts";
import { readValue } from "../../src/client/packed/codec.ts";
import { packedTables } from "../../src/client/packed/tables.ts";
import * as catalogClient from "../catalog/support/game.ts";
import { readAsServer, writeTick, writeWelcome, written } from "../catalog/support/server.ts";
import type { Json } from "../catalog/support/vectors.ts";
import { ada, refused } from "./arena.ts";
import { Frames, toHex } from "./frames.ts";
import { fullCatalog, fullSchema } from "./library.ts";
import type { ScriptedSocket } from "./scripted-socket.ts";

export interface Asked {
  /** A catalog client's claim looks like any other return. */
  readonly verb: "join" | "claim" | "resume" | undefined;
  readonly secret: string;
  readonly token: string;
}

/** What one frame tells. Its ticks are the server's. */
export interface News {
  readonly tick: number;
  readonly x: number;
  readonly consumed: number;
  /** The reasons by command number. */
  readonly refused: readonly [number, string][];
  /** Set in a connection's first frame, with `earlier` if it carries on a seat. */
  readonly first?: { readonly seatedAt: number; readonly earlier?: readonly [number, string][] | undefined };
}

/** One connection's codec. */
export interface Talk {
  readonly asked: Asked;
  welcome(tick: number, newSecret: string): Uint8Array;
  frame(news: News): Uint8Array;
  /** Reads any message after the hello, and returns the command `mark` if it is one. */
  read(message: Uint8Array): { serial: number; at: number } | "ping" | undefined;
}

export interface Dialect {
  readonly name: string;
  /** The `connect` of a page that has just loaded. */
  load(): (join: object, options: object) => Promise<Json>;
  talk(socket: ScriptedSocket): Talk;
}

export const INSTANCE_ID = 7;

const tables = packedTables(fullSchema);

export const packed: Dialect = {
  name: "packed",
  load: () => packedConnect(fullSchema, 0),
  talk({ subprotocols }) {
    const offers = subprotocols.map((offer) => offer.split("."));
    const [verb, secret = ""] = offers.find((offer) => offer.length === 4) ?? [];
    const token = Buffer.from(offers.find(([name]) => name === "auth")?.[1] ?? "", "base64url").toString();
    const frames = new Frames(fullSchema);
    let [zero, last] = [0, 0];
    return {
      asked: { verb: verb as Asked["verb"], secret, token },
      welcome(tick) {
        [zero, last] = [tick, tick];
        return frames.welcome(INSTANCE_ID);
      },
      frame({ tick, x, consumed, refused: reasons, first }) {
        const said: Json[] = reasons.map(([number, reason]) => refused(number & 0xff, reason));
        if (first?.earlier) {
          const refusals = first.earlier.map(([number, reason]) => ({ ago: consumed - 1 - number, reason }));
          said.unshift({ type: "SeatResumed", fields: { clockZero: first.seatedAt - zero, refusals } });
        }
        const header = { delta: tick - last, ack: consumed & 0xff };
        last = tick;
        if (!first) return frames.update({ ...header, appear: said, changed: [{ netId: 1, fields: { x } }] });
        const drone = { type: "Drone", fields: { epoch: 0, since: first.seatedAt - zero + 1, x: 1 } };
        const appear = [{ type: "player", fields: { ...ada, x } }, drone, ...said];
        return frames.update({ ...header, appear, changed: [{ netId: 0, fields: { phase: "LOBBY" } }] });
      },
      read(message) {
        const reader = new BitReader(message);
        const { serial, at }: Json = readValue(tables.commands[reader.index(2, "command")].codec, reader);
        return { serial, at: at + zero };
      },
    };
  },
};

const catalogJson = catalogClient.catalogBytes(fullCatalog());
const theCatalog = readCatalog(catalogJson);

export const catalog: Dialect = {
  name: "catalog",
  load: () => catalogConnect("arena"),
  talk({ sent }) {
    const { entities, events, self, theInstance, at, drone, RESET, START } = catalogClient;
    const asked = readAsServer(sent[0] as Uint8Array, 0x81, (reader): Asked => {
      reader.unsigned(32);
      const joins = reader.unsigned(32) >= 2 ** 31;
      reader.str(32, "kind");
      const [token, secret] = [reader.str(8192, "token"), toHex(reader.raw(16))];
      reader.u64();
      reader.str(256, "payload");
      return { verb: joins ? "join" : /[^0]/.test(secret) ? "resume" : undefined, secret, token };
    });
    return {
      asked,
      welcome: (tick, resumeToken) =>
        writeWelcome({ catalogHash: hashText(theCatalog.hash), tick, tickPeriodUs: 16_667, resumeToken }, catalogJson),
      frame({ tick, x, consumed, refused: reasons, first }) {
        const said = reasons.map(
          ([number, reason]): Json => [
            "Refused",
            { command: (number + 1) & 0xffff, reason: toHex(Buffer.from(reason)) },
          ],
        );
        if (first?.earlier) {
          const refusals = written((writer) => {
            writer.varu(first.earlier?.length ?? 0);
            for (const [number, reason] of first.earlier ?? []) {
              writer.int(consumed - 1 - number, 8);
              writer.blob(Buffer.from(reason));
            }
          });
          said.unshift(["SeatResumed", { clockZero: first.seatedAt, refusals: toHex(refusals) }]);
        }
        const segment = at(5, x, { tick: tick - START });
        const objects = first
          ? [theInstance(), entities("player", { enters: [catalogClient.ada(segment)] })]
          : [entities("player", { segments: [segment] })];
        if (first) objects.push(entities("Drone", { enters: [drone(9, 1, { tick: tick - START })] }));
        const blocks = [...objects, self(consumed & 0xffff, 1000), events(...said)];
        return writeTick(theCatalog, { tick, flags: first?.earlier ? RESET : 0, blocks });
      },
      read(message) {
        if (message[0] !== 0x83) return message[0] === 0x84 ? "ping" : undefined;
        const bytes = Buffer.from(message);
        return { at: bytes.readUInt32LE(9), serial: bytes.readUInt16LE(13) };
      },
    };
  },
};

export const dialects = [packed, catalog];
