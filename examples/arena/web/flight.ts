// How a ship moves: the same steps as Flight.java, which FlightTest holds this file to.

import type { FlyParams as Controls, Instance, Me, Rock } from "/arena/client.js";

export const SHIP_RADIUS = 26;
const DT = 1 / 60;
const TURN = 2 * Math.PI;
const MAX_TURN = 3.4 * DT;
const THRUST = 680;
const BOOST_THRUST = 1900;
const DRAG = 1.9;
const BOUNCE = 0.6;

/** The player's own ship, as a guess may change it. */
export type OwnShip = { -readonly [Field in keyof Me]: Me[Field] };

export function step(ship: OwnShip, controls: Controls, { width, height }: Instance, rocks: readonly Rock[]): void {
  if (ship.health === 0) return;
  const offset = controls.course - ship.angle;
  const turn = controls.aiming ? offset - TURN * Math.round(offset / TURN) : controls.turn;
  ship.angle = (ship.angle + Math.max(-MAX_TURN, Math.min(MAX_TURN, turn)) + TURN) % TURN;

  ship.thrusting = controls.thrust;
  ship.boosting = ship.boostSteps > 0;
  let thrust = ship.thrusting ? THRUST : 0;
  if (ship.boosting) thrust = BOOST_THRUST;
  ship.vx += (Math.cos(ship.angle) * thrust - ship.vx * DRAG) * DT;
  ship.vy += (Math.sin(ship.angle) * thrust - ship.vy * DRAG) * DT;
  ship.x += ship.vx * DT;
  ship.y += ship.vy * DT;

  push(ship, 0, SHIP_RADIUS - ship.x);
  push(ship, TURN / 4, SHIP_RADIUS - ship.y);
  push(ship, TURN / 2, ship.x + SHIP_RADIUS - width);
  push(ship, -TURN / 4, ship.y + SHIP_RADIUS - height);
  for (const { x, y, radius } of rocks) {
    const overlap = SHIP_RADIUS + radius - Math.hypot(ship.x - x, ship.y - y);
    if (overlap > 0) push(ship, Math.atan2(ship.y - y, ship.x - x), overlap);
  }

  ship.boostSteps = Math.max(0, ship.boostSteps - 1);
  ship.reloadSteps = Math.max(0, ship.reloadSteps - 1);
  ship.chargeSteps = Math.max(0, ship.chargeSteps - 1);
}

/** Moves the ship out of something solid, if it is in it, and turns back the speed with which it went in. */
function push(ship: OwnShip, direction: number, overlap: number): void {
  if (overlap <= 0) return;
  const outX = Math.cos(direction);
  const outY = Math.sin(direction);
  const kick = (1 + BOUNCE) * Math.max(0, -(ship.vx * outX + ship.vy * outY));
  ship.x += outX * overlap;
  ship.y += outY * overlap;
  ship.vx += outX * kick;
  ship.vy += outY * kick;
}
