// The vectors check messages only by a round trip. These bytes are laid out from the protocol's tables instead.

import { expect, test } from "vitest";
import { catalogHash, hashText } from "../../src/client/catalog/catalog.ts";
import { writeBye, writeCommands, writeHello, writePing } from "../../src/client/catalog/client-messages.ts";
import { readFirstMessage, readLaterMessage, type Welcome } from "../../src/client/catalog/server-messages.ts";
import { DEMO_TEXT, demo, protocolError, sink } from "./support/catalogs.ts";
import { writeWelcome } from "./support/server.ts";
import { fromHex, toHex } from "./support/vectors.ts";

const NO_TOKEN = "00".repeat(16);
const DEMO_HASH = "9f10b3eedd313b7c";
const demoBytes = Uint8Array.from(Buffer.from(DEMO_TEXT));
const steer = { boost: true, stance: 2, heading: Math.PI / 2, note: "go", speed: 1 };

test("the hash is FNV-1a", () => {
  expect(hashText(catalogHash(Buffer.from("a")))).toBe("af63dc4c8601ec8c");
  expect([demoBytes.length, hashText(demo.hash)]).toEqual([696, "7c3b31ddeeb3109f"]);
});

test.each([
  [writeHello({}), `81 0200 0000 00000000 00 00 ${NO_TOKEN} 0000000000000000 00`],
  [
    writeHello({ caps: 3, kind: "é", token: "ab", known: demo, payload: Uint8Array.of(7) }),
    `81 0200 0000 03000000 02c3a9 026162 ${NO_TOKEN} ${DEMO_HASH} 0107`,
  ],
  [writeCommands(sink, 70_000, [{ name: "Steer", seq: 258, params: steer }]), "83 70110100 01 10 0201 05 40 02676f ff"],
  [writePing(2 ** 32 + 258.9, 70_000), "84 02010000 70110100"],
  [writeBye(1000), "85 e803"],
  [writeBye(4004), "85 a40f"],
])("a client's message %# has the protocol's layout", (message, hex) => {
  expect(message).toEqual(fromHex(hex));
});

const sendSteer = (params: unknown) => () => writeCommands(sink, 0, [{ name: "Steer", seq: 1, params }]);

test.each([
  [() => writeHello({ kind: "é".repeat(17) }), "kind is 34 bytes. Pass a string of at most 32 UTF-8 bytes."],
  [() => writeHello({ token: "x".repeat(8193) }), "token is 8193 bytes"],
  [() => writeHello({ payload: new Uint8Array(257) }), "payload is 257 bytes"],
  [() => writeHello({ resumeToken: new Uint8Array(15) }), "resumeToken is 15 bytes"],
  [() => writeBye(1001), "The close code is 1001"],
  [() => writeBye(5000), "The close code is 5000"],
  [() => writeCommands(sink, 0, []), "Pass at least one"],
  [() => writeCommands(sink, 0, [{ name: "toString", seq: 1 }]), "Pass one of ClientRegion, Steer."],
  [() => writeCommands(sink, 0, [{ name: "Steer", seq: 65_536, params: steer }]), "seq is 65536"],
  [() => writeCommands(sink, 0, Array(128).fill({ name: "Steer", seq: 1, params: steer })), "limit is 1024"],
  [sendSteer(undefined), "Steer is missing. Pass an object with boost, stance, heading, note, speed."],
  [sendSteer({ ...steer, boost: "yes" }), 'Steer.boost is "yes". Pass true or false.'],
  [sendSteer({ ...steer, stance: 3 }), "Steer.stance is 3. Pass an integer from 0 to 2."],
  [sendSteer({ ...steer, speed: undefined }), "Steer.speed is missing. Pass a number."],
])("what a server would refuse is never written: %$", (write, reason) => {
  expect(write).toThrow(reason);
});

