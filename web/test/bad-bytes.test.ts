import fc from "fast-check";
import { expect, test } from "vitest";
import { Listeners } from "../src/client/listeners.ts";
import { Mirror } from "../src/client/mirror.ts";
import { BitReader } from "../src/client/packed/bits.ts";
import { readValue } from "../src/client/packed/codec.ts";
import { PackedWire } from "../src/client/packed/packed-wire.ts";
import { packedTables } from "../src/client/packed/tables.ts";
import { codecFor } from "../src/client/packed/values.ts";
import { Playback } from "../src/client/playback.ts";
import { RenderClock } from "../src/client/render-clock.ts";
import type { ValueType } from "../src/client/schema.ts";
import { ProtocolError } from "../src/client/wire.ts";
import { SEEDED, valueType } from "./support/arbitraries.ts";
import { drone, firstState, schema } from "./support/arena.ts";
import { count, fromBits } from "./support/codes.ts";
import { Frames, fromHex } from "./support/frames.ts";
import { bad, streams } from "./support/vectors.ts";

/** Counts how each attempt ends, and lets any error but a protocol error through. */
class Tally {
  read = 0;
  refused = 0;

  attempt(read: () => void): void {
    try {
      read();
      this.read++;
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      expect(error.code).toBe(1007);
      this.refused++;
    }
  }

  expectBoth(): void {
    expect(Math.min(this.read, this.refused)).toBeGreaterThan(10);
  }
}

test("random bytes are a value of any type or a protocol error", () => {
  const tally = new Tally();
  const property = fc.property(valueType(), fc.uint8Array({ maxLength: 40 }), (type, bytes) => {
    tally.attempt(() => readValue(codecFor(type, "value"), new BitReader(bytes)));
  });
  fc.assert(property, SEEDED);
  tally.expectBoth();
});

const damage = fc.oneof(
  fc.nat().map((at) => (bytes: Uint8Array) => bytes.subarray(0, at % bytes.length)),
  fc.uint8Array({ minLength: 1 }).map((tail) => (bytes: Uint8Array) => Uint8Array.of(...bytes, ...tail)),
  fc.uint8Array({ maxLength: 40 }).map((noise) => () => noise),
  fc.tuple(fc.nat(), fc.nat(7)).map(([at, bit]) => (bytes: Uint8Array) => {
    return bytes.map((byte, i) => (i === at % bytes.length ? byte ^ (1 << bit) : byte));
  }),
);

test.each(streams)("$file with a damaged update plays on or is a protocol error", ({ schema, updates }) => {
  const tables = packedTables(schema);
  const tally = new Tally();
  const property = fc.property(fc.nat(updates.length - 1), damage, (victim, harm) => {
    const wire = new PackedWire(tables);
    const [latest, sampled] = [new Mirror(schema, false, false), new Mirror(schema, false, true)];
    let playback: Playback | undefined;
    tally.attempt(() => {
      for (const [index, { hex }] of updates.entries()) {
        const update = wire.readUpdate(index === victim ? harm(fromHex(hex)) : fromHex(hex));
        const received = latest.receive(update);
        if (playback) playback.push(received, new Map());
        else sampled.receive(update);
        playback ??= new Playback(
          sampled,
          new RenderClock(schema, 100, update.tick, performance.now()),
          new Listeners(),
          update,
        );
        playback.sample();
      }
    });
    playback?.finish(true, () => {});
  });
  fc.assert(property, SEEDED);
  tally.expectBoth();
});

test.each(bad.cases)("the vectors' update is refused: $name", ({ before, hex }) => {
  const wire = new PackedWire(packedTables(bad.schema));
  for (const good of before) wire.readUpdate(fromHex(good));
  expect(() => wire.readUpdate(fromHex(hex))).toThrow(ProtocolError);
});

