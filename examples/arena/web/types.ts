// Short names for the types that `tickwire generate` writes from the Java classes.

import type { connect } from "/arena/client.js";

export type Game = Awaited<ReturnType<typeof connect>>;
export type View = Game["latest"];
export type Ship = View["players"][number];
export type Pilot = Ship["pilot"];
export type Bullet = View["entities"]["Bullet"][number];
export type Pickup = View["entities"]["Pickup"][number];
export type Rock = View["entities"]["Rock"][number];

export interface Point {
  readonly x: number;
  readonly y: number;
}
