import { type Motion, motionOf } from "../../blends.ts";
import { isLibraryEvent } from "../../library.ts";
import type { Hint, Outline } from "../../schema.ts";
import { PLAYER, ProtocolError } from "../../wire.ts";
import { label } from "../arguments.ts";
import type { Archetype, Catalog, EventType } from "../catalog.ts";
import { Place } from "../place.ts";
import type { Field, Section } from "../section.ts";
import { type FormContext, recordForm } from "./forms.ts";
import { readNumberNotes, type Ticks } from "./numbers.ts";
import type { RecordForm } from "./records.ts";

export const INSTANCE = "instance";
export const INSTANCE_ID = "tickwire:instanceId";
export const CLIENT_REGION = "ClientRegion";

const AXES = ["x", "y", "z"];
const FORMULA_ROLES: readonly unknown[] = ["vx", "vy", "vz", "since"];

/** How one archetype's entities are shown. */
export interface ObjectLayout {
  readonly form: RecordForm;
  /** The game's name for each axis of the position, and whether it is an int. */
  readonly axes: readonly { readonly name: string; readonly whole: boolean }[];
  /** Whether the netId is shown as `id`, which it is unless the game has taken that name. */
  readonly showsId: boolean;
  readonly hints: readonly Hint[];
  readonly motion: Motion;
}

/** A catalog as the game that a page sees, for one session. Throws `ProtocolError` if it isn't one. */
export class Layout {
  readonly catalog: Catalog;
  readonly firstTick: number;
  readonly outline: Outline;
  /** By archetype index. */
  readonly objects: readonly ObjectLayout[];
  readonly owner: RecordForm;
  readonly events: ReadonlyMap<EventType, RecordForm>;
  readonly commands: ReadonlyMap<string, RecordForm>;
  /** By grid index. A grid with no name goes by its index. */
  readonly gridNames: readonly string[];

  constructor(catalog: Catalog, ticks: Ticks) {
    const player = catalog.archetypes.find(({ name }) => name === PLAYER);
    if (!player) throw new ProtocolError(`the catalog has no archetype "${PLAYER}", so it is not a Tickwire game's`);
    const context = { frameBytes: catalog.frameBytes, enums: catalog.enums, ...ticks };
    const root = new Place(catalog.json, "catalog");
    const places = root.at("archetypes").items();
    const formOf = (name: string, { fields }: Section) => recordForm(fields, label(name), context);

    this.catalog = catalog;
    this.firstTick = ticks.firstTick;
    this.objects = catalog.archetypes.map((type) => objectLayout(type, places[type.idx] as Place, context));
    this.owner = recordForm(fieldsOf(player.ownerGroups), PLAYER, context);
    this.events = new Map([...catalog.events.values()].map((type) => [type, formOf(type.name, type.section)]));
    this.commands = new Map([...catalog.commands].map(([name, { section }]) => [name, formOf(name, section)]));
    this.gridNames = root.at("grids").items().map(gridName);
    this.outline = outlineOf(catalog, this.objects, player, root.at("tick").notes().at("sendHz"));
  }
}

function outlineOf(catalog: Catalog, objects: readonly ObjectLayout[], player: Archetype, sendHz: Place): Outline {
  const tables = catalog.archetypes.map(({ name, idx }) => ({ name, fields: (objects[idx] as ObjectLayout).hints }));
  const hintsOf = (type: string) => tables.find(({ name }) => name === type)?.fields ?? [];
  const events = [...catalog.events.values()].filter(({ name }) => !isLibraryEvent(name));
  const tickRate = rateOf(catalog.periodUs);
  return {
    tickRate,
    sendRate: sendHz.isSet ? sendHz.positiveReal() : tickRate,
    instance: hintsOf(INSTANCE),
    player: hintsOf(PLAYER),
    owner: turnHints(fieldsOf(player.ownerGroups)),
    entities: [
      ...tables.filter(({ name }) => name !== INSTANCE && name !== PLAYER),
      ...events.map(({ name }) => ({ name, fields: [], event: true })),
    ],
    commands: [...catalog.commands.values()].filter(({ name }) => name !== CLIENT_REGION),
  };
}

function objectLayout({ name, position, enter, groups, ownerGroups }: Archetype, place: Place, context: FormContext) {
  const fields = fieldsOf([enter, ...groups]).filter((field) => field.name !== INSTANCE_ID);
  const axes = position ? readAxes(place.at("position").notes().at("axes"), position.axes) : [];
  const coordinates = axes.map((axis, i): Hint => ({ name: axis.name, type: "number", as: AXES[i] as string }));
  const hints = [...coordinates, ...turnHints(fields), ...formulaHints(fields)];
  return {
    form: recordForm(fields, label(name), context),
    axes,
    showsId: ![...fields, ...fieldsOf(ownerGroups), ...axes].some((each) => /^id(\.|$)/.test(each.name)),
    hints,
    motion: motionOf(hints),
  };
}

function readAxes(list: Place, count: number): ObjectLayout["axes"] {
  if (!list.isSet) return AXES.slice(0, count).map((name) => ({ name, whole: false }));
  return list.items(count, count).map((axis) => ({ name: axis.at("name").name(), whole: axis.at("whole").isSet }));
}

/** What is within a record is not blended. */
function outermost(fields: readonly Field[]): Field[] {
  return fields.filter(({ name }) => !name.includes("."));
}

function turnHints(fields: readonly Field[]): Hint[] {
  return outermost(fields).flatMap(({ name, type, json }): Hint[] => {
    if (type.t === "quat3") return [{ name, type: "record", as: "quat" }];
    const { isAngle, range } = readNumberNotes(new Place(json, label(name)));
    return isAngle ? [{ name, type: "number", as: "angle", ...range }] : [];
  });
}

/** `smoothing` is free text, so it tells of a formula only where its `since` is one of Tickwire's ticks. */
function formulaHints(fields: readonly Field[]): Hint[] {
  const hints = outermost(fields).flatMap(({ name, json }) => {
    const field = new Place(json, label(name));
    const as = field.at("smoothing").value as string;
    const fits = FORMULA_ROLES.includes(as) && (as === "since") === readNumberNotes(field).isTick;
    return fits ? [{ name, type: "number", as } as const] : [];
  });
  return hints.some(({ as }) => as === "since") ? hints : [];
}

function gridName(grid: Place, idx: number): string {
  const name = grid.notes().at("name");
  return name.isSet ? name.name() : String(idx);
}

function fieldsOf(sections: readonly Section[]): Field[] {
  return sections.flatMap(({ fields }) => fields);
}

/** A period is in whole microseconds, so 16,667 stands for 60 Hz. */
function rateOf(periodUs: number): number {
  const rate = 1e6 / periodUs;
  return Math.abs(1e6 / Math.round(rate) - periodUs) < 1 ? Math.round(rate) : rate;
}
