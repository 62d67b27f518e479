import fc from "fast-check";
import { expect, test } from "vitest";
import type { Catalog } from "../../src/client/catalog/catalog.ts";
import { CatalogMirror } from "../../src/client/catalog/mirror.ts";
import { MotionSampler } from "../../src/client/catalog/motion.ts";
import { readFirstMessage, readLaterMessage } from "../../src/client/catalog/server-messages.ts";
import { ProtocolError } from "../../src/client/wire.ts";
import { SEEDED } from "../support/arbitraries.ts";
import { damaged, withValueChanged } from "../support/damage.ts";
import { catalogOf, catalogOfText, DEMO_TEXT, protocolError, sink, sinkText } from "./support/catalogs.ts";
import { frameOf, writeTick, writeWelcome } from "./support/server.ts";
import { fromHex, linesOf } from "./support/vectors.ts";

/** Lets any error but a protocol error through, and checks that the inputs were neither all good nor all bad. */
function survives<Input>(inputs: fc.Arbitrary<Input>, numRuns: number, codes: number[], use: (input: Input) => void) {
  let refused = 0;
  const property = fc.property(inputs, (input) => {
    try {
      use(input);
    } catch (error) {
      if (!(error instanceof ProtocolError && codes.includes(error.code))) throw error;
      refused++;
    }
  });
  fc.assert(property, { ...SEEDED, numRuns });
  expect(Math.min(refused, numRuns - refused)).toBeGreaterThan(10);
}

const debugBlocks = linesOf("debug.jsonl").map(({ subType, payload }) => {
  const bytes = fromHex(payload);
  return [0x06, bytes.length + 2, subType, bytes.length, ...bytes];
});
const stream = [
  ...[...linesOf("streams.jsonl")[0].frames, linesOf("ticks.jsonl")[0].input].map((frame) => writeTick(sink, frame)),
  Uint8Array.from([...fromHex("02 71110100 00 7f 03 01 cafe"), ...debugBlocks.flat()]),
  fromHex("03 01000000 02000000 03000000"),
  fromHex("04 e903 03 627965"),
];

function play(catalog: Catalog, messages: Uint8Array[]): void {
  const mirror = new CatalogMirror(catalog);
  const sampler = new MotionSampler();
  for (const bytes of messages) {
    const message = readLaterMessage(bytes, catalog);
    if (message.type !== "TICK") continue;
    mirror.apply(message.frame);
    sampler.tick = message.frame.tick;
    for (const { track } of mirror.entities.values()) if (track) sampler.sample(track);
  }
}

test.each([...stream.keys()])("a stream with message %d damaged plays on or is refused with 1007", (victim) => {
  survives(damaged(stream[victim] as Uint8Array, 1), 1000, [1007], (bad) => {
    const messages = stream.map((good, i) => (i === victim ? bad : good));
    play(sink, messages);
  });
});

test("noise is a message, or is refused with 1002 or 1007", () => {
  const noise = fc.tuple(fc.nat(5), fc.uint8Array({ maxLength: 14, max: 9 }));
  survives(noise, 3000, [1002, 1007], ([type, body]) => play(sink, [Uint8Array.of(type, ...body)]));
});

test("a damaged WELCOME is read, or is refused with 1002 or 1007", () => {
  const welcome = writeWelcome({ catalogHash: "01" }, Buffer.from(DEMO_TEXT));
  survives(damaged(welcome, 0), 3000, [1002, 1007], (bytes) => readFirstMessage(bytes, { caps: 3 }));
});

test("a catalog with any value changed is refused with 1007, or else reads frames safely", () => {
  survives(withValueChanged(sinkText), 1000, [1007, 1009], (json) => play(catalogOf(json), stream));
}, 30_000);

test("deep nesting and long strings in a catalog don't overflow the stack", () => {
  const lists = `${'{"t":"list","of":'.repeat(50_000)}0${"}".repeat(50_000)}`;
  expect(() => catalogOfText(DEMO_TEXT.replace('{"t":"u8"}', lists))).toThrow(protocolError('of.t is "list"'));
  for (const extra of ["[".repeat(500_000) + "]".repeat(500_000), `"${'\\"'.repeat(500_000)}"`]) {
    expect(catalogOfText(`{"extra":${extra},${DEMO_TEXT.slice(1)}`).archetypes[0]?.name).toBe("Ship");
  }
});

test("the largest grids cost only the cells that are sent", () => {
  const grids = Array.from({ length: 2000 }, (_, idx) => {
    return { idx, origin: [idx, 0], cell: 1, dims: [4096, 4096], archetypes: [0] };
  });
  const catalog = catalogOf({ ...JSON.parse(DEMO_TEXT), grids });
  const cells = [{ cell: 2 ** 24 - 1, counts: [1] }];
  const blocks = grids.map(({ idx }) => ({ block: "AGG", grid: idx, reset: true, cells }));
  const mirror = new CatalogMirror(catalog);
  mirror.apply(frameOf(writeTick(catalog, { tick: 1, blocks }), catalog));
  expect(mirror.grids.map(({ size }) => size)).toEqual(grids.map(() => 1));
});
