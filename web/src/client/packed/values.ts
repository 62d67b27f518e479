import { fitBool, fitEnum, fitText, unfit } from "../fit.ts";
import { fitItems, showItems } from "../holds.ts";
import { member } from "../member.ts";
import type { Field, ValueType } from "../schema.ts";
import { type Fields, ProtocolError } from "../wire.ts";
import { width } from "./bits.ts";
import type { Codec } from "./codec.ts";
import { floatCodec, intCodec, refCodec, steppedCodec, tickCodec } from "./numbers.ts";

/** A run of named fields: a record, a command's params or an object's state. */
export interface FieldsCodec extends Codec<Fields> {
  readonly fields: readonly { readonly name: string; readonly codec: Codec }[];
}

// A server may raise its caps without changing the hash, so a reader has this bound in their place.
const MAX_LIST_ITEMS = 1_000_000;

const utf8Decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** `path` names the value in errors, as in `steer.turn`. */
export function codecFor(type: ValueType, path: string, isAngle = false): Codec {
  switch (type.type) {
    case "bool":
      return boolCodec(path);
    case "int":
      return intCodec(type.min, type.max, path);
    case "number":
      return type.min === undefined || type.max === undefined
        ? floatCodec(path)
        : steppedCodec(type.min, type.max, type.decimals ?? 0, isAngle, path);
    case "tick":
      return tickCodec(path);
    case "ref":
      return refCodec(path);
    case "enum":
      return enumCodec(type.values, path);
    case "string":
      return stringCodec(type.maxBytes, path);
    case "bytes":
      return bytesCodec(type.maxBytes, path);
    case "list":
      return listCodec(type, path, isAngle);
    case "record":
      return fieldsCodec(type.fields, path);
    default:
      throw new Error(`${path} has the unknown type "${(type as ValueType).type}". Generate the client again.`);
  }
}

export function fieldsCodec(declared: readonly Field[], path: string): FieldsCodec {
  const fields = declared.map((field) => ({
    name: field.name,
    codec: codecFor(field, `${path}.${field.name}`, field.as === "angle"),
  }));
  return {
    fields,
    read(reader) {
      const values: Fields = {};
      for (const { name, codec } of fields) values[name] = codec.read(reader);
      return values;
    },
    write(writer, values) {
      if (fields.length > 0 && (typeof values !== "object" || values === null)) {
        throw unfit(path, values, `an object with ${fields.map(({ name }) => name).join(", ")}`);
      }
      for (const { name, codec } of fields) codec.write(writer, member(values as Fields, name));
    },
  };
}

function boolCodec(path: string): Codec {
  return {
    read: (reader) => reader.bits(1) === 1,
    write: (writer, value) => writer.bits(Number(fitBool(value, path)), 1),
  };
}

function enumCodec(names: readonly string[], path: string): Codec {
  return {
    read: (reader) => names[reader.index(names.length, path)],
    write: (writer, value) => writer.bits(fitEnum(value, names, path), width(names.length)),
  };
}

function stringCodec(maxBytes: number, path: string): Codec {
  return {
    read(reader) {
      const bytes = reader.countedBytes();
      try {
        return utf8Decoder.decode(bytes);
      } catch {
        throw new ProtocolError(`${path} is not valid UTF-8`);
      }
    },
    write: (writer, value) => writer.countedBytes(fitText(value, maxBytes, path)),
  };
}

function bytesCodec(maxBytes: number, path: string): Codec {
  return {
    read: (reader) => reader.countedBytes(),
    write(writer, value) {
      if (!(value instanceof Uint8Array) || value.length > maxBytes) {
        throw unfit(path, value, `a Uint8Array of at most ${maxBytes} bytes`);
      }
      writer.countedBytes(value);
    },
  };
}

function listCodec({ of, maxItems, holds }: ValueType & { type: "list" }, path: string, isAngle: boolean): Codec {
  const item = codecFor(of, holds === "nullable" ? path : `${path}[]`, isAngle);
  return {
    read(reader) {
      const count = reader.short();
      if (count + reader.zeroWidthItems > MAX_LIST_ITEMS) {
        throw new ProtocolError(`${path} goes over ${MAX_LIST_ITEMS} items`);
      }
      const bitsBefore = reader.bitsLeft;
      const items: unknown[] = [];
      while (items.length < count) items.push(item.read(reader));
      if (reader.bitsLeft === bitsBefore) reader.zeroWidthItems += count;
      return showItems(holds, items);
    },
    write(writer, value) {
      const items = fitItems(holds, value, maxItems, path);
      writer.short(items.length);
      for (const each of items) item.write(writer, each);
    },
  };
}