test("WELCOME brings the catalog, or leaves out the one that the client holds", () => {
  const head = `01 0200 0000 01000000 2a000000 ${NO_TOKEN} 70110100 50c30000 ${DEMO_HASH}`;
  const fresh = readFirstMessage(fromHex(`${head} b805 ${toHex(demoBytes)}`), { caps: 3, known: sink }) as Welcome;
  expect(fresh).toMatchObject({
    capsGranted: 1,
    sessionId: 42,
    resumeToken: undefined,
    tick: 70_000,
    periodUs: 50_000,
  });
  expect([fresh.catalog.archetypes[0]?.name, fresh.catalog.hash, fresh.catalogBytes]).toEqual([
    "Ship",
    demo.hash,
    demoBytes,
  ]);

  const again = readFirstMessage(fromHex(`${head} 00`), { caps: 1, known: fresh.catalog }) as Welcome;
  expect(again.catalog).toBe(fresh.catalog);
  expect(again.catalogBytes).toBeUndefined();
});

test("a catalog goes by the hash that its server gave it", () => {
  expect(readFirstMessage(writeWelcome({ catalogHash: "05" }, demoBytes), {})).toMatchObject({ catalog: { hash: 5n } });
});

const catalogHashText = hashText(demo.hash);
const welcome = (message: object, bytes?: Uint8Array) =>
  writeWelcome({ catalogHash: catalogHashText, ...message }, bytes);

test.each([
  ["version 3", 1002, fromHex("01 0300"), {}],
  ["grants the capabilities 2", 1002, welcome({ capsGranted: 2 }, demoBytes), { caps: 1 }],
  ["grants the capabilities 2147483648", 1002, welcome({ capsGranted: 2 ** 31 }, demoBytes), { caps: 3 }],
  ["leaves out the catalog 7c3b31ddeeb3109f", 1002, welcome({}), {}],
  ["leaves out the catalog", 1002, welcome({}), { known: sink }],
  ["leaves out the catalog", 1002, welcome({ catalogHash: "0" }), { known: { ...demo, hash: 0n } }],
  ["type 2 came before WELCOME", 1002, fromHex("02 01000000 00"), {}],
  ["type 3 came before WELCOME", 1002, fromHex(`03 ${"00".repeat(12)}`), {}],
  ["empty", 1002, fromHex(""), {}],
  ["over the limit of 1048576", 1009, new Uint8Array(1_048_577), {}],
  ["WELCOME is cut short", 1007, welcome({}, demoBytes).subarray(0, -1), {}],
  ["WELCOME has bytes left over", 1007, Uint8Array.of(...welcome({}), 0), {}],
  ["catalog.protocol is missing", 1007, welcome({}, Buffer.from("{}")), {}],
])("a first message is refused: %s (%d)", (reason, code, message, hello) => {
  expect(() => readFirstMessage(message, hello)).toThrow(protocolError(reason, code));
});

test.each([
  ["type 1 came after WELCOME", 1002, welcome({})],
  ["type 132 came after WELCOME", 1002, writePing(0, 0)],
  ["empty", 1002, fromHex("")],
  ["over the limit of 262144", 1009, new Uint8Array(262_145)],
  ["PONG is cut short", 1007, fromHex(`03 ${"00".repeat(11)}`)],
  ["PONG has bytes left over", 1007, fromHex(`03 ${"00".repeat(13)}`)],
  ["KICK's reason has length 124", 1007, fromHex(`04 e803 7c ${"61".repeat(124)}`)],
  ["KICK's reason is not valid UTF-8", 1007, fromHex("04 e803 01 ff")],
])("a later message is refused: %s (%d)", (reason, code, message) => {
  expect(() => readLaterMessage(message, sink)).toThrow(protocolError(reason, code));
});

test("a message of exactly the limit is read", () => {
  const pong = fromHex("03 01000000 02000000 03000000");
  const read = readLaterMessage(pong, { ...sink, frameBytes: pong.length });
  expect(read).toEqual({ type: "PONG", clientMs: 1, tick: 2, usIntoTick: 3 });
});
