import { axesOf, type CodecType } from "./codecs.ts";
import { stepOf } from "./numbers.ts";
import type { Place } from "./place.ts";

const MAX_PACKED_BITS = 24;
const MAX_LIST_ITEMS = 255;
const MIN_STEP_ULPS = 256;

const words = (text: string) => text.split(" ");

/** Each known codec's parameters. */
const PARAMETERS = new Map(
  Object.entries({
    "bool u8 i8 u16 i16 u32 i32 varu vari entityRef f32 f16 quat3 tickLo": [],
    "bits bytes": ["n"],
    "quant pos2 pos3": ["bits", "min", "max"],
    "vec2 vec3": ["bits", "scale"],
    "vel2 vel3": ["bits", "quantaDiv"],
    "unorm snorm angle": ["bits"],
    "str blob": ["maxBytes"],
    list: ["of", "minCount", "maxCount"],
  }).flatMap(([types, parameters]) => words(types).map((t): [string, string[]] => [t, parameters])),
);
const ALL_PARAMETERS = new Set([...PARAMETERS.values(), "fixedBytes"].flat());
const METRIC_TYPES = words("u8 i8 u16 i16 u32 i32 varu vari f16 f32 unorm quant");
const LIST_ITEM_TYPES = [...METRIC_TYPES, ...words("entityRef pos2 pos3 vec2 vec3 snorm angle quat3")];

/** Checks a codec's declaration. Where that codec may stand is for the caller to check. */
export function readCodecType(place: Place, frameBytes: number): CodecType {
  const t = place.at("t").name();
  const known = PARAMETERS.get(t);
  if (known) for (const key of ALL_PARAMETERS) if (!known.includes(key)) place.forbid(key, `in a ${t} codec`);

  const parameters = known ?? ["fixedBytes"];
  const read = <Value>(key: string, unset: Value, get: (at: Place) => Value) =>
    parameters.includes(key) ? get(place.at(key)) : unset;
  const size = (at: Place) => at.integer(1, t === "bits" ? MAX_PACKED_BITS : frameBytes);
  const bounds = (at: Place) => at.items(axesOf(t), axesOf(t)).map((bound) => bound.real());
  const count = (max: number) => (at: Place) => (at.isSet ? at.integer(0, max) : 0);

  const maxCount = read("maxCount", 0, count(MAX_LIST_ITEMS));
  const type: CodecType = {
    t,
    bits: read<number>("bits", 0, (at) => at.oneOf(8, 16, 24, 32)),
    min: read("min", [], bounds),
    max: read("max", [], bounds),
    scale: read("scale", 0, (at) => at.positiveReal()),
    quantaDiv: read("quantaDiv", 0, (at) => at.integer(1)),
    n: read("n", 0, size),
    maxBytes: read("maxBytes", 0, size),
    of: read<CodecType | undefined>("of", undefined, (at) => readCodecAmong(at, LIST_ITEM_TYPES, frameBytes)),
    minCount: read("minCount", 0, count(maxCount)),
    maxCount,
    fixedBytes: read("fixedBytes", 0, size),
  };
  checkBounds(type, place);
  return type;
}

/** The type is checked first, so that lists can't nest. */
export function readCodecAmong(place: Place, types: readonly string[], frameBytes: number): CodecType {
  place.at("t").oneOf(...types);
  return readCodecType(place, frameBytes);
}

export function readMetricCodec(place: Place, frameBytes: number): CodecType {
  const known = PARAMETERS.has(place.at("t").name());
  return known ? readCodecAmong(place, METRIC_TYPES, frameBytes) : readCodecType(place, frameBytes);
}

function checkBounds({ bits, min, max }: CodecType, place: Place): void {
  for (const [axis, low] of min.entries()) {
    const high = max[axis] as number;
    const fail = (cause: string) => place.fail(`has the bounds ${low} to ${high}, ${cause}`);
    if (high <= low) fail("and max must be above min");
    if (!Number.isFinite(high - low)) fail("which are too far apart");
    if (stepOf(bits, low, high) < MIN_STEP_ULPS * ulp(Math.max(Math.abs(low), Math.abs(high)))) {
      fail(`which are too close together for ${bits} bits`);
    }
  }
}

function ulp(size: number): number {
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, size);
  view.setBigUint64(0, view.getBigUint64(0) + 1n);
  return view.getFloat64(0) - size;
}
