// The Colyseus server. A room starts to tick when it is full.
import type { AddressInfo } from "node:net";
import { type Client, matchMaker, Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { options, scene, serve } from "./child.ts";
import { Game } from "./game.ts";
import { memory, profile, usage } from "./gauges.ts";
import type { Body, Shown } from "./rules.ts";
import { HOST, STEER, TICK_MS } from "./scenes.ts";

type Seated = Client<{ userData: Body }>;

const rooms: SceneRoom[] = [];
let sent = 0;

class SceneRoom extends Room<{ state: Game["state"]; client: Seated }> {
  override maxClients = scene.players;
  override autoDispose = false;
  override patchRate: number | null = 500;
  readonly game = new Game();

  override onCreate(): void {
    rooms.push(this);
    this.state = this.game.state;
    this.onMessageBytes(STEER, ({ userData: body }: Seated, bytes: Buffer) => {
      if (body && bytes.length === 2) body.turn = Math.max(-2, Math.min(2, bytes.readInt16LE(0) / 100));
    });
  }

  override onJoin(client: Seated, { name }: { name: string }): void {
    client.userData = this.game.join(client, name);
    if (this.game.players.length < scene.players) return;
    // One timer for both, so that each tick is followed by exactly one patch.
    this.setTimestep(() => {
      this.game.tick();
      this.broadcastPatch();
      sent += this.clients.length;
    }, TICK_MS);
    this.patchRate = null;
  }
}

// The scenes ask for no heartbeat, so Colyseus doesn't pay for one.
const transport = new WebSocketTransport({ perMessageDeflate: false, pingInterval: 0 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("scene", SceneRoom);
await server.listen(0, HOST);
for (let i = 0; i < scene.instances; i++) await matchMaker.createRoom("scene", {});

let stopProfile = async () => {};

const handlers = {
  address() {
    const address = transport.server?.address() as AddressInfo;
    return { port: address.port, roomIds: rooms.map((room) => room.roomId) };
  },
  async begin() {
    stopProfile = await profile(options.profile);
    return { ...usage(), sent };
  },
  end: () => ({ ...usage(), sent }),
  async freeze() {
    for (const room of rooms) room.setTimestep();
    await stopProfile();
    return memory();
  },
  /** Every object of every room, for the witnesses to compare with what they hold. */
  truth: () => rooms.map(({ game }) => game.bodies.map(({ net }) => net.toJSON() as Shown)),
};

export type ServerHandlers = typeof handlers;
serve(handlers);
