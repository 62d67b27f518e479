import { fitRef, fitText, unfit } from "../fit.ts";
import { member } from "../member.ts";
import type { Field, ValueType } from "../schema.ts";
import { type Fields, ProtocolError } from "../wire.ts";
import { MAX_SHORT } from "./bits.ts";
import { type Codec, type NamedCodec, readValue } from "./codec.ts";
import { listCodec } from "./lists.ts";
import { boolCodec, enumCodec, floatCodec, intCodec, steppedCodec, tickCodec } from "./numbers.ts";

/** A run of named fields: a record, a command's params or an object's state. */
export interface FieldsCodec extends Codec<Fields, Fields> {
  readonly fields: readonly NamedCodec[];
}

const utf8Decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** `path` names the value in errors, as in `steer.turn`. */
export function codecFor(type: ValueType, path: string, isAngle?: boolean): Codec {
  switch (type.type) {
    case "bool":
      return boolCodec(path);
    case "int":
      return intCodec(type.min, type.max, path);
    case "number":
      return type.min === undefined || type.max === undefined
        ? floatCodec(path)
        : steppedCodec(type.min, type.max, type.decimals as number, isAngle, path);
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
      return listCodec(type, codecFor(type.of, type.holds === "nullable" ? path : `${path}[]`, isAngle), path);
    case "record":
      return fieldsCodec(type.fields, path);
  }
}

export function fieldsCodec(declared: readonly Field[], path: string): FieldsCodec {
  const fields = declared.map((field) => ({
    name: field.name,
    codec: codecFor(field, `${path}.${field.name}`, field.as === "angle"),
  }));
  return {
    fields,
    load: (reader) => Object.fromEntries(fields.map(({ name, codec }) => [name, readValue(codec, reader)])),
    show: same,
    write(writer, values) {
      if (fields.length > 0 && (typeof values !== "object" || values === null)) {
        throw unfit(path, values, `an object with ${fields.map(({ name }) => name).join(", ")}`);
      }
      for (const { name, codec } of fields) codec.write(writer, member(values as Fields, name));
    },
  };
}

function stringCodec(maxBytes: number, path: string): Codec<Uint8Array> {
  return {
    load: (reader) => reader.countedBytes(),
    show(bytes) {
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
    load: (reader) => reader.countedBytes(),
    show: same,
    write(writer, value) {
      if (!(value instanceof Uint8Array) || value.length > maxBytes) {
        throw unfit(path, value, `a Uint8Array of at most ${maxBytes} bytes`);
      }
      writer.countedBytes(value);
    },
  };
}

function refCodec(path: string): Codec {
  return {
    load: (reader) => reader.short(),
    show: same,
    write: (writer, value) => writer.short(fitRef(value, MAX_SHORT, path)),
  };
}

function same<Value>(value: Value): Value {
  return value;
}
