import { expect, test } from "vitest";
import { catalogOf, DEMO_TEXT, demo, protocolError, sink } from "./support/catalogs.ts";
import { frameOf } from "./support/server.ts";
import { fromHex, toHex } from "./support/vectors.ts";

/** A type, a length and the content: a block, or a DEBUG sub-block. */
const block = (type: string, content: string) => type + toHex(Uint8Array.of(fromHex(content).length)) + content;
const blocksOf = (hex: string, catalog = sink) => frameOf(fromHex(`02 70110100 00 ${hex}`), catalog).blocks;
const geometry = (content: string) => block("06", block("80", content));

test("the protocol's example frame", () => {
  const hex = `02 70 11 01 00 01  01 19 00  01 01 05  20 19 00 32 00 01 00 FE 6F 11 00  02 0B 80  00 00  01 02 07 A4 02`;
  const segment = { position: [100.5, 200], velocity: [0.25, -0.5], t0: 69_999, epoch: 0 };
  const enters = [{ netId: 5, segment, fields: { team: 2, lit: true, mode: 5, hp: 128 / 255 } }];
  expect(frameOf(fromHex(hex), demo)).toEqual({
    tick: 70_000,
    flags: 1,
    blocks: [{ block: "ENTITIES", archetype: demo.archetypes[0], enters, segments: [], states: [], leaves: [7, 300] }],
  });
});

test("PERIOD adds a field, and unknown flags and blocks are passed over", () => {
  const frame = frameOf(fromHex(`02 01000000 fc a0860100 ${block("09", "ffff")} ${block("00", "")} 07 01 00`), sink);
  expect(frame).toEqual({ tick: 1, flags: 0xfc, periodUs: 100_000, blocks: [{ block: "ACKS", refusals: [] }] });
});

const cells = [
  { cell: 3, counts: [1, 128] },
  { cell: 255, counts: [0, 2] },
];
const window = { lowestCell: [-1, 1, 0], width: 2, rows: ["01", "02", "03", "00"].map(fromHex) };

test.each([
  [block("01", "03 00 00 00 02 02 09 00 01 ffffffff0f"), { leaves: [9, 10, 2 ** 32 - 1] }],
  [block("01", "03 00 00 00 02 01 09 01 02"), { leaves: [9, 2] }],
  [block("01", "02 00 00 01 01 07 01 fd 00"), { states: [{ fields: { armed: true, lights: false, stance: 63 } }] }],
  [
    block("02", "02 10 02 6869 11 ff 05 00"),
    { events: [{ fields: { text: "hi" } }, { fields: { loud: true, from: 5 } }] },
  ],
  [block("03", "02 64 0201 02 01 2a00"), { netId: 100, lastSeq: 258, fields: { vault: true, pin: 42 } }],
  [block("03", "00 03 0000 00"), { archetype: { name: "Beacon" }, netId: 3 }],
  [block("04", "00 fe 02 03 01 8001 fb01 00 02"), { reset: false, cells }],
  [block("04", "00 01 00"), { reset: true, cells: [] }],
  [
    block("05", "003c 0040 0042 0044 ff 07 0900"),
    { readings: [[1], [2, 3, 4], [1], [7], [9]].map((values) => ({ values })) },
  ],
  [block("07", "01 0201 80"), { refusals: [{ seq: 258, reason: 128 }] }],
  [block("08", "02 0100 00 0200 01 0300"), { sources: [{ errorCode: undefined }, { requestId: 2, errorCode: 3 }] }],
  [block("7f", "8001 cafe"), { appTypeId: 128, payload: fromHex("cafe") }],
  [block("06", block("02", "ffff") + block("80", "09 00 ffff")), { parts: [] }],
  [
    geometry(`02 02 02 01 000000000000f03f 00000000000000c0 05 00 01 02 00 02 01020300`),
    { parts: [{ part: "region", vertices: [[1, -2]], entitiesHeld: 5, entityBudget: 0, window }] },
  ],
])("the block %s is read", (hex, wanted) => {
  expect(blocksOf(hex)).toMatchObject([wanted]);
});

