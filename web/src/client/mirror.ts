import { entityTypes, type Outline } from "./schema.ts";
import { type Fields, INSTANCE_KEY, type Key, OWN_PLAYER_KEY, PLAYER, type Update } from "./wire.ts";

export interface MirrorView {
  tick: number;
  readonly instance: Fields;
  me: Fields;
  readonly players: Fields[];
  readonly entities: Record<string, Fields[]>;
}

interface Held {
  readonly type: string;
  readonly object: Fields;
}

/** Told of each object as it enters or leaves, while the view is only part of the way through its update. */
export type Watcher = (what: "appear" | "gone", type: string, object: Fields) => void;

/** A view that updates are applied to in place, so that its arrays and objects keep their identity. */
export class Mirror {
  readonly view: MirrorView;
  readonly #held = new Map<Key, Held>();

  constructor(outline: Outline) {
    const entities = Object.fromEntries(entityTypes(outline).map(({ name }) => [name, []]));
    this.view = { tick: 0, instance: {}, me: {}, players: [], entities };
  }

  object(key: Key): Fields {
    return (key === INSTANCE_KEY ? this.view.instance : this.#held.get(key)?.object) as Fields;
  }

  objectsOf(type: string): Fields[] {
    return (type === PLAYER ? this.view.players : this.view.entities[type]) as Fields[];
  }

  apply(update: Update, watcher?: Watcher): void {
    this.view.tick = Math.max(this.view.tick, update.tick);
    if (update.gone.length > 0) this.#remove(update.gone, watcher);
    for (const { key, type, fields } of update.appear) {
      const object = { ...fields };
      this.#held.set(key, { type, object });
      this.objectsOf(type).push(object);
      if (key === OWN_PLAYER_KEY) this.view.me = object;
      watcher?.("appear", type, object);
    }
    for (const { key, fields } of update.changed) Object.assign(this.object(key), fields);
  }

  #remove(keys: readonly Key[], watcher: Watcher | undefined): void {
    const leaving = new Set<Fields>();
    const types = new Set<string>();
    for (const key of keys) {
      const { type, object } = this.#held.get(key) as Held;
      this.#held.delete(key);
      leaving.add(object);
      types.add(type);
      watcher?.("gone", type, object);
    }
    for (const type of types) {
      const objects = this.objectsOf(type);
      let kept = 0;
      for (const object of objects) if (!leaving.has(object)) objects[kept++] = object;
      objects.length = kept;
    }
  }
}
