import { expect } from "vitest";
import { type CommandType, hashText } from "../../src/client/catalog/catalog.ts";
import { writeCommands, writeHello, writePing } from "../../src/client/catalog/client-messages.ts";
import type { CellWindow, DebugPart } from "../../src/client/catalog/debug.ts";
import { CatalogMirror } from "../../src/client/catalog/mirror.ts";
import { MotionSampler, type Track } from "../../src/client/catalog/motion.ts";
import { readFirstMessage, readLaterMessage, type Welcome } from "../../src/client/catalog/server-messages.ts";
import { sink } from "./support/catalogs.ts";
import { fieldLog, frameLog, snapshotAfter } from "./support/logs.ts";
import { frameOf, pageValues, readAsServer, writeTick, writeWelcome, written } from "./support/server.ts";
import {
  bitsOf,
  bytesOf,
  catalogNamed,
  doubleOf,
  flatBits,
  fromHex,
  handlerFor,
  type Json,
  linesOf,
  testEachLine,
  textOf,
  toHex,
} from "./support/vectors.ts";

const MESSAGES: Record<string, (line: Json) => void> = {
  "message-hello"({ type, message }) {
    const hello = writeHello({
      caps: message.caps,
      kind: message.kind,
      token: textOf(message.token),
      resumeToken: fromHex(message.resumeToken),
      known: { ...sink, hash: BigInt(`0x${message.clientCatalogHash}`) },
      payload: fromHex(message.helloPayload),
    });
    const read = readAsServer(hello, type, (reader) => ({
      major: reader.unsigned(16),
      minor: reader.unsigned(16),
      caps: reader.unsigned(32),
      kind: reader.str(32, "kind"),
      token: toHex(reader.str(8192, "token")),
      resumeToken: toHex(reader.raw(16)),
      clientCatalogHash: hashText(reader.u64()),
      helloPayload: toHex(reader.raw(reader.varu())),
    }));
    expect(read).toEqual(message);
  },
  "message-welcome"({ type, catalog, message }) {
    const bytes = writeWelcome(message, bytesOf(`${catalog}.bin`));
    expect(bytes[0]).toBe(type);
    const welcome = readFirstMessage(bytes, { caps: 3 }) as Welcome;
    expect({
      major: 2,
      minor: welcome.minor,
      capsGranted: welcome.capsGranted,
      sessionId: welcome.sessionId,
      resumeToken: toHex(welcome.resumeToken ?? ""),
      tick: welcome.tick,
      tickPeriodUs: welcome.periodUs,
      catalogHash: hashText(welcome.catalog.hash),
      catalogBytes: welcome.catalogBytes?.length,
    }).toEqual(message);
  },
  "message-ping"({ type, message }) {
    const ping = writePing(message.clientMs, message.lastAppliedTick);
    const [clientMs, lastAppliedTick] = readAsServer(ping, type, (reader) =>
      reader.repeat(2, () => reader.unsigned(32)),
    );
    expect({ clientMs, lastAppliedTick }).toEqual(message);
  },
  "message-pong"({ type, message }) {
    const pong = written((writer) => {
      writer.int(type, 8);
      for (const value of [message.clientMs, message.tick, message.usIntoTick]) writer.int(value, 32);
    });
    expect(readLaterMessage(pong, sink)).toEqual({ type: "PONG", ...message });
  },
  "message-kick"({ type, message }) {
    const kick = written((writer) => {
      writer.int(type, 8);
      writer.int(message.code, 16);
      writer.blob(fromHex(message.reason));
    });
    const wanted = { type: "KICK", ...message, reason: textOf(message.reason) };
    expect([readFirstMessage(kick, {}), readLaterMessage(kick, sink)]).toEqual([wanted, wanted]);
  },
  "message-commands"({ catalog: catalogName, clientTick, inputs, log }) {
    const catalog = catalogNamed(catalogName);
    const commands = inputs.map(({ type, seq, values }: Json) => {
      const given = Object.entries<Json>(values).map(([name, value]) => [name, value.map?.(doubleOf) ?? value]);
      const { section } = catalog.commands.get(type) as CommandType;
      return { name: type, seq, params: pageValues(section, Object.fromEntries(given)) };
    });
    const read = readAsServer(writeCommands(catalog, clientTick, commands), 0x83, (reader) => {
      const clientTick = reader.unsigned(32);
      return reader.repeat(reader.varu(), () => {
        const idx = reader.varu();
        const { name, section } = [...catalog.commands.values()].find((type) => type.idx === idx) as CommandType;
        const call = { call: "command", type: name, idx, seq: reader.unsigned(16), clientTick };
        return [call, ...fieldLog([section], section.read(reader))];
      });
    });
    expect(read.flat()).toEqual(log);
  },
};

