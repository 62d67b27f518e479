import { entityTypes, type Hint, type Outline } from "./schema.ts";
import { type Fields, INSTANCE_KEY, type Key, PLAYER, type Update } from "./wire.ts";

/** One field's way from its value before an update to its value after. */
export interface Blend {
  readonly key: Key;
  readonly field: BlendedField;
  readonly from: number;
  readonly distance: number;
}

interface BlendedField {
  readonly name: string;
  /** A whole turn for an angle, and 0 for a coordinate. */
  readonly period: number;
  /** Where the turn starts, for an angle that has a range to stay in. */
  readonly min: number | undefined;
}

/** Works out each update's blends as it arrives, which leaves sampling only arithmetic to do. */
export class BlendPlanner {
  readonly #fieldsByType = new Map<string, BlendedField[]>();
  /** The newest values of the objects that have blended fields. */
  readonly #newest = new Map<Key, { readonly blended: BlendedField[]; readonly values: Fields }>();

  constructor(outline: Outline) {
    this.#fieldsByType.set(PLAYER, blendedFields([...outline.player, ...outline.owner]));
    for (const { name, fields } of entityTypes(outline)) this.#fieldsByType.set(name, blendedFields(fields));
    this.#newest.set(INSTANCE_KEY, { blended: blendedFields(outline.instance), values: {} });
  }

  /** Must be given every update, in order. */
  plan(update: Update): Blend[] {
    const blends: Blend[] = [];
    for (const key of update.gone) this.#newest.delete(key);
    for (const { key, type, fields } of update.appear) {
      const blended = this.#fieldsByType.get(type);
      if (blended?.length) this.#newest.set(key, { blended, values: { ...fields } });
    }
    // An object that appears and changes in one update is not yet in the view that is being blended.
    const appeared = new Set(update.appear.map(({ key }) => key));
    for (const { key, fields, teleported } of update.changed) {
      const newest = this.#newest.get(key);
      if (!newest) continue;
      for (const field of newest.blended) {
        const from = newest.values[field.name];
        const to = fields[field.name];
        if (typeof to !== "number") continue;
        newest.values[field.name] = to;
        if (typeof from !== "number" || teleported || appeared.has(key)) continue;
        blends.push({ key, field, from, distance: shortWay(to - from, field.period) });
      }
    }
    return blends;
  }
}

/** The field's value at `progress`, from 0 to 1. */
export function blendedValue({ field: { period, min }, from, distance }: Blend, progress: number): number {
  const value = from + distance * progress;
  if (min === undefined) return value;
  if (value < min) return value + period;
  return value > min + period ? value - period : value;
}

function shortWay(distance: number, period: number): number {
  return period === 0 ? distance : distance - period * Math.round(distance / period);
}

function blendedFields(fields: readonly Hint[]): BlendedField[] {
  return fields.flatMap((field): BlendedField[] => {
    if (field.type !== "number" && field.type !== "int") return [];
    const { name, min, max } = field;
    if (field.as === "x" || field.as === "y" || field.as === "z") return [{ name, period: 0, min: undefined }];
    if (field.as !== "angle") return [];
    return [{ name, period: min === undefined || max === undefined ? 2 * Math.PI : max - min, min }];
  });
}
