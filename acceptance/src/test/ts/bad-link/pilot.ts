// The pages of FeelTest. Each weaves along, and fires at where it has drawn the other.

import type { AnyShape, Client } from "../../../../../web/src/client/api.ts";
import { connect } from "./sockets.ts";

type Ship = { x: number; y: number; angle: number };

const SPEED = 300;
const TURN_RATE = 3;
const FRAME_S = 1 / 60;
/** By then both ships are under way. */
const SETTLING_FRAMES = 120;

const turnBetween = (from: number, to: number) => Math.atan2(Math.sin(to - from), Math.cos(to - from));

class Pilot {
  readonly log = { presses: 0, answeredAtOnce: 0, frames: 0, leastPace: Infinity, greatestPace: 0 };
  readonly game: Client<AnyShape>;
  #frame = 0;
  #turn = 0;
  #framesToHold = SETTLING_FRAMES;
  #drawn: Ship[] = [];

  constructor(game: Client<AnyShape>) {
    this.game = game;
    game.guess("fly", (view, params) => {
      const me = view.me as Ship;
      me.angle += ((params?.turn as number) * TURN_RATE) / game.tickRate;
      me.x += (Math.cos(me.angle) * SPEED) / game.tickRate;
      me.y += (Math.sin(me.angle) * SPEED) / game.tickRate;
    });
    game.drive("fly", () => ({ turn: this.#turn }));
    setInterval(() => this.#draw(), FRAME_S * 1000);
  }

  #draw(): void {
    const isPressed = this.#steer();
    const [meBefore, otherBefore] = this.#drawn;
    this.#drawn = (this.game.sample().players as Ship[]).map((ship) => ({ ...ship }));
    if (++this.#frame <= SETTLING_FRAMES) return;
    const [me, other] = this.#drawn;
    if (isPressed) {
      this.log.presses++;
      if (turnBetween(meBefore.angle, me.angle) * this.#turn > (TURN_RATE * FRAME_S) / 2) this.log.answeredAtOnce++;
    }
    this.#watch(otherBefore, other);
    if (this.#frame % 15 === 0) this.game.send.beam({ angle: Math.atan2(other.y - me.y, other.x - me.x) });
  }

  /** Flies straight and turns by turns, back towards the east. Tells whether a key has just gone down. */
  #steer(): boolean {
    if (this.#framesToHold-- > 0) return false;
    this.#turn = this.#turn ? 0 : turnBetween(0, this.#drawn[0].angle) > 0 ? -1 : 1;
    this.#framesToHold = (this.#turn ? 20 : 30) + Math.random() * 20;
    return this.#turn !== 0;
  }

  #watch(from: Ship, to: Ship): void {
    const [dx, dy] = [(to.x - from.x) / (SPEED * FRAME_S), (to.y - from.y) / (SPEED * FRAME_S)];
    this.log.frames++;
    this.log.leastPace = Math.min(this.log.leastPace, dx * Math.cos(to.angle) + dy * Math.sin(to.angle));
    this.log.greatestPace = Math.max(this.log.greatestPace, Math.hypot(dx, dy));
  }
}

const pilots: Pilot[] = [];

export function joinAsPilot(number: number, schema: string, predicts: boolean): void {
  connect("dogfight", number, schema).then((game) => {
    game.prediction = predicts;
    pilots[number] = new Pilot(game);
  }, console.error);
}

export function log(number: number): object {
  return { ...pilots[number].log, rttMs: pilots[number].game.rttMs };
}
