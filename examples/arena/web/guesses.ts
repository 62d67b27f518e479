// What the page expects each command to do. These numbers are those of Ship.java, Bullet.java and Beam.java.

import type { Beamed, Client, GameView } from "/arena/client.js";
import { SHIP_RADIUS, step } from "./flight.ts";
import type { Point } from "./paint.ts";

export const CHARGE_STEPS = 90;
const RELOAD_STEPS = 10;
const BOOST_STEPS = 40;
const BOOST_FUEL = 30;
const BULLET_SPEED = 1000;
const BEAM_RANGE = 700;

/** A guess shows at once, and lasts until the server has answered its command. A wrong one is put right. */
export function guessCommands(game: Client): void {
  game.guess("fly", (view, controls) => {
    const { me, instance, tick } = view;
    step(me, controls, instance, view.entities.Rock);
    if (!controls.fire || instance.phase !== "FIGHT" || me.health === 0 || me.reloadSteps > 0) return;
    me.reloadSteps = RELOAD_STEPS;
    me.shieldEndsAt = 0;
    for (const offset of tick < me.spreadEndsAt ? [-0.14, 0, 0.14] : [0]) {
      const [vx, vy] = [Math.cos(me.angle + offset) * BULLET_SPEED, Math.sin(me.angle + offset) * BULLET_SPEED];
      view.spawn("Bullet", { x: me.x, y: me.y, vx, vy, since: tick, hue: me.pilot.hue });
    }
  });

  game.guess("boost", ({ me }) => {
    if (me.health === 0 || me.fuel < BOOST_FUEL) return;
    me.fuel -= BOOST_FUEL;
    me.boostSteps = BOOST_STEPS;
  });

  game.guess("beam", ({ me }) => {
    me.chargeSteps = CHARGE_STEPS;
    me.shieldEndsAt = 0;
  });
}

/** The beam that the player's ship would fire, up to the first rock or ship as drawn. Undefined if it can't fire. */
export function aimBeam({ instance, me, players, entities }: GameView): Beamed | undefined {
  if (instance.phase !== "FIGHT" || me.health === 0 || me.chargeSteps > 0) return undefined;
  const distanceAhead = ({ x, y }: Point, radius: number) => {
    const ahead = (x - me.x) * Math.cos(me.angle) + (y - me.y) * Math.sin(me.angle);
    const aside = (y - me.y) * Math.cos(me.angle) - (x - me.x) * Math.sin(me.angle);
    return ahead < 0 || Math.abs(aside) > radius
      ? BEAM_RANGE
      : Math.max(0, ahead - Math.sqrt(radius ** 2 - aside ** 2));
  };
  const targets = players.filter((ship) => ship !== me && ship.health > 0 && !ship.away);
  const length = Math.min(
    BEAM_RANGE,
    ...entities.Rock.map((rock) => distanceAhead(rock, rock.radius)),
    ...targets.map((ship) => distanceAhead(ship, SHIP_RADIUS)),
  );
  return { shooter: me.id, hue: me.pilot.hue, from: { x: me.x, y: me.y }, angle: me.angle, length };
}
