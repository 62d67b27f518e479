import { unfit } from "../../fit.ts";
import { member } from "../../member.ts";
import { type Fields, ProtocolError } from "../../wire.ts";
import { label } from "../arguments.ts";
import { newFields } from "../section.ts";
import type { Form } from "./forms.ts";

const MAX_DEPTH = 32;

/** One of the catalog's fields, under its whole dotted name. */
interface Leaf {
  readonly name: string;
  readonly form: Form;
}

interface Member {
  readonly name: string;
  readonly leaves: readonly Leaf[];
  /** Undefined if the member is its one leaf. */
  readonly record: RecordForm | undefined;
}

/** Nests the fields `outer.inner` into records for a page, and flattens a page's records again. */
export class RecordForm {
  readonly #members: readonly Member[];
  readonly #path: string;

  /** The leaves' names all have the same first `depth` parts. */
  constructor(leaves: readonly Leaf[], path: string, depth = 0) {
    if (depth > MAX_DEPTH) throw new ProtocolError(`${path} is within more than ${MAX_DEPTH} records`);
    const byName = new Map<string, Leaf[]>();
    for (const leaf of leaves) {
      const name = leaf.name.split(".")[depth] as string;
      byName.set(name, [...(byName.get(name) ?? []), leaf]);
    }
    this.#path = path;
    this.#members = Array.from(byName, ([name, own]) => {
      const inner = `${path}.${label(name)}`;
      const isValue = own.some((leaf) => leaf.name.split(".").length === depth + 1);
      if (isValue && own.length > 1) throw new ProtocolError(`${inner} is both a value and a record`);
      return { name, leaves: own, record: isValue ? undefined : new RecordForm(own, inner, depth + 1) };
    });
  }

  get members(): readonly { readonly name: string }[] {
    return this.#members;
  }

  /** Gives each member that has a leaf among `news`. A record is always given whole. */
  show(flat: Fields, news = flat): Fields {
    const shown: Fields = {};
    for (const { name, leaves, record } of this.#members) {
      if (!leaves.some((leaf) => Object.hasOwn(news, leaf.name))) continue;
      const leaf = leaves[0] as Leaf;
      shown[name] = record ? record.show(flat) : leaf.form.show(flat[leaf.name]);
    }
    return shown;
  }

  /** Drops what the catalog lacks, and takes what is left out as zero. So a client outlives changes to a command. */
  fit(values: unknown = {}, flat = newFields()): Fields {
    if (this.#members.length > 0 && (typeof values !== "object" || values === null)) {
      throw unfit(this.#path, values, `an object with ${this.#members.map(({ name }) => label(name)).join(", ")}`);
    }
    for (const { name, leaves, record } of this.#members) {
      const value = member(values as Fields, name);
      const leaf = leaves[0] as Leaf;
      if (record) record.fit(value, flat);
      else flat[leaf.name] = leaf.form.fit(value);
    }
    return flat;
  }
}
