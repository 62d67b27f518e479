// Checks what a client holds. Nothing here knows about Colyseus.
import type { Shown } from "./rules.ts";
import { ENTER_RADIUS, keyOf, LEAVE_RADIUS, type Scene } from "./scenes.ts";

/** Both ends of a distance are rounded to 0.1. */
const SLACK = 0.15;
const PUBLIC_FIELDS = ["x", "y", "angle", "hp", "name"] as const;

export type Held = ReadonlyMap<string, Shown>;

const distance = (a: Shown, b: Shown) => Math.hypot(a.x - b.x, a.y - b.y) / 10;

export class Witness {
  private readonly scene: Scene;
  private readonly hasFuel: boolean;
  private readonly name: string;
  private readonly onFault: (fault: string) => void;

  constructor(scene: Scene, hasFuel: boolean, name: string, onFault: (fault: string) => void) {
    this.scene = scene;
    this.hasFuel = hasFuel;
    this.name = name;
    this.onFault = (fault) => onFault(`${name} ${fault}`);
  }

  /** Checks what a client can tell by itself after a frame. */
  read(held: Held): void {
    const { scene, onFault } = this;
    const me = this.ownIn(held.values());
    if (!me) {
      onFault("doesn't hold itself");
      return;
    }
    if (!scene.interest && held.size !== scene.players + scene.drones) onFault(`holds ${held.size} objects`);
    if (this.hasFuel && me.fuel === undefined) onFault("has no fuel");
    for (const [key, object] of held) {
      if (scene.interest && !(distance(object, me) <= LEAVE_RADIUS + SLACK)) onFault(`holds ${key}, out of view`);
      if (object !== me && object.fuel !== undefined) onFault(`sees the fuel of ${key}`);
    }
  }

  /** Compares it with the stopped server: nothing missing, nothing extra, and every field equal. */
  audit(held: Held, truth: Shown[]): void {
    const { scene, onFault } = this;
    const me = this.ownIn(truth);
    if (!me) {
      onFault("is not on the server");
      return;
    }
    if (this.ownIn(held.values())?.fuel !== me.fuel) onFault("has the wrong fuel");
    const unknown = new Set(held.keys());
    truth.forEach((real, index) => {
      const key = keyOf(index);
      const object = held.get(key);
      if (!object && (!scene.interest || distance(real, me) < ENTER_RADIUS - SLACK)) onFault(`lacks ${key}`);
      if (object && PUBLIC_FIELDS.some((field) => object[field] !== real[field])) onFault(`has a stale ${key}`);
      unknown.delete(key);
    });
    if (unknown.size > 0) onFault("holds what the server doesn't");
  }

  private ownIn(objects: Iterable<Shown>): Shown | undefined {
    for (const object of objects) if (object.name === this.name) return object;
    return undefined;
  }
}
