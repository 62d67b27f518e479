import { expect, test } from "vitest";
import { readCatalog } from "../../src/client/catalog/read-catalog.ts";
import { catalogOf, catalogOfText, DEMO_TEXT, protocolError, sink, sinkText } from "./support/catalogs.ts";
import type { Json } from "./support/vectors.ts";

/** The kitchen-sink catalog with the value at a dotted path replaced. */
function sinkWith(path: string, value: unknown) {
  const json = JSON.parse(sinkText);
  const keys = path.split(".");
  const last = keys.pop() as string;
  keys.reduce((parent, key) => parent[key], json)[last] = value;
  return catalogOf(json);
}

const names = (count: number) => Array.from({ length: count }, (_, i) => `n${String(i).padStart(5, "0")}`);
const CHANNEL = "archetypes.0.fields.0";
const DRONE = "archetypes.2";
const TEXT = "events.0.fields.0";
const REGION = "commands.0";
const list = (of: object, counts = {}) => ({ t: "list", of, maxCount: 2, ...counts });
const quant = (bits: number, min: number, max: number) => ({ t: "quant", bits, min: [min], max: [max] });
const grid = (idx: number, changes = {}) => ({
  idx,
  origin: [0, 0],
  cell: 1,
  dims: [2, 2],
  archetypes: [0],
  ...changes,
});
const lost = { idx: 0, name: "EventsLost", scope: "session", fields: [{ name: "count", codec: { t: "varu" } }] };
const counts = { idx: 3, name: "typhon.archetype.entities", unit: "count", codec: { t: "varu" } };

test("a catalog says what a session needs", () => {
  expect(sink).toMatchObject({ periodUs: 50_000, pingHz: 4 });
  expect(sink.commands.get("ClientRegion")?.idx).toBe(0);
  expect(sink.commands.get("Steer")?.section.fields[1]?.enumNames).toEqual(["Idle", "Patrol", "Engage"]);
  expect(sink.grids[0]?.archetypes.map(({ name }) => name)).toEqual(["Drone", "Buoy"]);
  expect(sink.metrics.map(({ idx }) => idx)).toEqual([0, 2, 32, 9, 33]);
});

