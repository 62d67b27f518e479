import { type Fields, INSTANCE_KEY, type Key, OWN_PLAYER_KEY, ProtocolError, type Update } from "../wire.ts";
import { BitReader } from "./bits.ts";
import type { PackedTable, PackedTables } from "./tables.ts";

interface Held {
  readonly key: Key;
  readonly table: PackedTable;
}

const OWN_PLAYER_NET_ID = 1;

/** Turns one connection's updates, which name objects by shifting netIds, into updates that name them by key. */
export class UpdateReader {
  readonly #tables: PackedTables;
  /** By netId. An event has a netId for one update, like any other object. */
  #held: Held[];
  #nextKey = OWN_PLAYER_KEY;
  #tick = 0;

  constructor(tables: PackedTables) {
    this.#tables = tables;
    this.#held = [{ key: INSTANCE_KEY, table: tables.instance }];
  }

  /** After a throw the netIds are lost, and the reader can't be used again. */
  read(message: Uint8Array): Update {
    const reader = new BitReader(message);
    const wasEmpty = this.#held.length === 1;
    this.#tick += reader.bits(8);
    const ack = reader.bits(8);
    const gone = this.#readGone(reader);
    const { appear, events } = this.#readAppear(reader);
    const changed = this.#readChanged(reader);
    if (wasEmpty && appear.length > 0) this.#requireWholeInstance(changed);
    return { tick: this.#tick, ack, gone, appear, changed, events };
  }

  #readGone(reader: BitReader): Key[] {
    const count = reader.short();
    if (count === 0) return [];
    const leaving = new Set<Held>();
    while (leaving.size < count) {
      const netId = reader.index(this.#held.length, "a gone netId");
      const held = this.#held[netId] as Held;
      if (netId <= OWN_PLAYER_NET_ID) throw new ProtocolError(`netId ${netId} is gone, but it can never leave`);
      if (leaving.has(held)) throw new ProtocolError(`netId ${netId} is gone twice`);
      leaving.add(held);
    }
    this.#held = this.#held.filter((held) => !leaving.has(held));
    return [...leaving].filter(({ table }) => !table.event).map(({ key }) => key);
  }

  #readAppear(reader: BitReader): Pick<Update, "appear" | "events"> {
    const appear = [];
    const events = [];
    for (let left = reader.short(); left > 0; left--) {
      const table = this.#readTable(reader);
      const key = this.#nextKey++;
      const fields = table.codec.read(reader);
      takeEpoch(table, fields);
      this.#held.push({ key, table });
      if (table.event) events.push({ type: table.name, fields });
      else appear.push({ key, type: table.name, fields });
    }
    return { appear, events };
  }

  #readTable(reader: BitReader): PackedTable {
    const { entities, player, ownPlayer } = this.#tables;
    const isOwnPlayer = this.#held.length === OWN_PLAYER_NET_ID;
    if (reader.bits(1) === 0) return isOwnPlayer ? ownPlayer : player;
    if (isOwnPlayer) throw new ProtocolError("an entity appears before the viewer's own player");
    return entities[reader.index(entities.length, "an entity type")] as PackedTable;
  }

  #readChanged(reader: BitReader): Update["changed"] {
    const changed = [];
    let lastNetId = -1;
    while (!reader.atPadding()) {
      const netId = reader.index(this.#held.length, "a changed netId");
      const { key, table } = this.#held[netId] as Held;
      const masked = table.codec.fields.filter(() => reader.bits(1) === 1);
      if (masked.length === 0) throw new ProtocolError(`netId ${netId} changes with an empty mask`);
      if (netId <= lastNetId) throw new ProtocolError(`netId ${netId} changes after netId ${lastNetId}`);
      lastNetId = netId;
      const fields: Fields = {};
      for (const { name, codec } of masked) fields[name] = codec.read(reader);
      if (!table.event) changed.push({ key, fields, teleported: takeEpoch(table, fields) });
    }
    return changed;
  }

  #requireWholeInstance([first]: Update["changed"]): void {
    const listed = first?.key === INSTANCE_KEY ? first.fields : {};
    const missing = this.#tables.instance.codec.fields.find(({ name }) => !Object.hasOwn(listed, name));
    if (missing) throw new ProtocolError(`the first state lacks instance.${missing.name}`);
  }
}

/** Removes the epoch from some fields, and tells whether it was among them. */
function takeEpoch({ epoch }: PackedTable, fields: Fields): boolean {
  return epoch !== undefined && epoch in fields && delete fields[epoch];
}
