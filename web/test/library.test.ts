import { describe, expect, test } from "vitest";
import { readCatalog } from "../src/client/catalog/read-catalog.ts";
import { fitCommand } from "../src/client/catalog/session/fit-command.ts";
import { Layout } from "../src/client/catalog/session/layout.ts";
import { BitReader } from "../src/client/packed/bits.ts";
import { readValue } from "../src/client/packed/codec.ts";
import { PackedWire } from "../src/client/packed/packed-wire.ts";
import { packedTables } from "../src/client/packed/tables.ts";
import { arena, catalogBytes, events, field, firstFrame, START, seated, state } from "./catalog/support/game.ts";
import { ada, firstState, hit, useVirtualTime } from "./support/arena.ts";
import { Frames } from "./support/frames.ts";
import { fullCatalog, fullSchema } from "./support/library.ts";

useVirtualTime();

describe("on the packed wire", () => {
  const tables = packedTables(fullSchema);
  const begin = () => {
    const [wire, frames] = [new PackedWire(tables), new Frames(fullSchema)];
    const first = wire.readUpdate(frames.update(firstState({ type: "Drone", fields: { x: 1, epoch: 2, since: 0 } })));
    return { wire, frames, first };
  };

  test("an epoch is hidden, and its change is a teleport", () => {
    const { wire, frames, first } = begin();
    expect(first?.appear.map(({ fields }) => fields)).toEqual([ada, { x: 1, since: 0 }]);
    const move = (fields: object) => wire.readUpdate(frames.update({ changed: [{ netId: 2, fields }] }))?.changed;
    expect(move({ x: 2 })).toEqual([{ key: 2, fields: { x: 2 }, teleported: false }]);
    expect(move({ x: 900, epoch: 3 })).toEqual([{ key: 2, fields: { x: 900 }, teleported: true }]);
  });

  test("the library's events are consumed", () => {
    const { wire, frames } = begin();
    const appear = [
      { type: "RoundTrip", fields: { ms: 31 } },
      hit(1),
      { type: "CommandBacklog", fields: { ticks: 4 } },
    ];
    expect(wire.readUpdate(frames.update({ appear }))).toMatchObject({ events: [hit(1)], backlogTicks: 4 });
    expect(wire.readUpdate(frames.update({}))).toMatchObject({ gone: [], backlogTicks: undefined });
    expect(wire.rttMs).toBe(31);
    expect(wire.outline.entities.map(({ name }) => name)).toEqual(["Drone", "Hit", "Refused"]);
  });

  test.each([
    [12.25, 12, 64],
    [12.9999, 13, 0],
    [-0.25, -1, 192],
  ])("a command that asks for the render time gets %d as %i and %i", (tick, renderTick, renderPart) => {
    const aim = new (class {
      get angle() {
        return 370.2;
      }
    })();
    const { params, write } = begin().wire.fitCommand("beam", aim, tick);
    const reader = new BitReader(write());
    const sent = readValue(tables.commands[reader.index(tables.commands.length, "command")].codec, reader);
    expect([params, sent]).toEqual([{ angle: 10 }, { angle: 10, renderTick, renderPart }]);
  });
});

describe("on the catalog wire", () => {
  const layoutOf = (game: object) =>
    new Layout(readCatalog(catalogBytes(game)), { firstTick: START, appliedTick: () => START + 20 });

  test("the library's events are hidden", async () => {
    const { game, next } = await seated(firstFrame(), { game: fullCatalog() });
    next([events(["CommandBacklog", { ticks: 3 }], ["SeatResumed", { clockZero: START, refusals: "00" }])]);
    expect(() => game.on("CommandBacklog", () => {})).toThrow("Use one of: Hit, Refused.");
    expect(game.status).toBe("connected");
  });

  test("a rotation has the hint of a quaternion", () => {
    const game = arena();
    game.archetypes.Drone.fields.push(state("spin", { t: "quat3" }));
    expect(layoutOf(game).outline.entities[0]?.fields).toContainEqual({ name: "spin", type: "record", as: "quat" });
  });

  test("the render time is sent on the server's clock, and params are given as they will arrive", () => {
    const game = fullCatalog();
    game.commands.beam[0] = field("angle", { t: "f32" });
    const call = { name: "beam", seq: 1, params: { angle: 0.1 } };
    const { params, write } = fitCommand(layoutOf(game), START + 20, call, 12.25);
    expect(params).toEqual({ angle: Math.fround(0.1) });
    const [part, tick] = [write().at(-5), Buffer.from(write().subarray(-4)).readUInt32LE()];
    expect([tick, part]).toEqual([START + 12, 64]);
  });
});