test.each<[string, Json, string]>([
  ["protocol.major", 3, "catalog.protocol.major is 3, and must be 2"],
  ["protocol.minor", -1, "minor is -1"],
  ["app", null, "catalog.app is null, and must be an object"],
  ["app.name", "", "must be a name"],
  ["app.revision", 2 ** 31, "revision is 2147483648"],
  ["tick.periodUs", 0, "periodUs is 0"],
  ["tick.pingHz", 1.5, "pingHz is 1.5"],
  ["limits.frameBytes", "9", 'frameBytes is "9"'],
  ["limits.clientMessageBytes", 0, "clientMessageBytes is 0"],
  ["limits.resumeGraceMs", undefined, "resumeGraceMs is missing"],
  ["sessionKinds", ["a", "Z"], 'sessionKinds is out of order: "Z" must come before "a"'],
  ["sessionKinds", ["a", "a"], 'has "a" twice'],
  ["sessionKinds", ["é".repeat(17)], "at most 32 UTF-8 bytes"],
  ["archetypes", names(256).map((name, idx) => ({ idx, name, groups: [], fields: [] })), "at most 255"],
  ["archetypes.0.name", "Zed", "catalog.archetypes is out of order"],
  ["archetypes.0.name", "Buoy", 'has "Buoy" twice'],
  ["archetypes.1.idx", 2, "catalog.archetypes[Buoy].idx is 2, and must be 1"],
  ["archetypes.0.groups", names(9), "at most 8"],
  [`${DRONE}.groups`, ["vitals", "flags", "motion2"], "groups is out of order"],
  [`${DRONE}.owner.groups`, [], "needs at least 1"],
  [`${DRONE}.owner.fields.0.name`, "armed", 'archetypes[Drone] has "armed" twice'],
  [`${DRONE}.owner.fields.0.group`, "flags", 'is "flags", and must be a declared group'],
  [`${DRONE}.owner.fields.0.onEnter`, true, "not allowed in an owner field"],
  [`${DRONE}.owner.fields.0.codec`, list({ t: "u8" }), "is a list"],
  [`${DRONE}.owner.fields.0.group`, "secrets", "owner.fields is out of order"],
  [`${DRONE}.fields.2.codec`, { t: "u8" }, '"lights" must come before "armed"'],
  [`${DRONE}.fields.0.name`, "tag", '"serial" must come before "tag"'],
  [`${DRONE}.fields.0.name`, "tilt", 'has "tilt" twice'],
  [
    `${CHANNEL}.group`,
    "signal",
    "catalog.archetypes[Beacon].fields[channel].group is not allowed together with onEnter",
  ],
  [`${CHANNEL}.onEnter`, undefined, "group is missing"],
  [`${CHANNEL}.onEnter`, 1, "must be true"],
  [`${CHANNEL}.smoothing`, 1, "must be a string"],
  [`${CHANNEL}.codec`, list({ t: "u8" }), "is a list"],
  [`${TEXT}.onEnter`, true, "not allowed in an event or a command"],
  ["commands.1.fields.0.group", "g", "not allowed in an event or a command"],
  ["archetypes.0.position.kind", "still", '"motion" or "static"'],
  ["archetypes.0.position.model", "none", "not allowed in a static position"],
  ["archetypes.0.position.pos", { t: "vec2", bits: 8, scale: 1 }, '"pos2" or "pos3"'],
  ["archetypes.1.position.model", undefined, "model is missing"],
  ["archetypes.1.position.vel", { t: "vel2", bits: 8, quantaDiv: 1 }, "unless the model is linear"],
  [`${DRONE}.position.vel`, undefined, "vel is missing"],
  [`${DRONE}.position.vel.t`, "vel2", 'must be "vel3"'],
  [`${DRONE}.position.vel.quantaDiv`, 0, "quantaDiv is 0"],
  [`${DRONE}.position.pos.min`, [0, 0], "min has 2 entries"],
  [`${TEXT}.codec`, { t: "vel2", bits: 8, quantaDiv: 1 }, "which only a position may have"],
  [`${TEXT}.codec`, { t: "" }, "must be a name"],
  [`${TEXT}.codec`, { t: "u8", bits: 8 }, "bits is not allowed in a u8 codec"],
  [`${TEXT}.codec`, { t: "u8", fixedBytes: 1 }, "fixedBytes is not allowed"],
  [`${TEXT}.codec`, { t: "unorm", bits: 12 }, "8 or 16 or 24 or 32"],
  [`${TEXT}.codec`, { t: "vec2", bits: 8, scale: -1 }, "above 0"],
  [`${TEXT}.codec`, { t: "bits", n: 25 }, "from 1 to 24"],
  [`${TEXT}.codec`, { t: "bytes", n: 262_145 }, "from 1 to 262144"],
  [`${TEXT}.codec`, { t: "blob" }, "maxBytes is missing"],
  [`${TEXT}.codec`, { t: "constructor" }, "fixedBytes is missing"],
  [`${TEXT}.codec`, quant(8, 1, 1), "max must be above min"],
  [`${TEXT}.codec`, quant(8, -1e308, 1e308), "too far apart"],
  [`${TEXT}.codec`, quant(32, 8191, 8192), "too close together for 32 bits"],
  [`${TEXT}.codec`, list({ t: "u8" }, { minCount: 3 }), "minCount is 3"],
  [`${TEXT}.codec`, list({ t: "u8" }, { maxCount: 256 }), "maxCount is 256"],
  [`${TEXT}.codec`, list({ t: "bool" }), 'of.t is "bool"'],
  [`${TEXT}.codec`, list({ t: "tickLo" }), 'of.t is "tickLo"'],
  [`${TEXT}.codec`, list({ t: "later", fixedBytes: 1 }), 'of.t is "later"'],
  [`${TEXT}.enum`, "Stance", "needs the codec bits, u8, u16 or varu"],
  [`${CHANNEL}.enum`, "toString", "not a declared enum"],
  ["enums", [], "must be an object"],
  ["enums.Stance", names(5), "has 5 names, and its codec has room for 4"],
  ["enums.Stance", [], "needs at least 1"],
  ["enums.Stance", ["a", "b", "a"], 'has "a" twice'],
  ["enums", { "": ["a"] }, "an enum with no name"],
  ["events.0.scope", "", "must be a name"],
  ["events.0.idx", 1, "idx is 1, and must be 16"],
  ["events.1.idx", 18, "idx is 18, and must be 17"],
  ["events.1.name", "Bang", "events is out of order"],
  ["events.2", lost, '"EventsLost" must come before "Ping"'],
  ["events", [{ ...lost, idx: 16 }], "idx is 16, and must be 0"],
  ["events", [{ ...lost, scope: "owner" }], 'must be "session"'],
  ["events", [{ ...lost, fields: [] }], "must be count (varu)"],
  ["commands.1.delivery", "soon", '"queued" or "latest"'],
  ["commands.1.rate", { perSec: 1, burst: 0 }, "burst is 0"],
  ["commands.1.name", "SubscribeRequest", "has a reserved name"],
  [`${REGION}.delivery`, "queued", 'must be "latest"'],
  [`${REGION}.rate.perSec`, 6, "must be 5"],
  [`${REGION}.rate`, undefined, "rate is missing"],
  [`${REGION}.fields.1.enum`, "Stance", "with no enum"],
  [`${REGION}.fields.2.codec.minCount`, 4, "must be 3"],
  [`${REGION}.fields.2.codec.maxCount`, 15, "must be 16"],
  ["metrics.3.unit", undefined, "unit is missing"],
  ["metrics.3.codec", { t: "snorm", bits: 8 }, 't is "snorm"'],
  ["metrics.3.scope", "server", 'scope is "server"'],
  ["metrics.3.kind", "gauge", 'kind is "gauge"'],
  ["metrics.3.labels", [], "needs at least 1"],
  ["metrics.4.idx", 34, "must be 33"],
  ["metrics.4.name", "typhon.mine", "only a built-in may"],
  ["metrics.0.idx", 1, "must be 0"],
  ["metrics.0.unit", "s", 'must be "ms"'],
  ["metrics.0.codec.t", "f32", 'must be "f16"'],
  ["metrics.0.labels", ["a"], "must have no labels"],
  ["metrics.1.labels", undefined, "must have labels"],
  ["metrics.2.kind", undefined, "must be a counter with scope session"],
  ["metrics", [{ ...counts, labels: ["Buoy", "Beacon", "Drone", "Ledger"] }], 'must be "Beacon"'],
  ["grids", [grid(1)], "idx is 1"],
  ["grids", [grid(0, { dims: [4] })], "needs at least 2"],
  ["grids", [grid(0, { dims: [4, 0] })], "dims[1] is 0"],
  ["grids", [grid(0, { dims: [4096, 4097] })], "at most 16777216"],
  ["grids", [grid(0, { origin: [0, 0, 0] })], "origin has 3 entries"],
  ["grids", [grid(0, { cell: 0 })], "above 0"],
  ["grids", [grid(0, { archetypes: [4] })], "from 0 to 3"],
  ["grids", [grid(0, { archetypes: [1, 1] })], "has 1 twice"],
  ["grids", [grid(0), grid(1)], "two equal entries: grid 0 and grid 1"],
  ["grids", [grid(0, { cell: 10 }), grid(1, { cell: 9 })], "grid 1 must come before grid 0"],
  ["grids", [grid(0, { archetypes: [0, 1] }), grid(1)], "out of order"],
])("a bad %s is refused (%$)", (path, value, reason) => {
  expect(() => sinkWith(path, value)).toThrow(protocolError(reason));
});

