import type { Beamed, Bullet, GameView, Player as Ship } from "/arena/client.js";
import { drawSky, drawWalls } from "./backdrop.ts";
import type { Pen, Point } from "./paint.ts";
import { Sparks } from "./sparks.ts";
import { drawBeam, drawBullet, drawLabel, drawPickup, drawRock, drawShip } from "./sprites.ts";

/** The screen's corners stay this far inside the view, so the largest rock is sent before any of it shows. */
const VIEW_MARGIN = 170;
const FLASH_MS = 90;
const BEAM_MS = 320;
const SHAKE_MS = 280;
const FIRE_HUE = 30;

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Draws the world on the canvas, with the camera on the player's ship. */
export class Scene {
  readonly #canvas: HTMLCanvasElement;
  readonly #pen: Pen;
  readonly #sparks = new Sparks();
  /** A ship is the same object for as long as it is in view, so it can be a key. */
  readonly #struckAt = new WeakMap<Ship, number>();
  #ships: readonly Ship[] = [];
  /** A ship's beam has faded before its next, so a hidden tab keeps one for each at most. */
  readonly #beams = new Map<number, Beamed & Point & { readonly firedAt: number }>();

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#pen = canvas.getContext("2d", { alpha: false }) as Pen;
  }

  hit(at: Point, shipId: number, fatal: boolean): void {
    const ship = this.#ships.find(({ id }) => id === shipId);
    if (!ship) return;
    this.#struckAt.set(ship, performance.now());
    this.#sparks.burst(at, FIRE_HUE, 55, 12);
    if (!fatal) return;
    this.#sparks.burst(ship, ship.pilot.hue, 170, 44);
    this.#sparks.burst(ship, FIRE_HUE, 95, 30);
  }

  beam(beam: Beamed): void {
    this.#beams.set(beam.shooter, { ...beam, ...beam.from, firedAt: performance.now() });
  }

  fizzle(bullet: Bullet): void {
    this.#sparks.burst(bullet, bullet.hue, 16, 4);
  }

  /** Drifts among the stars, behind the lobby. */
  drawEmpty(): void {
    const drift = calm.matches ? 0 : performance.now() / 20_000;
    this.#zoomTo(800);
    drawSky(this.#pen, { x: 1600 + 1500 * Math.sin(drift), y: 1200 + 1000 * Math.cos(drift) });
  }

  draw({ tick, instance, me, players, entities }: GameView): void {
    const pen = this.#pen;
    const pixel = this.#zoomTo(instance.viewRadius - VIEW_MARGIN);
    const shake = calm.matches ? 0 : 14 * Math.max(0, 1 - this.#msSinceStruck(me) / SHAKE_MS);
    const camera = { x: me.x + shake * (Math.random() - 0.5), y: me.y + shake * (Math.random() - 0.5) };
    const flying = players.filter((ship) => ship.health > 0).reverse();
    this.#ships = players;

    drawSky(pen, camera);
    pen.translate(-camera.x, -camera.y);
    drawWalls(pen, instance.width, instance.height);
    pen.lineJoin = "round";
    this.#each(entities.Pickup, (pickup) => drawPickup(pen, pickup, tick));
    this.#each(entities.Bullet, (bullet) => drawBullet(pen, bullet));
    this.#each([...this.#beams.values()], (beam) => {
      const life = 1 - (performance.now() - beam.firedAt) / BEAM_MS;
      if (life > 0) drawBeam(pen, beam, life);
      else this.#beams.delete(beam.shooter);
    });
    this.#each(entities.Rock, (rock) => drawRock(pen, rock, tick));
    this.#each(flying, (ship) => drawShip(pen, ship, tick, this.#msSinceStruck(ship) < FLASH_MS));
    this.#each(flying, (ship) => drawLabel(pen, ship, pixel));
    this.#sparks.draw(pen);
  }

  /** Puts the origin in the middle of the screen and its corners at a radius. Returns the size of a CSS pixel. */
  #zoomTo(radius: number): number {
    const canvas = this.#canvas;
    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.round(canvas.clientWidth * density), Math.round(canvas.clientHeight * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const scale = Math.hypot(width, height) / 2 / radius;
    this.#pen.setTransform(scale, 0, 0, scale, width / 2, height / 2);
    return density / scale;
  }

  #each<T extends Point>(objects: readonly T[], draw: (object: T) => void): void {
    for (const object of objects) {
      this.#pen.save();
      this.#pen.translate(object.x, object.y);
      draw(object);
      this.#pen.restore();
    }
  }

  #msSinceStruck(ship: Ship): number {
    return performance.now() - (this.#struckAt.get(ship) ?? -Infinity);
  }
}
