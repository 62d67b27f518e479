import type { Debug } from "../../api.ts";
import { sortEvents } from "../../library.ts";
import { type Fields, INSTANCE_KEY, type Key, OWN_PLAYER_KEY, PLAYER, ProtocolError, type Update } from "../../wire.ts";
import { type Frame, FrameFlag } from "../frame.ts";
import type { CatalogMirror, Entity, MirrorWatcher } from "../mirror.ts";
import { MotionSampler, type Track, ticksBetween } from "../motion.ts";
import { newFields } from "../section.ts";
import { eventsOf } from "./events.ts";
import { INSTANCE, INSTANCE_ID, type Layout, type ObjectLayout } from "./layout.ts";
import { showDebug } from "./show-debug.ts";

const NOTHING = Object.freeze(newFields());

/** An object that the page has been told of. */
interface Shown {
  readonly key: Key;
  epoch: number;
}

type Draft = { [List in "gone" | "appear" | "changed" | "events"]: Update[List][number][] };

/** Applies one session's frames to its mirror, and turns them into updates. */
export class UpdateMaker {
  instanceId = 0;
  /** The seq of this page's first command. A reloaded page numbers on from the last one's. */
  firstSeq = 1;
  readonly debug: Debug = {};
  readonly #layout: Layout;
  readonly #mirror: CatalogMirror;
  readonly #sampler = new MotionSampler();
  readonly #shown = new Map<Entity, Shown>();
  /** These two outlast the entities that stand for them, which a RESET replaces. */
  readonly #instance: Shown = { key: INSTANCE_KEY, epoch: 0 };
  readonly #own: Shown = { key: OWN_PLAYER_KEY, epoch: 0 };
  /** The fields that have come since the last update, and for an entity that has entered, all of them. */
  readonly #news = new Map<Entity, Fields>();
  /** The entities whose position may differ from the one that was last shown. */
  readonly #moving = new Set<Entity>();
  #ownerNews = newFields();
  #draft = newDraft();
  #ownNetId: number | undefined;
  /** What the connection has yet to bring: any frame, or the rest of its first state. */
  #awaited: "frame" | "state" | undefined = "frame";
  #nextKey = OWN_PLAYER_KEY + 1;
  #tick = 0;
  #ack = 0;

  constructor(layout: Layout, mirror: CatalogMirror) {
    this.#layout = layout;
    this.#mirror = mirror;
  }

  /** Begins another connection. */
  restart(): void {
    this.#awaited = "frame";
  }