test.each<[string, Json]>([
  ["protocol.minor", 7],
  ["later", { enums: { b: 1, a: 2 } }],
  [`${CHANNEL}.later`, [null]],
  [`${TEXT}.codec`, { t: "u8", later: 1 }],
  [`${TEXT}.codec`, { t: "later", bits: 3, fixedBytes: 1 }],
  [`${TEXT}.codec`, quant(32, 8190, 8191)],
  [`${TEXT}.codec`, { t: "list", of: { t: "quat3" } }],
  ["sessionKinds", ["Z", "a", "😀", "\uffff"]],
  ["events", [lost, { idx: 16, name: "Bang", scope: "later", fields: [] }]],
  [
    `${REGION}.fields.2.codec`,
    list({ t: "pos3", bits: 8, min: [0, 0, 0], max: [1, 1, 1] }, { minCount: 4, maxCount: 16 }),
  ],
  ["metrics", [{ ...counts, labels: ["Beacon", "Buoy", "Drone", "Ledger"] }]],
  ["grids", [grid(0), grid(1, { archetypes: [0, 1] }), grid(2, { origin: [0, 0, -1], dims: [256, 256, 256] })]],
])("a good %s is read (%$)", (path, value) => {
  expect(sinkWith(path, value).archetypes).toHaveLength(4);
});

test("spacing and the order of keys don't matter, and unknown keys are kept", () => {
  const reversed = Object.fromEntries(Object.entries(JSON.parse(sinkText.replace('"onEnter"', '"x":1,$&'))).reverse());
  const catalog = catalogOfText(JSON.stringify(reversed, undefined, 2).replace('"enums":', '"\\u0065nums" :'));
  expect(catalog.archetypes[0]?.enter.fields[0]?.json.x).toBe(1);
});

test("enums may come in any order, like the keys of any other object", () => {
  const { enums } = catalogOfText(
    DEMO_TEXT.replace('"enums":{}', '"enums":{"b":["x"],"9":["y"],"10":["z"],"a":["w"]}'),
  );
  expect(Object.fromEntries(enums)).toEqual({ a: ["w"], b: ["x"], 9: ["y"], 10: ["z"] });
});

test.each([
  [Buffer.from([0xff]), "the catalog is not valid UTF-8"],
  [Buffer.from(DEMO_TEXT.slice(0, -1)), "the catalog is not JSON"],
  [Buffer.from("null"), "catalog is null"],
  [Buffer.from(DEMO_TEXT.replace("[1024,", "[1e999,")), "max[0] is Infinity"],
])("bytes that are no catalog are refused (%$)", (bytes, reason) => {
  expect(() => readCatalog(bytes)).toThrow(protocolError(reason));
});

test("an error stays one short line whatever the names are", () => {
  const archetype = { idx: 1, name: "line\nbreak".repeat(1000) };
  expect(() => sinkWith("archetypes", [archetype])).toThrow(/^catalog.archetypes\[.{60,90}\].idx is 1, and must be 0$/);
});
