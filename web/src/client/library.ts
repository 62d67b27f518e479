// The events and params that the library adds to a game, on either wire. A page sees none of them.

import type { Fields, Update } from "./wire.ts";

const PARTS_PER_TICK = 256;

export function isLibraryEvent(type: string): boolean {
  return type === "RoundTrip" || type === "CommandBacklog" || type === "SeatResumed";
}

/** One update's events, divided into those for the page and what the library's own say. */
export interface SortedEvents extends Pick<Update, "events" | "backlogTicks" | "refusals"> {
  readonly rttMs: number | undefined;
  /** When the seat's clock began, on this connection's. */
  readonly clockZero: number | undefined;
}

export function sortEvents(all: Update["events"]): SortedEvents {
  const said = (event: string, field: string) => all.find(({ type }) => type === event)?.fields[field];
  return {
    events: all.filter(({ type }) => !isLibraryEvent(type)),
    backlogTicks: said("CommandBacklog", "ticks") as number | undefined,
    refusals: said("SeatResumed", "refusals") as Update["refusals"],
    rttMs: said("RoundTrip", "ms") as number | undefined,
    clockZero: said("SeatResumed", "clockZero") as number | undefined,
  };
}

/** Adds the time on screen to a command's params, if its `members` ask for it. */
export function withRenderTime(members: readonly { readonly name: string }[], params: unknown, tick: number): unknown {
  if (!members.some(({ name }) => name === "renderPart")) return params;
  const parts = Math.round(tick * PARTS_PER_TICK);
  return {
    // Read by name, because spreading would miss a class's getters.
    ...Object.fromEntries(members.map(({ name }) => [name, (params as Fields | undefined)?.[name]])),
    renderTick: Math.floor(parts / PARTS_PER_TICK),
    renderPart: parts & (PARTS_PER_TICK - 1),
  };
}

export function withoutRenderTime(params: Fields): Fields {
  const { renderTick: _, renderPart, ...own } = params;
  return renderPart === undefined ? params : own;
}
