// The engine alone: the server's tick and Colyseus's own serializer, with clients that count bytes.
import { type Client, ClientState, SchemaSerializer } from "@colyseus/core";
import { options, scene, serve } from "./child.ts";
import { Game } from "./game.ts";
import { memory, profile, usage } from "./gauges.ts";
import { Pilot } from "./rules.ts";
import { playerName } from "./scenes.ts";

const TICKS_PER_COMMAND = 4;
/** The first ticks fill the views, so they are never measured, however long they take. */
const MIN_WARMUP_TICKS = 2;

const sent = { updates: 0, bytes: 0 };

function raw(frame: Uint8Array): void {
  sent.updates++;
  sent.bytes += frame.length;
}

const rooms = Array.from({ length: scene.instances }, () => {
  const game = new Game();
  const serializer = new SchemaSerializer<Game["state"]>();
  serializer.reset(game.state);
  const seats = Array.from({ length: scene.players }, (_, number) => {
    const client = { state: ClientState.JOINED, view: undefined, raw };
    return { client, pilot: new Pilot(), body: game.join(client, playerName(number)) };
  });
  // The serializer uses no other member of a client.
  const clients = seats.map(({ client }) => client as unknown as Client);
  return { game, serializer, seats, clients };
});

function step(): void {
  for (const { game, serializer, seats, clients } of rooms) {
    for (let i = game.ticks % TICKS_PER_COMMAND; i < seats.length; i += TICKS_PER_COMMAND) {
      const seat = seats[i];
      if (seat) seat.body.turn = seat.pilot.next() / 100;
    }
    game.tick();
    serializer.applyPatches(clients);
  }
}

/** Runs ticks back to back, and returns how many. */
function spin(seconds: number, minTicks: number): number {
  const deadline = performance.now() + seconds * 1000;
  let ticks = 0;
  for (; ticks < minTicks || performance.now() < deadline; ticks++) step();
  return ticks;
}

const handlers = {
  async measure() {
    spin(options.warmup, MIN_WARMUP_TICKS);
    const stopProfile = await profile(options.profile);
    sent.updates = 0;
    sent.bytes = 0;
    const before = usage();
    const ticks = spin(options.seconds, 1);
    const cpuUs = usage().cpuUs - before.cpuUs;
    await stopProfile();
    const due = ticks * scene.instances * scene.players;
    return {
      figures: { engineUs: cpuUs / sent.updates, bytes: sent.bytes / sent.updates, ticks, ...memory() },
      faults: sent.updates === due ? [] : [`${sent.updates} updates were sent, and ${due} were due`],
    };
  },
};

export type EngineHandlers = typeof handlers;
serve(handlers);
