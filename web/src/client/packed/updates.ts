import { type SortedEvents, sortEvents } from "../library.ts";
import { type Fields, INSTANCE_KEY, type Key, OWN_PLAYER_KEY, ProtocolError, type Update } from "../wire.ts";
import { BitReader, below } from "./bits.ts";
import { Cell, ON_COURSE, WHOLE } from "./cells.ts";
import type { PackedTable, PackedTables } from "./tables.ts";

interface Held {
  readonly key: Key;
  readonly table: PackedTable;
  readonly root: Cell;
}

const OWN_PLAYER_NET_ID = 1;
const MAX_LOW_BITS = 30;
const ACKS = 256;

/**
 * Turns each connection's updates, which name objects by shifting netIds and count ticks from its own start, into one
 * seat's, which name them by key and keep one clock.
 */
export class UpdateReader {
  /** How far the seat's clock is ahead of this connection's. */
  tickShift = 0;
  readonly #tables: PackedTables;
  /** By netId. From a drop until the next connection's first update, they are what the seat still shows. */
  #held: Held[] = [];
  #isFirst = true;
  #nextKey = OWN_PLAYER_KEY + 1;
  /** On this connection's clock. */
  #tick = 0;
  #ack = 0;

  constructor(tables: PackedTables) {
    this.#tables = tables;
  }

  /** Begins a connection. After a `resume`, its first update says what `tickShift` is. */
  restart(): void {
    this.#isFirst = true;
  }

  /** After a throw the netIds are lost, and the reader is of no more use. */
  read(message: Uint8Array): Update & SortedEvents {
    if (!this.#isFirst) return this.#decode(message);
    const stale = this.#held.map(({ key }) => key);
    let first = this.#decode(message);
    if (first.clockZero) {
      // The event that gives the shift comes after the objects whose ticks need it.
      this.tickShift -= first.clockZero;
      first = this.#decode(message);
    }
    this.#isFirst = false;
    const listed = first.changed.find(({ key }) => key === INSTANCE_KEY)?.fields ?? {};
    requireOfFirst(first.appear.length > 0 && Object.keys(listed).length === this.#tables.instance.codec.fields.length);
    if (stale.length === 0) return first;
    // The seat has its instance and its player already, so those two change where the rest are replaced.
    const changed = [...first.appear.slice(0, 1), ...first.changed].map((each) => ({ ...each, teleported: true }));
    return { ...first, gone: stale.slice(OWN_PLAYER_NET_ID + 1), appear: first.appear.slice(1), changed };
  }

  #decode(message: Uint8Array): Update & SortedEvents {
    const reader = new BitReader(message, this.tickShift);
    if (this.#isFirst) {
      const table = this.#tables.instance;
      this.#held = [{ key: INSTANCE_KEY, table, root: new Cell(table) }];
      this.#tick = this.#ack = 0;
    }
    this.#tick += reader.count();
    this.#ack = (this.#ack + below(ACKS, reader.count(), "the ack's advance")) % ACKS;
    const gone = this.#readGone(reader);
    const { appear, events } = this.#readAppear(reader);
    const changed = this.#readChanged(reader);
    return { tick: this.#tick + this.tickShift, ack: this.#ack, gone, appear, changed, ...sortEvents(events) };
  }

  #readGone(reader: BitReader): Key[] {
    const leaving = new Set<Key>();
    for (let left = reader.count(); left > 0; left--) {
      const netId = reader.index(this.#held.length, "a gone netId");
      const { key } = this.#held[netId] as Held;
      if (netId <= OWN_PLAYER_NET_ID || leaving.has(key)) throw new ProtocolError(`netId ${netId} can't be gone`);
      leaving.add(key);
    }
    if (leaving.size > 0) this.#held = this.#held.filter(({ key }) => !leaving.has(key));
    return [...leaving];
  }

  #readAppear(reader: BitReader): Pick<Update, "appear" | "events"> {
    const { entities, player, ownPlayer } = this.#tables;
    const appear = [];
    const events = [];
    for (let left = reader.count(); left > 0; left--) {
      const isOwnPlayer = this.#held.length === OWN_PLAYER_NET_ID;
      const isEntity = reader.bits(1);
      requireOfFirst(!(isEntity && isOwnPlayer));
      const table = isEntity
        ? (entities[reader.index(entities.length, "an entity type")] as PackedTable)
        : isOwnPlayer
          ? ownPlayer
          : player;
      const root = new Cell(table);
      root.advance(reader, WHOLE);
      const fields = root.show(reader) as Fields;
      takeEpoch(table, fields);
      if (table.event) {
        events.push({ type: table.name, fields });
      } else {
        const key = isOwnPlayer ? OWN_PLAYER_KEY : this.#nextKey++;
        this.#held.push({ key, table, root });
        appear.push({ key, type: table.name, fields });
      }
    }
    return { appear, events };
  }

  #readChanged(reader: BitReader): Update["changed"] {
    const changed = [];
    const lowBits = reader.atPadding() ? 0 : below(MAX_LOW_BITS + 1, reader.count(), "k");
    for (let netId = 0; !reader.atPadding(); netId++) {
      let kind = ON_COURSE;
      if (!reader.bits(1)) {
        netId += reader.count() * (1 << lowBits) + reader.bits(lowBits);
        kind = reader.bits(2);
      }
      const { key, table, root } = this.#held[below(this.#held.length, netId, "a changed netId")] as Held;
      if (this.#isFirst && key === INSTANCE_KEY) requireOfFirst(kind === WHOLE);
      const fields = root.readEntry(reader, kind);
      changed.push({ key, fields, teleported: takeEpoch(table, fields) });
    }
    return changed;
  }
}

function requireOfFirst(holds: boolean): void {
  if (!holds) throw new ProtocolError("the first state lacks the instance or the player");
}

/** Removes the epoch from some fields, and tells whether it was among them. */
function takeEpoch({ epoch }: PackedTable, fields: Fields): boolean {
  return epoch in fields && delete fields[epoch];
}
