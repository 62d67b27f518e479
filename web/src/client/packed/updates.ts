import { type SortedEvents, sortEvents } from "../library.ts";
import { type Fields, INSTANCE_KEY, type Key, OWN_PLAYER_KEY, ProtocolError, type Update } from "../wire.ts";
import { BitReader } from "./bits.ts";
import type { PackedTable, PackedTables } from "./tables.ts";

interface Held {
  readonly key: Key;
  readonly table: PackedTable;
}

const OWN_PLAYER_NET_ID = 1;

/**
 * Turns each connection's updates, which name objects by shifting netIds and count ticks from its own start, into one
 * seat's, which name them by key and keep one clock.
 */
export class UpdateReader {
  /** How far the seat's clock is ahead of this connection's. */
  tickShift = 0;
  readonly #tables: PackedTables;
  /** By netId. An event has a netId for one update, like any other object. */
  #held: Held[];
  /** What the seat still shows from before a drop. It is undefined if there has been no state to show. */
  #stale: Key[] | undefined;
  #nextKey = OWN_PLAYER_KEY + 1;
  /** On this connection's clock. */
  #tick = 0;

  constructor(tables: PackedTables) {
    this.#tables = tables;
    this.#held = [{ key: INSTANCE_KEY, table: tables.instance }];
  }

  /** Begins a connection. `tickShift` stands unless its first state says otherwise. */
  restart(tickShift: number): void {
    if (this.#held.length > 1) this.#stale = shownKeys(this.#held.splice(1).slice(1));
    this.tickShift = tickShift;
    this.#tick = 0;
  }

  /** Returns undefined before the first state. After a throw the netIds are lost, and the reader is of no more use. */
  read(message: Uint8Array): (Update & SortedEvents) | undefined {
    if (this.#held.length > 1) return this.#decode(message);
    const tickBefore = this.#tick;
    let first = this.#decode(message);
    if (first.appear.length === 0) return undefined;
    this.#requireWholeInstance(first.changed);
    if (first.clockZero) {
      // The event that gives the shift comes after the objects whose ticks need it.
      this.tickShift -= first.clockZero;
      this.#tick = tickBefore;
      this.#held.length = 1;
      first = this.#decode(message);
    }
    if (!this.#stale) return first;
    // The seat has its instance and its player already, so those two change where the rest are replaced.
    const changed = [...first.appear.slice(0, 1), ...first.changed].map((each) => ({ ...each, teleported: true }));
    return { ...first, gone: this.#stale, appear: first.appear.slice(1), changed };
  }

  #decode(message: Uint8Array): Update & SortedEvents {
    const reader = new BitReader(message, this.tickShift);
    this.#tick += reader.bits(8);
    const ack = reader.bits(8);
    const gone = this.#readGone(reader);
    const { appear, events } = this.#readAppear(reader);
    const changed = this.#readChanged(reader);
    return { tick: this.#tick + this.tickShift, ack, gone, appear, changed, ...sortEvents(events) };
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
    return shownKeys([...leaving]);
  }

  #readAppear(reader: BitReader): Pick<Update, "appear" | "events"> {
    const appear = [];
    const events = [];
    for (let left = reader.short(); left > 0; left--) {
      const table = this.#readTable(reader);
      const key = this.#held.length === OWN_PLAYER_NET_ID ? OWN_PLAYER_KEY : this.#nextKey++;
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

function shownKeys(held: readonly Held[]): Key[] {
  return held.filter(({ table }) => !table.event).map(({ key }) => key);
}

/** Removes the epoch from some fields, and tells whether it was among them. */
function takeEpoch({ epoch }: PackedTable, fields: Fields): boolean {
  return epoch !== undefined && epoch in fields && delete fields[epoch];
}
