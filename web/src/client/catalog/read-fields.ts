import { describe } from "../fit.ts";
import { label } from "./arguments.ts";
import type { Archetype, Position } from "./catalog.ts";
import { axesOf, type CodecType, positionCodec, velocityCodec } from "./codecs.ts";
import type { Place } from "./place.ts";
import { readCodecAmong, readCodecType } from "./read-codec.ts";
import { type Field, packBits, Section } from "./section.ts";

const MAX_GROUPS = 8;
const MAX_ENUM_NAMES = 65_536;

/** What a field depends on from the rest of its catalog. */
export interface FieldContext {
  readonly frameBytes: number;
  readonly enums: ReadonlyMap<string, readonly string[]>;
}

export function readArchetype(place: Place, idx: number, context: FieldContext): Archetype {
  place.at("idx").oneOf(idx);
  const name = place.at("name").name();
  const path = label(name);
  const groups = readGroups(place, 0);
  const sections = readSections(place.at("fields"), 1 + groups.length, path, context, (field) => {
    if (!field.at("onEnter").isSet) return 1 + groupOf(field, groups);
    field.at("onEnter").oneOf(true);
    field.forbid("group", "together with onEnter");
    return 0;
  });
  const ownerGroups = place.at("owner").isSet ? readOwner(place.at("owner"), path, context) : [];
  place.unique([...sections, ...ownerGroups].flatMap(({ fields }) => fields.map((field) => field.name)));
  const position = place.at("position").isSet ? readPosition(place.at("position"), path, context) : undefined;
  return { idx, name, position, enter: sections[0] as Section, groups: sections.slice(1), ownerGroups };
}

/** The one section of an event or a command. */
export function readMessageSection(place: Place, context: FieldContext): Section {
  return readLoneSection(place.at("fields"), label(place.at("name").name()), context);
}

/** Reads a list of fields that travel together, and belong to no group. */
export function readLoneSection(list: Place, path: string, context: FieldContext): Section {
  const sections = readSections(list, 1, path, context, (field) => {
    for (const key of ["group", "onEnter"]) field.forbid(key, "in an event or a command");
    return 0;
  });
  return sections[0] as Section;
}

function readOwner(owner: Place, path: string, context: FieldContext): Section[] {
  const groups = readGroups(owner, 1);
  return readSections(owner.at("fields"), groups.length, path, context, (field) => {
    field.forbid("onEnter", "in an owner field");
    return groupOf(field, groups);
  });
}

function readGroups(parent: Place, least: number): string[] {
  return parent.at("groups").sorted(parent.at("groups").names(least, MAX_GROUPS));
}

function groupOf(field: Place, groups: readonly string[]): number {
  const group = groups.indexOf(field.at("group").value as string);
  field.at("group").expect(group >= 0, "a declared group");
  return group;
}

function readSections(
  list: Place,
  count: number,
  path: string,
  context: FieldContext,
  sectionOf: (field: Place) => number,
): Section[] {
  const entries = list.items().map((item) => ({ section: sectionOf(item), field: readField(item, context) }));
  list.unique(entries.map(({ field }) => field.name));
  list.ordered(
    entries,
    ({ section, field }) => [section, packBits(field.type) > 0 ? 0 : 1, field.name],
    ({ field }) => describe(field.name),
    "by section, then bool and bits first, then by name",
  );
  return Array.from({ length: count }, (_, index) => {
    const fields = entries.filter(({ section }) => section === index).map(({ field }) => field);
    return new Section(fields, path);
  });
}

function readField(place: Place, { frameBytes, enums }: FieldContext): Field {
  const name = place.at("name").name();
  const codec = place.at("codec");
  const type = readCodecType(codec, frameBytes);
  if (type.t === "vel2" || type.t === "vel3") codec.fail(`is a ${type.t}, which only a position may have`);
  // Exactly the fields of an archetype have one of these keys.
  if (type.t === "list" && (place.at("group").isSet || place.at("onEnter").isSet)) {
    codec.fail("is a list, which only an event or a command may have");
  }
  if (place.at("smoothing").isSet) place.at("smoothing").text();
  const enumNames = place.at("enum").isSet ? readEnum(place.at("enum"), type, enums) : undefined;
  return { name, type, enumNames, json: place.object() };
}

function readEnum(place: Place, { t, n }: CodecType, enums: FieldContext["enums"]): readonly string[] {
  const names = enums.get(place.text()) ?? place.fail(`is ${describe(place.value)}, which is not a declared enum`);
  if (!["bits", "u8", "u16", "varu"].includes(t)) place.fail("needs the codec bits, u8, u16 or varu");
  const room = t === "bits" ? 2 ** n : t === "u8" ? 256 : MAX_ENUM_NAMES;
  if (names.length > room) place.fail(`has ${names.length} names, and its codec has room for ${room}`);
  return names;
}

function readPosition(place: Place, path: string, { frameBytes }: FieldContext): Position {
  const isStatic = place.at("kind").oneOf("motion", "static") === "static";
  if (isStatic) place.forbid("model", "in a static position");
  const model = isStatic ? "static" : place.at("model").oneOf("linear", "none");
  if (model !== "linear") place.forbid("vel", "unless the model is linear");
  const pos = readCodecAmong(place.at("pos"), ["pos2", "pos3"], frameBytes);
  const axes = axesOf(pos.t);
  const vel = model === "linear" ? readCodecAmong(place.at("vel"), [`vel${axes}`], frameBytes) : undefined;
  return { model, axes, pos: positionCodec(pos, `${path}.pos`), vel: vel && velocityCodec(vel, pos, `${path}.vel`) };
}
