// The pages of LongRunTest. Each keeps what Diary.java does, and notes where it would draw the flea.

import type { AnyShape, CatalogClient, Client } from "../../../../../web/src/client/api.ts";
import { connect } from "./sockets.ts";

type Numbers = Record<string, number>;

class Shepherd {
  readonly diary = { sightings: [] as object[], refusedSteps: [] as number[], bellTicks: [] as unknown[] };
  /** Only those of frames that fall between two updates. */
  readonly fleaPlaces: number[] = [];

  write(game: Client<AnyShape>): void {
    const { tick, instance, entities } = game.latest;
    const { Sheep: flock, Lamb: lambs, Ball: balls } = entities as Record<string, Numbers[]>;
    const step = instance.step as number;
    const serials = new Map([...flock, ...lambs].map(({ id, serial }) => [id, serial])).set(0, 0);
    const rows = flock.map(({ serial, x, y, wool, shornAt, friend, lamb }) => {
      return [serial, x, y, wool, shornAt - tick, serials.get(friend) ?? -1, serials.get(lamb) ?? -1];
    });
    const { rttMs = 0, anomalies = 0 } = game as Partial<CatalogClient<AnyShape>>;
    this.diary.sightings.push({ step, tick, rttMs, anomalies, rows: [[0, balls[0].x, balls[0].y], ...rows] });

    const newest = flock.reduce((a, b) => (a.serial > b.serial ? a : b));
    game.send.point({ step, at: tick, briefly: tick - 2, sheep: newest.id, lamb: newest.lamb }).then(({ ok }) => {
      if (!ok) this.diary.refusedSteps.push(step);
    });
    const drawn = game.sample();
    if (drawn.tick % 1 !== 0) this.fleaPlaces.push(drawn.entities.Flea[0].x as number);
  }
}

const shepherds: Shepherd[] = [];

export function joinAsShepherd(number: number, schema: string): void {
  const shepherd = new Shepherd();
  shepherds[number] = shepherd;
  connect("pasture", number, schema).then((game) => {
    game.on("Bell", ({ rungAt }) => shepherd.diary.bellTicks.push(rungAt));
    game.onUpdate(({ instance }) => instance.isChecked && shepherd.write(game));
  }, console.error);
}

export function shepherd(number: number): object {
  return shepherds[number];
}
