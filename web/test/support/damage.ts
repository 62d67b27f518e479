import fc from "fast-check";
import { fromHex, type Json } from "../catalog/support/vectors.ts";

const hugeCount = fromHex("ffffffff0f");
const place = fc.noBias(fc.nat());

/** The bytes with a few of them, from `start` on, changed, dropped or added, or made into the largest count. */
export function damaged(bytes: Uint8Array, start: number): fc.Arbitrary<Uint8Array> {
  const patch = fc.oneof(fc.uint8Array({ minLength: 1, maxLength: 2 }), fc.constant(hugeCount));
  const edit = fc.tuple(place, patch, fc.constantFrom("replace", "replace", "replace", "insert", "drop", "cut"));
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const result = [...bytes];
    for (const [where, patch, how] of edits) {
      const at = start + (where % (bytes.length - start));
      if (how === "cut") result.splice(at);
      else result.splice(at, how === "insert" ? 0 : patch.length, ...(how === "drop" ? [] : patch));
    }
    return Uint8Array.from(result);
  });
}

/** Every value in the JSON, as its parent and its key there. */
function slotsOf(json: Json): [Json, string][] {
  if (typeof json !== "object" || json === null) return [];
  return Object.keys(json).flatMap((key): [Json, string][] => [[json, key], ...slotsOf(json[key])]);
}

/** What the JSON text holds, with one value replaced by an odd one or by another of its own. */
export function withValueChanged(text: string): fc.Arbitrary<Json> {
  const parts = slotsOf(JSON.parse(text)).map(([parent, key]) => parent[key]);
  const odd = [undefined, null, true, 0, -1, 0.5, 2 ** 31 - 1, 1e308, "", "__proto__", [], {}, [null], { toString: 1 }];
  const value = fc.oneof(fc.noBias(fc.constantFrom(...parts)), fc.constantFrom(...odd));
  return fc.tuple(place, value).map(([where, value]) => {
    const json = JSON.parse(text);
    const [parent, key] = slotsOf(json)[where % parts.length] as [Json, string];
    parent[key] = value;
    return json;
  });
}
