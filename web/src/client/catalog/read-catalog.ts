import { describe, MAX_INT, MIN_INT } from "../fit.ts";
import { ProtocolError } from "../wire.ts";
import { label, MAX_U16 } from "./arguments.ts";
import {
  BUILT_IN_COMMANDS,
  BUILT_IN_EVENTS,
  BUILT_IN_METRICS,
  type BuiltIns,
  checkBuiltInCommand,
  checkBuiltInEvent,
  checkBuiltInMetric,
} from "./built-ins.ts";
import { fromUtf8, toUtf8 } from "./bytes.ts";
import {
  type Archetype,
  type Catalog,
  type CommandType,
  catalogHash,
  type Entry,
  type EventType,
  type Grid,
  MAJOR_VERSION,
  MAX_KIND_BYTES,
  type Metric,
} from "./catalog.ts";
import { codecFor } from "./codecs.ts";
import { Place } from "./place.ts";
import { readMetricCodec } from "./read-codec.ts";
import { type FieldContext, readArchetype, readMessageSection } from "./read-fields.ts";

const MAX_ARCHETYPES = 255;
const MAX_GRID_CELLS = 2 ** 24;

/**
 * Reads a catalog's bytes, and throws `ProtocolError` for the first rule that they break. It repairs nothing, because
 * a catalog's order is the wire's. `hash` is what the server called it, if it came from one.
 */
export function readCatalog(bytes: Uint8Array, hash: bigint = catalogHash(bytes)): Catalog {
  const root = new Place(parse(fromUtf8(bytes, "the catalog")), "catalog");
  root.at("protocol").at("major").oneOf(MAJOR_VERSION);
  root.at("protocol").at("minor").integer(0);
  root.at("app").at("name").name();
  root.at("app").at("revision").integer(MIN_INT);
  root.at("limits").at("resumeGraceMs").integer(0);
  checkKinds(root.at("sessionKinds"));
  const frameBytes = root.at("limits").at("frameBytes").integer(1);
  const context = { frameBytes, enums: readEnums(root.at("enums")) };

  const archetypes = readArchetypes(root.at("archetypes"), context);
  const events = readEntries(root.at("events"), BUILT_IN_EVENTS, (item) => readEvent(item, context));
  const commands = readEntries(root.at("commands"), BUILT_IN_COMMANDS, (item) => readCommand(item, context));
  const metrics = readEntries(root.at("metrics"), BUILT_IN_METRICS, (item) => readMetric(item, archetypes, frameBytes));
  return {
    hash,
    periodUs: root.at("tick").at("periodUs").integer(1),
    pingHz: root.at("tick").at("pingHz").integer(1),
    frameBytes,
    clientMessageBytes: root.at("limits").at("clientMessageBytes").integer(1),
    enums: context.enums,
    archetypes,
    events: new Map(events.map((event) => [event.idx, event])),
    commands: new Map(commands.map((command) => [command.name, command])),
    grids: readGrids(root.at("grids"), archetypes),
    metrics: ["server", "session"].flatMap((scope) => metrics.filter((metric) => metric.scope === scope)),
    json: root.object(),
  };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ProtocolError(`the catalog is not JSON: ${describe((error as Error).message)}`);
  }
}

function checkKinds(list: Place): void {
  for (const kind of list.items()) {
    kind.expect(toUtf8(kind.name()).length <= MAX_KIND_BYTES, `at most ${MAX_KIND_BYTES} UTF-8 bytes`);
  }
  list.sorted(list.names());
}

/** These are an object's keys, whose order matters only to the hash. */
function readEnums(place: Place): Map<string, string[]> {
  const keys = Object.keys(place.object());
  if (keys.includes("")) place.fail("has an enum with no name");
  return new Map(keys.map((key) => [key, place.at(key).names(1)]));
}

function readArchetypes(list: Place, context: FieldContext): Archetype[] {
  const items = list.items(0, MAX_ARCHETYPES);
  list.sorted(list.unique(items.map((item) => item.at("name").name())));
  return items.map((item, idx) => readArchetype(item, idx, context));
}

/** Reads a list that has its built-ins first, by index, and then the application's entries, by name. */
function readEntries<Item extends Entry>(list: Place, builtIns: BuiltIns, read: (item: Place) => Item): Item[] {
  const { names, firstFreeIdx } = builtIns;
  const items = list.items();
  const entries = items.map(read);
  const listed = list.unique(entries.map(({ name }) => name));
  const rank = (name: string) => (names.includes(name) ? names.indexOf(name) : firstFreeIdx);
  list.ordered(listed, (name) => [rank(name), name], describe, "built-ins by index, then the others by name");
  let freeIdx = firstFreeIdx;
  for (const [i, name] of listed.entries()) {
    (items[i] as Place).at("idx").oneOf(names.includes(name) ? rank(name) : freeIdx++);
  }
  return entries;
}

function readEntry(place: Place, maxIdx: number): Entry {
  return { idx: place.at("idx").integer(0, maxIdx), name: place.at("name").name() };
}

function readEvent(place: Place, context: FieldContext): EventType {
  const entry = readEntry(place, MAX_U16);
  place.at("scope").name();
  const event = { ...entry, section: readMessageSection(place, context) };
  checkBuiltInEvent(event, place);
  return event;
}

function readCommand(place: Place, context: FieldContext): CommandType {
  const entry = readEntry(place, MAX_U16);
  place.at("delivery").oneOf("queued", "latest");
  if (place.at("rate").isSet) for (const key of ["perSec", "burst"]) place.at("rate").at(key).integer(1);
  const command = { ...entry, section: readMessageSection(place, context) };
  checkBuiltInCommand(command, place);
  return command;
}

function readMetric(place: Place, archetypes: readonly Archetype[], frameBytes: number): Metric {
  const entry = readEntry(place, MAX_INT);
  place.at("unit").text();
  const metric: Metric = {
    ...entry,
    scope: place.at("scope").oneOf("session", undefined) ?? "server",
    kind: place.at("kind").oneOf("counter", undefined) ?? "gauge",
    labels: place.at("labels").isSet ? place.at("labels").names(1) : undefined,
    codec: codecFor(readMetricCodec(place.at("codec"), frameBytes), label(entry.name)),
  };
  checkBuiltInMetric(metric, archetypes, place);
  return metric;
}

function readGrids(list: Place, archetypes: readonly Archetype[]): Grid[] {
  const grids = list.items().map((item, idx) => readGrid(item, idx, archetypes));
  list.ordered(
    grids,
    (grid) => [grid.origin, grid.cell, grid.dims, grid.archetypes.map(({ idx }) => idx)],
    ({ idx }) => `grid ${idx}`,
    "by origin, cell, dims and archetypes",
  );
  return grids;
}

function readGrid(place: Place, idx: number, archetypes: readonly Archetype[]): Grid {
  place.at("idx").oneOf(idx);
  const dimItems = place.at("dims").items(2, 3);
  const dims = dimItems.map((dim) => dim.integer(1));
  const cellCount = dims.reduce((product, dim) => product * dim);
  if (cellCount > MAX_GRID_CELLS) place.fail(`has ${cellCount} cells, and may have at most ${MAX_GRID_CELLS}`);
  const origin = place.at("origin").items(dims.length, dims.length);
  const counted = place.at("archetypes");
  const indices = counted.unique(counted.items().map((item) => item.integer(0, archetypes.length - 1)));
  return {
    idx,
    origin: origin.map((item) => item.real()),
    cell: place.at("cell").positiveReal(),
    dims,
    cellCount,
    archetypes: indices.map((index) => archetypes[index] as Archetype),
  };
}
