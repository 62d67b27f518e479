// The server's half of the wire, which a client doesn't ship.

import { ByteReader, ByteWriter } from "../../../src/client/catalog/bytes.ts";
import type { Archetype, Catalog } from "../../../src/client/catalog/catalog.ts";
import { axesOf, type CodecType } from "../../../src/client/catalog/codecs.ts";
import type { Frame } from "../../../src/client/catalog/frame.ts";
import type { Section } from "../../../src/client/catalog/section.ts";
import { readLaterMessage } from "../../../src/client/catalog/server-messages.ts";
import { fromHex, handlerFor, type Json, textOf, toHex } from "./vectors.ts";

export function written(write: (writer: ByteWriter) => void): Uint8Array {
  const writer = new ByteWriter();
  write(writer);
  return writer.finish();
}

/** Turns a vector's value into a page's. A vector has hex for text and bytes, 1 for true, and flat lists. */
export function pageValue(type: CodecType, value: Json): unknown {
  if (typeof value === "string") return type.t === "str" ? textOf(value) : fromHex(value);
  const numbers = [value].flat();
  const width = ({ t }: CodecType) => (t === "quat3" ? 4 : axesOf(t));
  if (type.t === "bool") return numbers[0] !== 0;
  if (!type.of) return width(type) === 1 ? numbers[0] : numbers;
  const items = [];
  while (numbers.length > 0) items.push(pageValue(type.of, numbers.splice(0, width(type.of))));
  return items;
}

export function pageValues({ fields }: Section, values: Json) {
  return Object.fromEntries(fields.map(({ name, type }) => [name, pageValue(type, values[name])]));
}

export function frameOf(message: Uint8Array, catalog: Catalog): Frame {
  return (readLaterMessage(message, catalog) as { frame: Frame }).frame;
}

/** Writes a frame that is spelled as in the vectors. A block may also be a `type` and its content in `hex`. */
export function writeTick(catalog: Catalog, { tick, flags = 0, periodUs, blocks = [] }: Json): Uint8Array {
  return written((writer) => {
    writer.int(0x02, 8);
    writer.int(tick, 32);
    writer.int(flags, 8);
    if (flags & 8) writer.int(periodUs, 32);
    for (const block of blocks) {
      const [type, write] = block.hex === undefined ? handlerFor(block.block, BLOCKS) : [block.type, writeHex];
      writer.int(type, 8);
      writer.blob(written((content) => write(content, block, catalog)));
    }
  });
}

const BLOCKS: Record<string, [number, (writer: ByteWriter, block: Json, catalog: Catalog) => void]> = {
  ENTITIES: [0x01, writeEntities],
  EVENTS: [0x02, writeEvents],
  SELF: [0x03, writeSelf],
  AGG: [0x04, writeAgg],
  STATS: [0x05, writeStats],
  ACKS: [0x07, writeAcks],
  SOURCES: [0x08, writeSources],
};

function writeHex(writer: ByteWriter, { hex }: Json): void {
  writer.raw(fromHex(hex));
}

function named<Item extends { name: string }>(items: Iterable<Item>, name: string): Item {
  return [...items].find((item) => item.name === name) as Item;
}

function writeEntities(writer: ByteWriter, block: Json, catalog: Catalog): void {
  const { enters = [], segments = [], states = [], leaves = [] } = block;
  const archetype = named(catalog.archetypes, block.archetype);
  const list = (records: Json[], write: (record: Json) => void) => {
    writer.varu(Math.min(records.length, 1));
    if (records.length > 0) writeRun(writer, records, "netId", write);
  };
  writer.varu(archetype.idx);
  list(enters, (record) => {
    writeSegment(writer, archetype, record);
    writeSections(writer, [archetype.enter, ...archetype.groups], -1, record.values);
  });
  list(segments, (record) => writeSegment(writer, archetype, record));
  list(states, ({ groupMask, values }) => {
    writer.int(groupMask, 8);
    writeSections(writer, archetype.groups, groupMask, values);
  });
  const leaveRecords = leaves.map((netId: number) => ({ netId }));
  list(leaveRecords, () => {});
}

