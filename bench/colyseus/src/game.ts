// The Colyseus state and tick, which the server and the engine run share.
import { Encoder, type Schema, StateView, schema, t } from "@colyseus/schema";
import { options, scene } from "./child.ts";
import { Grid, type Viewer } from "./grid.ts";
import { Body, burn, type Shown } from "./rules.ts";
import { keyOf } from "./scenes.ts";

type Net = Schema & Shown;

const OWNER_TAG = 1;

// All of a room's views are encoded into one buffer, one after the other. At this size it never has to grow.
Encoder.BUFFER_SIZE = Math.max(16, scene.interest ? scene.players * 2 : 0) * 1024;

// Scaled integers are as small as t.quantized (8, 16 or 32 bits), and aren't quantized again for each view.
const coordinate = (max: number) => (max * 10 <= 0xffff ? t.uint16() : t.uint32());
const common = () => ({ x: coordinate(scene.width), y: coordinate(scene.height), angle: t.uint16(), hp: t.uint8() });

const Drone = schema(common(), "Drone");
const Player = options.fuel
  ? schema({ ...common(), name: t.string(), fuel: t.uint16().view(OWNER_TAG) }, "Player")
  : schema({ ...common(), name: t.string() }, "Player");
const mapOf = (type: new () => Net) => (scene.interest ? t.map(type).view() : t.map(type));
const State = schema({ players: mapOf(Player), drones: mapOf(Drone) }, "State");

export class Game {
  readonly state = new State();
  readonly bodies: Body<Net>[] = [];
  readonly players: Body<Net>[] = [];
  readonly viewers: Viewer<Net>[] = [];
  private readonly grid = scene.interest ? new Grid(scene) : null;
  ticks = 0;

  constructor() {
    for (let i = 0; i < scene.drones; i++) this.spawn(this.state.drones, new Drone(), false);
  }

  /** Adds a player, and gives the client a view only if it needs one. */
  join(client: { view?: StateView | undefined }, name: string): Body {
    const net: Net = new Player();
    net.name = name;
    if (options.fuel) net.fuel = 1000;
    const held = [this.bodies.length];
    const body = this.spawn(this.state.players, net, true);
    this.players.push(body);
    if (!scene.interest && !options.fuel) return body;
    const view = new StateView();
    client.view = view;
    if (scene.interest) view.add(net);
    if (options.fuel) view.add(net, OWNER_TAG);
    this.viewers.push({ body, held, view });
    return body;
  }

  tick(): void {
    const { bodies, grid } = this;
    for (const body of bodies) body.step(scene.width, scene.height);
    if (++this.ticks % 10 === 0 && options.fuel) for (const { net } of this.players) net.fuel = burn(net.fuel ?? 0);
    if (!grid) return;
    grid.rebuild(bodies);
    for (const viewer of this.viewers) grid.refresh(viewer, bodies);
  }

  private spawn(map: { set(key: string, net: Net): unknown }, net: Net, isPlayer: boolean): Body<Net> {
    const body = new Body(scene, net, isPlayer);
    map.set(keyOf(this.bodies.length), net);
    this.bodies.push(body);
    return body;
  }
}
