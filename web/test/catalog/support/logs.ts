// What was decoded, spelled as the vectors' logs and snapshots spell it.

import type { Catalog } from "../../../src/client/catalog/catalog.ts";
import type { Block, Frame } from "../../../src/client/catalog/frame.ts";
import type { CatalogMirror, Entity } from "../../../src/client/catalog/mirror.ts";
import type { Segment } from "../../../src/client/catalog/motion.ts";
import type { Section } from "../../../src/client/catalog/section.ts";
import type { Fields } from "../../../src/client/wire.ts";
import { flatBits, type Json, toHex } from "./vectors.ts";

/** Checks that the sections account for every value. */
export function fieldLog(sections: readonly Section[], values: Fields): Json[] {
  const present = sections.flatMap(({ fields }) => fields).filter(({ name }) => name in values);
  if (present.length !== Object.keys(values).length) throw new Error(`stray fields in ${Object.keys(values)}`);
  return present.map(({ name: field, type }) => {
    const value = values[field];
    if (typeof value === "string") return { call: "text", field, utf8: toHex(value) };
    if (value instanceof Uint8Array) return { call: "bytes", field, bytes: toHex(value) };
    if (type.t === "list") return { call: "list", field, count: (value as []).length, values: flatBits(value) };
    return { call: "number", field, values: flatBits(value) };
  });
}

export function frameLog({ tick, flags, periodUs = 0, blocks }: Frame): Json[] {
  return [{ call: "beginTick", tick, flags, periodUs }, ...blocks.flatMap(blockLog), { call: "endTick" }];
}

function blockLog(block: Block): Json[] {
  if (block.block === "SELF") {
    const { archetype, netId, lastSeq, ownerMask, fields } = block;
    const call = { call: "self", archetype: archetype?.name ?? null, netId, lastSeq, ownerMask };
    return [call, ...fieldLog(archetype?.ownerGroups ?? [], fields)];
  }
  if (block.block !== "ENTITIES") throw new Error(`no vector shows how ${block.block} is logged`);
  const { name, enter, groups } = block.archetype;
  return [
    { call: "beginEntities", archetype: name },
    ...block.enters.flatMap(({ netId, segment, fields }) => [
      { call: "enter", netId, ...segmentLog(segment) },
      ...fieldLog([enter, ...groups], fields),
    ]),
    ...block.segments.map(({ netId, segment }) => ({ call: "segment", netId, ...segmentLog(segment) })),
    ...block.states.flatMap(({ netId, groupMask, fields }) => [
      { call: "state", netId, groupMask },
      ...fieldLog(groups, fields),
    ]),
    ...block.leaves.map((netId) => ({ call: "leave", netId })),
  ];
}

function segmentLog({ position, velocity, t0, epoch }: Segment = { position: [], velocity: [], t0: 0, epoch: 0 }) {
  return { position: flatBits(position), velocity: flatBits(velocity), t0, epoch };
}

function fieldSnapshot(sections: readonly Section[], values: Fields): Json {
  return Object.fromEntries(
    fieldLog(sections, values).map(({ call, field, utf8, bytes, count, values }) => {
      return [field, call === "list" ? { count, values } : (utf8 ?? bytes ?? values)];
    }),
  );
}

function entitySnapshot({ netId, archetype, fields, track }: Entity): Json {
  const segment = track?.segments.at(-1);
  const velocity = segment?.position.map((_, axis) => segment.velocity[axis] ?? 0) ?? [];
  return {
    netId,
    ...(segment && segmentLog({ ...segment, velocity })),
    fields: fieldSnapshot([archetype.enter, ...archetype.groups], fields),
  };
}

/** Applies the frame, and reports what the mirror told its watcher and what it now holds. */
export function snapshotAfter(frame: Frame, mirror: CatalogMirror, catalog: Catalog): Json {
  const entered: Entity[] = [];
  const left: Entity[] = [];
  const updates = new Map<Entity, { netId: number; groups: number; moved: boolean }>();
  const update = (entity: Entity, groups: number, moved: boolean) => {
    const before = updates.get(entity) ?? { groups: 0, moved: false };
    updates.set(entity, { netId: entity.netId, groups: before.groups | groups, moved: before.moved || moved });
  };
  const events: Json[] = [];
  mirror.apply(frame, {
    enter: (entity) => entered.push(entity),
    segment: (entity) => update(entity, 0, true),
    state: (entity, { groupMask }) => update(entity, groupMask, false),
    event: ({ type, fields }) => events.push({ type: type.name, fields: fieldSnapshot([type.section], fields) }),
    gone: (entity, cause) => cause === "left" && left.push(entity),
  });

  const archetypes = catalog.archetypes.map((archetype) => {
    const own = (entities: Iterable<Entity>) => [...entities].filter((entity) => entity.archetype === archetype);
    const entities = own(mirror.entities.values()).sort((a, b) => a.netId - b.netId);
    const snapshot = {
      entities: entities.map(entitySnapshot),
      entered: own(entered).map(({ netId }) => netId),
      updated: entities.flatMap((entity) => updates.get(entity) ?? []),
      left: own(left).map(({ netId }) => netId),
    };
    return [archetype.name, snapshot];
  });
  const blocks = <Name extends Block["block"]>(name: Name) =>
    frame.blocks.filter((block): block is Block & { block: Name } => block.block === name);
  const { controlled, lastSeq } = mirror;
  const [self] = blocks("SELF");
  return {
    tick: mirror.tick,
    flags: mirror.flags,
    periodUs: frame.periodUs ?? 0,
    archetypes: Object.fromEntries(archetypes),
    events,
    self: controlled
      ? {
          archetype: controlled.archetype.name,
          netId: controlled.netId,
          lastSeq,
          received: self !== undefined,
          ownerMask: self?.ownerMask ?? 0,
          fields: fieldSnapshot(controlled.archetype.ownerGroups, controlled.fields),
        }
      : null,
    acks: blocks("ACKS").flatMap(({ refusals }) => refusals),
    sources: blocks("SOURCES")
      .flatMap(({ sources }) => sources)
      .map(({ requestId, errorCode }) => ({
        requestId,
        status: Number(errorCode !== undefined),
        code: errorCode ?? 0,
      })),
    aggregates: mirror.grids.map((counts, grid) => ({
      grid,
      cells: [...counts].sort(([a], [b]) => a - b).map(([cell, counts]) => ({ cell, counts })),
      changed: blocks("AGG").flatMap((block) => (block.grid.idx === grid ? block.cells.map(({ cell }) => cell) : [])),
    })),
    metrics: Object.fromEntries([...mirror.metrics].map(([name, values]) => [name, flatBits(values)])),
    anomalies: mirror.anomalies,
  };
}