const HEADER = "00100 1";
const [NONE, ONE, TWO] = [0, 1, 2].map(count);
const CHANGED = `${HEADER} ${NONE} ${NONE} ${count(0)}`;

// The viewer holds the instance, its player and a drone, so a netId has two bits.
test.each([
  ["", "cut short"],
  [`${HEADER} ${NONE}`, "cut short"],
  [`00100 ${count(256)} ${NONE} ${NONE}`, "the ack's advance is out of range: 256"],
  [`${HEADER} ${ONE} 00 ${NONE}`, "netId 0 can't be gone"],
  [`${HEADER} ${ONE} 01 ${NONE}`, "netId 1 can't be gone"],
  [`${HEADER} ${ONE} 11 ${NONE}`, "a gone netId is out of range"],
  [`${HEADER} ${TWO} 10 10 ${NONE}`, "netId 2 can't be gone"],
  [`${HEADER} ${NONE} ${ONE} 1 11`, "an entity type is out of range"],
  [`${HEADER} ${NONE} ${count(2 ** 33 - 2)}`, "cut short"],
  [`${HEADER} ${NONE} ${count(2 ** 33 - 1)}`, "a count is out of range"],
  [`${HEADER} ${NONE} ${NONE} ${count(31)}`, "k is out of range: 31"],
  [`${CHANGED} 0 ${count(3)} 00`, "a changed netId is out of range"],
  [`${CHANGED} 00000000`, "cut short"],
  [`${CHANGED} 0 ${ONE} 11 0 0 0 1 1111111111`, "player.fuel is out of range"],
  [`${CHANGED} 0 ${ONE} 10 0 1 00000001 11111111`, "player.name is not valid UTF-8"],
])("the update %s is refused: %s", (bits, reason) => {
  const wire = new PackedWire(packedTables(schema));
  wire.readUpdate(new Frames(schema).update(firstState(drone(1))));
  expect(() => wire.readUpdate(fromBits(bits))).toThrow(protocolError(reason));
});

test.each([
  [{ appear: [drone(1)] }, "the first state lacks the instance or the player"],
  [{}, "the first state lacks the instance or the player"],
  [{ ...firstState(), changed: [] }, "the first state lacks the instance or the player"],
])("a first state is refused: %$", (said, reason) => {
  const wire = new PackedWire(packedTables(schema));
  expect(() => wire.readUpdate(new Frames(schema).update(said))).toThrow(protocolError(reason));
});

const weightless: ValueType = { type: "list", of: { type: "int", min: 7, max: 7 }, maxItems: 4 };

test.each<[ValueType, string, string]>([
  [{ type: "number" }, "7fc00000", "value is out of range: NaN"],
  [{ type: "number" }, "ff800000", "value is out of range: -Infinity"],
  [{ type: "enum", values: ["A", "B", "C"] }, "c0", "value is out of range"],
  [{ type: "string", maxBytes: 8 }, "03eda080", "not valid UTF-8"],
  [{ type: "bytes", maxBytes: 8 }, "ffffffff07", "cut short"],
  [{ type: "ref" }, "ffffffff08", "a length or a ref is out of range"],
  [{ type: "ref" }, "808080808000", "a length or a ref is out of range"],
  [weightless, "ffffffff07", "in value is out of range: 2147483647"],
  [{ type: "list", of: weightless, maxItems: 4 }, "02c0843dc0843d", "in value[] is out of range: 2000000"],
])("%j refuses %s: %s", (type, hex, reason) => {
  expect(() => readValue(codecFor(type, "value"), new BitReader(fromHex(hex)))).toThrow(protocolError(reason));
});

test("a value past its cap is read, because a server may raise caps without changing its hash", () => {
  expect(readValue(codecFor({ type: "string", maxBytes: 1 }, "value"), new BitReader(fromHex("03416461")))).toBe("Ada");
});

function protocolError(reason: string) {
  return expect.objectContaining({ code: 1007, message: expect.stringContaining(reason) });
}