testEachLine("messages.jsonl", (line) => handlerFor(line.name, MESSAGES)(line));

/** The frames whose vector has a log and no input. */
const TICK_BYTES = { "tick-self-none": "02 72110100 00  03 05 00 00 2a00 00" };

testEachLine("ticks.jsonl", ({ name, catalog: catalogName, input, log }) => {
  const catalog = catalogNamed(catalogName);
  const message = input ? writeTick(catalog, input) : fromHex(handlerFor(name, TICK_BYTES));
  expect(frameLog(frameOf(message, catalog))).toEqual(log);
});

testEachLine("streams.jsonl", ({ catalog: catalogName, frames, snapshots }) => {
  const catalog = catalogNamed(catalogName);
  const mirror = new CatalogMirror(catalog);
  const seen = frames.map((frame: Json) => snapshotAfter(frameOf(writeTick(catalog, frame), catalog), mirror, catalog));
  expect(seen).toEqual(snapshots);
});

testEachLine("motion.jsonl", ({ catalog: catalogName, stream, segmentHistory, cases }) => {
  const catalog = catalogNamed(catalogName);
  const { frames } = linesOf("streams.jsonl").find(({ name }) => name === stream);
  const sampler = new MotionSampler();
  for (const { afterFrame, renderTick, renderFrac, archetypes, entities } of cases) {
    const mirror = new CatalogMirror(catalog, catalog.periodUs, segmentHistory);
    for (const frame of frames.slice(0, afterFrame + 1)) mirror.apply(frameOf(writeTick(catalog, frame), catalog));
    sampler.tick = renderTick;
    sampler.fraction = doubleOf(renderFrac);
    const shown = [...mirror.entities.values()].filter(({ archetype }) => archetypes.includes(archetype.name));
    const sampled = shown.map(({ archetype, netId, track }) => {
      sampler.sample(track as Track);
      const [position, velocity] = [sampler.position, sampler.velocity].map((values) => {
        return flatBits([...values].slice(0, archetype.position?.axes));
      });
      return { archetype: archetype.name, netId, epoch: sampler.epoch, position, velocity };
    });
    expect(sampled).toEqual(entities);
  }
});

function windowLog({ lowestCell, width, rows }: CellWindow) {
  const numbers = rows.map((row) => BigInt(`0x${toHex(row.slice().reverse())}`).toString(16));
  return { window: [...lowestCell, width], rows: numbers };
}

function debugLog(part: DebugPart): Json {
  if (part.part === "grid") {
    const [originX, originY, originZ] = flatBits(part.origin);
    const [dimX, dimY, dimZ] = part.dims;
    return { originX, originY, originZ, cellM: bitsOf(part.cell), dimX, dimY, dimZ };
  }
  if (part.part === "world") return { shape: "World", flags: part.flags, cursor: hashText(part.cursor) };
  if (part.part === "region") throw new Error("no vector shows how a region is logged");
  const [radiusM, slackM] = flatBits([part.radius, part.slack]);
  const { flags, centre, detailLevel: level, window } = part;
  return { shape: "Sphere", flags, anchor: flatBits(centre), radiusM, slackM, level, ...windowLog(window) };
}

testEachLine("debug.jsonl", ({ subType, payload, decoded }) => {
  const bytes = fromHex(payload);
  const message = Uint8Array.of(...fromHex("02 01000000 00 06"), bytes.length + 2, subType, bytes.length, ...bytes);
  const parts = frameOf(message, sink).blocks.flatMap((block) => (block.block === "DEBUG" ? block.parts : []));
  expect(parts.map(debugLog)).toEqual([decoded]);
});