test.each([
  ["07", "TICK is cut short"],
  ["09 ffffffff0f", "TICK is cut short"],
  ["09 ffffffff10", "TICK has a varu of more than 32 bits"],
  [block("01", "04 00 00 00 00"), "the ENTITIES block names archetype 4, which the catalog lacks"],
  [block("01", "00 00 00 00 00").repeat(2), "two ENTITIES blocks for Beacon"],
  [block("01", "00 00 00 00 00 00"), "the ENTITIES block has bytes left over"],
  [`${block("01", "00 00 00 00")} 00 00`, "the ENTITIES block is cut short"],
  [block("01", "00 01 00 00 00 00"), "an empty run"],
  [block("01", "00 00 00 00 01 02 ffffffff0f 00"), "has netId 4294967296"],
  [block("01", "00 00 00 00 ffffffff0f ffffffff0f 00"), "cut short"],
  [block("01", "00 00 01 01 03 000000000000 0000 00 00 00"), "a segment for Beacon, which doesn't move"],
  [block("01", "03 00 01 01 03 00 00"), "a segment for Ledger"],
  [block("01", "00 00 00 01 01 03 00 00"), "an empty mask for netId 3"],
  [block("01", "00 00 00 01 01 03 03 00 0000 00"), "a bit that has no group"],
  [block("02", "01 00"), "names event 0"],
  [block("02", "ffffffff0f 10 00"), "cut short"],
  [block("02", "01 10 8101"), "Chat.text has length 129, over its cap of 128"],
  [block("02", "01 11 00 00 05"), "Ping.path has length 5, over its cap of 4"],
  [block("03", "02 00 0000 00"), "an archetype or a mask for netId 0"],
  [block("03", "00 00 0000 01"), "an archetype or a mask for netId 0"],
  [block("03", "04 01 0000 00"), "names archetype 4"],
  [block("03", "00 01 0000 01"), "a bit that has no group"],
  [block("03", "02 01 0000 04"), "a bit that has no group"],
  [block("04", "01 00 00"), "names grid 1"],
  [block("04", "00 00 01 8002 00 00"), "has cell 256, and the highest is 255"],
  [block("05", "003c"), "the STATS block is cut short"],
  [block("08", "01 0100 02"), "unknown status 2"],
  [block("7f", ""), "the EXT block is cut short"],
  [geometry(`01 00 ${"00".repeat(9)}`), "geometry has bytes left over"],
  [geometry("02 00 04 00"), "a region of 4 dimensions"],
  [geometry("02 00 02 11"), "region has length 17"],
  [geometry("02 00 02 00 00 00 000000 41"), "too wide a window: 65"],
  [geometry("02 02 02 00 00 00 000000 0f"), "too wide a window: 15"],
])("the blocks %s are refused: %s", (hex, reason) => {
  expect(() => blocksOf(hex)).toThrow(protocolError(reason));
});

test("a metric with an unknown codec is passed over, once for each label", () => {
  const metrics = [
    { idx: 32, name: "a", unit: "", codec: { t: "f24", fixedBytes: 3 }, labels: ["x", "y"] },
    { idx: 33, name: "b", unit: "", codec: { t: "u8" } },
  ];
  const catalog = catalogOf({ ...JSON.parse(DEMO_TEXT), metrics });
  const readings = [{ metric: { name: "b" }, values: [7] }];
  expect(blocksOf(block("05", "ffffff ffffff 07"), catalog)).toMatchObject([{ readings }]);
});

test("a frame keeps no part of a Buffer that its socket may reuse", () => {
  const message = Buffer.from(fromHex(`ffff 02 01000000 00 ${block("7f", "01 cafe")}`));
  const { blocks } = frameOf(message.subarray(2), sink);
  message.fill(0);
  expect(blocks).toEqual([{ block: "EXT", appTypeId: 1, payload: fromHex("cafe") }]);
});
