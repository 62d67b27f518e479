// How objects move and bots steer. Nothing here knows about Colyseus.
import { type Scene, TICK_MS } from "./scenes.ts";

const DT = TICK_MS / 1000;
const TAU = 2 * Math.PI;

const between = (low: number, high: number) => low + Math.floor(Math.random() * (high - low + 1));
const drawTurn = () => (Math.random() < 0.5 ? 0 : Math.random() * 4 - 2);

export const burn = (fuel: number) => (fuel === 0 ? 1000 : fuel - 1);

/** What is sent of an object, as scaled integers. */
export interface Shown {
  x: number;
  y: number;
  angle: number;
  hp: number;
  name?: string;
  fuel?: number;
}

/** A bot's commands. */
export class Pilot {
  private turn = 0;
  private repeatsLeft = 0;

  /** Returns the turn to send, in hundredths. */
  next(): number {
    if (--this.repeatsLeft <= 0) {
      this.turn = Math.round(drawTurn() * 100);
      this.repeatsLeft = between(3, 10);
    }
    return this.turn;
  }
}

/** One object at full precision. `net` is its replicated twin. */
export class Body<Net extends Shown = Shown> {
  // A field that began as undefined would make V8 allocate a box for each number that is stored in it.
  x = 0;
  y = 0;
  turn = 0;
  private angle = Math.random() * TAU;
  private turnTicksLeft = 0;
  private readonly speed = 60 + Math.random() * 120;
  private readonly isPlayer: boolean;
  readonly net: Net;

  constructor(scene: Scene, net: Net, isPlayer: boolean) {
    this.net = net;
    this.isPlayer = isPlayer;
    this.x = Math.random() * scene.width;
    this.y = Math.random() * scene.height;
    net.hp = 100;
    this.publish();
  }

  step(width: number, height: number): void {
    if (!this.isPlayer && --this.turnTicksLeft <= 0) {
      this.turn = drawTurn();
      this.turnTicksLeft = between(10, 40);
    }
    let angle = this.angle + this.turn * DT;
    let x = this.x + Math.cos(angle) * this.speed * DT;
    let y = this.y + Math.sin(angle) * this.speed * DT;
    if (x < 0 || x > width) {
      x = x < 0 ? 0 : width;
      angle = Math.PI - angle;
    }
    if (y < 0 || y > height) {
      y = y < 0 ? 0 : height;
      angle = -angle;
    }
    this.x = x;
    this.y = y;
    this.angle = angle - TAU * Math.floor(angle / TAU);
    if (Math.random() < 0.01) this.net.hp = between(0, 100);
    this.publish();
  }

  private publish(): void {
    this.net.x = Math.round(this.x * 10);
    this.net.y = Math.round(this.y * 10);
    this.net.angle = Math.round(this.angle * 1000);
  }
}
