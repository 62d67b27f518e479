import type { Fields } from "../wire.ts";
import { label, MAX_U32 } from "./arguments.ts";
import { ByteReader } from "./bytes.ts";
import type { Archetype, Catalog, Position } from "./catalog.ts";
import { readDebugParts } from "./debug.ts";
import { type Block, type EnterRecord, type Frame, FrameFlag, type Reading, type StateRecord } from "./frame.ts";
import type { Segment } from "./motion.ts";
import { newFields, type Section } from "./section.ts";

const AGG_RESET = 1;
const SOURCE_FAILED = 1;
const NO_VELOCITY: readonly number[] = [];

const BLOCKS = new Map<number, [name: string, read: (reader: ByteReader, catalog: Catalog) => Block]>([
  [0x01, ["ENTITIES", readEntities]],
  [0x02, ["EVENTS", readEvents]],
  [0x03, ["SELF", readSelf]],
  [0x04, ["AGG", readAgg]],
  [0x05, ["STATS", readStats]],
  [0x06, ["DEBUG", (reader) => ({ block: "DEBUG", parts: readDebugParts(reader) })]],
  [0x07, ["ACKS", readAcks]],
  [0x08, ["SOURCES", readSources]],
  [0x7f, ["EXT", (reader) => ({ block: "EXT", appTypeId: reader.varu(), payload: reader.raw(reader.bytesLeft) })]],
]);

/** Reads a TICK from after its type byte. A frame is read whole before any is applied, so a bad one changes nothing. */
export function readFrame(reader: ByteReader, catalog: Catalog): Frame {
  const tick = reader.unsigned(32);
  const flags = reader.unsigned(8);
  const periodUs = flags & FrameFlag.period ? reader.unsigned(32) : undefined;
  const blocks: Block[] = [];
  const archetypesSeen = new Set<Archetype>();
  while (reader.bytesLeft > 0) {
    const known = BLOCKS.get(reader.unsigned(8));
    const content = reader.borrow(reader.varu());
    if (!known) continue;
    const [name, read] = known;
    const blockReader = new ByteReader(content, `the ${name} block`, tick);
    const block = read(blockReader, catalog);
    blockReader.end();
    if (block.block === "ENTITIES") {
      const { archetype } = block;
      if (archetypesSeen.has(archetype)) throw reader.fault(`has two ENTITIES blocks for ${label(archetype.name)}`);
      archetypesSeen.add(archetype);
    }
    blocks.push(block);
  }
  return { tick, flags, periodUs, blocks };
}

function readEntities(reader: ByteReader, catalog: Catalog): Block {
  const idx = reader.varu();
  const archetype = catalog.archetypes[idx] ?? lacks(reader, "archetype", idx);
  const { position } = archetype;
  return {
    block: "ENTITIES",
    archetype,
    enters: readRuns(reader, (netId) => readEnter(reader, archetype, netId)),
    segments: readRuns(reader, (netId) => {
      if (position && position.model !== "static") return { netId, segment: readSegment(reader, position) };
      throw reader.fault(`has a segment for ${label(archetype.name)}, which doesn't move`);
    }),
    states: readRuns(reader, (netId) => readState(reader, archetype, netId)),
    leaves: readRuns(reader, (netId) => netId),
  };
}

function readRuns<Item>(reader: ByteReader, readRecord: (netId: number) => Item): Item[] {
  const records: Item[] = [];
  for (let runsLeft = reader.varu(); runsLeft > 0; runsLeft--) {
    const count = readRun(reader, "netId", MAX_U32, (netId) => records.push(readRecord(netId)));
    if (count === 0) throw reader.fault("has an empty run");
  }
  return records;
}

/** Reads a count, and that many records that each start with the gap from the last one's number. */
function readRun(reader: ByteReader, noun: string, max: number, readRecord: (id: number) => void): number {
  const count = reader.varu();
  for (let i = 0, id = -1; i < count; i++) {
    id += 1 + reader.varu();
    if (id > max) throw reader.fault(`has ${noun} ${id}, and the highest is ${max}`);
    readRecord(id);
  }
  return count;
}

