import { type Motion, motionOf } from "./blends.ts";
import { Body, type Change } from "./body.ts";
import { entityTypes, type Outline } from "./schema.ts";
import { type Fields, INSTANCE_KEY, type Key, OWN_PLAYER_KEY, PLAYER, type Update } from "./wire.ts";

export interface MirrorView {
  tick: number;
  readonly instance: Fields;
  me: Fields;
  readonly players: Fields[];
  readonly entities: Record<string, Fields[]>;
}

/** Values that are shown in place of the server's, by object. */
export type Layer = Map<Key, Fields>;

/** Told of each object as it enters or leaves, while the view is only part of the way through its update. */
type Watcher = (what: "appear" | "gone", type: string, object: Fields) => void;

/** The type of a body that is in none of a view's lists: the instance, and a spectator's own player. */
const UNLISTED = "";

/** A view that updates are applied to in place, so that its arrays and objects keep their identity. */
export class Mirror {
  readonly view: MirrorView = { tick: 0, instance: {}, me: {}, players: [], entities: {} };
  readonly bodies = new Map<Key, Body>();
  readonly motions = new Map<string, Motion>();
  readonly tickRate: number;
  /** Set once the page may be listening. */
  watcher: Watcher | undefined;
  readonly #spectating: boolean;
  readonly #isSampled: boolean;
  #layers: readonly Layer[] = [];

  /** `isSampled` says that the view is drawn in every frame, and not once for each update. */
  constructor(outline: Outline, spectating: boolean, isSampled: boolean) {
    this.tickRate = outline.tickRate;
    this.#spectating = spectating;
    this.#isSampled = isSampled;
    this.motions.set(PLAYER, motionOf([...outline.player, ...outline.owner]));
    for (const { name, fields } of entityTypes(outline)) {
      this.motions.set(name, motionOf(fields));
      this.view.entities[name] = [];
    }
    this.bodies.set(
      INSTANCE_KEY,
      new Body(UNLISTED, motionOf(outline.instance), this.tickRate, isSampled, this.view.instance),
    );
  }

  objectsOf(type: string): Fields[] {
    return (type === PLAYER ? this.view.players : this.view.entities[type]) as Fields[];
  }

  /** Shows an update at once, and returns it in the form that another view's `apply` takes. */
  receive(update: Update): Update<Change> {
    this.apply({ ...update, changed: [] });
    const changed = update.changed.map((each) => (this.bodies.get(each.key) as Body).receive(each, update.tick));
    this.draw([]);
    return { ...update, changed };
  }

  /** Positions are not right until the next `draw`. */
  apply({ tick, gone, appear, changed }: Update<Change>): void {
    this.view.tick = Math.max(this.view.tick, tick);
    this.remove(gone);
    for (const appearance of appear) this.add(appearance, tick);
    for (const change of changed) this.bodies.get(change.key)?.settle(change, tick);
  }

  /** Adds an object, unless it is there. If a guessed one has its key, the page keeps that one's object. */
  add({ key, type, fields }: Update["appear"][number], tick: number, leadTicks?: number): void {
    const guessed = this.bodies.get(key);
    if (guessed && guessed.leadTicks === undefined) return;
    const isListed = key !== OWN_PLAYER_KEY || !this.#spectating;
    const motion = this.motions.get(type) as Motion;
    const body = new Body(isListed ? type : UNLISTED, motion, this.tickRate, this.#isSampled, guessed?.object);
    guessed?.place(this.view.tick, true);
    const shown = { ...body.object };
    body.leadTicks = leadTicks;
    body.receive({ key, fields }, tick);
    this.bodies.set(key, body);
    if (key === OWN_PLAYER_KEY) this.view.me = body.object;
    if (guessed) {
      body.succeed(guessed, shown, this.view.tick);
    } else if (isListed) {
      this.objectsOf(type).push(body.object);
      this.watcher?.("appear", type, body.object);
    }
  }

  remove(keys: readonly Key[]): void {
    if (keys.length === 0) return;
    const leaving = new Set<Fields>();
    for (const key of keys) {
      const { type, object } = this.bodies.get(key) as Body;
      this.bodies.delete(key);
      leaving.add(object);
      this.watcher?.("gone", type, object);
    }
    for (const type of this.motions.keys()) {
      const objects = this.objectsOf(type);
      let kept = 0;
      for (const object of objects) if (!leaving.has(object)) objects[kept++] = object;
      objects.length = kept;
    }
  }

  /** Puts every object where it is at the view's tick, and then covers it with `layers`, the last on top. */
  draw(layers: readonly Layer[]): void {
    const { tick } = this.view;
    this.#eachCovered((body, fields) => body.uncover(fields));
    this.bodies.forEach((body) => {
      body.place(tick);
    });
    this.#layers = layers;
    this.#eachCovered((body, fields) => {
      Object.assign(body.object, fields);
      if (body.leadTicks !== undefined) body.place(tick, true);
    });
  }

  #eachCovered(visit: (body: Body, fields: Fields) => void): void {
    for (const layer of this.#layers) {
      for (const [key, fields] of layer) {
        const body = this.bodies.get(key);
        if (body) visit(body, fields);
      }
    }
  }
}
