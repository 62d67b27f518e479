// Makes the page's `game`, which is where a command starts and an update ends.
//
// Out: `game.send` → `Guesses.send` → `LastingLine.send` → `CommandQueue.send` → `Wire.fitCommand` → `Link.send`.
// In: `Link` → `Wire.readUpdate` → `LastingLine` → `receive` below → `Mirror.receive`, which makes it `game.latest`
// → `Guesses.receive` → `Playback.push`, where it waits until `Playback.sample` reaches its tick.

import type { AnyShape, Client, Closing, ConnectOptions, Outcome, Status } from "./api.ts";
import { Drive } from "./drive.ts";
import { type Guess, Guesses } from "./guesses.ts";
import type { Line, LineHandler } from "./line.ts";
import { Listeners, tell } from "./listeners.ts";
import { Mirror } from "./mirror.ts";
import { Playback } from "./playback.ts";
import { RenderClock } from "./render-clock.ts";
import { entityTypes, known } from "./schema.ts";
import { type Fields, PLAYER, type Update } from "./wire.ts";

/** The page's `game`, the ways in which its line drives it, and what a wire's own calls build on. */
export interface Seat extends LineHandler {
  readonly game: Client<AnyShape>;
  readonly listeners: Listeners;
  /** Sends any command that the wire can write, whether or not the game has it. */
  command(name: string, params: unknown): Promise<Outcome>;
}

/** `first` holds the first state. */
export function openSeat(line: Line, first: Update, options: ConnectOptions): Seat {
  const { outline, instanceId, reclaimed } = line;
  const listeners = new Listeners();
  const spectating = !!options.spectate;
  const sampled = new Mirror(outline, spectating, true);
  const latest = new Mirror(outline, spectating, false);
  sampled.receive(first);
  latest.receive(first);
  const clock = new RenderClock(outline, options.delayMs, first.tick, performance.now());
  const playback = new Playback(sampled, clock, listeners, first);
  const guesses = new Guesses(line, latest, playback);
  const drive = new Drive(line, latest, guesses, clock);
  playback.guessed = () => drive.layers;

  const objectTypes = [PLAYER, ...entityTypes(outline).map(({ name }) => name)];
  const eventTypes = outline.entities.filter(({ event }) => event).map(({ name }) => name);
  const commandNames = outline.commands.map(({ name }) => name);
  const command: Seat["command"] = (name, params) => guesses.send(name, params).settled;
  let closedByPage = false;
  let resolveClosed: (closing: Closing) => void;

  const game: Client<AnyShape> = {
    instanceId,
    tickRate: outline.tickRate,
    send: Object.fromEntries(commandNames.map((name) => [name, (params?: unknown) => command(name, params)])),
    latest: latest.view,
    get bytesReceived() {
      return line.bytesReceived;
    },
    get rttMs() {
      return line.rttMs;
    },
    get status() {
      return line.status;
    },
    reclaimed,
    spectating,
    closed: new Promise((resolve) => {
      resolveClosed = resolve;
    }),
    get interpolation() {
      return playback.interpolation;
    },
    set interpolation(on) {
      playback.interpolation = on;
    },
    get prediction() {
      return guesses.enabled;
    },
    set prediction(on) {
      guesses.enabled = on;
    },
    sample: () => (guesses.guessing ? sampled.view : playback.sample(() => drive.frame())),
    guess: (name, guess) => guesses.add(known(name, commandNames, "command"), guess as Guess),
    drive: (name, input) => drive.start({ name: known(name, commandNames, "command"), input: input as () => Fields }),
    on: (type, listener) => listeners.add(`event ${known(type, eventTypes, "event type")}`, listener),
    onAppear(type, listener) {
      const present = sampled.objectsOf(known(type, objectTypes, "object type"));
      const unsubscribe = listeners.add(`appear ${type}`, listener, present);
      playback.announce();
      return unsubscribe;
    },
    onGone: (type, listener) => listeners.add(`gone ${known(type, objectTypes, "object type")}`, listener),
    onUpdate: (listener) => listeners.add("update", listener),
    onEvent(listener) {
      // The catalog wire's raw bytes travel as events too.
      const hear = (event: Update["events"][number]) => eventTypes.includes(event.type) && listener(event);
      const unsubscribe = listeners.add("event", hear, playback.unheard);
      playback.announce();
      return unsubscribe;
    },
    subscribe(listener) {
      tell("update", listener, latest.view);
      return listeners.add("update", listener);
    },
    // An earlier listener may have closed the game, and this one has then heard the final status already.
    onStatus: (listener) => listeners.add("status", (status: Status) => status === line.status && listener(status)),
    close() {
      closedByPage = true;
      line.close();
    },
  };

  return {
    game,
    listeners,
    command,
    receive(update) {
      drive.receive(update);
      guesses.receive(latest.receive(update));
      listeners.queue("update", latest.view);
      for (const event of update.events) listeners.queue("event", event);
      listeners.flush();
    },
    noteStatus(status) {
      listeners.queue("status", status);
      listeners.flush();
    },
    end(closing) {
      drive.stop();
      guesses.refresh();
      playback.finish(closedByPage, () => resolveClosed(closing));
    },
  };
}