function writeRun(writer: ByteWriter, records: Json[], key: string, write: (record: Json) => void): void {
  writer.varu(records.length);
  let previous = -1;
  for (const record of records) {
    writer.varu(record[key] - previous - 1);
    previous = record[key];
    write(record);
  }
}

function writeSegment(writer: ByteWriter, { position }: Archetype, record: Json): void {
  position?.pos.write(writer, record.position);
  position?.vel?.write(writer, record.velocity);
  if (!position || position.model === "static") return;
  writer.int(record.t0, 16);
  writer.int(record.epoch, 8);
}

function writeSections(writer: ByteWriter, sections: readonly Section[], mask: number, values: Json): void {
  for (const [bit, each] of sections.entries()) if (mask & (1 << bit)) each.write(writer, pageValues(each, values));
}

function writeEvents(writer: ByteWriter, { events }: Json, catalog: Catalog): void {
  writer.varu(events.length);
  for (const { type, values } of events) {
    const { idx, section } = named(catalog.events.values(), type);
    writer.varu(idx);
    writeSections(writer, [section], 1, values);
  }
}

function writeSelf(writer: ByteWriter, block: Json, catalog: Catalog): void {
  const archetype = block.archetype ? named(catalog.archetypes, block.archetype) : undefined;
  writer.varu(archetype?.idx ?? 0);
  writer.varu(block.netId);
  writer.int(block.lastSeq, 16);
  writer.int(block.ownerMask, 8);
  writeSections(writer, archetype?.ownerGroups ?? [], block.ownerMask, block.values);
}

function writeAgg(writer: ByteWriter, { grid, reset, cells }: Json): void {
  writer.varu(grid);
  writer.int(Number(reset), 8);
  writeRun(writer, cells, "cell", ({ counts }) => {
    for (const count of counts) writer.varu(count);
  });
}

function writeStats(writer: ByteWriter, { values }: Json, catalog: Catalog): void {
  for (const { name, codec } of catalog.metrics) for (const value of values[name]) codec.write(writer, value);
}

function writeAcks(writer: ByteWriter, { acks }: Json): void {
  writer.varu(acks.length);
  for (const { seq, reason } of acks) {
    writer.int(seq, 16);
    writer.int(reason, 8);
  }
}

function writeSources(writer: ByteWriter, { sources }: Json): void {
  writer.varu(sources.length);
  for (const { requestId, status, code } of sources) {
    writer.int(requestId, 16);
    writer.int(status, 8);
    if (status === 1) writer.int(code, 16);
  }
}

export function writeWelcome(message: Json, catalogBytes: Uint8Array = new Uint8Array()): Uint8Array {
  const { major = 2, minor = 0, capsGranted = 0, sessionId = 1, tick = 0, tickPeriodUs = 50_000 } = message;
  return written((writer) => {
    writer.int(0x01, 8);
    for (const value of [major, minor]) writer.int(value, 16);
    for (const value of [capsGranted, sessionId]) writer.int(value, 32);
    writer.raw(fromHex(message.resumeToken ?? "00".repeat(16)));
    for (const value of [tick, tickPeriodUs]) writer.int(value, 32);
    writer.u64(BigInt(`0x${message.catalogHash}`));
    writer.blob(catalogBytes);
  });
}

/** Reads a whole message, after checking its type byte. */
export function readAsServer<Body>(
  message: Uint8Array,
  type: number,
  read: (reader: ByteReader) => Body,
  tick = 0,
): Body {
  const reader = new ByteReader(message, "the message", tick);
  if (reader.unsigned(8) !== type) throw new Error(`${toHex(message)} is not of type ${type}`);
  const body = read(reader);
  reader.end();
  return body;
}

/** How a KICK's reason is cut. */
export function cutText(text: string, maxBytes: number): Uint8Array {
  const bytes = new Uint8Array(maxBytes);
  return bytes.subarray(0, new TextEncoder().encodeInto(text, bytes).written);
}
