import { type Fields, REFUSED, type Update } from "../../wire.ts";
import type { Frame } from "../frame.ts";
import type { Layout } from "./layout.ts";
import type { RecordForm } from "./records.ts";

const REASONS = new Map([
  [1, "the command was sent too often"],
  [2, "the game refused the command"],
  [3, "the region has no area"],
  [4, "this player may not send the command"],
]);

/** The event that carries a game's own bytes. No Java class can have its name. */
export function bytesEvent(type: number): string {
  return `bytes:${type}`;
}

/** A frame's events as a page gets them, with one more for each EXT block and each refusal that has none. */
export function eventsOf({ blocks }: Frame, layout: Layout, firstSeq: number): Update["events"] {
  const events: { type: string; fields: Fields }[] = [];
  const refusals = new Map<number, string>();
  for (const block of blocks) {
    if (block.block === "EXT") events.push({ type: bytesEvent(block.appTypeId), fields: { bytes: block.payload } });
    if (block.block === "ACKS") {
      for (const { seq, reason } of block.refusals) {
        if (!refusals.has(seq)) refusals.set(seq, REASONS.get(reason) ?? `the game refused the command (${reason})`);
      }
    }
    if (block.block !== "EVENTS") continue;
    for (const { type, fields } of block.events) {
      if (type.name === REFUSED) refusals.set(Number(fields.command), String(fields.reason));
      else events.push({ type: type.name, fields: (layout.events.get(type) as RecordForm).show(fields) });
    }
  }
  // The command with the number 0 has `firstSeq`.
  for (const [seq, reason] of refusals)
    events.push({ type: REFUSED, fields: { command: (seq - firstSeq) & 0xff, reason } });
  return events;
}