function readEnter(reader: ByteReader, { position, enter, groups }: Archetype, netId: number): EnterRecord {
  const segment = position && readSegment(reader, position);
  const fields = enter.read(reader);
  for (const group of groups) group.read(reader, fields);
  return { netId, segment, fields };
}

function readSegment(reader: ByteReader, { model, pos, vel }: Position): Segment {
  return {
    position: pos.read(reader),
    velocity: vel ? vel.read(reader) : NO_VELOCITY,
    t0: model === "static" ? 0 : reader.tickLo(),
    epoch: model === "static" ? 0 : reader.unsigned(8),
  };
}

function readState(reader: ByteReader, { groups }: Archetype, netId: number): StateRecord {
  const groupMask = reader.unsigned(8);
  if (groupMask === 0) throw reader.fault(`has an empty mask for netId ${netId}`);
  return { netId, groupMask, fields: readGroups(reader, groups, groupMask, netId) };
}

function readGroups(reader: ByteReader, groups: readonly Section[], mask: number, netId: number): Fields {
  if (mask >> groups.length !== 0) {
    throw reader.fault(`has the mask ${mask} for netId ${netId}, with a bit that has no group`);
  }
  const fields = newFields();
  for (let bit = 0; bit < groups.length; bit++) if (mask & (1 << bit)) (groups[bit] as Section).read(reader, fields);
  return fields;
}

function readEvents(reader: ByteReader, catalog: Catalog): Block {
  const events = reader.repeat(reader.varu(), () => {
    const idx = reader.varu();
    const type = catalog.events.get(idx) ?? lacks(reader, "event", idx);
    return { type, fields: type.section.read(reader) };
  });
  return { block: "EVENTS", events };
}

function readSelf(reader: ByteReader, catalog: Catalog): Block {
  const idx = reader.varu();
  const netId = reader.varu();
  const lastSeq = reader.unsigned(16);
  const ownerMask = reader.unsigned(8);
  if (netId === 0 && (idx !== 0 || ownerMask !== 0)) throw reader.fault("has an archetype or a mask for netId 0");
  const archetype = netId === 0 ? undefined : (catalog.archetypes[idx] ?? lacks(reader, "archetype", idx));
  const fields = readGroups(reader, archetype?.ownerGroups ?? [], ownerMask, netId);
  return { block: "SELF", archetype, netId, lastSeq, ownerMask, fields };
}

function readAgg(reader: ByteReader, catalog: Catalog): Block {
  const idx = reader.varu();
  const grid = catalog.grids[idx] ?? lacks(reader, "grid", idx);
  const reset = (reader.unsigned(8) & AGG_RESET) !== 0;
  const cells: { cell: number; counts: number[] }[] = [];
  readRun(reader, "cell", grid.cellCount - 1, (cell) => {
    cells.push({ cell, counts: grid.archetypes.map(() => reader.varu()) });
  });
  return { block: "AGG", grid, reset, cells };
}

function readStats(reader: ByteReader, catalog: Catalog): Block {
  const readings: Reading[] = [];
  for (const metric of catalog.metrics) {
    const values = reader.repeat(metric.labels?.length ?? 1, () => metric.codec.read(reader));
    if (values[0] !== undefined) readings.push({ metric, values: values as number[] });
  }
  return { block: "STATS", readings };
}

function readAcks(reader: ByteReader): Block {
  const refusals = reader.repeat(reader.varu(), () => ({ seq: reader.unsigned(16), reason: reader.unsigned(8) }));
  return { block: "ACKS", refusals };
}

function readSources(reader: ByteReader): Block {
  const sources = reader.repeat(reader.varu(), () => {
    const requestId = reader.unsigned(16);
    const status = reader.unsigned(8);
    if (status > SOURCE_FAILED) throw reader.fault(`has the unknown status ${status}`);
    return { requestId, errorCode: status === SOURCE_FAILED ? reader.unsigned(16) : undefined };
  });
  return { block: "SOURCES", sources };
}

function lacks(reader: ByteReader, noun: string, idx: number): never {
  throw reader.fault(`names ${noun} ${idx}, which the catalog lacks`);
}
