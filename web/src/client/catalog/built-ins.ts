// The events, commands and metrics that the protocol defines. A built-in's name demands its index and its shape.

import type { Archetype, CommandType, EventType, Metric } from "./catalog.ts";
import type { Place } from "./place.ts";
import type { Section } from "./section.ts";

/** One list's built-ins in index order, and the index at which the application's entries start. */
export interface BuiltIns {
  readonly names: readonly string[];
  readonly firstFreeIdx: number;
}

const METRIC_PREFIX = "typhon.";
const METRIC_SHAPES = new Map(
  Object.entries({
    "tick.p50": "ms f16 server gauge",
    "tick.p99": "ms f16 server gauge",
    "system.mean": "ms f16 server gauge labelled",
    "archetype.entities": "count varu server gauge labelled",
    sessions: "count varu server gauge",
    "net.outBytesPerSec": "B/s varu server gauge",
    "subscriptions.track.p99": "ms f16 server gauge",
    "durability.wait.p99": "ms f16 server gauge",
    "session.outBytesPerSec": "B/s varu session gauge",
    "session.skippedFrames": "count varu session counter",
    "session.droppedCommands": "count varu session counter",
  }).map(([name, shape]) => [METRIC_PREFIX + name, shape.split(" ")]),
);

export const BUILT_IN_EVENTS: BuiltIns = { names: ["EventsLost"], firstFreeIdx: 16 };
export const BUILT_IN_COMMANDS: BuiltIns = { names: ["ClientRegion"], firstFreeIdx: 16 };
export const BUILT_IN_METRICS: BuiltIns = { names: [...METRIC_SHAPES.keys()], firstFreeIdx: 32 };

export function checkBuiltInEvent({ name, section }: EventType, place: Place): void {
  if (name !== "EventsLost") return;
  place.at("scope").oneOf("session");
  checkFields(section, { count: "varu" }, place);
}

export function checkBuiltInCommand({ name, section }: CommandType, place: Place): void {
  if (name === "SubscribeRequest") place.fail("has a reserved name");
  if (name !== "ClientRegion") return;
  place.at("delivery").oneOf("latest");
  for (const key of ["perSec", "burst"]) place.at("rate").at(key).oneOf(5);
  checkFields(section, { altitudeM: "f16", budgetKiBps: "u16", vertices: "list" }, place);
  const vertices = (place.at("fields").items()[2] as Place).at("codec");
  vertices.at("minCount").oneOf(vertices.at("of").at("t").oneOf("pos2", "pos3") === "pos2" ? 3 : 4);
  vertices.at("maxCount").oneOf(16);
}

export function checkBuiltInMetric(metric: Metric, archetypes: readonly Archetype[], place: Place): void {
  const { name, scope, kind, labels } = metric;
  if (!name.startsWith(METRIC_PREFIX)) return;
  const shape = METRIC_SHAPES.get(name) ?? place.fail(`starts with "${METRIC_PREFIX}", which only a built-in may`);
  const [unit, t, wantedScope, wantedKind, labelled] = shape;
  place.at("unit").oneOf(unit);
  place.at("codec").at("t").oneOf(t);
  if (scope !== wantedScope || kind !== wantedKind) place.fail(`must be a ${wantedKind} with scope ${wantedScope}`);
  if (!labels !== !labelled) place.fail(labelled ? "must have labels" : "must have no labels");
  if (name !== "typhon.archetype.entities") return;
  const items = place.at("labels").items(archetypes.length, archetypes.length);
  for (const archetype of archetypes) (items[archetype.idx] as Place).oneOf(archetype.name);
}

function checkFields({ fields }: Section, types: Record<string, string>, place: Place): void {
  const wanted = Object.entries(types);
  const found = fields.map(({ name, type, enumNames }) => [name, enumNames ? "an enum" : type.t]);
  if (JSON.stringify(found) !== JSON.stringify(wanted)) {
    place.at("fields").fail(`must be ${wanted.map(([name, t]) => `${name} (${t})`).join(", ")}, with no enum`);
  }
}
