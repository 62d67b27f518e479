import { expect, test, vi } from "vitest";
import { pass, useVirtualTime } from "../support/arena.ts";
import { arena, firstFrame, RESET, seated, self, triangle, withRegion } from "./support/game.ts";

useVirtualTime();

test("a grid lists the cells that hold anything, by their corners and with counts by type", async () => {
  const grids = [
    { idx: 0, origin: [-100, 0], cell: 50, dims: [4, 3], archetypes: [2, 0], tickwire: { name: "map" } },
    { idx: 1, origin: [0, 0, 0], cell: 1, dims: [2, 2, 2], archetypes: [0] },
  ];
  const { game, next } = await seated(firstFrame(), { game: { ...arena(), grids } });
  const agg = (grid: number, cell: number, ...counts: number[]) => ({
    block: "AGG",
    grid,
    reset: false,
    cells: [{ cell, counts }],
  });
  const { map } = game.grids;
  expect(map).toMatchObject({
    origin: { x: -100, y: 0 },
    cellSize: 50,
    columns: 4,
    rows: 3,
    types: ["player", "Drone"],
  });

  next([agg(0, 0, 1, 0), agg(0, 9, 2, 5), agg(1, 6, 4)]);
  next([agg(0, 0, 0, 0)]);
  expect(map.cells()).toEqual([{ x: -50, y: 100, counts: { player: 2, Drone: 5 } }]);
  expect(game.grids[1].cells()).toEqual([{ x: 0, y: 1, z: 1, counts: { Drone: 4 } }]);
  next(firstFrame(), { flags: RESET });
  expect(map.cells()).toEqual([]);
});

test("stats are by name, and then by label", async () => {
  const metrics = [
    { idx: 32, name: "kills", unit: "", codec: { t: "varu" } },
    { idx: 33, name: "teams", unit: "", codec: { t: "u8" }, labels: ["red", "blue"] },
  ];
  const { game, next } = await seated(firstFrame(), { game: { ...arena(), metrics }, stats: true });
  expect(game.stats).toEqual({});
  next([{ block: "STATS", values: { kills: [300], teams: [1, 2] } }]);
  next();
  expect(game.stats).toEqual({ kills: 300, teams: { red: 1, blue: 2 } });
});

test("debug keeps the newest cells and the newest view", async () => {
  const world = { type: 6, hex: "80 0a 01 01 0500000000000000" };
  const grid = { type: 6, hex: `01 23 ${"00".repeat(24)} 0000000000002440 04 03 01` };
  // Around (0, 0, 0) with a radius of 2 and a slack of 1, in a window of 2 by 2 from the cell (1, -1, 0).
  const sphere = { type: 6, hex: `80 29 00 01 ${"00".repeat(24)} 00000040 0000803f 00 020100 02 02 03` };
  const { game, next } = await seated(firstFrame(grid, world), { debug: true });
  expect(game.debug.view).toEqual({ shape: "world" });
  next([sphere]);
  const centre = { x: 0, y: 0, z: 0 };
  const delivered = [
    { x: 2, y: -1, z: 0 },
    { x: 1, y: 0, z: 0 },
    { x: 2, y: 0, z: 0 },
  ];
  expect(game.debug).toEqual({
    cells: { origin: centre, cellSize: 10, columns: 4, rows: 3 },
    view: { shape: "sphere", centre, radius: 2, slack: 1, delivered },
  });
});

test("a game's own bytes reach the listeners of their type, timed like events", async () => {
  const { game, next } = await seated(firstFrame({ type: 0x7f, hex: "07 01" }));
  const heard: number[][] = [];
  const stop = game.onBytes(7, (bytes: Uint8Array) => heard.push([...bytes]));
  next([
    { type: 0x7f, hex: "08 ff" },
    { type: 0x7f, hex: "07 cafe" },
  ]);
  expect(heard).toEqual([[1]]);
  pass(101);
  stop();
  next([{ type: 0x7f, hex: "07" }]);
  pass(200);
  expect(heard).toEqual([[1], [0xca, 0xfe]]);
  expect(() => game.onBytes("7", () => {})).toThrow("Pass an integer");
});

test("a region that is set on every frame is sent four times a second, the newest each time", async () => {
  const { game, commands, frame } = await seated(firstFrame(), { game: withRegion() });
  expect(Object.keys(game.send)).toEqual(["fire", "steer"]);

  const outcomes = [];
  for (let x = 0; x < 20; x++) {
    const points = triangle(x);
    outcomes.push(game.setRegion(points));
    points.length = 0;
    await vi.advanceTimersByTimeAsync(20);
  }
  expect(() => game.setRegion(triangle(0).slice(1))).toThrow("Pass an array of 3 to 16 items");
  await vi.advanceTimersByTimeAsync(100);
  expect(commands().map(({ params }) => params.vertices)).toEqual(
    [0, 12, 19].map((x) => triangle(x).map(Object.values)),
  );

  frame([self(3), { block: "ACKS", acks: [{ seq: 3, reason: 3 }] }]);
  expect((await Promise.all(outcomes)).slice(12, 14)).toEqual([
    { ok: true, status: "applied" },
    { ok: false, status: "refused", reason: "the region has no area" },
  ]);
});

test("a game whose view takes no region says so", async () => {
  const { game, commands } = await seated();
  expect(() => game.setRegion(triangle(0))).toThrow("orClientRegion()");
  expect(commands()).toEqual([]);
});
