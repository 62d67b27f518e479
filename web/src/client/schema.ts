/** A value's type. An `int` or a `number` has either all of its range's keys or none. */
export type ValueType =
  | { readonly type: "bool" | "tick" | "ref" }
  | { readonly type: "int" | "number"; readonly min?: number; readonly max?: number; readonly decimals?: number }
  | { readonly type: "enum"; readonly values: readonly string[] }
  | { readonly type: "string" | "bytes"; readonly maxBytes: number }
  | { readonly type: "list"; readonly of: ValueType; readonly maxItems: number }
  | { readonly type: "record"; readonly fields: readonly Field[] };

export type Field = ValueType & { readonly name: string; readonly as?: string; readonly once?: boolean };

/** An entity type, an event type or a command. */
export interface Table {
  readonly name: string;
  readonly fields: readonly Field[];
  readonly event?: boolean;
}

/** A game's `schema.json`. */
export interface Schema {
  readonly game: string;
  readonly tickRate: number;
  readonly sendRate: number;
  readonly join: readonly Field[];
  readonly instance: readonly Field[];
  readonly player: readonly Field[];
  readonly owner: readonly Field[];
  readonly entities: readonly Table[];
  readonly commands: readonly Table[];
}

/** The types that stay in a view, which events do not. */
export function entityTypes(schema: Schema): Table[] {
  return schema.entities.filter((table) => !table.event);
}
