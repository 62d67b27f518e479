import { fitBool, fitEnum, fitText, unfit } from "../../fit.ts";
import { fitItems, showItems } from "../../holds.ts";
import type { Fields } from "../../wire.ts";
import { checkedArray, label } from "../arguments.ts";
import { ByteReader, ByteWriter, fromUtf8 } from "../bytes.ts";
import { axesOf, type CodecType } from "../codecs.ts";
import { Place } from "../place.ts";
import { type FieldContext, readLoneSection } from "../read-fields.ts";
import type { Field } from "../section.ts";
import { asItIs, type NumberNotes, numberForm, readNumberNotes, realForm, type Ticks } from "./numbers.ts";
import { RecordForm } from "./records.ts";

const COMPONENTS = ["x", "y", "z", "w"];
const MAX_LIST_ITEMS = 1_000_000;
const MAX_LIST_DEPTH = 32;

/** Turns a codec's value into the one that a page sees, which is the same as on the packed wire, and back. */
export interface Form {
  show(value: unknown): unknown;
  /** Throws `TypeError` for a value that can't be fitted. One that is left out becomes its type's zero. */
  fit(value: unknown): unknown;
}

export type FormContext = FieldContext & Ticks;

/** The form of some fields together. `depth` counts the lists that they are within. */
export function recordForm(fields: readonly Field[], path: string, context: FormContext, depth = 0): RecordForm {
  const leaves = fields.map((field) => ({
    name: field.name,
    form: fieldForm(field, `${path}.${label(field.name)}`, context, depth),
  }));
  return new RecordForm(leaves, path);
}

function fieldForm({ type, enumNames, json }: Field, path: string, context: FormContext, depth: number): Form {
  if (enumNames) {
    return {
      // A server may send a value that has no name.
      show: (index) => enumNames[index as number] ?? index,
      fit: (name = enumNames[0]) => fitEnum(name, enumNames, path),
    };
  }
  const field = new Place(json, path);
  if (type.t === "blob" && field.notes().at("items").isSet) return blobListForm(field.notes(), path, context, depth);
  const form = valueForm(type, readNumberNotes(field), path, context);
  const holds = field.notes().at("holds").value;
  if (type.t !== "list" || holds !== "nullable") return form;
  return {
    show: (items) => showItems(holds, form.show(items) as unknown[]),
    fit: (value) => form.fit(fitItems(holds, value, 1, path)),
  };
}

function valueForm(type: CodecType, notes: NumberNotes, path: string, context: FormContext): Form {
  switch (type.t) {
    case "bool":
      return { show: asItIs, fit: (value = false) => fitBool(value, path) };
    case "str":
      return { show: asItIs, fit: (value = "") => fromUtf8(fitText(value, type.maxBytes, path), path) };
    case "list": {
      const item = valueForm(type.of as CodecType, notes, `${path}[]`, context);
      return {
        show: (items) => (items as unknown[]).map(item.show),
        fit: (value = Array(type.minCount)) => checkedArray(value, type.minCount, type.maxCount, path).map(item.fit),
      };
    }
    case "bytes":
      return { show: asItIs, fit: (value = new Uint8Array()) => padded(value, type.n) };
    case "quat3":
      return vectorForm(4, notes, path);
  }
  if (type.t === "blob" || type.fixedBytes > 0) {
    return { show: asItIs, fit: (value = new Uint8Array(type.fixedBytes)) => value };
  }
  const axes = axesOf(type.t);
  return axes > 1 ? vectorForm(axes, notes, path) : numberForm(type, notes, context, path);
}

/** The game declared only a cap, so fewer bytes are no error. What doesn't fit is left for the codec to refuse. */
function padded(value: unknown, length: number): unknown {
  if (!(value instanceof Uint8Array) || value.length >= length) return value;
  const bytes = new Uint8Array(length);
  bytes.set(value);
  return bytes;
}

function vectorForm(size: number, notes: NumberNotes, path: string): Form {
  const names = COMPONENTS.slice(0, size);
  const axes = names.map((name) => ({ name, form: realForm(notes, `${path}.${name}`) }));
  return {
    show(components) {
      const vector: Fields = {};
      for (const [i, { name, form }] of axes.entries()) vector[name] = form.show((components as number[])[i]);
      return vector;
    },
    fit(value = {}) {
      if (typeof value !== "object" || value === null || Array.isArray(value)) {
        throw unfit(path, value, `an object with ${names.join(", ")}`);
      }
      return axes.map(({ name, form }) => form.fit((value as Fields)[name]));
    },
  };
}

/** A list that the protocol's own codec can't carry: a count, and then a section for each item. */
function blobListForm(notes: Place, path: string, context: FormContext, depth: number): Form {
  if (depth >= MAX_LIST_DEPTH) notes.fail(`is within more than ${MAX_LIST_DEPTH} lists`);
  const maxCount = notes.at("maxCount").isSet ? notes.at("maxCount").integer(0) : 0;
  const holds = notes.at("holds").value;
  const section = readLoneSection(notes.at("items"), path, context);
  const holder = recordForm(section.fields, path, context, depth + 1);
  if (holds === "map")
    notes.at("holds").expect(
      section.fields.some(({ name }) => name === "item.key"),
      "left out unless there is an item.key",
    );
  return {
    show(bytes) {
      const reader = new ByteReader(bytes as Uint8Array, path);
      // An item may take no bytes, so the input's length is no bound.
      const count = reader.length(Math.min(maxCount, MAX_LIST_ITEMS), path);
      const items = reader.repeat(count, () => {
        // A record with nothing in it has no field.
        const { item = {} } = holder.show(section.read(reader));
        return item;
      });
      reader.end();
      return showItems(holds, items);
    },
    fit(value) {
      const items = value === undefined ? [] : fitItems(holds, value, maxCount, path);
      const writer = new ByteWriter();
      writer.varu(items.length);
      for (const item of items) section.write(writer, holder.fit({ item }));
      return writer.finish();
    },
  };
}
