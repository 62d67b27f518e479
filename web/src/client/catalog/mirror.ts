import type { Fields } from "../wire.ts";
import type { Archetype, Catalog } from "./catalog.ts";
import {
  type AggBlock,
  type EnterRecord,
  type EntitiesBlock,
  type Frame,
  FrameFlag,
  type GameEvent,
  type SelfBlock,
  type StateRecord,
} from "./frame.ts";
import { type Segment, segmentsToKeep, type Track, ticksBetween } from "./motion.ts";
import { newFields } from "./section.ts";

/** One entity from its enter until it is gone. A netId that enters again is another object. */
export interface Entity {
  readonly netId: number;
  readonly archetype: Archetype;
  readonly fields: Fields;
  /** Undefined if the archetype has no position. It can still be sampled once the entity is gone. */
  readonly track: Track | undefined;
}

/** The entity that the session controls, which need not be in its view, and its owner fields. */
interface Controlled {
  readonly netId: number;
  readonly archetype: Archetype;
  readonly fields: Fields;
}

/** Told of each step of a frame once it is applied, while the rest of the frame is not. It must not throw. */
export interface MirrorWatcher {
  enter?(entity: Entity, record: EnterRecord): void;
  segment?(entity: Entity, segment: Segment): void;
  state?(entity: Entity, record: StateRecord): void;
  /** An event sees its frame's enters and updates, and the entities that are about to leave. */
  event?(event: GameEvent): void;
  gone?(entity: Entity, cause: "left" | "replaced" | "reset"): void;
}

/** What one session holds. ACKS, SOURCES, DEBUG and EXT hold no state, so read those from the frame. */
export class CatalogMirror {
  /** The tick of the last frame, and undefined before the first. */
  tick: number | undefined;
  /** The flags of the last frame. */
  flags = 0;
  /** How long a tick lasts, as the server last said. */
  periodUs: number;
  /** By netId. */
  readonly entities = new Map<number, Entity>();
  controlled: Controlled | undefined;
  /** The newest command that the server has consumed, and undefined until a SELF block says. */
  lastSeq: number | undefined;
  /** Each grid's counts by cell. A grid may have millions of cells, so those with only zeros are left out. */
  readonly grids: readonly Map<number, readonly number[]>[];
  /** By name. */
  readonly metrics = new Map<string, readonly number[]>();
  /** How many records and frames have contradicted what was held. A correct server causes none. */
  anomalies = 0;
  readonly #segmentsKept: number;

  constructor(catalog: Catalog, periodUs = catalog.periodUs, segmentsKept = segmentsToKeep(periodUs)) {
    this.periodUs = periodUs;
    this.grids = catalog.grids.map(() => new Map());
    this.#segmentsKept = segmentsKept;
  }

  /** The frame must have been read with this mirror's catalog. */
  apply({ tick, flags, periodUs, blocks }: Frame, watcher: MirrorWatcher = {}): void {
    if (flags & FrameFlag.reset) this.#reset(watcher);
    else if (this.tick !== undefined && ticksBetween(this.tick, tick) <= 0) this.anomalies++;
    this.tick = tick;
    this.flags = flags;
    this.periodUs = periodUs ?? this.periodUs;

    for (const block of blocks) {
      if (block.block === "ENTITIES") this.#update(block, watcher);
      if (block.block === "SELF") this.#control(block);
      if (block.block === "AGG") this.#count(block);
      if (block.block === "STATS")
        for (const { metric, values } of block.readings) this.metrics.set(metric.name, values);
    }
    for (const block of blocks) if (block.block === "EVENTS") for (const event of block.events) watcher.event?.(event);
    for (const block of blocks) if (block.block === "ENTITIES") this.#remove(block, watcher);
  }

  #reset(watcher: MirrorWatcher): void {
    for (const entity of this.entities.values()) this.#drop(entity, "reset", watcher);
    for (const grid of this.grids) grid.clear();
    this.controlled = undefined;
    this.lastSeq = undefined;
  }

  #update({ archetype, enters, segments, states }: EntitiesBlock, watcher: MirrorWatcher): void {
    for (const record of enters) this.#enter(archetype, record, watcher);
    for (const { netId, segment } of segments) {
      const entity = this.#held(netId, archetype);
      if (!entity) continue;
      const history = (entity.track as Track).segments as Segment[];
      if (history.push(segment) > this.#segmentsKept) history.shift();
      watcher.segment?.(entity, segment);
    }
    for (const record of states) {
      const entity = this.#held(record.netId, archetype);
      if (!entity) continue;
      Object.assign(entity.fields, record.fields);
      watcher.state?.(entity, record);
    }
  }

  #enter(archetype: Archetype, record: EnterRecord, watcher: MirrorWatcher): void {
    const { netId, segment, fields } = record;
    const holder = this.entities.get(netId);
    if (holder || netId === 0) this.anomalies++;
    if (netId === 0) return;
    if (holder) this.#drop(holder, "replaced", watcher);
    const track = archetype.position && { model: archetype.position.model, segments: [segment as Segment] };
    const entity = { netId, archetype, fields: Object.assign(newFields(), fields), track };
    this.entities.set(netId, entity);
    watcher.enter?.(entity, record);
  }

  #remove({ archetype, leaves }: EntitiesBlock, watcher: MirrorWatcher): void {
    for (const netId of leaves) {
      const entity = this.#held(netId, archetype);
      if (entity) this.#drop(entity, "left", watcher);
    }
  }

  #drop(entity: Entity, cause: "left" | "replaced" | "reset", watcher: MirrorWatcher): void {
    this.entities.delete(entity.netId);
    watcher.gone?.(entity, cause);
  }

  /** Finds the entity that a record is for, or else counts an anomaly. */
  #held(netId: number, archetype: Archetype): Entity | undefined {
    const entity = this.entities.get(netId);
    if (entity?.archetype === archetype) return entity;
    this.anomalies++;
    return undefined;
  }

  #control({ archetype, netId, lastSeq, fields }: SelfBlock): void {
    this.lastSeq = lastSeq;
    if (this.controlled?.netId !== netId || this.controlled.archetype !== archetype) {
      this.controlled = archetype && { netId, archetype, fields: newFields() };
    }
    if (this.controlled) Object.assign(this.controlled.fields, fields);
  }

  #count({ grid, reset, cells }: AggBlock): void {
    const held = this.grids[grid.idx] as Map<number, readonly number[]>;
    if (reset) held.clear();
    for (const { cell, counts } of cells) {
      if (counts.some((count) => count > 0)) held.set(cell, counts);
      else held.delete(cell);
    }
  }
}
