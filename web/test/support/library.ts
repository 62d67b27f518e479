// The tests' small game on each wire, with everything that the library can add to one.

import type { Field, Schema } from "../../src/client/schema.ts";
import { arena, field } from "../catalog/support/game.ts";
import type { Json } from "../catalog/support/vectors.ts";
import { schema } from "./arena.ts";

const int = (name: string, max: number): Field => ({ name, type: "int", min: 0, max });
const tick = (name: string): Field => ({ name, type: "tick" });
const refusal = {
  type: "record",
  fields: [int("ago", 254), { name: "reason", type: "string", maxBytes: 200 }],
} as const;

export const fullSchema: Schema = {
  ...schema,
  entities: [
    { name: "Drone", fields: [{ ...int("epoch", 3), as: "epoch" }, tick("since"), schema.player[2] as Field] },
    ...schema.entities.filter(({ name }) => name === "Hit" || name === "Refused"),
    { name: "CommandBacklog", event: true, fields: [int("ticks", 255)] },
    { name: "RoundTrip", event: true, fields: [int("ms", 10_000)] },
    {
      name: "SeatResumed",
      event: true,
      fields: [tick("clockZero"), { name: "refusals", type: "list", of: refusal, maxItems: 255 }],
    },
  ],
  commands: [
    { name: "beam", fields: [schema.player[0] as Field, int("renderPart", 255), tick("renderTick")] },
    { name: "mark", fields: [tick("at"), int("serial", 65_535)] },
  ],
};

export function fullCatalog(): Json {
  const game = arena();
  const tickField = (name: string) => field(name, { t: "u32" }, { tickwire: { tick: true } });
  const items = [field("item.ago", { t: "u8" }), field("item.reason", { t: "str", maxBytes: 200 })];
  game.events.CommandBacklog = [field("ticks", { t: "u8" })];
  game.events.SeatResumed = [
    tickField("clockZero"),
    field("refusals", { t: "blob", maxBytes: 60_000 }, { tickwire: { maxCount: 255, items } }),
  ];
  game.commands = {
    beam: [field("angle", { t: "u16" }), field("renderPart", { t: "u8" }), tickField("renderTick")],
    mark: [tickField("at"), field("serial", { t: "u16" })],
  };
  return game;
}