  /** Returns undefined until the instance, the session's player and SELF have all come. */
  apply(frame: Frame): Update | undefined {
    const mirror = this.#mirror;
    // Every connection starts empty, whether or not its first frame says so.
    mirror.apply(this.#awaited === "frame" ? { ...frame, flags: frame.flags | FrameFlag.reset } : frame, this.#watcher);
    for (const event of eventsOf(frame, this.#layout, this.firstSeq)) this.#draft.events.push(event);
    for (const block of frame.blocks) {
      if (block.block === "SELF") Object.assign(this.#ownerNews, block.fields);
      if (block.block !== "DEBUG") continue;
      for (const part of block.parts) Object.assign(this.debug, showDebug(part));
    }
    const returns = this.#awaited !== undefined && this.#ownNetId !== undefined;
    this.#awaited &&= this.#begin() ? undefined : "state";
    if (this.#awaited) return undefined;

    this.#sampler.tick = frame.tick;
    // A tick that falls is an anomaly, and the page's clock never runs backwards.
    this.#tick = Math.max(this.#tick, ticksBetween(this.#layout.firstTick, frame.tick));
    for (const entity of this.#moving) if (!this.#news.has(entity)) this.#news.set(entity, NOTHING);
    for (const [entity, news] of this.#news) this.#report(entity, news, returns);
    this.#news.clear();
    this.#reportOwner();
    if (mirror.lastSeq !== undefined) this.#ack = (mirror.lastSeq + 1 - this.firstSeq) & 0xff;
    const draft = this.#draft;
    this.#draft = newDraft();
    return { ...draft, ...sortEvents(draft.events), tick: this.#tick, tickMs: mirror.periodUs / 1000, ack: this.#ack };
  }

  readonly #watcher: MirrorWatcher = {
    enter: (entity) => {
      this.#news.set(entity, entity.fields);
      if (entity.track) this.#moving.add(entity);
    },
    segment: (entity) => this.#moving.add(entity),
    state: (entity, { fields }) => this.#news.set(entity, this.#news.has(entity) ? entity.fields : fields),
    gone: (entity) => {
      const key = this.#shown.get(entity)?.key;
      if (key !== undefined && key > OWN_PLAYER_KEY) this.#draft.gone.push(key);
      this.#shown.delete(entity);
      this.#news.delete(entity);
      this.#moving.delete(entity);
    },
  };

  /** Tells whether a connection's first state is complete, and if so takes note of whose it is. */
  #begin(): boolean {
    const { controlled, entities } = this.#mirror;
    if (!controlled) return false;
    if (controlled.archetype.name !== PLAYER) throw new ProtocolError("SELF names an entity that is not a player");
    const own = entities.get(controlled.netId);
    const instance = [...entities.values()].find(({ archetype }) => archetype.name === INSTANCE);
    const awaitsInstance = !instance && this.#layout.catalog.archetypes.some(({ name }) => name === INSTANCE);
    if (own?.archetype !== controlled.archetype || awaitsInstance) return false;
    if (this.#ownNetId !== undefined) return true;
    this.#ownNetId = own.netId;
    this.firstSeq = (this.#mirror.lastSeq ?? 0) + 1;
    this.instanceId = Number(instance?.fields[INSTANCE_ID] ?? 0);
    // It is the first of the page's players, and its fields follow as changes.
    this.#draft.appear.push({ key: OWN_PLAYER_KEY, type: PLAYER, fields: {} });
    return true;
  }

  #report(entity: Entity, news: Fields, returns: boolean): void {
    const layout = this.#layout.objects[entity.archetype.idx] as ObjectLayout;
    const fields = layout.form.show(entity.fields, news);
    let shown = this.#shown.get(entity);
    let appears = false;
    if (!shown) {
      shown = this.#lasting(entity) ?? { key: this.#nextKey++, epoch: 0 };
      appears = shown.key > OWN_PLAYER_KEY;
      this.#shown.set(entity, shown);
      if (layout.showsId) fields.id = entity.netId;
    }
    const { key, epoch } = shown;
    const mayHaveMoved = this.#moving.has(entity) || (entity.track && layout.motion.since);
    if (mayHaveMoved) shown.epoch = this.#place(entity, layout, fields);
    if (appears) this.#draft.appear.push({ key, type: entity.archetype.name, fields });
    else this.#draft.changed.push({ key, fields, teleported: returns || shown.epoch !== epoch });
  }

  #lasting({ archetype, netId }: Entity): Shown | undefined {
    if (archetype.name === INSTANCE) return this.#instance;
    return archetype.name === PLAYER && netId === this.#ownNetId ? this.#own : undefined;
  }

  /**
   * Adds the entity's position at the frame's tick to `fields`, and returns its epoch. For a formula it adds the origin
   * that leads there, as the packed wire would send it.
   */
  #place(entity: Entity, { axes, form, motion }: ObjectLayout, fields: Fields): number {
    const sampler = this.#sampler;
    const read = (name: string) => form.show(entity.fields, { [name]: true })[name] as number;
    const seconds = motion.since ? Math.max(0, this.#tick - read(motion.since)) / this.#layout.outline.tickRate : 0;
    sampler.sample(entity.track as Track);
    for (const [i, { name, whole }] of axes.entries()) {
      const value = sampler.position[i] as number;
      const velocity = motion.position[i]?.velocity;
      if (velocity) fields[name] = value - read(velocity) * seconds;
      // Adding 0 turns -0 into 0.
      else fields[name] = whole ? Math.round(value) + 0 : value;
    }
    if (sampler.velocity.every((speed) => speed === 0)) this.#moving.delete(entity);
    return sampler.epoch;
  }

  #reportOwner(): void {
    const { controlled } = this.#mirror;
    if (!controlled) return;
    if (controlled.netId !== this.#ownNetId) throw new ProtocolError("SELF names another entity than it did at first");
    const fields = this.#layout.owner.show(controlled.fields, this.#ownerNews);
    const own = this.#draft.changed.find(({ key }) => key === OWN_PLAYER_KEY);
    if (own) Object.assign(own.fields, fields);
    else this.#draft.changed.push({ key: OWN_PLAYER_KEY, fields });
    this.#ownerNews = newFields();
  }
}

function newDraft(): Draft {
  return { gone: [], appear: [], changed: [], events: [] };
}
