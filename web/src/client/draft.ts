import { copy, isSame } from "./content.ts";
import { member } from "./member.ts";
import type { Layer, Mirror, MirrorView } from "./mirror.ts";
import { known } from "./schema.ts";
import { type Fields, INSTANCE_KEY, type Key, OWN_PLAYER_KEY, PLAYER } from "./wire.ts";

export interface DraftView extends Omit<MirrorView, "players" | "entities"> {
  readonly players: readonly Fields[];
  readonly entities: Record<string, readonly Fields[]>;
  spawn(type: string, fields: Fields): Fields;
}

/** A guessed object. Its key is negative, which no real one's is. */
export interface Spawn {
  readonly key: Key;
  readonly type: string;
  readonly fields: Fields;
}

/** What one run of a guess did. */
export interface Effect {
  readonly writes: Layer;
  readonly spawns: Spawn[];
}

/** The newest state as guesses see it. What they write goes into a layer, and never into the state. */
export class Draft {
  /** What the guesses that were kept have written. */
  writes: Layer = new Map();
  readonly #latest: Mirror;
  readonly #proxies = new WeakMap<Fields, Fields>();
  readonly #lists = new Map<string, readonly Fields[]>();
  #spawns: Spawn[] = [];
  #running: Effect = { writes: new Map(), spawns: [] };
  /** The lists, maps and records that the running guess was given copies of, in case it writes into them. */
  #lent: [written: Fields, name: string, original: unknown][] = [];
  #nextKey = -1;

  constructor(latest: Mirror) {
    this.#latest = latest;
  }

  reset(): void {
    this.writes = new Map();
    this.#spawns = [];
    this.#lists.clear();
  }

  /** Changes nothing until its effect is kept. `earlier` are the spawns of its last run, whose keys it reuses. */
  run(guess: (view: DraftView) => void, tick: number, earlier: readonly Spawn[]): Effect {
    const effect: Effect = { writes: new Map(), spawns: [] };
    const { instance, me, entities } = this.#latest.view;
    const list = (type: string) => this.#list(type);
    this.#running = effect;
    try {
      guess({
        tick,
        instance: this.#proxy(INSTANCE_KEY, instance),
        me: this.#proxy(OWN_PLAYER_KEY, me),
        get players() {
          return list(PLAYER);
        },
        entities: new Proxy(entities, { get: (_, type: string) => entities[type] && list(type), set: refuse }),
        spawn: (type, given) => {
          const same = earlier[effect.spawns.length];
          const key = same?.type === type ? same.key : this.#nextKey--;
          const fields = copy(given);
          effect.spawns.push({ key, type: known(type, Object.keys(entities), "entity type"), fields });
          effect.writes.set(key, fields);
          return this.#proxy(key, fields);
        },
      });
      for (const [written, name, original] of this.#lent) {
        if (isSame(written[name], original)) delete written[name];
      }
      // What it wrote may hold a proxy or an object of the page's. A value that can't be copied is the guess's error.
      for (const fields of effect.writes.values()) Object.assign(fields, copy(fields));
      return effect;
    } finally {
      // A guess that has kept hold of its view writes to nothing from now on.
      this.#running = { writes: new Map(), spawns: [] };
      this.#lent = [];
    }
  }

  keep({ writes, spawns }: Effect): void {
    for (const [key, fields] of writes) this.writes.set(key, { ...this.writes.get(key), ...fields });
    this.#spawns.push(...spawns);
  }

  #list(type: string): readonly Fields[] {
    let real = this.#lists.get(type);
    if (!real) {
      const bodies = [...this.#latest.bodies].filter(([, body]) => body.type === type);
      real = Object.freeze(bodies.map(([key, { object }]) => this.#proxy(key, object)));
      this.#lists.set(type, real);
    }
    const guessed = [...this.#spawns, ...this.#running.spawns].filter((spawn) => spawn.type === type);
    return guessed.length > 0 ? [...real, ...guessed.map(({ key, fields }) => this.#proxy(key, fields))] : real;
  }

  #proxy(key: Key, object: Fields): Fields {
    const write = (name: string, value: unknown) => {
      const written = this.#running.writes.get(key) ?? {};
      written[name] = value;
      this.#running.writes.set(key, written);
      return written;
    };
    const read = (name: string) => {
      const own = member(this.#running.writes.get(key), name);
      if (own !== undefined) return own;
      // Not `??`: a guess may have written null.
      const earlier = member(this.writes.get(key), name);
      const value = earlier === undefined ? object[name] : earlier;
      if (typeof value !== "object" || value === null) return value;
      const written = write(name, copy(value));
      this.#lent.push([written, name, value]);
      return written[name];
    };
    const proxy =
      this.#proxies.get(object) ??
      new Proxy(object, {
        get: (_, name: string) => read(name),
        set: (_, name: string, value) => !!write(name, value),
        defineProperty: refuse,
        deleteProperty: refuse,
      });
    this.#proxies.set(object, proxy);
    return proxy;
  }
}

function refuse(): boolean {
  return false;
}
