import fc from "fast-check";
import { expect, test } from "vitest";
import { Listeners } from "../src/client/listeners.ts";
import { Mirror } from "../src/client/mirror.ts";
import { BitReader } from "../src/client/packed/bits.ts";
import { PackedWire } from "../src/client/packed/packed-wire.ts";
import { packedTables } from "../src/client/packed/tables.ts";
import { codecFor } from "../src/client/packed/values.ts";
import { Playback } from "../src/client/playback.ts";
import { RenderClock } from "../src/client/render-clock.ts";
import type { ValueType } from "../src/client/schema.ts";
import { ProtocolError } from "../src/client/wire.ts";
import { SEEDED, valueType } from "./support/arbitraries.ts";
import { drone, firstState, schema } from "./support/arena.ts";
import { Frames, fromBits, fromHex } from "./support/frames.ts";
import { streams } from "./support/vectors.ts";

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
    tally.attempt(() => codecFor(type, "value").read(new BitReader(bytes)));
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
        if (!update) continue;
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

const HEADER = "00000011 00000000";
const NONE = "00000000";
const ONE = "00000001";

// The viewer holds the instance, its player and a drone, so a netId has two bits.
test.each([
  ["", "cut short"],
  [`${HEADER} ${NONE}`, "cut short"],
  [`${HEADER} ${ONE} 00 ${NONE}`, "netId 0 is gone, but it can never leave"],
  [`${HEADER} ${ONE} 01 ${NONE}`, "netId 1 is gone, but it can never leave"],
  [`${HEADER} ${ONE} 11 ${NONE}`, "a gone netId is out of range"],
  [`${HEADER} 00000010 10 10 ${NONE}`, "netId 2 is gone twice"],
  [`${HEADER} ${NONE} ${ONE} 1 11`, "an entity type is out of range"],
  [`${HEADER} ${NONE} 11111111 11111111 11111111 11111111 00000111`, "cut short"],
  [`${HEADER} ${NONE} 11111111 11111111 11111111 11111111 00001000`, "longer than 31 bits"],
  [`${HEADER} ${NONE} 10000000 10000000 10000000 10000000 10000000 ${NONE}`, "longer than 31 bits"],
  [`${HEADER} ${NONE} ${NONE} 11 1`, "a changed netId is out of range"],
  [`${HEADER} ${NONE} ${NONE} 10 0`, "netId 2 changes with an empty mask"],
  [`${HEADER} ${NONE} ${NONE} ${NONE}`, "netId 0 changes with an empty mask"],
  [`${HEADER} ${NONE} ${NONE} 00 1 1 00 1 0`, "netId 0 changes after netId 0"],
  [`${HEADER} ${NONE} ${NONE} 01 0001 1111111111`, "player.fuel is out of range"],
  [`${HEADER} ${NONE} ${NONE} 01 0100 ${ONE} 11111111`, "player.name is not valid UTF-8"],
])("the update %s is refused: %s", (bits, reason) => {
  const wire = new PackedWire(packedTables(schema));
  wire.readUpdate(new Frames(schema).update(firstState(drone(1))));
  expect(() => wire.readUpdate(fromBits(bits))).toThrow(protocolError(reason));
});

test.each([
  [{ appear: [drone(1)] }, "an entity appears before the viewer's own player"],
  [{ ...firstState(), changed: [] }, "the first state lacks instance.phase"],
])("a first state is refused: %$", (said, reason) => {
  const wire = new PackedWire(packedTables(schema));
  expect(() => wire.readUpdate(new Frames(schema).update(said))).toThrow(protocolError(reason));
});

const weightless: ValueType = { type: "list", of: { type: "int", min: 7, max: 7 }, maxItems: 4 };

test.each<[ValueType, string, string]>([
  [{ type: "number" }, "7fc00000", "value is NaN"],
  [{ type: "number" }, "ff800000", "value is -Infinity"],
  [{ type: "enum", values: ["A", "B", "C"] }, "c0", "value is out of range"],
  [{ type: "string", maxBytes: 8 }, "03eda080", "not valid UTF-8"],
  [{ type: "bytes", maxBytes: 8 }, "ffffffff07", "cut short"],
  [weightless, "ffffffff07", "goes over 1000000 items"],
  [{ type: "list", of: weightless, maxItems: 4 }, "02c0843dc0843d", "goes over 1000000 items"],
])("%j refuses %s: %s", (type, hex, reason) => {
  expect(() => codecFor(type, "value").read(new BitReader(fromHex(hex)))).toThrow(protocolError(reason));
});

test("a value past its cap is read, because a server may raise caps without changing its hash", () => {
  expect(codecFor({ type: "string", maxBytes: 1 }, "value").read(new BitReader(fromHex("03416461")))).toBe("Ada");
});

function protocolError(reason: string) {
  return expect.objectContaining({ code: 1007, message: expect.stringContaining(reason) });
}
