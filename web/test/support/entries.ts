import { isDeepStrictEqual } from "node:util";
import type { Codec, NamedCodec } from "../../src/client/packed/codec.ts";
import type { FieldsCodec } from "../../src/client/packed/values.ts";
import type { Fields } from "../../src/client/wire.ts";
import { count, fixed, signed, whole } from "./codes.ts";

interface Cell {
  readonly codec: Codec;
  readonly path: readonly string[];
  value: unknown;
  /** Only a numeric cell that has a value has one. */
  stored?: number;
  step: number;
}

/** Writes one object's entries in the changed list, and keeps what its viewer holds. */
export class Entries {
  readonly #codec: FieldsCodec;
  readonly #cells: Cell[];

  /** The instance starts with no fields. */
  constructor(codec: FieldsCodec, fields: Fields = {}) {
    this.#codec = codec;
    this.#cells = cellsOf(codec.fields, []);
    for (const cell of this.#cells) Object.assign(cell, moveOf(cell, fields).next);
  }

  /** Each of `fields` is listed even if it is as it was. Within a record, only what differs is. */
  write(fields: Fields, gap: number, k: number, wanted?: number): string {
    const moves = this.#cells.map((cell) => moveOf(cell, fields));
    const isKnown = this.#cells.every(({ value }) => value !== undefined);
    const isOnCourse = moves.every(({ cell, isListed }) => cell.step !== 0 || !isListed);
    const head = (kind: number) =>
      gap === 0 && kind === 0 ? "1" : `0${count(gap >> k)}${fixed(gap % 2 ** k, k)}${fixed(kind, 2)}`;
    const kinds = wanted === undefined ? [0, 1, 2, 3].slice(isKnown ? Number(!isOnCourse) : 3) : [wanted];
    const [shortest] = kinds
      .map((kind) => head(kind) + (kind === 3 ? this.#whole(fields) : moves.map((move) => bitsOf(move, kind)).join("")))
      .sort((a, b) => a.length - b.length);
    for (const { cell, next } of moves) Object.assign(cell, next);
    return shortest as string;
  }

  #whole(fields: Fields): string {
    const each = ({ name, codec }: NamedCodec) =>
      Object.hasOwn(fields, name) ? `1${whole(codec, fields[name])}` : "0";
    return this.#codec.fields.map(each).join("");
  }
}

function cellsOf(fields: readonly NamedCodec[], outer: string[]): Cell[] {
  return fields.flatMap(({ name, codec }) => {
    const path = [...outer, name];
    return codec.fields ? cellsOf(codec.fields, path) : { codec, path, value: undefined, step: 0 };
  });
}

function valueAt(fields: Fields, path: readonly string[]): unknown {
  return Object.hasOwn(fields, path[0] as string)
    ? path.reduce((outer, name) => outer[name] as Fields, fields)
    : undefined;
}

function moveOf(cell: Cell, fields: Fields) {
  const { codec, path, value: old } = cell;
  const given = valueAt(fields, path);
  if (given === undefined) return { cell, isListed: false, next: { value: old, stored: cell.stored, step: 0 } };
  const value = typeof given === "object" ? structuredClone(given) : given;
  const stored = codec.modulus ? Number.parseInt(whole(codec, value), 2) : undefined;
  const step = cell.stored === undefined ? 0 : nearest((stored as number) - cell.stored, codec.modulus as number);
  return { cell, isListed: path.length === 1 || !isDeepStrictEqual(given, old), next: { value, stored, step } };
}

function bitsOf({ cell, isListed, next: { value, step } }: ReturnType<typeof moveOf>, kind: number): string {
  const { codec } = cell;
  if (cell.step !== 0 && kind < 2) return signed(nearest(step - cell.step, codec.modulus as number));
  if (kind === 0) return "";
  if (!isListed) return "0";
  if (codec.modulus) return `1${signed(step)}`;
  return `1${codec.edit ? edit(codec, cell.value, value) : whole(codec, value)}`;
}

function nearest(distance: number, modulus: number): number {
  return distance - modulus * Math.ceil(distance / modulus - 0.5);
}

/** Each item's bits, taken from a list of that item alone, less the 8 of its length. */
function itemsOf(codec: Codec, list: unknown): string[] {
  const alone = (items: unknown[]) => items.map((one) => whole(codec, one).slice(8));
  if (list instanceof Map) return alone([...list].map((pair) => new Map([pair])));
  // Only a nullable value can be null, and its codec is the one that takes null for an empty list.
  try {
    whole(codec, null);
    return alone(list === null ? [] : [list]);
  } catch {
    return alone((list as unknown[]).map((item) => [item]));
  }
}

/** Copies each item that the old list has to spare, and sends the rest whole. */
function edit(codec: Codec, from: unknown, to: unknown): string {
  const spare: (string | undefined)[] = itemsOf(codec, from);
  const items = itemsOf(codec, to);
  let bits = signed(items.length - spare.length);
  for (let at = 0, offset = 0, length = 0; at < items.length; at += length) {
    const start = spare.indexOf(items[at]);
    const goesOn = (i: number) => (start < 0 ? !spare.includes(items[at + i]) : spare[start + i] === items[at + i]);
    for (length = 1; at + length < items.length && goesOn(length); ) length++;
    if (start < 0) {
      bits += `0${count(length - 1)}${items.slice(at, at + length).join("")}`;
    } else {
      bits += `1${signed(start - at - offset)}${count(length - 1)}`;
      offset = start - at;
      spare.fill(undefined, start, start + length);
    }
  }
  return bits;
}
