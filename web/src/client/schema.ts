/** A value's type. An `int` or a `number` has either all of its range's keys or none. */
export type ValueType =
  | { readonly type: "bool" | "tick" | "ref" }
  | { readonly type: "int" | "number"; readonly min?: number; readonly max?: number; readonly decimals?: number }
  | { readonly type: "enum"; readonly values: readonly string[] }
  | { readonly type: "string" | "bytes"; readonly maxBytes: number }
  | { readonly type: "list"; readonly of: ValueType; readonly maxItems: number; readonly holds?: string }
  | { readonly type: "record"; readonly fields: readonly Field[] };

export type Field = ValueType & { readonly name: string; readonly as?: string; readonly once?: boolean };

/** An entity type, an event type or a command. */
export interface Table {
  readonly name: string;
  readonly fields: readonly Field[];
  readonly event?: boolean;
}

/** What playing needs to know of a field: whether to blend it, and how. */
export interface Hint {
  readonly name: string;
  readonly type: ValueType["type"];
  readonly as?: string;
  readonly min?: number;
  readonly max?: number;
}

/** What playing needs to know of a game, on either wire. A type's list may leave out the fields that aren't blended. */
export interface Outline {
  readonly tickRate: number;
  readonly sendRate: number;
  /** Under a budget, the most ticks between two updates of an object that keeps changing. */
  readonly holdTicks?: number | undefined;
  readonly instance: readonly Hint[];
  readonly player: readonly Hint[];
  readonly owner: readonly Hint[];
  readonly entities: readonly { readonly name: string; readonly fields: readonly Hint[]; readonly event?: boolean }[];
  readonly commands: readonly { readonly name: string }[];
}

/** A game's `schema.json`. */
export interface Schema extends Outline {
  readonly game: string;
  readonly join: readonly Field[];
  readonly instance: readonly Field[];
  readonly player: readonly Field[];
  readonly owner: readonly Field[];
  readonly entities: readonly Table[];
  readonly commands: readonly Table[];
}

/** The types that stay in a view, which events do not. */
export function entityTypes(outline: Outline): Outline["entities"] {
  return outline.entities.filter((table) => !table.event);
}

/** Returns `name`, or throws if the game has no such thing. */
export function known(name: string, names: readonly string[], kind: string): string {
  if (names.includes(name)) return name;
  throw new TypeError(`This game has no ${kind} "${name}". Use one of: ${names.join(", ")}.`);
}
