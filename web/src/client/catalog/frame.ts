// A TICK message, decoded. It shares no memory with the message, and applying it doesn't change it.

import type { Fields } from "../wire.ts";
import type { Archetype, EventType, Grid, Metric } from "./catalog.ts";
import type { DebugPart } from "./debug.ts";
import type { Segment } from "./motion.ts";

export const FrameFlag = { viewComplete: 1, reset: 2, overload: 4, period: 8 } as const;

export interface Frame {
  readonly tick: number;
  readonly flags: number;
  /** How long the tick before this one lasted, if the frame says. */
  readonly periodUs: number | undefined;
  /** In wire order, without those of unknown types. */
  readonly blocks: readonly Block[];
}

export type Block =
  | EntitiesBlock
  | { readonly block: "EVENTS"; readonly events: readonly GameEvent[] }
  | SelfBlock
  | AggBlock
  | { readonly block: "STATS"; readonly readings: readonly Reading[] }
  | { readonly block: "DEBUG"; readonly parts: readonly DebugPart[] }
  | { readonly block: "ACKS"; readonly refusals: readonly { readonly seq: number; readonly reason: number }[] }
  | { readonly block: "SOURCES"; readonly sources: readonly Source[] }
  | { readonly block: "EXT"; readonly appTypeId: number; readonly payload: Uint8Array };

export interface EntitiesBlock {
  readonly block: "ENTITIES";
  readonly archetype: Archetype;
  readonly enters: readonly EnterRecord[];
  readonly segments: readonly { readonly netId: number; readonly segment: Segment }[];
  readonly states: readonly StateRecord[];
  readonly leaves: readonly number[];
}

export interface EnterRecord {
  readonly netId: number;
  /** Undefined if the archetype has no position. */
  readonly segment: Segment | undefined;
  readonly fields: Fields;
}

export interface StateRecord {
  readonly netId: number;
  readonly groupMask: number;
  readonly fields: Fields;
}

export interface GameEvent {
  readonly type: EventType;
  readonly fields: Fields;
}

export interface SelfBlock {
  readonly block: "SELF";
  /** Undefined, with netId 0, when the session controls nothing. */
  readonly archetype: Archetype | undefined;
  readonly netId: number;
  /** The newest command that the server has consumed, whether or not it refused it. */
  readonly lastSeq: number;
  readonly ownerMask: number;
  readonly fields: Fields;
}

export interface AggBlock {
  readonly block: "AGG";
  readonly grid: Grid;
  /** Whether the whole grid is zeroed first. */
  readonly reset: boolean;
  readonly cells: readonly { readonly cell: number; readonly counts: readonly number[] }[];
}

/** A metric's value, or its value for each label. A metric with an unknown codec has no reading. */
export interface Reading {
  readonly metric: Metric;
  readonly values: readonly number[];
}

export interface Source {
  readonly requestId: number;
  /** Undefined if the request was applied. */
  readonly errorCode: number | undefined;
}
