import { describe, MAX_INT } from "../fit.ts";
import { type Fields, ProtocolError } from "../wire.ts";
import { label } from "./arguments.ts";

/** A value in a catalog's JSON, and the way to it. Each getter returns what it names or throws `ProtocolError`. */
export class Place {
  readonly value: unknown;
  readonly #path: string;

  constructor(value: unknown, path: string) {
    this.value = value;
    this.#path = path;
  }

  /** A catalog leaves out an optional key that is false or 0, so those mean the same as no key. */
  get isSet(): boolean {
    return this.value !== undefined && this.value !== false && this.value !== 0;
  }

  object(): Fields {
    this.expect(typeof this.value === "object" && this.value !== null && !Array.isArray(this.value), "an object");
    return this.value as Fields;
  }

  at(key: string): Place {
    const object = this.object();
    return new Place(Object.hasOwn(object, key) ? object[key] : undefined, `${this.#path}.${label(key)}`);
  }

  /** What Tickwire adds to this object, which is nothing in another server's catalog. */
  notes(): Place {
    const notes = this.at("tickwire");
    return notes.isSet ? notes : new Place({}, notes.#path);
  }

  /** An item's place is given by its name if it has one, and otherwise by its position. */
  items(min = 0, max = MAX_INT): Place[] {
    this.expect(Array.isArray(this.value), "an array");
    const items = this.value as (Fields | null)[];
    if (items.length < min) this.fail(`has ${items.length} entries, and needs at least ${min}`);
    if (items.length > max) this.fail(`has ${items.length} entries, and may have at most ${max}`);
    return items.map((item, i) => {
      return new Place(item, `${this.#path}[${typeof item?.name === "string" ? label(item.name) : i}]`);
    });
  }

  text(): string {
    this.expect(typeof this.value === "string", "a string");
    return this.value as string;
  }

  name(): string {
    this.expect(this.text() !== "", "a name");
    return this.text();
  }

  /** A list of names, none of them twice. */
  names(min = 0, max = MAX_INT): string[] {
    return this.unique(this.items(min, max).map((item) => item.name()));
  }

  oneOf<const Choice>(...choices: readonly Choice[]): Choice {
    const index = choices.indexOf(this.value as Choice);
    if (index < 0) this.expect(false, choices.map(describe).join(" or "));
    return choices[index] as Choice;
  }

  integer(min: number, max = MAX_INT): number {
    const value = this.value as number;
    this.expect(Number.isInteger(value) && value >= min && value <= max, `an integer from ${min} to ${max}`);
    return value;
  }

  real(): number {
    this.expect(Number.isFinite(this.value), "a finite number");
    return this.value as number;
  }

  positiveReal(): number {
    this.expect(this.real() > 0, "above 0");
    return this.real();
  }

  /** Refuses a key that has no meaning here, where `where` completes "is not allowed". */
  forbid(key: string, where: string): void {
    if (this.at(key).isSet) this.at(key).fail(`is not allowed ${where}`);
  }

  /** Checks that this list's `keys` don't repeat, and returns them. */
  unique<Key>(keys: Key[]): Key[] {
    const seen = new Set<Key>();
    for (const key of keys) {
      if (seen.has(key)) this.fail(`has ${describe(key)} twice`);
      seen.add(key);
    }
    return keys;
  }

  /** Checks that this list's `names` rise by UTF-16 code unit, and returns them. */
  sorted(names: string[]): string[] {
    this.ordered(names, (name) => [name], describe, "by name");
    return names;
  }

  /** Checks that each item's key is above the last one's. Keys compare part by part, and a prefix comes first. */
  ordered<Item>(
    items: readonly Item[],
    key: (item: Item) => SortKey,
    name: (item: Item) => string,
    rule: string,
  ): void {
    for (let i = 1; i < items.length; i++) {
      const [before, after] = [items[i - 1] as Item, items[i] as Item];
      const order = compare(key(before), key(after));
      if (order === 0) this.fail(`has two equal entries: ${name(before)} and ${name(after)}`);
      if (order > 0) this.fail(`is out of order: ${name(after)} must come before ${name(before)} (${rule})`);
    }
  }

  expect(holds: boolean, wanted: string): void {
    if (!holds) this.fail(`is ${describe(this.value)}, and must be ${wanted}`);
  }

  fail(cause: string): never {
    throw new ProtocolError(`${this.#path} ${cause}`);
  }
}

type SortKey = string | number | readonly SortKey[];

function compare(a: SortKey, b: SortKey): number {
  if (typeof a !== "object" || typeof b !== "object") return Number(a > b) - Number(a < b);
  for (let i = 0; i < a.length && i < b.length; i++) {
    const order = compare(a[i] as SortKey, b[i] as SortKey);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}
